"""Who was told which rule, when, by whom and for how long. It is always computed from the attendance rows."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from reglesdor.files.writer import TEXT, Workbook, print_across_a4
from reglesdor.i18n import _, labels

if TYPE_CHECKING:
    from reglesdor.people.attendance_file import Presence

_WIDTHS = 28, 12, 21, 9, 44, 12, 20, 22, 24, 27, 30, 10


class Told(NamedTuple):
    rule: int | None
    title: str


def covered_cell(titles: Mapping[int, str]) -> str:
    """The rules that a session covered, as the export's `covered` column holds them."""
    return json.dumps(titles, ensure_ascii=False)


def covered_titles(cell: str) -> dict[int, str]:
    """By rule. The cell is blank in an export from before that column."""
    return {int(rule): str(title) for rule, title in json.loads(cell or "{}").items()}


def told(covered: str, count: int) -> list[Told]:
    """An older export counts the rules without naming them: its session stays, as one row with no rule."""
    if count and not covered:
        return [Told(None, "")]
    return [Told(*each) for each in sorted(covered_titles(covered).items())]


def add_sheet(book: Workbook, rows: Iterable[Presence]) -> None:
    header = [_("Nom"), _("Matricule"), _("Employeur ou statut"), _("Règle"), _("Titre de la règle")]
    header += [_("Date"), _("Site"), _("Animateur"), _("Type de séance"), _("Durée de la séance (min)")]
    header += [_("Règles et cartes"), _("Édition")]
    sheet = book.table(_("Règles par personne"), header, _lines(rows), _WIDTHS, book.style(TEXT))
    sheet.repeat_rows(0)
    print_across_a4(sheet)


def _lines(rows: Iterable[Presence]) -> Iterator[tuple[object, ...]]:
    def by_person(row: Presence) -> tuple[tuple[str, ...], str, date]:
        return row.person.words, row.staff_number, row.date

    for row in sorted(rows, key=by_person):
        who = row.name, row.staff_number, row.employer
        minutes = round(row.seconds / 60, 1) if row.seconds else None
        session = row.date, row.site, row.trainer, _(labels.KINDS[row.kind]), minutes
        for rule in told(row.covered, row.rules_covered):
            yield *who, *rule, *session, row.pack, row.edition or None
