"""reglesdor completions: those who finished a refresher in the LMS, recorded as attendance."""

import argparse
import sys
from pathlib import Path

from reglesdor.cli import Commands, add_table_options, rule_list
from reglesdor.i18n import _


def register(commands: Commands) -> None:
    parser = commands.add_parser("completions", help=_("ajoute aux présences ceux qui ont terminé un rappel"))
    parser.add_argument("file", metavar="FILE", type=Path, help=_("fichier téléchargé depuis la plateforme"))
    parser.add_argument(
        "--rules", required=True, type=rule_list, metavar="1,4", help=_("règles que le rappel abordait")
    )
    parser.add_argument("--pack", metavar="FILE", help=_("contenu du rappel (l’exemple par défaut)"))
    parser.add_argument("--site", default="", metavar="NAME", help=_("site de ces personnes"))
    parser.add_argument(
        "--dates",
        choices=["day-first", "month-first"],
        help=_("ordre des dates, si le fichier ne le dit pas"),
    )
    add_table_options(
        parser, _("désigne une colonne, ou une activité de Moodle, par son titre ou sa lettre : status=C")
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from reglesdor.content import load_pack
    from reglesdor.files.choices import named_columns
    from reglesdor.files.disk import read_file
    from reglesdor.files.tables import Limits
    from reglesdor.people.completion_file import COMPLETIONS, read_completions
    from reglesdor.people.completions import record_completions
    from reglesdor.store import Store

    pack, name = load_pack(arguments.pack), str(arguments.file)
    choices = named_columns(arguments.columns, COMPLETIONS, arguments.encoding)
    month_first = arguments.dates and arguments.dates == "month-first"
    reading = read_completions(read_file(arguments.file, Limits.size), name, choices, month_first)
    reading.check_settled(name, choices)
    rows = reading.rows
    described = [line for layout in rows.layouts for line in layout.described(COMPLETIONS)]
    remarks = *described, reading.caveat, *rows.notes, *rows.tally.left_out, rows.tally
    print(*filter(None, map(str, remarks)), sep="\n", file=sys.stderr)
    with Store() as store:
        print(
            record_completions(
                store, reading.completions, pack=pack, rules=arguments.rules, site=arguments.site
            )
        )
    return 0
