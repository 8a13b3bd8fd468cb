"""The eight pictograms: one flat sign on a disc of the rule's colour."""

from pack_art.props import person
from pack_art.sheet import Sheet
from reglesdor.palette import RULE_COLOURS, text_on


def _strike(s: Sheet, ink: str, ground: str) -> None:
    s.line(ground, 11, (25, 75), (75, 25))
    s.line(ink, 5, (23, 77), (77, 23))


def alcohol(s: Sheet, ink: str, ground: str) -> None:
    s.disc(50, 60, 17, ink)
    s.shape(ink, (33, 61), (36, 82), (64, 82), (67, 61))
    s.shape(ground, (38.5, 68), (40, 78), (60, 78), (61.5, 68))
    s.line(ink, 5, (50, 45), (50, 20))
    s.line(ink, 5, (38, 19), (62, 19))
    _strike(s, ink, ground)


def phone(s: Sheet, ink: str, ground: str) -> None:
    s.box(32, 18, 36, 64, ink, 6)
    s.box(36.5, 29, 27, 45, ground, 1)
    s.disc(50, 23.5, 2.6, ground)
    _strike(s, ink, ground)


def speed(s: Sheet, ink: str, ground: str) -> None:
    s.disc(50, 47, 36, ink)
    s.disc(50, 47, 30, ground)
    s.shape(ground, (50, 47), (16, 24), (32, 10), (68, 10), (84, 24))
    for dx, dy in ((-1, 0), (-0.7, 0.7), (0, 1), (0.7, 0.7), (1, 0)):
        s.line(ink, 4, (50 + 23 * dx, 47 + 23 * dy), (50 + 31 * dx, 47 + 31 * dy))
    s.shape(ink, (47, 41), (53, 49), (29, 57))
    s.disc(50, 45, 7, ink)


def people(s: Sheet, ink: str, ground: str) -> None:
    person(s, 38, 29, 54, ink)
    person(s, 66, 29, 36, ink)
    for x in (27, 39.5, 52, 64.5):
        s.box(x, 17, 8.5, 9, ink)


def depot(s: Sheet, ink: str, ground: str) -> None:
    """A high-visibility vest."""
    half = [(0, 55), (11, 80), (20, 80), (20, 64), (26, 54), (26, 22), (0, 22)]
    s.shape(ink, *((50 - x, y) for x, y in half), *((50 + x, y) for x, y in reversed(half)))
    for y in (30, 41):
        s.box(22, y, 56, 5, ground)
    s.box(49, 20, 2, 38, ground)


def rest(s: Sheet, ink: str, ground: str) -> None:
    s.disc(47, 48, 31, ink)
    s.disc(61, 58, 27, ground)
    s.text(57, 52, "Z", 25, ink)
    s.text(71, 67, "Z", 19, ink)


def crossing(s: Sheet, ink: str, ground: str) -> None:
    """A train, head on."""
    s.box(29, 32, 42, 50, ink, 10)
    s.box(35, 56, 30, 17, ground, 3)
    for side in (-1, 1):
        s.disc(50 + 11 * side, 43, 4, ground)
        s.line(ink, 4, (50 + 11 * side, 33), (50 + 21 * side, 17))
    s.line(ink, 3.5, (34, 23), (66, 23))


def alert(s: Sheet, ink: str, ground: str) -> None:
    s.shape(ink, (22, 31), (78, 31), (50, 81))
    s.line(ink, 7, (22, 31), (78, 31), (50, 81), (22, 31))
    s.line(ground, 7, (50, 65), (50, 49))
    s.disc(50, 38, 4.2, ground)


def pictograms() -> dict[str, Sheet]:
    sheets = {}
    signs = (alcohol, phone, speed, people, depot, rest, crossing, alert)
    for sign, colour in zip(signs, RULE_COLOURS, strict=False):
        sheets[f"rule-{sign.__name__}"] = sheet = Sheet(100, pixels=512, transparent=True)
        sheet.disc(50, 50, 49.5, colour)
        sign(sheet, text_on(colour), colour)
    return sheets
