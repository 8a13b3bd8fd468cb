"""The poster for the depot wall: every rule's pictogram, title and key points on one A3 page."""

import io
from math import ceil

from reportlab.lib.pagesizes import A3
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from reglesdor.game import Pack, Rule
from reglesdor.i18n import _
from reglesdor.palette import GOLD, INK, MUTED, WHITE
from reglesdor.printing import art
from reglesdor.printing.lettering import CENTRE, Box, Fitted, bullet, fit, paragraph, write

_FRAME = Box(0, 0, *A3).inset(10 * mm)
_HEAD, _FOOT, _GAP, _PADDING = 48 * mm, 22 * mm, 5 * mm, 4 * mm
_MOST_IN_ONE_COLUMN = 5
_TITLE_RATIO = 1.3
_LARGEST_TYPE = 22
_SMALLEST_SHARED_TYPE = 13  # a rule that needs less shrinks alone


def poster_pdf(pack: Pack) -> bytes:
    file = io.BytesIO()
    canvas = art.new_canvas(file, A3, pack.title)
    _head(canvas, pack)
    tiles = list(zip(pack.rules, _tiles(len(pack.rules)), strict=True))
    size = max(_SMALLEST_SHARED_TYPE, min(_text(rule, box, _LARGEST_TYPE).size for rule, box in tiles))
    for rule, box in tiles:
        _rule(canvas, rule, box, size)
    motto = " ".join(_("Un doute ?\nJ’en parle avant d’agir.").splitlines())
    write(canvas, motto, _FRAME._replace(y=_FRAME.y + 7 * mm, height=13 * mm), 26, bold=True, align=CENTRE)
    write(canvas, art.notice(pack), _FRAME._replace(height=7 * mm), 12, MUTED, align=CENTRE)
    canvas.save()
    return file.getvalue()


def _head(canvas: Canvas, pack: Pack) -> None:
    head = _FRAME._replace(y=_FRAME.top - _HEAD, height=_HEAD)
    art.panel(canvas, head, INK, 6 * mm)
    words = Box(head.x + 10 * mm, head.y + 18 * mm, head.width - 85 * mm, 27 * mm)
    title = " ".join(_("Les {count}\nrègles d’or").format(count=len(pack.rules)).splitlines())
    write(canvas, title, words, 60, GOLD, bold=True)
    write(canvas, pack.title, words._replace(y=head.y + 4 * mm, height=14 * mm), 20, WHITE)
    corner = Box(head.right - 68 * mm, head.y + 10 * mm, 58 * mm, 28 * mm)
    if pack.logo:
        art.logo(canvas, pack.logo, corner)
    else:
        art.road(canvas, corner._replace(x=corner.x - 3 * mm, width=corner.width + 6 * mm, height=7 * mm))
        art.bus(canvas, corner.centre[0], corner.y + 4.5 * mm, 54 * mm, GOLD)


def _tiles(count: int) -> list[Box]:
    """In reading order. An odd one out is centred."""
    columns = 1 if count <= _MOST_IN_ONE_COLUMN else 2
    across = (_FRAME.width + _GAP) / columns
    down = (_FRAME.height - _HEAD - _FOOT) / ceil(count / columns)
    tiles = []
    for index in range(count):
        row, column = divmod(index, columns)
        empty = max(0, (row + 1) * columns - count)
        x, y = _FRAME.x + (column + empty / 2) * across, _FRAME.top - _HEAD - (row + 1) * down
        tiles.append(Box(x, y, across - _GAP, down - _GAP))
    return tiles


def _halves(box: Box) -> tuple[Box, Box]:
    """Where a tile has its emblem, and its words."""
    inside = box.inset(_PADDING)
    side = min(inside.height, 0.35 * inside.width)
    words = inside._replace(x=inside.x + side + _PADDING, width=inside.width - side - _PADDING)
    return Box(inside.x, inside.centre[1] - side / 2, side, side), words


def _text(rule: Rule, box: Box, largest: float) -> Fitted:
    def build(size: float) -> list[Paragraph]:
        title = paragraph(rule.title, _TITLE_RATIO * size, bold=True, leading=1.15, spaceAfter=0.6 * size)
        return [title, *(bullet(point, size, spaceAfter=0.3 * size) for point in rule.key_points)]

    words = _halves(box)[1]
    return fit(build, largest, words.width, words.height, whole_words=True)


def _rule(canvas: Canvas, rule: Rule, box: Box, size: float) -> None:
    emblem, words = _halves(box)
    art.outline(canvas, box.inset(0.6 * mm), rule.colour, 1.2 * mm, 4.4 * mm)
    art.emblem(canvas, rule, emblem)
    text = _text(rule, box, size)
    text.draw(canvas, words.x, words.top - (words.height - text.height) / 2)
