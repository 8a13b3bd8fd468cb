"""The .xlsx export: a summary to read, the tables, then the column dictionary."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from reglesdor import palette
from reglesdor.files.table_writer import HEADING, Workbook, print_across_a4, write_row
from reglesdor.i18n import _
from reglesdor.results.dataframes import file_rows
from reglesdor.results.export.summary_sheet import Summary, summarise
from reglesdor.results.export.table_files import exported
from reglesdor.results.schema import FILE_TABLES

if TYPE_CHECKING:
    from reglesdor.results.result_set import Results

SHEET_ROWS = 1_048_575  # Excel's limit, less the header. A longer table goes on in turns_2, turns_3…
_STREAM_FROM = 50_000  # rows
_WIDTHS = {"id": 16, "text": 26, "instant": 26, "date": 12, "category": 16}
_SUMMARY_WIDTHS = (50, 18, 20, 20, 28, 44)


def workbook_bytes(results: Results, scope: str = "") -> bytes:
    book = Workbook(streamed=sum(map(len, results.tables.values())) > _STREAM_FROM)
    _write_summary(book, summarise(results, scope))
    for name, frame in exported(results).items():
        table = FILE_TABLES[name]
        rows = file_rows(table, frame)
        widths = [max(len(column.name) + 4, _WIDTHS.get(column.base, 0)) for column in table.columns]
        for part, _start in enumerate(range(0, max(len(frame), 1), SHEET_ROWS), 1):
            book.table(name if part == 1 else f"{name}_{part}", table.names, islice(rows, SHEET_ROWS), widths)
    header = (_("Table"), _("Colonne"), _("Type"), _("Signification"), _("Valeurs"))
    book.table(_("Dictionnaire"), header, _dictionary(exported(results)), (12, 26, 12, 84, 60))
    return book.finish()


def _dictionary(names: Iterable[str]) -> Iterable[Sequence[object]]:
    for name in names:
        table = FILE_TABLES[name]
        yield name, None, None, _(table.description)
        for column in table.columns:
            yield name, column.name, column.kind, _(column.description), ", ".join(column.values)


def _write_summary(book: Workbook, summary: Summary) -> None:
    def style(**options: object) -> Any:
        return book.style({"font_color": palette.INK, "align": "left"} | options)

    sheet = book.sheet(_("Résumé"), _SUMMARY_WIDTHS)
    sheet.hide_gridlines(2)
    print_across_a4(sheet)
    sheet.set_row(0, 30)
    write_row(sheet, 0, [summary.title], style(bold=True, font_size=18))
    at = 1
    for at, line in enumerate(summary.lines, 1):
        write_row(sheet, at, [line], style(font_color=palette.MUTED))
    cell = style(bottom=1, bottom_color=palette.LINE, text_wrap=True, valign="top")
    for title, header, rows in summary.sections:
        write_row(sheet, at + 2, [title], style(bold=True, font_size=13))
        write_row(sheet, at + 3, header, book.style(HEADING))
        at += 3
        for row in rows:
            at += 1
            write_row(sheet, at, row, cell)
