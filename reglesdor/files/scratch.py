"""Temporary folders for copies of the database. They hold names, so a killed job's must not stay."""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

_PREFIX = "reglesdor-scratch-"
_LONGEST_JOB_SECONDS = 15 * 60


def scratch_folder() -> "TemporaryDirectory[str]":
    return TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True)


def remove_abandoned_scratch() -> None:
    """A recent one may be another window's, still at work."""
    with suppress(OSError):
        for folder in Path(gettempdir()).glob(f"{_PREFIX}*"):
            with suppress(OSError):
                if time.time() - folder.stat().st_mtime > _LONGEST_JOB_SECONDS:
                    shutil.rmtree(folder)
