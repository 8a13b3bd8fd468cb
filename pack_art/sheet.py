"""A sheet 100 units wide, origin at the bottom left, on which each shape covers the earlier ones."""

import io
import math

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, FancyBboxPatch, Polygon
from matplotlib.text import Text
from PIL import Image

from reglesdor.palette import INK
from reglesdor.typeface import BOLD, CAP_HEIGHT, font_file

Point = tuple[float, float]
_COLOURS = 14


def _in_main_colours(image: Image.Image) -> Image.Image:
    """Flat colours stay exact and edges lose most of their shades, for a smaller file."""
    commonest = sorted(image.getcolors(image.width * image.height) or [], reverse=True)[:_COLOURS]
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.array([colour for _, colour in commonest], dtype=np.uint8).tobytes())
    return image.quantize(palette=palette, dither=Image.Dither.NONE).convert("RGB")


class Sheet:
    def __init__(self, height: float = 60, pixels: int = 600, transparent: bool = False) -> None:
        self._pixels, self._transparent = pixels, transparent
        self._figure = Figure(figsize=(100 / 72, height / 72))  # one unit is one point
        self._axes = self._figure.add_axes((0, 0, 1, 1), xlim=(0, 100), ylim=(0, height))
        self._axes.set_axis_off()
        self._shapes = 0

    def _add(self, shape: Artist) -> None:
        self._shapes += 1
        shape.set_zorder(self._shapes)
        self._axes.add_artist(shape)

    def box(self, x: float, y: float, width: float, height: float, colour: str, radius: float = 0) -> None:
        style = f"round,pad=0,rounding_size={radius}"
        self._add(FancyBboxPatch((x, y), width, height, boxstyle=style, color=colour, linewidth=0))

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self._add(Circle((x, y), radius, color=colour, linewidth=0))

    def shape(self, colour: str, *points: Point) -> None:
        self._add(Polygon(points, color=colour, linewidth=0))

    def line(self, colour: str, width: float, *points: Point) -> None:
        xs, ys = zip(*points, strict=True)
        self._add(Line2D(xs, ys, color=colour, linewidth=width, solid_capstyle="round"))

    def arrow(self, colour: str, width: float, *points: Point) -> None:
        (x0, y0), (x, y) = points[-2:]
        heading = math.atan2(y - y0, x - x0)
        corners = [heading + turn * math.tau / 3 for turn in range(3)]
        self.line(colour, width, *points)
        self.shape(colour, *((x + 2 * width * math.cos(a), y + 2 * width * math.sin(a)) for a in corners))

    def text(self, x: float, y: float, text: str, size: float, colour: str = INK) -> None:
        font = FontProperties(fname=font_file(BOLD), size=size)
        self._add(Text(x, y - size * CAP_HEIGHT / 2, text, color=colour, fontproperties=font, ha="center"))

    def png(self) -> bytes:
        """In RGB(A), not with a palette: a pack then keeps these very bytes through export and import."""
        drawn, small = io.BytesIO(), io.BytesIO()
        self._figure.savefig(drawn, format="png", dpi=self._pixels * 0.72, transparent=self._transparent)
        image = Image.open(drawn).convert("RGBA")
        result = _in_main_colours(image.convert("RGB"))
        if self._transparent:
            result.putalpha(image.getchannel("A").point(lambda alpha: round(alpha / 85) * 85))
        result.info.clear()
        result.save(small, "PNG", optimize=True)
        return small.getvalue()
