"""`reglesdor shortcut`"""

import argparse

from reglesdor.cli import Commands
from reglesdor.i18n import _


def register(commands: Commands) -> None:
    commands.add_parser("shortcut", help=_("pose un raccourci du jeu sur le bureau")).set_defaults(run=_run)


def _run(_arguments: argparse.Namespace) -> int:
    from reglesdor.server.shortcut import create

    print(_("Raccourci créé : {path}\nUn double clic dessus lance le jeu.").format(path=create()))
    return 0
