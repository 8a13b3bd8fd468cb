"""The kernel is always the Python that runs the server, whatever other kernels the laptop has."""

import sys
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager

_ARGUMENTS = (
    "-P",
    str(Path(__file__).with_name("kernel_main.py")),
    "-f",
    "{connection_file}",
    "--HistoryManager.enabled=False",
    "--Session.digest_history_size=2048",  # one entry a message, and 65,536 of them by default
    "--IPKernelApp.log_level=ERROR",
    "--IPKernelApp.exec_PYTHONSTARTUP=False",
)


class OwnPython(KernelSpecManager):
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
