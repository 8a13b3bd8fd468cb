"""The file of « Sauvegarder »: a zip of the database, the packs, the editions and the boards."""

import io
import json
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from reglesdor.content.editions import Editions, file_name
from reglesdor.content.formats.archive import write_archive
from reglesdor.content.formats.board_toml import write_board
from reglesdor.content.library import Library
from reglesdor.errors import UserError
from reglesdor.files.disk import MB, check_size
from reglesdor.files.scratch import scratch_folder
from reglesdor.files.zips import Zip, damaged
from reglesdor.i18n import _
from reglesdor.store import Store
from reglesdor.store.database import FILE_NAME

FORMAT = 1
SUFFIX = ".reglesdor-sauvegarde"
MAX_BYTES = 100 * MB  # what the dashboard can receive
_MAX_UNPACKED = 500 * MB
_OLD_EDITIONS_UP_TO = 80 * MB
RECEIVED, PUBLISHED_HERE, UNSENT = "editions", "editions-published", "editions-unsent"
_MANIFEST = "reglesdor-backup.json"


def save(folder: Path) -> tuple[bytes, str]:
    """The file, and a warning or nothing."""
    library, output, left_out = Library(folder), io.BytesIO(), []
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_MANIFEST, json.dumps({"format": FORMAT}))
        with Store(folder, read_only=True) as store, scratch_folder() as scratch:
            store.database.copy_to(Path(scratch, FILE_NAME))
            archive.writestr(FILE_NAME, Path(scratch, FILE_NAME).read_bytes())
        for entry in library.packs(drafts=True):
            if entry.problem:
                left_out.append(entry.title)
            elif not entry.shipped:  # as last edited, from which the played version follows
                archive.writestr(f"packs/{entry.key}.reglesdor", write_archive(library.pack_draft(entry.key)))
        left_out += library.editions.damaged()
        left_behind = _add_editions(archive, library.editions, output)
        for entry in library.boards():
            if entry.problem:
                left_out.append(entry.title)
            elif not entry.shipped:
                archive.writestr(f"boards/{entry.key}.toml", write_board(library.board(entry.key)))
    warnings = []
    if left_out:
        message = _("La sauvegarde est dans vos téléchargements, sans ces fichiers illisibles : {names}.")
        warnings.append(message.format(names=", ".join(left_out)))
    if left_behind:
        warnings.append(
            _("La sauvegarde est dans vos téléchargements, sans les plus anciennes éditions, trop lourdes.")
        )
    if output.tell() > MAX_BYTES:
        message = _(
            "Cette sauvegarde dépasse {limit} Mo : « Restaurer » la refusera. Quittez le jeu et copiez "
            "plutôt le dossier {folder}."
        )
        warnings.append(message.format(limit=MAX_BYTES // MB, folder=folder))
    return output.getvalue(), " ".join(warnings)


def _add_editions(archive: zipfile.ZipFile, editions: Editions, output: io.BytesIO) -> bool:
    """Those in force, then the others while the file can still be restored. True if some did not fit."""
    current, overflow = editions.current(), False
    for each in [*current, *(old for old in reversed(editions.listed()) if old not in current)]:
        with suppress(UserError):
            data = write_archive(pack := editions.pack(each.key))
            if each not in current and output.tell() + len(data) > _OLD_EDITIONS_UP_TO:
                overflow = True
                continue
            archive.writestr(f"{RECEIVED}/{file_name(pack)}", data)
    return overflow


@dataclass(frozen=True)
class Bundle:
    _zip: Zip

    @classmethod
    def read(cls, data: bytes, name: str) -> "Bundle":
        check_size(len(data), name, MAX_BYTES)
        archive = Zip(data, name) if data.startswith(b"PK") else None
        if archive is None or _MANIFEST not in archive.sizes:
            message = _(
                "{name} n’est pas une sauvegarde du jeu. Choisissez un fichier obtenu par « Sauvegarder » : "
                "son nom finit par {suffix}."
            )
            raise UserError(message.format(name=name, suffix=SUFFIX))
        archive.check(_MAX_UNPACKED)
        try:
            newer = json.loads(archive.read(_MANIFEST)[:10_000])["format"] > FORMAT
        except (ValueError, LookupError, TypeError, RecursionError):
            raise damaged(name) from None
        if newer:
            raise too_new(name)
        if not archive.sizes.get(FILE_NAME):
            raise damaged(name)
        return cls(archive)

    def database(self) -> bytes:
        return self._zip.read(FILE_NAME)

    def members(self, folder: str) -> list[str]:
        return [member for member in self._zip.sizes if member.startswith(f"{folder}/")]

    def file(self, member: str) -> tuple[bytes, str]:
        return self._zip.read(member, member), member


def too_new(name: str) -> UserError:
    message = _("{name} vient d’une version plus récente du jeu. Mettez le jeu à jour pour le restaurer.")
    return UserError(message.format(name=name))
