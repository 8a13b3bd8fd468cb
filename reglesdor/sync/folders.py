"""Which folders this laptop uses: the user's choice, or else the installer's. Neither is touched here."""

import os
from contextlib import suppress
from pathlib import Path

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, read_file
from reglesdor.files.encodings import decode_text
from reglesdor.i18n import _
from reglesdor.sharing.choosing import with_variables
from reglesdor.store import Setting, Store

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
