"""A small shelf of uploaded files, kept in a folder until they are removed."""

import re
import secrets
from pathlib import Path
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, patiently, read_file, remove_leftovers, write_file
from reglesdor.i18n import _

_KEY = re.compile(r"(\d+)-[0-9a-f]{4} (.+)")
_UNSAFE = re.compile(r'[<>:"|?*\x00-\x1f\ud800-\udfff]')
_NAME_BYTES = 100  # Windows limits a whole path to 260 characters


class KeptFile(NamedTuple):
    key: str  # its name on the disk, which no later file takes
    name: str  # to show: no other on the shelf has it
    size: int


class KeptFiles:
    """Nothing is held in memory, so every window sees the same shelf. Only its owner may read it."""

    def __init__(self, folder: Path, max_files: int = 200, max_bytes: int = 500 * MB) -> None:
        self.folder, self.max_files, self.max_bytes = folder, max_files, max_bytes

    def files(self) -> list[KeptFile]:
        """In the order of their adding."""
        try:
            remove_leftovers(self.folder)
            listed = self.folder.iterdir() if self.folder.exists() else ()  # glob would hide a refusal
            paths = [path for path in listed if _KEY.fullmatch(path.name) and path.is_file()]
            found = [KeptFile(path.name, path.name.partition(" ")[2], path.stat().st_size) for path in paths]
        except OSError as error:
            message = _("{name} : lecture impossible ({cause}).")
            raise UserError(message.format(name=self.folder, cause=error.strerror)) from None
        return sorted(found, key=lambda file: (_number(file), file.key))

    def add(self, name: str, data: bytes) -> KeptFile:
        """The same bytes are kept once. Another file of the same name becomes « name (2) »."""
        kept = self.files()
        for file in kept:
            if file.size == len(data) and self.read(file.key) == data:
                return file
        if len(kept) >= self.max_files or sum(file.size for file in kept) + len(data) > self.max_bytes:
            message = _("{name} : pas plus de {count} fichiers et {limit} Mo en tout. Retirez-en d’abord.")
            raise UserError(message.format(name=name, count=self.max_files, limit=self.max_bytes // MB))
        name = _free_name(name, {file.name.casefold() for file in kept})
        key = f"{max(map(_number, kept), default=0) + 1}-{secrets.token_hex(2)} {name}"
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            message = _("{name} : écriture impossible dans {folder} ({cause}).")
            raise UserError(message.format(name=name, folder=self.folder, cause=error.strerror)) from None
        self._write(key, data)
        return KeptFile(key, name, len(data))

    def read(self, key: str) -> bytes:
        return read_file(self._path(key), self.max_bytes)

    def replace(self, key: str, data: bytes) -> None:
        """A file that was removed meanwhile is not brought back."""
        if self._path(key).exists():
            self._write(key, data)

    def remove(self, key: str) -> None:
        try:
            patiently(lambda: self._path(key).unlink(missing_ok=True))
        except OSError as error:
            message = _("{name} : impossible de retirer ce fichier ({cause}).")
            raise UserError(message.format(name=key.partition(" ")[2], cause=error.strerror)) from None

    def _path(self, key: str) -> Path:
        if not _KEY.fullmatch(key) or "/" in key or "\\" in key:
            raise UserError(_("{name} : fichier introuvable.").format(name=key))
        return self.folder / key

    def _write(self, key: str, data: bytes) -> None:
        write_file(self._path(key), data, private=True)


def _number(file: KeptFile) -> int:
    return int(file.key.partition("-")[0])


def _free_name(name: str, taken: set[str]) -> str:
    name = _UNSAFE.sub("_", re.split(r"[/\\]", name)[-1]).strip(" .") or "_"
    suffix = found[0] if (found := re.search(r"\.\w{1,8}$", name)) else ""
    stem = name.removesuffix(suffix).encode()[:_NAME_BYTES].decode(errors="ignore").rstrip(" .")
    name, number = stem + suffix, 1
    while name.casefold() in taken:
        number += 1
        name = f"{stem} ({number}){suffix}"
    return name
