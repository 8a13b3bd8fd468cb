"""Forgetting people: one at a time, or all those past the retention period."""

import calendar
import math
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from reglesdor.attendance import erased, mentions, shelf
from reglesdor.attendance.person import Person
from reglesdor.errors import UserError
from reglesdor.files.scratch import remove_abandoned_scratch
from reglesdor.i18n import _, formatting, ngettext
from reglesdor.paths import StrPath
from reglesdor.store import Setting, Store, StoreError, draft, names
from reglesdor.store.database import DamagedDatabase

MAX_RETENTION_MONTHS = 120
_DAY = 86400
_LONGEST_BELIEVED_ABSENCE = 120 * _DAY
_EARLIEST_GAME = datetime(2025, 1, 1, tzinfo=UTC).timestamp()  # before the game existed: a clock was reset


class Doubt(NamedTuple):
    """Names are past the retention period, but only if an unlikely date is right."""

    reason: str
    games: int
    months: int


def erase(store: Store, people: Iterable[Person]) -> None:
    """Forget these spellings, as participants, as trainers and in notes. Head counts and scores stay."""
    people = list(people)
    shelf.forget(store.folder, people)
    with store.database.transaction():
        mentions.remove_from_draft(store, people)
        for form in (Setting.CARDBOARD_DRAFT, Setting.CORRECTION_DRAFT, Setting.WELCOME_DRAFT):
            draft.drop(store, form)  # it may hold the name in any spelling, as in a list not read yet
        for person in people:
            written = mentions.remove_from_notes(store, person)
            erased.remember(store, {each for each in written if each.words not in ((), person.words)})
            removed = names.delete_participant(store, person.name, person.staff_number)
            if not person.staff_number:
                removed += names.delete_trainer(store, person.name)
                if mentions.remembered_trainer(store) == person.name:
                    _forget_remembered_trainer(store)
            mentions.after_removal(store, removed)
        mentions.rename_teams_called(store, people)
        erased.remember(store, people)
        store.set_setting(Setting.SCRUB_DUE, True)
        store.set_setting(Setting.ERASURE_DUE, True)
    _scrub(store)


def retention_months(store: Store) -> int | None:
    months = store.setting(Setting.RETENTION_MONTHS)
    return months if isinstance(months, int) and months > 0 else None


def set_retention_months(store: Store, months: int | None) -> None:
    """None keeps names until somebody erases them."""
    store.set_setting(Setting.RETENTION_MONTHS, None if months is None else _checked(months))
    store.set_setting(Setting.CLOCK_TRUSTED, time.time())


def expired_games(store: Store, months: int, now: float | None = None) -> int:
    """How many games `purge` would take names from."""
    span = expired_span(store, months, now)
    return names.count_named_before(store, *span) + shelf.games_before(store.folder, *span)


def purge(store: Store, months: int, now: float | None = None) -> int:
    """Forget the participants and trainers of games older than `months`. Returns the number of games.

    It believes the clock: ask first if there is a `doubt`.
    """
    added = shelf.forget_before(store.folder, *expired_span(store, months, now))
    with store.database.transaction():
        removed = names.delete_before(store, *expired_span(store, months, now))
        store.set_setting(Setting.CLOCK_TRUSTED, _moment(now))
        mentions.after_removal(store, removed, unattended=True)
        if removed:
            draft.drop(store, Setting.CORRECTION_DRAFT)  # it copies a game's names
        trainer = mentions.remembered_trainer(store)
        still_active = trainer in names.games_by_trainer(store)
        if not still_active and any(name == trainer for _session, name in removed):
            _forget_remembered_trainer(store)
        store.set_setting(Setting.SCRUB_DUE, True)
    _scrub(store)
    return len({session for session, _name in removed} | added)


def doubt(store: Store, now: float | None = None, months: int | None = None) -> Doubt | None:
    """Why the period, by default the one that was set, must not be applied unasked."""
    months = months or retention_months(store)
    if not months or not (games := expired_games(store, months, now)):
        return None
    cutoff, since = expired_span(store, months, now)
    if _moment(now) - (known := _last_believed(store, now)) > _LONGEST_BELIEVED_ABSENCE:
        reason = _(
            "Cet ordinateur indique que nous sommes le {today}, mais le jeu n’a pas servi depuis le {last}. "
            "Si son horloge est fausse, faites-la corriger."
        ).format(today=_day(_moment(now)), last=_day(known))
    elif misdated := _misdated(store, cutoff, since):
        reason = ngettext(
            "{n} partie est datée d’avant 2025 : l’horloge de l’ordinateur était sans doute déréglée.",
            "{n} parties sont datées d’avant 2025 : l’horloge de l’ordinateur était sans doute déréglée.",
            misdated,
        ).format(n=misdated)
    else:
        return None
    return Doubt(reason, games, months)


def keep_misdated(store: Store, now: float | None = None) -> None:
    """The period of the games with an impossible date runs from today, if today's is believable."""
    if _misdated(store):
        believed = min(_moment(now), _last_believed(store, now) + _LONGEST_BELIEVED_ABSENCE)
        store.set_setting(Setting.MISDATED_KEPT, believed)


def purge_expired(store: Store, now: float | None = None) -> int:
    """Apply the period that the user set, unless in `doubt`, and finish an interrupted erasure.

    Returns the number of games purged. A busy or read-only database must not keep the game from opening:
    the next call tries again.
    """
    remove_abandoned_scratch()
    with suppress(UserError):
        draft.drop_expired(store, now)
        if retention_months(store):
            _note_the_time(store, now)
            store.database.remove_backups("damaged", every=False)
        if months := _overdue(store, now):
            return purge(store, months, now)
        if store.setting(Setting.SCRUB_DUE):
            _scrub(store, every_backup=False)
        else:
            store.database.remove_backups("format", every=False)
    return 0


def open_purged(folder: StrPath | None) -> Store:
    """To read names from. Creates no database, and writes only if the retention period demands it."""
    with Store(folder, read_only=True) as store:
        months = _overdue(store)
    if months:
        with suppress(StoreError), Store(folder) as store:
            purge(store, months)
    return Store(folder, read_only=True)


def _overdue(store: Store, now: float | None = None) -> int | None:
    """The retention period, if some names are past it beyond doubt."""
    months = retention_months(store)
    return months if months and expired_games(store, months, now) and not doubt(store, now) else None


def _misdated(store: Store, cutoff: float = math.inf, since: float = -math.inf) -> int:
    believable = names.count_named_before(store, cutoff, _EARLIEST_GAME)
    return names.count_named_before(store, cutoff, since) - believable


def _moment(now: float | None) -> float:
    return time.time() if now is None else now


def _day(moment: float) -> str:
    return formatting.day(datetime.fromtimestamp(max(moment, _DAY)))


def _last_believed(store: Store, now: float | None) -> float:
    return float(store.setting(Setting.CLOCK_TRUSTED) or names.latest_start(store) or _moment(now))


def _note_the_time(store: Store, now: float | None) -> None:
    """Weekly. It is kept apart from the games' dates, so that playing does not vouch for a wrong clock."""
    known = _last_believed(store, now)
    if 7 * _DAY < _moment(now) - known <= _LONGEST_BELIEVED_ABSENCE:
        store.set_setting(Setting.CLOCK_TRUSTED, _moment(now))
    elif not store.setting(Setting.CLOCK_TRUSTED):
        store.set_setting(Setting.CLOCK_TRUSTED, known)


def expired_span(store: Store, months: int, now: float | None) -> tuple[float, float]:
    """Games have expired that started before the first moment, and not before the second."""
    cutoff = retention_cutoff(months, now)
    spared = store.setting(Setting.MISDATED_KEPT, -math.inf) >= cutoff
    return cutoff, _EARLIEST_GAME if spared else -math.inf


def _checked(months: int) -> int:
    if not 1 <= months <= MAX_RETENTION_MONTHS:
        raise UserError(_("La durée de conservation va de 1 à {n} mois.").format(n=MAX_RETENTION_MONTHS))
    return months


def retention_cutoff(months: int, now: float | None) -> float:
    """Midnight, so that the file is rewritten once a day at most."""
    today = datetime.fromtimestamp(_moment(now), UTC)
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
    remove_abandoned_scratch()
    try:
        if erasure := bool(store.setting(Setting.ERASURE_DUE)):  # a name cannot be taken out of a copy
            store.database.remove_backups("damaged", every=True)
        backed_up = store.database.remove_backups("auto", every=every_backup or erasure, last_copies=erasure)
        store.database.remove_backups("format", every=every_backup or erasure)
        store.drop_setting(Setting.ERASURE_DUE)
        clean = store.database.rewrite()
    except DamagedDatabase:
        raise
    except StoreError as error:
        raise StoreError(unfinished) from error
    if not clean:
        raise StoreError(unfinished)
    store.drop_setting(Setting.SCRUB_DUE)
    store.database.settle()
    if backed_up:
        with suppress(StoreError):  # the dashboard tries again
            store.database.back_up()
