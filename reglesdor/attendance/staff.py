"""An HR department's staff list, as a workbook or a CSV file."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from reglesdor.attendance.person import Person, name_words
from reglesdor.errors import UserError
from reglesdor.files.headings import Header
from reglesdor.files.problems import Problem
from reglesdor.files.table_reader import Cell, Sheet, cell_text, column_letter, read_sheets
from reglesdor.i18n import _
from reglesdor.text import fold

HEADINGS = {
    "usual": ("nom d’usage", "nom usuel", "nom marital"),
    "last": ("nom", "noms", "nom de famille", "nom du salarié", "nom salarié", "nom de l’agent", "nom agent"),
    "birth": ("nom de naissance", "nom patronymique", "last name", "lastname", "surname", "family name"),
    "first": ("prénom*", "prénoms", "first name", "firstname", "given name", "forename"),
    "full": (
        *("nom prénom*", "nom et prénom*", "prénom nom", "prénom et nom", "nom complet", "identité"),
        *("name", "full name", "employee name"),
    ),
    "role": ("salarié", "salarié e", "agent", "collaborateur", "participant", "participants", "employee"),
    "number": (
        *(
            "matricule*",
            "matricules",
            "matr",
            "mat",
            "mle",
            "n° matricule",
            "n° de matricule",
            "no matricule",
        ),
        *("numéro de matricule", "numéro matricule", "n° salarié", "n° agent", "code salarié", "identifiant"),
        *("staff number", "staff no", "staff id", "employee number", "employee no", "employee id"),
    ),
    "site": ("site", "dépôt", "établissement", "agence", "location"),
}
_NAMES = ("usual", "last", "birth", "full", "role")
_TOTALS = re.compile(r"(sous )?(total|totaux|effectif)\b.*")


class Employee(NamedTuple):
    person: Person
    site: str


class StaffList(NamedTuple):
    employees: list[Employee]
    notes: list[Problem]  # what was left out, and why


def staff_number(cell: Cell) -> str:
    """Without what keeps Excel from dropping zeros ('007, ="007"), nor what pandas adds (7.0)."""
    return re.sub(r"""^'|^="|"$|(?<=\d)[.,]0{1,2}$""", "", cell_text(cell))


def find_header(sheet: Sheet) -> Header | None:
    header = sheet.find_header(HEADINGS)
    return header if header and header.columns.keys() - {"site"} else None


def person_in(cells: Mapping[str, Cell]) -> Person:
    texts = {key: cell_text(cell) for key, cell in cells.items()}
    first = texts.get("first", "")
    name = next(filter(None, map(texts.get, _NAMES if first else ("full", *_NAMES))), "")
    if not set(name_words(first)) < set(name_words(name)):  # unless the name already holds it
        name = f"{name} {first}"
    return Person.typed(name, staff_number(cells.get("number", "")))


def read_staff(data: bytes, name: str) -> StaffList:
    """Everyone on every visible sheet. Two rows are one person only if their staff numbers say so."""
    employees: dict[object, Employee] = {}
    notes = []
    for sheet in read_sheets(data, name, headings=HEADINGS, fill_merged=False):
        place = f"{name} [{sheet.name}]" if sheet.name else name
        header = find_header(sheet)
        if sheet.hidden or not header:
            if any(map(any, sheet.rows)):
                note = _("feuille ignorée (masquée, ou sans colonne « Nom » ni « Matricule »).")
                notes.append(Problem(place, note))
            continue
        _refuse_twin_columns(header, place)
        for row, cells in sheet.records(header):
            line = f"{place}, " + _("ligne {n}").format(n=row)
            try:
                person = person_in(cells)
            except UserError as error:
                raise UserError(str(Problem(line, str(error)))) from None
            site = cell_text(cells.get("site", ""))
            if _TOTALS.fullmatch(fold(person.name or person.staff_number)):
                notes.append(Problem(line, _("ligne de total ignorée.")))
            elif person.words or person.number:
                identity = (person.words, person.number) if person.number else (place, row)
                employees.setdefault(identity, Employee(person, site))
    if not employees:
        message = _(
            "{name} : personne n’a été trouvé. Il faut une ligne de titres avec « Nom » ou « Matricule », "
            "puis une personne par ligne."
        )
        raise UserError(message.format(name=name))
    return StaffList(list(employees.values()), notes)


def _refuse_twin_columns(header: Header, place: str) -> None:
    for index, key in header.repeated.items():
        if key in ("last", "full", "number"):
            message = _("{place} : les colonnes {first} et {second} ont le même sens. Supprimez-en une.")
            first, second = column_letter(header.columns[key]), column_letter(index)
            raise UserError(message.format(place=place, first=first, second=second))
