"""Rows to typed DataFrames, each built once, and back to rows for the writers."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta, timezone
from typing import Any

import pandas as pd

from reglesdor.files.cell_values import Column
from reglesdor.results.named_rows import GameRows, Row
from reglesdor.results.schema import ROW_COUNTS, TABLES

_DTYPES = {
    "id": "str",
    "text": "str",
    "text?": "str",
    "int": "int64",
    "int?": "Int64",
    "float": "float64",
    "bool": "bool",
    "instant": "datetime64[us, UTC]",
    "date": "datetime64[us]",
}
_STARTED_AT, _UTC_OFFSET = map(TABLES["sessions"].names.index, ("started_at", "utc_offset"))
_CHUNK = 20_000


def dtype(column: Column) -> Any:
    return pd.CategoricalDtype(list(column.values)) if column.values else _DTYPES[column.kind]


def build_frames(games: Iterable[GameRows]) -> dict[str, pd.DataFrame]:
    """Oldest game first. Empties `games` as it goes, so that rows and frames are not all held at once."""
    ordered = sorted(games, key=lambda game: (game["sessions"][0][_STARTED_AT], game["sessions"][0][0]))
    cards = {row[0]: row for game in ordered for row in game.pop("cards")}
    frames = {"cards": _frame("cards", sorted(cards.values()))}
    for name in ("sessions", *ROW_COUNTS):
        frames[name] = _frame(name, [row for game in ordered for row in game.pop(name)])
    return frames


def _frame(name: str, rows: Sequence[Row]) -> pd.DataFrame:
    columns = {
        column.name: pd.Series([row[index] for row in rows], dtype=dtype(column))
        for index, column in enumerate(TABLES[name].columns)
    }
    return pd.DataFrame(columns, copy=False)


def file_rows(name: str, frame: pd.DataFrame) -> Iterator[Row]:
    """The schema's columns as plain values, None where missing, and the start as local ISO 8601 text.

    A spreadsheet has no time zones, and leaves that text alone when it saves the file again.
    """
    for start in range(0, len(frame), _CHUNK):
        chunk = frame.iloc[start : start + _CHUNK]
        columns = [_values(chunk[column]) for column in TABLES[name].names]
        if name == "sessions":
            columns[_STARTED_AT] = [
                moment.astimezone(timezone(timedelta(minutes=offset))).isoformat()
                for moment, offset in zip(columns[_STARTED_AT], columns[_UTC_OFFSET], strict=True)
            ]
            day = TABLES[name].names.index("date")
            columns[day] = [moment.date() for moment in columns[day]]
        yield from zip(*columns, strict=True)


def _values(series: "pd.Series[Any]") -> list[Any]:
    return series.astype(object).where(series.notna(), None).tolist() if series.hasnans else series.tolist()
