"""The comparison as a file, and whether somebody has written in a file of ours since."""

import hashlib
import re
from contextlib import suppress

from reglesdor.attendance.findings import Check, Finding, Total
from reglesdor.attendance.presences import LIMITS, Presence, read_rows
from reglesdor.errors import UserError
from reglesdor.files.table_reader import is_workbook, read_sheets
from reglesdor.files.table_writer import TEXT, Workbook, csv_bytes, print_across_a4, write_cell
from reglesdor.files.zips import Zip
from reglesdor.i18n import _

_FIRST_HEADINGS = (
    ("Situation", "Nom", "Matricule", "Site", "Dernière séance", "Précision"),
    ("Status", "Name", "Staff number", "Site", "Latest session", "Detail"),
)
_BLANK_SEAL = "rd-" + "0" * 16
_SEAL = re.compile(rb"(?<=;)rd-[0-9a-f]{16}(?=\r\n)")


def report_bytes(check: Check, suffix: str = ".xlsx") -> bytes:
    """A row a person. A workbook has the totals by site too."""
    header = [_("Situation"), _("Nom"), _("Matricule"), _("Site"), _("Dernière séance"), _("Précision")]
    header += [_("Type de séance"), _("Règles abordées"), _("Règles en tout")]
    header += check.other_headings([*header, _("Empreinte")])
    rows: list[list[object]] = [
        [_("Remarque"), "", "", "", None, str(note), *[""] * (len(header) - 6)] for note in check.notes
    ]
    rows += ([*_cells(finding), *check.other_cells(finding)] for finding in check.findings)
    if suffix == ".csv":
        # Nothing else in a CSV file tells that it was edited.
        sealed = ([*row, "" if index else _BLANK_SEAL] for index, row in enumerate(rows))
        data = csv_bytes([*header, _("Empreinte")], sealed)
        return _SEAL.sub(_seal(data), data, count=1)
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
    return book.finish()


def _cells(finding: Finding) -> tuple[object, ...]:
    who = finding.status.label, finding.person.name, finding.person.staff_number, finding.site
    if reached := finding.reached:
        return *who, reached.day, finding.detail, reached.label, reached.rules_covered, reached.rules
    return *who, None, finding.detail, "", None, None


def _seal(data: bytes) -> bytes:
    blank = _SEAL.sub(_BLANK_SEAL.encode(), data, count=1)
    return f"rd-{hashlib.sha256(blank).hexdigest()[:16]}".encode()


def is_report(data: bytes) -> bool:
    """Whether `report_bytes` wrote this, in any language."""
    with suppress(UserError):
        first = [row for sheet in read_sheets(data, "", LIMITS) for row in sheet.rows[:1]]
        return any(tuple(row[:6]) in _FIRST_HEADINGS for row in first)
    return False


def is_untouched(data: bytes) -> bool:
    """Of a report or an attendance export. A workbook that was saved again may hold colours or comments."""
    with suppress(UserError, KeyError):
        if is_workbook(data):
            archive = Zip(data, "")
            dates = re.findall(
                rb"<dcterms:(?:created|modified)\b[^>]*>([^<]*)", archive.read("docProps/core.xml")
            )
            # XlsxWriter signs as Excel 2007.
            return len(set(dates)) == 1 and b"<AppVersion>12.0000<" in archive.read("docProps/app.xml")
        if seal := _SEAL.search(data):
            return seal[0] == _seal(data)
        names = Presence._fields[: data.partition(b"\n")[0].count(b";") + 1]  # fewer in an older export
        return data == csv_bytes(names, [row[: len(names)] for row in read_rows("", data)])
    return False
