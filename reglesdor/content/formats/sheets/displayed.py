"""Cells that calamine does not read as they show: « 10 km/h » is stored as 10, and #REF! reads as empty."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import datetime
from typing import Any

from reglesdor.content.formats.sheets.number_formats import BUILT_IN, shown
from reglesdor.errors import UserError
from reglesdor.files.disk import MB
from reglesdor.files.problems import Problem
from reglesdor.files.sheet_extents import ods_extents
from reglesdor.files.table_reader import Cell, Sheet, cell_text, is_ods
from reglesdor.files.zips import Zip
from reglesdor.i18n import _
from reglesdor.text import tidy

UNKNOWN_FORMAT = "#FORMAT!"  # stands for a number whose format is not understood
_ERROR = "#ERROR!"
_LARGEST_PART = 10 * MB
# How openpyxl refuses a workbook that calamine has read: it is stricter about styles. SyntaxError is bad XML.
_TOO_ODD = (TypeError, ValueError, LookupError, OSError, OverflowError, SyntaxError)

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
    except _TOO_ODD:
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
