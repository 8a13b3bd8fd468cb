"""What the charts share: the frame, the labels, and rows of rates with their intervals."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from reglesdor import palette
from reglesdor.drawing.fonts import set_font
from reglesdor.i18n import _, formatting

if TYPE_CHECKING:
    import pandas as pd

WIDTH = 9.6  # inches
FONT = 12
BLUE, SKY, ORANGE = palette.RULE_COLOURS[5], palette.RULE_COLOURS[4], palette.RULE_COLOURS[1]
PERCENTS = (0, 0.25, 0.5, 0.75, 1)


def frame(ax: Axes | None, height: float) -> Axes:
    if ax is None:
        ax = Figure(figsize=(WIDTH, height), layout="constrained").add_subplot()
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0, labelsize=FONT, labelcolor=palette.INK)
    ax.set_axisbelow(True)
    return ax


def finish(ax: Axes) -> Figure:
    set_font(ax)
    figure = ax.figure.figure
    assert isinstance(figure, Figure)
    return figure


def rows(ax: Axes | None, names: Sequence[str], row_height: float = 0) -> Axes:
    """One row a name, the first at the top."""
    lines = max((name.count("\n") + 1 for name in names), default=1)
    ax = frame(ax, 1.1 + len(names) * max(row_height, 0.13 + 0.2 * lines))
    # Names come from users: "$a$" is not mathematics.
    ax.set_yticks(range(len(names)), names, parse_math=False)
    ax.set_ylim(max(len(names), 1) - 0.5, -0.5)
    ax.tick_params(axis="y", pad=8)  # clear of a dot at 0 %
    ax.grid(axis="x", color=palette.LINE, linewidth=0.7)
    return ax


def percent_axis(axis: Any) -> None:
    axis.set_ticks(PERCENTS)
    axis.set_major_formatter(FuncFormatter(lambda value, _position: formatting.percent(value)))


def wrap(text: str, lines: int = 2, width: int = 42) -> str:
    return "\n".join(textwrap.wrap(text, width, max_lines=lines, placeholder="…"))


def rule_names(table: pd.DataFrame) -> list[str]:
    several_packs = table["pack_id"].nunique() > 1
    rules = zip(table[["pack_id", "rule", "title"]].to_numpy(), table["rule"].isna(), strict=True)
    return [
        title if every_rule else wrap(f"{rule}. " + (f"[{pack}] " if several_packs else "") + title)
        for (pack, rule, title), every_rule in rules
    ]


def note(ax: Axes, y: float, text: str, colour: str = palette.INK, size: float = FONT) -> None:
    """Text in the right margin."""
    ax.text(1.025, y, text, transform=ax.get_yaxis_transform(), va="center", color=colour, fontsize=size)


def legend(ax: Axes, handles: Sequence[Any], columns: int = 3) -> None:
    ax.legend(
        handles=handles,
        loc="lower right",
        bbox_to_anchor=(1, 1),
        ncols=columns,
        frameon=False,
        fontsize=FONT - 1,
        labelcolor=palette.INK,
        borderaxespad=0.2,
        columnspacing=1.2,
        handletextpad=0.5,
    )


def dot(colour: str, hollow: bool = False, marker: str = "o") -> dict[str, Any]:
    face = palette.WHITE if hollow else colour
    # Laid out, an unclipped key with no point would stretch its axes' margin to the figure's corner.
    unclipped = {"clip_on": False, "in_layout": False}
    return {"marker": marker, "ms": 8.5, "mec": colour, "mfc": face, "mew": 1.8, "ls": "", **unclipped}


def rate_row(
    ax: Axes, y: float, row: dict[Any, Any], colour: str, marker: str = "o", size: float = FONT
) -> None:
    """A dot on its interval, hollow for a small sample, and the count beside it."""
    if not row["n"]:
        note(ax, y, _("aucune réponse"), palette.MUTED, size)
        return
    ax.plot([row["low"], row["high"]], [y, y], color=colour, lw=6, alpha=0.3, solid_capstyle="butt")
    ax.plot(row["rate"], y, **dot(colour, row["small"], marker))
    count = formatting.out_of(round(row["rate"] * row["n"]), row["n"])
    note(ax, y, f"{formatting.percent(row['rate'])}  ({count})", size=size)


def rate_keys(ax: Axes, colour: str = BLUE) -> list[Any]:
    return [
        *ax.plot([], [], color=colour, lw=6, alpha=0.3, label=_("fourchette à 95 %")),
        *ax.plot([], [], **dot(colour, hollow=True), label=_("peu de réponses")),
    ]


def rates(
    table: pd.DataFrame, names: Sequence[str], ax: Axes | None, title: str, flagged: Iterable[bool] = ()
) -> Axes:
    ax = rows(ax, names)
    marked = {y for y, flag in enumerate(flagged) if flag}
    for y, row in enumerate(table.to_dict("records")):
        rate_row(ax, y, row, *((palette.WRONG, "D") if y in marked else (BLUE, "o")))
    ax.set_xlim(0, 1)
    percent_axis(ax.xaxis)
    ax.set_xlabel(title, color=palette.MUTED, fontsize=FONT)
    keys = rate_keys(ax)
    if marked:
        keys += ax.plot([], [], **dot(palette.WRONG, marker="D"), label=_("écart net"))
    legend(ax, keys)
    return ax


def changes(table: pd.DataFrame, column: str, ax: Axes | None, title: str) -> Axes:
    """A difference on its interval for each rule, coloured only where the interval leaves out zero."""
    ax = rows(ax, rule_names(table))
    lines = zip(table.to_dict("records"), table[column].notna(), table["rule"].isna(), strict=True)
    for y, (row, known, every_rule) in enumerate(lines):
        if every_rule and y:
            ax.axhline(y - 0.5, color=palette.MUTED, lw=0.9)
        if not known:
            note(ax, y, _("rien à comparer"), palette.MUTED)
            continue
        colour = palette.RIGHT if row["low"] > 0 else palette.WRONG if row["high"] < 0 else palette.MUTED
        ax.plot([row["low"], row["high"]], [y, y], color=colour, lw=6, alpha=0.3, solid_capstyle="butt")
        ax.plot(row[column], y, **dot(colour, row["small"]))
        before, after = (formatting.percent(row[moment]) for moment in ("before", "after"))
        note(ax, y, f"{before} → {after}  ({formatting.change(row[column])})")
    ax.axvline(0, color=palette.INK, lw=1.2)
    bounds = [0, *table["low"].dropna(), *table["high"].dropna()]
    ax.set_xlim(min(bounds) - 0.05, max(bounds) + 0.05)
    ax.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
    ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _position: formatting.change(value)))
    ax.set_xlabel(title, color=palette.MUTED, fontsize=FONT)
    legend(ax, rate_keys(ax, palette.MUTED))
    return ax
