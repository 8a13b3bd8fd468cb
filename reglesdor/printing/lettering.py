"""Text that wraps, shrinks to its box and is never cut."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

import matplotlib
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph

from reglesdor.content.tidying import ITEM
from reglesdor.palette import INK
from reglesdor.typeface import BOLD, CAP_HEIGHT, ENLARGEMENT, REGULAR, font_file

LEFT, CENTRE, RIGHT = 0, 1, 2
_SHRINK = 0.96
_READABLE = 12
_TICK_BOXES = "☐☑"  # the font's own are too small to tick by hand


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
    return _register(font_file(BOLD if bold else REGULAR))


@cache
def _fallback(bold: bool) -> str:
    """matplotlib ships a font with more signs and alphabets."""
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return _register(Path(matplotlib.get_data_path(), "fonts", "ttf", name))


def _register(path: Path) -> str:
    pdfmetrics.registerFont(TTFont(path.stem, path))
    return path.stem


@cache
def _has(name: str, character: str) -> bool:
    return character.isspace() or ord(character) in pdfmetrics.getFont(name).face.charToGlyph


def _runs(text: str, bold: bool) -> list[tuple[str, str]]:
    """Each stretch of `text` after the name of the font that prints it."""
    stretches = groupby(text, lambda character: _has(font(bold), character) and character not in _TICK_BOXES)
    return [(font(bold) if known else _fallback(bold), "".join(run)) for known, run in stretches]


def unprintable(text: str) -> str:
    """The characters of `text` that both fonts lack."""
    runs = (each for bold in (False, True) for each in _runs(text, bold))
    return "".join(dict.fromkeys(c for name, run in runs for c in run if not _has(name, c)))


class _Paragraph(Paragraph):  # type: ignore[misc]
    def draw(self) -> None:
        """reportlab hangs the first line by its type size, so enlarged type would sit too low."""
        self.canv.translate(0, self.style.fontSize * (1 - 1 / ENLARGEMENT))
        super().draw()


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
    markup = "".join(
        run if name == font(bold) else f'<font name="{name}" size="{size}">{run}</font>'
        for name, run in _runs("<br/>".join(escape(unbroken).splitlines()), bold)
    )
    bullet = _runs(str(style.get("bulletText", "•")), bold=True)[0][0]
    looks = ParagraphStyle(
        "text",
        fontName=font(bold),
        bulletFontName=bullet,
        bulletFontSize=size * (ENLARGEMENT if bullet == font(True) else 1),
        fontSize=size * ENLARGEMENT,
        leading=size * leading,
        textColor=colour,
        alignment=align,
        **style,
    )
    return _Paragraph(markup, looks)


def bullet(text: str, size: float, colour: str = INK, **style: Any) -> Paragraph:
    return paragraph(text, size, colour, bulletText="•", leftIndent=size, **style)


def long_text(text: str, size: float, leading: float = 1.25) -> list[Paragraph]:
    """A paragraph for each line, and a list item for each that starts with a dash."""
    lines = [line.strip() for line in text.splitlines() if line.strip()] or [""]
    items = [line.startswith(ITEM) for line in lines]
    return [
        bullet(line.removeprefix(ITEM), size, leading=leading, spaceAfter=(0.2 if item_next else 0.6) * size)
        if item
        else paragraph(line, size, leading=leading, spaceAfter=(0.2 if item_next else 0.6) * size)
        for line, item, item_next in zip(lines, items, [*items[1:], False], strict=True)
    ]


class Fitted(NamedTuple):
    flowables: Sequence[Flowable]
    size: float
    height: float

    def draw(self, canvas: Canvas, x: float, top: float) -> None:
        for flowable in self.flowables:
            top -= flowable.height
            flowable.drawOn(canvas, x, top)
            top -= flowable.getSpaceAfter()


def fit(
    build: Callable[[float], Sequence[Flowable]],
    size: float,
    width: float,
    height: float,
    *,
    whole_words: bool = False,
) -> Fitted:
    """What `build` makes at the largest type size, up to `size`, that fits.

    With `whole_words`, the type shrinks sooner than split a word over two lines, while it stays readable.
    """
    while True:
        flowables = build(size)
        used = sum(each.wrap(width, height)[1] + each.getSpaceAfter() for each in flowables)
        used -= flowables[-1].getSpaceAfter()
        split = whole_words and size > _READABLE and any(each.minWidth() > width for each in build(size))
        if used <= height and not split:
            return Fitted(flowables, size, used)
        size *= 0.75 if used > 3 * height else _SHRINK  # the height falls no faster than the size squared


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
    size *= ENLARGEMENT
    runs = _runs(text, bold=True)
    width = sum(pdfmetrics.stringWidth(run, name, size) for name, run in runs)
    letters = canvas.beginText(x - width / 2, y - CAP_HEIGHT / 2 * size)
    for name, run in runs:
        letters.setFont(name, size)
        letters.textOut(run)
    canvas.setFillColor(colour)
    canvas.drawText(letters)
