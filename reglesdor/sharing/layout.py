"""The names in the shared folder. People see them in Explorer, so they are French in every language."""

from pathlib import Path

from reglesdor.errors import UserError
from reglesdor.files.disk import write_file
from reglesdor.i18n import _

MARKER = "LISEZ-MOI reglesdor.txt"  # says what the folder is, to people and to `load_results`
NAMES_MARKER = "LISEZ-MOI presences.txt"  # the same, for the folder of names
# Head office's. Releases that do not know it pass over a name that begins with a dot.
STATEMENT = ".siege.json"
EDITIONS = "editions"
RESULTS = "resultats"
THEMES = "themes"
SITE_LIST = "sites"  # with the suffix of a workbook or of a CSV file
FORMER_LISTS = "anciennes listes"  # those that the dashboard replaced


def is_marker(name: str) -> bool:
    return _is_copy(name, MARKER)


def is_statement(name: str) -> bool:
    return _is_copy(name, STATEMENT)


def _is_copy(name: str, original: str) -> bool:
    """That file, or what OneDrive calls it when two laptops wrote it at once."""
    stem, _dot, suffix = original.lower().rpartition(".")
    return name.lower().startswith(stem) and name.lower().endswith(suffix) and "/" not in name


def prepare(shared: Path) -> None:
    """Makes an existing folder a shared one. Nothing that it holds is changed."""
    for name in (EDITIONS, RESULTS):
        make_folder(shared / name)
    if not (shared / MARKER).exists():
        text = _(
            "Ce dossier est le dossier partagé du jeu des règles d’or. Gardez ce fichier : il permet au jeu "
            "de le reconnaître.\n\n"
            "{editions} : les éditions publiées par le siège.\n"
            "{results} : les résultats que chaque ordinateur envoie. Ne les modifiez pas.\n"
            "{sites}.xlsx : la liste des sites et leurs effectifs, si le siège en a déposé une.\n\n"
            "Tous les animateurs peuvent lire ce dossier : n’y déposez pas de liste du personnel.\n"
        ).format(editions=EDITIONS, results=RESULTS, sites=SITE_LIST)
        _write_marker(shared / MARKER, text)


def prepare_names(folder: Path) -> None:
    """Marks an existing folder as the one for names, so that no other at the same path receives them."""
    if not (folder / NAMES_MARKER).exists():
        text = _(
            "Ce dossier reçoit les présences du jeu des règles d’or : il contient des noms. "
            "Réservez-en la lecture à ceux qui en ont besoin.\n\n"
            "Gardez ce fichier : sans lui, le jeu n’y dépose plus rien.\n"
        )
        _write_marker(folder / NAMES_MARKER, text)


def _write_marker(path: Path, text: str) -> None:
    write_file(path, text.replace("\n", "\r\n").encode("utf-8-sig"))


def make_folder(folder: Path) -> None:
    """Never its parents: they may be a drive that is away."""
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        message = _("{name} : écriture impossible dans {folder} ({cause}).")
        raise UserError(
            message.format(name=folder.name, folder=folder.parent, cause=error.strerror)
        ) from None
