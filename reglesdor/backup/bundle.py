"""The file of « Sauvegarder »: a zip of the whole data folder, less what is declared local."""

import io
import json
import os
import zipfile
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath, PureWindowsPath

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, check_size, read_file
from reglesdor.files.zips import Zip, damaged
from reglesdor.i18n import _
from reglesdor.store import Store, backups
from reglesdor.store.database import FILE_NAME

FORMAT = 2  # the first held only the database, the packs, the editions and the boards
SUFFIX = ".reglesdor-sauvegarde"
MAX_BYTES = 2000 * MB  # unpacked
# What stays behind: the key, logs, backups, damaged files, and what only a running game needs.
LOCAL = (
    "access.key",
    "*.log",
    f"{FILE_NAME}*",
    "server.port",
    "clock.seen",
    "*.lock",
    ".*",
    "cache",
    "jupyter",
)
_MANIFEST = "reglesdor-backup.json"


def save(folder: Path) -> bytes:
    """UserError rather than a file that lacks something, or that could not be restored."""
    with Store(folder, read_only=True) as store, backups.live_copy(store) as copy:
        if not (database := backups.verified_bytes(copy)):
            raise store.database.damaged()
    files = list(_files(folder))
    if len(database) + sum(path.stat().st_size for path in files) > MAX_BYTES * 0.99:  # a zip adds a little
        message = _("Vos données dépassent {limit} Mo. Quittez le jeu et copiez plutôt le dossier {folder}.")
        raise UserError(message.format(limit=MAX_BYTES // MB, folder=folder))
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_MANIFEST, json.dumps({"format": FORMAT}))
        archive.writestr(FILE_NAME, database)
        for path in files:
            member = zipfile.ZipInfo.from_file(path, path.relative_to(folder), strict_timestamps=False)
            archive.writestr(member, read_file(path, MAX_BYTES), zipfile.ZIP_DEFLATED)
    return output.getvalue()


def _is_local(name: str) -> bool:
    return any(fnmatch(name, pattern) for pattern in LOCAL)


def _files(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        message = _("{name} : lecture impossible ({cause}).")
        raise UserError(message.format(name=error.filename, cause=error.strerror))

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not _is_local(name))
        yield from (Path(parent, name) for name in sorted(names) if not _is_local(name))


class Bundle:
    def __init__(self, data: bytes, name: str) -> None:
        check_size(len(data), name, MAX_BYTES)
        archive = Zip(data, name) if data.startswith(b"PK") else None
        if archive is None or _MANIFEST not in archive.sizes:
            message = _(
                "{name} n’est pas une sauvegarde du jeu. Choisissez un fichier obtenu par « Sauvegarder » : "
                "son nom finit par {suffix}."
            )
            raise UserError(message.format(name=name, suffix=SUFFIX))
        check_size(sum(archive.sizes.values()), name, MAX_BYTES)
        try:
            newer = json.loads(archive.read(_MANIFEST)[:10_000])["format"] > FORMAT
        except (ValueError, LookupError, TypeError, RecursionError):
            raise damaged(name) from None
        if newer:
            raise too_new(name)
        if not archive.sizes.get(FILE_NAME):
            raise damaged(name)
        self.name, self._zip = name, archive
        self.members = [each for each in archive.sizes if each != _MANIFEST and _may_be_restored(each)]

    def read(self, member: str) -> bytes:
        return self._zip.read(member, self.name if member == FILE_NAME else member)

    def modified(self, member: str) -> float:
        return self._zip.modified(member)


def _may_be_restored(member: str) -> bool:
    """It leads nowhere but into the data folder, and to nothing local."""
    parts = PurePosixPath(member).parts
    return parts == PureWindowsPath(member).parts and ":" not in member and not any(map(_is_local, parts))


def too_new(name: str) -> UserError:
    message = _("{name} vient d’une version plus récente du jeu. Mettez le jeu à jour pour le restaurer.")
    return UserError(message.format(name=name))
