"""How far a workbook's cells reach, found before it is opened.

calamine allocates the whole rectangle between the first and the last cell, and running out of memory there
kills the process. A file of 2 kB can ask for 17 billion cells.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from xml.parsers import expat

from reglesdor.files.disk import MB
from reglesdor.files.zips import Zip, damaged

Range = tuple[tuple[int, int], tuple[int, int]]  # (row, column) of two corners, from 0

# A sheet in which one of these finds nothing stops before ZZ9999, or before O999999: so many cells at most.
_CELL_BEYOND = {
    re.compile(rb'<c(?! r="[A-Z][A-Z]?\d{1,4}"|ol)'): 702 * 9999,
    re.compile(rb'<c(?! r="[A-O]\d{1,6}"|ol)'): 15 * 999_999,
}
_PREFIXED_CELL = re.compile(rb":c[\s>]")
_CELL = rb"<(?:\w+:)?c"
_FILLED = re.compile(_CELL + rb"""\s(?:[^<>]*?\s)??r\s*=\s*["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]*(?<!/)>""")
_UNNUMBERED = re.compile(_CELL + rb"(?:>|\s(?!r=)(?![^<>]*\sr\s*=))")
_ROW_NUMBER = re.compile(rb"""row\s[^<>]*?\br\s*=\s*["'](\d{1,12})""")
_NUMBERS = ("float", "percentage", "currency", "time")
_FLOATING = ("office:annotation", "draw:frame", "draw:custom-shape")  # tied to a cell, but not its text


@dataclass
class Extent:
    rows: int = 0
    columns: int = 0
    characters: int = 0  # once repeated cells are expanded
    merged: list[Range] = field(default_factory=list)
    shown: list[tuple[range, range, list[str]]] = field(default_factory=list)  # numbers: rows, columns, text


def xlsx_extents(archive: Zip, harmless: int) -> dict[str, Extent]:
    """By member. A sheet that plainly has at most `harmless` cells is not scanned: its extent is nil."""
    shared = (member for member in archive.sizes if member.lower().endswith("sharedstrings.xml"))
    pieces = (xml for member in shared for xml in archive.pieces(member, b"si>"))
    longest = max((max(map(len, xml.split(b"si>"))) for xml in pieces), default=0)
    extents, characters = {}, 0
    for member, size in archive.sizes.items():
        small = [archive.read(member)] if size < MB else None  # unpacked only once
        if not any(b"sheetData" in xml for xml in small or archive.pieces(member, b">")):
            continue
        bounds = [beyond for beyond, cells in _CELL_BEYOND.items() if cells <= harmless]
        for xml in small or archive.pieces(member, b"row>"):
            characters += longest * xml.count(b't="s"')
            bounds = [each for each in bounds if not each.search(xml)]
            if bounds and _PREFIXED_CELL.search(xml):
                bounds = []
        extents[member] = Extent() if bounds else _scan(small or archive.pieces(member, b"row>"))
        extents[member].characters = characters
    return extents


def _scan(pieces: Iterable[bytes]) -> Extent:
    extent, unnumbered_rows = Extent(), 0
    for xml in pieces:
        if _UNNUMBERED.search(xml):
            rows = xml.split(b"row>")
            unnumbered_rows += len(rows)
            extent.rows = max([extent.rows, *map(int, _ROW_NUMBER.findall(xml))])
            extent.columns = max(extent.columns, *(len(_UNNUMBERED.findall(row)) for row in rows))
        if cells := _FILLED.findall(xml):
            columns, numbers = map(set, zip(*cells, strict=True))
            extent.rows = max(extent.rows, *map(int, numbers))
            extent.columns = max(extent.columns, *map(_column_number, columns))
    extent.rows += unnumbered_rows
    return extent


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**power for power, letter in enumerate(reversed(letters.upper())))


class _OdsScan:
    def __init__(self, keep_shown: bool) -> None:
        self.keep_shown = keep_shown
        self.shown: list[str] | None = None  # of the current cell
        self.in_comment = False
        self.sheets: dict[str, Extent] = {}
        self.extent = Extent()
        self.row = self.column = 0  # just past the current row and cell
        self.row_copies = self.copies = 1

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        def count(attribute: str) -> int:
            return abs(int(attributes.get(attribute, 1)))

        if tag == "table:table":
            self.extent = self.sheets.setdefault(attributes.get("table:name", ""), Extent())
            self.row = 0
        elif tag == "table:table-row":
            self.row_copies = count("table:number-rows-repeated")
            self.row, self.column = self.row + self.row_copies, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            top, left, repeats = self.row - 1, self.column, count("table:number-columns-repeated")
            self.column += repeats
            self.copies = repeats * self.row_copies
            height, width = count("table:number-rows-spanned"), count("table:number-columns-spanned")
            if height * width > 1:
                self.extent.merged.append(((top, left), (top + height - 1, left + width - 1)))
            self.shown = None
            if self.keep_shown and attributes.get("office:value-type") in _NUMBERS:
                self.shown = []
                rows = range(self.row - self.row_copies, self.row)
                self.extent.shown.append((rows, range(left, self.column), self.shown))
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                self.extent.rows, self.extent.columns = self.row, max(self.extent.columns, self.column)
                self.text(attributes.get("office:string-value", ""))
        elif tag == "text:s":
            self.extent.characters += count("text:c") * self.copies
            self.text(" ")
        elif tag in _FLOATING:
            self.in_comment = True

    def end(self, tag: str) -> None:
        self.in_comment = self.in_comment and tag not in _FLOATING
        if tag == "table:table-cell":
            self.shown = None

    def text(self, text: str) -> None:
        if self.shown is not None and not self.in_comment:
            self.shown.append(text)
        self.extent.characters += len(text) * self.copies


def _refuse_entity(*declaration: object) -> None:
    raise ValueError("entity declaration")


def ods_extents(xml: bytes, name: str, keep_shown: bool = False) -> dict[str, Extent]:
    """By sheet name, with the merged cells, which calamine does not give."""
    scan, parser = _OdsScan(keep_shown), expat.ParserCreate()
    if keep_shown:
        parser.EndElementHandler = scan.end
    parser.StartElementHandler, parser.CharacterDataHandler = scan.start, scan.text
    parser.EntityDeclHandler = _refuse_entity
    try:
        parser.Parse(xml, True)
    except (expat.ExpatError, LookupError, ValueError):  # bad XML, an unknown encoding, a count that is none
        raise damaged(name) from None
    return scan.sheets
