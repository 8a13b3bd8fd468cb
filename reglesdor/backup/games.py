"""Adding the games of one database to another."""

from dataclasses import dataclass, field
from enum import Enum, auto

from reglesdor.attendance.erased import Erased
from reglesdor.session import Session
from reglesdor.store import Record, Store, StoreError, transfer


class Fate(Enum):
    ADDED = auto()
    COMPLETED = auto()  # it was here, and the other copy had later moves, names or corrections
    SAME = auto()
    NEWER_HERE = auto()
    DIVERGED = auto()  # played on in two places


@dataclass
class Merged:
    games: dict[Fate, list[Record]] = field(default_factory=lambda: {fate: [] for fate in Fate})
    unreadable: list[str] = field(default_factory=list)
    erased_names: int = 0


def add_games(source: Store, target: Store, *, salvage: bool = False) -> Merged:
    """`source` is a scratch copy, and is changed. In a `salvage` it is a later state of `target`."""
    merged, erased = Merged(), Erased(target)
    source.database.execute("PRAGMA synchronous = OFF")
    for session_id in transfer.game_ids(source):
        try:
            theirs = Session.open(source, session_id)
            with source.reading(session_id):
                transfer.labels(source, session_id)
            ours = Session.open(target, session_id) if target.exists(session_id) else None
        except StoreError:
            merged.unreadable.append(session_id)
            continue
        diverged = ours is not None and transfer.diverged(source, target, session_id)
        take_labels = not diverged and (
            ours is None or _has_later_labels(source, target, session_id, salvage)
        )
        if take_labels and not salvage:
            merged.erased_names += erased.remove_from(source, session_id)
        if ours is None:
            transfer.add_game(source, target, session_id)
            fate = Fate.ADDED
        else:
            fate = Fate.DIVERGED if diverged else _complete(source, target, session_id, take_labels)
        merged.games[fate].append(theirs.record)
    return merged


def _has_later_labels(source: Store, target: Store, session_id: str, salvage: bool) -> bool:
    """Two laptops count their corrections apart, so a higher count does not make one the later."""
    theirs, ours = source.record(session_id).edits, target.record(session_id).edits
    if salvage:
        return theirs >= ours
    entered_here = set(transfer.labels(target, session_id).participants)
    return ours == 0 and entered_here <= set(transfer.labels(source, session_id).participants)


def _complete(source: Store, target: Store, session_id: str, take_labels: bool) -> Fate:
    lead = len(source.events(session_id)) - len(target.events(session_id))
    differ = transfer.labels(source, session_id) != transfer.labels(target, session_id)
    with target.database.transaction():
        if lead > 0:
            transfer.add_later_events(source, target, session_id)
        if differ and take_labels:
            transfer.replace_labels(source, target, session_id)
    if lead > 0 or (differ and take_labels):
        return Fate.COMPLETED
    return Fate.NEWER_HERE if lead or differ else Fate.SAME
