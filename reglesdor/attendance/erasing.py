"""Forgetting people: one at a time, or all those past the retention period."""

import calendar
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from reglesdor.attendance.person import Person, name_words
from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.store import Setting, Store, StoreError, draft, names

MAX_RETENTION_MONTHS = 120


class Known(NamedTuple):
    """One spelling of one person in the database."""

    person: Person
    games: int
    trainer: bool


def search(store: Store, text: str) -> list[Known]:
    """Everyone, trainers included, whose name holds these words or who has this staff number."""
    wanted = Person(text, text)
    known = [
        Known(Person(name, number), games, False) for name, number, games in names.games_by_participant(store)
    ]
    trainers = names.games_by_trainer(store)
    trainers.setdefault(_remembered_trainer(store), 0)
    known += [Known(Person(name), games, True) for name, games in trainers.items() if name]

    def matches(person: Person) -> bool:
        by_name = all(any(word in own for own in person.words) for word in wanted.words)
        return by_name or person.bare_number == wanted.bare_number

    return [each for each in known if wanted.words and matches(each.person)]


def erase(store: Store, people: Iterable[Person]) -> None:
    """Forget these exact spellings, as participants and as trainers. Head counts and scores stay."""
    whole_names = []
    with store.database.transaction():
        draft.drop(store)
        for person in people:
            removed = names.delete_participant(store, person.name, person.staff_number)
            if not person.staff_number:
                removed += names.delete_trainer(store, person.name)
                if _remembered_trainer(store) == person.name:
                    _forget_remembered_trainer(store)
            _after_removal(store, removed)
            if len(person.words) > 1:
                whole_names.append(set(person.words))
        for session, seat, team in names.all_teams(store):
            if any(map(set(name_words(team)).issuperset, whole_names)):
                _rename_team(store, session, seat)
                store.raise_revision(session)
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
        _after_removal(store, removed)
        trainer = _remembered_trainer(store)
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


def _remembered_trainer(store: Store) -> str:
    setup = store.setting(Setting.SETUP)
    return str(setup.get("trainer", "")) if isinstance(setup, dict) else ""


def _forget_remembered_trainer(store: Store) -> None:
    store.set_setting(Setting.SETUP, store.setting(Setting.SETUP, {}) | {"trainer": ""})


def _after_removal(store: Store, removed: Iterable[names.Mention]) -> None:
    """A team called « Jean et Léa » would still name the people who were removed from its game."""
    words = defaultdict[str, set[str]](set)
    for session, name in removed:
        words[session].update(
            word for word in name_words(name) if len(word) > 2 and word not in ("les", "des")
        )
    for session, gone in words.items():
        for seat, team in names.teams(store, session).items():
            if gone.intersection(name_words(team)):
                _rename_team(store, session, seat)
        store.raise_revision(session)


def _rename_team(store: Store, session: str, seat: int) -> None:
    taken = names.teams(store, session).values()
    numbered = (_("Équipe {number}").format(number=seat + n) for n in range(1, len(taken) + 2))
    names.rename_team(store, session, seat, next(name for name in numbered if name not in taken))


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
