"""Reading and writing users' files, with a message instead of a traceback."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.paths import StrPath

MB = 1_000_000


def check_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        message = _("{name} : ce fichier dépasse la limite de {limit} Mo.")
        raise UserError(message.format(name=name, limit=limit // MB))


def read_file(path: StrPath, limit: int) -> bytes:
    """A file's bytes, if there are at most `limit`."""
    path = Path(path)
    try:
        size = path.stat().st_size
        check_size(size, path.name, limit)
        with path.open("rb") as file:
            data = file.read() if size else file.read(limit + 1)  # a pipe has no size
    except FileNotFoundError:
        raise UserError(_("{name} : fichier introuvable.").format(name=path)) from None
    except OSError as error:
        message = _("{name} : lecture impossible ({cause}).")
        raise UserError(message.format(name=path, cause=error.strerror)) from None
    check_size(len(data), path.name, limit)
    return data


def write_file(path: StrPath, data: bytes) -> None:
    """Write all of `data`, or leave what was there untouched. The folder must exist."""
    path = Path(path)
    temporary = path.parent / f".{secrets.token_hex(6)}.tmp"
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        if isinstance(error, FileNotFoundError):
            message = _("{name} : le dossier {folder} n’existe pas.")
        elif isinstance(error, PermissionError):
            message = _(
                "{name} : écriture refusée. Fermez ce fichier s’il est ouvert dans un autre programme, "
                "et vérifiez que le dossier {folder} n’est pas en lecture seule."
            )
        else:
            message = _("{name} : écriture impossible dans {folder} ({cause}).")
        raise UserError(message.format(name=path.name, folder=path.parent, cause=error.strerror)) from None
    finally:
        with suppress(OSError):
            temporary.unlink()
