"""What a section of the report is made of. The template draws them in HTML."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

import pandas as pd

from reglesdor.i18n import _, formatting, ngettext
from reglesdor.results.result_set import Results

OPEN_PACKS = 3  # the listings of the others are folded
FRAGILE = "\u00a0*"  # after a figure that rests on few answers

Row = dict[Any, Any]


class Figure(str):
    """A cell set to the right, on one line."""

    kind: ClassVar[str] = "figure"


class Warned(str):
    """A cell that calls for attention."""

    kind: ClassVar[str] = "warned"


class Lacking(str):
    """In place of a figure, and calling for attention."""

    kind: ClassVar[str] = "figure warned"


class Aside(str):
    """A paragraph in small print."""

    kind: ClassVar[str] = "aside"


class Headline(str):
    """A paragraph that answers its section's question."""

    kind: ClassVar[str] = "headline"


class Reasoned(NamedTuple):
    """A cell with its reason in small print."""

    text: str
    reason: str
    key: str = ""  # for under the table: what `text` stands for
    kind: str = "reasoned"


class Dot(NamedTuple):
    """A value on its interval, and a `mark` to compare it with. Positions run from 0 to 1."""

    value: float
    low: float
    high: float
    style: str = ""  # classes of report.css: small, flagged, up, unclear
    mark: float | None = None
    kind: str = "dot"


class Bar(NamedTuple):
    share: float
    text: str
    kind: str = "bar"


class Heat(NamedTuple):
    rate: str
    detail: str
    level: int | None  # from 0, the worst; none for a small sample
    kind: str = "heat"


class Axis(NamedTuple):
    """The heading of a column of dots: its labels, evenly spread."""

    labels: Sequence[str]
    kind: str = "axis"


Cell = str | Dot | Bar | Heat | Reasoned


class Listing(NamedTuple):
    title: str
    header: Sequence[str | Axis]
    rows: Sequence[Sequence[Cell]]
    folded: bool = False
    total: bool = False  # the last row sums up the others
    style: str = ""
    key: str = ""  # under the table: what its headings stand for
    kind: str = "listing"

    def alignment(self, column: int) -> str:
        """A heading is set like the cells under it."""
        cells = [row[column] for row in self.rows]
        if any(isinstance(cell, Figure | Lacking | Bar) for cell in cells):
            return "figure"
        return "heat" if any(isinstance(cell, Heat) for cell in cells) else ""

    @property
    def has_small_sample(self) -> bool:
        return any(isinstance(cell, Figure) and cell.endswith("*") for row in self.rows for cell in row)


class Timeline(NamedTuple):
    title: str
    points: Sequence[tuple[str, Dot | None]]
    axis: Axis
    kind: str = "timeline"


Block = str | Listing | Timeline
Blocks = Iterator[Block]


def records(table: pd.DataFrame) -> list[Row]:
    """As `to_dict("records")`, which reads text a cell at a time."""
    columns = {name: values.tolist() for name, values in table.items()}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def count(value: float) -> Figure:
    return Figure("—" if pd.isna(value) else formatting.number(value))


def rule_name(row: Row) -> str:
    return f"{row['rule']}. {row['title']}"


def percent_axis() -> Axis:
    return Axis([formatting.percent(rate) for rate in (0, 0.5, 1)])


def rate_dot(row: Row, flagged: bool = False, mark: float | None = None) -> Dot | None:
    style = "flagged" if flagged else "small" if row["small"] else ""
    return Dot(row["rate"], row["low"], row["high"], style, mark) if row["n"] else None


def rate_figures(row: Row, counted: str = "correct") -> tuple[Figure, ...]:
    rate = formatting.percent(row["rate"]) + (FRAGILE if row["small"] and row["n"] else "")
    texts = rate, formatting.out_of(row[counted], row["n"]), formatting.interval(row["low"], row["high"])
    return tuple(map(Figure, texts))


def rate_header() -> tuple[str, ...]:
    return _("Réussite"), _("Bonnes réponses"), _("Fourchette à 95 %")


def by_pack(results: Results, table: pd.DataFrame, listing: Callable[[list[Row]], Listing]) -> Blocks:
    """A listing for each pack, the most played first: their rules do not share numbers."""
    games, rows = results.sessions, records(table)
    titles = dict(zip(games["pack_id"].tolist(), games["pack"].tolist(), strict=True))
    present = {row["pack_id"] for row in rows}
    packs = [pack for pack in games["pack_id"].value_counts().index if pack in present]
    for rank, pack in enumerate(packs):
        made = listing([row for row in rows if row["pack_id"] == pack])
        if len(titles) > 1:
            name = _("Contenu « {title} »").format(title=titles[pack])
            made = made._replace(title=" · ".join(filter(None, (made.title, name))))
        yield made._replace(folded=made.folded or rank >= OPEN_PACKS)


NAME_LENGTH = 48
LIST_LENGTH = 150
TITLE_LENGTH = 60


class Answer(NamedTuple):
    question: str
    headline: str
    sentences: Sequence[str] = ()
    caveat: str = ""
    detail: Sequence[Block] = ()  # for the following pages, under `detail_title`
    detail_title: str = ""
    quotes: Sequence[tuple[str, str]] = ()  # each with where it was said
    action: str = ""

    def in_full(self) -> list[Block]:
        caveat = [Aside(self.caveat)] if self.caveat else []
        return [Headline(self.headline), *self.sentences, *caveat, *self.detail]


def clipped(text: str, length: int = NAME_LENGTH) -> str:
    """Cut in the middle: long names of sites tend to differ by their end."""
    if len(text) <= length:
        return text
    return f"{text[: length // 3].rstrip()}…{text[-(length - length // 3 - 1) :].lstrip()}"


def beginning(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rsplit(" ", 1)[0] + "…"


def named(names: Sequence[str], length: int = LIST_LENGTH) -> str:
    """As many as fit in `length` characters, then how many others."""
    shown: list[str] = []
    for name in names:
        if shown and len(", ".join([*shown, name])) > length:
            break
        shown.append(name)
    if rest := len(names) - len(shown):
        shown.append(ngettext("{n} autre", "{n} autres", rest).format(n=formatting.number(rest)))
    *first, last = shown
    return _("{names} et {last}").format(names=", ".join(first), last=last) if first else last


def cited(row: Row) -> str:
    """A committee does not know the rules by their numbers."""
    title = beginning(row["title"], TITLE_LENGTH)
    return _("règle {rule}, « {title} »").format(rule=row["rule"], title=title)


def titled(row: Row) -> str:
    """For a list that follows « les règles »."""
    title = beginning(row["title"], TITLE_LENGTH)
    return _("{rule} (« {title} »)").format(rule=row["rule"], title=title)


def site_count(count: int) -> str:
    return ngettext("{n} site", "{n} sites", count).format(n=formatting.number(count))
