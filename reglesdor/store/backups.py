"""The copies beside the database. They hold names, so they must not outlive any of them.

reglesdor.sqlite.format-N.backup      made before a migration
reglesdor.sqlite.auto-N-DATE.backup   the last good state of each of the latest days of use
reglesdor.sqlite.damaged-DATE         what a repair replaced, with its log
"""

import re
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from reglesdor.i18n import formatting
from reglesdor.store.settings import DRAFTS, Setting

LIFETIME_SECONDS = 30 * 24 * 3600
KEPT = 5
_DATED = re.compile(r".*\.auto-(\d+)-(\d{4}-\d\d-\d\d-\d\dh\d\d)\.backup")
_NAMES = (
    "SELECT session, name, staff_number FROM participants"
    " UNION ALL SELECT session, name, NULL FROM trainers UNION ALL SELECT session, name, seat FROM teams"
    " UNION ALL SELECT id, site, 'site' FROM sessions"
)


class Dated(NamedTuple):
    number: int  # gives the order, which a wrong clock would not
    made: datetime
    path: Path


def connect(path: Path, options: str, timeout: float = 0) -> sqlite3.Connection:
    # The folder may be a Windows share, whose host SQLite wants in the path of the URI.
    uri = path.as_uri().replace("file://", "file:////", path.drive.startswith("\\\\"))
    return sqlite3.connect(
        f"{uri}?{options}", uri=True, timeout=timeout, isolation_level=None, check_same_thread=False
    )


def copy(source: sqlite3.Connection, target: Path, *, cleaned: bool) -> None:
    """One file with no log, for its owner alone. If `cleaned`, it holds no byte of a deleted row."""
    target.touch(0o600)
    with closing(connect(target, "mode=rw")) as made:
        made.execute("PRAGMA journal_mode = OFF")
        source.backup(made)
        made.execute("PRAGMA secure_delete = ON")
        made.executemany("DELETE FROM settings WHERE key = ?", zip(DRAFTS))  # they last hours only
        if cleaned:
            passing = Setting.SCRUB_DUE, Setting.ERASURE_DUE, Setting.SHOWING
            made.execute("DELETE FROM settings WHERE key IN (?, ?, ?)", passing)
            made.execute("VACUUM")
        made.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # closing would do it too, but hide a failure


def write(database: Path, version: int) -> None:
    """The caller holds the write lock, so the copy misses nothing. It gets its name only once it is whole."""
    with _partial_copy(database, f"format-{version}", cleaned=False) as partial:
        partial.replace(partial.with_suffix(".backup"))


def write_dated(database: Path, now: datetime) -> None:
    """Of a database known to be sound. Play goes on meanwhile: the write lock is held only to name it."""
    with (
        _partial_copy(database, f"auto-{secrets.token_hex(4)}", cleaned=True) as partial,
        closing(connect(database, "mode=rw", timeout=2)) as lock,
    ):
        lock.execute("BEGIN IMMEDIATE")
        if _names_a_ghost(partial, database):  # somebody was erased during the copy
            return
        earlier = dated(database)
        number = earlier[0].number + 1 if earlier else 1
        name = f"{database.name}.auto-{number}-{formatting.file_stamp(now)}.backup"
        made = partial.replace(database.with_name(name))
        if earlier and earlier[0].made.date() == now.date() and _holds_all_of(made, earlier[0].path):
            earlier.pop(0).path.unlink()
        for old in earlier[KEPT - 1 :]:
            old.path.unlink()
        for left in database.parent.glob(f"{database.name}.auto-*.partial*"):  # by a kill
            with suppress(OSError):
                left.unlink()


def dated(database: Path) -> list[Dated]:
    """Newest first."""
    found = []
    for path in database.parent.glob(f"{database.name}.auto-*"):
        with suppress(ValueError):
            if match := _DATED.fullmatch(path.name):
                found.append(Dated(int(match[1]), datetime.strptime(match[2], "%Y-%m-%d-%Hh%M"), path))
    return sorted(found, reverse=True)


def existing(database: Path, kind: str = "format") -> list[Path]:
    """Of the kind "format", "auto" or "damaged", with what a kill left half written."""
    return sorted(database.parent.glob(f"{database.name}.{kind}-*"))


def is_old(path: Path) -> bool:
    return time.time() - path.stat().st_mtime > LIFETIME_SECONDS


def outlived(backup: Path, database: Path) -> bool:
    """Names are compared, because a window of the earlier version erases them and knows of no backup."""
    try:
        return (not _DATED.fullmatch(backup.name) and is_old(backup)) or _names_a_ghost(backup, database)
    except (sqlite3.Error, FileNotFoundError):
        return backup.suffix != ".backup"  # if the database is what is damaged, this is the time to keep it


def holds_lost_games(backup: Path, database: Path) -> bool:
    """The database was deleted or replaced by an older one, and this may be the only copy of some games."""
    try:
        with (
            closing(connect(backup, "mode=ro&immutable=1")) as old,
            closing(connect(database, "mode=ro")) as new,
        ):
            here = set(new.execute("SELECT id FROM sessions"))
            absent = set(old.execute("SELECT id FROM sessions WHERE rehearsal = 0")) - here
            return any(_took_place(old, session_id) for (session_id,) in absent)
    except sqlite3.Error:
        return False


def with_lost_games(database: Path) -> list[Path]:
    """Newest first."""
    return [each.path for each in dated(database) if holds_lost_games(each.path, database)]


def _took_place(connection: sqlite3.Connection, session_id: str) -> bool:
    """It was reported, or an answer stands. Only a game with no move left is ever deleted."""
    sql = "SELECT kind FROM events WHERE session = ? ORDER BY number"
    standing: list[str] = []
    for (kind,) in connection.execute(sql, (session_id,)):
        if kind == "undone":
            del standing[-1:]
        elif kind in ("rolled", "answered", "proceeded", "reported"):
            standing.append(kind)
    return "answered" in standing or "reported" in standing


def _names(connection: sqlite3.Connection) -> set[tuple[object, ...]]:
    """With the notes, any of which may hold one."""
    has_notes = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'notes'").fetchall()
    notes = " UNION ALL SELECT session, text, id FROM notes" if has_notes else ""
    return set(connection.execute(_NAMES + notes))


def _names_a_ghost(backup: Path, database: Path) -> bool:
    with (
        closing(connect(backup, "mode=ro&immutable=1")) as old,
        closing(connect(database, "mode=ro")) as new,
    ):
        then, now = _names(old), _names(new)
        unscrubbed = old.execute("SELECT 1 FROM settings WHERE key = ?", (Setting.SCRUB_DUE,)).fetchall()
    # With no game in common, the database was lost and begun again: that is no erasure.
    games = {row[0] for row in now}
    return bool({row[0] for row in then} & games) and bool(unscrubbed or then - now)


def _holds_all_of(later: Path, earlier: Path) -> bool:
    """Not so when the database was lost and begun again."""

    def games(backup: Path) -> set[tuple[str]]:
        with closing(connect(backup, "mode=ro&immutable=1")) as connection:
            return set(connection.execute("SELECT id FROM sessions"))

    try:
        return games(earlier) <= games(later)
    except sqlite3.Error:
        return True  # a damaged backup is not worth a place


@contextmanager
def _partial_copy(database: Path, label: str, *, cleaned: bool) -> Iterator[Path]:
    partial = database.with_name(f"{database.name}.{label}.partial")
    try:
        _remove(partial)
        with closing(connect(database, "mode=ro")) as source:
            copy(source, partial, cleaned=cleaned)
        yield partial
    finally:
        with suppress(OSError):
            _remove(partial)


def _remove(partial: Path) -> None:
    for path in partial.parent.glob(f"{partial.name}*"):  # with its log
        path.unlink()
