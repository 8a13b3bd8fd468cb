"""Putting a sound database in place of a damaged one, which is kept."""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from reglesdor.i18n import formatting
from reglesdor.store import backups


def copy_as_is(database: Path, target: Path) -> None:
    """With its log, which may hold the latest games. This process must have no connection to it."""
    for suffix in ("", "-wal"):
        source, copy = Path(f"{database}{suffix}"), Path(f"{target}{suffix}")
        if source.exists():
            copy.touch(0o600)
            shutil.copyfile(source, copy)


def keep_aside(database: Path, now: datetime) -> Path:
    number = len(backups.existing(database, "damaged")) + 1
    kept = database.with_name(f"{database.name}.damaged-{formatting.file_stamp(now)}-{number}")
    copy_as_is(database, kept)
    return kept


def put_in_place(sound: Path, database: Path) -> None:
    """Through SQLite if it can still open the file, so that the other windows follow."""
    with closing(backups.connect(sound, "mode=ro")) as source:
        try:
            with closing(backups.connect(database, "mode=rw", timeout=2)) as damaged:
                source.backup(damaged, progress=_give_up_if_busy)
                damaged.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            return
        except sqlite3.Error as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_FULL:
                raise
        partial = database.with_name(f"{database.name}.auto-repair.partial")
        try:
            backups.copy(source, partial, cleaned=True)
            for suffix in ("-wal", "-shm"):  # first: replayed over another file, a log would damage it
                Path(f"{database}{suffix}").unlink(missing_ok=True)
            partial.replace(database)
        finally:
            with suppress(OSError):
                partial.unlink()


def _give_up_if_busy(status: int, _remaining: int, _total: int) -> None:
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # Python would try again for ever
        raise TimeoutError
