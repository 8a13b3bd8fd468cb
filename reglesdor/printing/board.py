"""The board, still as vectors, and the pawns and die to cut out."""

import io
from collections.abc import Sequence
from typing import Any

from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Transform
from reportlab.lib.pagesizes import A4, landscape
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from reglesdor.drawing.board import LAND, Pen, board_figure, draw_square
from reglesdor.game import Board, Pack, Square
from reglesdor.i18n import _, labels
from reglesdor.palette import GOLD, INK, MUTED, PAPER, TEAM_COLOURS, WHITE, text_on
from reglesdor.printing import art
from reglesdor.printing.art import placed
from reglesdor.printing.lettering import RIGHT, Box, label, write

_POINTS_PER_INCH = 72
_ROUND = 1


class _Renderer(RendererBase):
    """matplotlib reduces all else, text included, to paths."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas

    def flipy(self) -> bool:
        return False

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        canvas, outline = self._canvas, self._canvas.beginPath()
        x = y = 0.0
        for points, code in path.iter_segments(transform, simplify=False):
            if code == Path.MOVETO:
                outline.moveTo(*points)
            elif code == Path.LINETO:
                outline.lineTo(*points)
            elif code == Path.CURVE3:  # PDF has only cubic curves
                cx, cy, ex, ey = points
                outline.curveTo(
                    (x + 2 * cx) / 3, (y + 2 * cy) / 3, (ex + 2 * cx) / 3, (ey + 2 * cy) / 3, ex, ey
                )
            elif code == Path.CURVE4:
                outline.curveTo(*points)
            else:
                outline.close()
            x, y = points[-2:]
        if rgbFace is not None:
            canvas.setFillColorRGB(*rgbFace)
        canvas.setStrokeColorRGB(*gc.get_rgb())
        canvas.setLineWidth(gc.get_linewidth())
        canvas.drawPath(outline, int(gc.get_linewidth() > 0), int(rgbFace is not None), FILL_NON_ZERO)


def draw_figure(canvas: Canvas, figure: Figure, box: Box, radius: float = 0) -> None:
    """Scaled to the width of `box`, and trimmed to its rounded corners."""
    figure.set_dpi(_POINTS_PER_INCH)
    with placed(canvas, box.x, box.y):
        frame = canvas.beginPath()
        frame.roundRect(0, 0, box.width, box.height, radius)
        canvas.clipPath(frame, stroke=0)
        canvas.setLineCap(_ROUND)
        canvas.setLineJoin(_ROUND)
        with placed(canvas, 0, 0, box.width / figure.bbox.width):
            figure.draw(_Renderer(canvas))


_WIDTH, _HEIGHT = landscape(A4)  # A3 is the same drawing, enlarged
_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(x, y) for x in (-1, 1) for y in (-1, 1)],
    5: [(0, 0), *((x, y) for x in (-1, 1) for y in (-1, 1))],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


def board_pdf(pack: Pack, boards: Sequence[Board], paper: tuple[float, float]) -> bytes:
    """One page for each board."""
    file = io.BytesIO()
    canvas = art.new_canvas(file, landscape(paper), _("Plateau"))
    for board in boards:
        with art.placed(canvas, 0, 0, max(paper) / _WIDTH):
            _page(canvas, pack, board)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _page(canvas: Canvas, pack: Pack, board: Board) -> None:
    frame = Box(0, 0, _WIDTH, _HEIGHT).inset(art.MARGIN)
    art.panel(canvas, frame, INK, 5 * mm)
    inside = frame.inset(3 * mm)
    head = Box(inside.x + 3 * mm, inside.top - 13 * mm, inside.width - 3 * mm, 13 * mm)
    write(canvas, labels.game_title(), head._replace(width=125 * mm), 27, GOLD, bold=True)
    right = head.right - (33 * mm if pack.logo else 3 * mm)
    if pack.logo:
        art.logo(canvas, pack.logo, Box(head.right - 30 * mm, head.y, 30 * mm, head.height))
    words = Box(right - 115 * mm, head.y + 7 * mm, 115 * mm, 6 * mm)
    write(canvas, board.name, words, 10, WHITE, bold=True, align=RIGHT)
    write(canvas, art.notice(pack), words._replace(y=head.y, height=7 * mm), 7, WHITE, align=RIGHT)

    land = Box(inside.x, inside.y + 27 * mm, inside.width, inside.height - 42.5 * mm)
    draw_figure(canvas, board_figure(board, aspect=land.width / land.height), land, 3 * mm)
    _legend(canvas, Box(inside.x, inside.y + 11 * mm, inside.width, 14 * mm))
    # The piles lie on the table, each against its own tab.
    pitch = (inside.width + 2 * mm) / len(pack.rules)
    for index, rule in enumerate(pack.rules):
        tab = Box(inside.x + index * pitch, inside.y, pitch - 2 * mm, 9 * mm)
        art.panel(canvas, tab, rule.colour, 2 * mm)
        name = _("Règle {number}").format(number=rule.number)
        label(canvas, f"{name} ▾", *tab.centre, min(11, pitch / 7.5), text_on(rule.colour))


def _legend(canvas: Canvas, box: Box) -> None:
    meanings = {square: _(square.about.legend) for square in Square if square.about.legend}
    art.panel(canvas, box, PAPER, 2 * mm)
    pitch, side = box.width / len(meanings), box.height - 2 * mm
    for index, (square, meaning) in enumerate(meanings.items()):
        icon = Box(box.x + index * pitch + 2 * mm, box.y + mm, side, side)
        figure = Figure(figsize=(1, 1), facecolor=PAPER)
        ax = figure.add_axes((0, 0, 1, 1), xlim=(-1.125, 1.125), ylim=(1.125, -1.125))
        ax.set_axis_off()
        draw_square(Pen(ax, (0, 0), 1, 72 / 2.25), square)
        draw_figure(canvas, figure, icon)
        write(canvas, meaning, Box(icon.right + mm, icon.y, pitch - side - 3 * mm, side), 8, bold=True)


def pieces_pdf() -> bytes:
    file = io.BytesIO()
    canvas = art.new_canvas(file, A4, _("Pions et dé"))
    write(canvas, _("Pions et dé"), Box(15 * mm, 268 * mm, 180 * mm, 14 * mm), 22, bold=True)
    advice = _("Découpez sur les traits pleins, pliez sur les pointillés, collez les languettes grises.")
    write(canvas, advice, Box(15 * mm, 260 * mm, 180 * mm, 8 * mm), 10, MUTED)
    for seat in range(len(TEAM_COLOURS)):
        _pawn(canvas, (33 + 48 * seat) * mm, 222 * mm, seat)
    _die(canvas, 90 * mm, 35 * mm, 30 * mm)
    canvas.save()
    return file.getvalue()


def _pawn(canvas: Canvas, x: float, ridge: float, seat: int) -> None:
    """A tent, whose two flaps overlap to make its floor."""
    half, side, flap = 13 * mm, 17 * mm, 11 * mm
    for angle in (0, 180):
        with art.placed(canvas, x, ridge, angle=angle):
            art.panel(canvas, Box(-half, -side - flap, 2 * half, flap), art.tint(MUTED, 0.2))
            art.panel(canvas, Box(-half, -side, 2 * half, side), LAND)
            art.panel(canvas, Box(-half, -side, 2 * half, 3 * mm), TEAM_COLOURS[seat])
            art.vehicle(canvas, seat, 0, 3 * mm - side, 22 * mm)
    for y in (ridge - side, ridge, ridge + side):
        art.line(canvas, (x - half, y), (x + half, y), INK, 0.5, dash=2)
    art.outline(canvas, Box(x - half, ridge - side - flap, 2 * half, 2 * (side + flap)), INK, 0.7)


def _die(canvas: Canvas, x: float, y: float, side: float) -> None:
    # Each face: column, row, value, then the edges (in degrees from the top) with a tab, and those cut bare.
    faces = [
        (0, 0, 5, (180,), (90, 270)),
        (0, 1, 6, (), (90, 270)),
        (0, 2, 2, (), ()),
        (0, 3, 1, (), (0, 90, 270)),
        (-1, 2, 3, (0, 90, 180), ()),
        (1, 2, 4, (0, 180, 270), ()),
    ]
    half, depth = side / 2, side / 4
    for column, row, value, tabs, cuts in faces:
        middle = x + column * side + half, y + row * side + half
        art.panel(canvas, Box(middle[0] - half, middle[1] - half, side, side).inset(1.5 * mm), GOLD, 4 * mm)
        for across, up in _PIPS[value]:
            art.disc(canvas, middle[0] + across * side / 4, middle[1] + up * side / 4, side / 12, INK)
        for angle in (0, 90, 180, 270):
            with art.placed(canvas, *middle, angle=angle):
                if angle in tabs:
                    tab = canvas.beginPath()
                    tab.moveTo(-half, half)
                    for corner in ((depth - half, half + depth), (half - depth, half + depth), (half, half)):
                        tab.lineTo(*corner)
                    canvas.setFillColor(art.tint(MUTED, 0.2))
                    canvas.setStrokeColor(INK)
                    canvas.setLineWidth(0.7)
                    canvas.drawPath(tab, fill=1)
                art.line(
                    canvas, (-half, half), (half, half), INK, 0.7, dash=0 if angle in cuts else side / 41
                )
