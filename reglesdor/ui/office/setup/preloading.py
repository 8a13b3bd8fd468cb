"""The packs that IT put beside the program. Each file is taken once, and chosen for the next game."""

import os
from contextlib import suppress
from pathlib import Path

from reglesdor.content import limits, load_pack
from reglesdor.content.editing import copy_of
from reglesdor.content.formats.archive import write_archive
from reglesdor.content.library import Library
from reglesdor.content.tidying import digest
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file
from reglesdor.game import Pack
from reglesdor.i18n import _
from reglesdor.store import Setting, Store
from reglesdor.ui.office.setup.pack_choice import adopt_edition
from reglesdor.ui.office.setup.remembered import remember_pack

_SUFFIXES = (".reglesdor", ".xlsx", ".ods", ".csv", ".toml")


def preload(store: Store, library: Library) -> list[str]:
    """Returns why a file could not be taken."""
    paths, problems = [], []
    with suppress(KeyError, OSError):
        # The newest last, so that it is the one chosen.
        paths = sorted(Path(os.environ["REGLESDOR_PRELOAD"]).iterdir(), key=os.path.getmtime)
    for path in paths:
        if path.suffix.lower() in _SUFFIXES and not path.name.startswith(("~$", ".")):
            try:
                _take(path, store, library)
            except UserError as error:
                message = _("Le contenu fourni par votre service informatique n’a pas été chargé. {problem}")
                problems.append(message.format(problem=error))
    return problems


def _take(path: Path, store: Store, library: Library) -> None:
    file = digest(read_file(path, limits.FILE))
    if file in store.setting(Setting.PRELOADED, {}):
        return
    pack = load_pack(path)
    if pack.edition and not pack.variant:
        library.editions.add(write_archive(pack), path.name)
        adopt_edition(store, library, pack)
        with store.database.transaction():
            store.set_setting(Setting.PRELOADED, store.setting(Setting.PRELOADED, {}) | {file: ["", ""]})
        return
    pack = library.editions.stamped(pack)
    with store.database.transaction():  # two windows may open together
        taken: dict[str, list[str]] = store.setting(Setting.PRELOADED, {})
        if file in taken:
            return
        key = None
        for earlier, own in library.own_packs().items():
            if own.id == pack.id and (own == pack or [earlier, _digest(own)] in taken.values()):
                key = earlier
            elif own.id == pack.id:  # the trainer's changes are kept, under another name
                library.save_pack(copy_of(own, library), earlier)
        key = library.save_pack(pack, key)
        store.set_setting(Setting.PRELOADED, taken | {file: [key, _digest(library.pack(key))]})
        remember_pack(store, key)


def _digest(pack: Pack) -> str:
    return digest(write_archive(pack))
