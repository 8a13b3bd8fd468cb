"""reglesdor attendance: the only command that writes participants' names."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from reglesdor.cli import Commands
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file, write_file
from reglesdor.i18n import _
from reglesdor.store import NoDatabase, Store

_READABLE = (".xlsx", ".csv", ".ods")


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
        metavar="FILE",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        help=_("exports des présences d’autres ordinateurs, ou leur dossier"),
    )
    parser.add_argument(
        "--since", metavar="DATE", type=_day, help=_("ignore les séances antérieures à cette date")
    )
    parser.set_defaults(run=run)


def _day(text: str) -> date:
    for spelling in ("%Y-%m-%d", "%d/%m/%Y"):
        with suppress(ValueError):
            return datetime.strptime(text, spelling).date()
    raise argparse.ArgumentTypeError(_("écrivez la date comme 31/03/2026 ou 2026-03-31"))


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            found = (each for each in sorted(path.rglob("*")) if each.suffix.lower() in _READABLE)
            yield from (each for each in found if not each.name.startswith(("~$", ".")))
        else:
            yield path


def run(arguments: argparse.Namespace) -> int:
    from reglesdor.attendance.export import LIMITS, export_attendance
    from reglesdor.attendance.matching import Status, check_staff

    out, suffix = arguments.out, arguments.out.suffix.lower()
    if suffix not in (".xlsx", ".csv"):
        raise UserError(_("{name} : donnez un nom de fichier en .xlsx ou en .csv.").format(name=out))
    if out.resolve() in [path.resolve() for path in (arguments.staff, *arguments.exports) if path]:
        raise UserError(_("{name} est un des fichiers à lire : choisissez un autre nom.").format(name=out))
    if arguments.staff:
        paths = [arguments.staff, *_files(arguments.exports)]
        staff, *exports = ((str(path), read_file(path, LIMITS.size)) for path in paths)
        try:
            Store(read_only=True).close()
        except NoDatabase as error:  # usual for an analyst, but it may be a slip in --data
            print(error, file=sys.stderr)
        check = check_staff(None, staff, exports, arguments.since)
        data, notes = check.file(suffix), check.notes
        counts = [(status.label, len(check.having(status))) for status in Status]
    elif arguments.exports or arguments.since:
        raise UserError(_("--with et --since s’emploient avec --staff."))
    else:
        data, (rows, notes, _withdrawn) = export_attendance(None, suffix)
        counts = [(_("Présences"), len(rows))]
    write_file(out, data)
    for note in notes:
        print(note, file=sys.stderr)
    print(out, *(f"{count:>6}  {label}" for label, count in counts), sep="\n")
    return 0
