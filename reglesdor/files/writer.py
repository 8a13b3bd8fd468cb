"""The one writer of workbooks and CSV files. Text stays text: never a formula, a link or a number."""

import csv
import io
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date
from typing import Any

from reglesdor import palette
from reglesdor.files.row_types import guard

HEADING = {"bold": True, "bg_color": palette.INK, "font_color": palette.WHITE}
TEXT: dict[str, Any] = {"num_format": "@"}  # or Excel turns « 1/2 » into a date as soon as the cell is edited

Rows = Iterable[Sequence[object]]

_CSV_SPELLINGS: dict[type, Callable[[Any], str]] = {
    str: guard,
    float: lambda number: repr(number).removesuffix(".0").replace(".", ","),
    bool: lambda value: "TRUE" if value else "FALSE",
}


def csv_bytes(header: Sequence[str], rows: Rows, verbatim: Collection[str] = ()) -> bytes:
    """As French Excel expects. The `verbatim` columns hold the program's own codes, and are not guarded."""
    content, spellings = io.BytesIO(), [{} if name in verbatim else _CSV_SPELLINGS for name in header]
    with io.TextIOWrapper(content, encoding="utf-8-sig", newline="") as text:
        writer = csv.writer(text, delimiter=";")
        writer.writerow(guard(str(name)) for name in header)
        writer.writerows(
            [
                spell(value) if (spell := by_type.get(type(value))) else value
                for by_type, value in zip(spellings, row, strict=True)
            ]
            for row in rows
        )
        text.flush()
        return content.getvalue()


class Workbook:
    """Its sheets and styles are XlsxWriter's. A `streamed` one needs temporary files, and little memory."""

    def __init__(self, streamed: bool = False) -> None:
        import xlsxwriter

        self._content, self._streamed = io.BytesIO(), streamed
        options = {"constant_memory" if streamed else "in_memory": True, "default_date_format": "dd/mm/yyyy"}
        self._book = xlsxwriter.Workbook(self._content, options)

    def style(self, properties: dict[str, Any]) -> Any:
        return self._book.add_format(properties)

    def sheet(self, name: str, widths: Sequence[int] = ()) -> Any:
        sheet = self._book.add_worksheet(name)
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)
        return sheet

    def table(
        self, name: str, header: Sequence[str], rows: Rows, widths: Sequence[int] = (), text: Any = None
    ) -> Any:
        """A sheet with a frozen header and filters. `text` is the style of the cells that hold text."""
        sheet, last = self.sheet(name, widths), 0
        write_row(sheet, 0, header, self.style(HEADING))
        for last, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                write_cell(sheet, last, column, value, text if text and isinstance(value, str) else None)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, last, len(header) - 1)
        return sheet

    def named_table(self, name: str, header: Sequence[str], rows: Rows, widths: Sequence[int] = ()) -> None:
        """An Excel table on a sheet of that name. XlsxWriter cannot stream one: it is then a named range."""
        sheet, heading, text, last = self.sheet(name, widths), self.style(HEADING), self.style(TEXT), 1
        write_row(sheet, 0, header, heading)
        for last, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                write_cell(sheet, last, column, value, text if isinstance(value, str) else None)
        sheet.freeze_panes(1, 0)
        area = 0, 0, last, len(header) - 1
        if self._streamed:
            from xlsxwriter.utility import xl_range_abs

            sheet.autofilter(*area)
            self._book.define_name(name, f"='{name}'!{xl_range_abs(*area)}")
        else:
            columns = [{"header": title, "header_format": heading} for title in header]
            sheet.add_table(*area, {"name": name, "columns": columns, "style": "Table Style Light 1"})

    def finish(self) -> bytes:
        self._book.close()
        return self._content.getvalue()


def write_cell(sheet: Any, row: int, column: int, value: object, style: Any = None) -> None:
    """Never through XlsxWriter's `write`, which turns text into formulas and links."""
    if isinstance(value, str):
        if value.startswith("<r>") and value.endswith("</r>"):  # XlsxWriter would copy it as raw XML
            sheet.write_rich_string(row, column, value[:1], value[1:2], value[2:], *filter(None, [style]))
        elif value:
            sheet.write_string(row, column, value, style)
        elif style:
            sheet.write_blank(row, column, None, style)
    elif isinstance(value, bool):
        sheet.write_boolean(row, column, value, style)
    elif isinstance(value, date):
        sheet.write_datetime(row, column, value, style)
    elif value is not None:
        sheet.write_number(row, column, value, style)


def write_row(sheet: Any, row: int, values: Iterable[object], style: Any = None) -> None:
    for column, value in enumerate(values):
        write_cell(sheet, row, column, value, style)


def print_across_a4(sheet: Any) -> None:
    sheet.set_landscape()
    sheet.set_paper(9)
    sheet.fit_to_pages(1, 0)


def table_bytes(suffix: str, title: str, header: Sequence[str], rows: Rows) -> bytes:
    """One table, as a ".csv" file or as a workbook ready to print."""
    if suffix == ".csv":
        return csv_bytes(header, rows)
    book = Workbook()
    sheet = book.table(title, header, rows, text=book.style(TEXT))
    sheet.autofit()
    sheet.repeat_rows(0)
    print_across_a4(sheet)
    return book.finish()
