"""An HR department's staff list, as a workbook or a CSV file."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.choices import Choices, Option
from reglesdor.files.headings import Kind
from reglesdor.files.layout import Layout, Tally
from reglesdor.files.problems import Problem
from reglesdor.files.rows import Record, check_settled, read_rows
from reglesdor.files.tables import (
    Cell,
    cell_text,
    column_letter,
    holds_html,
    is_stamp,
    is_total,
    without_html,
)
from reglesdor.i18n import _
from reglesdor.people.person import CIVILITY, Person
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

    def reader(self, layout: Layout) -> Callable[[Sequence[Cell]], dict[str, str]]:
        columns: dict[str, int] = {}
        for index in layout.unused:
            title = layout.written[index]
            title = title or _("Colonne {letter}").format(letter=column_letter(index))
            heading, copies = self._spelling(title), 1
            while heading in columns or heading == self._sheet_heading:
                heading = self._spelling(f"{title} ({(copies := copies + 1)})")
            columns[heading] = index

        def cells(row: Sequence[Cell]) -> dict[str, str]:
            if layout.sheet not in self._sheets:
                self._sheets.add(layout.sheet)
                self._used |= dict.fromkeys(columns)
            texts = {heading: cell_text(row[index]) for heading, index in columns.items()}
            return texts | {self._sheet_heading: layout.sheet}

        return cells

    def _spelling(self, title: str) -> str:
        return self._spellings.setdefault(fold(title) or title, title)


_WHO = ("salarié", "salarié e", "agent", "collaborateur", "employé", "participant", "stagiaire")
_OF_WHOM = ("", *(f" {link}{who}" for who in _WHO for link in ("", "du ", "de l’")))


def _own(*headings: str) -> tuple[str, ...]:
    """« Nom », « Nom salarié », « Nom de l’agent »…"""
    return tuple(heading + whose for heading in headings for whose in _OF_WHOM)


HEADINGS = {
    "usual": _own("nom d’usage", "nom usage", "nom usuel", "nom marital"),
    "last": (*_own("nom", "nom de famille"), "noms", "last name", "lastname", "surname", "family name"),
    "birth": (
        *_own("nom de naissance", "nom naissance", "nom patronymique"),
        "nom de jeune fille",
        "birth name",
    ),
    "first": (
        *_own("prénom", "prénoms", "premier prénom", "prénom usuel", "prénom d’usage"),
        *("first name", "firstname", "given name", "forename"),
    ),
    "full": (
        *_own("nom prénom", "nom et prénom", "prénom nom", "prénom et nom", "nom complet", "identité"),
        *(
            "noms prénoms",
            "noms et prénoms",
            "nom prénoms",
            "nom et prénoms",
            "name",
            "full name",
            "employee name",
        ),
    ),
    "role": (*_WHO, "participants", "employee"),
    "number": (
        *_own("matricule", "n° matricule", "n° de matricule", "numéro de matricule", "numéro matricule"),
        *(f"{word} {who}" for word in ("n°", "numéro", "code", "id", "identifiant") for who in _WHO),
        *("matricules", "matricule rh", "matricule paie", "matr", "mat", "mle", "no matricule"),
        *("identifiant", "identifiant unique", "staff number", "staff no", "staff id"),
        *("employee number", "employee no", "employee id"),
    ),
    "site": (
        *(
            pattern.format(place)
            for place in ("site", "dépôt", "établissement", "agence")
            for pattern in ("{}", "libellé {}", "nom {}", "nom du {}", "nom de l’{}", "{} de rattachement")
        ),
        *("site d’affectation", "lieu de travail", "location"),
    ),
    "left": (
        *(
            f"{start}{event}"
            for event in ("sortie", "départ", "fin de contrat")
            for start in ("date de ", "date ")
        ),
        *("sortie", "sorti le", "fin de contrat", "leaving date", "termination date"),
    ),
}
_FOREIGN = (
    *(
        "manager",
        "managers",
        "responsable",
        "responsables",
        "resp",
        "n 1",
        "n 2",
        "superieur",
        "hierarchique",
    ),
    *(
        "chef",
        "tuteur",
        "encadrant",
        "supervisor",
        "valideur",
        "formateur",
        "animateur",
        "conjoint",
        "enfant",
    ),
    *(
        "urgence",
        "service",
        "equipe",
        "societe",
        "entreprise",
        "poste",
        "emploi",
        "formation",
        "date",
        "mail",
    ),
    *("email", "type", "statut", "categorie", "department", "company", "job"),
)
_SURNAMES = ("usual", "last", "birth")
_NO_NUMBER = re.compile(r"interim\w*|stagiaire|apprentie?|externe|cdd|n ?[ac]|aucun|inconnu|sans|x*")
_NUMBER_BESIDE = re.compile(r"\(([A-Z]{0,4}-?\d{3,12})\)$")


def _labels() -> dict[str, str]:
    return {
        "last": _("Nom"),
        "first": _("Prénom"),
        "full": _("Nom et prénom"),
        "number": _("Matricule"),
        "site": _("Site"),
        "usual": _("Nom d’usage"),
        "birth": _("Nom de naissance"),
        "left": _("Date de sortie"),
    }


def _plausible(key: str, cells: Sequence[str]) -> bool:
    if key == "number":
        return 2 * sum(bool(re.search(r"\d:\d\d|\d/\d\d/\d", cell)) for cell in cells) <= len(cells)
    return key in ("site", "left") or 2 * sum(bool(re.search(r"[^\W\d_]", cell)) for cell in cells) >= len(
        cells
    )


def _settle(keys: dict[int, str]) -> dict[int, str]:
    """« Salarié » holds the names, unless another column does."""
    named = {"full", *_SURNAMES} & set(keys.values())
    return {index: ("" if named else "full") if key == "role" else key for index, key in keys.items()}


STAFF = Kind("staff", HEADINGS, _labels, _FOREIGN, _plausible, _settle, [("full", *_SURNAMES, "number")])


class Employee(NamedTuple):
    person: Person
    site: str
    other_name: str = ""  # at birth, beside the usual one
    others: Mapping[str, str] = {}  # the cells that identify nobody, by heading

    @property
    def names(self) -> list[Person]:
        return [self.person, Person(self.other_name)] if self.other_name else [self.person]


class StaffList(NamedTuple):
    employees: list[Employee]
    notes: list[Problem]  # hidden sheets and rows, struck text, dates that could not be read
    layouts: list[Layout]
    tally: Tally
    other_columns: Sequence[str] = ()  # the headings of `Employee.others`

    @property
    def copy_notice(self) -> str:
        """A column that is of no use to the comparison still leaves with its result."""
        notice = _("Le bilan reprendra aussi ces colonnes : {columns}.")
        return notice.format(columns=", ".join(self.other_columns)) if self.other_columns else ""

    def check_settled(self, name: str, option: Option) -> None:
        """Where there is no menu to ask with."""
        check_settled(self.layouts, STAFF, Choices(option=option), name)
        if not self.employees:
            message = _(
                "{name} : personne n’a été trouvé. Désignez les colonnes, comme {example}. Clés : {keys}."
            )
            raise UserError(
                message.format(name=name, example=option("full", "A"), keys=", ".join(STAFF.labels()))
            )


def staff_number(cell: Cell) -> str:
    """Without what keeps Excel from dropping zeros ('007, ="007"), nor what pandas adds (7.0)."""
    return re.sub(r"""^'|^="|"$|(?<=\d)[.,]0{1,2}$""", "", cell_text(cell))


def employee_in(row: Sequence[Cell], layout: Layout) -> Employee:
    texts = {key: cell_text(row[index]) for index, key in layout.keys.items()}
    # An intranet exports its links with the names.
    texts = {key: without_html(text) if holds_html(text) else text for key, text in texts.items()}
    first = texts.get("first", "")
    order = (*_SURNAMES, "full") if first else ("full", *_SURNAMES)
    names = [whole for name in filter(None, map(texts.get, order)) for whole in _with_first_name(name, first)]
    number = staff_number(texts.get("number", ""))
    name = names[0] if names else first
    if (title := CIVILITY.match(name)) and len(name[title.end() :].split()) > 1:  # or else it is an initial
        name = name[title.end() :]
    if not number and (beside := _NUMBER_BESIDE.search(name)):
        name, number = name[: beside.start()], beside[1]
    person = Person.typed(name, "" if _NO_NUMBER.fullmatch(fold(number)) else number)
    other = next((each for each in names[1:] if first and Person(each).words != person.words), "")
    return Employee(person, texts.get("site", ""), Person.typed(other).name)


def _with_first_name(name: str, first: str) -> list[str]:
    """The likelier first: « DUPONT Jean » already has its « Jean », but « BEN ALI » lacks its « Ali »."""
    whole = f"{name} {first}".strip()
    if not first or not set(Person(first).words) < set(Person(name).words):
        return [whole]
    return [name, whole] if first in name else [whole, name]


def read_staff(data: bytes, name: str, choices: Choices | None = None) -> StaffList:
    """Everyone on every visible sheet. Two rows are one person only if their staff numbers say so."""
    reader = _Reader()
    rows = read_rows(data, name, STAFF, choices, reader.take)
    layouts = list(map(_without_needless_doubts, rows.layouts))
    employees = list(reader.employees.values())
    return StaffList(employees, rows.notes + reader.notes, layouts, rows.tally, reader.others.headings)


def _without_needless_doubts(layout: Layout) -> Layout:
    """Beside « Nom » and « Prénom », « Salarié depuis » is no name."""
    used = set(layout.keys.values())
    if "first" not in used or used.isdisjoint(_SURNAMES):
        return layout
    return replace(layout, doubts={index: key for index, key in layout.doubts.items() if key != "full"})


def _day(text: str) -> date | None:
    for spelling in ("%d/%m/%Y", "%Y-%m-%d", "%d/%m/%y", "%d.%m.%Y", "%d-%m-%Y"):
        with suppress(ValueError):
            return datetime.strptime(text.partition(" ")[0], spelling).date()
    return None


class _Reader:
    def __init__(self) -> None:
        self.employees: dict[object, Employee] = {}
        self.notes: list[Problem] = []
        self.others = OtherColumns()
        self._other_cells: dict[str, Callable[[Sequence[Cell]], dict[str, str]]] = {}  # by sheet

    def take(self, record: Record) -> str:
        """Adds the row's employee, or says why not."""
        layout = record.layout
        try:
            employee = employee_in(record.row, layout)
        except UserError as error:
            return str(error)
        person = employee.person
        if not record.kept_by_user and (reason := _not_a_person(record, person) or self._gone(record)):
            return reason
        if not person.words and not person.number:
            return _("ni nom ni matricule dans les colonnes lues.")
        identity = (person.words, person.number) if person.number else record.place
        if identity in self.employees:
            return _("même nom et même matricule qu’une ligne précédente.")
        if layout.sheet not in self._other_cells:
            self._other_cells[layout.sheet] = self.others.reader(layout)
        self.employees[identity] = employee._replace(others=self._other_cells[layout.sheet](record.row))
        return ""

    def _gone(self, record: Record) -> str:
        text = record.cells.get("left", "")
        day = _day(text) if text else None
        if text and not day:
            message = _("« {text} » n’est pas une date de sortie : la personne est comptée.")
            self.notes.append(Problem(record.place, message.format(text=text[:40])))
        return _("a quitté l’entreprise le {day}.").format(day=text) if day and day < date.today() else ""


def _not_a_person(record: Record, person: Person) -> str:
    first = record.cells.get("first", "")
    somebody = person.number and first.istitle() and first[0].isalpha()  # « Total;Éric;457 »
    if not somebody and (is_total(person.name) or is_total(person.staff_number)):
        return _("ligne de total ignorée.")
    if is_stamp(person.name) or is_stamp(person.staff_number):
        return _("pied de page ignoré.")
    if person.number and not person.words and record.cells.keys() & {"full", *_SURNAMES}:
        return _("un nombre, mais pas de nom : sans doute un total.")
    return ""
