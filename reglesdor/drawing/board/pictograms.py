"""One pictogram for each kind of square, and the scenery. Each fits in a circle of radius 1."""

import math
from random import Random
from typing import assert_never

from reglesdor.drawing.board.pen import Pen
from reglesdor.game import Square
from reglesdor.palette import GOLD, INK, RIGHT, WHITE, WRONG


def draw_square(pen: Pen, square: Square) -> None:
    pen.disc(0, 0.07, 1, INK)
    pen.disc(0, 0, 1, INK if square in (Square.START, Square.FINISH) else WHITE)
    pen.disc(0, 0, 1.0, square.about.colour)
    match square:
        case Square.QUESTION:
            pen.write(square.mark, 0, 0, 0.92, INK, fit=1.5)
        case Square.PLUS_ONE:
            _star(pen, 0, -0.45, RIGHT)
            pen.write(square.mark, 0, 0.25, 0.8, INK)
        case Square.PLUS_TWO:
            _star(pen, -0.29, -0.42, GOLD)
            _star(pen, 0.29, -0.42, GOLD)
            pen.write(square.mark, 0, 0.25, 0.8, WHITE)
        case Square.ACCIDENT:
            pen.shape([(0, -0.72), (0.37, -0.12), (-0.37, -0.12)], WHITE, rounding=0.06)
            pen.write("!", 0, -0.33, 0.52, WRONG)
            pen.write(square.mark, 0, 0.38, 0.7, WHITE)
        case Square.REST:
            pen.disc(0, -0.42, 0.32, "#1d4fb8")
            pen.disc(0.17, -0.52, 0.26, square.about.colour)
            pen.write(square.mark, 0, 0.26, 0.62, INK, fit=1.35)
        case Square.START:
            _depot(pen)
        case Square.FINISH:
            _flag(pen)
        case _:
            assert_never(square)


def _star(pen: Pen, x: float, y: float, colour: str) -> None:
    spokes = ((0.27 if n % 2 == 0 else 0.12, n * math.pi / 5) for n in range(10))
    pen.shape([(x + r * math.sin(a), y - r * math.cos(a)) for r, a in spokes], colour, rounding=0.015)


def _banner(pen: Pen, text: str) -> None:
    pen.box(-0.98, 0.5, 1.96, 0.54, INK, rounding=0.14)
    pen.write(text, 0, 0.74, 0.4, WHITE)


def _depot(pen: Pen) -> None:
    pen.shape([(-0.62, 0.4), (-0.62, -0.28), (0, -0.62), (0.62, -0.28), (0.62, 0.4)], "#e7b77c")
    pen.line([(-0.7, -0.26), (0, -0.65), (0.7, -0.26)], WRONG, 0.12)
    for left in (-0.5, 0.06):
        pen.box(left, -0.12, 0.44, 0.52, INK)
        for y in (-0.03, 0.07):
            pen.line([(left + 0.05, y), (left + 0.39, y)], "#9aa6bd", 0.04)
    pen.disc(0, -0.35, 0.1, WHITE)
    _banner(pen, Square.START.label)


def _flag(pen: Pen) -> None:
    def corner(column: int, row: int) -> tuple[float, float]:
        return -0.44 + 0.2 * column, -0.6 + 0.2 * row + 0.05 * math.sin(1.3 * column)

    for column in range(5):
        for row in range(4):
            corners = [corner(column + dx, row + dy) for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1))]
            pen.shape(corners, INK if (column + row) % 2 == 0 else GOLD)
    pen.line([(-0.47, -0.64), (-0.47, 0.5)], INK, 0.07)
    _banner(pen, Square.FINISH.label)


def draw_scenery(pen: Pen, rng: Random) -> None:
    """Pale on purpose: on a dim projector, only the squares should stand out."""
    kind = rng.random()
    if kind < 0.4:
        pen.box(-0.1, 0.1, 0.2, 0.8, "#b0946f")
        pen.disc(0, -0.25, 0.65, rng.choice(("#8fc47e", "#7bb878", "#a6cd7a")))
        pen.disc(-0.2, -0.42, 0.24, "#b9dda0")
    elif kind < 0.58:
        pen.box(-0.09, 0.4, 0.18, 0.5, "#b0946f")
        pen.shape([(0, -0.9), (0.55, 0.5), (-0.55, 0.5)], "#6fae86", rounding=0.05)
    elif kind < 0.8:
        pen.box(-0.62, -0.1, 1.24, 0.85, "#fff6df")
        pen.shape(
            [(-0.78, -0.1), (0, -0.75), (0.78, -0.1)], rng.choice(("#dd9a7f", "#93a5c0")), rounding=0.04
        )
        pen.box(-0.42, 0.2, 0.3, 0.55, "#b0946f")
        pen.box(0.1, 0.15, 0.32, 0.3, "#a9cbe6")
    elif kind < 0.93:
        pen.box(-0.55, -0.8, 1.1, 1.6, rng.choice(("#b9c6da", "#e3c9a8")), rounding=0.05)
        for left in (-0.35, 0.1):
            for top in (-0.6, -0.17, 0.26):
                pen.box(left, top, 0.25, 0.27, WHITE)
    else:  # a bus shelter
        pen.box(-0.7, -0.2, 1.05, 0.9, "#cfe6f2")
        pen.line([(-0.7, 0.7), (-0.7, -0.25), (0.35, -0.25), (0.35, 0.7)], "#8494ad", 0.1)
        pen.line([(0.68, 0.7), (0.68, -0.4)], "#8494ad", 0.08)
        pen.disc(0.68, -0.45, 0.22, "#e9c55b")
