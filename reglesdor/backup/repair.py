"""After damage: the last good backup, and what can still be read of the games played since."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from reglesdor.attendance.erased import Erased
from reglesdor.backup.games import Fate, add_games
from reglesdor.errors import UserError
from reglesdor.files.scratch import scratch_folder
from reglesdor.i18n import _
from reglesdor.session import Session
from reglesdor.store import DamagedGame, Setting, Store, StoreError, backups, replacing, transfer
from reglesdor.store.database import FILE_NAME
from reglesdor.store.games import NewerGame

_CHOICES = (
    Setting.RETENTION_MONTHS,
    Setting.LANGUAGE,
    Setting.SETUP,
    Setting.SITE_NAMES,
    Setting.SHARED_FOLDER,
    Setting.NAMES_FOLDER,
)


class Repaired(NamedTuple):
    games: int
    salvaged: int  # of those, how many the backup lacked, wholly or in part
    lost: int | None  # wholly or in part; None if the damaged file cannot even list its games
    kept: Path


@contextmanager
def scratch_copy(database: Path | None) -> Iterator[Store]:
    """To read, migrate and change at will. Of nothing, it is blank."""
    with scratch_folder() as folder:
        if database:
            replacing.copy_as_is(database, Path(folder, FILE_NAME))
        with Store(folder) as store:
            yield store


def unreadable_games(store: Store) -> tuple[list[str], list[str]]:
    """Those that are damaged, and those that seem to come from a later version. Replays every game."""
    damaged, newer = [], []
    for session_id in transfer.game_ids(store):
        try:
            Session.open(store, session_id)
        except NewerGame:
            newer.append(session_id)
        except DamagedGame:
            if store.exists(session_id):  # or else it was dropped, unplayed, a moment ago
                damaged.append(session_id)
    return damaged, newer


def last_good(folder: Path) -> backups.Dated | None:
    """The copy made before a migration is the last resort."""
    database = folder / FILE_NAME
    before_migrations = [
        backups.Dated(0, datetime.fromtimestamp(path.stat().st_mtime), path)
        for path in reversed(backups.existing(database))
        if path.suffix == ".backup"
    ]
    for backup in (*backups.dated(database), *before_migrations):
        with suppress(StoreError, OSError), scratch_copy(backup.path) as store:
            if store.database.is_sound() and not unreadable_games(store)[0]:
                return backup
    return None


def repair(folder: Path) -> Repaired:
    """This process must have no connection to the database."""
    database, backup = folder / FILE_NAME, last_good(folder)
    try:
        with scratch_copy(backup.path if backup else None) as rebuilt:
            salvaged, lost = _salvage(database, rebuilt)
            games = len(transfer.game_ids(rebuilt))
            rebuilt.database.rewrite()
            kept = replacing.keep_aside(database, datetime.now())
            replacing.put_in_place(rebuilt.database.path, database)
    except (OSError, sqlite3.Error) as error:
        message = _(
            "La réparation n’a pas abouti, et rien n’a été perdu. Fermez les autres fenêtres du jeu, "
            "vérifiez qu’il reste de la place dans {folder}, puis recommencez."
        )
        raise UserError(message.format(folder=folder)) from error
    return Repaired(games, salvaged, lost, kept)


def _is_whole(store: Store, session_id: str) -> bool:
    """A backup made in the middle of a game lacks its last moves."""
    try:
        return Session.open(store, session_id).game.outcome is not None
    except StoreError:
        return False


def _salvage(database: Path, rebuilt: Store) -> tuple[int, int | None]:
    rebuilt.database.execute("PRAGMA synchronous = OFF")
    with ExitStack() as stack:
        try:
            damaged = stack.enter_context(scratch_copy(database))
            with suppress(StoreError, sqlite3.IntegrityError):
                transfer.mend_contents(rebuilt, damaged)
            merged = add_games(damaged, rebuilt, salvage=True)
        except (StoreError, sqlite3.IntegrityError):
            return 0, None
        with suppress(StoreError):
            transfer.add_erased(damaged, rebuilt)
        for key in _CHOICES:
            with suppress(StoreError):
                if (value := damaged.setting(key, ...)) is not ...:
                    rebuilt.set_setting(key, value)
    erased = Erased(rebuilt)
    doubtful = merged.unreadable + [each.id for each in merged.games[Fate.DIVERGED]]
    for session_id in doubtful:
        if erased.remove_from(rebuilt, session_id):  # the backup's version of it stands
            rebuilt.set_setting(Setting.SCRUB_DUE, True)
    lost = sum(not _is_whole(rebuilt, each) for each in doubtful)
    return len(merged.games[Fate.ADDED] + merged.games[Fate.COMPLETED]), lost
