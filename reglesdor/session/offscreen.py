"""Sessions that are only reported: a game on cardboard, or one new hire's welcome. They hold no answer."""

import time
import uuid
from collections.abc import Iterable, Sequence
from datetime import datetime

from reglesdor.content import load_board
from reglesdor.game import Kind, Pack, Setup
from reglesdor.game.play import TEAM_COUNTS
from reglesdor.session import Session, inputs
from reglesdor.store import Record, Store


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
