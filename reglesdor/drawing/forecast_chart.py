"""The chart of what a board will do, one row for each team count."""

import io
from collections.abc import Sequence
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from reglesdor.drawing import forecast_words
from reglesdor.drawing.fonts import set_font
from reglesdor.game import Termination
from reglesdor.game.simulation import Forecast
from reglesdor.i18n import _, formatting, labels
from reglesdor.palette import GOLD, INK, LINE, MUTED, RIGHT, WHITE, WRONG, text_on

_ENDING_COLOURS = {
    Termination.FINISH: GOLD,
    Termination.ALL_RULES: RIGHT,
    Termination.CARDS_EXHAUSTED: LINE,
    Termination.TIME_UP: MUTED,
}
_TEXT_SIZE = 12
_NARROWEST_LABELLED = 0.07  # share of the games


def forecast_figure(forecasts: Sequence[Forecast]) -> Figure:
    figure = Figure(figsize=(6.4, 3.7), facecolor=WHITE)
    _endings(figure.add_axes((0.145, 0.645, 0.85, 0.27)), forecasts)
    panels = (
        ("rules_discovered", forecasts[0].rules, [each.teaches_enough for each in forecasts]),
        ("minutes", max(15.0, *(each.minutes for each in forecasts)), [True] * len(forecasts)),
        (
            "team_without_question",
            max(0.2, *(each.team_without_question for each in forecasts)),
            [each.questions_every_team for each in forecasts],
        ),
    )
    for column, (field, full, on_target) in enumerate(panels):
        ax = figure.add_axes((0.145 + 0.29 * column, 0.01, 0.27, 0.27))
        _bars(ax, forecasts, field, full, on_target)
        if column:
            ax.set_yticks([])
    for ax in figure.axes:
        set_font(ax)
    return figure


def forecast_svg(forecasts: Sequence[Forecast]) -> bytes:
    file = io.BytesIO()
    forecast_figure(forecasts).savefig(file, format="svg")
    return file.getvalue()


def _frame(ax: Axes, title: str, forecasts: Sequence[Forecast], width: float) -> None:
    ax.set(xlim=(0, width), ylim=(len(forecasts) - 0.5, -0.5), xticks=[], frame_on=False)
    ax.set_yticks(range(len(forecasts)), [labels.teams(each.teams) for each in forecasts])
    ax.tick_params(length=0, labelsize=_TEXT_SIZE, labelcolor=INK)
    ax.set_title(title, loc="left", size=_TEXT_SIZE + 1, weight="bold", color=INK, pad=4)


def _endings(ax: Axes, forecasts: Sequence[Forecast]) -> None:
    _frame(ax, _("Comment les parties finissent"), forecasts, 1)
    starts = [0.0] * len(forecasts)
    for ending, label in forecast_words.ending_labels().items():
        shares, colour = [each.endings[ending] for each in forecasts], _ENDING_COLOURS[ending]
        bars = ax.barh(range(len(shares)), shares, 0.84, starts, color=colour, edgecolor=WHITE, label=label)
        texts = [formatting.percent(share) if share >= _NARROWEST_LABELLED else "" for share in shares]
        ax.bar_label(bars, texts, label_type="center", size=_TEXT_SIZE - 1, color=text_on(colour))
        starts = [start + share for start, share in zip(starts, shares, strict=True)]
    ax.legend(
        loc="upper left",
        bbox_to_anchor=(0, 0),
        ncols=2,
        frameon=False,
        borderaxespad=0.2,
        borderpad=0.1,
        handlelength=1,
        labelspacing=0.3,
        fontsize=_TEXT_SIZE,
        labelcolor=INK,
    )


def _bars(ax: Axes, forecasts: Sequence[Forecast], field: str, full: float, on_target: list[bool]) -> None:
    """Each bar on a track of length `full`, then its figure."""
    _frame(ax, fill(forecast_words.figures(forecasts[0])[field][0], 14), forecasts, full * 2.05)
    for row, (each, fine) in enumerate(zip(forecasts, on_target, strict=True)):
        colour = INK if fine else WRONG
        ax.barh(row, full, 0.6, color=LINE, alpha=0.45)
        ax.barh(row, getattr(each, field), 0.6, color=colour)
        text, weight = forecast_words.figures(each)[field][1], "normal" if fine else "bold"
        ax.text(full * 1.07, row, text, va="center", size=_TEXT_SIZE, color=colour, weight=weight)
