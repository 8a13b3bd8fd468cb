"""A user's table as plain rows: each is used, is the headings, or is listed as left out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.appearance import as_shown
from reglesdor.files.choices import Choices
from reglesdor.files.headings import Kind
from reglesdor.files.layout import Layout, Tally
from reglesdor.files.mapping import check_named, lay_out
from reglesdor.files.problems import Problem
from reglesdor.files.tables import Cell, Limits, Sheet, cell_text, read_sheets
from reglesdor.i18n import _


class Record(NamedTuple):
    layout: Layout
    number: int  # of the row, from 1
    place: str
    cells: dict[str, str]  # by key, for the columns in use
    row: Sequence[Cell]  # all of it

    @property
    def kept_by_user(self) -> bool:
        return self.number in self.layout.ticked


class Rows(NamedTuple):
    records: list[Record]
    layouts: list[Layout]
    tally: Tally
    notes: list[Problem]


def read_rows(
    data: bytes,
    name: str,
    kind: Kind,
    choices: Choices | None = None,
    refusal: Callable[[Record], str] = lambda _record: "",
    limits: Limits | None = None,
) -> Rows:
    """The ticked rows of every sheet. `refusal` is asked about each in turn, and says why it is left out."""
    choices = choices or Choices()
    sheets = read_sheets(data, name, limits, headings=kind.headings, encoding=choices.encoding)
    notes = as_shown(sheets, data, name)
    records, layouts, left_out = [], [], []
    for sheet, layout in lay_out_sheets(sheets, kind, choices):
        if sheet.hidden and not layout.body:
            notes.append(Problem(place_in(name, sheet.name), _("feuille masquée, ignorée.")))
        reasons = dict(layout.unticked)
        for record in () if layout.missing else _records(sheet, layout, name):
            if reason := refusal(record) or (
                "" if any(record.cells.values()) else _("vide dans les colonnes lues.")
            ):
                reasons[record.number] = reason
            else:
                records.append(record)
        layouts.append(replace(layout, unticked=reasons))
        if layout.missing:
            reasons = reasons | dict.fromkeys(layout.body, _("colonnes à indiquer."))
        left_out += [Problem(place_in(name, sheet.name, n), reasons[n]) for n in sorted(reasons)]
    if not layouts:
        raise UserError(_("{name} : ce fichier est vide.").format(name=name))
    check_named(layouts, choices, name)
    read, headings = sum(len(each.lines) for each in layouts), sum(each.heading_rows for each in layouts)
    return Rows(records, layouts, Tally(read, len(records), left_out, headings), notes)


def lay_out_sheets(sheets: Sequence[Sheet], kind: Kind, choices: Choices) -> list[tuple[Sheet, Layout]]:
    """Those that hold anything. A hidden sheet starts unticked, as does any unknown one beside a known."""
    pairs = [(sheet, layout) for sheet in sheets if (layout := lay_out(sheet, kind, choices)).lines]
    needed = {key for group in kind.needed for key in group}
    visible = (sheet for sheet, _layout in pairs if not sheet.hidden)
    by_headings = Choices(named=choices.named)
    known = len(pairs) > 1 and any(not lay_out(sheet, kind, by_headings).missing for sheet in visible)

    def set_aside(sheet: Sheet, layout: Layout) -> Layout:
        if sheet.hidden:
            reason = _("feuille masquée, ignorée.")
        elif known and layout.missing and needed.isdisjoint([*layout.keys.values(), *layout.doubts.values()]):
            reason = _("feuille sans les colonnes attendues.")
        else:
            return layout
        if layout.row_unsure and not layout.ticked:  # nobody will be asked
            layout = replace(layout, row=0)
        aside = {number: reason for number in layout.body if number not in layout.ticked}
        return replace(layout, unticked={**layout.unticked, **aside})

    return [(sheet, set_aside(sheet, layout)) for sheet, layout in pairs]


def check_settled(layouts: Sequence[Layout], kind: Kind, choices: Choices, name: str) -> None:
    """Where there is no screen to ask on: UserError with each question, and the option that answers it."""
    questions = [
        Problem(place_in(name, layout.sheet), question)
        for layout in layouts
        for question in layout.questions(kind, choices.option)
    ]
    if questions:
        raise UserError("\n".join(map(str, questions)))


def place_in(name: str, sheet: str, row: int = 0) -> str:
    place = f"{name} [{sheet}]" if sheet else name
    return f"{place}, " + _("ligne {n}").format(n=row) if row else place


def _records(sheet: Sheet, layout: Layout, name: str) -> Iterator[Record]:
    for number in layout.body:
        row = sheet.rows[number - 1]
        cells = {key: cell_text(row[index]) for index, key in layout.keys.items()}
        yield Record(layout, number, place_in(name, sheet.name, number), cells, row)
