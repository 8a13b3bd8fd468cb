"""Cells that calamine does not read as they show: « 10 km/h » is stored as 10, and #REF! reads as empty."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from reglesdor.content.formats.sheets.number_formats import BUILT_IN, shown
from reglesdor.errors import UserError
from reglesdor.files.sheet_extents import column_number, ods_extents
from reglesdor.files.table_reader import Cell, Sheet, cell_text
from reglesdor.i18n import _
from reglesdor.text import tidy

UNKNOWN_FORMAT = "#FORMAT!"  # stands for a number whose format is not understood
_ERROR = "#ERROR!"
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_LARGEST_PART = 10_000_000

_Mark = tuple[str, int, int, str]  # sheet, row, column, and the text that the cell shows


def _xlsx_text(cell: Element, code: str | None, language: str) -> str | None:
    if cell.get("t") == "e":
        return _ERROR
    if code == "General" or cell.get("t", "n") != "n" or not (stored := cell.findtext("{*}v")):
        return None
    try:
        return UNKNOWN_FORMAT if code is None else shown(float(stored), code, language)
    except (ValueError, ArithmeticError, LookupError):
        return UNKNOWN_FORMAT


def _xlsx_marks(archive: zipfile.ZipFile, language: str) -> Iterator[_Mark]:
    def part(name: str) -> Element:
        if name not in archive.namelist():
            return Element("absent")
        if archive.getinfo(name).file_size > _LARGEST_PART:  # read without it, « 10 km/h » would be « 10 »
            raise UserError(_("Ce classeur est trop lourd : copiez les questions dans un classeur neuf."))
        root: Element = ElementTree.fromstring(archive.read(name))
        return root

    styles = part("xl/styles.xml")
    known = {str(number): code for number, code in BUILT_IN.items()} | {
        each.get("numFmtId", ""): each.get("formatCode") or "General"
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    formats = (style.get("numFmtId", "0") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    codes = {str(index): known.get(each) for index, each in enumerate(formats)}
    targets = {link.get("Id"): link.get("Target", "") for link in part("xl/_rels/workbook.xml.rels")}
    for sheet in part("xl/workbook.xml").iterfind(".//{*}sheet"):
        target = targets.pop(sheet.get(_RELATION), "")
        for cell in part(target[1:] if target.startswith("/") else f"xl/{target}").iterfind(".//{*}c[@r]"):
            if (text := _xlsx_text(cell, codes.get(cell.get("s", "0"), "General"), language)) is not None:
                letters = cell.attrib["r"].rstrip("0123456789")
                row, column = int(cell.attrib["r"].removeprefix(letters)), column_number(letters[:4].encode())
                yield sheet.get("name", ""), row - 1, column - 1, text


def _marks(data: bytes, language: str) -> Iterator[_Mark]:
    with suppress(ParseError, ValueError, LookupError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            for name, extent in ods_extents(archive.read("content.xml"), "", keep_shown=True).items():
                for rows, columns, pieces in extent.shown:
                    if text := tidy("".join(pieces)):
                        yield from ((name, row, column, text) for row in rows for column in columns)
        else:
            yield from _xlsx_marks(archive, language)


def _adds_nothing(text: str, cell: Cell, language: str) -> bool:
    """« 2,00 » stays a number, as it may be that of a rule or of the right choice."""
    plain = cell_text(cell, language).replace(",", ".")
    return re.sub(r"\.0+$", "", text.replace(",", ".")) == plain


def restore_displayed(sheets: list[Sheet], data: bytes, language: str) -> None:
    """Rewrite those cells in place. `data` has passed the size checks, since `sheets` come from it."""
    by_name = {sheet.name: sheet.rows for sheet in sheets}
    for name, row, column, text in _marks(data, language):
        with suppress(LookupError):
            if not _adds_nothing(text, by_name[name][row][column], language):
                by_name[name][row][column] = text
