"""The board: a bus route that winds from the depot to the finish, with a pictogram for each square."""

import io
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, assert_never

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from reglesdor.drawing.fonts import families
from reglesdor.drawing.route import HEIGHT, SCREEN_ASPECT, VEHICLE_ASPECT, Point, Route, lay_out, vehicle
from reglesdor.game import Board, Square
from reglesdor.palette import GOLD, INK, RIGHT, WHITE, WRONG
from reglesdor.typeface import CAP_HEIGHT, ENLARGEMENT


@dataclass(frozen=True)
class Pen:
    """Draws around `origin`, in multiples of `unit`, with y downwards."""

    ax: Axes
    origin: Point
    unit: float
    points_per_unit: float  # matplotlib measures line widths in points
    heading: float = 0.0

    def _add(self, path: Path, **style: Any) -> None:
        placed = path.transformed(Affine2D().scale(self.unit).rotate(self.heading).translate(*self.origin))
        self.ax.add_artist(PathPatch(placed, capstyle="round", joinstyle="round", clip_on=False, **style))

    def _width(self, width: float) -> float:
        return width * self.unit * self.points_per_unit

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self._add(Path.circle((x, y), radius), facecolor=colour, linewidth=0)

    def shape(self, corners: Sequence[Point], colour: str, rounding: float = 0.0) -> None:
        path = Path([*corners, corners[0]], closed=True)
        self._add(path, facecolor=colour, edgecolor=colour, linewidth=self._width(2 * rounding))

    def box(
        self, x: float, y: float, width: float, height: float, colour: str, rounding: float = 0.0
    ) -> None:
        left, top, right, bottom = x + rounding, y + rounding, x + width - rounding, y + height - rounding
        self.shape([(left, top), (right, top), (right, bottom), (left, bottom)], colour, rounding)

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        self._add(Path(points), fill=False, edgecolor=colour, linewidth=self._width(width))

    def write(self, text: str, x: float, y: float, size: float, colour: str, fit: float = 1.7) -> None:
        """Centred on (x, y), and no wider than `fit`."""
        letters = TextPath((0, 0), text, size=1, prop=FontProperties(family=families(), weight="bold"))
        across = np.asarray(letters.vertices)[:, 0]  # get_extents() is exact, and far slower
        left, right = across.min(), across.max()
        scale = min(size * ENLARGEMENT, fit / (right - left))
        centred = (
            Affine2D().translate(-(left + right) / 2, -CAP_HEIGHT / 2).scale(scale, -scale).translate(x, y)
        )
        self._add(Path(letters.vertices, letters.codes).transformed(centred), facecolor=colour, linewidth=0)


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


LAND = "#e2efcf"
_ASPHALT = "#46526e"
_ROAD_WIDTH = 1.5  # in radii of a square
_INCHES_HIGH = 6.0
_POINTS_PER_UNIT = _INCHES_HIGH * 72 / HEIGHT


def board_figure(board: Board, aspect: float = SCREEN_ASPECT) -> Figure:
    """`aspect` is width over height. To enlarge it, scale the saved picture rather than the figure."""
    route = lay_out(len(board.squares), aspect)
    figure = Figure(figsize=(_INCHES_HIGH * aspect, _INCHES_HIGH), facecolor=LAND)
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, route.width), ylim=(HEIGHT, 0))
    ax.set_axis_off()

    def pen(origin: Point, unit: float, heading: float = 0.0) -> Pen:
        return Pen(ax, origin, unit, _POINTS_PER_UNIT, heading)

    rng = Random(len(board.squares))
    for place, size in _scenery_places(route, rng):
        draw_scenery(pen(place, size), rng)
    pen((0, 0), 1).line(route.road, WHITE, route.radius * (_ROAD_WIDTH + 0.2))
    pen((0, 0), 1).line(route.road, _ASPHALT, route.radius * _ROAD_WIDTH)
    for place, heading in route.arrows:
        pen(place, route.radius, heading).line([(-0.1, -0.24), (0.11, 0), (-0.1, 0.24)], WHITE, 0.12)
    for index, (square, centre) in enumerate(zip(board.squares, route.centres, strict=True)):
        stop = pen(centre, route.radius_of(index))
        draw_square(stop, square)
        if 0 < index < board.last:
            # The number goes under the square, or inside the bend where the road itself goes down.
            descending = math.sin(route.arrows[index][1]) > 0.6
            x, y = (math.copysign(0.85, route.width / 2 - centre[0]), 0.62) if descending else (0, 0.99)
            stop.box(x - 0.3, y - 0.19, 0.6, 0.38, WHITE, rounding=0.15)
            stop.write(str(index), x, y, 0.35, INK)
    return figure


def _scenery_places(route: Route, rng: Random) -> list[tuple[Point, float]]:
    places: list[tuple[Point, float]] = []
    for _ in range(900):
        size = route.radius * rng.uniform(0.42, 0.62)
        place = rng.uniform(size, route.width - size), rng.uniform(size, HEIGHT - size)
        if (
            all(math.dist(place, other) > 1.7 * (size + taken) for other, taken in places)
            and all(
                math.dist(place, c) > size + 1.15 * route.radius_of(i) for i, c in enumerate(route.centres)
            )
            and all(math.dist(place, point) > size + 0.9 * route.radius for point in route.road)
        ):
            places.append((place, size))
    return places


def board_svg(board: Board, positions: Sequence[int] = ()) -> str:
    """The board, with a vehicle for each of `positions`."""
    file = io.StringIO()
    board_figure(board).savefig(
        file, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
    )
    svg = file.getvalue()
    # Two decimals draw the same picture in far fewer bytes.
    svg = re.sub(r"(\.\d\d)\d+", r"\1", svg[svg.index("<svg") :])
    pawns = ""
    for seat, (x, y, width) in enumerate(lay_out(len(board.squares)).park(positions)):
        height = width / VEHICLE_ASPECT
        box = {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height}
        pawns += vehicle(seat, " ".join(f'{name}="{value:.1f}"' for name, value in box.items()))
    return svg.replace("</svg>", f'<g transform="scale({_POINTS_PER_UNIT})">{pawns}</g></svg>')
