"""Zips, read a member at a time and never past the size that they announce."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from reglesdor.errors import UserError
from reglesdor.files.disk import MB
from reglesdor.i18n import _

_MAX_MEMBERS = 2000
# RuntimeError is a password or an unknown compression. ValueError and OverflowError are impossible offsets.
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError, OverflowError)


def damaged(name: str) -> UserError:
    return UserError(_("{name} : fichier endommagé ou protégé par un mot de passe.").format(name=name))


@contextmanager
def reporting_damage(name: str) -> Iterator[None]:
    try:
        yield
    except _BAD_ZIP:
        raise damaged(name) from None


class Zip:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        with reporting_damage(name):
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        files = (member for member in self._archive.infolist() if member.filename[-1:] not in "/\\")
        self.sizes = {member.filename: member.file_size for member in files}  # once unpacked

    def modified(self, member: str) -> float:
        return datetime(*self._archive.getinfo(member).date_time).timestamp()

    def check(self, limit: int) -> None:
        if len(self.sizes) > _MAX_MEMBERS or sum(self.sizes.values()) > limit:
            message = _("{name} : une fois décompressé, il dépasse {limit} Mo ou {count} fichiers.")
            raise UserError(message.format(name=self.name, limit=limit // MB, count=_MAX_MEMBERS))

    def read(self, member: str, name: str = "") -> bytes:
        """`name` is blamed for any damage, instead of the whole zip."""
        with reporting_damage(name or self.name), self._archive.open(member) as file:
            # One byte more than announced reaches the checksum, so a false size is found out.
            return file.read(self.sizes[member] + 1)

    def pieces(self, member: str, end: bytes) -> Iterator[bytes]:
        """A member too large to hold, in pieces that are cut only after `end`."""
        rest = b""
        with reporting_damage(self.name), self._archive.open(member) as file:
            while piece := file.read(MB):
                whole, found, rest = (rest + piece).rpartition(end)
                if len(rest) > 20 * MB:
                    raise damaged(self.name)
                yield whole + found
        yield rest


def unzip(data: bytes, name: str, limit: int) -> Iterator[tuple[str, bytes]]:
    """The files of an archive, if they unpack to at most `limit` bytes in all."""
    archive = Zip(data, name)
    archive.check(limit)
    return ((member, archive.read(member)) for member in archive.sizes)
