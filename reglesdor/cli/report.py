"""reglesdor report FILES -o rapport.html"""

import argparse
import glob
import sys
import warnings
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from reglesdor.cli import Commands, add_table_options
from reglesdor.errors import UserError
from reglesdor.i18n import _

if TYPE_CHECKING:
    from reglesdor.results.result_set import Results


def register(commands: Commands) -> None:
    parser = commands.add_parser("report", help=_("fusionne des exports et écrit le rapport"))
    add = parser.add_argument
    add("files", nargs="*", metavar="FILES", help=_("exports, dossiers ou zips ; sinon, les parties d’ici"))
    add("-o", "--output", type=Path, default=Path("rapport.html"), help=_("fichier HTML à écrire"))
    add("--since", metavar="DATE", help=_("premier jour, mois ou année"))
    add("--until", metavar="DATE", help=_("dernier jour, mois ou année"))
    for option in ("--site", "--trainer", "--pack"):
        add(option, action="append", metavar="NAME", help=_("ne garde que ce nom ; peut être répété"))
    add("--sites", type=Path, metavar="FILE", help=_("liste des sites et de leurs effectifs"))
    meaning = _("dit ce que contient une colonne de --sites, par son titre ou sa lettre : site=Nom")
    add_table_options(parser, meaning)
    add("--map-site", action="append", default=[], metavar="OLD=NEW", help=_("renomme un site"))
    add("--force", action="store_true", help=_("remplace même un fichier qui ne vient pas de cette commande"))
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from reglesdor.files.disk import write_file
    from reglesdor.files.overwriting import BLANK_SEAL, check_replaceable, is_sealed, sealed
    from reglesdor.i18n import labels
    from reglesdor.results.report import report_html
    from reglesdor.results.result_set import known_sites, played

    if arguments.output.suffix.lower() not in (".html", ".htm"):  # never overwrite an export by mistake
        raise UserError(_("{path} : le nom du rapport doit finir par .html.").format(path=arguments.output))
    inputs = map(Path, filter(None, [*arguments.files, arguments.sites]))
    check_replaceable(arguments.output, partial(is_sealed, "report"), force=arguments.force, inputs=inputs)
    results = _load(arguments.files, arguments.sites, arguments.columns, arguments.encoding)
    for source, reason in results.problems.to_numpy():
        print(f"{source} : {reason}", file=sys.stderr)
    known = known_sites(results)
    results = results.map_sites(dict(_renaming(text, known) for text in arguments.map_site))
    for typed, listed in results.respelled.items():
        message = _("« {typed} » est compté sous « {listed} », son nom dans la liste des sites.")
        print(message.format(typed=typed, listed=listed), file=sys.stderr)
    for spelling, usual in results.similar_sites().items():
        message = _('Peut-être un même site. Pour les réunir : --map-site "{old}={new}"')
        print(message.format(old=spelling, new=usual), file=sys.stderr)
    filters = {name: getattr(arguments, name) for name in ("since", "until", "site", "trainer", "pack")}
    _check_sites(arguments.site or [], results)
    chosen = results.filter(**filters)
    # That a listed site has never played is an answer, not a mistake.
    silent = arguments.site and len(chosen.site_list) and results.filter(site=arguments.site).sessions.empty
    if chosen.sessions.empty and len(results.sessions) and not silent:
        message = _("Aucune partie ne correspond à ces filtres. Sites présents : {sites}.")
        raise UserError(message.format(sites=", ".join(sorted(set(results.sessions["site"]) - {""})) or "—"))
    for name in ("trainer", "pack"):
        for value in filters[name] or ():
            if results.filter(**{name: value}).sessions.empty:
                message = _("--{option} {value} : aucune partie ne porte ce nom. Vérifiez son orthographe.")
                raise UserError(message.format(option=name, value=value))
    among = results.filter(**filters | {"site": None})
    html = report_html(chosen, labels.scope(*filters.values()), among=among, history=results)
    write_file(arguments.output, sealed(f"{html}\n<!-- {BLANK_SEAL} -->\n".encode(), "report"))
    print(f"{arguments.output} ({labels.sessions(played(chosen).sessions['kind'].tolist())})")
    return 0


def _check_sites(names: list[str], results: "Results") -> None:
    """What is a warning in Python stops the command."""
    with warnings.catch_warnings(action="error", category=UserWarning):
        try:
            results.filter(site=names)
        except UserWarning as unknown:
            raise UserError(str(unknown)) from None


def _load(files: list[str], sites: Path | None, columns: list[str], encoding: str) -> "Results":
    from reglesdor.files.choices import named_columns
    from reglesdor.results import load_results
    from reglesdor.results.result_set import local_results, with_site_list
    from reglesdor.sharing.site_list import SITES, given_site_list

    if sites is None:
        if columns or encoding:
            raise UserError(_("--column et --encoding s’emploient avec --sites."))
        return load_results(*map(_expand, files)) if files else local_results()
    choices = named_columns(columns, SITES, encoding)
    found = given_site_list(sites, choices)
    for layout in found.layouts:
        print(*layout.described(SITES), sep="\n", file=sys.stderr)
    print(found.tally, file=sys.stderr)
    if files:
        return load_results(*map(_expand, files), sites=sites, columns=choices.named, encoding=encoding)
    for problem in found.problems:
        print(problem, file=sys.stderr)
    return with_site_list(local_results(), found.sites)


def _expand(pattern: str) -> list[str]:
    """The Windows shell leaves `*.xlsx` to the program."""
    return (sorted(glob.glob(pattern)) if "*" in pattern else []) or [pattern]  # noqa: PTH207


def _renaming(text: str, known: set[str]) -> tuple[str, str]:
    old, equals, new = (part.strip() for part in text.partition("="))
    if not (equals and new and old in known):
        message = _("--map-site {text} : écrivez ANCIEN=NOUVEAU, où ANCIEN est l’un de ces sites : {sites}.")
        raise UserError(message.format(text=text, sites=", ".join(sorted(known))))
    return old, new
