"""The cells of an export's tables, row by row.

content.tabular holds a whole file in lists, which 20,000 games do not allow. It reads the rarer formats.
"""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from python_calamine import CalamineError, CalamineWorkbook

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, check_size, damaged, decode_text
from reglesdor.files.sheet_extents import xlsx_extent
from reglesdor.files.table_reader import read_sheets
from reglesdor.i18n import _
from reglesdor.results.merge.discovery import BAD_ZIP, MAX_UNPACKED, Export, File
from reglesdor.results.schema import TABLES

MAX_CELLS = 16_000_000  # rows × columns of one sheet
_SHEET = re.compile(rf"({'|'.join(TABLES)})(_\d+)?")
# A sheet in which one of these finds nothing stops before ZZ9999, or before O999999: it needs no measuring.
_CELL_BEYOND = [
    re.compile(rb'<c(?! r="[A-Z][A-Z]?\d{1,4}"|ol)'),
    re.compile(rb'<c(?! r="[A-O]\d{1,6}"|ol)'),
]
_PREFIXED_CELL = re.compile(rb":c[\s>]")
_SEPARATORS = ";,\t|"

Rows = Iterator[Sequence[Any]]


class Grid(NamedTuple):
    table: str
    place: str  # the sheet or file, for messages
    rows: Callable[[], Rows]  # from the first row, blank or not


def grids(export: Export) -> list[Grid]:
    if export.workbook:
        return _sheets(export.workbook)
    return [
        Grid(table, file.name.rpartition("/")[2], partial(_csv_rows, file, TABLES[table].names[0]))
        for table, file in export.tables.items()
    ]


def _csv_rows(file: File, first_column: str) -> Rows:
    text = decode_text(file.read(), file.name.rpartition("/")[2])
    # The separator is whichever one touches a heading that every version of the table has.
    beside = (
        rf"""(?:^|([{_SEPARATORS}]))[ "]*{first_column.replace("_", "[_ ]")}[ "]*(?:$|([{_SEPARATORS}]))"""
    )
    found = re.search(beside, text[:100_000], re.IGNORECASE | re.MULTILINE)
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline="")
    del text
    reader = csv.reader(lines, delimiter=(found and (found[1] or found[2])) or ";", skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        message = _('{name}, ligne {row} : guillemet (") mal fermé, ou cellule démesurée.')
        raise UserError(message.format(name=file.name.rpartition("/")[2], row=reader.line_num)) from None


def _table(sheet: str) -> str | None:
    found = _SHEET.fullmatch(sheet.strip().lower())
    return found[1] if found else None


def _sheets(file: File) -> list[Grid]:
    data = file.read()
    try:
        archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        if archive is None or "content.xml" in archive.namelist():
            sheets = read_sheets(data, file.name, fill_merged=False)
            return [Grid(t, sheet.name, sheet.rows.__iter__) for sheet in sheets if (t := _table(sheet.name))]
        members = archive.infolist()
        check_size(sum(member.file_size for member in members), file.name, MAX_UNPACKED)
        workbook = _calamine(file.name, partial(CalamineWorkbook.from_filelike, io.BytesIO(data)))
        found = [
            Grid(table, sheet, partial(_sheet_rows, workbook, sheet, file.name))
            for sheet in workbook.sheet_names
            if (table := _table(sheet))
        ]
        for member in members if found else ():
            if "worksheets/" in member.filename.lower():
                _check_extent(archive, member)
    except BAD_ZIP:
        raise damaged(file.name) from None
    return found


def _check_extent(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> None:
    """calamine allocates the rectangle up to the farthest cell, and dies if it cannot."""
    for beyond in _CELL_BEYOND:
        if not any(beyond.search(xml) or _PREFIXED_CELL.search(xml) for xml in _pieces(archive, member)):
            return
    rows = columns = 0
    for extent in map(xlsx_extent, _pieces(archive, member)):
        rows, columns = max(rows, extent.rows), max(columns, extent.columns)
        if rows * columns > MAX_CELLS:
            message = _(
                "Une feuille s’étend sur plus de {n} millions de cellules. "
                "Supprimez celles qui sont remplies loin du tableau."
            )
            raise UserError(message.format(n=MAX_CELLS // 1_000_000))


def _pieces(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """A sheet's XML, some whole rows at a time."""
    rest = b""
    with archive.open(member) as xml:
        while piece := xml.read(MB):
            whole, end, rest = (rest + piece).rpartition(b"row>")
            if len(rest) > 20 * MB:
                raise ValueError("a row without an end")
            yield whole + end


def _sheet_rows(workbook: CalamineWorkbook, name: str, file_name: str) -> Rows:
    sheet = _calamine(file_name, partial(workbook.get_sheet_by_name, name))
    return iter(sheet.iter_rows() if sheet.start else ())


def _calamine(file_name: str, call: Callable[[], Any]) -> Any:
    try:
        return call()
    except BaseException as error:
        # A Rust panic is not an Exception, and its class cannot be imported.
        if isinstance(error, (CalamineError, *BAD_ZIP)) or type(error).__name__ == "PanicException":
            raise damaged(file_name) from None
        raise
