"""The facts of a game: inputs only, never their consequences."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Event:
    at: float  # seconds since the epoch


@dataclass(frozen=True)
class Rolled(Event):
    die: int
    real_die: bool = False


@dataclass(frozen=True)
class Answered(Event):
    correct: bool
    choice: int | None = None


@dataclass(frozen=True)
class Responded(Event):
    """A team's answer to the open card, only noted. A later one corrects it, or withdraws it if empty."""

    seat: int
    correct: bool | None
    choice: int | None = None


@dataclass(frozen=True)
class Started(Event):
    """A talk's clock starts. A game's starts with its first move."""


@dataclass(frozen=True)
class Revealed(Event):
    """In a talk, the open card's answer is shown, and what was noted for each team counts."""


@dataclass(frozen=True)
class Overruled(Event):
    """The trainer reverses the verdict that was just given."""


@dataclass(frozen=True)
class Proceeded(Event):
    """The explanation is over."""


@dataclass(frozen=True)
class Undone(Event):
    pass


@dataclass(frozen=True)
class Paused(Event):
    pass


@dataclass(frozen=True)
class Resumed(Event):
    pass


@dataclass(frozen=True)
class TimeAdded(Event):
    seconds: float


@dataclass(frozen=True)
class TimeRanOut(Event):
    pass


@dataclass(frozen=True)
class ClockRestored(Event):
    """After an interruption, the clock is put back to `elapsed`. Two windows may both say so."""

    elapsed: float


@dataclass(frozen=True)
class Stopped(Event):
    pass


@dataclass(frozen=True)
class Reported(Event):
    """All that is known of a session that was not played on the screen. A later one corrects it."""

    rules: tuple[int, ...]  # those covered
    points: tuple[int | None, ...]  # by seat; None where nobody gave them
    seconds: int | None = None  # how long it lasted
    head_count: int | None = None  # of the whole room


@dataclass(frozen=True)
class DebriefEvent(Event):
    pass


@dataclass(frozen=True)
class RuleDebriefed(DebriefEvent):
    rule: int


@dataclass(frozen=True)
class BookletsHandedOut(DebriefEvent):
    handed_out: bool = True


@dataclass(frozen=True)
class ClosingAnswered(DebriefEvent):
    """Who was right, by seat, on a rule's closing card. A later event for the rule corrects it."""

    rule: int
    correct: tuple[bool | None, ...]  # None for a team that showed nothing
    choices: tuple[int | None, ...] = ()


@dataclass(frozen=True)
class ClosingWithdrawn(DebriefEvent):
    """The rule's closing card was not asked after all."""

    rule: int
