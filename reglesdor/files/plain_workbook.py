"""A small workbook exactly as `table_writer` left it, read in a third of calamine's time.

Thousands of them make a year's results. Whatever is spelt in any other way raises `NotPlain`, and is
calamine's to read or to refuse: nothing here judges a file.
"""

import re
from datetime import date, timedelta
from functools import cache
from itertools import product
from string import ascii_uppercase
from typing import Any

from reglesdor.files.disk import MB
from reglesdor.files.zips import Zip

MAX_UNPACKED = 1 * MB

_LETTERS = [*ascii_uppercase, *map("".join, product("AB", ascii_uppercase))]
_SHEET = re.compile(r'<sheet name="([^"&<]+)" sheetId="\d+" r:id="(\w+)"/>')
_TARGET = re.compile(r'<Relationship Id="(\w+)" Type="[^"]+/worksheet" Target="(worksheets/\w+\.xml)"/>')
_DIMENSION = re.compile(r'<dimension ref="A1:([AB]?[A-Z])\d+"/>')
_ESCAPE = re.compile(r"_x[0-9A-Fa-f]{4}_")
_OTHER_ENTITY = re.compile(r"&(?!amp;|lt;|gt;)")
_VALUE = re.compile(r'(?: s="([0-9]{1,4})")?( t="s")?><v>(-?[0-9]{1,20}(?:\.[0-9]+)?(?:[Ee][+-][0-9]+)?)<')
_NUMBER_FORMAT = re.compile(r'<xf numFmtId="(\d+)"')
_DAY_FORMAT = '<numFmt numFmtId="164" formatCode="dd/mm/yyyy"/>'
_DAYS = range(61, 2_958_466)  # from March 1900, before which Excel counts a day too many, to 9999

# Cells by their XML. These and the first texts are most of a table, and are known without being parsed.
_COMMON: dict[str | None, Any] = {None: "", ' t="b"><v>0<': False, ' t="b"><v>1<': True} | {
    f"><v>{number}<": float(number) for number in range(-5, 60)
}
_TEXTS = [f' t="s"><v>{index}<' for index in range(1000)]


class NotPlain(Exception):
    pass


class PlainWorkbook:
    def __init__(self, archive: Zip) -> None:
        if sum(archive.sizes.values()) > MAX_UNPACKED or "content.xml" in archive.sizes:
            raise NotPlain
        self.members = {member: archive.read(member) for member in archive.sizes}
        book = self._xml("workbook.xml")
        sheets, targets = _SHEET.findall(book), dict(_TARGET.findall(self._xml("_rels/workbook.xml.rels")))
        self.sheets = {name: targets[key] for name, key in sheets if key in targets}
        if not 0 < len(self.sheets) == book.count("<sheet ") or "date1904" in book:
            raise NotPlain
        self._cells = _Cells(_texts(self._xml("sharedStrings.xml")), self._xml("styles.xml"))

    def rows(self, sheet: str) -> list[tuple[Any, ...]]:
        """The same values as calamine's."""
        head, _tag, rest = self._xml(self.sheets[sheet]).partition("<sheetData>")
        body, closed, _tail = rest.partition("</sheetData>")
        if not (closed and (dimension := _DIMENSION.search(head))):
            raise NotPlain
        width = _LETTERS.index(dimension[1]) + 1
        # For each row: what came before it, its number, and its cells.
        parts = _row(width).split(body)
        gaps, numbers = parts[:: width + 2], parts[1 :: width + 2]
        if any(gaps) or not numbers or list(map(int, numbers)) != list(range(1, len(gaps))):
            raise NotPlain
        del parts[:: width + 2], parts[:: width + 1]
        cells = map(self._cells.__getitem__, parts)
        return list(zip(*[cells] * width, strict=True))

    def _xml(self, member: str) -> str:
        try:
            return self.members[f"xl/{member}"].decode()
        except (KeyError, UnicodeDecodeError):
            raise NotPlain from None


@cache
def _row(width: int) -> re.Pattern[str]:
    cells = (rf'(?:<c r="{letter}\1"(?: s="\d+"(?= t=)|)([^/]++)/v></c>|)' for letter in _LETTERS[:width])
    return re.compile(rf'<row r="([0-9]{{1,7}})"(?: spans="[0-9:]++"|)>{"".join(cells)}</row>')


def _texts(xml: str) -> list[str]:
    body, closed, _tail = (
        xml.partition("<si>")[2].replace('<t xml:space="preserve">', "<t>").rpartition("</t></si></sst>")
    )
    texts = body.removeprefix("<t>").split("</t></si><si><t>")
    if not closed or body.count("<") != 4 * len(texts) - 3 or "\r" in body or _ESCAPE.search(body):
        raise NotPlain
    if "&" not in body:
        return texts
    if _OTHER_ENTITY.search(body):
        raise NotPlain
    return [text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&") for text in texts]


class _Cells(dict[str | None, Any]):
    def __init__(self, texts: list[str], styles: str) -> None:
        super().__init__(_COMMON)
        self.update(zip(_TEXTS, texts, strict=False))
        self._texts, self._styles = texts, styles

    def __missing__(self, xml: str) -> Any:
        if not (found := _VALUE.fullmatch(xml)):
            raise NotPlain
        style, is_text, digits = found.groups()
        value: Any
        if not (style or is_text):
            value = float(digits)
        elif is_text and digits.isdecimal() and int(digits) < len(self._texts):
            value = self._texts[int(digits)]
        elif not is_text and digits.isdecimal() and int(digits) in _DAYS and self._is_day(int(style)):
            value = date(1899, 12, 30) + timedelta(int(digits))
        else:
            raise NotPlain
        self[xml] = value
        return value

    def _is_day(self, style: int) -> bool:
        formats = _NUMBER_FORMAT.findall(self._styles.partition("<cellXfs")[2])
        return _DAY_FORMAT in self._styles and formats[style : style + 1] == ["164"]
