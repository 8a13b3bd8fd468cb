"""A pasted list of participants: a spreadsheet's rows, a mail's recipients, or one person a line.

Nobody is looked for in prose. A line that has none of these forms is offered whole, to tick and correct.
"""

import re
from collections.abc import Sequence
from dataclasses import astuple, replace
from email.utils import getaddresses
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.choices import Choice, Choices
from reglesdor.files.layout import Layout, Tally
from reglesdor.files.problems import Problem
from reglesdor.files.rows import Record, read_rows
from reglesdor.files.tables import cell_text
from reglesdor.i18n import _
from reglesdor.people.person import CIVILITY, Person
from reglesdor.people.staff import STAFF, employee_in
from reglesdor.text import fold, tidy

MAX_PASTED = 20_000
MAX_LINES = 100

_LIST_MARK = re.compile(r"^(?:[-–—•·*▪◦\uf0b7]|\d\d?[.)])\s+")
_NUMBER = re.compile(r"[A-Z]{0,4}-?\d{1,9}[A-Z]?")
_SHORTEST_SURE_NUMBER = 3  # a shorter one may be a row, a bus line or a duration
_AROUND_A_NUMBER = " ,;:-–—()"
_PARTICLES = {"de", "du", "da", "di", "dos", "del", "le", "la", "el", "ben", "van", "von", "der"}
_WORDS_OF_A_ROLL_CALL = {
    *("absent", "absente", "excuse", "excusee", "present", "presente", "nom", "liste", "participant"),
    *("equipe", "groupe", "depot", "site", "agence", "atelier", "service", "formation", "seance"),
}


def _labels() -> dict[str, str]:
    return {**STAFF.labels(), "employer": _("Employeur ou statut")}


PARTICIPANTS = replace(
    STAFF, name="participants", headings={**STAFF.headings, "employer": ("employeur",)}, labels=_labels
)


class Entry(NamedTuple):
    person: Person  # or else the text itself, as a name to correct
    plain: bool  # it says who, and nothing else


class PastedRows(NamedTuple):
    ticked: list[Record]
    layout: Layout
    tally: Tally
    unread: Sequence[Problem]  # the rows that a tick would not add

    @property
    def people(self) -> list[Person]:
        return list(map(_person_of, self.ticked))


def plainly_listed(text: str, choices: Choices | None = None) -> list[Person]:
    """Nobody if anything is in doubt: a line such as « Absents : » may change what the others mean."""
    if len(text) > MAX_PASTED or len(_lines(text)) > MAX_LINES:
        raise UserError(_("Cette liste est trop longue : collez seulement les participants de la séance."))
    if is_table(text):
        rows = read_table(text, choices)
        return [] if rows.layout.undecided or rows.tally.left_out else rows.people
    entries = read_lines(text)
    return (
        [Person.typed(*astuple(each.person)) for each in entries]
        if all(each.plain for each in entries)
        else []
    )


def read_lines(text: str) -> list[Entry]:
    return [entry for line in _lines(text) for entry in _read_line(tidy(line))]


def _lines(text: str) -> list[str]:
    return [_LIST_MARK.sub("", line.lstrip(" ")) for line in text.splitlines() if tidy(line)]


def is_table(text: str) -> bool:
    """Rows that hold more than a name and its number."""
    lines = _lines(text)
    if all(map(_is_name_and_number, lines)):
        return False
    if 2 * sum("\t" in line.strip() for line in lines) >= len(lines):
        return True
    return len(lines) > 1 and all(";" in line and "<" not in line for line in lines)


def _is_name_and_number(line: str) -> bool:
    cells = list(filter(None, map(tidy, line.replace(";", "\t").split("\t"))))
    names = [cell for cell in cells if not _is_sure_number(cell)]
    return len(cells) <= 2 and len(names) == 1 and _person_entry(" ".join(cells)).plain


def _read_line(line: str) -> list[Entry]:
    label, colon, rest = line.rpartition(":")
    if recipients := _recipients(rest):
        return [Entry(Person(label + colon), False), *recipients] if colon else recipients
    several = [_person_entry(part) for part in rest.replace(";", ",").split(",") if tidy(part)]
    if len(several) > 1 and all(entry.plain and entry.person.name for entry in several):
        people = [entry._replace(plain=False) for entry in several]  # the second may be a job
        return [Entry(Person(label + colon), False), *people] if colon else people
    return [_person_entry(line)]


def _recipients(line: str) -> list[Entry]:
    """None unless each has an address. Outlook separates them with « ; », and does not quote « ROY, Léa »."""
    fields = [field.strip(" ,") for field in line.split(";") if field.strip(" ,")]
    fields = [field.replace(",", " ") if field.count("@") == 1 else field for field in fields]
    found = getaddresses(fields)
    if not all("@" in address and address in line for _name, address in found):
        return []
    return [_person_entry(name.replace(",", " ").strip("'") or address) for name, address in found]


def _person_entry(text: str) -> Entry:
    text = tidy(text)
    who, bracket, remark = text.partition("(")
    if bracket and remark.endswith(")") and not any(map(str.isdigit, remark)):
        # It may say « intérim », or « absent ».
        return Entry(replace(name_and_number(who), employer=remark.removesuffix(")")), False)
    person = name_and_number(text)
    return Entry(person, _is_name(person.name) or _is_sure_number(text))


def name_and_number(text: str) -> Person:
    """A staff number is taken from either end only if all the rest is a name."""
    text = tidy(text)
    if _is_sure_number(text):
        return Person("", text)
    words = text.replace(";", " ").split() or [""]
    last, first = words[-1].strip(_AROUND_A_NUMBER), words[0].strip(_AROUND_A_NUMBER)
    readings = [(words[:-1], last)] if _NUMBER.fullmatch(last) else []
    if _is_sure_number(first):
        readings.append((words[1:], first))
    for others, number in readings:
        name = _without_civility(" ".join(others).strip(_AROUND_A_NUMBER))
        if _is_name(name) or _is_name(name.title()):
            return Person(name, number)
    name = _without_civility(text)
    return Person(name if _is_name(name) else text)


def _without_civility(name: str) -> str:
    """In « M. Roy », it may be an initial."""
    title = CIVILITY.match(name)
    return name[title.end() :] if title and " " in name[title.end() :] else name


def _is_sure_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text)) and len(text) >= _SHORTEST_SURE_NUMBER


def _is_name(text: str) -> bool:
    """Two to four words with a capital, and their particles."""
    words = [word for word in text.split() if word not in _PARTICLES]
    letters = str.maketrans("", "", "-'’")
    return 2 <= len(words) <= 4 and all(
        word.translate(letters).isalpha()
        and not word.islower()
        and fold(word).removesuffix("s") not in _WORDS_OF_A_ROLL_CALL
        for word in words
    )


def read_table(text: str, choices: Choices | None = None) -> PastedRows:
    """Rows start unticked if a column is unused or a row names nobody: it may tell who is absent."""
    choices = choices or Choices()
    choice = choices.by_sheet.get("", Choice())
    kept = choice._replace(ticks={number: True for number, ticked in choice.ticks.items() if ticked})
    rows = read_rows(
        text.encode(),
        _("Liste collée"),
        PARTICIPANTS,
        replace(choices, by_sheet={"": kept}, encoding="utf-8"),
        _refusal,
    )
    (layout,) = rows.layouts
    plain = not (layout.unused or layout.unticked) and all(map(_is_plain, rows.records))
    ticked = [record for record in rows.records if choice.ticks.get(record.number, plain or layout.undecided)]
    unticked = {each.number: _("ligne décochée.") for each in rows.records if each not in ticked}
    whole = {each.number: " · ".join(filter(None, map(cell_text, each.row))) for each in rows.records}
    left_out = [Problem(each.place, unticked[each.number]) for each in rows.records if each not in ticked]
    return PastedRows(
        ticked,
        replace(
            layout, unticked={**layout.unticked, **unticked}, lines={**layout.lines, **whole}, encodings=()
        ),
        rows.tally._replace(used=len(ticked), left_out=[*rows.tally.left_out, *left_out]),
        rows.tally.left_out,
    )


def _person_of(record: Record) -> Person:
    person = employee_in(record.row, record.layout).person
    # Such as « intérim » where a number would be.
    instead_of_number = "" if person.staff_number else record.cells.get("number", "")
    return Person.typed(person.name, person.staff_number, record.cells.get("employer") or instead_of_number)


def _refusal(record: Record) -> str:
    try:
        return "" if str(_person_of(record)) else _("ni nom ni matricule.")
    except UserError as error:
        return str(error)


def _is_plain(record: Record) -> bool:
    person = _person_of(record)
    said_instead = person.employer and not record.cells.get("employer")
    return not said_instead and (
        _is_name(person.name.title()) or bool(_NUMBER.fullmatch(person.staff_number))
    )
