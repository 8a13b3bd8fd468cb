"""reglesdor attendance: the only command that writes participants' names."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from reglesdor.cli import Commands, add_table_options
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file, write_file
from reglesdor.files.overwriting import check_replaceable, is_sealed, sealed_zip
from reglesdor.i18n import _, formatting
from reglesdor.store import NoDatabase, Store

if TYPE_CHECKING:
    from reglesdor.people.staff import StaffList
    from reglesdor.people.staff_report import Check


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "attendance", help=_("exporte les présences, ou dit qui n’est pas encore venu")
    )
    parser.add_argument(
        "out", metavar="OUT", type=Path, help=_("fichier .xlsx ou .csv à écrire ; il contient des noms")
    )
    parser.add_argument(
        "--staff", metavar="FILE", type=Path, help=_("liste du personnel à comparer aux présences")
    )
    parser.add_argument(
        "--with",
        dest="exports",
        metavar="PATH",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        help=_("exports des présences d’autres ordinateurs : fichiers, dossiers ou zips"),
    )
    parser.add_argument(
        "--since", metavar="DATE", type=_day, help=_("ignore les séances antérieures à cette date")
    )
    add_table_options(
        parser, _("désigne une colonne de la liste du personnel, par son titre ou sa lettre : number=C")
    )
    parser.add_argument("--force", action="store_true", help=_("remplace OUT, quel que soit ce fichier"))
    parser.set_defaults(run=run)


def _day(text: str) -> date:
    for spelling in ("%Y-%m-%d", "%d/%m/%Y"):
        with suppress(ValueError):
            return datetime.strptime(text, spelling).date()
    raise argparse.ArgumentTypeError(_("écrivez la date comme 31/03/2026 ou 2026-03-31"))


def _staff(path: Path, columns: Sequence[str], encoding: str) -> "StaffList":
    from reglesdor.files.choices import named_columns
    from reglesdor.files.tables import Limits
    from reglesdor.people.staff import STAFF, read_staff

    listed = read_staff(read_file(path, Limits.size), str(path), named_columns(columns, STAFF, encoding))
    for layout in listed.layouts:
        for line in layout.described(STAFF):
            print(f"[{layout.sheet}] {line}" if len(listed.layouts) > 1 else line, file=sys.stderr)
    listed.check_settled(str(path), "--column {}={}".format)
    print(*filter(None, (listed.copy_notice, str(listed.tally))), sep="\n", file=sys.stderr)
    return listed


def _is_untouched_output(data: bytes) -> bool:
    from reglesdor.files.writer import csv_bytes
    from reglesdor.people.attendance_file import Presence, read_rows

    if is_sealed("attendance", data):
        return True
    # The export's columns are fixed, so in CSV it has no seal: it is what its own rows would give.
    names = Presence._fields[: data.partition(b"\n")[0].count(b";") + 1]  # fewer in an older export
    return data == csv_bytes(names, [row[: len(names)] for row in read_rows("", data)])


def _compare(arguments: argparse.Namespace) -> "Check":
    from reglesdor.people.matching import check_staff
    from reglesdor.results.attendance_finder import AttendanceFinder

    finder = AttendanceFinder()
    finder.pass_over(arguments.staff)
    if not _holds_attendance(arguments.out):  # an earlier report, left in a --with folder
        finder.pass_over(arguments.out)
    finder.add_paths(arguments.exports)
    inputs = [arguments.staff, *arguments.exports, *(Path(export.source) for export in finder.exports)]
    check_replaceable(arguments.out, _is_untouched_output, force=arguments.force, inputs=inputs)
    staff = _staff(arguments.staff, arguments.columns, arguments.encoding)
    try:
        Store(read_only=True).close()
    except NoDatabase as error:  # usual for an analyst, but it may be a slip in --data
        print(error, file=sys.stderr)
    return check_staff(None, staff, finder.contents(), arguments.since, finder.problems)


def _holds_attendance(path: Path) -> bool:
    from reglesdor.people.attendance_file import LIMITS, read_rows

    try:
        read_rows(path.name, read_file(path, LIMITS.size))
    except UserError:
        return False
    return True


def _summary(check: "Check") -> list[str]:
    from reglesdor.people.staff_report import Status, Total

    site, *headings = Total.headings()
    rows = [(site, headings)]
    rows += [(each.site, [*map(str, each.counts), formatting.percent(each.share)]) for each in check.totals()]
    width = max(len(name) for name, _cells in rows)
    table = [
        "  ".join([name.ljust(width), *map(str.rjust, cells, map(len, headings))]) for name, cells in rows
    ]
    counts = [f"{len(check.having(status)):>6}  {status.label}" for status in Status]
    return [*counts, "", *table, Total.caption()]


def run(arguments: argparse.Namespace) -> int:
    from reglesdor.people.attendance_export import export_attendance
    from reglesdor.people.staff_report import report_bytes

    out, suffix = arguments.out, arguments.out.suffix.lower()
    if suffix not in (".xlsx", ".csv"):
        raise UserError(_("{name} : donnez un nom de fichier en .xlsx ou en .csv.").format(name=out))
    if arguments.staff:
        check = _compare(arguments)
        data, notes, summary = report_bytes(check, suffix), check.notes, _summary(check)
    elif arguments.exports or arguments.since or arguments.columns or arguments.encoding:
        raise UserError(_("--with, --since, --column et --encoding s’emploient avec --staff."))
    else:
        check_replaceable(out, _is_untouched_output, force=arguments.force)
        data, (rows, notes, _withdrawn) = export_attendance(None, suffix)
        summary = [f"{len(rows):>6}  " + _("Présences")]
    write_file(out, sealed_zip(data, "attendance") if suffix == ".xlsx" else data)
    for note in notes:
        print(note, file=sys.stderr)
    print(out, *summary, sep="\n")
    return 0
