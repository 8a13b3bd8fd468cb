"""reglesdor demo [FOLDER]"""

import argparse
from pathlib import Path

from reglesdor.cli import Commands
from reglesdor.i18n import _


def register(commands: Commands) -> None:
    parser = commands.add_parser("demo", help=_("crée, à part, un an de parties fictives et leur rapport"))
    parser.add_argument(
        "folder", nargs="?", metavar="FOLDER", type=Path, help=_("un dossier neuf ; sinon, reglesdor-demo")
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from reglesdor.results.demo import write_demo

    # REGLESDOR_DATA names the real games, so only a folder typed on this line is used.
    folder = Path(arguments.folder or arguments.data or "reglesdor-demo").expanduser().absolute()
    print(_("Simulation d’un an de parties fictives…"), flush=True)
    write_demo(folder)
    print(_("Rapport à ouvrir : {path}").format(path=folder / "rapport.html"))
    print(_("Exports, un par site : {path}").format(path=folder / "exports"))
    print(_('Pour les voir dans le jeu : reglesdor --data "{folder}"').format(folder=folder))
    return 0
