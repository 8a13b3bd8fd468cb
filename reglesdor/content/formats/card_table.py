"""The rows of a table of cards, each knowing where it is in the file."""

import datetime as dt
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from zlib import crc32

from reglesdor.content.checks import Fault, quoted
from reglesdor.content.formats.cell_formats import UNKNOWN_FORMAT
from reglesdor.content.formats.sheet_columns import (
    CARDS,
    LETTERS,
    LONE_LETTER,
    WRONG_CHOICES,
    needs_quotes,
    right_choice,
)
from reglesdor.content.pictures import Finder, find_picture
from reglesdor.content.tidying import abridged_truth
from reglesdor.errors import UserError
from reglesdor.files.choices import Choices
from reglesdor.files.layout import Layout, Tally
from reglesdor.files.problems import Problem
from reglesdor.files.tables import Cell, Sheet, cell_text, holds_html
from reglesdor.game import Card
from reglesdor.i18n import _, formatting

_CARD_COLUMNS = ("question", *LETTERS, *WRONG_CHOICES, "answer", "card_explanation", "picture")
_PREFILLED = ("counter", "kind", "time")  # a template has these on its empty rows
_TICKS = {
    **dict.fromkeys(("oui", "o", "yes", "y", "vrai", "true", "x", "1"), True),
    **dict.fromkeys(("non", "n", "no", "faux", "false", "", "-", "0"), False),
}
_FORMULA_ERROR = re.compile(r"#(?:[A-Z]+[!?]|DIV/0!|N/A)")
_text = lru_cache(maxsize=64, typed=True)(cell_text)  # a merged cell repeats one long text on every row


class Table:
    """It notes what becomes of each row, so that they can be counted."""

    def __init__(self, sheet: Sheet, layout: Layout) -> None:
        self.sheet, self.layout, self.columns = sheet, layout, layout.header.columns
        self.used: set[int] = set()
        self.refused: dict[int, Problem] = {}

    def has(self, *keys: str) -> bool:
        return any(key in self.columns for key in keys)

    def place(self, row: int, column: int | None = None) -> str:
        parts = [_("feuille {name}").format(name=quoted(self.sheet.name))] if self.sheet.name else []
        parts += [_("ligne {n}").format(n=row)] if row else []
        if column is not None:
            parts.append(_("colonne {letter}").format(letter=self.layout.name(column)))
        return ", ".join(parts)

    @cached_property
    def _filled(self) -> list[tuple[int, list[Cell]]]:
        """The rows that hold anything of the user's, but for the headings and the unticked ones."""
        keys = self.layout.keys
        telling = [index for index in self.layout.filled if keys.get(index) not in _PREFILLED]
        if self.layout.row and not self.layout.titles[0] and 0 not in keys:  # Kahoot numbers its rows there
            telling = [index for index in telling if index]
        return [
            (number, cells)
            for number, cells in enumerate(self.sheet.rows, 1)
            if number != self.layout.row
            and number not in self.layout.unticked
            and any(_text(cells[index]) for index in telling)
        ]

    def rows(self, language: str) -> list["Row"]:
        rows = (
            Row(self, number, {key: cells[index] for key, index in self.columns.items()}, language)
            for number, cells in self._filled
        )
        return [row for row in rows if any(map(row.__getitem__, self.columns))]

    def tally(self) -> Tally:
        layout, sound = self.layout, self.used - self.refused.keys()

        def reason(number: int) -> Problem:
            why = layout.unticked.get(number) or _("ni carte ni règle dans les colonnes lues.")
            start = quoted(next(filter(None, map(_text, self.sheet.rows[number - 1]))), 40)
            return self.refused.get(number) or Problem(f"{self.place(number)}, {start}", why)

        left_out = [reason(number) for number in layout.lines if number != layout.row and number not in sound]
        return Tally(len(layout.lines), len(sound), left_out, layout.heading_rows)

    @cached_property
    def first_position(self) -> int | None:
        """The number that stands for the first choice. None if the answers are not known to be positions."""
        titles = [self.layout.titles[self.columns[letter]] for letter in LETTERS if letter in self.columns]
        rows = [(row["answer"], list(filter(None, map(row.__getitem__, LETTERS)))) for row in self.rows("fr")]
        digits = {
            answer for answer, choices in rows if choices and answer.isdecimal() and answer not in choices
        }
        if not titles or re.search(r"(?<![^\W_])[Aa]$", titles[0]):
            return None
        return 0 if "0" in digits or re.search(r"(?<!\d)0$", titles[0]) else 1

    def survey(self) -> tuple[list[Problem], list[Problem]]:
        """The cells that lie outside the table, and notes on the columns that are left aside."""
        layout, notes = self.layout, []
        problems: list[Problem] = []
        for column in layout.unused:
            filled = [
                number for number, cells in self._filled if number > layout.row and _text(cells[column])
            ]
            place = self.place(layout.row, column)
            if self.sheet.separator and layout.row and not any(layout.titles[column:]):
                message = _(
                    "cellule hors du tableau. Un texte qui contient le séparateur va entre guillemets."
                )
                stray = {number: Problem(self.place(number, column), message) for number in filled}
                self.refused |= stray
                problems += stray.values()
            elif filled and (layout.titles[column] or column > 0):  # an unnamed first column counts the rows
                notes.append(Problem(place, _("colonne inconnue, laissée de côté.")))
        tagged = [n for n, cells in self._filled if any(holds_html(_text(cells[i])) for i in layout.keys)]
        if tagged:
            message = _("des balises HTML, ici et peut-être plus bas, seront affichées telles quelles.")
            notes.append(Problem(self.place(tagged[0]), message))
        if self.first_position == 0:
            message = _("un 0 montre que les choix sont comptés à partir de 0 : 1 désigne le deuxième.")
            notes.append(Problem(self.place(layout.row, self.columns.get("answer")), message))
        return problems, notes

    def _other_headings(self) -> list[int]:
        """The rows that hold the table's own headings, in other columns."""
        if not self.layout.row:
            return []
        titles = list(map(_text, self.sheet.rows[self.layout.row - 1]))
        known = set(titles) - {""}
        return [
            number
            for number, cells in self._filled
            if len(known) > 1 and known.issubset(texts := list(map(_text, cells))) and texts != titles
        ]

    def obstacles(self, choices: Choices) -> list[Problem]:
        """What must be settled before any row is read. On the screen, the review asks its own questions."""
        moved = _("les titres reviennent dans un autre ordre. Mettez ce tableau sur une autre feuille.")
        questions = () if choices.attended else self.layout.questions(CARDS, choices.option)
        return [
            *(Problem(self.place(number), moved) for number in self._other_headings()),
            *(Problem(self.place(0), question) for question in questions),
        ]


@dataclass(frozen=True)
class Row:
    table: Table
    number: int
    cells: dict[str, Cell]
    language: str

    def __getitem__(self, key: str) -> str:
        return _text(self.cells.get(key, ""), self.language)

    def lines(self, key: str) -> str:
        """The cell's text, with its line breaks."""
        return cell if isinstance(cell := self.cells.get(key), str) else self[key]

    def problem(self, key: str, message: str) -> Problem:
        found = Problem(self.table.place(self.number, self.table.columns.get(key)), message)
        self.table.refused.setdefault(self.number, found)
        return found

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
        unknown = _("ce format de nombre n’est pas reconnu. Retapez le texte, précédé d’une apostrophe.")
        problems += [
            self.problem(key, unknown if self[key] == UNKNOWN_FORMAT else message)
            for key in _CARD_COLUMNS
            if _FORMULA_ERROR.fullmatch(self[key])
        ]
        choices, answer, picture = [self[letter] for letter in LETTERS], self["answer"], None
        try:
            answer = right_choice(answer, choices, self.table.first_position)
        except UserError as error:
            problems.append(self.problem("answer", str(error)))
        if wrong := [self[key] for key in WRONG_CHOICES if self[key]]:
            choices = [*filter(None, choices), *wrong]
            if answer not in choices:  # at a place that the question decides, so that A does not always win
                choices.insert(crc32(self["question"].encode()) % (len(choices) + 1), answer)
        if not any(choices) and (value := abridged_truth(answer)) is not None:
            answer = formatting.truth(value, self.language)
        if not any(choices) and re.fullmatch(LONE_LETTER, answer):
            problems.append(
                self.problem(
                    "answer",
                    _("une lettre, mais aucun choix. Pour une question ouverte, mettez-la entre guillemets."),
                )
            )
        if not any(choices) and needs_quotes(meant := answer.strip('«»" ')):
            answer = meant
        try:
            picture = find_picture(self["picture"], finder) if self["picture"] else None
        except UserError as error:
            problems.append(self.problem("picture", str(error)))
        ticks = {key: _TICKS.get(self[key].casefold()) for key in ("fixed_order", "to_review")}
        message = _("écrivez oui ou non, ou laissez vide.")
        problems += [self.problem(key, message) for key, tick in ticks.items() if tick is None]
        texts = self["id"], self["question"], answer, tuple(filter(None, choices)), self["card_explanation"]
        return Card(*texts, picture, bool(ticks["fixed_order"]), bool(ticks["to_review"])), problems

    def locate(self, fault: Fault) -> Problem:
        """A fault of this row's card, with its cell."""
        key = "card_explanation" if fault.field == "explanation" else fault.field
        if key == "choices":
            filled = [each for each in (*LETTERS, *WRONG_CHOICES) if self[each]]
            key = filled[-1 if fault.item is None else min(fault.item, len(filled) - 1)]
        return self.problem(key, fault.message)
