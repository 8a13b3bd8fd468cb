"""The one comparison of two copies of a session. Restoring, merging, attendance and sending all use it.

A session changes in two ways: by an action, and by a correction. Each adds a mark to a chain, so an earlier
copy's two chains are the beginnings of a later one's. An erasure is neither: it names the `entry` that went,
applies to every copy, and makes none later than another.
"""

import hashlib
import secrets
from collections.abc import Collection, Iterable, Mapping
from enum import Enum, auto
from itertools import count
from types import MappingProxyType
from typing import NamedTuple
from zlib import crc32

from reglesdor.text import name_words

_MARK = 4  # characters
_BLANK = "0" * _MARK  # stands for a change that was counted, but not marked
_MOST_ACTIONS = 8000  # a cell holds 32,767 characters
# Chains and entries begin with a letter, which keeps a spreadsheet from reading a number.
NO_CORRECTION = "c"
_ENTRY = "e"
SOMEBODY = "x"  # the erasure of a person who had no entry


class Order(Enum):
    SAME = auto()
    AHEAD = auto()
    BEHIND = auto()
    DIVERGED = auto()


class Version(NamedTuple):
    revision: int  # actions and corrections
    history: str = ""  # the chain of actions; empty if the copy does not tell
    corrections: str = ""  # likewise
    facts: Mapping[str, object] = MappingProxyType({})  # what it says, less whatever it may have withheld

    @classmethod
    def counted(cls, revision: int, corrections: str) -> "Version":
        """Of a copy that has no chain of actions, but whose revision tells how many there were."""
        actions = "h" + _BLANK * min(revision - length(corrections), _MOST_ACTIONS)
        return cls(revision, actions if corrections else "", corrections)

    @property
    def is_marked(self) -> bool:
        """Its chain tells every correction, so its labels need no comparing."""
        return bool(self.corrections) and not self.corrections.startswith(NO_CORRECTION + _BLANK)

    def rank(self, *, withdrawn: bool) -> tuple[int, bool, str]:
        """The highest counts. Between copies that diverged it is arbitrary, but the same for every reader."""
        return self.revision, withdrawn and not self.corrections, self.corrections


def compare(ours: Version, theirs: Version) -> Order:
    """How `ours` stands to `theirs`."""
    leads = [ours.revision - theirs.revision]
    for mine, other in ((ours.history, theirs.history), (ours.corrections, theirs.corrections)):
        if mine and other:
            if not (mine.startswith(other) or other.startswith(mine)):
                return Order.DIVERGED
            leads.append(len(mine) - len(other))
    ahead, behind = max(leads) > 0, min(leads) < 0
    if ahead != behind:
        return Order.AHEAD if ahead else Order.BEHIND
    contradict = any(ours.facts[key] != theirs.facts[key] for key in ours.facts.keys() & theirs.facts.keys())
    return Order.DIVERGED if ahead or contradict else Order.SAME


def length(chain: str) -> int:
    return len(chain) // _MARK


def history(events: Collection[tuple[float, str, str]]) -> str:
    """From events as they are stored."""
    if len(events) > _MOST_ACTIONS:
        return ""
    marks, chain = ["h"], 0
    for at, kind, data in events:
        chain = crc32(f"{at:.3f}{kind}{data}".encode(), chain)
        marks.append(f"{chain & 0xFFFF:0{_MARK}x}")
    return "".join(marks)


def corrected(corrections: str) -> str:
    """One mark longer, and never a blank one."""
    return f"{corrections}{1 + secrets.randbelow(0xFFFF):0{_MARK}x}"


def unmarked(corrections: int) -> str:
    """The chain of a copy from before corrections were marked."""
    return NO_CORRECTION + _BLANK * min(corrections, _MOST_ACTIONS)


def entry(salt: str, erasures: Collection[str], name: str, staff_number: str = "") -> str:
    """Stands for one person in one session, on every laptop that holds it, and tells nobody else who she is.

    Somebody who is entered again after her erasure gets another.
    """
    who = sorted(name_words(name)), "".join(name_words(staff_number)).lstrip("0")
    candidates = (hashlib.sha256(f"{salt}{who}{time}".encode()).hexdigest() for time in count())
    return next(each for each in (_ENTRY + digest[:8] for digest in candidates) if each not in erasures)


def are_entries(erasures: Iterable[str]) -> bool:
    """Earlier releases left a random mark, which says that somebody was erased, but not who."""
    return all(mark.startswith(_ENTRY) for mark in erasures)


def is_erased(entry: str, unseen: Collection[str], *, named_there: bool) -> bool:
    """Whether another copy, which has these erasures that ours has not seen, erased this person of ours."""
    if entry and are_entries(unseen):
        return entry in unseen
    return bool(unseen) and not named_there
