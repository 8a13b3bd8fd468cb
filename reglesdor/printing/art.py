"""The shapes that the printed pieces share."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from reportlab.lib.colors import HexColor, linearlyInterpolatedColor
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from reglesdor.game import Pack, Picture, Rule
from reglesdor.i18n import labels
from reglesdor.palette import INK, WHITE, text_on
from reglesdor.printing.lettering import Box, font, label

ASPHALT = "#46526e"
MARGIN = 7 * mm  # office printers leave about 5 mm blank


def notice(pack: Pack) -> str:
    """What every piece says of where its rules come from."""
    if pack.example:
        return labels.example_notice()
    return " · ".join(filter(None, (pack.organisation, pack.title)))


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


def bus(canvas: Canvas, x: float, y: float, length: float, colour: str, number: str = "") -> None:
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
        label(canvas, number, 40, 15, 16, text_on(colour))
