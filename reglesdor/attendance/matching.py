"""Who, on a staff list, has not attended. A doubtful match is reported, never decided."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from difflib import SequenceMatcher
from enum import StrEnum
from typing import NamedTuple

from reglesdor.attendance.export import Attendance, Presence, local_attendance, read_attendance
from reglesdor.attendance.person import Person
from reglesdor.attendance.staff import Employee, read_staff
from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.files.table_writer import table_bytes
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.store import NoDatabase

_ALIKE = 0.85  # one or two letters in a whole name


class Status(StrEnum):
    ABSENT = "absent"
    DOUBTFUL = "doubtful"
    UNLISTED = "unlisted"
    PRESENT = "present"

    @property
    def label(self) -> str:
        return {
            Status.ABSENT: _("Pas encore venu"),
            Status.DOUBTFUL: _("À vérifier"),
            Status.UNLISTED: _("Venu, hors liste"),
            Status.PRESENT: _("Venu"),
        }[self]


class Finding(NamedTuple):
    status: Status
    person: Person
    site: str
    day: date | None = None  # of the latest game
    detail: str = ""


class Check(NamedTuple):
    findings: list[Finding]
    notes: list[Problem]

    def having(self, status: Status) -> list[Finding]:
        return [finding for finding in self.findings if finding.status == status]

    def file(self, suffix: str = ".xlsx") -> bytes:
        header = _("Situation"), _("Nom"), _("Matricule"), _("Site"), _("Dernière séance"), _("Précision")
        rows = [
            (each.status.label, each.person.name, each.person.staff_number, each.site, each.day, each.detail)
            for each in self.findings
        ]
        notes = [(_("Remarque"), "", "", "", None, str(note)) for note in self.notes]
        return table_bytes(suffix, _("Présences"), header, [*notes, *rows])


def check_staff(
    folder: StrPath | None,
    staff: tuple[str, bytes],
    exports: Sequence[tuple[str, bytes]] = (),
    since: date | None = None,
) -> Check:
    """Against this laptop's games and other laptops' exports."""
    listed = read_staff(staff[1], staff[0])
    try:
        local = local_attendance(folder)
    except NoDatabase:  # an analyst has only exports
        local = Attendance([], [], [])
    attendance = read_attendance(exports, local)
    if not attendance.rows:
        message = _("Aucune présence à comparer : saisissez des noms, ou ajoutez des exports des présences.")
        raise UserError("\n".join([message, *map(str, attendance.notes)]))
    recent = [row for row in attendance.rows if since is None or row.date >= since]
    return Check(compare(listed.employees, recent), [*listed.notes, *attendance.notes])


class _Match(NamedTuple):
    employee: int
    sure: bool
    reason: str


class _Directory:
    def __init__(self, staff: Sequence[Person]) -> None:
        self._staff = staff
        self._by_number = defaultdict[str, list[int]](list)
        self._by_name = defaultdict[tuple[str, ...], list[int]](list)
        self._by_word = defaultdict[str, list[int]](list)
        for index, person in enumerate(staff):
            if person.number:
                self._by_number[person.bare_number].append(index)
            if person.words:
                self._by_name[person.words].append(index)
            for word in person.words:
                self._by_word[word].append(index)

    def matches(self, came: Person) -> list[_Match]:
        numbered, named = self._by_number.get(came.bare_number, []), self._by_name.get(came.words, [])
        agreeing = [index for index in numbered if _same_or_shorter(came, self._staff[index])]
        if len(numbered) > 1:  # 7 and 007 are two people here, and Excel may have dropped the zeros
            agreeing = [index for index in agreeing if came.words and self._staff[index].words]
        if len(agreeing) == 1:
            return [_Match(agreeing[0], True, _("Reconnu par son matricule."))]
        if numbered:
            reason = _("Le nom et le matricule de {person} ne désignent pas une seule personne de la liste.")
            return [_Match(index, False, reason) for index in {*numbered, *named}]
        if len(named) > 1:
            return [
                _Match(index, False, _("Homonymes : la liste compte plusieurs {person}.")) for index in named
            ]
        if named and came.number and self._staff[named[0]].number:
            return [_Match(named[0], False, _("Même nom, autre matricule : {person}."))]
        if named and len(came.words) > 1:
            return [_Match(named[0], True, _("Reconnu par son nom seulement."))]
        neighbours = {index for word in came.words for index in self._by_word.get(word, ())}
        close = (index for index in neighbours if _alike(came, self._staff[index]))
        return [_Match(index, False, _("Nom voisin : {person}.")) for index in close]


def _same_or_shorter(first: Person, second: Person) -> bool:
    return set(first.words) <= set(second.words) or set(second.words) <= set(first.words)


def _alike(first: Person, second: Person) -> bool:
    if first.number and second.number:  # known to differ, like the names
        return False
    shared = set(first.words) & set(second.words)
    one, other = ("".join(word for word in person.words if word not in shared) for person in (first, second))
    if not one or not other or any(len(a) == 1 and b.startswith(a) for a, b in ((one, other), (other, one))):
        return True  # a part of the name, or an initial
    common = "".join(shared)
    likeness = SequenceMatcher(None, common + one, common + other)
    return likeness.quick_ratio() >= _ALIKE and likeness.ratio() >= _ALIKE


def compare(staff: Sequence[Employee], attendance: Sequence[Presence]) -> list[Finding]:
    """One finding for each employee, and one for each participant who is like none of them."""
    directory = _Directory([employee.person for employee in staff])
    ordered = sorted(attendance, key=lambda row: (row.rules_covered > 0, row.date))
    latest = {(person.words, person.number): row for row in ordered for person in [row.person]}
    numbers_by_name = Counter(words for words, _number in {(w, n.lstrip("0")) for w, n in latest if n})
    findings = [Finding(Status.ABSENT, *employee) for employee in staff]
    unlisted = []
    for row in sorted(latest.values(), key=lambda row: row.date):
        came = row.person
        matches = directory.matches(came)
        if not matches:
            unlisted.append(Finding(Status.UNLISTED, came, row.site, row.date))
        for index, sure, reason in matches:
            if sure and not staff[index].person.number and numbers_by_name[came.words] > 1:
                sure, reason = False, _("Homonymes : plusieurs participants s’appellent comme {person}.")
            elif sure and not row.rules_covered:
                sure, reason = False, _("Inscrit à une partie où aucune règle n’a été abordée.")
            if sure or findings[index].status != Status.PRESENT:
                status = Status.PRESENT if sure else Status.DOUBTFUL
                findings[index] = Finding(status, *staff[index], row.date, reason.format(person=came))
    return sorted([*findings, *unlisted], key=lambda each: list(Status).index(each.status))
