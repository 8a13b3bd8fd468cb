"""The editions on this laptop: published here, or received. Their files are never changed."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

from reglesdor.content import limits
from reglesdor.content.formats.archive import SUFFIX, read_archive, write_archive
from reglesdor.content.tidying import default_id
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file, write_file
from reglesdor.game import Edition, Pack
from reglesdor.i18n import _
from reglesdor.paths import StrPath, data_folder


def file_name(pack: Pack) -> str:
    """Two different editions never share one, even if two people published the same number."""
    assert pack.edition
    return f"{default_id(pack.id)}-edition-{pack.edition.number}-{pack.edition.fingerprint}{SUFFIX}"


def read_edition(data: bytes, name: str) -> Pack:
    """UserError unless the file is whole, and as it was published."""
    pack = read_archive(data, name, own=True).playable(name)
    if not pack.edition or pack.variant:
        raise UserError(_("{name} : ce n’est pas une édition telle qu’elle a été publiée.").format(name=name))
    return pack


class Editions:
    def __init__(self, folder: StrPath | None = None) -> None:
        self.folder = data_folder(folder) / "editions"
        self.outgoing = self.folder / "outgoing"  # published here, and not yet in the shared folder

    def paths(self) -> list[Path]:
        return sorted(self.folder.glob(f"[!.]*{SUFFIX}"))

    def all(self) -> list[Pack]:
        """The readable ones, oldest first."""
        packs = []
        for path in self.paths():
            with suppress(UserError):
                packs.append(read_edition(read_file(path, limits.FILE), path.name))
        return sorted(packs, key=lambda pack: pack.edition or ())

    def add(self, data: bytes, name: str) -> Pack:
        pack = read_edition(data, name)
        _write(self.folder / file_name(pack), data)
        return pack

    def publish(self, pack: Pack, day: date) -> Pack:
        """The next edition of a playable pack."""
        earlier = [each.edition.number for each in self.all() if each.id == pack.id and each.edition]
        stamp = Edition(max(earlier, default=0) + 1, day.isoformat(), pack.fingerprint)
        published = replace(pack, edition=stamp)
        data = write_archive(published)
        self.add(data, pack.title)
        _write(self.outgoing / file_name(published), data)
        return published


def _write(path: Path, data: bytes) -> None:
    with suppress(OSError):  # write_file says what is wrong
        path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, data)
