"""Rows to typed DataFrames, each built once, and back to rows for the writers."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta, timezone
from functools import cache
from typing import Any

import pandas as pd

from reglesdor.files.row_types import Column, Table
from reglesdor.results.schema import ROW_COUNTS, TABLES, GameRows

_DTYPES = {
    "id": "str",
    "text": "str",
    "text?": "str",
    "int": "int64",
    "int?": "Int64",
    "float": "float64",
    "float?": "float64",
    "bool": "bool",
    "instant": "datetime64[us, UTC]",
    "date": "datetime64[us]",
    "date?": "datetime64[us]",
    "bool?": "boolean",
}
_CHUNK = 20_000


@cache
def dtype(column: Column) -> Any:
    """Looking a type up by its name costs pandas more than filling a game's column."""
    if column.values:
        return pd.CategoricalDtype(list(column.values))
    return pd.api.types.pandas_dtype(_DTYPES[column.kind])


def build_frames(games: Iterable[GameRows]) -> dict[str, pd.DataFrame]:
    """Oldest game first. Empties `games` as it goes, so that rows and frames are not all held at once."""
    ordered = sorted(games, key=lambda game: (game.session.started_at, game.session.session_id))
    cards = {card.wording: card for game in ordered for card in game.cards}
    frames = {
        "cards": frame_of(TABLES["cards"], sorted(cards.values())),
        "sessions": frame_of(TABLES["sessions"], [game.session for game in ordered]),
    }
    for name in ROW_COUNTS:
        lists = [getattr(game, name) for game in ordered]
        frames[name] = frame_of(TABLES[name], [row for rows in lists for row in rows])
        for rows in lists:
            rows.clear()
    return frames


def frame_of(table: Table, rows: Sequence[Sequence[object]]) -> pd.DataFrame:
    """A few thousand rows at a time: they then stay in the processor's cache from one column to the next."""
    parts = []
    for start in range(0, max(len(rows), 1), _CHUNK):
        values = list(zip(*rows[start : start + _CHUNK], strict=True)) or [()] * len(table.columns)
        typed = zip(table.columns, values, strict=True)
        parts.append({column.name: pd.array(each, dtype=dtype(column)) for column, each in typed})
    if len(parts) == 1:
        return pd.DataFrame(parts[0], copy=False)
    joined = {
        name: pd.concat([pd.Series(part.pop(name), copy=False) for part in parts], ignore_index=True)
        for name in table.names
    }
    return pd.DataFrame(joined, copy=False)


def file_rows(table: Table, frame: pd.DataFrame) -> Iterator[Sequence[object]]:
    """The schema's columns as plain values, None where missing, and the start as local ISO 8601 text.

    A spreadsheet has no time zones, and leaves that text alone when it saves the file again.
    """
    for start in range(0, len(frame), _CHUNK):
        chunk = frame.iloc[start : start + _CHUNK]
        columns = {name: _values(chunk[name]) for name in table.names}
        for name in (column.name for column in table.columns if column.base == "date"):
            columns[name] = [moment and moment.date() for moment in columns[name]]
        if "started_at" in columns:
            columns["started_at"] = [
                moment.astimezone(timezone(timedelta(minutes=offset))).isoformat()
                for moment, offset in zip(columns["started_at"], columns["utc_offset"], strict=True)
            ]
        yield from zip(*columns.values(), strict=True)


def _values(series: "pd.Series[Any]") -> list[Any]:
    return series.astype(object).where(series.notna(), None).tolist() if series.hasnans else series.tolist()
