"""reglesdor demo [FOLDER]"""

import argparse
from pathlib import Path

from reglesdor.cli import Commands
from reglesdor.i18n import _


def register(commands: Commands) -> None:
    parser = commands.add_parser("demo", help=_("crée, à part, deux ans de parties fictives et leur rapport"))
    parser.add_argument(
        "folder", nargs="?", metavar="FOLDER", type=Path, help=_("un dossier neuf ; sinon, reglesdor-demo")
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from reglesdor.results import demo

    # REGLESDOR_DATA names the real games, so only a folder typed on this line is used.
    folder = Path(arguments.folder or arguments.data or "reglesdor-demo").expanduser().absolute()
    print(_("Simulation de deux ans de parties sur quarante sites fictifs…"), flush=True)
    demo.write_demo(folder, demo.GAMES)
    print(_("Rapport à ouvrir : {path}").format(path=folder / demo.REPORT))
    print(_("Exports, un par site : {path}").format(path=folder / demo.EXPORTS))
    print(
        _("Dossier partagé, avec les éditions et la liste des sites : {path}").format(
            path=folder / demo.SHARED
        )
    )
    print(_("Présences : {path}").format(path=folder / demo.NAMES))
    print(_("Liste du personnel : {path}").format(path=folder / demo.STAFF))
    print(_('Pour les voir dans le jeu : reglesdor --data "{folder}"').format(folder=folder))
    return 0
