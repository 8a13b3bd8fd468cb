"""Sessions that are only reported: a game on cardboard, or one new hire's welcome. They hold no answer."""

import time
import uuid
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from reglesdor import inputs
from reglesdor.content import load_board
from reglesdor.game import IllegalMove, Kind, Pack, Setup
from reglesdor.game.play import TEAM_COUNTS
from reglesdor.i18n import _, labels
from reglesdor.session import Session
from reglesdor.store import DamagedGame, Record, Store, names, notes


def record_cardboard(
    store: Store,
    teams: Sequence[str],
    points: Sequence[int],
    *,
    pack: Pack,
    rules: Iterable[int],
    started_at: datetime,
    site: str = "",
    trainer: str = "",
    players: Sequence[int | None] | None = None,
) -> Session:
    record = _record(Kind.CARDBOARD, pack, started_at, site, trainer, inputs.team_names(teams), players)
    return _store(store, record, rules, points)


def record_individual(
    store: Store, *, pack: Pack, rules: Iterable[int], started_at: datetime, site: str = "", trainer: str = ""
) -> Session:
    return _store(store, _record(Kind.INDIVIDUAL, pack, started_at, site, trainer, (), None), rules, ())


def correct_cardboard(
    store: Store,
    session: Session,
    teams: Sequence[str],
    points: Sequence[int],
    *,
    rules: Iterable[int],
    started_at: datetime,
    site: str,
    trainer: str,
    players: Sequence[int | None],
) -> Session:
    """A session keeps its number of teams for ever: with another, a new one is returned.

    The former is then set aside, and keeps nothing that was typed about people.
    """
    record, covered = session.record, sorted(rules)
    with store.database.transaction():
        if len(teams) != len(record.teams):
            new = _record(
                Kind.CARDBOARD,
                record.setup.pack,
                started_at,
                site,
                trainer,
                inputs.team_names(teams),
                players,
            )
            successor = _store(store, new, covered, points)
            notes.move(store, session.id, successor.id)
            names.replace_participants(store, session.id, [])
            session.correct(teams=labels.default_team_names()[: len(record.teams)], trainer="")
            successor.refresh()
            session.set_aside()
            return successor
        session.correct(teams=teams, site=site, trainer=trainer)
        store.recount(session.id, inputs.head_counts(players, len(teams)))
        if (start := inputs.local_time(started_at.timestamp())) != record.started_at:
            store.redate(session.id, start)
        if (frozenset(covered), tuple(points)) != (session.game.debrief.rules, session.game.scores):
            session.report(covered, points)
    session.refresh()
    return session


def same_day(store: Store, started_at: datetime) -> list[Session]:
    """The sessions that count, of any kind."""
    found = []
    for session_id in store.ids_around(started_at, timedelta(days=2)):
        with suppress(DamagedGame):  # the list of past games reports it
            if store.record(session_id).started_at.date() == started_at.date():
                found.append(Session.open(store, session_id))
    return found


def check_attendance(kind: Kind, players: Sequence[int | None], named: int) -> None:
    """With no screen, names belong to no team, so they cannot correct a head count."""
    if kind == Kind.INDIVIDUAL and named > 1:
        raise IllegalMove(_("Un accueil individuel ne compte qu’une personne."))
    if kind == Kind.CARDBOARD and None not in players and named > (total := sum(filter(None, players))):
        message = _(
            "Il y a {named} noms pour {total} joueurs : "
            "corrigez la liste, ou le nombre de joueurs des équipes."
        )
        raise IllegalMove(message.format(named=named, total=total))


def unplayed_setup(kind: Kind, pack: Pack, teams: int) -> Setup:
    """Every stored session has a board and a deal. These are never used."""
    deal = tuple(tuple(range(len(rule.cards))) for rule in pack.rules)
    return Setup(teams, pack, load_board(teams=teams or TEAM_COUNTS[0]), deal, kind=kind)


def _record(
    kind: Kind,
    pack: Pack,
    started_at: datetime,
    site: str,
    trainer: str,
    teams: tuple[str, ...],
    players: Sequence[int | None] | None,
) -> Record:
    labels = inputs.label(site), inputs.label(trainer), teams, inputs.head_counts(players, len(teams))
    start = inputs.local_time(started_at.timestamp())
    return Record(uuid.uuid4().hex, start, *labels, False, unplayed_setup(kind, pack, len(teams)))


def _store(store: Store, record: Record, rules: Iterable[int], points: Sequence[int]) -> Session:
    session = Session(store, record, None, time.time)
    with store.database.transaction():
        store.create(record)
        session.report(rules, points)
    return session
