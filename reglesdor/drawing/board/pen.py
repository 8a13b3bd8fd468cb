"""Shapes and lettering in a square's own coordinates, so that a drawing scales as one piece."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from reglesdor.drawing.board.route import Point
from reglesdor.drawing.fonts import families
from reglesdor.typeface import CAP_HEIGHT, ENLARGEMENT


@dataclass(frozen=True)
class Pen:
    """Draws around `origin`, in multiples of `unit`, with y downwards."""

    ax: Axes
    origin: Point
    unit: float
    points_per_unit: float  # matplotlib measures line widths in points
    heading: float = 0.0

    def _add(self, path: Path, **style: Any) -> None:
        placed = path.transformed(Affine2D().scale(self.unit).rotate(self.heading).translate(*self.origin))
        self.ax.add_artist(PathPatch(placed, capstyle="round", joinstyle="round", clip_on=False, **style))

    def _width(self, width: float) -> float:
        return width * self.unit * self.points_per_unit

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self._add(Path.circle((x, y), radius), facecolor=colour, linewidth=0)

    def shape(self, corners: Sequence[Point], colour: str, rounding: float = 0.0) -> None:
        path = Path([*corners, corners[0]], closed=True)
        self._add(path, facecolor=colour, edgecolor=colour, linewidth=self._width(2 * rounding))

    def box(
        self, x: float, y: float, width: float, height: float, colour: str, rounding: float = 0.0
    ) -> None:
        left, top, right, bottom = x + rounding, y + rounding, x + width - rounding, y + height - rounding
        self.shape([(left, top), (right, top), (right, bottom), (left, bottom)], colour, rounding)

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        self._add(Path(points), fill=False, edgecolor=colour, linewidth=self._width(width))

    def write(self, text: str, x: float, y: float, size: float, colour: str, fit: float = 1.7) -> None:
        """Centred on (x, y), and no wider than `fit`."""
        letters = TextPath((0, 0), text, size=1, prop=FontProperties(family=families(), weight="bold"))
        across = np.asarray(letters.vertices)[:, 0]  # get_extents() is exact, and far slower
        left, right = across.min(), across.max()
        scale = min(size * ENLARGEMENT, fit / (right - left))
        centred = (
            Affine2D().translate(-(left + right) / 2, -CAP_HEIGHT / 2).scale(scale, -scale).translate(x, y)
        )
        self._add(Path(letters.vertices, letters.codes).transformed(centred), facecolor=colour, linewidth=0)
