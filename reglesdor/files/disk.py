"""Reading and writing users' files, with a message instead of a traceback, and the folders that need care."""

import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory, gettempdir
from typing import Literal, TypeVar

from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.paths import StrPath

MB = 1_000_000
_RETRIES, _PAUSE_SECONDS = 30, 0.1
_LONGEST_WRITE_SECONDS = 60

T = TypeVar("T")


def patiently(action: Callable[[], T]) -> T:
    """On Windows, an antivirus or an indexer holds a file for a moment after each change."""
    for _attempt in range(_RETRIES):
        with suppress(PermissionError):
            return action()
        time.sleep(_PAUSE_SECONDS)
    return action()


def check_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        message = _("{name} : ce fichier dépasse la limite de {limit} Mo.")
        raise UserError(message.format(name=name, limit=limit // MB))


def read_file(path: StrPath, limit: int) -> bytes:
    """A file's bytes, if there are at most `limit`."""
    path = Path(path)
    try:
        size = patiently(path.stat).st_size
        check_size(size, path.name, limit)
        with patiently(lambda: path.open("rb")) as file:
            data = file.read() if size else file.read(limit + 1)  # a pipe has no size
    except FileNotFoundError:
        raise UserError(_("{name} : fichier introuvable.").format(name=path)) from None
    except OSError as error:
        message = _("{name} : lecture impossible ({cause}).")
        raise UserError(message.format(name=path, cause=error.strerror)) from None
    check_size(len(data), path.name, limit)
    return data


def write_file(path: StrPath, data: bytes, *, private: bool = False) -> None:
    """Write all of `data`, or leave what was there untouched. The folder must exist.

    Only its owner may read a `private` file.
    """
    path = Path(path)
    temporary = path.parent / f".{secrets.token_hex(6)}.tmp"
    try:
        if private:
            temporary.touch(0o600)
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: temporary.replace(path))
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


def remove_file(path: Path) -> None:
    try:
        patiently(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        message = _("{name} : suppression impossible ({cause}).")
        raise UserError(message.format(name=path.name, cause=error.strerror)) from None


def remove_leftovers(folder: Path) -> None:
    """What `write_file` left when it was killed. A recent file may be another window's, still at work."""
    for path in folder.glob(f".{'[0-9a-f]' * 12}.tmp"):
        with suppress(OSError):
            if abs(time.time() - path.stat().st_mtime) > _LONGEST_WRITE_SECONDS:
                path.unlink()


_PREFIX = "reglesdor-scratch-"
_LONGEST_JOB_SECONDS = 15 * 60


def scratch_folder() -> "TemporaryDirectory[str]":
    return TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True)


def remove_abandoned_scratch() -> None:
    """A recent one may be another window's, still at work."""
    with suppress(OSError):
        for folder in Path(gettempdir()).glob(f"{_PREFIX}*"):
            with suppress(OSError):
                if time.time() - folder.stat().st_mtime > _LONGEST_JOB_SECONDS:
                    shutil.rmtree(folder)


_SYNCED = re.compile(
    r"(onedrive|dropbox|nextcloud|owncloud)\b.*|google ?drive|(my|mon) drive|icloud ?drive", re.I
)
_SYNC_ROOTS = ("OneDrive", "OneDriveCommercial", "OneDriveConsumer")
_REMOTE_DRIVE = 4


def hazard(folder: PurePath) -> Literal["network", "synced"] | None:
    if folder.drive.startswith("\\\\") or _is_remote(folder.anchor):
        return "network"
    if any(map(_SYNCED.fullmatch, folder.parts)) or any(map(folder.is_relative_to, synced_roots())):
        return "synced"
    return None


def synced_roots() -> list[str]:
    return [*filter(None, map(os.environ.get, _SYNC_ROOTS)), *_sharepoint_libraries()]


def _sharepoint_libraries() -> list[str]:
    """They are synced outside the OneDrive folder, under any name."""
    found: list[str] = []
    if sys.platform == "win32":
        import winreg

        path = r"Software\SyncEngines\Providers\OneDrive"
        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as providers:
            for index in range(winreg.QueryInfoKey(providers)[0]):
                with suppress(OSError), winreg.OpenKey(providers, winreg.EnumKey(providers, index)) as each:
                    found.append(winreg.QueryValueEx(each, "MountPoint")[0])
    return list(filter(None, found))


def _is_remote(drive: str) -> bool:
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.kernel32.GetDriveTypeW(drive) == _REMOTE_DRIVE)
    return False
