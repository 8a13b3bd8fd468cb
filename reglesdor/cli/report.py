"""reglesdor report FILES -o rapport.html"""

import argparse
import glob
import sys
from pathlib import Path

from reglesdor.cli import Commands
from reglesdor.errors import UserError
from reglesdor.i18n import _


def register(commands: Commands) -> None:
    parser = commands.add_parser("report", help=_("fusionne des exports et écrit le rapport"))
    add = parser.add_argument
    add("files", nargs="*", metavar="FILES", help=_("exports, dossiers ou zips ; sinon, les parties d’ici"))
    add("-o", "--output", type=Path, default=Path("rapport.html"), help=_("fichier HTML à écrire"))
    add("--since", metavar="DATE", help=_("premier jour, mois ou année"))
    add("--until", metavar="DATE", help=_("dernier jour, mois ou année"))
    for option in ("--site", "--trainer", "--pack"):
        add(option, action="append", metavar="NAME", help=_("ne garde que ce nom ; peut être répété"))
    add("--map-site", action="append", default=[], metavar="OLD=NEW", help=_("renomme un site"))
    add("--force", action="store_true", help=_("remplace même un fichier qui ne vient pas de cette commande"))
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from reglesdor.files.disk import write_file
    from reglesdor.files.overwriting import check_replaceable
    from reglesdor.i18n import labels
    from reglesdor.results import load_results
    from reglesdor.results.report import is_report, report_html
    from reglesdor.results.result_set import local_results, played

    if arguments.output.suffix.lower() not in (".html", ".htm"):  # never overwrite an export by mistake
        raise UserError(_("{path} : le nom du rapport doit finir par .html.").format(path=arguments.output))
    check_replaceable(arguments.output, is_report, force=arguments.force, inputs=map(Path, arguments.files))
    results = load_results(*map(_expand, arguments.files)) if arguments.files else local_results()
    for source, reason in results.problems.to_numpy():
        print(f"{source} : {reason}", file=sys.stderr)
    known = set(results.sessions["site"])
    results = results.map_sites(dict(_renaming(text, known) for text in arguments.map_site))
    for spelling, usual in results.similar_sites().items():
        message = _('Peut-être un même site. Pour les réunir : --map-site "{old}={new}"')
        print(message.format(old=spelling, new=usual), file=sys.stderr)
    filters = {name: getattr(arguments, name) for name in ("since", "until", "site", "trainer", "pack")}
    chosen = results.filter(**filters)
    if chosen.sessions.empty and len(results.sessions):
        message = _("Aucune partie ne correspond à ces filtres. Sites présents : {sites}.")
        raise UserError(message.format(sites=", ".join(sorted(set(results.sessions["site"]) - {""})) or "—"))
    for name in ("site", "trainer", "pack"):
        for value in filters[name] or ():
            if results.filter(**{name: value}).sessions.empty:
                message = _("--{option} {value} : aucune partie ne porte ce nom. Vérifiez son orthographe.")
                raise UserError(message.format(option=name, value=value))
    among = results.filter(**filters | {"site": None})
    write_file(arguments.output, report_html(chosen, labels.scope(*filters.values()), among=among).encode())
    print(f"{arguments.output} ({labels.games(len(played(chosen).sessions))})")
    return 0


def _expand(pattern: str) -> list[str]:
    """The Windows shell leaves `*.xlsx` to the program."""
    return (sorted(glob.glob(pattern)) if "*" in pattern else []) or [pattern]  # noqa: PTH207


def _renaming(text: str, known: set[str]) -> tuple[str, str]:
    old, equals, new = (part.strip() for part in text.partition("="))
    if not (equals and new and old in known):
        message = _("--map-site {text} : écrivez ANCIEN=NOUVEAU, où ANCIEN est l’un de ces sites : {sites}.")
        raise UserError(message.format(text=text, sites=", ".join(sorted(known))))
    return old, new
