"""Where the road and its squares lie. No matplotlib here: the dashboard places its pawns from this."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

Point = tuple[float, float]

HEIGHT = 1000.0  # y grows downwards, as in SVG
SCREEN_ASPECT = 1.7
TERMINUS_SCALE = 1.45  # the depot and the finish are larger than the other squares
_END_GAP = 1.25  # so they get more road, in square spacings


@dataclass(frozen=True)
class Route:
    width: float
    road: tuple[Point, ...]
    centres: tuple[Point, ...]
    arrows: tuple[tuple[Point, float], ...]  # between two squares: a place and a heading, in radians
    radius: float

    def radius_of(self, index: int) -> float:
        return self.radius * (TERMINUS_SCALE if index in (0, len(self.centres) - 1) else 1)


@lru_cache(maxsize=16)
def lay_out(count: int, aspect: float = SCREEN_ASPECT) -> Route:
    """The winding road whose `count` squares come out largest."""
    return max((_wind(count, aspect * HEIGHT, rows) for rows in range(3, 11)), key=lambda route: route.radius)


def _wind(count: int, width: float, rows: int) -> Route:
    pitch = HEIGHT / (rows + 0.3)
    top = (HEIGHT - pitch * (rows - 1)) / 2
    left, right = 0.92 * pitch, width - 0.92 * pitch
    points: list[Point] = []
    for row in range(rows):
        y = top + row * pitch
        start, end, side = (left, right, 1) if row % 2 == 0 else (right, left, -1)
        start -= side * 0.32 * pitch * (row == 0)
        last = end + side * 0.32 * pitch * (row == rows - 1)
        points += [(start + (last - start) * step / 60, y) for step in range(61)]
        if row < rows - 1:
            angles = (math.pi * step / 24 for step in range(1, 24))
            points += [
                (end + side * pitch / 2 * math.sin(a), y + pitch / 2 * (1 - math.cos(a))) for a in angles
            ]
    # Every row ripples alike, so the gap between rows stays the same.
    road = tuple((x, y + 0.085 * pitch * math.sin(3 * math.tau * (x / width - 0.5) / 1.5)) for x, y in points)
    travelled = [0.0, *accumulate(math.dist(*pair) for pair in pairwise(road))]
    spacing = travelled[-1] / (count - 3 + 2 * _END_GAP)
    stops = [0.0, *(spacing * (_END_GAP + index) for index in range(count - 2)), travelled[-1]]

    def at(distance: float) -> tuple[Point, float]:
        index = min(max(1, bisect_left(travelled, distance)), len(road) - 1)
        (x0, y0), (x1, y1) = road[index - 1], road[index]
        share = (distance - travelled[index - 1]) / (travelled[index] - travelled[index - 1])
        return (x0 + share * (x1 - x0), y0 + share * (y1 - y0)), math.atan2(y1 - y0, x1 - x0)

    radius = min(0.375 * spacing, 0.29 * pitch)
    halfway = [(first + second) / 2 for first, second in pairwise(stops)]
    halfway[0] += radius * (TERMINUS_SCALE - 1) / 2
    halfway[-1] -= radius * (TERMINUS_SCALE - 1) / 2
    return Route(width, road, tuple(at(stop)[0] for stop in stops), tuple(map(at, halfway)), radius)


def parking(sharing: int) -> tuple[float, tuple[Point, ...]]:
    """How pawns share a square, none hiding another: their width and offsets, in radii of a square."""
    return {
        1: (2.1, ((0, -0.8),)),  # high enough to leave the square's value in sight
        2: (1.8, ((-0.2, -0.6), (0.2, 0.6))),
        3: (1.5, ((0, -0.52), (-0.76, 0.5), (0.76, 0.5))),
        4: (1.5, ((-0.76, -0.52), (0.76, -0.52), (-0.76, 0.5), (0.76, 0.5))),
    }[sharing]
