"""What a comparison with the staff list found, person by person and site by site, and its file."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from reglesdor.files.overwriting import BLANK_SEAL, sealed
from reglesdor.files.problems import Problem
from reglesdor.files.writer import TEXT, Workbook, csv_bytes, print_across_a4, write_cell
from reglesdor.i18n import _, labels
from reglesdor.people import rules_told
from reglesdor.people.attendance_file import Presence
from reglesdor.people.person import Person
from reglesdor.text import fold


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


class Reached(NamedTuple):
    """The day and kind of a person's latest session, and how many of a pack's rules her sessions covered."""

    day: date
    kind: str
    rules_covered: int
    rules: int

    @property
    def label(self) -> str:
        return _(labels.KINDS[self.kind])


class Finding(NamedTuple):
    status: Status
    person: Person
    site: str
    reached: Reached | None = None
    detail: str = ""
    others: Mapping[str, str] = {}  # the staff list's other cells, by heading


class Total(NamedTuple):
    """Distinct people of the staff list."""

    site: str
    present: int
    doubtful: int
    absent: int

    @property
    def staff(self) -> int:
        return self.present + self.doubtful + self.absent

    @property
    def share(self) -> float:
        return self.present / self.staff if self.staff else 0.0

    @property
    def counts(self) -> tuple[int, ...]:
        return self.staff, self.present, self.doubtful, self.absent

    @staticmethod
    def headings() -> tuple[str, ...]:
        return _("Site"), _("Effectif"), _("Venus"), _("À vérifier"), _("Pas encore venus"), _("Part venue")

    @staticmethod
    def caption() -> str:
        return _("Chaque personne de la liste compte une fois, sur son site, où qu’elle ait joué.")


class Check(NamedTuple):
    findings: list[Finding]
    notes: list[Problem]
    other_columns: Sequence[str] = ()  # the staff list's
    attendance: Sequence[Presence] = ()  # what was compared with it

    def having(self, status: Status) -> list[Finding]:
        return [finding for finding in self.findings if finding.status == status]

    def totals(self) -> list[Total]:
        """Site by site, if the list has several, then for the whole list."""
        sites = defaultdict[str, Counter[Status]](Counter)
        for finding in self.findings:
            if finding.status != Status.UNLISTED:
                sites[finding.site][finding.status] += 1
        ordered = sorted(sites, key=lambda site: (not site, fold(site))) if len(sites) > 1 else []
        counted = [(labels.site(site), sites[site]) for site in ordered]
        return [
            Total(name, count[Status.PRESENT], count[Status.DOUBTFUL], count[Status.ABSENT])
            for name, count in (*counted, (_("Toute la liste"), sum(sites.values(), Counter[Status]())))
        ]

    def other_headings(self, ours: Iterable[str]) -> list[str]:
        """`other_columns`, renamed where one would be taken for a column of ours."""
        ours = set(map(fold, ours))
        taken, headings = ours | set(map(fold, self.other_columns)), []
        for heading in self.other_columns:
            if fold(heading) in ours:
                while fold(heading) in taken:
                    heading = _("{heading} (liste)").format(heading=heading)
                taken.add(fold(heading))
            headings.append(heading)
        return headings

    def other_cells(self, finding: Finding) -> list[str]:
        return [finding.others.get(column, "") for column in self.other_columns]


def report_bytes(check: Check, suffix: str = ".xlsx") -> bytes:
    """A row a person. A workbook has the totals by site too, and the rules that each was told."""
    header = [_("Situation"), _("Nom"), _("Matricule"), _("Site"), _("Dernière séance"), _("Précision")]
    header += [_("Type de séance"), _("Règles abordées"), _("Règles en tout")]
    header += check.other_headings([*header, _("Empreinte")])
    rows: list[list[object]] = [
        [_("Remarque"), "", "", "", None, str(note), *[""] * (len(header) - 6)] for note in check.notes
    ]
    rows += ([*_cells(finding), *check.other_cells(finding)] for finding in check.findings)
    if suffix == ".csv":
        with_seal = ([*row, "" if index else BLANK_SEAL] for index, row in enumerate(rows))
        return sealed(csv_bytes([*header, _("Empreinte")], with_seal), "attendance")
    book = Workbook()
    people = book.table(_("Présences"), header, rows, text=book.style(TEXT))
    totals, percent = check.totals(), book.style({"num_format": "0%"})
    sites = book.table(_("Par site"), Total.headings(), [(each.site, *each.counts) for each in totals])
    for row, total in enumerate(totals, 1):
        write_cell(sites, row, len(Total.headings()) - 1, total.share, percent)
    for sheet in (people, sites):
        sheet.autofit()
        sheet.repeat_rows(0)
        print_across_a4(sheet)
    write_cell(sites, len(totals) + 2, 0, Total.caption())
    rules_told.add_sheet(book, check.attendance)
    return book.finish()


def _cells(finding: Finding) -> tuple[object, ...]:
    who = finding.status.label, finding.person.name, finding.person.staff_number, finding.site
    if reached := finding.reached:
        return *who, reached.day, finding.detail, reached.label, reached.rules_covered, reached.rules
    return *who, None, finding.detail, "", None, None
