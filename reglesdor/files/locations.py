"""Folders on which a database is not safe: another program, or another computer, touches its files."""

import os
import re
import sys
from contextlib import suppress
from pathlib import PurePath
from typing import Literal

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
