"""The route that the pawns follow, and the kinds of square."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from reglesdor.i18n import N_, _
from reglesdor.palette import GOLD, RIGHT, WHITE, WRONG

MIN_SQUARES = 12
MAX_SQUARES = 80


@dataclass(frozen=True)
class About:
    """All that the rules, the screens and the printed kit know of a kind of square."""

    value: str  # in boards' files, games and exports: it never changes
    name: str
    colour: str = WHITE
    points: int = 0
    landing: str = ""  # what the screen says when a pawn stops there
    legend: str = ""  # beside its pictogram on the printed board
    keys: str = ""  # any of them paints it in the editor, which shows the first


class Square(StrEnum):
    """A new kind is an entry here, and its drawing in drawing/board/pictograms.py."""

    about: About

    def __new__(cls, about: Any) -> Self:  # an About; mypy checks `Square("rest")` against this too
        square = str.__new__(cls, about.value)
        square._value_, square.about = about.value, about
        return square

    START = About("start", N_("Départ"))
    QUESTION = About(
        "question",
        N_("???"),
        GOLD,
        landing=N_("Case règle d’or : une carte !"),
        legend=N_("Tirez une carte : 5 points si c’est juste"),
        keys="?,Q",  # on a French keyboard, "," "&" and "é" are "?" "1" and "2" without Shift
    )
    PLUS_ONE = About(
        "plus_one",
        N_("+1"),
        "#bdebc4",
        points=1,
        landing=N_("Un point de bonus !"),
        legend=N_("Gagnez 1 point"),
        keys="1&",
    )
    PLUS_TWO = About(
        "plus_two",
        N_("+2"),
        RIGHT,
        points=2,
        landing=N_("Deux points de bonus !"),
        legend=N_("Gagnez 2 points"),
        keys="2é",
    )
    ACCIDENT = About(
        "accident",
        N_("Accident"),
        WRONG,
        points=-2,
        landing=N_("Accident ! Deux points en moins."),
        legend=N_("ACCIDENT : perdez 2 points"),
        keys="A-",
    )
    REST = About(
        "rest",
        N_("ZZZ"),
        "#cfe2ff",
        landing=N_("ZZZ : rien de gagné, rien de perdu."),
        legend=N_("Rien ne change"),
        keys="Z",
    )
    FINISH = About(
        "finish", N_("Arrivée"), landing=N_("Pile sur l’Arrivée !"), legend=N_("Tombez juste, sinon reculez")
    )

    @property
    def points(self) -> int:
        return self.about.points

    @property
    def label(self) -> str:
        return _(self.about.name)

    @property
    def mark(self) -> str:
        """Short enough to be written on the square."""
        return f"{self.points:+}".replace("-", "−") if self.points else self.label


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
