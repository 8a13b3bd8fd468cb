"""The board: a bus route that winds from the depot to the finish."""

import io
import math
import re
from collections.abc import Sequence
from random import Random

from matplotlib.figure import Figure

from reglesdor.drawing.board.pen import Pen
from reglesdor.drawing.board.pictograms import draw_scenery, draw_square
from reglesdor.drawing.board.route import HEIGHT, SCREEN_ASPECT, Point, Route, lay_out
from reglesdor.drawing.board.vehicles import VEHICLE_ASPECT, vehicle
from reglesdor.game import Board
from reglesdor.palette import INK, WHITE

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
