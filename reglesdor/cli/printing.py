"""reglesdor print: the game on paper."""

import argparse
import sys
from pathlib import Path

from reglesdor.cli import Commands
from reglesdor.content import load_board, load_pack
from reglesdor.content.editions import Editions
from reglesdor.content.refresher_address import checked_address
from reglesdor.errors import UserError
from reglesdor.files.disk import write_file
from reglesdor.game.play import TEAM_COUNTS
from reglesdor.i18n import _
from reglesdor.printing import kit


def register(commands: Commands) -> None:
    parser = commands.add_parser("print", help=_("écrit le kit à imprimer, en PDF"))
    parser.add_argument(
        "folder",
        nargs="?",
        default="kit",
        type=Path,
        metavar="DIR",
        help=_("dossier à remplir (kit par défaut)"),
    )
    parser.add_argument("--pack", metavar="FILE", help=_("contenu à imprimer (l’exemple par défaut)"))
    board = parser.add_mutually_exclusive_group()
    board.add_argument("--board", metavar="FILE", help=_("plateau à imprimer (les trois fournis par défaut)"))
    board.add_argument(
        "--teams",
        type=int,
        choices=TEAM_COUNTS,
        help=_("seulement le plateau fourni pour ce nombre d’équipes"),
    )
    parser.add_argument("--only", action="append", choices=kit.documents(), help=_("seulement ce document"))
    parser.add_argument(
        "--all-cards", action="store_true", help=_("ajoute les cartes de réserve aux trois de chaque règle")
    )
    parser.add_argument(
        "--refresher", metavar="URL", help=_("adresse à imprimer en code QR (celle du siège par défaut)")
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    pack = load_pack(arguments.pack)
    if arguments.refresher is None:
        refresher = Editions().refresher_address(pack.id)
    else:
        refresher = checked_address(arguments.refresher)
    if arguments.board:
        boards = [load_board(arguments.board)]
    else:
        boards = [load_board(teams=teams) for teams in TEAM_COUNTS if arguments.teams in (None, teams)]
    try:
        arguments.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = _("Impossible de créer le dossier {folder}. Choisissez-en un autre.")
        raise UserError(message.format(folder=arguments.folder)) from error
    for key, document in kit.documents().items():
        if not arguments.only or key in arguments.only:
            path = arguments.folder / document.file_name
            write_file(path, kit.render(key, pack, boards, arguments.all_cards, refresher))
            print(f"{path}  {document.advice}")
    if warning := kit.font_warning(pack):
        print(warning, file=sys.stderr)
    return 0
