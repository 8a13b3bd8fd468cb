"""The columns of a staff list that identify nobody, such as « Métier », kept as text."""

from collections.abc import Callable, Sequence

from reglesdor.files.mapping import Layout
from reglesdor.files.table_reader import Cell, Sheet, cell_text, column_letter
from reglesdor.i18n import _
from reglesdor.text import fold


class OtherColumns:
    """One heading is one column, on whichever sheet. A repeated heading is numbered."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}
        self._used: dict[str, None] = {}
        self._sheets: set[str] = set()
        self._sheet_heading = self._spelling(_("Feuille de la liste"))

    @property
    def headings(self) -> list[str]:
        """Of the sheets that listed somebody. With several, a sheet's name may be all that tells a site."""
        return [*self._used, *([self._sheet_heading] if len(self._sheets) > 1 else [])]

    def reader(self, sheet: Sheet, layout: Layout) -> Callable[[Sequence[Cell]], dict[str, str]]:
        columns: dict[str, int] = {}
        for index in layout.unused:
            title = cell_text(sheet.rows[layout.row - 1][index]) if layout.row else ""
            title = title or _("Colonne {letter}").format(letter=column_letter(index))
            heading, copies = self._spelling(title), 1
            while heading in columns or heading == self._sheet_heading:
                heading = self._spelling(f"{title} ({(copies := copies + 1)})")
            columns[heading] = index

        def cells(row: Sequence[Cell]) -> dict[str, str]:
            if sheet.name not in self._sheets:
                self._sheets.add(sheet.name)
                self._used |= dict.fromkeys(columns)
            texts = {heading: cell_text(row[index]) for heading, index in columns.items()}
            return texts | {self._sheet_heading: sheet.name}

        return cells

    def _spelling(self, title: str) -> str:
        return self._spellings.setdefault(fold(title) or title, title)
