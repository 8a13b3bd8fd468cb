"""A matplotlib figure on a reportlab page, still as vectors."""

from typing import Any

from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Transform
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from reglesdor.printing.art import placed
from reglesdor.printing.lettering import Box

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
