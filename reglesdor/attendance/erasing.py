"""Forgetting people: one at a time, or all those past the retention period."""

import calendar
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime

from reglesdor.attendance import mentions
from reglesdor.attendance.person import Person
from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.store import Setting, Store, StoreError, draft, names

MAX_RETENTION_MONTHS = 120


def erase(store: Store, people: Iterable[Person]) -> None:
    """Forget these exact spellings, as participants and as trainers. Head counts and scores stay."""
    people = list(people)
    with store.database.transaction():
        mentions.remove_from_draft(store, people)
        for person in people:
            removed = names.delete_participant(store, person.name, person.staff_number)
            if not person.staff_number:
                removed += names.delete_trainer(store, person.name)
                if mentions.remembered_trainer(store) == person.name:
                    _forget_remembered_trainer(store)
            mentions.after_removal(store, removed)
        mentions.rename_teams_called(store, people)
        store.set_setting(Setting.SCRUB_DUE, True)
    _scrub(store)


def retention_months(store: Store) -> int | None:
    months = store.setting(Setting.RETENTION_MONTHS)
    return months if isinstance(months, int) and months > 0 else None


def set_retention_months(store: Store, months: int | None) -> None:
    """None keeps names until somebody erases them."""
    store.set_setting(Setting.RETENTION_MONTHS, None if months is None else _checked(months))


def expired_games(store: Store, months: int, now: float | None = None) -> int:
    """How many games `purge` would take names from."""
    return names.count_named_before(store, _cutoff(months, now))


def purge(store: Store, months: int, now: float | None = None) -> int:
    """Forget the participants and trainers of games older than `months`. Returns the number of games."""
    with store.database.transaction():
        removed = names.delete_before(store, _cutoff(months, now))
        mentions.after_removal(store, removed)
        trainer = mentions.remembered_trainer(store)
        still_active = trainer in names.games_by_trainer(store)
        if not still_active and any(name == trainer for _session, name in removed):
            _forget_remembered_trainer(store)
        store.set_setting(Setting.SCRUB_DUE, True)
    _scrub(store)
    return len({session for session, _name in removed})


def purge_expired(store: Store, now: float | None = None) -> None:
    """Apply the period that the user set, and finish an interrupted erasure. Writes only if either is due.

    A busy or read-only database must not keep the game from opening: the next call tries again.
    """
    with suppress(StoreError):
        if draft.expired(store, now):
            draft.drop(store)
            store.set_setting(Setting.SCRUB_DUE, True)
        if months := _overdue(store, now):
            purge(store, months, now)
        elif store.setting(Setting.SCRUB_DUE):
            _scrub(store, every_backup=False)
        else:
            store.database.remove_backups(every=False)


def open_purged(folder: StrPath | None) -> Store:
    """To read names from. Creates no database, and writes only if the retention period demands it."""
    with Store(folder, read_only=True) as store:
        months = _overdue(store)
    if months:
        with suppress(StoreError), Store(folder) as store:
            purge(store, months)
    return Store(folder, read_only=True)


def _overdue(store: Store, now: float | None = None) -> int | None:
    """The retention period, if some names are past it."""
    months = retention_months(store)
    return months if months and expired_games(store, months, now) else None


def _checked(months: int) -> int:
    if not 1 <= months <= MAX_RETENTION_MONTHS:
        raise UserError(_("La durée de conservation va de 1 à {n} mois.").format(n=MAX_RETENTION_MONTHS))
    return months


def _cutoff(months: int, now: float | None) -> float:
    """Midnight, so that the file is rewritten once a day at most."""
    today = datetime.fromtimestamp(time.time() if now is None else now, UTC)
    year, month = divmod(today.year * 12 + today.month - 1 - _checked(months), 12)
    day = min(today.day, calendar.monthrange(year, month + 1)[1])
    return datetime(year, month + 1, day, tzinfo=UTC).timestamp()


def _forget_remembered_trainer(store: Store) -> None:
    store.set_setting(Setting.SETUP, store.setting(Setting.SETUP, {}) | {"trainer": ""})


def _scrub(store: Store, every_backup: bool = True) -> None:
    unfinished = _(
        "Les noms sont retirés du jeu, mais le fichier {path} n’a pas pu être nettoyé : un autre programme "
        "le lit, ou le disque est plein. Le nettoyage reprendra à la prochaine ouverture du jeu."
    ).format(path=store.database.path)
    try:
        store.database.remove_backups(every=every_backup)
        clean = store.database.rewrite()
    except StoreError as error:
        raise StoreError(unfinished) from error
    if not clean:
        raise StoreError(unfinished)
    store.drop_setting(Setting.SCRUB_DUE)
