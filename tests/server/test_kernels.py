"""When a kernel is ended, with a real one."""

import asyncio
import json
from datetime import timedelta

import pytest
from traitlets import import_item
from traitlets.config import Config

from reglesdor.paths import BUNDLED

SETTINGS = json.loads((BUNDLED / "voila.json").read_text(encoding="utf-8"))


async def looks_until_culled(folder, page_returns_after):
    """The laptop has slept for an hour, and the browser has dropped its socket."""
    manager = import_item(SETTINGS["VoilaConfiguration"]["multi_kernel_manager_class"])
    kernels = manager(config=Config(SETTINGS), connection_dir=str(folder))
    kernel_id = await kernels.start_kernel()
    try:
        kernel = kernels.get_kernel(kernel_id)
        for look in range(1, 20):
            kernel.last_activity -= timedelta(hours=1)
            kernel.execution_state = "idle"
            if look - 1 == page_returns_after:
                kernels.notify_connect(kernel_id)
            await kernels.cull_kernel_if_idle(kernel_id)
            if kernel_id not in kernels:
                return look
        return None
    finally:
        await kernels.shutdown_all(now=True)


@pytest.mark.parametrize(("page_returns_after", "culled_at"), [(1, None), (None, 7)])
def test_a_page_has_three_waking_minutes_to_come_back(tmp_path, page_returns_after, culled_at):
    assert asyncio.run(looks_until_culled(tmp_path, page_returns_after)) == culled_at
