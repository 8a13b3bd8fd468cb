"""Where the road, its squares and the pawns lie, and the pawns as SVG. It needs no matplotlib."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from reglesdor.palette import INK, TEAM_COLOURS, text_on
from reglesdor.typeface import FAMILY

Point = tuple[float, float]

HEIGHT = 1000.0  # y grows downwards, as in SVG
SCREEN_ASPECT = 1.75
_TERMINUS_SCALE = 1.45  # the depot and the finish are larger than the other squares
_END_GAP = 1.25  # so they get more road, in square spacings
_RIPPLE = 0.36  # in radii

# How pawns share a square, none hiding another: their width and offsets, in radii.
_PARKING: dict[int, tuple[float, tuple[Point, ...]]] = {
    1: (2.3, ((0, -0.9),)),  # high enough to leave the square's value in sight
    2: (1.7, ((-0.2, -0.8), (0.2, 0.3))),
    3: (1.5, ((0, -0.7), (-0.76, 0.3), (0.76, 0.3))),
    4: (1.5, ((-0.76, -0.7), (0.76, -0.7), (-0.76, 0.3), (0.76, 0.3))),
}


@dataclass(frozen=True)
class Route:
    width: float
    road: tuple[Point, ...]
    centres: tuple[Point, ...]
    arrows: tuple[tuple[Point, float], ...]  # between two squares: a place and a heading, in radians
    radius: float

    def radius_of(self, index: int) -> float:
        return self.radius * (_TERMINUS_SCALE if index in (0, len(self.centres) - 1) else 1)

    def park(self, positions: Sequence[int]) -> list[tuple[float, float, float]]:
        """The centre and the width of a pawn on each of these squares."""
        places = []
        for seat, square in enumerate(positions):
            width, offsets = _PARKING[positions.count(square)]
            (x, y), (dx, dy) = self.centres[square], offsets[positions[:seat].count(square)]
            places.append((x + dx * self.radius, y + dy * self.radius, width * self.radius))
        return places


@lru_cache(maxsize=16)
def lay_out(count: int, aspect: float = SCREEN_ASPECT) -> Route:
    """The winding road whose `count` squares come out largest."""

    def settled(rows: int) -> Route:
        # The margins depend on the size of the squares, and that size on the margins.
        route = _wind(count, aspect * HEIGHT, rows, 0.25 * HEIGHT / rows)
        for _ in range(2):
            route = _wind(count, aspect * HEIGHT, rows, route.radius)
        return route

    square_grid = math.sqrt(count / aspect)
    candidates = range(max(3, int(0.7 * square_grid)), int(square_grid) + 3)
    return max(map(settled, candidates), key=lambda route: route.radius)


def _road(width: float, rows: int, radius: float) -> tuple[tuple[Point, ...], float]:
    top = (1.75 + _RIPPLE) * radius
    pitch = (HEIGHT - 2 * top) / (rows - 1)
    left = pitch / 2 + 1.45 * radius
    terminus = left - 2 * radius  # how far the first and last rows run past the bends
    points: list[Point] = []
    for row in range(rows):
        y = top + row * pitch
        start, end, side = (left, width - left, 1) if row % 2 == 0 else (width - left, left, -1)
        if row == 0:
            start -= side * terminus
        last = end + side * terminus if row == rows - 1 else end
        points += [(start + (last - start) * step / 50, y) for step in range(51)]
        if row < rows - 1:
            for angle in (math.pi * step / 24 for step in range(1, 24)):
                points.append(
                    (end + side * pitch / 2 * math.sin(angle), y + pitch / 2 * (1 - math.cos(angle)))
                )
    # Every row ripples alike, so the gap between rows stays the same.
    return tuple((x, y + _RIPPLE * radius * math.sin(2 * math.tau * x / width)) for x, y in points), pitch


def _wind(count: int, width: float, rows: int, expected_radius: float) -> Route:
    road, pitch = _road(width, rows, expected_radius)
    travelled = [0.0, *accumulate(math.dist(*pair) for pair in pairwise(road))]
    spacing = travelled[-1] / (count - 3 + 2 * _END_GAP)
    stops = [0.0, *(spacing * (_END_GAP + index) for index in range(count - 2)), travelled[-1]]

    def at(distance: float) -> tuple[Point, float]:
        index = min(max(1, bisect_left(travelled, distance)), len(road) - 1)
        (x0, y0), (x1, y1) = road[index - 1], road[index]
        share = (distance - travelled[index - 1]) / (travelled[index] - travelled[index - 1])
        return (x0 + share * (x1 - x0), y0 + share * (y1 - y0)), math.atan2(y1 - y0, x1 - x0)

    radius = min(0.375 * spacing, 0.3 * pitch)
    halfway = [(first + second) / 2 for first, second in pairwise(stops)]
    halfway[0] += radius * (_TERMINUS_SCALE - 1) / 2
    halfway[-1] -= radius * (_TERMINUS_SCALE - 1) / 2
    return Route(width, road, tuple(at(stop)[0] for stop in stops), tuple(map(at, halfway)), radius)


VEHICLE_ASPECT = 100 / 64

BODIES_AND_WINDOWS = (
    (
        "M10 14H84Q94 14 95 26L96 47Q96 53 90 53H10Q4 53 4 47V20Q4 14 10 14Z",
        "M10 20H29V33H10ZM69 20H77V46H69ZM81 20H87Q90 22 91 36H81Z",
    ),
    (
        "M16 10H66Q72 10 76 17L84 30Q95 33 95 41V48Q95 53 90 53H13Q7 53 7 47V19Q7 10 16 10Z",
        "M13 17H29V31H13ZM68 17Q70 17 78 31H68Z",
    ),
    (
        "M17 4H81Q92 4 92 15V47Q92 53 86 53H14Q8 53 8 47V13Q8 4 17 4Z",
        "M14 10H29V21H14ZM14 28H29V39H14ZM69 10H86V21H69ZM69 28H86V42H69Z",
    ),
    (
        "M20 15H80Q90 15 96 42Q98 54 88 54H12Q2 54 4 42Q10 15 20 15ZM40 15L52 6L42 4H62L52 6",
        "M19 21H29V37H11Q14 24 19 21ZM81 21H70V37H89Q86 24 81 21Z",
    ),
)


def unnumbered(seat: int) -> str:
    """A picture of its own, on which a page writes the number in its font."""
    return _svg(seat, 'xmlns="http://www.w3.org/2000/svg"', "")


def vehicle(seat: int, placement: str) -> str:
    """`placement` holds the attributes that position it inside another SVG."""
    number = (
        f'<text x="49.5" y="46" text-anchor="middle" font-size="39" font-weight="700" '
        f'font-family="{FAMILY}, sans-serif" fill="{text_on(TEAM_COLOURS[seat])}">{seat + 1}</text>'
    )
    return _svg(seat, f'class="vehicle" aria-hidden="true" {placement}', number)


def _svg(seat: int, attributes: str, number: str) -> str:
    body, windows = BODIES_AND_WINDOWS[seat]
    wheels = "".join(
        f'<circle cx="{x}" cy="53" r="8" fill="{INK}" stroke="#fff" stroke-width="2"/>'
        f'<circle cx="{x}" cy="53" r="3" fill="#fff"/>'
        for x in (23, 76)
    )
    return (
        f'<svg viewBox="0 0 100 64" stroke-linejoin="round" {attributes}>'
        f'<path d="{body}" fill="#fff" stroke="#fff" stroke-width="8"/>'
        f'<path d="{body}" fill="{TEAM_COLOURS[seat]}" stroke="{INK}" stroke-width="2.5"/>'
        f'<path d="{windows}" fill="#e4f4ff" stroke="{INK}" stroke-width="1.5"/>{wheels}{number}</svg>'
    )
