"""The drawings of the cards that happen at the depot or before setting off."""

from pack_art.props import BLUE, GLASS, GREEN, GREY, ORANGE, RED, ROAD, badge, bus_from_above, person, wheel
from pack_art.sheet import Sheet
from reglesdor.palette import GOLD, INK, WHITE


def medicine_symbol(s: Sheet) -> None:
    s.shape(ORANGE, (20, 12), (80, 12), (50, 56))
    s.line(INK, 2, (20, 12), (80, 12), (50, 56), (20, 12))
    s.shape(INK, (40, 27), (43, 35), (57, 35), (60, 27))
    s.shape(ORANGE, (42.5, 28), (44.4, 33.3), (55.6, 33.3), (57.5, 28))
    s.box(37, 19, 26, 9, INK, 2)
    for side in (-1, 1):
        s.box(47.8 + 8.5 * side, 15.5, 4.4, 5, INK, 1)
        s.disc(50 + 8.5 * side, 24, 1.9, ORANGE)
    s.text(50, 5.5, "2", 11)


def depot_shortcut(s: Sheet) -> None:
    s.box(0, 0, 100, 60, GREY)
    for colour, edge in ((WHITE, 0.8), (GREEN, 0)):
        s.box(2 - edge, 2 - edge, 12 + 2 * edge, 56 + 2 * edge, colour)
        s.box(2 - edge, 46 - edge, 96 + 2 * edge, 12 + 2 * edge, colour)
    for x in (30, 70):
        person(s, x, 47, 10, WHITE)
    for x, y in ((28, 35), (28, 19), (56, 19)):
        bus_from_above(s, x, y, 24, ROAD)
    s.box(72.2, 34, 25.6, 8, WHITE, 1.5)
    bus_from_above(s, 73, 38, 24)
    s.arrow(GOLD, 1.2, (8, 18), (8, 52), (85, 52), (85, 48))
    s.arrow(GOLD, 1.2, (12, 15), (23, 27), (62, 27), (69, 33))
    s.arrow(GOLD, 1.2, (14, 7), (90, 7), (90, 30))
    person(s, 8, 3, 13, WHITE)
    for number, (x, y) in enumerate(((50, 52), (40, 27), (52, 7)), 1):
        badge(s, x, y, number)


def reversing_bus(s: Sheet) -> None:
    s.box(0, 0, 100, 60, ROAD)
    for x, y, width, height in ((0, 55, 100, 5), (0, 22, 5, 38)):
        s.box(x, y, width, height, INK)
    s.box(0, 0, 100, 15, GREEN)
    for x in (12, 88):
        person(s, x, 2, 11, WHITE)
    bus_from_above(s, 45, 36, 48)
    s.arrow(RED, 2.2, (42, 36), (29, 36))
    for number, (x, y) in enumerate(((14, 36), (58, 8), (62, 49)), 1):
        badge(s, x, y, number)


def tyre_check(s: Sheet) -> None:
    for number, x in enumerate((18, 50, 82), 1):
        s.box(x - 12, 13, 24, 45, INK, 7)
        for y in range(17, 54, 5):
            s.line(ROAD, 1, (x - 10, y + 2), (x - 4, y), (x, y + 2), (x + 4, y), (x + 10, y + 2))
        for dx in (-4, 4):
            s.line(ROAD, 1, (x + dx, 14), (x + dx, 57))
        badge(s, x, 6, number)
    for x, y in ((14, 47), (22, 37), (14, 27), (22, 22)):  # gravel
        s.disc(x, y, 1.5, WHITE)
    s.box(42.5, 13, 15, 45, INK, 2)  # worn smooth
    for x, y, radius in ((78, 22, 4), (83, 24, 3), (87, 45, 3), (76, 40, 2)):  # mud
        s.disc(x, y, radius, "#a9743a")


def where_the_vest_goes(s: Sheet) -> None:
    s.box(0, 0, 100, 9, ROAD)
    s.box(3, 13, 94, 38, BLUE, 4)
    s.box(6, 28, 89, 20, GLASS, 2)
    s.line(GREY, 1.2, (7, 41), (68, 41))
    for x in (*range(10, 70, 11), 74):
        s.line(GREY, 2, (x, 37), (x + 1, 30), (x + 5, 30))
    s.disc(78, 41, 2.3, INK)
    s.line(INK, 2.6, (85, 35), (77.5, 36.5), (77.5, 32), (83, 32), (84, 29.5))
    s.line(INK, 1.2, (85, 38), (87, 33))
    s.box(32, 15, 36, 11, WHITE, 1)
    for x in (35, 56):  # suitcases
        s.box(x, 15.5, 9, 6.5, ORANGE, 1)
        s.line(INK, 0.8, (x + 3, 22), (x + 3, 23.5), (x + 6, 23.5), (x + 6, 22))
    for x in (20, 80):
        wheel(s, x, 14, 5.5)
    for number, (x, y) in enumerate(((20, 46), (50, 20.5), (91, 42)), 1):
        badge(s, x, y, number)


WORK_SCENES = (medicine_symbol, depot_shortcut, reversing_bus, tyre_check, where_the_vest_goes)
