"""reglesdor backup, restore and sync: what « Parties » does, for IT's scripts."""

import argparse
import sys
from pathlib import Path

from reglesdor.cli import Commands
from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.paths import data_folder


def register(commands: Commands) -> None:
    parser = commands.add_parser("backup", help=_("sauvegarde parties, contenus et réglages dans un fichier"))
    parser.add_argument(
        "file", metavar="FILE", type=Path, help=_("le fichier à écrire ; il contient des noms")
    )
    parser.add_argument("--force", action="store_true", help=_("remplace FILE, quel que soit ce fichier"))
    parser.set_defaults(run=_backup)

    parser = commands.add_parser("restore", help=_("ajoute une sauvegarde à ce que cet ordinateur contient"))
    parser.add_argument("file", metavar="FILE", type=Path, help=_("le fichier de la sauvegarde"))
    parser.add_argument(
        "--take-over", action="store_true", help=_("cet ordinateur remplace celui qui a fait la sauvegarde")
    )
    parser.set_defaults(run=_restore)

    parser = commands.add_parser("sync", help=_("échange tout de suite avec les dossiers partagés"))
    parser.set_defaults(run=_sync)


def _backup(arguments: argparse.Namespace) -> int:
    from reglesdor.backup import bundle
    from reglesdor.files.disk import read_file, write_file

    path = arguments.file.expanduser()
    if path.absolute().is_relative_to(data_folder()):
        raise UserError(
            _("{name} : choisissez un emplacement hors du dossier des données.").format(name=path)
        )
    if path.is_file() and path.stat().st_size and not arguments.force:
        try:
            bundle.Bundle(read_file(path, bundle.MAX_BYTES), path.name)
        except UserError:
            message = _("{name} existe, et n’est pas une sauvegarde. Ajoutez --force pour le remplacer.")
            raise UserError(message.format(name=path)) from None
    write_file(path, bundle.save(data_folder()), private=True)
    print(path)
    return 0


def _restore(arguments: argparse.Namespace) -> int:
    from reglesdor.backup import bundle, restoration
    from reglesdor.files.disk import read_file

    data = read_file(arguments.file.expanduser(), bundle.MAX_BYTES)
    report = restoration.restore(data_folder(), data, arguments.file.name, take_over=arguments.take_over)
    for title, lines in report.sections:
        print(title, *(f"- {line}" for line in lines), sep="\n")
    return 0


def _sync(_arguments: argparse.Namespace) -> int:
    from reglesdor.backup import automatic
    from reglesdor.exchange import exchange
    from reglesdor.sharing import status
    from reglesdor.store import Store

    folder = data_folder()
    with Store(folder) as store:
        complete = exchange(folder)
        if automatic.is_due(store) and not automatic.check_and_back_up(folder):
            raise store.database.damaged()
        folders = status.status(store).values()
    if not folders:
        raise UserError(_("Aucun dossier partagé n’est choisi sur cet ordinateur."))
    for each in folders:
        print(each.title, each.counts)
        for problem in each.problems:
            print(problem, file=sys.stderr)
    return 0 if complete else 1
