"""The `reglesdor` command.

Each subcommand is a module of this package with `register(commands)`, which adds its parser and sets
`run`. They import what is heavy inside `run`, so that the dashboard starts quickly.
"""

import argparse
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from reglesdor.errors import UserError
from reglesdor.i18n import LANGUAGES, _, set_language
from reglesdor.paths import data_folder

if TYPE_CHECKING:
    Commands = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Commands = argparse._SubParsersAction


def rule_list(text: str) -> list[int]:
    """The type of a --rules option."""
    try:
        return [int(number) for number in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(_("écrivez les numéros des règles comme 1,4")) from None


def add_table_options(parser: argparse.ArgumentParser, column_help: str) -> None:
    """What answers a reader's questions about a user's table."""
    parser.add_argument(
        "--column", dest="columns", action="append", default=[], metavar="KEY=COLUMN", help=column_help
    )
    encodings = _("encodage d’un fichier texte, s’il est mal détecté : utf-8, cp1252, cp850, mac-roman…")
    parser.add_argument("--encoding", default="", metavar="NAME", help=encodings)


def _shared_options() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="reglesdor", add_help=False, allow_abbrev=False)
    parser.add_argument("--data", metavar="DIR", help=_("dossier des parties et des contenus"))
    parser.add_argument("--lang", choices=LANGUAGES, help=_("langue de l’écran et des messages"))
    return parser


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="reglesdor",
        description=_("Le jeu des règles d’or. Sans commande, ouvre le jeu dans le navigateur."),
        parents=[_shared_options()],
    )
    parser.add_argument("--port", type=int, metavar="N", help=_("port à essayer en premier"))
    parser.add_argument("--no-browser", action="store_true", help=_("affiche l’adresse sans l’ouvrir"))
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title=_("commandes"), metavar="")
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}").register(commands)
    return parser


def _serve(arguments: argparse.Namespace) -> int:
    from reglesdor.server.launch import serve

    serve(arguments.port, open_browser=not arguments.no_browser)
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a Windows pipe is not UTF-8 by default
    # --data and --lang go anywhere on the line, and reach kernels through the environment.
    shared, rest = _shared_options().parse_known_args(argv)
    if shared.data:
        os.environ["REGLESDOR_DATA"] = str(data_folder(shared.data))
    if shared.lang:
        os.environ["REGLESDOR_LANG"] = shared.lang
        set_language(shared.lang)
    arguments = _parser().parse_args(rest, shared)
    try:
        return int(arguments.run(arguments))
    except UserError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
