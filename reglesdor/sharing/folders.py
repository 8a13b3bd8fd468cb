"""Which two folders this laptop uses, and from what a user pasted to one that will do.

Whatever looks at a folder may hang, and runs in a job.
"""

import os
import re
import string
import sys
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import wait
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, read_file, synced_roots
from reglesdor.files.encodings import decode_text
from reglesdor.i18n import _
from reglesdor.jobs import watched
from reglesdor.sharing.layout import MARKER
from reglesdor.store import Setting, Store

SEARCH_SECONDS = 4
_DEPTH = 3
_AROUND = ' \t\r\n\xa0\u202f"«»“”'
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\ufeff]")  # Explorer's « Propriétés » adds one
_MOUNTS = ("/Volumes", "/media", "/run/media")


class Examined(NamedTuple):
    folder: Path
    prepared: bool
    meant: list[Path]  # the shared folder that it is in, or those that it holds
    entries: int


def typed_path(text: str) -> Path:
    """As « Copier en tant que chemin » or Explorer's address bar gives it."""
    text = _DIRECTION_MARKS.sub("", text).strip(_AROUND)
    if not text:
        raise UserError(_("Collez d’abord le chemin du dossier."))
    if re.match(r"https?:|[\w.-]+\.sharepoint\.com", text, re.IGNORECASE):
        raise UserError(
            _(
                "C’est un lien vers un site web, et le jeu a besoin d’un dossier de cet ordinateur. "
                "Ouvrez ce lien, cliquez sur « Synchroniser » ou sur « Ajouter un raccourci à OneDrive », "
                "puis copiez le chemin du dossier qui apparaît dans l’Explorateur."
            )
        )
    if link := re.match(r"file:(?://(?=/))?(?:/(?=[a-z]:))?(.*)", text, re.IGNORECASE):
        text = unquote(link[1])
    text = with_variables(text)
    path = Path(os.path.normpath(os.path.expanduser(text)))  # noqa: PTH111  (Path's raises on « ~$x »)
    if not path.is_absolute() or "\0" in text:
        message = _("« {text} » n’est pas le chemin complet d’un dossier, tel que {example}.")
        example = r"S:\Sécurité\Jeu" if sys.platform == "win32" else "/media/partage/jeu"
        raise UserError(message.format(text=text[:200], example=example))
    return path


def with_variables(text: str) -> str:
    """An unknown %variable% stays as written, so that the message about the absent folder shows it."""
    return re.sub("%([^%]+)%", lambda found: os.environ.get(found[1], found[0]), text)


def examine(folder: Path, data_folder: Path) -> Examined:
    """UserError unless it is a folder, and apart from the game's own."""
    folder = folder.parent if folder.name == MARKER else folder
    try:
        if not folder.is_dir():
            message = (
                _("{folder} est un fichier. Copiez le chemin du dossier qui le contient.")
                if folder.exists()
                else _("{folder} est introuvable. Vérifiez le chemin et le réseau, ou branchez la clé USB.")
            )
            raise UserError(message.format(folder=folder))
        real, own = folder.resolve(), data_folder.resolve()
        prepared = (folder / MARKER).is_file()
    except OSError as error:
        message = _("{name} : lecture impossible ({cause}).")
        raise UserError(message.format(name=folder, cause=error.strerror)) from None
    if real.is_relative_to(own) or own.is_relative_to(real):
        message = _(
            "Le jeu garde ses propres données dans {own}, et elles ne se partagent pas. "
            "Choisissez un dossier à part."
        )
        raise UserError(message.format(own=data_folder))
    if prepared:
        return Examined(folder, True, [], 0)
    entries = 0
    with suppress(OSError):  # one that may be written to but not listed will do for names
        entries = sum(not each.name.lower().startswith((".", "desktop.ini")) for each in folder.iterdir())
    above = [each for each in (*folder.parents, *real.parents) if _prepared(each)]
    return Examined(folder, False, above[:1] or prepared_folders([folder]), entries)


def candidates() -> list[Path]:
    """The shared folders that OneDrive, SharePoint, a network drive or a stick brings to this computer."""
    drives = [f"{letter}:\\" for letter in string.ascii_uppercase[3:]] if sys.platform == "win32" else _MOUNTS
    roots = {*synced_roots(), *drives}
    return prepared_folders(list(map(Path, roots)))


def prepared_folders(roots: Sequence[Path], seconds: float = SEARCH_SECONDS) -> list[Path]:
    """Those found in time. The roots are searched side by side, so that a drive that hangs hides no other."""
    found: list[Path] = []
    deadline = time.monotonic() + seconds
    wait([watched(partial(found.extend, _search(root, deadline))) for root in roots], seconds)
    return sorted(set(found))


def _search(root: Path, deadline: float) -> Iterator[Path]:
    waiting = deque([(root, 0)])
    while waiting and time.monotonic() < deadline:
        folder, depth = waiting.popleft()
        if _prepared(folder):
            yield folder
        elif depth < _DEPTH:
            with suppress(OSError), os.scandir(folder) as entries:
                inside = (each for each in entries if each.is_dir() and not each.name.startswith((".", "$")))
                waiting += [(Path(each.path), depth + 1) for each in inside]


def _prepared(folder: Path) -> bool:
    return os.path.isfile(folder / MARKER)  # noqa: PTH113  (Path's raises on a forbidden folder)


PRESET_VARIABLE = "REGLESDOR_FOLDERS"  # names a text file of lines such as « partage=S:\Règles d'or »
_PRESET_KEYS = {Setting.SHARED_FOLDER: "partage", Setting.NAMES_FOLDER: "noms"}


def shared_folder(store: Store) -> Path | None:
    return _folder(store, Setting.SHARED_FOLDER)


def names_folder(store: Store) -> Path | None:
    return _folder(store, Setting.NAMES_FOLDER)


def check_apart(shared: Path | None, names: Path | None) -> None:
    """As the paths are written. The job that sends the names also follows links and looks for the marker."""
    if shared and names and Path(os.path.normpath(names)).is_relative_to(os.path.normpath(shared)):
        raise names_exposed()


def names_exposed() -> UserError:
    return UserError(
        _(
            "Le dossier des présences ne doit pas être dans le dossier partagé, que tous les animateurs "
            "peuvent lire. Choisissez-en un autre."
        )
    )


def _folder(store: Store, key: Setting) -> Path | None:
    """A setting that is there but empty says « none », whatever the installer preset."""
    chosen = store.setting(key, ...)
    if chosen is ...:
        return _preset(_PRESET_KEYS[key])
    return Path(chosen) if chosen and isinstance(chosen, str) else None


def _preset(key: str) -> Path | None:
    with suppress(KeyError, UserError):
        file = Path(os.environ[PRESET_VARIABLE])
        for line in decode_text(read_file(file, MB), file.name).splitlines():
            name, _equals, value = line.partition("=")
            if name.strip().lower() == key and (value := value.strip().strip('"')):
                expanded = with_variables(value)
                return Path(expanded) if expanded.startswith("%") else file.parent / expanded
    return None
