"""The `history` column: a mark for each action, so that an earlier export's is the start of a later one's."""

from collections.abc import Sequence
from zlib import crc32

from reglesdor.game.events import Event
from reglesdor.results.schema import SessionRow
from reglesdor.store.codec import encode_event

_MARK = 4  # characters
_MAX_EVENTS = 8000  # a cell holds 32,767 characters


def history(events: Sequence[Event]) -> str:
    if len(events) > _MAX_EVENTS:
        return ""
    marks, chain = ["h"], 0  # the letter keeps a spreadsheet from reading a number
    for at, kind, data in map(encode_event, events):
        chain = crc32(f"{at:.3f}{kind}{data}".encode(), chain)
        marks.append(f"{chain & 0xFFFF:0{_MARK}x}")
    return "".join(marks)


def edits(session: SessionRow) -> int | None:
    """How many corrections and erasures the revision counts, beside the actions. None in an old export."""
    return session.revision - len(session.history) // _MARK if session.history else None
