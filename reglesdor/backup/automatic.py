"""The verified backup that follows each session and each correction."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from reglesdor.people import erasure
from reglesdor.session import Session
from reglesdor.store import DamagedGame, NoDatabase, Store, StoreError, backups
from reglesdor.store.database import DamagedDatabase
from reglesdor.store.games import NewerGame, State
from reglesdor.store.versions import Order, compare


def is_due(store: Store) -> bool:
    played = bool(store.session_ids(limit=1, set_aside=True))
    return erasure.is_due(store) or (played and not backups.is_up_to_date(store))


def check_and_back_up(folder: Path) -> bool:
    """False on damage, which never reaches a backup. A full or busy disk raises, and it stays due."""
    try:
        Store(folder, read_only=True).close()
        with Store(folder) as store:
            if erasure.is_due(store):
                erasure.scrub(store)
            return _back_up(store)
    except DamagedDatabase:
        return False
    except NoDatabase:
        return True


def _back_up(store: Store) -> bool:
    with backups.turn(store.folder), backups.live_copy(store) as copy:
        data = backups.verified_bytes(copy)
        if data is None or not _follows_latest_backup(copy, store.folder):
            return False
        if copy.session_ids(limit=1, set_aside=True):
            backups.add(store.folder, data, datetime.now())
    return True


def _follows_latest_backup(copy: Store, folder: Path) -> bool:
    """It has lost nothing since, as it would if an older file had been put in its place, and replays."""
    states, before = copy.states(), dict[str, State]()
    for latest in backups.dated(folder)[:1]:
        with (
            suppress(StoreError),
            backups.scratch_copy(latest.path) as backup,
        ):  # a damaged one proves nothing
            before = backup.states()
            lost = [key for key, state in before.items() if _is_lost(state, states.get(key))]
            if any(Session.open(backup, key).took_place for key in lost):
                return False
    try:
        for session_id in (key for key, state in states.items() if before.get(key) != state):
            with suppress(NewerGame):
                Session.open(copy, session_id)
    except DamagedGame:  # it was so before it had a checksum
        return False
    return True


def _is_lost(then: State, now: State | None) -> bool:
    return now is None or compare(now.version, then.version) in (Order.BEHIND, Order.DIVERGED)
