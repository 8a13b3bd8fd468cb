"""The route that the pawns follow."""

from dataclasses import dataclass
from enum import StrEnum

MIN_SQUARES = 12
MAX_SQUARES = 80


class Square(StrEnum):
    START = "start"
    QUESTION = "question"
    PLUS_ONE = "plus_one"
    PLUS_TWO = "plus_two"
    ACCIDENT = "accident"
    REST = "rest"
    FINISH = "finish"

    @property
    def points(self) -> int:
        return _POINTS.get(self, 0)


_POINTS = {Square.PLUS_ONE: 1, Square.PLUS_TWO: 2, Square.ACCIDENT: -2}


@dataclass(frozen=True)
class Board:
    squares: tuple[Square, ...]
    name: str = ""

    @property
    def last(self) -> int:
        return len(self.squares) - 1

    def destination(self, position: int, die: int) -> int:
        """A roll that is too high goes back from the finish by the excess."""
        return self.last - abs(self.last - position - die)

    def path(self, position: int, die: int) -> tuple[int, ...]:
        return tuple(self.destination(position, step) for step in range(1, die + 1))
