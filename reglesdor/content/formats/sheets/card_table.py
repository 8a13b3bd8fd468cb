"""The rows of a table of cards, each knowing where it is in the file."""

import datetime as dt
import re
from dataclasses import dataclass

from reglesdor.content.checks import Fault
from reglesdor.content.formats.sheets.columns import HEADINGS, LETTERS, LONE_LETTER, right_choice
from reglesdor.content.pictures import Finder, find_picture
from reglesdor.content.problems import quoted
from reglesdor.errors import UserError
from reglesdor.files.headings import Header
from reglesdor.files.problems import Problem
from reglesdor.files.table_reader import Cell, Sheet, cell_text, column_letter
from reglesdor.game import Card
from reglesdor.i18n import _

_CARD_COLUMNS = ("question", *LETTERS, "answer", "card_explanation", "picture")
_FORMULA_ERROR = re.compile(r"#(?:[A-Z]+[!?]|DIV/0!|N/A)")


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    header: Header

    def has(self, *keys: str) -> bool:
        return any(key in self.header.columns for key in keys)

    def heading(self, key: str) -> str:
        return cell_text(self.sheet.rows[self.header.row - 1][self.header.columns[key]])

    def place(self, row: int, column: int | None = None) -> str:
        parts = [_("feuille {name}").format(name=quoted(self.sheet.name))] if self.sheet.name else []
        parts.append(_("ligne {n}").format(n=row))
        if column is not None:
            heading = cell_text(self.sheet.rows[self.header.row - 1][column]).partition(" - ")[0][:40]
            parts.append(_("colonne {letter}").format(letter=column_letter(column)))
            parts[-1] += f" ({heading})" if heading else ""
        return ", ".join(parts)

    def rows(self, language: str) -> list["Row"]:
        return [Row(self, number, cells, language) for number, cells in self.sheet.records(self.header)]

    def survey(self) -> tuple[list[Problem], list[Problem]]:
        """Problems with the columns, and notes on those that are left aside."""
        problems, notes = [], []
        for column, heading in enumerate(self.sheet.rows[self.header.row - 1]):
            if column in self.header.columns.values():
                continue
            below = enumerate(self.sheet.rows[self.header.row :], self.header.row + 1)
            if not (filled := [number for number, row in below if cell_text(row[column])]):
                continue
            if column in self.header.repeated:
                problems.append(
                    Problem(self.place(self.header.row, column), _("cette colonne est en double."))
                )
            elif self.sheet.separator and not heading and column > max(self.header.columns.values()):
                message = _(
                    "cellule hors du tableau. Un texte qui contient le séparateur va entre guillemets."
                )
                problems += [Problem(self.place(number, column), message) for number in filled]
            elif heading or column > 0:  # an unnamed first column only counts the rows
                notes.append(
                    Problem(self.place(self.header.row, column), _("colonne inconnue, laissée de côté."))
                )
        return problems, notes


def find_table(sheet: Sheet) -> Table | None:
    header = sheet.find_header(HEADINGS, required=["question"])
    if header is None or len(header.columns) < 2:
        return None
    # A bare « Explication » is the rule's before the question, and the card's after it.
    columns, repeated = header.columns, header.repeated
    bare = [index for index, key in repeated.items() if key == "explanation"]
    for index in ([columns.pop("explanation")] if "explanation" in columns else []) + bare:
        keys = ["rule_explanation", "card_explanation"][:: 1 if index < columns["question"] else -1]
        if free := [key for key in keys if key not in columns]:
            columns[free[0]] = index
            repeated.pop(index, None)
        else:
            repeated[index] = "explanation"
    return Table(sheet, header)


@dataclass(frozen=True)
class Row:
    table: Table
    number: int
    cells: dict[str, Cell]
    language: str

    def __getitem__(self, key: str) -> str:
        return cell_text(self.cells.get(key, ""), self.language)

    def problem(self, key: str, message: str) -> Problem:
        return Problem(self.table.place(self.number, self.table.header.columns.get(key)), message)

    @property
    def has_card(self) -> bool:
        return any(self[key] for key in _CARD_COLUMNS)

    def card(self, finder: Finder) -> tuple[Card, list[Problem]]:
        """The row's card, untidied, and what could not be read."""
        message = _("le tableur en a fait une date. Retapez le texte, précédé d’une apostrophe.")
        problems = [
            self.problem(key, message) for key in _CARD_COLUMNS if isinstance(self.cells.get(key), dt.date)
        ]
        message = _("la cellule contient une erreur de formule.")
        problems += [
            self.problem(key, message) for key in _CARD_COLUMNS if _FORMULA_ERROR.fullmatch(self[key])
        ]
        choices, answer, picture = [self[letter] for letter in LETTERS], self["answer"], None
        numbered = self.table.has("A") and "1" in self.table.heading("A")
        try:
            answer = right_choice(answer, choices, numbered)
        except UserError as error:
            problems.append(self.problem("answer", str(error)))
        if not any(choices) and re.fullmatch(LONE_LETTER, answer):
            problems.append(
                self.problem(
                    "answer",
                    _("une lettre, mais aucun choix. Pour une question ouverte, mettez-la entre guillemets."),
                )
            )
        if not any(choices) and (meant := re.fullmatch(f'[«"] ?({LONE_LETTER}) ?[»"]', answer)):
            answer = meant[1]
        try:
            picture = find_picture(self["picture"], finder) if self["picture"] else None
        except UserError as error:
            problems.append(self.problem("picture", str(error)))
        filled = tuple(filter(None, choices))
        return Card(self["id"], self["question"], answer, filled, self["card_explanation"], picture), problems

    def locate(self, fault: Fault) -> Problem:
        """A fault of this row's card, with its cell."""
        key = "card_explanation" if fault.field == "explanation" else fault.field
        if key == "choices":
            key = [letter for letter in LETTERS if self[letter]][-1 if fault.item is None else fault.item]
        return self.problem(key, fault.message)
