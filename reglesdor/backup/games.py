"""Adding the games of one database to another."""

import sqlite3
from dataclasses import dataclass, field
from enum import Enum, auto

from reglesdor.attendance.erased import Erased
from reglesdor.session import Session
from reglesdor.store import Record, Store, StoreError, names, transfer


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
    erased_names: int = 0  # left out, as the target had erased them
    erased_here: int = 0  # taken out of the target, as the source had erased them


def add_games(source: Store, target: Store, *, salvage: bool = False) -> Merged:
    """`source` is a scratch copy, and is changed. In a `salvage` it is a later state of `target`."""
    merged, erased = Merged(), Erased(target)
    erased_there = None if salvage else Erased(source)
    source.database.execute("PRAGMA synchronous = OFF")
    for session_id in transfer.game_ids(source):
        try:
            theirs = Session.open(source, session_id)
            with source.reading(session_id):
                transfer.labels(source, session_id)
                names.erasures(source, session_id)
            ours = Session.open(target, session_id) if target.exists(session_id) else None
        except StoreError:
            merged.unreadable.append(session_id)
            continue
        diverged = ours is not None and transfer.diverged(source, target, session_id)
        edits_here = ours.record.edits if ours else 0
        edits_there = theirs.record.edits
        if ours and erased_there and not erased_there.named_in(source, session_id):  # or entered again since
            merged.erased_here += erased_there.remove_from(target, session_id)
        take_labels = not diverged and (
            ours is None
            or (edits_there >= edits_here and (salvage or _untouched(source, target, session_id, edits_here)))
        )
        if take_labels and not salvage:
            merged.erased_names += erased.remove_from(source, session_id)
        try:
            if ours is None:
                transfer.add_game(source, target, session_id)
                fate = Fate.ADDED
            else:
                fate = Fate.DIVERGED if diverged else _complete(source, target, session_id, take_labels)
            names.add_erasures(target, session_id, names.erasures(source, session_id))
            if take_labels and not salvage:
                transfer.mark_as_restored(target, session_id)
        except sqlite3.IntegrityError:
            if not salvage:
                raise
            merged.unreadable.append(session_id)  # one damaged key must not cost the other games
        else:
            merged.games[fate].append(theirs.record)
    return merged


def _untouched(source: Store, target: Store, session_id: str, edits_here: int) -> bool:
    """Two laptops count their corrections apart, so a higher count alone does not make one the later."""
    if edits_here:
        return edits_here == transfer.restored_edits(target, session_id)
    entered_here = set(transfer.labels(target, session_id).participants)
    return entered_here <= set(transfer.labels(source, session_id).participants)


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
