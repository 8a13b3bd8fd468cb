"""Each page's kernel: which Python it is, how it is reached, and when it ends."""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from voila.app import Voila

_ARGUMENTS = (
    "-P",
    "-m",
    "ipykernel_launcher",
    "-f",
    "{connection_file}",
    "--HistoryManager.enabled=False",
    "--Session.digest_history_size=2048",  # one entry a message, and 65,536 of them by default
    "--IPKernelApp.log_level=ERROR",
    "--IPKernelApp.exec_PYTHONSTARTUP=False",
)


class OwnPython(KernelSpecManager):
    """The Python that runs the server, whatever other kernels the laptop has."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        voila: Any = self.parent
        return KernelSpec(
            argv=[sys.executable, *_ARGUMENTS],
            env={"IPYTHONDIR": voila.connection_dir},  # temporary, and without the user's start-up scripts
            display_name="Python 3",
            language="python",
        )

    def get_all_specs(self) -> dict[str, Any]:
        return {"python3": {"resource_dir": "", "spec": self.get_kernel_spec("python3").to_dict()}}


class Kernels(AsyncMappingKernelManager):
    """They outlive a sleep, and a cleaning of the temporary folder."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._looks_without_a_page: Counter[str] = Counter()

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        _put_back(self.connection_dir)
        return await super().start_kernel(**options)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        """Jupyter reads the wall clock, by which a page that has just woken up left long ago."""
        looks = self._looks_without_a_page
        looks[kernel_id] += 1
        if self.kernel_model(kernel_id)["connections"]:  # type: ignore[no-untyped-call]
            del looks[kernel_id]
        elif looks[kernel_id] * self.cull_interval > self.cull_idle_timeout:
            del looks[kernel_id]
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]


class Prompt(ZMQChannelsWebsocketConnection):
    """The link between a page and its kernel."""

    def connect(self) -> Any:
        # Or an answer may wait tens of milliseconds for the browser to acknowledge the message before it.
        self.websocket_handler.set_nodelay(True)
        return super().connect()


class KernelHost(Voila):  # type: ignore[misc]
    def stop(self) -> None:
        _put_back(self.connection_dir)  # Voilà shuts its kernels down only once it has removed that folder
        super().stop()


def _put_back(temporary_folder: str) -> None:
    Path(temporary_folder).mkdir(mode=0o700, parents=True, exist_ok=True)
