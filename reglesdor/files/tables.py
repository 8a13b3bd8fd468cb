"""The one reader of tables as people save them: .xlsx, .ods, CSV and Markdown, told apart by their content.

`read_sheets` holds a whole file in lists. `stream_sheets` gives a larger one row by row.
"""

import csv
import datetime as dt
import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from html.parser import HTMLParser
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, check_size
from reglesdor.files.encodings import decode_text, detect_encoding, possible_encodings
from reglesdor.files.sheet_extents import Extent, Range, ods_extents, xlsx_extents
from reglesdor.files.zips import Zip, damaged
from reglesdor.i18n import _, formatting
from reglesdor.text import fold, tidy

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


_TOTAL = re.compile(r"(sous |grand )?(total|totaux|subtotal|effectif)\b.*")
_STAMP = re.compile(
    r"(edite|imprime|extrait|exporte|genere|arrete|mis a jour|mise a jour|situation|extraction|edition)e?"
    r" (le|au|du|en|par) .*\d.*|(printed|exported|generated|updated) (on|at) .*|page \d+( (sur|of))?( \d+)?"
)


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(fold(text)))


def is_stamp(text: str) -> bool:
    """« Édité le 05/12/2026 », « Page 1/3 »."""
    return bool(_STAMP.fullmatch(fold(text)))


# For each column, the headings that people give it. Case, accents and punctuation are ignored;
# a final * accepts any further words.
Headings = Mapping[str, Collection[str]]

HEADER_ROWS = 50  # how far down a header is looked for
_folded_alias = lru_cache(maxsize=2048)(fold)  # the same for every file of a folder


@dataclass(frozen=True)
class Header:
    row: int  # from 1
    columns: dict[str, int]  # key of the headings: index in a row
    repeated: dict[int, str]  # further columns that bear a heading already taken


def find_header(
    rows: Iterable[Sequence[object]], headings: Headings, required: Iterable[str] = ()
) -> Header | None:
    """The row near the top that bears the most headings, the required ones among them."""
    keys, needed = _Keys(headings), set(required)
    best = None
    for number, row in enumerate(islice(rows, HEADER_ROWS), 1):
        header = keys.header(number, row)
        if needed <= header.columns.keys() and len(header.columns) > (len(best.columns) if best else 0):
            best = header
            if len(header.columns) == len(headings):
                break
    return best


class _Keys:
    def __init__(self, headings: Headings) -> None:
        pairs = [(alias, key) for key, aliases in headings.items() for alias in aliases]
        self.exact = {_folded_alias(alias): key for alias, key in pairs}
        prefixes = [(_folded_alias(alias) + " ", key) for alias, key in pairs if alias.endswith("*")]
        self.prefixes = sorted(prefixes, key=lambda pair: -len(pair[0]))

    def header(self, number: int, row: Sequence[object]) -> Header:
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


Cell = str | int | float | bool | dt.date | dt.time | dt.timedelta  # "" when empty

_ODS_TAGS_PER_CELL = 5
_ODS_UNPACKED = 300 * MB
_SEPARATORS = ";\t,|"
_ANKI_SEPARATORS = {
    "#separator:tab": "\t",
    "#separator:semicolon": ";",
    "#separator:comma": ",",
    "#separator:pipe": "|",
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_RIGHTS_MANAGED = "DRMEncryptedDataSpace".encode("utf-16-le")  # a stream that only such a file has


@dataclass(frozen=True)
class Limits:
    size: int = 20 * MB
    unpacked: int = 100 * MB
    rows: int = 50_000
    columns: int = 250
    cells: int = 3_000_000  # rows × columns, over all sheets


@dataclass(frozen=True)
class Sheet:
    name: str  # "" for a CSV file
    rows: list[list[Cell]]  # untidied and all as wide; rows[0][0] is A1, so row n is rows[n - 1]
    hidden: bool = False
    separator: str = ""  # of a CSV file
    encodings: Sequence[str] = ()  # of a CSV file: the one that was used, then the others that it may have
    outside: Mapping[int, str] = field(default_factory=dict)  # rows that the file sets apart, and why

    def find_header(self, headings: Headings, required: Iterable[str] = ()) -> Header | None:
        return find_header(self.rows, headings, required)

    def records(self, header: Header) -> Iterator[tuple[int, dict[str, Cell]]]:
        """Each row under the header, with its number, unless it is blank or repeats the header."""
        titles = self.rows[header.row - 1] if header.row else None
        for number, row in enumerate(self.rows[header.row :], header.row + 1):
            cells = {key: row[index] for key, index in header.columns.items()}
            if row != titles and any(map(cell_text, cells.values())):
                yield number, cells


class SheetStream(NamedTuple):
    name: str  # "" for a CSV file
    rows: Callable[[], Iterator[Sequence[Cell]]]  # from the first row, blank or not; of any width


def cell_text(cell: Cell, language: str = "fr") -> str:
    """A cell on one tidy line, as a spreadsheet in that language shows it: 112, 0,5, Vrai."""
    if isinstance(cell, str):
        return tidy(cell)
    if isinstance(cell, bool):
        return formatting.truth(cell, language)
    if isinstance(cell, int | float):
        return f"{cell:.15g}".replace(".", formatting.symbols(language).decimal)
    if isinstance(cell, dt.datetime) and cell.time() != dt.time():
        return cell.strftime("%d/%m/%Y %H:%M")
    if isinstance(cell, dt.date):
        return cell.strftime("%d/%m/%Y")
    return str(cell).removesuffix(":00")


class _Text(HTMLParser):
    text = ""

    def handle_data(self, data: str) -> None:
        self.text += data

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("br", "p", "div", "li"):
            self.text += " "


def without_html(text: str) -> str:
    """« <80 dB> » is no tag, and stays."""
    parser = _Text()
    parser.feed(text)
    parser.close()
    return tidy(parser.text)


def holds_html(text: str) -> bool:
    return any(mark in text.lower() for mark in ("</", "<br", "&nbsp;", "&amp;", "&#"))


def column_letter(index: int) -> str:
    """A for 0, AA for 26."""
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def is_workbook(data: bytes) -> bool:
    """Or any other zip or Office file: anything but text."""
    return data.startswith((b"PK\x03\x04", _OLD_OFFICE))


def is_ods(archive: Zip) -> bool:
    return "content.xml" in archive.sizes


def read_sheets(
    data: bytes,
    name: str,
    limits: Limits | None = None,
    *,
    headings: Headings | None = None,
    fill_merged: bool = True,
    encoding: str = "",
) -> list[Sheet]:
    """Every sheet of a workbook, or the one sheet of a CSV file. UserError if unreadable or past a limit.

    `headings` settles a CSV file's separator. `fill_merged` repeats a merged cell down the rows it covers.
    A CSV file's `encoding` is detected unless it is given.
    """
    limits = limits or Limits()
    check_size(len(data), name, limits.size)
    if is_workbook(data):
        return list(_Workbook(data, name, limits).whole_sheets(fill_merged))
    return [_whole_csv(data, name, limits, headings or {}, encoding or detect_encoding(data, name))]


def sheets_in_turn(data: bytes, name: str, limits: Limits, headings: Headings) -> Iterator[Sheet]:
    """As `read_sheets`, but the sheets that nobody asks for cost nothing and count towards no limit."""
    check_size(len(data), name, limits.size)
    if is_workbook(data):
        return _Workbook(data, name, limits).whole_sheets(True)
    return iter(read_sheets(data, name, limits, headings=headings))


def stream_sheets(data: bytes, name: str, limits: Limits, headings: Headings) -> list[SheetStream]:
    """A sheet is read only when its rows are asked for. A stray quote is let through: count the rows."""
    check_size(len(data), name, limits.size)
    if is_workbook(data):
        book = _Workbook(data, name, limits)
        return [SheetStream(sheet, partial(book.rows, sheet)) for sheet in book.hidden]
    return [SheetStream("", lambda: _open_csv(decode_text(data, name), name, headings, strict=False)[1])]


def _closed_to_us(data: bytes, name: str) -> UserError:
    """An .xls file, a password and a sensitivity label all use Office's old container."""
    if _RIGHTS_MANAGED in data:
        message = _(
            "{name} : ce classeur est chiffré par une étiquette de confidentialité (SharePoint ou "
            "Microsoft 365). Choisissez dans Excel une étiquette sans chiffrement, ou demandez au service "
            "informatique que ce dossier ne chiffre pas ses fichiers."
        )
    else:
        message = _(
            "{name} : ancien format Office, ou fichier protégé par un mot de passe. "
            "Enregistrez-le en .xlsx, sans mot de passe."
        )
    return UserError(message.format(name=name))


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


def _measure(archive: Zip, limits: Limits) -> dict[str, Extent]:
    name = archive.name
    if is_ods(archive):  # whose sheets are all loaded at once
        archive.check(min(limits.unpacked, _ODS_UNPACKED))
        content = archive.read("content.xml")
        if content.count(b"<") > _ODS_TAGS_PER_CELL * limits.cells:
            raise _too_large(name, limits)
        extents = ods_extents(content, name)
        _check_extents(extents.values(), name, limits)
    else:
        archive.check(limits.unpacked)
        extents = xlsx_extents(archive, limits.cells)
        for extent in extents.values():
            _check_extents([extent], name, limits)
    if not extents:
        raise UserError(_("{name} : ce fichier n’est pas un classeur .xlsx ou .ods.").format(name=name))
    return extents


@contextmanager
def _calamine(name: str) -> Iterator[None]:
    """Blames the file only for what means damage. Calamine's other errors refuse a call of ours."""
    from python_calamine import CalamineError, PasswordError, WorksheetNotFound, XmlError, ZipError

    # Exact types: every refusal derives from CalamineError. Sheets are asked for by the file's own names.
    damage = (CalamineError, PasswordError, WorksheetNotFound, XmlError, ZipError, OSError)
    try:
        yield
    except BaseException as error:
        # A Rust panic is not an Exception, and its class cannot be imported.
        if type(error) in damage or type(error).__name__ == "PanicException":
            raise damaged(name) from None
        raise


class _Workbook:
    def __init__(self, data: bytes, name: str, limits: Limits) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        if data.startswith(_OLD_OFFICE):
            raise _closed_to_us(data, name)
        self.name, self.limits = name, limits
        archive = Zip(data, name)
        self.is_ods = is_ods(archive)
        self.extents = _measure(archive, limits)
        with _calamine(name):
            self.book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = (each for each in self.book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet)
        self.hidden = {sheet.name: sheet.visible != SheetVisibleEnum.Visible for sheet in sheets}

    def _sheet(self, name: str, with_merged: bool) -> "CalamineSheet":
        import python_calamine

        # Version 0.12 warns unless it is given this keyword, which earlier ones refuse.
        asks = hasattr(python_calamine, "MergedCellsNotLoaded")
        options = {"load_merged_cells": with_merged} if asks else {}
        return self.book.get_sheet_by_name(name, **options)

    def rows(self, name: str) -> Iterator[Sequence[Cell]]:
        with _calamine(self.name):
            sheet = self._sheet(name, with_merged=False)
            return iter(sheet.iter_rows() if sheet.start else ())

    def whole_sheets(self, fill_merged: bool) -> Iterator[Sheet]:
        seen = []
        for name, hidden in self.hidden.items():
            with _calamine(self.name):
                sheet = self._sheet(name, with_merged=not self.is_ods)
                seen.append(Extent(sheet.end[0] + 1, sheet.end[1] + 1) if sheet.end else Extent())
                _check_extents(seen, self.name, self.limits)
                rows: list[list[Cell]] = sheet.to_python(skip_empty_area=False)
            if fill_merged:
                merged = self.extents.get(name, Extent()).merged if self.is_ods else sheet.merged_cell_ranges
                _fill(rows, merged or ())
            yield Sheet(name, rows, hidden)


def _fill(rows: list[list[Cell]], merged: Iterable[Range]) -> None:
    # Down only: a title merged across the table must not look like a row of values.
    filled_to: dict[int, int] = {}
    for (top, left), (bottom, _right) in sorted(merged):
        if filled_to.get(left, -1) < top < len(rows) and left < len(rows[top]):
            filled_to[left] = bottom
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]


def _csv_rows(text: str, name: str, separator: str, strict: bool = True) -> Iterator[list[str]]:
    # StringIO would hold four bytes a character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline="")
    del text
    count = 0
    try:
        for row in csv.reader(lines, delimiter=separator, strict=strict, skipinitialspace=True):
            count += 1
            yield row
    except csv.Error:
        message = _('{name}, ligne {row} : guillemet (") mal fermé, ou cellule démesurée.')
        raise UserError(message.format(name=name, row=count + 1)) from None


def _separator(text: str, headings: Headings) -> str:
    merits = {}
    for separator in _SEPARATORS:
        rows: list[list[str]] = []
        with suppress(UserError):
            rows.extend(islice(_csv_rows(text[:100_000], "", separator), HEADER_ROWS))
        known = len(header.columns) if headings and (header := find_header(rows, headings)) else 0
        if known == len(headings) > 1:
            return separator
        widths = Counter(len(row) for row in rows if len(row) > 1)
        merits[separator] = known, max((count * count * width for width, count in widths.items()), default=0)
    return max(merits, key=merits.__getitem__)


def _open_csv(text: str, name: str, headings: Headings, strict: bool) -> tuple[str, Iterator[list[str]]]:
    if declared := re.match(r'"?sep=([^\n"])"?[;,\t ]*\n', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]  # Excel does not number that line either
    else:
        separator = _separator(text, headings)
    return separator, _csv_rows(text, name, separator, strict)


def _is_markdown_rule(line: str) -> bool:
    return "|" in line and "--" in line and not line.strip("|-: \t")


def _markdown_row(line: str) -> list[str]:
    if _is_markdown_rule(line):
        return []
    cells = line.strip().replace("\\|", "\0").removeprefix("|").removesuffix("|").split("|")
    return [cell.replace("\0", "|").replace("**", "").replace("<br>", "\n").strip() for cell in cells]


def _text_rows(text: str, name: str, headings: Headings) -> tuple[str, Iterator[list[str]], list[int]]:
    """The separator, the rows, and the numbers of those that are no part of the table."""
    lines = text.split("\n")
    if any(map(_is_markdown_rule, lines[:HEADER_ROWS])):
        return "|", map(_markdown_row, lines), [n for n, line in enumerate(lines, 1) if "|" not in line]
    if not (separator := _ANKI_SEPARATORS.get(lines[0].lower())):
        return *_open_csv(text, name, headings, strict=True), []
    rows = _csv_rows(text, name, separator)  # Anki's export opens with its settings
    if "#html:true" in lines:
        rows = (list(map(without_html, row)) for row in rows)
    return separator, rows, [n for n, line in enumerate(lines[:10], 1) if line.startswith("#")]


def _whole_csv(data: bytes, name: str, limits: Limits, headings: Headings, encoding: str) -> Sheet:
    separator, lines, apart = _text_rows(decode_text(data, name, encoding), name, headings)
    rows: list[list[Cell]] = []
    width = 0
    for row in islice(lines, limits.rows + 1):
        while row and not row[-1]:
            row.pop()
        width = max(width, len(row))
        rows.append(list(row))
        if width > limits.columns:
            break
    _check_extents([Extent(len(rows), width)], name, limits)
    for cells in rows:
        cells.extend([""] * (width - len(cells)))
    others = [each for each in possible_encodings(data) if each != encoding]
    outside = dict.fromkeys(apart, _("hors du tableau."))
    return Sheet("", rows, separator=separator, encodings=[encoding, *others], outside=outside)
