"""The .xlsx export: a summary to read, the tables, then the column dictionary."""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import islice
from typing import TYPE_CHECKING, Any

import xlsxwriter

from reglesdor import palette
from reglesdor.i18n import _
from reglesdor.results.dataframes import file_rows
from reglesdor.results.export.summary_sheet import Summary, summarise
from reglesdor.results.schema import TABLES

if TYPE_CHECKING:
    from reglesdor.results.result_set import Results

SHEET_ROWS = 1_048_575  # Excel's limit, less the header. A longer table goes on in turns_2, turns_3…
_STREAM_FROM = 50_000  # rows; streaming needs temporary files, and little memory
_WIDTHS = {"id": 16, "text": 26, "instant": 26, "date": 12, "category": 16}
_SUMMARY_WIDTHS = (50, 18, 20, 20, 28, 44)


def workbook_bytes(results: Results) -> bytes:
    content = io.BytesIO()
    streamed = sum(map(len, results.tables.values())) > _STREAM_FROM
    with xlsxwriter.Workbook(content, {"constant_memory" if streamed else "in_memory": True}) as book:
        writer = _Writer(book)
        writer.summary(summarise(results))
        for name, frame in results.tables.items():
            table, rows = TABLES[name], file_rows(name, frame)
            widths = [max(len(column.name) + 4, _WIDTHS.get(column.base, 0)) for column in table.columns]
            for part, _start in enumerate(range(0, max(len(frame), 1), SHEET_ROWS), 1):
                title = name if part == 1 else f"{name}_{part}"
                writer.table(title, table.names, widths, islice(rows, SHEET_ROWS))
        header = (_("Table"), _("Colonne"), _("Type"), _("Signification"), _("Valeurs"))
        writer.table(_("Dictionnaire"), header, (12, 26, 12, 84, 60), _dictionary())
    return content.getvalue()


def _dictionary() -> Iterable[Sequence[object]]:
    for name, table in TABLES.items():
        yield name, None, None, _(table.description)
        for column in table.columns:
            yield name, column.name, column.kind, _(column.description), ", ".join(column.values)


class _Writer:
    def __init__(self, book: Any) -> None:
        self.book = book
        self.header = book.add_format({"bold": True, "bg_color": palette.INK, "font_color": palette.WHITE})
        self.day = book.add_format({"num_format": "dd/mm/yyyy"})

    def table(self, name: str, header: Sequence[str], widths: Sequence[int], rows: Iterable[Any]) -> None:
        sheet, last = self.book.add_worksheet(name), 0
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)
        self._row(sheet, 0, header, self.header)
        for last, row in enumerate(rows, 1):
            self._row(sheet, last, row)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, last, len(header) - 1)

    def summary(self, summary: Summary) -> None:
        def style(**options: object) -> Any:
            return self.book.add_format({"font_color": palette.INK, "align": "left"} | options)

        sheet = self.book.add_worksheet(_("Résumé"))
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.set_paper(9)  # A4
        sheet.fit_to_pages(1, 0)
        for column, width in enumerate(_SUMMARY_WIDTHS):
            sheet.set_column(column, column, width)
        sheet.set_row(0, 30)
        self._row(sheet, 0, [summary.title], style(bold=True, font_size=18))
        at = 1
        for at, line in enumerate(summary.lines, 1):
            self._row(sheet, at, [line], style(font_color=palette.MUTED))
        cell = style(bottom=1, bottom_color=palette.LINE, text_wrap=True, valign="top")
        for title, header, rows in summary.sections:
            self._row(sheet, at + 2, [title], style(bold=True, font_size=13))
            self._row(sheet, at + 3, header, self.header)
            at += 3
            for row in rows:
                at += 1
                self._row(sheet, at, row, cell)

    def _row(self, sheet: Any, row: int, values: Sequence[Any], style: Any = None) -> None:
        """Never through `write`, which turns text into formulas and links."""
        for column, value in enumerate(values):
            if isinstance(value, str):
                if value.startswith("<r>") and value.endswith("</r>"):  # XlsxWriter would copy it as raw XML
                    sheet.write_rich_string(row, column, value[:1], value[1:2], value[2:])
                elif value:
                    sheet.write_string(row, column, value, style)
                elif style:
                    sheet.write_blank(row, column, None, style)
            elif isinstance(value, bool):
                sheet.write_boolean(row, column, value, style)
            elif isinstance(value, datetime):
                sheet.write_datetime(row, column, value, self.day)
            elif value is not None:
                sheet.write_number(row, column, value, style)
