"""Sessions that are only reported, such as a game on cardboard or a talk on paper. They hold no answer."""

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
    points: Sequence[int | None],
    *,
    pack: Pack,
    rules: Iterable[int],
    started_at: datetime,
    site: str = "",
    trainer: str = "",
    players: Sequence[int | None] | None = None,
    kind: Kind = Kind.CARDBOARD,
    seconds: int | None = None,
    head_count: int | None = None,
) -> Session:
    """A game on cardboard, or a talk. What nobody counted is None."""
    record = _record(kind, pack, started_at, site, trainer, team_names(kind, teams), players)
    return _store(store, record, rules, points, seconds, head_count)


def record_refresher(
    store: Store, pack: Pack, rules: Iterable[int], day: datetime, site: str, people: int
) -> Session:
    record = _record(Kind.REFRESHER, pack, day, site, "", (), None)
    return _store(store, record, rules, (), head_count=people)


def correct_cardboard(
    store: Store,
    session: Session,
    teams: Sequence[str],
    points: Sequence[int | None],
    *,
    rules: Iterable[int],
    started_at: datetime,
    site: str,
    trainer: str,
    players: Sequence[int | None],
    kind: Kind = Kind.CARDBOARD,
    seconds: int | None = None,
    head_count: int | None = None,
) -> Session:
    """A session keeps its kind and its number of teams for ever: with another, a new one is returned.

    The former is then set aside, and keeps nothing that was typed about people.
    """
    record, covered = session.record, sorted(rules)
    with store.database.transaction():
        if (kind, len(teams)) != (record.setup.kind, len(record.teams)):
            successor = record_cardboard(
                store,
                teams,
                points,
                pack=record.setup.pack,
                rules=covered,
                started_at=started_at,
                site=site,
                trainer=trainer,
                players=players,
                kind=kind,
                seconds=seconds,
                head_count=head_count,
            )
            notes.move(store, session.id, successor.id)
            names.replace_participants(store, session.id, [])
            session.correct(teams=labels.default_team_names()[: len(record.teams)] or None, trainer="")
            successor.refresh()
            session.set_aside()
            return successor
        session.correct(teams=teams or None, site=site, trainer=trainer)
        store.recount(session.id, inputs.head_counts(players, len(teams)))
        if (start := inputs.local_time(started_at.timestamp())) != record.started_at:
            store.redate(session.id, start)
        said = session.game.reported
        before = said and (sorted(said.rules), said.points, said.seconds, said.head_count)
        if before != (covered, tuple(points), seconds, head_count):
            session.report(covered, points, seconds=seconds, head_count=head_count)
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
    if (
        kind == Kind.CARDBOARD
        and players
        and None not in players
        and named > (total := sum(filter(None, players)))
    ):
        message = _(
            "Il y a {named} noms pour {total} joueurs : "
            "corrigez la liste, ou le nombre de joueurs des équipes."
        )
        raise IllegalMove(message.format(named=named, total=total))


def check_head_count(head_count: int, players: Sequence[int | None], named: int) -> None:
    """The whole room, which may hold people who were in no team."""
    if head_count < (counted := max(named, sum(count or 1 for count in players))):
        message = _(
            "Le nombre de présents ({n}) est trop petit : les équipes ou les noms en donnent {counted}."
        )
        raise IllegalMove(message.format(n=head_count, counted=counted))


def team_names(kind: Kind, teams: Sequence[str]) -> tuple[str, ...]:
    """A talk on paper may have had no team."""
    return () if kind == Kind.TALK and not teams else inputs.team_names(teams, kind)


def unplayed_setup(kind: Kind, pack: Pack, teams: int) -> Setup:
    """Every stored session has a board and a deal. These are never used."""
    deal = tuple(tuple(range(len(rule.cards))) for rule in pack.rules)
    return Setup(teams, pack, load_board(teams=max(teams, TEAM_COUNTS[0])), deal, kind=kind)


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


def _store(
    store: Store,
    record: Record,
    rules: Iterable[int],
    points: Sequence[int | None],
    seconds: int | None = None,
    head_count: int | None = None,
) -> Session:
    session = Session(store, record, None, time.time)
    with store.database.transaction():
        store.create(record)
        session.report(rules, points, seconds=seconds, head_count=head_count)
    return session
