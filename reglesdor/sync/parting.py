"""Quitting the game right after playing must not keep its results until the next start."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from reglesdor.errors import UserError
from reglesdor.store import Store
from reglesdor.sync.status import status


def send_what_waits(data_folder: Path) -> "subprocess.Popen[bytes] | None":
    """Returns at once: the process outlives this one, and has its own deadline."""
    with suppress(UserError, OSError):
        with Store(data_folder, read_only=True) as store:
            waiting = any(each.waiting or each.editions_waiting for each in status(store).values())
        if waiting:
            return subprocess.Popen(
                [sys.executable, "-P", "-m", "reglesdor.sync", data_folder],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
    return None
