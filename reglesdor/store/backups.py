"""The copy made before a migration. It holds names, so it must not outlive any of them."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from reglesdor.store.settings import Setting

LIFETIME_SECONDS = 30 * 24 * 3600
_NAMES = (
    "SELECT session, name, staff_number FROM participants"
    " UNION ALL SELECT session, name, NULL FROM trainers UNION ALL SELECT session, name, seat FROM teams"
    " UNION ALL SELECT id, site, 'site' FROM sessions"
)


def connect(path: Path, options: str, timeout: float = 0) -> sqlite3.Connection:
    # The folder may be a Windows share, whose host SQLite wants in the path of the URI.
    uri = path.as_uri().replace("file://", "file:////", path.drive.startswith("\\\\"))
    return sqlite3.connect(
        f"{uri}?{options}", uri=True, timeout=timeout, isolation_level=None, check_same_thread=False
    )


def write(database: Path, version: int) -> None:
    """The caller holds the write lock, so the copy misses nothing. It gets its name only once it is whole."""
    backup = database.with_name(f"{database.name}.format-{version}.backup")
    partial = backup.with_suffix(".partial")
    try:
        _remove(partial)
        partial.touch(database.stat().st_mode & 0o777 | 0o600)  # no more readable than the database
        with closing(connect(database, "mode=ro")) as source, closing(connect(partial, "mode=rwc")) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
            copy.execute("PRAGMA secure_delete = ON")
            copy.execute("DELETE FROM settings WHERE key = ?", (Setting.SETUP_DRAFT,))  # it lasts hours only
            copy.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # closing would do it too, but hide a failure
        partial.replace(backup)
    finally:
        with suppress(OSError):
            _remove(partial)


def _remove(partial: Path) -> None:
    for path in partial.parent.glob(f"{partial.name}*"):  # with its log
        path.unlink()


def existing(database: Path) -> list[Path]:
    """With what a kill left half written."""
    return sorted(database.parent.glob(f"{database.name}.format-*"))


def outlived(backup: Path, database: Path) -> bool:
    """Names are compared, because a window of the earlier version erases them and knows of no backup."""
    try:
        if time.time() - backup.stat().st_mtime > LIFETIME_SECONDS:
            return True
        with (
            closing(connect(backup, "mode=ro&immutable=1")) as old,
            closing(connect(database, "mode=ro")) as new,
        ):
            then, now = set(old.execute(_NAMES)), set(new.execute(_NAMES))
            unscrubbed = old.execute("SELECT 1 FROM settings WHERE key = ?", (Setting.SCRUB_DUE,)).fetchall()
    except (sqlite3.Error, FileNotFoundError):
        return backup.suffix != ".backup"  # if the database is what is damaged, this is the time to keep it
    # With no game in common, the database was lost and begun again: that is no erasure either.
    return bool({row[0] for row in then} & {row[0] for row in now}) and bool(unscrubbed or then - now)
