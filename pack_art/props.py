"""What the scenes have in common. Vehicles face right; the players' own is blue."""

from pack_art.sheet import Point, Sheet
from reglesdor.palette import GOLD, INK, WHITE

BLUE, RED, ORANGE, GREEN = "#1560d0", "#d0202f", "#f58220", "#12803c"
ROAD, GREY, GLASS, GRASS = "#c3c9d4", "#5d667a", "#d6ecff", "#b5dba0"


def badge(s: Sheet, x: float, y: float, number: int) -> None:
    s.disc(x, y, 4.9, INK)
    s.disc(x, y, 4.2, GOLD)
    s.text(x, y, str(number), 8)


def dashes(s: Sheet, y: float) -> None:
    for x in range(1, 100, 11):
        s.box(x, y - 0.5, 6, 1, WHITE)


def span(s: Sheet, start: Point, end: Point) -> None:
    s.arrow(INK, 0.9, start, end)
    s.arrow(INK, 0.9, end, start)


def bus_from_above(s: Sheet, x: float, y: float, length: float, colour: str = BLUE) -> None:
    """(x, y) is the middle of its back."""
    half = length / 7.5
    for side in (-1, 1):  # mirrors
        s.line(INK, half / 4, (x + length * 0.93, y), (x + length * 0.99, y + side * half * 1.3))
    s.box(x, y - half, length, 2 * half, colour, half / 3)
    s.box(x + length * 0.88, y - half * 0.8, length * 0.09, half * 1.6, GLASS, half / 5)
    for hatch in (0.15, 0.5):
        s.box(x + length * hatch, y - half * 0.4, length * 0.17, half * 0.8, WHITE, half / 8)


def car_from_above(s: Sheet, x: float, y: float) -> None:
    s.box(x, y - 3, 13, 6, GREY, 2)
    s.box(x + 2, y - 2.3, 8, 4.6, GLASS, 1.2)
    s.box(x + 3.5, y - 2.5, 4.2, 5, GREY)


def wheel(s: Sheet, x: float, y: float, radius: float) -> None:
    s.disc(x, y, radius, INK)
    s.disc(x, y, radius * 0.4, WHITE)


def bus_from_side(s: Sheet, x: float, ground: float, length: float) -> None:
    unit = length / 30
    s.box(x, ground + 1.6 * unit, length, 9.5 * unit, BLUE, 1.3 * unit)
    for window in range(5):
        s.box(x + (1.3 + 5.6 * window) * unit, ground + 6 * unit, 5 * unit, 4 * unit, GLASS, unit / 2)
    for axle in (7, 23):
        wheel(s, x + axle * unit, ground + 2 * unit, 2 * unit)


def person(s: Sheet, x: float, ground: float, height: float, colour: str = INK, facing: int = 1) -> None:
    """Walking to the right, or to the left if `facing` is -1."""

    def limb(width: float, *points: Point) -> None:
        s.line(
            colour, width * height, *((x + facing * dx * height, ground + dy * height) for dx, dy in points)
        )

    s.disc(x + facing * 0.03 * height, ground + 0.9 * height, 0.1 * height, colour)
    limb(0.16, (0.01, 0.69), (-0.01, 0.45))
    limb(0.1, (-0.19, 0.05), (-0.07, 0.24), (-0.01, 0.45), (0.12, 0.27), (0.17, 0.05))
    limb(0.075, (-0.21, 0.47), (-0.15, 0.63), (0.01, 0.73), (0.12, 0.58), (0.24, 0.52))


def cyclist(s: Sheet, x: float, ground: float, height: float, behind: str, colour: str = RED) -> None:
    """From the side, even on a plan: from above, a bicycle is only a line."""

    def stroke(ink: str, width: float, *points: Point) -> None:
        s.line(ink, width * height, *((x + dx * height, ground + dy * height) for dx, dy in points))

    for axle in (-0.32, 0.32):
        s.disc(x + axle * height, ground + 0.22 * height, 0.22 * height, INK)
        s.disc(x + axle * height, ground + 0.22 * height, 0.16 * height, behind)
    stroke(INK, 0.04, (0.32, 0.22), (0.22, 0.58), (0.24, 0.48), (0, 0.22), (-0.32, 0.22), (-0.14, 0.5))
    stroke(colour, 0.1, (0, 0.24), (0.06, 0.44), (-0.15, 0.56), (0.04, 0.76), (0.24, 0.6))
    s.disc(x + 0.14 * height, ground + 0.91 * height, 0.095 * height, colour)


def flash(s: Sheet, x: float, y: float, radius: float, colour: str) -> None:
    """A lit lamp and its rays."""
    s.disc(x, y, radius, colour)
    for dx, dy in ((1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7), (-1, 0), (-0.7, -0.7), (0, -1), (0.7, -0.7)):
        s.line(colour, radius / 3, *((x + dx * radius * far, y + dy * radius * far) for far in (1.5, 2.1)))
