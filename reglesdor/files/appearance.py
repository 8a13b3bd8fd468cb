"""What a workbook shows and calamine does not give: superscripts, struck text and hidden rows."""

import io
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from reglesdor.files.problems import Problem
from reglesdor.files.tables import Sheet, is_workbook
from reglesdor.files.zips import Zip
from reglesdor.i18n import _

# How openpyxl refuses a workbook that calamine has read: it is stricter about styles. SyntaxError is bad XML.
TOO_ODD = (TypeError, ValueError, LookupError, OSError, OverflowError, SyntaxError)
_MARKS = (b"strike", b"superscript", b"subscript", b'hidden="1"', b'hidden="true"')
_SHIFTED = {
    "superscript": str.maketrans("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ"),
    "subscript": str.maketrans("0123456789+-=()", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"),
}
_ROWS_NAMED = 10


def as_shown(sheets: Sequence[Sheet], data: bytes, name: str) -> list[Problem]:
    """Rewrites the cells in place, and returns the notes. `sheets` come from `data`."""
    if not is_workbook(data):
        return []
    archive = Zip(data, name)
    parts = (archive.read(each) for each in archive.sizes if each.startswith("xl/") and each.endswith(".xml"))
    if not any(mark in part for part in parts for mark in _MARKS):  # openpyxl takes seconds over a long list
        return []
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about what openpyxl would lose if it saved the file
            book = load_workbook(io.BytesIO(data), data_only=True, keep_links=False, rich_text=True)
        return [note for sheet in sheets if not sheet.hidden for note in _restore(sheet, book[sheet.name])]
    except TOO_ODD:
        return [Problem("", _("Les textes barrés et les lignes masquées n’ont pas pu être repérés."))]


def _restore(sheet: Sheet, source: Any) -> Iterator[Problem]:
    struck, hidden = [], []
    for number, row in enumerate(sheet.rows, 1):
        filled = [index for index, cell in enumerate(row) if cell != ""]
        if filled and source.row_dimensions[number].hidden:
            hidden.append(number)
        for index in filled:
            runs = _runs(source.cell(number, index + 1))
            if any(font.strike for _text, font in runs):
                struck.append(number)
            if any(font.strike or font.vertAlign in _SHIFTED for _text, font in runs):
                kept = (
                    text.translate(_SHIFTED.get(font.vertAlign, {})) for text, font in runs if not font.strike
                )
                row[index] = "".join(kept)
    remarks = (struck, _("le texte barré n’est pas lu.")), (hidden, _("masquée dans le classeur, mais lue."))
    for rows, remark in remarks:
        numbers = sorted(set(rows))
        if numbers:
            named = ", ".join(map(str, numbers[:_ROWS_NAMED])) + ("…" if len(numbers) > _ROWS_NAMED else "")
            yield Problem(f"[{sheet.name}] " + _("ligne {n}").format(n=named), remark)


def _runs(cell: Any) -> list[tuple[str, Any]]:
    """Each stretch of the cell's text, with its font."""
    if cell.value is None:
        return []
    parts = cell.value if isinstance(cell.value, list) else [cell.value]
    return [(str(part), getattr(part, "font", cell.font)) for part in parts]
