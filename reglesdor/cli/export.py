"""reglesdor export OUT"""

import argparse
import sys
from functools import partial
from pathlib import Path

from reglesdor.cli import Commands
from reglesdor.errors import UserError
from reglesdor.i18n import _, ngettext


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


def _check_no_other_games(earlier: Path, out: Path) -> None:
    """Another laptop's export, or a merged one, is not this laptop's to replace."""
    from reglesdor.results.export.recognising import exported_games
    from reglesdor.store import Store

    with Store(read_only=True) as store:
        others = sum(not store.exists(each) for each in exported_games(earlier))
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
    from reglesdor.files.overwriting import check_replaceable
    from reglesdor.i18n import labels
    from reglesdor.results.export import recognising
    from reglesdor.results.export.table_files import table_paths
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
    if suffix in (".xlsx", ".zip") and not arguments.parquet:
        is_export = recognising.is_exported_zip if suffix == ".zip" else recognising.is_exported_workbook
        check_replaceable(out, is_export, force=arguments.force)
        earlier = out
    else:
        paths = table_paths(results, out, "parquet" if arguments.parquet else "csv")
        for name, path in paths.items():
            check_replaceable(path, partial(recognising.is_exported_table, name), force=arguments.force)
        earlier = paths["sessions"]
    if not arguments.force:
        _check_no_other_games(earlier, out)
    if arguments.parquet:
        results.to_parquet(out)
    elif suffix == ".xlsx":
        results.to_excel(out)
    else:
        results.to_csv(out)
    for reason in results.problems["reason"]:
        print(reason, file=sys.stderr)
    print(f"{out} ({labels.sessions(results.sessions['kind'].tolist())})")
    return 0
