"""The period after which names go by themselves, and the clock on which it depends."""

import calendar
import math
import time
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import NamedTuple

from reglesdor import themes
from reglesdor.errors import UserError
from reglesdor.files.disk import remove_abandoned_scratch, remove_file
from reglesdor.i18n import _, formatting, ngettext
from reglesdor.paths import StrPath
from reglesdor.people import added_attendance, erasure
from reglesdor.store import (
    Setting,
    Store,
    backups,
    doubts,
    draft,
    follow_ups,
    names,
    notes,
    talk_texts,
    versions,
)

MAX_MONTHS = 120
_DAY = 86400
_USUAL_ABSENCE = 45 * _DAY  # between two monthly sessions. After a longer one, no name goes unasked
_LONGEST_ABSENCE = 400 * _DAY
_NOTED_EVERY = 7 * _DAY
_EARLIEST_GAME = datetime(2025, 1, 1, tzinfo=UTC).timestamp()  # before the game existed: a clock was reset


class Span(NamedTuple):
    """Sessions have expired that started before `cutoff`, and not before `since`."""

    cutoff: float = -math.inf
    since: float = -math.inf

    def holds(self, day: date) -> bool:
        return self.since <= datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp() < self.cutoff


class Doubt(NamedTuple):
    """A date is unlikely."""

    reason: str
    games: int  # whose names are past the period if it is right


def months(store: Store) -> int | None:
    chosen: int = store.setting(Setting.RETENTION_MONTHS, 0)
    return chosen if 0 < chosen <= MAX_MONTHS else None


def set_months(store: Store, period: int | None) -> None:
    """None keeps names until somebody erases them."""
    store.set_setting(Setting.RETENTION_MONTHS, None if period is None else _checked(period))
    store.set_setting(Setting.CLOCK_TRUSTED, time.time())


def cutoff(period: int, now: float | None = None) -> float:
    """Midnight, so that the file is rewritten once a day at most."""
    today = datetime.fromtimestamp(_moment(now), UTC)
    year, month = divmod(today.year * 12 + today.month - 1 - _checked(period), 12)
    day = min(today.day, calendar.monthrange(year, month + 1)[1])
    return datetime(year, month + 1, day, tzinfo=UTC).timestamp()


def believed_span(store: Store) -> Span:
    """As of the last time that the clock was believed."""
    period = months(store)
    return _span(store, period, _last_believed(store, None)) if period else Span()


def expired_games(store: Store, period: int, now: float | None = None) -> int:
    """How many sessions `purge` would take names from."""
    span, added = _span(store, period, now), []
    with suppress(UserError):  # purging says so
        added = added_attendance.rows(store.folder)
    here = names.named_before(store, *span) | _stale_doubts(store, span).keys()
    return len(here | {row.session_id for row in added if span.holds(row.date)})


def purge(store: Store, period: int, now: float | None = None) -> int:
    """Takes every name out of the sessions older than `period` months, and returns their number.

    It believes the clock: ask first if there is a `doubt`. `erasure.scrub` then reaches the backups.
    """
    span = _span(store, period, now)
    with store.database.transaction():
        expired, trainers = names.named_before(store, *span), _trainers(store)
        for session_id in expired:
            _purge_session(store, session_id)
        for session_id, words in _stale_doubts(store, span).items():
            _purge_session(store, session_id, words)
            expired.add(session_id)
        if erasure.remembered_trainer(store) in trainers - _trainers(store):
            erasure.forget_remembered_trainer(store)
        if expired:
            draft.drop(store, Setting.CORRECTION_DRAFT)  # it copies a game's names
            draft.drop(store, Setting.NOTE_DRAFT)
            store.note_deleted_text()
        store.set_setting(Setting.CLOCK_TRUSTED, _moment(now))
    _purge_texts(store, span)
    return len(expired) + added_attendance.scrub(store.folder, lambda _person, _id, day: span.holds(day))


def doubt(store: Store, now: float | None = None, period: int | None = None) -> Doubt | None:
    """Why the trainer must be asked about the date. `period` is by default the one that was set."""
    period, moment, known = period or months(store), _moment(now), _last_believed(store, now)
    games = expired_games(store, period, now) if period else 0
    noted = store.setting(Setting.CLOCK_TRUSTED, max(moment, _EARLIEST_GAME))
    if moment < _EARLIEST_GAME:
        reason = _("Cet ordinateur indique que nous sommes le {today}.")
    elif moment < noted - _NOTED_EVERY:
        reason = _("Cet ordinateur indique que nous sommes le {today}, mais le jeu a déjà servi le {last}.")
    elif moment > noted + _LONGEST_ABSENCE or (period and moment > known + _USUAL_ABSENCE):
        reason = _(
            "Cet ordinateur indique que nous sommes le {today}, mais le jeu n’a pas servi depuis le {last}."
        )
    elif period and (misdated := _misdated(store, _span(store, period, now))):
        reason = ngettext(
            "{n} partie est datée d’avant 2025 : l’horloge de l’ordinateur était sans doute déréglée.",
            "{n} parties sont datées d’avant 2025 : l’horloge de l’ordinateur était sans doute déréglée.",
            misdated,
        ).format(n=misdated)
    else:
        return None
    return Doubt(reason.format(today=_day(moment), last=_day(known)), games)


def believe_clock(store: Store, now: float | None = None) -> None:
    """The trainer says that the date is right."""
    store.set_setting(Setting.CLOCK_TRUSTED, _moment(now))
    if period := months(store):
        purge(store, period, now)


def keep_misdated(store: Store, now: float | None = None) -> None:
    """The period of the games with an impossible date runs from today, if today's is believable."""
    if _misdated(store, Span(math.inf)):
        believed = min(_moment(now), _last_believed(store, now) + _USUAL_ABSENCE)
        store.set_setting(Setting.MISDATED_KEPT, believed)


def apply(store: Store, now: float | None = None) -> int:
    """On opening: drops what has outlived its time, unless in `doubt`. Returns the number of games purged.

    A busy or read-only database must not keep the game from opening: the next call tries again.
    """
    remove_abandoned_scratch()
    with suppress(UserError, OSError):
        draft.drop_expired(store, now)
        if months(store) and not store.setting(Setting.CLOCK_TRUSTED):
            store.set_setting(Setting.CLOCK_TRUSTED, _last_believed(store, now))
        if doubt(store, now):
            return 0
        if abs(_moment(now) - store.setting(Setting.CLOCK_TRUSTED, 0)) > _NOTED_EVERY:
            store.set_setting(Setting.CLOCK_TRUSTED, _moment(now))
        period, copies = months(store), [each.path for each in backups.before_migrations(store.folder)]
        for path in filter(backups.is_old, copies + (backups.damaged_files(store.folder) if period else [])):
            remove_file(path)
        if period and expired_games(store, period, now):
            return purge(store, period, now)
        if period:
            _purge_texts(store, _span(store, period, now))
    return 0


def open_purged(folder: StrPath | None) -> Store:
    """To read names from. Creates no database, and writes only if the period demands it."""
    with Store(folder, read_only=True) as store:
        overdue = (period := months(store)) and expired_games(store, period) and not doubt(store)
    if overdue:
        with suppress(UserError), Store(folder) as store:
            apply(store)
            erasure.scrub(store)
    return Store(folder, read_only=True)


def _purge_session(store: Store, session_id: str, words: set[str] | None = None) -> None:
    """`words` are those to blank in its notes: by default, all that are in doubt."""
    # The entry of nobody tells other copies of the purge, even if only a team or a note was named.
    nobody = versions.entry(session_id, names.erasures(store, session_id).get(session_id, ()), "")
    names.erase_from(store, session_id, lambda _anybody: True, [nobody])
    notes.blank_doubts(store, session_id, words)
    talk_texts.forget(store, [session_id])


def _purge_texts(store: Store, span: Span) -> None:
    """Those that belong to no session."""
    day = datetime.fromtimestamp(max(span.cutoff, 0), UTC).date()
    themes.drop_stories(store.folder, day)
    follow_ups.blank_doubts(store, day)


def _stale_doubts(store: Store, span: Span) -> dict[str, set[str]]:
    """By expired session, its words in doubt. One that a later name has put in doubt waits as long as it."""
    expired = names.started_before(store, *span)
    old = [note for note in notes.every(store) if note.doubts and note.session in expired]
    telling = doubts.telling_words(doubts.known_people(store.database.execute)) if old else set()
    stale: dict[str, set[str]] = {}
    for note in old:
        if words := set(note.doubts.split()) - doubts.found_in(note.text, telling):
            stale.setdefault(note.session, set()).update(words)
    return stale


def _trainers(store: Store) -> set[str]:
    return {each.name for each in names.everyone(store) if each.trainer}


def _span(store: Store, period: int, now: float | None) -> Span:
    before = cutoff(period, now)
    spared = store.setting(Setting.MISDATED_KEPT, -math.inf) >= before
    return Span(before, _EARLIEST_GAME if spared else -math.inf)


def _misdated(store: Store, span: Span) -> int:
    return len(names.named_before(store, *span) - names.named_before(store, span.cutoff, _EARLIEST_GAME))


def _last_believed(store: Store, now: float | None) -> float:
    """It is kept apart from the games' dates, so that playing does not vouch for a wrong clock."""
    noted = store.setting(Setting.CLOCK_TRUSTED)
    return float(noted or max(names.starts(store).values(), default=_moment(now)))


def _moment(now: float | None) -> float:
    return time.time() if now is None else now


def _day(moment: float) -> str:
    return formatting.day(datetime.fromtimestamp(max(moment, _DAY)))


def _checked(period: int) -> int:
    if not 1 <= period <= MAX_MONTHS:
        raise UserError(_("La durée de conservation va de 1 à {n} mois.").format(n=MAX_MONTHS))
    return period
