"""A pack with its pictures as one file: a zip of pack.toml and the pictures that it names."""

import io
import zipfile
from functools import cache
from pathlib import PurePosixPath

from reglesdor.content import limits
from reglesdor.content.checks import ContentError
from reglesdor.content.formats.toml_files import parse_pack, read_toml, write_toml
from reglesdor.content.parsed_pack import Reading
from reglesdor.content.pictures import Finder, as_stored, picture_name, pictures_of, read_picture
from reglesdor.files.zips import damaged, unzip
from reglesdor.game import Pack, Picture

SUFFIX = ".reglesdor"
MANIFEST = "pack.toml"


def write_archive(pack: Pack) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        # ZipInfo's fixed date makes the same pack give the same bytes.
        archive.writestr(zipfile.ZipInfo(MANIFEST), write_toml(pack), zipfile.ZIP_DEFLATED)
        for name, picture in pictures_of(pack).items():
            archive.writestr(zipfile.ZipInfo(name), picture.data)
    return buffer.getvalue()


def _open(data: bytes, name: str, own: bool) -> tuple[bytes, Finder]:
    members = dict(unzip(data, name, limits.UNPACKED))
    # Windows zips a folder with the folder's name in front.
    manifest = next((path for path in map(PurePosixPath, members) if path.name == MANIFEST), None)
    if manifest is None or str(manifest) not in members:
        raise damaged(name)

    @cache
    def find(reference: str) -> Picture | None:
        content = members.get(str(manifest.parent / reference.replace("\\", "/")))
        if content is None:
            return None
        stored = as_stored(content)
        return stored if own and picture_name(stored) == reference else read_picture(content, reference)

    return members[str(manifest)], find


def read_archive(data: bytes, name: str, *, own: bool = False) -> Reading:
    """`own` spares decoding the pictures again in a file that the library wrote."""
    manifest, finder = _open(data, name, own)
    return read_toml(manifest, name, finder)


def read_draft(data: bytes, name: str) -> Pack:
    """An unfinished pack, exactly as it was typed."""
    manifest, finder = _open(data, name, own=True)
    pack, problems = parse_pack(manifest, name, finder)
    if problems:
        raise ContentError(name, problems)
    return pack
