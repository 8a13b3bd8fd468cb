"""Text that wraps, shrinks to its box and is never cut."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

import matplotlib
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph

from reglesdor.palette import INK

LEFT, CENTRE, RIGHT = 0, 1, 2
_SHRINK = 0.96


class Box(NamedTuple):
    """In points, from the bottom left of the page."""

    x: float
    y: float
    width: float
    height: float

    @property
    def top(self) -> float:
        return self.y + self.height

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, margin: float) -> "Box":
        return Box(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)


@cache
def font(bold: bool = False) -> str:
    """The standard PDF fonts have no Ł or Ş; matplotlib ships one that has."""
    name = "DejaVuSans-Bold" if bold else "DejaVuSans"
    pdfmetrics.registerFont(TTFont(name, Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf")))
    return name


def unprintable(text: str) -> str:
    """The characters of `text` that the font lacks."""
    regular, bold = (pdfmetrics.getFont(font(weight)).face.charToGlyph for weight in (False, True))
    missing = (c for c in text if not c.isspace() and not (ord(c) in regular and ord(c) in bold))
    return "".join(dict.fromkeys(missing))


def paragraph(
    text: str,
    size: float,
    colour: str = INK,
    *,
    bold: bool = False,
    align: int = LEFT,
    leading: float = 1.25,
    **style: object,
) -> Paragraph:
    """`text` is plain: nothing in it is read as markup."""
    unbroken = re.sub(r" (?=[?!:;»%])|(?<=«) |(?<=\d) (?=[a-z])", "\u00a0", text)
    markup = "<br/>".join(escape(unbroken).splitlines())
    looks = ParagraphStyle(
        "text",
        fontName=font(bold),
        bulletFontName=font(True),
        bulletFontSize=size,
        fontSize=size,
        leading=size * leading,
        textColor=colour,
        alignment=align,
        **style,
    )
    return Paragraph(markup, looks)


class Fitted(NamedTuple):
    flowables: Sequence[Flowable]
    size: float
    height: float

    def draw(self, canvas: Canvas, x: float, top: float) -> None:
        for flowable in self.flowables:
            top -= flowable.height
            flowable.drawOn(canvas, x, top)
            top -= flowable.getSpaceAfter()


def fit(build: Callable[[float], Sequence[Flowable]], size: float, width: float, height: float) -> Fitted:
    """What `build` makes at the largest type size, up to `size`, that fits."""
    while True:
        flowables = build(size)
        used = sum(each.wrap(width, height)[1] + each.getSpaceAfter() for each in flowables)
        used -= flowables[-1].getSpaceAfter()
        if used <= height:
            return Fitted(flowables, size, used)
        size *= _SHRINK


def write(
    canvas: Canvas,
    text: str,
    box: Box,
    size: float,
    colour: str = INK,
    *,
    bold: bool = False,
    align: int = LEFT,
) -> None:
    """Halfway up `box`, at `size` or smaller."""
    fitted = fit(lambda each: [paragraph(text, each, colour, bold=bold, align=align)], size, *box[2:])
    fitted.draw(canvas, box.x, box.top - (box.height - fitted.height) / 2)


def label(canvas: Canvas, text: str, x: float, y: float, size: float, colour: str = INK) -> None:
    """A few bold characters, centred on (x, y)."""
    canvas.setFont(font(True), size)
    canvas.setFillColor(colour)
    canvas.drawCentredString(x, y - 0.365 * size, text)
