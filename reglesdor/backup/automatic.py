"""The check and the dated backup that the dashboard has made in the background."""

import time
from contextlib import suppress
from datetime import date
from pathlib import Path

from reglesdor.store import Store, StoreError, backups, transfer
from reglesdor.store.database import FILE_NAME, DamagedDatabase


def latest(folder: Path) -> backups.Dated | None:
    return next(iter(backups.dated(folder / FILE_NAME)), None)


def is_due(folder: Path, rest_seconds: float = 0) -> bool:
    """There is no backup of today, or the file has changed since one that is `rest_seconds` old."""
    last = latest(folder)
    try:
        changed = (folder / FILE_NAME).stat().st_mtime
        if last is None or last.made.date() != date.today():
            return True
        made = last.path.stat().st_mtime
    except OSError:
        return False
    return changed > made and abs(time.time() - made) >= rest_seconds


def check_and_back_up(folder: Path) -> bool:
    """False on damage, which never reaches a backup. A full or busy disk waits for the next time."""
    with suppress(StoreError):
        try:
            with Store(folder, read_only=True) as store:
                if not store.database.is_sound() or _has_damaged_game(store):
                    return False
                if store.session_ids(limit=1, set_aside=True):
                    store.database.back_up()
        except DamagedDatabase:
            return False
    return True


def _has_damaged_game(store: Store) -> bool:
    from reglesdor.backup import repair  # not needed to tell whether a check is due

    damaged, newer = repair.unreadable_games(store)
    if newer and (last := latest(store.folder)):  # a misspelt field looks like a new one
        with suppress(StoreError, OSError), repair.scratch_copy(last.path) as backup:
            damaged += [each for each in newer if transfer.diverged(store, backup, each)]
    return bool(damaged)


def settle(folder: Path) -> None:
    """Once the windows are closed, leave everything in the database file itself."""
    with suppress(OSError, StoreError):
        if (folder / f"{FILE_NAME}-wal").stat().st_size and (folder / FILE_NAME).exists():
            with Store(folder) as store:
                store.database.settle()
