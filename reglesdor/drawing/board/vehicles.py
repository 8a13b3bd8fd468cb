"""The pawns, as SVG: a bus, a minibus, a double-decker and a tram, each with its team's number."""

from reglesdor.palette import INK, TEAM_COLOURS, text_on
from reglesdor.typeface import FAMILY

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
