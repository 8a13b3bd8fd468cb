"""reglesdor export OUT"""

import argparse
import sys
from pathlib import Path

from reglesdor.cli import Commands
from reglesdor.errors import UserError
from reglesdor.i18n import _


def register(commands: Commands) -> None:
    parser = commands.add_parser("export", help=_("exporte les résultats des parties de cet ordinateur"))
    parser.add_argument(
        "out",
        metavar="OUT",
        type=Path,
        help=_("un classeur .xlsx, un .zip de fichiers CSV, ou un dossier pour ces fichiers"),
    )
    parser.add_argument("--parquet", action="store_true", help=_("remplit le dossier de fichiers Parquet"))
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from reglesdor.i18n import labels
    from reglesdor.results.result_set import local_results

    out, suffix = arguments.out, arguments.out.suffix.lower()
    unsuitable = (".csv", ".xls", ".ods", ".parquet", *((".xlsx", ".zip") if arguments.parquet else ()))
    if suffix in unsuitable and not out.is_dir():
        message = _(
            "{path} : l’export compte plusieurs tables. Donnez un nom de dossier (CSV, ou Parquet avec "
            "--parquet), ou un nom en .xlsx ou en .zip."
        )
        raise UserError(message.format(path=out))
    results = local_results()
    if arguments.parquet:
        results.to_parquet(out)
    elif suffix == ".xlsx":
        results.to_excel(out)
    else:
        results.to_csv(out)
    for reason in results.problems["reason"]:
        print(reason, file=sys.stderr)
    print(f"{out} ({labels.games(len(results.sessions))})")
    return 0
