"""Cells as a workbook shows them, which calamine does not give: « 10 km/h » is stored as 10."""

import io
import operator
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Any

from reglesdor.errors import UserError
from reglesdor.files.appearance import TOO_ODD
from reglesdor.files.disk import MB
from reglesdor.files.problems import Problem
from reglesdor.files.sheet_extents import ods_extents
from reglesdor.files.tables import Cell, Sheet, cell_text, is_ods
from reglesdor.files.zips import Zip
from reglesdor.i18n import _, formatting
from reglesdor.text import tidy

# The formats that a workbook names only by their number. 14 to 17 and 22 are dates, all alike here.
BUILT_IN = {
    **dict.fromkeys((0, 49), "General"),
    **dict(enumerate(("0", "0.00", "#,##0", "#,##0.00"), 1)),
    **dict(enumerate(("0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??"), 9)),
    **dict.fromkeys((14, 15, 16, 17, 22), "dd/mm/yyyy"),
    **dict(enumerate(("h:mm AM/PM", "h:mm:ss AM/PM", "hh:mm", "hh:mm:ss"), 18)),
    **dict.fromkeys((37, 38, 41), "#,##0"),
    **dict.fromkeys((39, 40, 43), "#,##0.00"),
    **{45: "mm:ss", 46: "[h]:mm:ss"},
}
_LONGEST_CODE = 255
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|h+|m+|s+|.', re.IGNORECASE)
_CONDITION = re.compile(r"\[([<>=]{1,2})(-?[\d.]+)\]")
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_TIME = re.compile(r"\[?(h+|m+|s+)\]?", re.IGNORECASE)
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_DIGITS = ("0", "#", "?")


def shown(value: float, code: str, language: str) -> str | None:
    """None for a date. ValueError if the format is not understood."""
    if len(code) > _LONGEST_CODE:
        raise ValueError(code)
    tokens, signed = _section(value, code)
    kinds = [token.lower() for token in tokens]
    times = {found[1][0] for kind in kinds if (found := _TIME.fullmatch(kind))}
    if "d" in kinds or "y" in kinds or (times == {"m"} and not {"[m]", "[mm]"} & set(kinds)):
        return None
    if "e" in kinds and {"+", "-"} & set(kinds):
        raise ValueError(code)
    sign, value = "-" if signed and value < 0 else "", abs(value)
    if times:
        text = _duration(value, tokens, system="[$-f400]" in kinds)
    elif "general" in kinds or "@" in kinds:
        number = cell_text(value, language)
        text = "".join(number if token.lower() in ("general", "@") else _literal(token) for token in tokens)
    elif "/" in tokens and "?" in tokens:
        text = _fraction(value, tokens)
    else:
        text = _decimal(value, tokens, language)
    return tidy(sign + text.strip())


def _section(value: float, code: str) -> tuple[list[str], bool]:
    """The part of the code that applies, and whether a minus sign is still to be written."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    sections = [each for each in sections[:3] if "@" not in each] or sections[:1]
    conditions = [next(filter(None, map(_CONDITION.fullmatch, each)), None) for each in sections]
    if any(conditions):
        for section, condition in zip(sections, conditions, strict=True):
            if not condition or _COMPARE[condition[1]](value, float(condition[2])):
                return section, True
        raise ValueError(code)
    index = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    return sections[index], index == 0


def _literal(token: str) -> str:
    if token.startswith("["):  # a currency, or else a colour or a condition
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": " "}.get(token[0], token)


def _duration(days: float, tokens: list[str], system: bool) -> str:
    if "0" in tokens:  # fractions of a second
        raise ValueError(tokens)
    tokens = ["hh", ":", "mm", ":", "ss"] if system else tokens
    seconds, twelve, parts = round(days * 86_400), "am/pm" in map(str.lower, tokens), []
    for token in tokens:
        if found := _TIME.fullmatch(token.lower()):
            count = seconds // _SECONDS[found[1][0]]
            if not token.startswith("["):
                count = count % 60 if found[1][0] != "h" else (count % 12 or 12) if twelve else count % 24
            parts.append(str(count).zfill(len(found[1])))
        elif token.lower() == "am/pm":
            parts.append("AM" if seconds % 86_400 < 43_200 else "PM")
        else:
            parts.append(_literal(token))
    return "".join(parts)


def _fraction(value: float, tokens: list[str]) -> str:
    shape = "".join(token if len(token) == 1 else " " for token in tokens)
    if not (found := re.search(r"([#0?]+ +)?[#0?]+ */ *([1-9]\d*|[#0?]+)", shape)):
        raise ValueError(tokens)
    if found[2][0] in _DIGITS:
        top, bottom = Fraction(value).limit_denominator(10 ** len(found[2]) - 1).as_integer_ratio()
    else:
        top, bottom = round(value * int(found[2])), int(found[2])
    whole, top = divmod(top, bottom) if found[1] else (0, top)
    text = f"{whole or ''} {top}/{bottom}".strip() if top else str(whole)
    return "".join([*map(_literal, tokens[: found.start()]), text, *map(_literal, tokens[found.end() :])])


def _decimal(value: float, tokens: list[str], language: str) -> str:
    symbols = formatting.symbols(language)
    slots = [index for index, token in enumerate(tokens) if token in _DIGITS]
    parts = [symbols.percent if token == "%" else _literal(token) for token in tokens]
    if not slots:
        return "".join(parts)
    point = tokens.index(".") if "." in tokens[: slots[-1] + 2] else slots[-1] + 1
    units, decimals = [each for each in slots if each < point], [each for each in slots if each > point]
    commas = [index for index, token in enumerate(tokens) if token == "," and index > slots[0]]
    thousands = sum(index > slots[-1] for index in commas)  # a comma after the digits divides by 1,000
    scaled = Decimal(f"{value:.15g}").scaleb(2 * tokens.count("%") - 3 * thousands)
    rounded = scaled.quantize(Decimal(1).scaleb(-len(decimals)), ROUND_HALF_UP)
    whole, _point, fraction = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").zfill(len("".join(tokens[index] for index in units).lstrip("#?")))
    fraction = fraction.rstrip("0").ljust(sum(tokens[index] == "0" for index in decimals), "0")
    for index in (*slots, *commas):
        parts[index] = ""
    if len(commas) > thousands:
        whole = re.sub(r"\B(?=(?:\d{3})+$)", symbols.thousands, whole)
    for index, digit in zip(decimals, fraction, strict=False):
        parts[index] = digit
    if tokens[point : point + 1] == ["."]:
        parts[point] = symbols.decimal if fraction else ""
    # From the right, since text may stand between digits, as in a telephone number.
    for index in reversed(units[1:]):
        whole, parts[index] = whole[:-1], whole[-1:]
    first = units[0] if units else point
    parts[first] = whole + parts[first]
    return "".join(parts)


UNKNOWN_FORMAT = "#FORMAT!"  # stands for a number whose format is not understood
_ERROR = "#ERROR!"
_LARGEST_PART = 10 * MB

_Mark = tuple[str, int, int, str]  # sheet, row, column, and the text that the cell shows


def restore_displayed(sheets: list[Sheet], data: bytes, name: str, language: str) -> list[Problem]:
    """Rewrite those cells in place, or return a note that says why not.

    `data` has passed the size checks, since `sheets` come from it.
    """
    archive = Zip(data, name)
    if is_ods(archive):
        _rewrite(sheets, _ods_marks(archive), language)
        return []
    if any(size > _LARGEST_PART for member, size in archive.sizes.items() if member.endswith(".xml")):
        raise UserError(_("Ce classeur est trop lourd : copiez les questions dans un classeur neuf."))
    try:
        with warnings.catch_warnings(action="ignore"):  # about what openpyxl would lose if it saved the file
            marks = list(_xlsx_marks(sheets, data, language))
    except TOO_ODD:
        message = _(
            "La mise en forme de ce classeur n’a pas pu être lue : vérifiez que les nombres ont gardé "
            "leur unité, ou enregistrez-le de nouveau avec Excel."
        )
        return [Problem("", message)]
    _rewrite(sheets, marks, language)
    return []


def _rewrite(sheets: list[Sheet], marks: Iterable[_Mark], language: str) -> None:
    by_name = {sheet.name: sheet.rows for sheet in sheets}
    for name, row, column, text in marks:
        with suppress(LookupError):
            if not _adds_nothing(text, by_name[name][row][column], language):
                by_name[name][row][column] = text


def _adds_nothing(text: str, cell: Cell, language: str) -> bool:
    """« 2,00 » stays a number, as it may be that of a rule or of the right choice."""
    plain = cell_text(cell, language).replace(",", ".")
    return re.sub(r"\.0+$", "", text.replace(",", ".")) == plain


def _ods_marks(archive: Zip) -> Iterator[_Mark]:
    for name, extent in ods_extents(archive.read("content.xml"), archive.name, keep_shown=True).items():
        for rows, columns, pieces in extent.shown:
            if text := tidy("".join(pieces)):
                yield from ((name, row, column, text) for row in rows for column in columns)


def _xlsx_marks(sheets: list[Sheet], data: bytes, language: str) -> Iterator[_Mark]:
    from openpyxl import load_workbook

    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in (each for each in sheets if each.rows):
            # Formatting alone may reach the last row of a sheet.
            rows = book[sheet.name].iter_rows(max_row=len(sheet.rows), max_col=len(sheet.rows[0]))
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if (text := _xlsx_text(cell, book.epoch, language)) is not None:
                        yield sheet.name, row, column, text


def _xlsx_text(cell: Any, epoch: datetime, language: str) -> str | None:
    from openpyxl.styles.numbers import builtin_format_id
    from openpyxl.utils.datetime import to_excel

    if cell.data_type == "e":
        return _ERROR
    if cell.value is None or cell.data_type not in ("n", "d"):
        return None
    # openpyxl spells the built-in formats as American Excel does, dollars included.
    built_in = builtin_format_id(cell.number_format)
    code = cell.number_format if built_in is None else BUILT_IN.get(built_in)
    if code == "General":
        return None
    number = cell.value
    if cell.data_type == "d":
        number = to_excel(number, epoch)  # type: ignore[no-untyped-call]
    try:
        return UNKNOWN_FORMAT if code is None else shown(number, code, language)
    except (ValueError, ArithmeticError, LookupError):
        return UNKNOWN_FORMAT
