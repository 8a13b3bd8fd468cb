"""Telling an earlier export, of any version, from a user's own file of the same name."""

import re
from pathlib import Path

import pandas as pd

from reglesdor.files.disk import MB, read_file
from reglesdor.files.table_reader import Limits, is_workbook, stream_sheets
from reglesdor.files.zips import Zip
from reglesdor.results.schema import FILE_TABLES, TABLES

_LIMITS = Limits(1000 * MB, 4000 * MB, rows=1_048_576, columns=16_384, cells=16_000_000)
_GAME_ID = re.compile(r"[0-9a-f]{32}")
_ALWAYS = {name for name, table in TABLES.items() if not table.optional}
_OTHER_SHEETS = 2  # the summary and the dictionary: a third is somebody's work


def is_exported_workbook(data: bytes) -> bool:
    if not is_workbook(data):
        return False
    names = [re.sub(r"_\d+$", "", sheet.name) for sheet in stream_sheets(data, "", _LIMITS, {})]
    return set(names) >= _ALWAYS and sum(name not in FILE_TABLES for name in names) <= _OTHER_SHEETS


def is_exported_zip(data: bytes) -> bool:
    members = Zip(data, "").sizes.keys()
    return {f"{name}.csv" for name in _ALWAYS} <= members <= {f"{name}.csv" for name in FILE_TABLES}


def exported_games(path: Path) -> set[str]:
    """The ids in a recognised workbook, zip or `sessions` table. None if there is no such file."""
    if not path.is_file() or not (data := read_file(path, _LIMITS.size)):
        return set()
    if data.startswith(b"PAR1"):
        return set(pd.read_parquet(path, columns=["session_id"])["session_id"])
    if path.suffix.lower() == ".zip":
        data = Zip(data, path.name).read("sessions.csv")
    sheets = stream_sheets(data, path.name, _LIMITS, {})
    rows = next(sheet.rows() for sheet in sheets if sheet.name in ("", "sessions"))
    return {cell for row in rows for cell in row if isinstance(cell, str) and _GAME_ID.fullmatch(cell)}


def is_exported_table(name: str, data: bytes) -> bool:
    """A CSV file names its columns on its first line, and a Parquet file at its end."""
    table = FILE_TABLES[name]
    heading = data[-100_000:] if data.startswith(b"PAR1") else data[:2000].partition(b"\n")[0]
    return all(column.encode() in heading for column in table.names if column not in table.defaults)
