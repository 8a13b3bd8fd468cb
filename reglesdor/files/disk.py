"""Reading and writing users' files, with a message instead of a traceback."""

import io
import os
import re
import secrets
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.paths import StrPath

MB = 1_000_000
_MAX_MEMBERS = 2000
# The longer marks first: UTF-32's begins with UTF-16's.
_MARKS = {b"\xff\xfe\0\0": "utf-32", b"\0\0\xfe\xff": "utf-32", b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16"}
# What Excel writes for « CSV », « CSV (DOS) » and « CSV (Macintosh) ».
_LEGACY_ENCODINGS = ("cp1252", "cp850", "mac_roman")
_FRENCH = re.compile("[éèêàâçôîùûïœ]|(?<=[a-z])’(?=[a-z])|« | »")
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")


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


def unzip(data: bytes, name: str, limit: int) -> Iterator[tuple[str, bytes]]:
    """The files of an archive, if they unpack to at most `limit` bytes in all."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.filename.endswith("/")]
            if len(members) > _MAX_MEMBERS or sum(member.file_size for member in members) > limit:
                message = _("{name} : une fois décompressé, il dépasse {limit} Mo ou {count} fichiers.")
                raise UserError(message.format(name=name, limit=limit // MB, count=_MAX_MEMBERS))
            for member in members:
                with archive.open(member) as file:
                    # One byte more than announced reaches the checksum, so a false size is found out.
                    yield member.filename, file.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError, OverflowError):
        raise damaged(name) from None


def damaged(name: str) -> UserError:
    return UserError(_("{name} : fichier endommagé ou protégé par un mot de passe.").format(name=name))


def decode_text(data: bytes, name: str) -> str:
    """Text in whichever encoding Windows, Excel or Notepad saved it, with "\\n" line ends."""
    text = _decode(data).lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text or text.startswith("%PDF-"):
        raise UserError(_("{name} : ce fichier n’est ni un texte ni un classeur.").format(name=name))
    return re.sub("\r{1,3}\n|\r", "\n", text)


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    head = data[:400]
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if high_bytes.count(0) > len(head) / 4:
            return data.decode(encoding, "replace")
    with suppress(UnicodeDecodeError):
        return data.decode()
    sample = data[:MB].decode(errors="ignore")
    if (
        "é" in sample or "’" in sample or sample.startswith("\ufeff")
    ):  # UTF-8, with lines added by an older tool
        mixed = data.decode(errors="surrogateescape")
        return _ESCAPED_BYTE.sub(lambda byte: bytes([ord(byte[0]) & 255]).decode("cp1252", "replace"), mixed)

    def frenchness(encoding: str) -> int:
        # Another encoding must win clearly: one Polish or Turkish name proves nothing.
        count = len(_FRENCH.findall(data[:MB].decode(encoding, "replace")))
        return 2 * count + 2 if encoding == "cp1252" else count

    return data.decode(max(_LEGACY_ENCODINGS, key=frenchness), "replace")
