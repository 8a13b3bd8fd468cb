"""The one reader of tables as people save them: .xlsx, .ods and CSV, told apart by their content.

for sheet in read_sheets(data, "staff.csv", headings=HEADINGS):
    if header := sheet.find_header(HEADINGS, required=["name"]):
        for number, cells in sheet.records(header):
            name = cell_text(cells["name"])
"""

import csv
import datetime as dt
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, check_size, damaged, decode_text, unzip
from reglesdor.files.sheet_extents import Extent, Range, ods_extents, xlsx_extent
from reglesdor.i18n import _
from reglesdor.text import fold, tidy

Cell = str | int | float | bool | dt.date | dt.time | dt.timedelta  # "" when empty
# For each column, the headings that people give it. Case, accents and punctuation are ignored;
# a final * accepts any further words.
Headings = Mapping[str, Collection[str]]

_HEADER_ROWS = 50
_ODS_TAGS_PER_CELL = 5
_SEPARATORS = ";\t,|"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Limits:
    size: int = 20 * MB
    unpacked: int = 100 * MB
    rows: int = 50_000
    columns: int = 250
    cells: int = 3_000_000  # rows × columns, over all sheets


@dataclass(frozen=True)
class Header:
    row: int  # from 1
    columns: dict[str, int]  # key of the headings: index in a row
    repeated: dict[int, str]  # further columns that bear a heading already taken


@dataclass(frozen=True)
class Sheet:
    name: str  # "" for a CSV file
    rows: list[list[Cell]]  # untidied and all as wide; rows[0][0] is A1, so row n is rows[n - 1]
    hidden: bool = False
    separator: str = ""  # of a CSV file

    def find_header(self, headings: Headings, required: Iterable[str] = ()) -> Header | None:
        """The row near the top that bears the most headings, the required ones among them."""
        keys, needed = _Keys(headings), set(required)
        best = None
        for number, row in enumerate(self.rows[:_HEADER_ROWS], 1):
            header = keys.header(number, row)
            if needed <= header.columns.keys() and len(header.columns) > (len(best.columns) if best else 0):
                best = header
                if len(header.columns) == len(headings):
                    break
        return best

    def records(self, header: Header) -> Iterator[tuple[int, dict[str, Cell]]]:
        """Each row under the header, with its number, unless it is blank or repeats the header."""
        titles = self.rows[header.row - 1]
        for number, row in enumerate(self.rows[header.row :], header.row + 1):
            cells = {key: row[index] for key, index in header.columns.items()}
            if row != titles and any(map(cell_text, cells.values())):
                yield number, cells


class _Keys:
    def __init__(self, headings: Headings) -> None:
        pairs = [(alias, key) for key, aliases in headings.items() for alias in aliases]
        self.exact = {fold(alias): key for alias, key in pairs}
        prefixes = [(fold(alias) + " ", key) for alias, key in pairs if alias.endswith("*")]
        self.prefixes = sorted(prefixes, key=lambda pair: -len(pair[0]))

    def header(self, number: int, row: Sequence[Cell]) -> Header:
        texts = [(i, fold(cell[:200])) for i, cell in enumerate(row) if cell and isinstance(cell, str)]
        found = [(i, self.exact[text]) for i, text in texts if text in self.exact]
        for i, text in texts:
            if text not in self.exact:
                found += [(i, key) for prefix, key in self.prefixes if text.startswith(prefix)][:1]
        header = Header(number, {}, {})
        for index, key in found:
            if header.columns.setdefault(key, index) != index:
                header.repeated[index] = key
        return header


def cell_text(cell: Cell, language: str = "fr") -> str:
    """A cell on one tidy line, as a spreadsheet in that language shows it: 112, 0,5, Vrai."""
    french = language == "fr"
    if isinstance(cell, str):
        return tidy(cell)
    if isinstance(cell, bool):
        return ("Vrai" if cell else "Faux") if french else str(cell)
    if isinstance(cell, int | float):
        return f"{cell:.15g}".replace(".", "," if french else ".")
    if isinstance(cell, dt.datetime) and cell.time() != dt.time():
        return cell.strftime("%d/%m/%Y %H:%M")
    if isinstance(cell, dt.date):
        return cell.strftime("%d/%m/%Y")
    return str(cell).removesuffix(":00")


def column_letter(index: int) -> str:
    """A for 0, AA for 26."""
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def is_workbook(data: bytes) -> bool:
    """Or any other zip or Office file: anything but text."""
    return data.startswith((b"PK\x03\x04", _OLD_OFFICE))


def read_sheets(
    data: bytes,
    name: str,
    limits: Limits | None = None,
    *,
    headings: Headings | None = None,
    fill_merged: bool = True,
) -> list[Sheet]:
    """Every sheet of a workbook, or the one sheet of a CSV file. UserError if unreadable or past a limit.

    `headings` settles a CSV file's separator. `fill_merged` repeats a merged cell down the rows it covers.
    """
    limits = limits or Limits()
    check_size(len(data), name, limits.size)
    if data.startswith(_OLD_OFFICE):
        message = _(
            "{name} : ancien format Office, ou fichier protégé par un mot de passe. "
            "Enregistrez-le en .xlsx, sans mot de passe."
        )
        raise UserError(message.format(name=name))
    if is_workbook(data):
        return _read_workbook(data, name, limits, fill_merged)
    return [_read_csv(decode_text(data, name), name, limits, headings or {})]


def _too_large(name: str, limits: Limits) -> UserError:
    message = _(
        "{name} : tableau trop grand (au plus {rows} lignes, {columns} colonnes et {cells} cellules). "
        "Supprimez les cellules remplies loin du tableau."
    )
    return UserError(message.format(name=name, **vars(limits)))


def _check_extents(extents: Collection[Extent], name: str, limits: Limits) -> None:
    if (
        any(extent.rows > limits.rows or extent.columns > limits.columns for extent in extents)
        or sum(extent.rows * extent.columns for extent in extents) > limits.cells
        or sum(extent.characters for extent in extents) > 10 * limits.unpacked
    ):
        raise _too_large(name, limits)


def _measure(data: bytes, name: str, limits: Limits) -> dict[str, Extent]:
    extents: dict[str, Extent] = {}
    longest = uses = 0
    for member, content in unzip(data, name, limits.unpacked):
        if member == "content.xml":
            if content.count(b"<") > _ODS_TAGS_PER_CELL * limits.cells:
                raise _too_large(name, limits)
            extents |= ods_extents(content)
        elif member.lower().endswith("sharedstrings.xml"):
            longest = max(map(len, content.split(b"si>")))
        elif b"sheetData" in content:
            extents[member] = xlsx_extent(content)
            uses += content.count(b't="s"')
    if not extents:
        raise UserError(_("{name} : ce fichier n’est pas un classeur .xlsx ou .ods.").format(name=name))
    _check_extents([*extents.values(), Extent(characters=longest * uses)], name, limits)
    return extents


def _read_workbook(data: bytes, name: str, limits: Limits, fill_merged: bool) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    sheets, seen = [], []
    try:
        extents = _measure(data, name, limits)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_name(about.name)
            seen.append(Extent(sheet.end[0] + 1, sheet.end[1] + 1) if sheet.end else Extent())
            _check_extents(seen, name, limits)
            rows: list[list[Cell]] = sheet.to_python(skip_empty_area=False)
            if fill_merged:
                _fill(rows, sheet.merged_cell_ranges or extents.get(about.name, Extent()).merged)
            sheets.append(Sheet(about.name, rows, about.visible != SheetVisibleEnum.Visible))
    except (CalamineError, ValueError, OverflowError, OSError):
        raise damaged(name) from None
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # Rust's, which cannot be imported
            raise damaged(name) from None
        raise
    return sheets


def _fill(rows: list[list[Cell]], merged: Iterable[Range]) -> None:
    # Down only: a title merged across the table must not look like a row of values.
    filled_to: dict[int, int] = {}
    for (top, left), (bottom, _right) in sorted(merged):
        if filled_to.get(left, -1) < top < len(rows) and left < len(rows[top]):
            filled_to[left] = bottom
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, strict=True, skipinitialspace=True)


def _separator(text: str, headings: Headings) -> str:
    keys = _Keys(headings)

    def merit(separator: str) -> tuple[int, int]:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows.extend(islice(_csv_rows(text[:100_000], separator), _HEADER_ROWS))
        known = max((len(keys.header(0, row).columns) for row in rows), default=0) if headings else 0
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return known, max((count * count * width for width, count in widths.items()), default=0)

    return max(_SEPARATORS, key=merit)


def _read_csv(text: str, name: str, limits: Limits, headings: Headings) -> Sheet:
    if declared := re.match(r'"?sep=([^\n"])"?[;,\t ]*\n', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]  # Excel does not number that line either
    else:
        separator = _separator(text, headings)
    rows: list[list[Cell]] = []
    width = 0
    try:
        for row in islice(_csv_rows(text, separator), limits.rows + 1):
            while row and not row[-1]:
                row.pop()
            width = max(width, len(row))
            rows.append(list(row))
            if width > limits.columns:
                break
    except csv.Error:
        message = _('{name}, ligne {row} : guillemet (") mal fermé, ou cellule démesurée.')
        raise UserError(message.format(name=name, row=len(rows) + 1)) from None
    _check_extents([Extent(len(rows), width)], name, limits)
    for cells in rows:
        cells.extend([""] * (width - len(cells)))
    return Sheet("", rows, separator=separator)
