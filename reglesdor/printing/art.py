"""The shapes that the printed pieces share."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

from reportlab.lib.colors import HexColor, linearlyInterpolatedColor
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from reglesdor.content.editions import edition_name
from reglesdor.drawing.route import BODIES_AND_WINDOWS
from reglesdor.game import Pack, Picture, Rule
from reglesdor.i18n import labels
from reglesdor.palette import GOLD, INK, TEAM_COLOURS, WHITE, text_on
from reglesdor.printing.lettering import Box, font, label

ASPHALT = "#46526e"
MARGIN = 7 * mm  # office printers leave about 5 mm blank


def notice(pack: Pack) -> str:
    """What every piece says of where its rules come from."""
    source = (labels.example_notice(),) if pack.example else (pack.organisation, pack.title)
    return " · ".join(filter(None, (edition(pack), *source)))  # first, where it cannot be cut off


def edition(pack: Pack) -> str:
    return edition_name(pack.edition, pack.variant) if pack.edition else ""


def new_canvas(file: io.BytesIO, size: tuple[float, float], title: str, duplex: str = "Simplex") -> Canvas:
    canvas = Canvas(file, size, initialFontName=font(), pageCompression=True)
    canvas.setTitle(title)
    canvas.setAuthor(labels.game_title())
    canvas.setSubject("")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", duplex)
    return canvas


@contextmanager
def placed(canvas: Canvas, x: float, y: float, scale: float = 1, angle: float = 0) -> Iterator[None]:
    canvas.saveState()
    canvas.translate(x, y)
    canvas.rotate(angle)
    canvas.scale(scale, scale)
    yield
    canvas.restoreState()


def tint(colour: str, strength: float) -> str:
    mixed = linearlyInterpolatedColor(HexColor(WHITE), HexColor(colour), 0, 1, strength)
    return f"#{mixed.hexval()[2:]}"


def panel(canvas: Canvas, box: Box, colour: str, radius: float = 0) -> None:
    canvas.setFillColor(colour)
    canvas.roundRect(*box, radius, stroke=0, fill=1)


def outline(canvas: Canvas, box: Box, colour: str, width: float, radius: float = 0) -> None:
    canvas.setStrokeColor(colour)
    canvas.setLineWidth(width)
    canvas.roundRect(*box, radius)


def disc(canvas: Canvas, x: float, y: float, radius: float, colour: str) -> None:
    canvas.setFillColor(colour)
    canvas.circle(x, y, radius, stroke=0, fill=1)


def line(
    canvas: Canvas,
    start: tuple[float, float],
    end: tuple[float, float],
    colour: str,
    width: float,
    dash: float = 0,
) -> None:
    with placed(canvas, 0, 0):
        canvas.setStrokeColor(colour)
        canvas.setLineWidth(width)
        if dash:
            canvas.setDash(dash, dash)
        canvas.line(*start, *end)


def badge(canvas: Canvas, rule: Rule, x: float, y: float, radius: float) -> None:
    disc(canvas, x, y, radius, rule.colour)
    label(canvas, str(rule.number), x, y, 1.1 * radius, text_on(rule.colour))


def medal(canvas: Canvas, rule: Rule, x: float, y: float, radius: float) -> None:
    for share, colour in ((1, WHITE), (0.93, GOLD), (0.775, INK)):
        disc(canvas, x, y, share * radius, colour)
    label(canvas, str(rule.number), x, y, (1 if rule.number < 10 else 0.83) * radius, WHITE)


def emblem(canvas: Canvas, rule: Rule, box: Box) -> None:
    """A rule's pictogram with its number on a corner, or else its number alone. `box` is square."""
    side = box.width
    if not rule.picture:
        disc(canvas, *box.centre, 0.47 * side, rule.colour)
        medal(canvas, rule, *box.centre, 0.38 * side)
        return
    panel(canvas, box, WHITE, side / 10)
    picture(canvas, rule.picture, box.inset(side / 25))
    x, y = box.x + 0.1 * side, box.top - 0.08 * side
    disc(canvas, x, y, 0.125 * side, WHITE)
    badge(canvas, rule, x, y, 0.11 * side)


def aspect(image: Picture) -> float:
    width, height = ImageReader(io.BytesIO(image.data)).getSize()
    return float(width / height)


def picture(canvas: Canvas, image: Picture, box: Box) -> None:
    canvas.drawImage(ImageReader(io.BytesIO(image.data)), *box, mask="auto", preserveAspectRatio=True)


def logo(canvas: Canvas, image: Picture, box: Box) -> None:
    """On white, which is what logos are drawn for."""
    panel(canvas, box, WHITE, box.height / 8)
    picture(canvas, image, box.inset(box.height / 10))


def road(canvas: Canvas, box: Box) -> None:
    panel(canvas, box, ASPHALT)
    middle = box.centre[1]
    line(canvas, (box.x, middle), (box.right, middle), WHITE, box.height / 12, dash=box.height / 1.6)


def bus(canvas: Canvas, x: float, y: float, length: float, colour: str) -> None:
    """Facing right, with its wheels on `y` and its middle at `x`."""
    with placed(canvas, x - length / 2, y, length / 100):
        panel(canvas, Box(-1.5, 4.5, 103, 39), INK, 7)
        panel(canvas, Box(0, 6, 100, 36), colour, 6)
        for left in (5, 21, 37, 53):
            panel(canvas, Box(left, 24, 14, 13), INK, 2.5)
            panel(canvas, Box(left + 1, 25, 12, 11), "#e4f4ff", 1.8)
        for opening in (Box(71, 9, 6.5, 28), Box(76.5, 9, 6.5, 28), Box(86, 20, 12, 17)):
            panel(canvas, opening, INK, 1.5)
            panel(canvas, opening.inset(1), "#e4f4ff", 1)
        panel(canvas, Box(95, 11, 5, 4), WHITE, 1)
        for axle in (19, 61):
            disc(canvas, axle, 7.5, 7.5, INK)
            disc(canvas, axle, 7.5, 3.2, WHITE)


def vehicle(canvas: Canvas, seat: int, x: float, y: float, length: float) -> None:
    """A team's pawn as the screen shows it, placed as `bus` is."""
    (body, windows), colour = BODIES_AND_WINDOWS[seat], TEAM_COLOURS[seat]
    with placed(canvas, x - length / 2, y, length / 100):
        canvas.setLineJoin(1)
        canvas.setStrokeColor(INK)
        for shape, fill, width in ((body, colour, 2.5), (windows, "#e4f4ff", 1.5)):
            canvas.setFillColor(fill)
            canvas.setLineWidth(width)
            _svg_path(canvas, shape, ground=61)
        for axle in (23, 76):
            for radius, ring in ((9, WHITE), (7.5, INK), (3, WHITE)):
                disc(canvas, axle, 8, radius, ring)
        label(canvas, str(seat + 1), 49.5, 28, 35, text_on(colour))


def _svg_path(canvas: Canvas, shape: str, ground: float) -> None:
    """Only the commands that the pawns use. SVG's y runs downwards, to `ground`."""
    path, x, y = canvas.beginPath(), 0.0, 0.0
    for command, written in re.findall(r"([A-Z])([^A-Z]*)", shape):
        match command, [float(number) for number in written.split()]:
            case "M", [x, y]:
                path.moveTo(x, ground - y)
            case "L", [x, y]:
                path.lineTo(x, ground - y)
            case "H", [x]:
                path.lineTo(x, ground - y)
            case "V", [y]:
                path.lineTo(x, ground - y)
            case "Q", [cx, cy, ex, ey]:  # PDF has only cubic curves
                first = (x + 2 * cx) / 3, ground - (y + 2 * cy) / 3
                path.curveTo(*first, (ex + 2 * cx) / 3, ground - (ey + 2 * cy) / 3, ex, ground - ey)
                x, y = ex, ey
            case "Z", []:
                path.close()
            case _:
                raise ValueError(command + written)
    canvas.drawPath(path, fill=1)
