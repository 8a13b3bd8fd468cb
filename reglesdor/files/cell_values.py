"""A value as a file spells it, and back, whatever a spreadsheet made of it in between."""

import math
import re
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from reglesdor.text import tidy

_BOOLEANS = {"true": True, "vrai": True, "1": True, "false": False, "faux": False, "0": False}
# What a spreadsheet that opens a CSV would run as a formula, or turn into a number, a date or a boolean.
_REINTERPRETED = re.compile(
    r"""\s*[=+\-@'#] | [\t\r] | (true|false|vrai|faux)$
    | (?=.*\d) ([\d\s.,:/%€$£()e+\-] | [ap]m | (jan|f[eé][bv]|ma[riy]|a[pv]r|ju[inl]|a[ou]|sep|oct|nov|d[eé]c)
                                               [a-zû]{0,6})++$""",
    re.IGNORECASE | re.VERBOSE,
)
_DAY_FIRST = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)(?:\s+(\d\d?)[:h](\d\d)(?::(\d\d))?)?")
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


def _instant(cell: Any) -> datetime:
    """Without a time zone if the cell has lost it. A date in figures is read day first, as in France."""
    if isinstance(cell, int | float):
        moment = _EXCEL_EPOCH + timedelta(seconds=round(cell * 86400))
    elif isinstance(cell, date):
        moment = datetime.fromisoformat(cell.isoformat())
    elif found := _DAY_FIRST.fullmatch(text := " ".join(cell.split())):
        day, month, year, hour, minute, second = (int(part or 0) for part in found.groups())
        moment = datetime(year if year > 99 else 2000 + year, month, day, hour, minute, second)
    elif re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return _instant(_float(text))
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
    "instant": _instant,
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
