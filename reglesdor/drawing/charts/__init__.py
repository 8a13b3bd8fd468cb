"""A chart for each table of figures of reglesdor.results.analysis, under the same name.

Each returns its Figure, and draws on `ax` if one is given. Rows are drawn in the table's order.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_hex
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from reglesdor import palette
from reglesdor.drawing.charts import axes as parts
from reglesdor.drawing.charts.axes import BLUE, FONT, ORANGE, SKY
from reglesdor.i18n import _, formatting, labels

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "by_attempt",
    "by_card",
    "by_month",
    "by_rule",
    "by_site",
    "compare_periods",
    "coverage",
    "learning",
    "play_and_closing",
    "points_by_site",
    "reach",
    "rule_by_site",
    "score_spread",
    "wrong_choices",
]

_HEAT = LinearSegmentedColormap.from_list(
    "success", [(0, palette.WRONG), (0.25, palette.WRONG), (0.5, ORANGE), (0.72, palette.PAPER), (1, SKY)]
)


def reach(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Participations, with a stroke at each head count that is known."""
    ax = parts.rows(ax, [parts.wrap(labels.site(site), 1, 48) for site in table["site"]])
    ax.barh(range(len(table)), table["people"], 0.62, color=BLUE)
    for y, (row, known) in enumerate(zip(table.to_dict("records"), table["share"].notna(), strict=True)):
        if not row["sessions"]:
            parts.note(ax, y, _("aucune séance"), palette.WRONG)
        elif row["uncounted"] == row["sessions"]:
            parts.note(ax, y, _("joueurs non comptés"), palette.MUTED)
        else:
            share = f"  ({formatting.percent(row['share'])})" if known else ""
            parts.note(ax, y, formatting.number(row["people"]) + share)
    if table["headcount"].notna().any():
        style = parts.dot(palette.INK, marker="|")
        style.update(ms=15, label=_("effectif"))
        parts.legend(ax, ax.plot(table["headcount"].astype("float64"), range(len(table)), **style))
    ax.set_xlim(0, max(ax.get_xlim()[1], 1))
    ax.locator_params(axis="x", integer=True)
    ax.set_xlabel(_("Participations, et non personnes distinctes"), color=palette.MUTED, fontsize=FONT)
    return parts.finish(ax)


def compare_periods(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    return parts.finish(parts.changes(table, "change", ax, _("Évolution sur les mêmes cartes, en points")))


def learning(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    return parts.finish(parts.changes(table, "gain", ax, _("Gain juste après l’explication, en points")))


def by_rule(table: pd.DataFrame, ax: Axes | None = None, *, flagged: Iterable[bool] = ()) -> Figure:
    """`flagged` says, row by row, which to draw in red."""
    return parts.finish(parts.rates(table, parts.rule_names(table), ax, _("Bonnes réponses"), flagged))


def by_card(table: pd.DataFrame, ax: Axes | None = None, *, flagged: Iterable[bool] = ()) -> Figure:
    names = [parts.wrap(f"{rule}. {text}", 3, 48) for rule, text in table[["rule", "question"]].to_numpy()]
    return parts.finish(parts.rates(table, names, ax, _("Bonnes réponses"), flagged))


def by_site(table: pd.DataFrame, ax: Axes | None = None, *, flagged: Iterable[bool] = ()) -> Figure:
    names = [parts.wrap(labels.site(site)) for site in table["site"]]
    ax = parts.rates(table, names, ax, _("Bonnes réponses"), flagged)
    if table["others"].notna().any():
        style = parts.dot(palette.INK, marker="|")
        style.update(ms=15, label=_("autres sites, mêmes cartes"))
        ax.plot(table["others"], range(len(table)), **style)
        parts.legend(ax, ax.get_legend_handles_labels()[0], 4)
    return parts.finish(ax)


def by_attempt(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    names = [_("Essai {n}").format(n=attempt) for attempt in table["attempt"]]
    return parts.finish(parts.rates(table, names, ax, _("Bonnes réponses")))


def wrong_choices(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    names = [
        parts.wrap(f"{rule}. {question}", 2, 48) + "\n" + parts.wrap(f"→ {choice}", 2, 48)
        for rule, question, choice in table[["rule", "question", "choice"]].to_numpy()
    ]
    return parts.finish(parts.rates(table, names, ax, _("Part des choix faits sur la carte")))


def by_month(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    ax = parts.frame(ax, 3.3)
    ax.plot(range(len(table)), table["rate"], color=BLUE, lw=1.2)
    every = 1 + len(table) // 15
    for x, row in enumerate(table.to_dict("records")):
        if row["n"]:
            ax.plot([x, x], [row["low"], row["high"]], color=BLUE, lw=6, alpha=0.3, solid_capstyle="butt")
            ax.plot(x, row["rate"], **parts.dot(BLUE, row["small"]))
            if every <= 2:
                ax.text(
                    x, 0.03, formatting.number(row["n"]), ha="center", color=palette.MUTED, size=FONT - every
                )
    names = [formatting.month(month).replace(" ", "\n") for month in table["month"][::every]]
    ax.set_xticks(range(0, len(table), every), names, fontsize=FONT - 1)
    ax.set(xlim=(-0.6, max(len(table), 1) - 0.4), ylim=(0, 1))
    parts.percent_axis(ax.yaxis)
    ax.grid(axis="y", color=palette.LINE, linewidth=0.7)
    if every <= 2:
        ax.set_xlabel(_("Au pied de chaque mois, le nombre de réponses"), color=palette.MUTED, fontsize=FONT)
    parts.legend(ax, parts.rate_keys(ax))
    return parts.finish(ax)


def rule_by_site(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Only a sample that is large enough gets a colour."""
    sites = {site: y for y, site in enumerate(table["site"].unique())}
    rules = table[["pack_id", "rule", "title"]].drop_duplicates().to_numpy().tolist()
    ax = parts.rows(ax, [parts.wrap(labels.site(site), 3, 26) for site in sites], 0.62)
    size = FONT - 1 if len(rules) <= 9 else FONT - 3
    for row in table.to_dict("records"):
        x, y = rules.index([row["pack_id"], row["rule"], row["title"]]), sites[row["site"]]
        fill = palette.WHITE if row["small"] else to_hex(_HEAT(row["rate"]))
        ax.add_patch(Rectangle((x - 0.48, y - 0.47), 0.96, 0.94, facecolor=fill, edgecolor=palette.LINE))
        style = {"ha": "center", "va": "center", "color": palette.text_on(fill)}
        weight = "normal" if row["small"] else "bold"
        ax.text(
            x, y - 0.24 if row["n"] else y, formatting.percent(row["rate"]), style, size=size, weight=weight
        )
        if row["n"]:
            detail = f"{row['correct']}/{row['n']}\n{formatting.interval(row['low'], row['high'])}"
            ax.text(x, y + 0.16, detail, style, size=size - 2, linespacing=1.1)
    heads = [_("Règle {n}").format(n=number) for _pack, number, _title in rules]
    if table["pack_id"].nunique() > 1:
        heads = [f"{parts.wrap(rule[0], 2, 10)}\n{head}" for rule, head in zip(rules, heads, strict=True)]
    ax.set_xticks(range(len(rules)), heads, fontsize=size, parse_math=False)
    ax.set_xlim(-0.5, max(len(rules), 1) - 0.5)
    ax.tick_params(labeltop=True, labelbottom=False)
    ax.grid(False)
    key = _("Réussite, réponses et fourchette à 95 %. Case blanche : peu de réponses. Tiret : jamais posée.")
    ax.set_xlabel(key, color=palette.MUTED, fontsize=FONT - 1, loc="right")
    return parts.finish(ax)


def play_and_closing(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    moments = {
        "first": (-0.28, BLUE, "o", _("en jeu, premier essai")),
        "before": (0, palette.RULE_COLOURS[6], "^", _("manche finale, avant l’explication")),
        "after": (0.28, palette.RIGHT, "s", _("manche finale, après l’explication")),
    }
    rules = table[["pack_id", "rule", "title"]].drop_duplicates()
    ax = parts.rows(ax, parts.rule_names(rules), 0.72)
    order = rules.to_numpy().tolist()
    for row in table[table["n"] > 0].to_dict("records"):
        shift, colour, marker, _name = moments[row["moment"]]
        y = order.index([row["pack_id"], row["rule"], row["title"]])
        parts.rate_row(ax, y + shift, row, colour, marker, FONT - 1)
    for y in range(1, len(order)):
        ax.axhline(y - 0.5, color=palette.LINE, lw=0.7)
    ax.set_xlim(0, 1)
    parts.percent_axis(ax.xaxis)
    ax.set_xlabel(_("Bonnes réponses (point creux : peu de réponses)"), color=palette.MUTED, fontsize=FONT)
    keys = [ax.plot([], [], **parts.dot(c, marker=m), label=name)[0] for _y, c, m, name in moments.values()]
    parts.legend(ax, keys)
    return parts.finish(ax)


def coverage(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    ax = parts.rows(ax, parts.rule_names(table))
    stack = {
        "in_play": (BLUE, _("expliquée en jeu")),
        "in_debrief": (SKY, _("au débriefing")),
        "unexplained": (palette.WRONG, _("jamais expliquée")),
    }
    left = table["games"] * 0.0
    for column, (colour, _name) in stack.items():
        share = table[column] / table["games"]
        bars = ax.barh(range(len(table)), share, 0.62, left=left, color=colour, edgecolor=palette.WHITE)
        texts = [formatting.percent(value) if value >= 0.11 else "" for value in share]
        ax.bar_label(bars, texts, label_type="center", color=palette.text_on(colour), fontsize=FONT - 1)
        left = left + share
    for y, (never, games) in enumerate(table[["unexplained", "games"]].to_numpy()):
        parts.note(ax, y, _("jamais : {count}").format(count=formatting.out_of(never, games)))
    ax.set_xlim(0, 1)
    parts.percent_axis(ax.xaxis)
    ax.set_xlabel(_("Part des parties terminées"), color=palette.MUTED, fontsize=FONT)
    parts.legend(ax, [Patch(color=colour, label=name) for colour, name in stack.values()])
    return parts.finish(ax)


def points_by_site(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    ax = parts.rows(ax, [parts.wrap(labels.site(site)) for site in table["site"]], 0.5)
    sources = (("question_points", -0.19, BLUE, _("questions")), ("square_points", 0.19, ORANGE, _("cases")))
    for column, shift, colour, _name in sources:
        bars = ax.barh([y + shift for y in range(len(table))], table[column], 0.36, color=colour)
        texts = [formatting.number(value, 1) for value in table[column]]
        ax.bar_label(bars, texts, padding=4, color=palette.INK, fontsize=FONT - 1)
    ax.margins(x=0.1)
    ax.locator_params(axis="x", integer=True)
    ax.set_xlabel(_("Points moyens d’une équipe"), color=palette.MUTED, fontsize=FONT)
    parts.legend(ax, [Patch(color=colour, label=name) for _column, _shift, colour, name in sources])
    return parts.finish(ax)


def score_spread(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    names = {
        "answers": _("Les réponses, justes ou fausses"),
        "cards": _("Le dé : nombre de cartes tirées"),
        "squares": _("Le dé : cases à points"),
    }
    ax = parts.rows(ax, [names[source] for source in table["source"]], 0.3)
    colours = [BLUE if source == "answers" else ORANGE for source in table["source"]]
    ax.barh(range(len(table)), table["share"], 0.62, color=colours)
    for y, share in enumerate(table["share"]):
        parts.note(ax, y, formatting.percent(share))
    ax.set_xlim(0, 1)
    parts.percent_axis(ax.xaxis)
    ax.set_xlabel(_("Part des écarts de points entre équipes"), color=palette.MUTED, fontsize=FONT)
    return parts.finish(ax)
