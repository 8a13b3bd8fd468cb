"""The game's font in matplotlib, whose settings stay the user's own."""

from functools import cache

from matplotlib.axes import Axes
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

from reglesdor import typeface


@cache
def families() -> tuple[str, ...]:
    """matplotlib takes each glyph from the first that has it."""
    for weight in (typeface.REGULAR, typeface.BOLD):
        fontManager.addfont(typeface.font_file(weight))
    return typeface.FAMILY, "DejaVu Sans"


def set_font(ax: Axes) -> None:
    """For every text already on `ax`, and for the tick labels that are only made when it is drawn."""
    ax.tick_params(labelfontfamily=families())
    for text in ax.findobj(Text):
        text.set_fontfamily(families())
