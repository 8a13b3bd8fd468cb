"""The comparison as a file."""

from reglesdor.attendance.findings import Check, Finding, Total
from reglesdor.files.overwriting import BLANK_SEAL, sealed
from reglesdor.files.table_writer import TEXT, Workbook, csv_bytes, print_across_a4, write_cell
from reglesdor.i18n import _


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
    return book.finish()


def _cells(finding: Finding) -> tuple[object, ...]:
    who = finding.status.label, finding.person.name, finding.person.staff_number, finding.site
    if reached := finding.reached:
        return *who, reached.day, finding.detail, reached.label, reached.rules_covered, reached.rules
    return *who, None, finding.detail, "", None, None
