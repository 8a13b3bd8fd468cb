"""A table declared once, as a NamedTuple, and its values as a file spells them after any spreadsheet."""

import math
import re
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import lru_cache, partial
from operator import attrgetter
from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

from reglesdor.text import tidy

_BOOLEANS = {"true": True, "vrai": True, "1": True, "false": False, "faux": False, "0": False}
# What a spreadsheet that opens a CSV would run as a formula, or turn into a number, a date or a boolean.
_REINTERPRETED = re.compile(
    r"""\s*[=+\-@'#] | [\t\r] | (true|false|vrai|faux)$
    | (?=.*\d) ([\d\s.,:/%€$£()e+\-] | [ap]m | (jan|f[eé][bv]|ma[riy]|a[pv]r|ju[inl]|a[ou]|sep|oct|nov|d[eé]c)
                                               [a-zû]{0,6})++$""",
    re.IGNORECASE | re.VERBOSE,
)
DAY_FIRST = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)(?:\s+(\d\d?)[:h](\d\d)(?::(\d\d))?)?")
_TYPED_NAMES = ("site", "trainer", "team")  # tidied when they are entered, and corrected by hand in exports
_EXCEL_EPOCH = datetime(1899, 12, 30)


class Column(NamedTuple):
    name: str
    kind: str  # id, text, int, float, bool, instant, date or category; with "?" if it may be missing
    description: str
    values: tuple[str, ...] = ()  # of a category

    @property
    def base(self) -> str:
        return self.kind.rstrip("?")

    @property
    def optional(self) -> bool:
        return self.kind.endswith("?")


@lru_cache(maxsize=4096)
def guard(text: str) -> str:
    """Text for a CSV: behind an apostrophe if a spreadsheet would not leave it alone."""
    return f"'{text}" if _REINTERPRETED.match(text) else text


def _unguard(cell: Any) -> str:
    text = _text(cell)
    return text[1:] if text.startswith("'") and _REINTERPRETED.match(text[1:]) else text


def _text(cell: Any) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _id(cell: Any) -> str:
    if text := _text(cell).strip():
        return text
    raise ValueError(cell)


def _float(cell: Any) -> float:
    if isinstance(cell, str):
        cell = "".join(cell.split()).replace(",", ".").replace("−", "-")
    if not (math.isfinite(number := float(cell)) and abs(number) < 2**53):
        raise ValueError(cell)
    return number


def _int(cell: Any) -> int:
    if not (number := _float(cell)).is_integer():
        raise ValueError(cell)
    return int(number)


def _bool(cell: Any) -> bool:
    return _BOOLEANS[_text(cell).strip().lower()]


def instant(cell: Any) -> datetime:
    """Without a time zone if the cell has lost it. A date in figures is read day first, as in France."""
    if isinstance(cell, int | float):
        moment = _EXCEL_EPOCH + timedelta(seconds=round(cell * 86400))
    elif isinstance(cell, date):
        moment = datetime.fromisoformat(cell.isoformat())
    elif found := DAY_FIRST.fullmatch(text := " ".join(cell.split())):
        day, month, year, hour, minute, second = (int(part or 0) for part in found.groups())
        moment = datetime(year if year > 99 else 2000 + year, month, day, hour, minute, second)
    elif re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return instant(_float(text))
    else:
        moment = datetime.fromisoformat(text.replace("/", "-"))
    if not 1900 < moment.year < 9000:
        raise ValueError(cell)
    return moment


_PARSERS: dict[str, Callable[[Any], Any]] = {
    "id": _id,
    "text": _text,
    "int": _int,
    "float": _float,
    "bool": _bool,
    "instant": instant,
    "date": instant,
}
BAD_CELL = (ValueError, TypeError, LookupError, OverflowError, AttributeError)


@lru_cache(maxsize=256)
def parser(column: Column, guarded: bool) -> Callable[[Any], Any]:
    """Reads one cell of the column, or raises one of BAD_CELL.

    Cached, as a column repeats a few values: it is quicker, and equal texts share their memory.
    """
    categories = {value: value for value in column.values}
    base, optional = column.base, column.optional

    @lru_cache(maxsize=2048, typed=True)
    def parse(cell: Any) -> Any:
        if optional and not _text(cell).strip():
            return None
        if categories:
            return categories[cell.strip().lower()]
        value = _unguard(cell) if guarded and base == "text" else _PARSERS[base](cell)
        return tidy(value) if column.name in _TYPED_NAMES else value

    return parse


Id = Annotated[str, "id"]  # a code of the program's own, never blank
Day = Annotated[datetime, "date"]  # at midnight

_KINDS = {str: "text", int: "int", float: "float", bool: "bool", datetime: "instant", date: "instant"}


class Table:
    """A field with a default came after the first format: a file that lacks it is read with that default."""

    def __init__(
        self, row: Any, key: tuple[str, ...], description: str = "", *, optional: bool = False
    ) -> None:
        self.optional = optional  # a file that lacks the table is read as having no such rows
        self.description = description
        self.names: tuple[str, ...] = row._fields
        self.columns = tuple(
            _column(name, hint) for name, hint in get_type_hints(row, include_extras=True).items()
        )
        self.defaults: dict[str, Any] = row._field_defaults
        self.key: Callable[[Any], Any] = attrgetter(*key)  # what identifies a row, and orders the rows
        if any(column.optional for column in self.columns if column.name in key):
            self.key = partial(_missing_first, key)
        self.row = partial(tuple.__new__, row)  # from its values: `_make` without the cost of a Python call


def _missing_first(names: tuple[str, ...], row: Any) -> tuple[tuple[bool, Any], ...]:
    values = (getattr(row, name) for name in names)
    return tuple((value is not None, value) for value in values)


def _column(name: str, hint: Any) -> Column:
    """From `type`, or `Annotated[type, description]` with a kind or an enum of categories in between."""
    held, *details, description = get_args(hint) if get_origin(hint) is Annotated else (hint, "")
    base, *nullable = get_args(held) or [held]
    kind = details[0] if details else _KINDS[base]
    values = () if isinstance(kind, str) else tuple(map(str, kind))
    return Column(name, ("category" if values else kind) + "?" * len(nullable), description, values)
