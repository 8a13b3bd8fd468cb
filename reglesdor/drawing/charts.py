"""A chart for each table of figures of reglesdor.results.analysis, under the same name.

Each returns its Figure, and draws on `ax` if one is given. Rows are drawn in the table's order.
"""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_hex
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import FuncFormatter

from reglesdor import palette
from reglesdor.drawing.fonts import set_font
from reglesdor.i18n import _, formatting, labels, ngettext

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
    "retention",
    "rule_by_site",
    "score_spread",
    "wrong_choices",
]

_HEAT = LinearSegmentedColormap.from_list(
    "success", [(0, palette.WRONG), (0.25, palette.WRONG), (0.5, ORANGE), (0.72, palette.PAPER), (1, SKY)]
)


def reach(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Participations, with a stroke at each head count that is known."""
    ax = rows(ax, [wrap(labels.site(site), 1, 48) for site in table["site"]])
    ax.barh(range(len(table)), table["people"].astype("float64").fillna(0), 0.62, color=BLUE)
    for y, (row, known) in enumerate(
        zip(table.to_dict("records"), table["share_at_least"].notna(), strict=True)
    ):
        if not row["sessions"]:
            note(ax, y, _("aucune séance"), palette.WRONG)
        elif row["uncounted"] == row["sessions"]:
            note(ax, y, _("joueurs non comptés"), palette.MUTED)
        else:
            share = f"  ({formatting.percent(row['share_at_least'])})" if known else ""
            text = formatting.number(row["people"]) + share
            note(ax, y, _("au moins {figure}").format(figure=text) if row["uncounted"] else text)
    if table["headcount"].notna().any():
        style = dot(palette.INK, marker="|")
        style.update(ms=15, label=_("effectif"))
        legend(ax, ax.plot(table["headcount"].astype("float64"), range(len(table)), **style))
    ax.set_xlim(0, max(ax.get_xlim()[1], 1))
    ax.locator_params(axis="x", integer=True)
    ax.set_xlabel(_("Participations, et non personnes distinctes"), color=palette.MUTED, fontsize=FONT)
    return finish(ax)


def compare_periods(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    return finish(changes(table, "change", ax, _("Évolution sur les mêmes cartes, en points")))


def learning(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    return finish(changes(table, "gain", ax, _("Gain juste après l’explication, en points")))


def retention(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    ax = frame(ax, 3.8)
    ax.plot(range(len(table)), table["rate"], color=BLUE, lw=1.2)
    names = []
    for x, (row, known) in enumerate(zip(table.to_dict("records"), table["rate"].notna(), strict=True)):
        days = _("{first} à {last} jours") if row["days_to"] is not None else _("{first} jours et plus")
        answers = ngettext("{n} réponse", "{n} réponses", row["n"]).format(n=formatting.number(row["n"]))
        names.append(days.format(first=row["days_from"], last=row["days_to"]) + "\n" + answers)
        if not known:
            ax.text(x, 0.55, _("rien à comparer"), ha="center", color=palette.MUTED, size=FONT)
            continue
        ax.plot([x, x], [row["low"], row["high"]], color=BLUE, lw=6, alpha=0.3, solid_capstyle="butt")
        ax.plot(x, row["rate"], **dot(BLUE, row["small"]))
        label = formatting.percent(row["rate"])
        ax.annotate(label, (x, row["rate"]), (9, 6), textcoords="offset points", color=palette.INK, size=FONT)
    ax.set_xticks(range(len(table)), names)
    ax.set(xlim=(-0.5, max(len(table), 1) - 0.5), ylim=(0, 1))
    percent_axis(ax.yaxis)
    ax.grid(axis="y", color=palette.LINE, linewidth=0.7)
    ax.set_ylabel(_("Réussite à conditions égales"), color=palette.MUTED, fontsize=FONT)
    title = _("Temps depuis que le site a abordé la règle. On suit des sites, pas les mêmes personnes.")
    ax.set_xlabel(title, color=palette.MUTED, fontsize=FONT, labelpad=10)
    legend(ax, rate_keys(ax))
    return finish(ax)


def by_rule(table: pd.DataFrame, ax: Axes | None = None, *, flagged: Iterable[bool] = ()) -> Figure:
    """`flagged` says, row by row, which to draw in red."""
    return finish(rates(table, rule_names(table), ax, _("Bonnes réponses"), flagged))


def by_card(table: pd.DataFrame, ax: Axes | None = None, *, flagged: Iterable[bool] = ()) -> Figure:
    names = [wrap(f"{rule}. {text}", 3, 48) for rule, text in table[["rule", "question"]].to_numpy()]
    return finish(rates(table, names, ax, _("Bonnes réponses"), flagged))


def by_site(table: pd.DataFrame, ax: Axes | None = None, *, flagged: Iterable[bool] = ()) -> Figure:
    names = [wrap(labels.site(site)) for site in table["site"]]
    ax = rates(table, names, ax, _("Bonnes réponses"), flagged)
    if table["others"].notna().any():
        style = dot(palette.INK, marker="|")
        style.update(ms=15, label=_("autres sites, mêmes cartes"))
        ax.plot(table["others"], range(len(table)), **style)
        legend(ax, ax.get_legend_handles_labels()[0], 4)
    return finish(ax)


def by_attempt(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    names = [_("Essai {n}").format(n=attempt) for attempt in table["attempt"]]
    return finish(rates(table, names, ax, _("Bonnes réponses")))


def wrong_choices(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    names = [
        wrap(f"{rule}. {question}", 2, 48) + "\n" + wrap(f"→ {choice}", 2, 48)
        for rule, question, choice in table[["rule", "question", "choice"]].to_numpy()
    ]
    return finish(rates(table, names, ax, _("Part des choix faits sur la carte")))


def by_month(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    ax = frame(ax, 3.3)
    ax.plot(range(len(table)), table["rate"], color=BLUE, lw=1.2)
    every = 1 + len(table) // 15
    for x, row in enumerate(table.to_dict("records")):
        if row["n"]:
            ax.plot([x, x], [row["low"], row["high"]], color=BLUE, lw=6, alpha=0.3, solid_capstyle="butt")
            ax.plot(x, row["rate"], **dot(BLUE, row["small"]))
            if every <= 2:
                ax.text(
                    x, 0.03, formatting.number(row["n"]), ha="center", color=palette.MUTED, size=FONT - every
                )
    names = [formatting.month(month).replace(" ", "\n") for month in table["month"][::every]]
    ax.set_xticks(range(0, len(table), every), names, fontsize=FONT - 1)
    ax.set(xlim=(-0.6, max(len(table), 1) - 0.4), ylim=(0, 1))
    percent_axis(ax.yaxis)
    ax.grid(axis="y", color=palette.LINE, linewidth=0.7)
    if every <= 2:
        ax.set_xlabel(_("Au pied de chaque mois, le nombre de réponses"), color=palette.MUTED, fontsize=FONT)
    legend(ax, rate_keys(ax))
    return finish(ax)


def rule_by_site(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Only a sample that is large enough gets a colour."""
    sites = {site: y for y, site in enumerate(table["site"].unique())}
    rules = table[["pack_id", "rule", "title"]].drop_duplicates().to_numpy().tolist()
    ax = rows(ax, [wrap(labels.site(site), 3, 26) for site in sites], 0.62)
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
        heads = [f"{wrap(rule[0], 2, 10)}\n{head}" for rule, head in zip(rules, heads, strict=True)]
    ax.set_xticks(range(len(rules)), heads, fontsize=size, parse_math=False)
    ax.set_xlim(-0.5, max(len(rules), 1) - 0.5)
    ax.tick_params(labeltop=True, labelbottom=False)
    ax.grid(False)
    key = _("Réussite, réponses et fourchette à 95 %. Case blanche : peu de réponses. Tiret : jamais posée.")
    ax.set_xlabel(key, color=palette.MUTED, fontsize=FONT - 1, loc="right")
    return finish(ax)


def play_and_closing(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    moments = {
        "first": (-0.28, BLUE, "o", _("en jeu, premier essai")),
        "before": (0, palette.RULE_COLOURS[6], "^", _("manche finale, avant l’explication")),
        "after": (0.28, palette.RIGHT, "s", _("manche finale, après l’explication")),
    }
    rules = table[["pack_id", "rule", "title"]].drop_duplicates()
    ax = rows(ax, rule_names(rules), 0.72)
    order = rules.to_numpy().tolist()
    for row in table[table["n"] > 0].to_dict("records"):
        shift, colour, marker, _name = moments[row["moment"]]
        y = order.index([row["pack_id"], row["rule"], row["title"]])
        rate_row(ax, y + shift, row, colour, marker, FONT - 1)
    for y in range(1, len(order)):
        ax.axhline(y - 0.5, color=palette.LINE, lw=0.7)
    ax.set_xlim(0, 1)
    percent_axis(ax.xaxis)
    ax.set_xlabel(_("Bonnes réponses (point creux : peu de réponses)"), color=palette.MUTED, fontsize=FONT)
    keys = [ax.plot([], [], **dot(c, marker=m), label=name)[0] for _y, c, m, name in moments.values()]
    legend(ax, keys)
    return finish(ax)


def coverage(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    ax = rows(ax, rule_names(table))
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
        note(ax, y, _("jamais : {count}").format(count=formatting.out_of(never, games)))
    ax.set_xlim(0, 1)
    percent_axis(ax.xaxis)
    ax.set_xlabel(_("Part des parties terminées"), color=palette.MUTED, fontsize=FONT)
    legend(ax, [Patch(color=colour, label=name) for colour, name in stack.values()])
    return finish(ax)


def points_by_site(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    ax = rows(ax, [wrap(labels.site(site)) for site in table["site"]], 0.5)
    sources = (("question_points", -0.19, BLUE, _("questions")), ("square_points", 0.19, ORANGE, _("cases")))
    for column, shift, colour, _name in sources:
        bars = ax.barh([y + shift for y in range(len(table))], table[column], 0.36, color=colour)
        texts = [formatting.number(value, 1) for value in table[column]]
        ax.bar_label(bars, texts, padding=4, color=palette.INK, fontsize=FONT - 1)
    ax.margins(x=0.1)
    ax.locator_params(axis="x", integer=True)
    ax.set_xlabel(_("Points moyens d’une équipe"), color=palette.MUTED, fontsize=FONT)
    legend(ax, [Patch(color=colour, label=name) for _column, _shift, colour, name in sources])
    return finish(ax)


def score_spread(table: pd.DataFrame, ax: Axes | None = None) -> Figure:
    names = {
        "answers": _("Les réponses, justes ou fausses"),
        "cards": _("Le dé : nombre de cartes tirées"),
        "squares": _("Le dé : cases à points"),
    }
    ax = rows(ax, [names[source] for source in table["source"]], 0.3)
    colours = [BLUE if source == "answers" else ORANGE for source in table["source"]]
    ax.barh(range(len(table)), table["share"], 0.62, color=colours)
    for y, share in enumerate(table["share"]):
        note(ax, y, formatting.percent(share))
    ax.set_xlim(0, 1)
    percent_axis(ax.xaxis)
    ax.set_xlabel(_("Part des écarts de points entre équipes"), color=palette.MUTED, fontsize=FONT)
    return finish(ax)
