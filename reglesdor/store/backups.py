"""The copies beside the database. None is written, and none replaced, by one that is not verified in full.

reglesdor.sqlite.auto-N-DATE.backup   the last good state of each of the latest days of use
reglesdor.sqlite.format-N.backup      made before a migration
reglesdor.sqlite.damaged-DATE         what a repair replaced, with its log
"""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from reglesdor.files.disk import patiently, remove_file, remove_leftovers, scratch_folder, write_file
from reglesdor.i18n import formatting
from reglesdor.store.database import FILE_NAME, connect, copy_database
from reglesdor.store.games import Store
from reglesdor.store.settings import Scope, settings_of

DAYS_KEPT = 5
_LIFETIME_SECONDS = 30 * 24 * 3600  # of the other two kinds
_LONGEST_WAIT_SECONDS = 300


class Backup(NamedTuple):
    number: int  # gives the order, which a wrong clock would not; 0 for one made before a migration
    made: datetime
    path: Path


def dated(folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder.glob(f"{FILE_NAME}.auto-*.backup"):
        number, _dash, stamp = path.stem.removeprefix(f"{FILE_NAME}.auto-").partition("-")
        with suppress(ValueError):
            found.append(Backup(int(number), datetime.strptime(stamp, "%Y-%m-%d-%Hh%M"), path))
    return sorted(found, reverse=True)


def before_migrations(folder: Path) -> list[Backup]:
    """Newest first."""
    paths = sorted(folder.glob(f"{FILE_NAME}.format-*.backup"), reverse=True)
    return [Backup(0, datetime.fromtimestamp(path.stat().st_mtime), path) for path in paths]


def every(folder: Path) -> list[Backup]:
    return dated(folder) + before_migrations(folder)


def damaged_files(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"{FILE_NAME}.damaged-*"))


def is_old(path: Path) -> bool:
    return time.time() - path.stat().st_mtime > _LIFETIME_SECONDS


def is_up_to_date(store: Store) -> bool:
    """The latest backup is today's, and holds the sessions, erasures and settings as they now are."""
    kept = ", ".join(f"'{setting}'" for setting in settings_of(Scope.USER, Scope.LAPTOP))
    sql = (
        "SELECT id, play_sum || label_sum FROM sessions UNION ALL SELECT salt, digest FROM erased"
        f" UNION ALL SELECT key, value FROM settings WHERE key IN ({kept})"
    )
    latest = next(iter(dated(store.folder)), None)
    if latest is None or latest.made.date() != date.today():
        return False
    with suppress(sqlite3.Error), closing(connect(latest.path, "mode=ro&immutable=1")) as backup:
        return set(backup.execute(sql)) == set(store.database.execute(sql))
    return False


def turn(folder: Path) -> FileLock:
    """Held to change the backups, so that none that was copied before an erasure is written after it."""
    return FileLock(folder / "backups.lock", _LONGEST_WAIT_SECONDS)


@contextmanager
def scratch_copy(database: Path | bytes | None) -> Iterator[Store]:
    """Of a file that nothing is writing, to read, migrate and change at will. Of nothing, it is blank."""
    with scratch_folder() as folder:
        if isinstance(database, bytes):
            write_file(Path(folder, FILE_NAME), database)
        elif database:
            _copy_as_is(database, Path(folder, FILE_NAME))
        with Store(folder) as store:
            store.database.execute("PRAGMA synchronous = OFF")
            yield store


@contextmanager
def live_copy(store: Store) -> Iterator[Store]:
    """Of the database as it stands, while play goes on. DamagedDatabase if its file is not well formed."""
    with scratch_folder() as folder:
        with store.database.explaining_failures():
            copy_database(store.database.path, Path(folder, FILE_NAME))
        with Store(folder) as copy:
            if not copy.database.is_well_formed():  # now, as cleaning the copy would mend its indexes
                raise store.database.damaged()
            yield copy


def verified_bytes(copy: Store) -> bytes | None:
    """A scratch copy as a file that holds no byte of a deleted row. None unless it is sound throughout."""
    for setting in settings_of(Scope.PASSING, Scope.FORM):
        copy.drop_setting(setting)
    copy.database.rewrite()
    return patiently(copy.database.path.read_bytes) if copy.is_sound() else None


def add(folder: Path, data: bytes, now: datetime) -> None:
    """It takes the place of the same day's, and of the oldest beyond `DAYS_KEPT`."""
    earlier = dated(folder)
    _write(folder, earlier[0].number + 1 if earlier else 1, now, data)
    if earlier and earlier[0].made.date() == now.date():
        remove_file(earlier.pop(0).path)
    for old in earlier[DAYS_KEPT - 1 :]:
        remove_file(old.path)
    remove_leftovers(folder)


def replace(backup: Backup, data: bytes) -> None:
    """One from before a migration becomes a dated one: it is no longer of its format."""
    if _write(backup.path.parent, backup.number, backup.made, data) != backup.path:
        remove_file(backup.path)


def keep_damaged(folder: Path, now: datetime) -> Path | None:
    database = folder / FILE_NAME
    kept = folder / f"{FILE_NAME}.damaged-{formatting.file_stamp(now)}-{len(damaged_files(folder)) + 1}"
    _copy_as_is(database, kept)
    return kept if kept.exists() else None


def put_in_place(sound: Store, folder: Path) -> None:
    """Through SQLite if it can still open the damaged file, so that the other windows follow."""
    database = folder / FILE_NAME
    try:
        with (
            closing(connect(sound.database.path, "mode=ro")) as source,
            closing(connect(database, "mode=rw", timeout=2)) as damaged,
        ):
            source.backup(damaged, progress=_give_up_if_busy)
            damaged.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_FULL:
            raise
        for suffix in ("-wal", "-shm"):  # first: replayed over another file, a log would damage it
            remove_file(Path(f"{database}{suffix}"))
        write_file(database, sound.database.path.read_bytes(), private=True)


def _write(folder: Path, number: int, made: datetime, data: bytes) -> Path:
    path = folder / f"{FILE_NAME}.auto-{number}-{formatting.file_stamp(made)}.backup"
    write_file(path, data, private=True)
    return path


def _copy_as_is(database: Path, target: Path) -> None:
    """With its log, which may hold the latest games. This process must have no connection to it."""

    def copy(suffix: str) -> None:
        if (source := Path(f"{database}{suffix}")).exists():
            Path(f"{target}{suffix}").touch(0o600)
            patiently(lambda: shutil.copyfile(source, f"{target}{suffix}"))

    copy("")
    copy("-wal")


def _give_up_if_busy(status: int, _remaining: int, _total: int) -> None:
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # Python would try again for ever
        raise TimeoutError
