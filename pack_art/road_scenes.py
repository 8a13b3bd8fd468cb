"""The drawings of the cards that happen on the road."""

from pack_art.props import (
    BLUE,
    GLASS,
    GRASS,
    GREY,
    ORANGE,
    RED,
    ROAD,
    badge,
    bus_from_above,
    bus_from_side,
    car_from_above,
    cyclist,
    dashes,
    flash,
    person,
    span,
    wheel,
)
from pack_art.sheet import Sheet
from reglesdor.palette import INK, WHITE


def where_to_phone(s: Sheet) -> None:
    s.box(0, 0, 100, 60, GRASS)
    s.box(0, 26, 100, 30, ROAD)
    dashes(s, 42)
    s.box(24, 2, 36, 17, ROAD, 2)
    s.box(49, 15, 11, 12, ROAD)
    s.box(62, 4, 13, 13, BLUE, 2)
    s.text(68.5, 10.5, "P", 14, WHITE)
    s.box(87, 26, 1.6, 16, WHITE)
    s.box(89.5, 12, 9, 23, INK, 2)
    for y, colour in ((30.5, "#ff3b3b"), (23.5, GREY), (16.5, GREY)):
        s.disc(94, y, 3.1, colour)
    for number, (x, y) in enumerate(((57, 34), (8, 34), (27, 10)), 1):
        bus_from_above(s, x, y, 28)
        badge(s, *((x + 14, y + 10) if number < 3 else (x - 10, y)), number)
    car_from_above(s, 41.5, 34)
    for x in (8, 36):
        for y in (30, 38):
            flash(s, x, y, 1.6, ORANGE)


def two_seconds_blind(s: Sheet) -> None:
    metre, front = 2.25, 30
    s.box(0, 8, 100, 10, ROAD)
    bus_from_side(s, front - 12 * metre, 18, 12 * metre)
    span(s, (4.8, 33), (front - 1.8, 33))
    s.text(16.5, 40, "12 m", 9)
    for number, metres in enumerate((5, 14, 28), 1):
        s.line(INK, 1, (front + metres * metre, 18), (front + metres * metre, 36))
        badge(s, front + metres * metre, 40, number)
    s.arrow(BLUE, 1.4, (front, 13), (96, 13))


def standing_passengers(s: Sheet) -> None:
    s.box(0, 0, 100, 7, ROAD)
    s.box(2, 11, 68, 38, BLUE, 4)
    s.box(5, 18, 50, 28, GLASS, 2)
    s.box(58, 27, 10, 19, GLASS, 2)
    s.line(GREY, 1, (6, 43.5), (54, 43.5))
    for x in (14, 29, 44):
        s.disc(x, 38, 2.6, INK)
        s.line(INK, 4.4, (x, 32.5), (x, 28))
        s.line(INK, 2.2, (x - 1.8, 19.2), (x - 1, 28), (x + 1, 28), (x + 1.8, 19.2))
        s.line(INK, 1.7, (x - 4, 27), (x - 2, 33.5), (x + 2, 33.5), (x + 5, 37), (x + 5, 43.5))
    for x in (16, 56):
        wheel(s, x, 11.5, 5)
    s.line(GREY, 1.8, (86, 7), (86, 30))
    s.disc(86, 41, 12.5, RED)
    s.disc(86, 41, 9.5, WHITE)
    s.text(86, 41, "80", 13)


def behind_a_lorry(s: Sheet) -> None:
    s.box(0, 8, 100, 8, ROAD)
    bus_from_side(s, 1, 16, 37)
    s.box(63, 20, 26, 16, ORANGE, 1)
    s.box(90, 18.5, 9, 13, GREY, 2)
    s.box(93.5, 25, 4.7, 5, GLASS, 1)
    s.box(63, 18.5, 30, 1.8, INK)
    for x in (68, 74, 93):
        wheel(s, x, 18.6, 2.6)
    s.text(76, 28, "19 t", 11)
    span(s, (41, 24), (60, 24))
    s.text(50.5, 33, "?", 15)


def who_has_priority(s: Sheet) -> None:
    s.box(0, 20, 100, 32, ROAD)
    for y in (19.5, 51.5):
        s.box(0, y, 100, 1, GREY)
    for y in range(22, 50, 6):
        s.box(58, y, 26, 3.6, WHITE)
    bus_from_above(s, 2, 28, 32)
    for number, (x, y) in enumerate(((71, 36), (71, 2), (34, 2)), 1):
        person(s, x, y, 16, facing=-1 if number == 3 else 1)
        badge(s, x + 11, y + 9, number)
    s.arrow(RED, 1.6, (63, 47), (63, 38))
    s.arrow(RED, 1.6, (63, 5), (63, 14))
    s.arrow(RED, 1.6, (27, 10), (16, 10))


def cyclist_in_town(s: Sheet) -> None:
    for x, height in zip(range(1, 100, 20), (15, 19, 13, 18, 15), strict=True):
        s.box(x, 40, 18, height, GREY)
        for dx in (2, 7.5, 13):
            for y in range(42, 37 + height, 5):
                s.box(x + dx, y, 3, 3, GLASS)
    s.box(0, 0, 100, 39, ROAD)
    bus_from_above(s, 30, 32, 40)
    cyclist(s, 48, 1, 14, ROAD)
    span(s, (49, 24.5), (49, 17.5))
    s.text(58, 20.5, "?", 12)


def blind_spot(s: Sheet) -> None:
    s.box(0, 0, 100, 60, GRASS)
    s.box(0, 11, 100, 45, ROAD)
    s.box(62, 0, 22, 12, ROAD)
    bus_from_above(s, 6, 34, 48)
    s.disc(48, 37.5, 2, INK)
    flash(s, 53, 28, 1.4, ORANGE)
    s.arrow(BLUE, 1.8, (57, 34), (63, 33), (67, 29), (68, 24), (68, 9))
    for number, (x, y) in enumerate(((37, 12.5), (90, 14), (80, 40)), 1):
        cyclist(s, x, y, 13, ROAD)
        badge(s, *((x - 13, y + 7) if number != 2 else (x, y + 19)), number)


def room_beyond_crossing(s: Sheet) -> None:
    for number, (y, metres) in enumerate(((50, 18), (30, 6), (10, 10)), 1):
        s.box(12, y - 8, 88, 16, ROAD)
        for sleeper in range(-8, 8, 3):
            s.box(41, y + sleeper, 9, 1.2, GREY)
        for x in (42.5, 47.5):
            s.box(x, y - 9, 1, 18, INK)
        bus_from_above(s, 13, y, 26)
        for x in range(51 + 2 * metres, 100, 15):
            car_from_above(s, x, y - 2)
        span(s, (52.8, y - 4), (49 + 2 * metres, y - 4))
        s.text(51 + metres, y + 3, f"{metres} m", 7.5)
        badge(s, 6, y, number)


def crossing_signals(s: Sheet) -> None:
    for number, x in enumerate((2, 34, 70), 1):
        s.box(x, 13, 28, 1.2, GREY)
        s.line(GREY, 1.6, (x + 7, 14), (x + 7, 36))
        s.disc(x + 7, 38, 4.6, INK)
        if number == 1:
            flash(s, x + 7, 38, 3.5, "#ff3b3b")
        else:
            s.disc(x + 7, 38, 3, GREY)
        dx, dy = (2.5, 4.3) if number == 2 else (0, 5)
        stripes = [(x + 18 + dx * n * 0.9, 19 + dy * n) for n in range(8)]
        s.line(INK, 3.4, stripes[0], stripes[-1])
        for n in range(7):
            s.line(WHITE if n % 2 else RED, 2.4, stripes[n], stripes[n + 1])
        s.box(x + 15, 14, 6, 7, INK, 1)
        badge(s, x + 14, 6, number)
    s.arrow(INK, 1.2, (63, 49), (60, 52), (56, 54))


ROAD_SCENES = (
    where_to_phone,
    two_seconds_blind,
    standing_passengers,
    behind_a_lorry,
    who_has_priority,
    cyclist_in_town,
    blind_spot,
    room_beyond_crossing,
    crossing_signals,
)
