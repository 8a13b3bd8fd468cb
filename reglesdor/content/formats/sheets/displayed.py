"""Cells that calamine does not read as they show: « 50 % » is stored as 0.5, and #REF! reads as empty."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from reglesdor.files.sheet_extents import column_number, ods_extents
from reglesdor.files.table_reader import Sheet, cell_text

_PERCENT_FORMATS = {"9", "10"}  # built into Excel
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_LARGEST_PART = 10_000_000

_Mark = tuple[str, int, int, bool]  # sheet, row, column, and whether it is an error rather than a percentage


def _xlsx_marks(archive: zipfile.ZipFile) -> Iterator[_Mark]:
    def part(name: str) -> Element:
        if name not in archive.namelist() or archive.getinfo(name).file_size > _LARGEST_PART:
            return Element("absent")
        root: Element = ElementTree.fromstring(archive.read(name))
        return root

    styles = part("xl/styles.xml")
    custom = {
        f.get("numFmtId") for f in styles.iterfind(".//{*}numFmt") if f.get("formatCode", "").endswith("%")
    }
    formats = (style.get("numFmtId") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    percent = {str(index) for index, each in enumerate(formats) if each in custom or each in _PERCENT_FORMATS}
    targets = {link.get("Id"): link.get("Target", "") for link in part("xl/_rels/workbook.xml.rels")}
    for sheet in part("xl/workbook.xml").iterfind(".//{*}sheet"):
        target = targets.pop(sheet.get(_RELATION), "")
        for cell in part(target[1:] if target.startswith("/") else f"xl/{target}").iterfind(".//{*}c[@r]"):
            if cell.get("t") == "e" or cell.get("s") in percent:
                letters = cell.attrib["r"].rstrip("0123456789")
                row, column = int(cell.attrib["r"].removeprefix(letters)), column_number(letters[:4].encode())
                yield sheet.get("name", ""), row - 1, column - 1, cell.get("t") == "e"


def _marks(data: bytes) -> Iterator[_Mark]:
    with suppress(ParseError, ValueError, LookupError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            for name, extent in ods_extents(archive.read("content.xml")).items():
                for row, left, repeats in extent.percentages:
                    yield from ((name, row, column, False) for column in range(left, left + repeats))
        else:
            yield from _xlsx_marks(archive)


def restore_displayed(sheets: list[Sheet], data: bytes, language: str) -> None:
    """Rewrite those cells in place. `data` has passed the size checks, since `sheets` come from it."""
    by_name = {sheet.name: sheet.rows for sheet in sheets}
    for name, row, column, error in _marks(data):
        with suppress(LookupError):
            cell = by_name[name][row][column]
            if error:
                by_name[name][row][column] = "#ERROR!"
            elif isinstance(cell, int | float):
                by_name[name][row][column] = cell_text(cell * 100, language) + (
                    " %" if language == "fr" else "%"
                )
