"""An HR department's staff list, as a workbook or a CSV file."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.mapping import Choices, Kind, Layout, Tally, check_named, lay_out
from reglesdor.files.problems import Problem
from reglesdor.files.tables import Cell, Sheet, cell_text, column_letter, is_stamp, is_total, read_sheets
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
_NO_COLUMN = "-"


def _labels() -> dict[str, str]:
    return {
        "last": _("Nom"),
        "first": _("Prénom"),
        "full": _("Nom et prénom"),
        "number": _("Matricule"),
        "site": _("Site"),
        "usual": _("Nom d’usage"),
        "birth": _("Nom de naissance"),
    }


def _plausible(key: str, cells: Sequence[str]) -> bool:
    if key == "number":
        return 2 * sum(bool(re.search(r"\d:\d\d|\d/\d\d/\d", cell)) for cell in cells) <= len(cells)
    return key == "site" or 2 * sum(bool(re.search(r"[^\W\d_]", cell)) for cell in cells) >= len(cells)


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
    notes: list[Problem]  # the hidden sheets
    layouts: list[Layout]
    tally: Tally
    other_columns: Sequence[str] = ()  # the headings of `Employee.others`

    @property
    def doubts(self) -> list[tuple[Layout, int]]:
        """The columns to decide about before anybody is marked as having attended."""
        return [(each, index) for each in self.layouts for index, key in each.doubts.items() if key != "site"]

    @property
    def copy_notice(self) -> str:
        """A column that is of no use to the comparison still leaves with its result."""
        notice = _("Le bilan reprendra aussi ces colonnes : {columns}.")
        return notice.format(columns=", ".join(self.other_columns)) if self.other_columns else ""

    def check_settled(self, name: str, option: Callable[[str, str], str]) -> None:
        """Where there is no menu to ask with. `option(key, column)` spells how a column is designated."""
        doubt = _(
            "{name} : la colonne {column} est peut-être « {guess} ». "
            "Si oui, ajoutez {yes} ; si aucune ne l’est, {no}"
        )
        doubts = [
            doubt.format(
                name=name,
                column=layout.name(index),
                guess=STAFF.labels()[key],
                yes=option(key, column_letter(index)),
                no=option(key, _NO_COLUMN),
            )
            for layout, index in self.doubts
            for key in [layout.doubts[index]]
        ]
        if doubts:
            raise UserError("\n".join(doubts))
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
    choices = choices or Choices()
    dismissed = {key for key, column in choices.named.items() if column.strip() == _NO_COLUMN}
    choices = replace(
        choices, named={key: each for key, each in choices.named.items() if key not in dismissed}
    )
    employees: dict[object, Employee] = {}
    notes, layouts, left_out, read = [], [], [], 0
    others = OtherColumns()
    for sheet in read_sheets(data, name, headings=HEADINGS, fill_merged=False, encoding=choices.encoding):
        place = f"{name} [{sheet.name}]" if sheet.name else name
        filled = [number for number, row in enumerate(sheet.rows, 1) if any(map(cell_text, row))]
        if filled and sheet.hidden:
            notes.append(Problem(place, _("feuille masquée, ignorée.")))
        elif filled:
            layouts.append(layout := _without(lay_out(sheet, STAFF, choices), dismissed))
            # Unknown headings may be the first person of a list that has none.
            if sheet.find_header(HEADINGS) or layout.signature in choices.remembered:
                filled = [number for number in filled if number != layout.row]
            read += len(filled)
            for number, reason in _take(sheet, layout, filled, employees, others):
                left_out.append(Problem(f"{place}, " + _("ligne {n}").format(n=number), reason))
    check_named(layouts, choices, name)
    if not layouts:
        raise UserError(_("{name} : ce fichier est vide.").format(name=name))
    tally = Tally(read, len(employees), left_out)
    return StaffList(list(employees.values()), notes, layouts, tally, others.headings)


def _without(layout: Layout, keys: set[str]) -> Layout:
    def others(columns: Mapping[int, str]) -> dict[int, str]:
        return {index: key for index, key in columns.items() if key not in keys}

    used = set(layout.keys.values())
    named = "first" in used and not used.isdisjoint(_SURNAMES)  # « Salarié depuis » then raises no doubt
    doubts = {index: key for index, key in others(layout.doubts).items() if key != "full" or not named}
    return replace(layout, keys=others(layout.keys), doubts=doubts)


def _take(
    sheet: Sheet,
    layout: Layout,
    numbers: Sequence[int],
    employees: dict[object, Employee],
    others: OtherColumns,
) -> Iterator[tuple[int, str]]:
    """Adds to `employees`, and yields each other row with its reason."""
    other_cells = others.reader(sheet, layout)
    for number in numbers:
        row = sheet.rows[number - 1]
        if number < layout.row:
            yield number, _("au-dessus de la ligne des titres.")
            continue
        if layout.row and row == sheet.rows[layout.row - 1]:
            yield number, _("prise pour une ligne de titres.")
            continue
        try:
            employee = employee_in(row, layout)
        except UserError as error:
            yield number, str(error)
            continue
        person = employee.person
        identity = (person.words, person.number) if person.number else (sheet.name, number)
        first = next((cell_text(row[index]) for index, key in layout.keys.items() if key == "first"), "")
        somebody = person.number and first.istitle() and first[0].isalpha()  # « Total;Éric;457 »
        if not somebody and (is_total(person.name) or is_total(person.staff_number)):
            yield number, _("ligne de total ignorée.")
        elif is_stamp(person.name) or is_stamp(person.staff_number):
            yield number, _("pied de page ignoré.")
        elif not person.words and not person.number:
            yield number, _("ni nom ni matricule dans les colonnes lues.")
        elif identity in employees:
            yield number, _("même nom et même matricule qu’une ligne précédente.")
        else:
            employees[identity] = employee._replace(others=other_cells(row))
