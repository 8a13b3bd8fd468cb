"""reglesdor refresher OUT --rules 1,4"""

import argparse
from functools import partial
from pathlib import Path

from reglesdor.cli import Commands, rule_list
from reglesdor.errors import UserError
from reglesdor.i18n import _


def register(commands: Commands) -> None:
    parser = commands.add_parser("refresher", help=_("écrit un rappel pour téléphone ou pour un LMS"))
    add = parser.add_argument
    add("out", metavar="OUT", type=Path, help=_("une page .html, ou un module SCORM 1.2 en .zip"))
    add("--rules", metavar="1,4", type=rule_list, help=_("numéros des règles à revoir (toutes par défaut)"))
    add("--pack", metavar="FILE", type=Path, help=_("contenu à revoir (l’exemple par défaut)"))
    add("--force", action="store_true", help=_("remplace même un fichier qui ne vient pas de cette commande"))
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from reglesdor.content import load_pack
    from reglesdor.files.disk import write_file
    from reglesdor.files.overwriting import check_replaceable, is_sealed
    from reglesdor.inputs import rule_numbers
    from reglesdor.refresher.download import SEAL, refresher_file
    from reglesdor.refresher.scorm import module_title

    out, suffix = arguments.out, arguments.out.suffix.lower()
    if suffix not in (".html", ".htm", ".zip"):
        message = _("{name} : donnez un nom en .html pour une page, ou en .zip pour un module SCORM.")
        raise UserError(message.format(name=out))
    pack = load_pack(arguments.pack)
    rules = rule_numbers(arguments.rules or [rule.number for rule in pack.rules], pack)
    inputs = filter(None, [arguments.pack])
    check_replaceable(out, partial(is_sealed, SEAL), force=arguments.force, inputs=inputs)
    write_file(out, refresher_file(pack, rules, suffix))
    print(out, module_title(pack, rules), sep="\n")
    return 0
