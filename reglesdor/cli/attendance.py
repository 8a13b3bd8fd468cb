"""reglesdor attendance: the only command that writes participants' names."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from reglesdor.cli import Commands
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file, write_file
from reglesdor.files.overwriting import check_replaceable
from reglesdor.i18n import _
from reglesdor.store import NoDatabase, Store

if TYPE_CHECKING:
    from reglesdor.attendance.staff import StaffList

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
    parser.add_argument(
        "--column",
        dest="columns",
        metavar="KEY=COLUMN",
        action="append",
        default=[],
        help=_("désigne une colonne de la liste du personnel, par son titre ou sa lettre : number=C"),
    )
    parser.add_argument("--force", action="store_true", help=_("remplace OUT, quel que soit ce fichier"))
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


def _staff(path: Path, columns: Sequence[str]) -> "StaffList":
    from reglesdor.attendance.staff import STAFF, read_staff
    from reglesdor.files.mapping import named_columns
    from reglesdor.files.table_reader import Limits, column_letter

    listed = read_staff(read_file(path, Limits.size), str(path), named_columns(columns, STAFF))
    for layout in listed.layouts:
        for line in layout.described(STAFF):
            print(f"[{layout.sheet}] {line}" if len(listed.layouts) > 1 else line, file=sys.stderr)
    doubt = _(
        "{name} : la colonne {column} est peut-être « {guess} ». Si oui, ajoutez --column {key}={letter} ; "
        "si aucune ne l’est, --column {key}=-"
    )
    doubts = [
        doubt.format(
            name=path,
            column=layout.name(index),
            guess=STAFF.labels()[key],
            key=key,
            letter=column_letter(index),
        )
        for layout, index in listed.doubts
        for key in [layout.doubts[index]]
    ]
    if doubts:
        raise UserError("\n".join(doubts))
    if not listed.employees:
        message = _(
            "{name} : personne n’a été trouvé. Désignez les colonnes, comme --column full=A. Clés : {keys}."
        )
        raise UserError(message.format(name=path, keys=", ".join(STAFF.labels())))
    print(listed.tally, file=sys.stderr)
    return listed


def _is_ours(data: bytes) -> bool:
    from reglesdor.attendance.matching import is_report
    from reglesdor.attendance.presences import read_rows

    return is_report(data) or read_rows("", data) is not None


def _own_report(path: Path, out: Path) -> bool:
    from reglesdor.attendance.matching import is_report
    from reglesdor.attendance.presences import LIMITS

    with suppress(UserError):
        return path.resolve() == out.resolve() and is_report(read_file(path, LIMITS.size))
    return False


def run(arguments: argparse.Namespace) -> int:
    from reglesdor.attendance.export import export_attendance
    from reglesdor.attendance.matching import Status, check_staff
    from reglesdor.attendance.presences import LIMITS

    out, suffix = arguments.out, arguments.out.suffix.lower()
    if suffix not in (".xlsx", ".csv"):
        raise UserError(_("{name} : donnez un nom de fichier en .xlsx ou en .csv.").format(name=out))
    inputs = [arguments.staff, *_files(arguments.exports)] if arguments.staff else []
    # An earlier report left in a --with folder is no export, so it is not an input.
    inputs = [
        path for path in inputs if path in (arguments.staff, *arguments.exports) or not _own_report(path, out)
    ]
    check_replaceable(out, _is_ours, force=arguments.force, inputs=inputs)
    if arguments.staff:
        staff = _staff(arguments.staff, arguments.columns)
        exports = [(str(path), read_file(path, LIMITS.size)) for path in inputs[1:]]
        try:
            Store(read_only=True).close()
        except NoDatabase as error:  # usual for an analyst, but it may be a slip in --data
            print(error, file=sys.stderr)
        check = check_staff(None, staff, exports, arguments.since)
        data, notes = check.file(suffix), check.notes
        counts = [(status.label, len(check.having(status))) for status in Status]
    elif arguments.exports or arguments.since or arguments.columns:
        raise UserError(_("--with, --since et --column s’emploient avec --staff."))
    else:
        data, (rows, notes, _withdrawn) = export_attendance(None, suffix)
        counts = [(_("Présences"), len(rows))]
    write_file(out, data)
    for note in notes:
        print(note, file=sys.stderr)
    print(out, *(f"{count:>6}  {label}" for label, count in counts), sep="\n")
    return 0
