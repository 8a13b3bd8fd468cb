"""The poster for the depot wall: every rule's pictogram, title and key points, on A3 pages."""

import io
from collections.abc import Sequence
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
from reglesdor.printing.qr_code import refresher_code

_FRAME = Box(0, 0, *A3).inset(10 * mm)
_HEAD, _FOOT, _GAP, _PADDING = 48 * mm, 22 * mm, 5 * mm, 4 * mm
_CODE_WIDTH = 66 * mm
_MOST_IN_ONE_COLUMN = 5
_TITLE_RATIO = 1.3
_LARGEST_TYPE = 22
_SMALLEST_TYPE = 12  # to be read standing


def poster_pdf(pack: Pack, refresher: str = "") -> bytes:
    file = io.BytesIO()
    canvas = art.new_canvas(file, A3, pack.title)
    pages, size = _pages(pack.rules)
    for tiles in pages:
        _head(canvas, pack, refresher)
        for rule, box in tiles:
            _rule(canvas, rule, box, size)
        _foot(canvas, pack)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _pages(rules: Sequence[Rule]) -> tuple[list[list[tuple[Rule, Box]]], float]:
    """The fewest pages on which every rule is readable, and the type size that they share."""
    for count in range(1, len(rules) + 1):
        per_page = ceil(len(rules) / count)
        groups = [rules[start : start + per_page] for start in range(0, len(rules), per_page)]
        pages = [list(zip(group, _tiles(per_page, count > 1), strict=False)) for group in groups]
        size = min(_text(rule, box, _LARGEST_TYPE).size for page in pages for rule, box in page)
        # A long word shrinks its rule on any number of pages, so it does not count here.
        if all(_text(*tile, _SMALLEST_TYPE, False).size == _SMALLEST_TYPE for page in pages for tile in page):
            break
    return pages, max(size, _SMALLEST_TYPE)


def _foot(canvas: Canvas, pack: Pack) -> None:
    motto = " ".join(_("Un doute ?\nJ’en parle avant d’agir.").splitlines())
    write(canvas, motto, _FRAME._replace(y=_FRAME.y + 7 * mm, height=13 * mm), 26, bold=True, align=CENTRE)
    write(canvas, art.notice(pack), _FRAME._replace(height=7 * mm), 12, MUTED, align=CENTRE)


def _head(canvas: Canvas, pack: Pack, refresher: str) -> None:
    head = _FRAME._replace(y=_FRAME.top - _HEAD, height=_HEAD)
    if refresher:  # beside the title, so that the rules keep all their room
        refresher_code(canvas, refresher, head._replace(x=head.right - _CODE_WIDTH, width=_CODE_WIDTH))
        head = head._replace(width=head.width - _CODE_WIDTH - _GAP)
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


def _tiles(count: int, wide: bool) -> list[Box]:
    """In reading order. An odd one out is centred."""
    columns = 1 if wide or count <= _MOST_IN_ONE_COLUMN else 2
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


def _text(rule: Rule, box: Box, largest: float, whole_words: bool = True) -> Fitted:
    def build(size: float) -> list[Paragraph]:
        title = paragraph(rule.title, _TITLE_RATIO * size, bold=True, leading=1.15, spaceAfter=0.6 * size)
        return [title, *(bullet(point, size, spaceAfter=0.3 * size) for point in rule.key_points)]

    words = _halves(box)[1]
    return fit(build, largest, words.width, words.height, whole_words=whole_words)


def _rule(canvas: Canvas, rule: Rule, box: Box, size: float) -> None:
    emblem, words = _halves(box)
    art.outline(canvas, box.inset(0.6 * mm), rule.colour, 1.2 * mm, 4.4 * mm)
    art.emblem(canvas, rule, emblem)
    text = _text(rule, box, size)
    text.draw(canvas, words.x, words.top - (words.height - text.height) / 2)
