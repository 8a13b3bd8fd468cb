"""reglesdor export OUT"""

import argparse
import re
import sys
from functools import partial
from pathlib import Path

from reglesdor.cli import Commands
from reglesdor.errors import UserError
from reglesdor.i18n import _, ngettext

_GAME_ID = re.compile(r"[0-9a-f]{32}")


def register(commands: Commands) -> None:
    parser = commands.add_parser("export", help=_("exporte les résultats des parties de cet ordinateur"))
    parser.add_argument(
        "out",
        metavar="OUT",
        type=Path,
        help=_("un classeur .xlsx, un .zip de fichiers CSV, ou un dossier pour ces fichiers"),
    )
    parser.add_argument("--parquet", action="store_true", help=_("remplit le dossier de fichiers Parquet"))
    parser.add_argument(
        "--force", action="store_true", help=_("remplace même un fichier qui ne vient pas de cette commande")
    )
    parser.set_defaults(run=run)


def _games_in(path: Path) -> set[str]:
    """The ids in an earlier workbook, zip or `sessions` table."""
    import pandas as pd

    from reglesdor.files.disk import MB, read_file
    from reglesdor.files.tables import Limits, stream_sheets
    from reglesdor.files.zips import Zip

    limits = Limits(1000 * MB, 4000 * MB, rows=1_048_576, columns=16_384, cells=16_000_000)
    if not path.is_file() or not (data := read_file(path, limits.size)):
        return set()
    if path.suffix == ".parquet":
        return set(pd.read_parquet(path, columns=["session_id"])["session_id"])
    if path.suffix.lower() == ".zip":
        data = Zip(data, path.name).read("sessions.csv")
    sheets = stream_sheets(data, path.name, limits, {})
    rows = next(sheet.rows() for sheet in sheets if sheet.name in ("", "sessions"))
    return {cell for row in rows for cell in row if isinstance(cell, str) and _GAME_ID.fullmatch(cell)}


def _check_no_other_games(earlier: Path, out: Path) -> None:
    """Another laptop's export, or a merged one, is not this laptop's to replace."""
    from reglesdor.store import Store

    with Store(read_only=True) as store:
        others = sum(not store.exists(each) for each in _games_in(earlier))
    if others:
        message = ngettext(
            "{name} contient {n} partie qui n’est pas sur cet ordinateur. Rien n’a été modifié. "
            "Choisissez un autre nom, ou ajoutez --force pour le remplacer.",
            "{name} contient {n} parties qui ne sont pas sur cet ordinateur. Rien n’a été modifié. "
            "Choisissez un autre nom, ou ajoutez --force pour le remplacer.",
            others,
        )
        raise UserError(message.format(name=out, n=others))


def run(arguments: argparse.Namespace) -> int:
    from reglesdor.files.disk import write_file
    from reglesdor.files.overwriting import check_replaceable, is_sealed, sealed_zip
    from reglesdor.i18n import labels
    from reglesdor.results.export import is_exported_table, table_paths, zip_bytes
    from reglesdor.results.result_set import local_results
    from reglesdor.results.workbook import workbook_bytes

    out, suffix = arguments.out, arguments.out.suffix.lower()
    unsuitable = (".csv", ".xls", ".ods", ".parquet", *((".xlsx", ".zip") if arguments.parquet else ()))
    if suffix in unsuitable and not out.is_dir():
        message = _(
            "{path} : l’export compte plusieurs tables. Donnez un nom de dossier (CSV, ou Parquet avec "
            "--parquet), ou un nom en .xlsx ou en .zip."
        )
        raise UserError(message.format(path=out))
    results = local_results()
    if suffix in (".xlsx", ".zip") and not arguments.parquet:
        check_replaceable(out, partial(is_sealed, "export"), force=arguments.force)
        earlier = out
    else:
        paths = table_paths(results, out, "parquet" if arguments.parquet else "csv")
        for name, path in paths.items():
            check_replaceable(path, partial(is_exported_table, name), force=arguments.force)
        earlier = paths["sessions"]
    if not arguments.force:
        _check_no_other_games(earlier, out)
    if arguments.parquet:
        results.to_parquet(out)
    elif suffix == ".xlsx":
        write_file(out, sealed_zip(workbook_bytes(results), "export"))
    elif suffix == ".zip":
        write_file(out, sealed_zip(zip_bytes(results), "export"))
    else:
        results.to_csv(out)
    for reason in results.problems["reason"]:
        print(reason, file=sys.stderr)
    print(f"{out} ({labels.sessions(results.sessions['kind'].tolist())})")
    return 0
