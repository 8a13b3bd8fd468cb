"""What the room is being shown. It is stored, so a reload and the projector window both find it."""

import time
from dataclasses import asdict, dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

from reglesdor.game import Game
from reglesdor.store import Setting, Store

_LEFT_OVER_SECONDS = 2 * 3600


class Step(StrEnum):
    """Where the trainer is, once the game is over."""

    PODIUM = "podium"
    CLOSING = "closing"
    DEBRIEF = "debrief"
    WRAP_UP = "wrap_up"


class Face(IntEnum):
    """Of a rule's page."""

    KEY_POINTS = 0
    FULL_TEXT = 1
    TALKING_POINTS = 2


class Stop(NamedTuple):
    step: Step
    rule: int = 0
    page: int = 0


@dataclass(frozen=True)
class Showing:
    session: str = ""  # none between two games
    step: Step = Step.PODIUM
    rule: int = 0  # of the debrief or of the closing round
    revealed: bool = False  # the closing card's answer
    since: float = field(default_factory=time.time, compare=False)
    page: int = 0  # of a lesson, in play or in the debrief
    face: Face = Face.KEY_POINTS  # of the lesson's last page
    heard: bool = False  # these two are the open card's: see Asked
    corrected: tuple[int, ...] = ()
    exported: bool = False
    replies_put_off: bool = False
    counted: bool = False  # at the end of a talk, the trainer was asked who came

    @classmethod
    def read(cls, store: Store) -> "Showing":
        try:
            saved = store.setting(Setting.SHOWING, {})
            typed = {"step": Step(saved["step"]), "corrected": tuple(saved.get("corrected", ()))}
            return cls(**saved | typed | {"face": Face(saved.get("face", 0))})
        except (KeyError, TypeError, ValueError):
            return cls()

    def left_over(self, game: Game) -> bool:
        """Yesterday's debrief must not greet today's group with the answers."""
        return (
            game.outcome is not None and time.time() - max(self.since, game.clock.since) > _LEFT_OVER_SECONDS
        )

    def write(self, store: Store) -> None:
        store.set_setting(Setting.SHOWING, asdict(self))
