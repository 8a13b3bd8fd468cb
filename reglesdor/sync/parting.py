"""Quitting the game right after playing must not keep its results until the next start."""

from contextlib import suppress
from pathlib import Path
from subprocess import Popen

from reglesdor.errors import UserError
from reglesdor.jobs import detached
from reglesdor.store import Store
from reglesdor.sync.status import status


def send_what_waits(data_folder: Path) -> "Popen[bytes] | None":
    """Returns at once: the process outlives this one, and has its own deadline."""
    with suppress(UserError, OSError):
        with Store(data_folder, read_only=True) as store:
            waiting = any(each.waiting or each.editions_waiting for each in status(store).values())
        if waiting:
            return detached("reglesdor.sync", data_folder)
    return None
