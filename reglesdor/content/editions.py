"""The editions on this laptop: published here, or received. Their files are never changed."""

import re
import zipfile
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from reglesdor.content import limits
from reglesdor.content.formats.archive import MANIFEST, SUFFIX, read_archive, write_archive
from reglesdor.content.formats.pack_toml import parse_pack
from reglesdor.content.pictures import no_picture
from reglesdor.content.tidying import default_id, digest
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file, write_file
from reglesdor.files.zips import damaged, reporting_damage
from reglesdor.game import Edition, Pack
from reglesdor.i18n import _, labels
from reglesdor.paths import StrPath, data_folder

EDITION = "edition:"  # begins the keys of editions in the library


class Listed(NamedTuple):
    """What is known of an edition without opening its cards and pictures. The newest sorts last."""

    edition: Edition
    pack_id: str
    title: str
    language: str
    example: bool
    key: str


def file_name(pack: Pack) -> str:
    """Two different editions never share one, even if two people published the same number."""
    assert pack.edition
    return f"{default_id(pack.id)}-edition-{pack.edition.number}-{pack.edition.fingerprint}{SUFFIX}"


def key_of(pack: Pack) -> str:
    return EDITION + file_name(pack).removesuffix(SUFFIX)


def edition_name(edition: Edition, variant: bool = False) -> str:
    """With a capital, to stand alone."""
    name = labels.edition(edition.number, edition.date, variant)
    return name[0].upper() + name[1:]


def read_edition(data: bytes, name: str) -> Pack:
    """UserError unless the file is whole, and as it was published."""
    pack = read_archive(data, name, own=True).playable(name)
    if not pack.edition or pack.variant:
        raise _not_an_edition(name)
    return pack


def _not_an_edition(name: str) -> UserError:
    return UserError(_("{name} : ce n’est pas une édition telle qu’elle a été publiée.").format(name=name))


class Editions:
    def __init__(self, folder: StrPath | None = None) -> None:
        self.folder = data_folder(folder) / "editions"
        self.outgoing = self.folder / "outgoing"  # published here, and not yet in the shared folder

    def paths(self) -> list[Path]:
        return sorted(self.folder.glob(f"[!.]*{SUFFIX}"))

    def all(self) -> list[Pack]:
        """The readable ones, oldest first."""
        packs = []
        for each in self.listed():
            with suppress(UserError):
                packs.append(self.pack(each.key))
        return packs

    def listed(self, pack_id: str | None = None) -> list[Listed]:
        """Oldest first. Of two with one number, the later date wins, then the greater fingerprint."""
        found = []
        for path in self.paths():
            with suppress(UserError):
                found.append(_listed(path, _state(path)))
        return sorted(each for each in found if pack_id in (None, each.pack_id))

    def current(self) -> list[Listed]:
        """The newest readable edition of each pack, the oldest pack first. Only those are opened."""
        listed, newest = self.listed(), dict[str, Listed]()
        since = {each.pack_id: each.edition.date for each in reversed(listed)}
        for each in reversed(listed):
            if each.pack_id not in newest:
                with suppress(UserError):
                    self.pack(each.key)
                    newest[each.pack_id] = each
        return sorted(newest.values(), key=lambda each: (since[each.pack_id], each.title, each.pack_id))

    def current_of(self, pack_id: str) -> Listed | None:
        return next((each for each in self.current() if each.pack_id == pack_id), None)

    def before(self, edition: Listed) -> list[Listed]:
        """The earlier editions of the same pack, newest first."""
        return [each for each in reversed(self.listed(edition.pack_id)) if each < edition]

    def rivalled(self, edition: Listed) -> bool:
        """Two people published its number, each unaware of the other."""
        return sum(each.edition.number == edition.edition.number for each in self.listed(edition.pack_id)) > 1

    def damaged(self) -> list[str]:
        """The names of the unreadable files that may be newer than what is played."""
        played = {_place(self._path(each.key)) for each in self.current()}
        places = ((_place(path), path.name) for path in self.paths())
        return [
            name
            for (series, number), name in places
            if not any(series == other and number <= newest for other, newest in played)
        ]

    def pack(self, key: str) -> Pack:
        path = self._path(key)
        return _opened(path, _state(path))

    def _path(self, key: str) -> Path:
        return self.folder / Path(key.removeprefix(EDITION) + SUFFIX).name

    def add(self, data: bytes, name: str, *, to_send: bool = False) -> Pack:
        pack = read_edition(data, name)
        if to_send:  # first, or a failure would leave it published and never sent
            _write(self.outgoing / file_name(pack), data)
        _write(self.folder / file_name(pack), data)
        return pack

    def holds(self, pack: Pack) -> bool:
        with suppress(UserError):
            return self.pack(key_of(pack)).edition == pack.edition
        return False

    def published_here(self, pack_id: str) -> bool:
        """This laptop is head office's, for that pack."""
        return self._mark(pack_id).is_file()

    def publish_from_here(self, pack_id: str) -> None:
        _write(self._mark(pack_id), b"")

    def _mark(self, pack_id: str) -> Path:
        return self.folder / "published-here" / digest(pack_id.encode())

    def stamped(self, pack: Pack) -> Pack:
        """Away from head office, any copy of a published pack derives from an edition, however it came."""
        if pack.edition or self.published_here(pack.id) or not (known := self.listed(pack.id)):
            return pack
        same = [each for each in known if each.edition.fingerprint == pack.fingerprint]
        return replace(pack, edition=(same or known)[-1].edition)

    def next_number(self, pack_id: str) -> int:
        """From the files' names, so that a damaged edition's number is not given twice."""
        places = map(_place, self.paths())
        return 1 + max((number for series, number in places if series == default_id(pack_id)), default=0)

    def publish(self, pack: Pack, day: date) -> Pack:
        """The next edition of a playable pack."""
        stamp = Edition(self.next_number(pack.id), day.isoformat(), pack.fingerprint)
        self.publish_from_here(pack.id)
        return self.add(write_archive(replace(pack, edition=stamp)), pack.title, to_send=True)


def _place(path: Path) -> tuple[str, int]:
    found = re.fullmatch(r"(.+)-edition-(\d{1,6})-f[0-9a-f]{12}", path.stem)
    return (found[1], int(found[2])) if found else (path.stem, 0)


def _state(path: Path) -> object:
    with suppress(OSError):  # reading it says what is wrong
        status = path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None


@lru_cache(maxsize=16)  # more than the packs in force, which every screen opens in turn
def _opened(path: Path, _as_of: object) -> Pack:
    return read_edition(read_file(path, limits.FILE), path.name)


@lru_cache(maxsize=512)
def _listed(path: Path, _as_of: object) -> Listed:
    with reporting_damage(path.name), zipfile.ZipFile(path) as archive:
        member = next((name for name in archive.namelist() if Path(name).name == MANIFEST), None)
        if member is None:
            raise damaged(path.name)
        with archive.open(member) as file:
            heading = file.read(limits.TEXT_FILE).partition(b"\n[[rules]]")[0]
    pack, _problems = parse_pack(heading, path.name, no_picture)
    if not pack.edition:
        raise _not_an_edition(path.name)
    return Listed(pack.edition, pack.id, pack.title, pack.language, pack.example, EDITION + path.stem)


def _write(path: Path, data: bytes) -> None:
    with suppress(OSError):  # write_file says what is wrong
        path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, data)
