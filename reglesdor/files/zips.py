"""Zips, read a member at a time and never past the size that they announce."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from reglesdor.errors import UserError
from reglesdor.files.disk import MB
from reglesdor.i18n import _

_MAX_MEMBERS = 2000
_LOCAL_HEADER = struct.Struct("<4s22xHH")  # the signature, then the lengths of the name and of the extras
_LOCKED = 0b0110_0001  # the flags of an encrypted or patched member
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
        self.name, self._data = name, data
        with reporting_damage(name):
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        files = (member for member in self._archive.infolist() if member.filename[-1:] not in "/\\")
        self.sizes = {member.filename: member.file_size for member in files}  # once unpacked

    def check(self, limit: int) -> None:
        if len(self.sizes) > _MAX_MEMBERS or sum(self.sizes.values()) > limit:
            message = _("{name} : une fois décompressé, il dépasse {limit} Mo ou {count} fichiers.")
            raise UserError(message.format(name=self.name, limit=limit // MB, count=_MAX_MEMBERS))

    def read(self, member: str, name: str = "") -> bytes:
        """`name` is blamed for any damage, instead of the whole zip."""
        if (content := self._plain(self._archive.getinfo(member))) is not None:
            return content
        with reporting_damage(name or self.name), self._archive.open(member) as file:
            # One byte more than announced reaches the checksum, so a false size is found out.
            return file.read(self.sizes[member] + 1)

    def _plain(self, member: zipfile.ZipInfo) -> bytes | None:
        """A small, ordinary and sound member, in half of zipfile's time. zipfile judges any other."""
        size, packed = member.file_size, member.compress_size
        if member.compress_type != zipfile.ZIP_DEFLATED or member.flag_bits & _LOCKED or packed > MB:
            return None
        try:
            signature, named, extras = _LOCAL_HEADER.unpack_from(self._data, member.header_offset)
            start = member.header_offset + _LOCAL_HEADER.size
            if (
                signature != b"PK\x03\x04"
                or self._data[start : start + named].decode("ascii") != member.filename
            ):
                return None
            start += named + extras
            content = zlib.decompressobj(-15).decompress(self._data[start : start + packed], size + 1)
        except (struct.error, *_BAD_ZIP):
            return None
        return content if len(content) == size and zlib.crc32(content) == member.CRC else None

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
