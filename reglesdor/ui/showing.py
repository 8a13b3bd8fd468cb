"""What the room is being shown. It is stored, so a reload and the projector window both find it."""

from dataclasses import asdict, dataclass
from enum import StrEnum

from reglesdor.store import Store


class Step(StrEnum):
    """Where the trainer is, once the game is over."""

    PODIUM = "podium"
    CLOSING = "closing"
    DEBRIEF = "debrief"
    WRAP_UP = "wrap_up"


@dataclass(frozen=True)
class Showing:
    session: str = ""  # none between two games
    step: Step = Step.PODIUM
    rule: int = 0  # of the debrief or of the closing round
    revealed: bool = False  # the closing card's answer

    @classmethod
    def read(cls, store: Store) -> "Showing":
        try:
            saved = store.setting("showing", {})
            return cls(**saved | {"step": Step(saved["step"])})
        except (KeyError, TypeError, ValueError):
            return cls()

    def write(self, store: Store) -> None:
        store.set_setting("showing", asdict(self))
