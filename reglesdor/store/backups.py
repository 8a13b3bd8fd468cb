"""The copy made before a migration. It holds names, so it must not outlive any of them."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path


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
        partial.unlink(missing_ok=True)
        with closing(connect(database, "mode=ro")) as source, closing(connect(partial, "mode=rwc")) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
        partial.chmod(database.stat().st_mode)
        partial.replace(backup)
    finally:
        with suppress(OSError):
            partial.unlink(missing_ok=True)


def existing(database: Path) -> list[Path]:
    """With what a kill left half written."""
    return sorted(database.parent.glob(f"{database.name}.format-*"))
