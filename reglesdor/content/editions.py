"""The editions on this laptop: published here, or received. Their files are never changed.

Head office's statement says which of them count. Where there is none, they all do.
"""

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
from reglesdor.content.formats.toml_files import parse_pack
from reglesdor.content.pictures import no_picture
from reglesdor.content.refresher_address import checked_address
from reglesdor.content.statement import Role, Statement, read_role, read_seen, save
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

    @property
    def file_name(self) -> str:
        return _file_name_of(self.key)


def file_name(pack: Pack) -> str:
    """Two different editions never share one, even if two people published the same number."""
    assert pack.edition
    return f"{default_id(pack.id)}-edition-{pack.edition.number}-{pack.edition.fingerprint}{SUFFIX}"


def key_of(pack: Pack) -> str:
    return EDITION + file_name(pack).removesuffix(SUFFIX)


def _file_name_of(key: str) -> str:
    return Path(key.removeprefix(EDITION) + SUFFIX).name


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


def only_head_office() -> UserError:
    return UserError(
        _("Cet ordinateur n’est pas le siège. Pour qu’il le devienne, voyez Plus › Dossier partagé.")
    )


class Editions:
    def __init__(self, folder: StrPath | None = None) -> None:
        self.data_folder = data_folder(folder)
        self.folder = self.data_folder / "editions"

    @property
    def is_head_office(self) -> bool:
        role = read_role(self.data_folder)
        return role is not None and role.held

    @property
    def statement(self) -> Statement | None:
        """This laptop's own if it is head office, else the last one seen in the shared folder."""
        if (role := read_role(self.data_folder)) and role.held:
            return role.statement
        seen = read_seen(self.data_folder)
        return seen.statement if seen else None

    def paths(self) -> list[Path]:
        return sorted(self.folder.glob(f"[!.]*{SUFFIX}"))

    def sound_paths(self) -> list[Path]:
        readable = {each.file_name for each in self._readable()} - set(self.damaged())
        return [path for path in self.paths() if path.name in readable]

    def all(self) -> list[Pack]:
        """The readable ones that count, oldest first."""
        packs = []
        for each in self.listed():
            with suppress(UserError):
                packs.append(self.pack(each.key))
        return packs

    def _readable(self) -> list[Listed]:
        """Oldest first. Of two with one number, the later date wins, then the greater fingerprint."""
        found = []
        for path in self.paths():
            with suppress(UserError):
                found.append(_listed(path, _state(path)))
        return sorted(found)

    def _counting(self) -> set[str]:
        statement = self.statement
        return set(statement.editions if statement else (path.name for path in self.paths()))

    def listed(self, pack_id: str | None = None) -> list[Listed]:
        """Those that count, oldest first."""
        counting = self._counting()
        return [e for e in self._readable() if e.file_name in counting and pack_id in (None, e.pack_id)]

    def unconfirmed(self) -> list[Listed]:
        """Those of which the statement says nothing: a depot's own, or one that came first by e-mail."""
        statement = self.statement
        if not statement:
            return []
        known = {*statement.editions, *statement.withdrawn}
        return [each for each in self._readable() if each.file_name not in known]

    def is_withdrawn(self, key: str) -> bool:
        statement = self.statement
        return statement is not None and _file_name_of(key) in statement.withdrawn

    def in_force(self) -> Listed | None:
        statement = self.statement
        return self.current_of(statement.in_force) if statement else None

    def refresher_address(self, pack_id: str) -> str:
        """Blank unless head office has given one."""
        return dict((self.statement or Statement()).refreshers).get(pack_id, "")

    def current(self) -> list[Listed]:
        """The newest readable edition of each pack, that in force first. Only those are opened."""
        listed, newest = self.listed(), dict[str, Listed]()
        since = {each.pack_id: each.edition.date for each in reversed(listed)}
        for each in reversed(listed):
            if each.pack_id not in newest:
                with suppress(UserError):
                    self.pack(each.key)
                    newest[each.pack_id] = each
        in_force = (self.statement or Statement()).in_force
        return sorted(
            newest.values(), key=lambda e: (e.pack_id != in_force, since[e.pack_id], e.title, e.pack_id)
        )

    def current_of(self, pack_id: str) -> Listed | None:
        return next((each for each in self.current() if each.pack_id == pack_id), None)

    def before(self, edition: Listed) -> list[Listed]:
        """The earlier editions of the same pack, newest first."""
        return [each for each in reversed(self.listed(edition.pack_id)) if each < edition]

    def damaged(self) -> list[str]:
        """The names of the unreadable files that may be newer than what is played."""
        return [name for name in self._newer_than_played() if (self.folder / name).exists()]

    def awaited(self, pack_id: str | None = None) -> list[str]:
        """The same, of the files that the statement names and that have not come."""
        names = (name for name in self._newer_than_played() if not (self.folder / name).exists())
        return [name for name in names if pack_id is None or _place(name)[0] == default_id(pack_id)]

    def _newer_than_played(self) -> list[str]:
        played = {_place(each.file_name) for each in self.current()}
        places = ((_place(name), name) for name in sorted(self._counting()))
        return [
            name
            for (series, number), name in places
            if not any(series == other and number <= newest for other, newest in played)
        ]

    def pack(self, key: str) -> Pack:
        path = self.folder / _file_name_of(key)
        return _opened(path, _state(path))

    def add(self, data: bytes, name: str) -> Pack:
        pack = read_edition(data, name)
        if not self.holds(pack):
            with suppress(OSError):  # write_file says what is wrong
                self.folder.mkdir(parents=True, exist_ok=True)
            write_file(self.folder / file_name(pack), data)
        return pack

    def holds(self, pack: Pack) -> bool:
        with suppress(UserError):
            return self.pack(key_of(pack)).edition == pack.edition
        return False

    def stamped(self, pack: Pack) -> Pack:
        """Away from head office, any copy of a published pack derives from an edition, however it came."""
        if pack.edition or self._is_source_of(pack.id) or not (known := self.listed(pack.id)):
            return pack
        same = [each for each in known if each.edition.fingerprint == pack.fingerprint]
        return replace(pack, edition=(same or known)[-1].edition)

    def _is_source_of(self, pack_id: str) -> bool:
        """Until the role is claimed, the mark that an earlier release left for each pack still tells."""
        marked = (self.folder / "published-here" / digest(pack_id.encode())).is_file()
        return self.is_head_office or (marked and not self.statement)

    def next_number(self, pack_id: str) -> int:
        """From the files' names, so that a damaged or withdrawn edition's number is not given twice."""
        statement = self.statement or Statement()
        names = [*statement.editions, *statement.withdrawn, *(path.name for path in self.paths())]
        places = map(_place, names)
        return 1 + max((number for series, number in places if series == default_id(pack_id)), default=0)

    # What follows is for head office.

    def founding_statement(self) -> Statement:
        """For a first claim: the editions so far all count, until head office withdraws some."""
        role = read_role(self.data_folder)
        former = role.statement if role else Statement()
        names = (path.name for path in self.paths() if path.name not in former.withdrawn)
        return replace(former, editions=tuple(names))

    def state(self, statement: Statement) -> None:
        save(self.data_folder, Role(statement))

    def claim_alone(self, day: date) -> None:
        """Where editions travel by e-mail. With a shared folder, `sharing.receive.claim` does it."""
        if read_seen(self.data_folder):
            raise only_head_office()
        self.state(self.founding_statement().claimed(day))

    def _own_statement(self) -> Statement:
        if not (self.is_head_office and (statement := self.statement)):
            raise only_head_office()
        return statement

    def publish(self, pack: Pack, day: date, *, in_force: bool = False) -> Pack:
        """The next edition of a playable pack. It comes into force if asked to, or if no other pack is."""
        if not self.is_head_office:
            self.claim_alone(day)
        stamp = Edition(self.next_number(pack.id), day.isoformat(), pack.fingerprint)
        published = self.add(write_archive(replace(pack, edition=stamp)), pack.title)
        own = self._own_statement()
        pack_id = pack.id if in_force or not own.in_force else own.in_force
        self.state(own.changed(editions=(*own.editions, file_name(published)), in_force=pack_id))
        return published

    def put_in_force(self, pack_id: str) -> None:
        self.state(self._own_statement().changed(in_force=pack_id))

    def give_refresher_address(self, pack_id: str, typed: str) -> None:
        """For all the pack's editions. A blank takes it back."""
        own = self._own_statement()
        addresses = dict(own.refreshers) | {pack_id: checked_address(typed)}
        self.state(own.changed(refreshers=tuple(pair for pair in addresses.items() if pair[1])))

    def withdraw(self, edition: Listed) -> None:
        """The one before it counts again. With a pack's last edition, nothing is left in force."""
        own, name = self._own_statement(), edition.file_name
        left = tuple(each for each in own.editions if each != name)
        stays = any(_place(each)[0] == default_id(own.in_force) for each in left)
        in_force = own.in_force if stays else ""
        self.state(own.changed(editions=left, withdrawn=(*own.withdrawn, name), in_force=in_force))


def _place(name: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.+)-edition-(\d{1,6})-f[0-9a-f]{12}", name.removesuffix(SUFFIX))
    return (found[1], int(found[2])) if found else (name, 0)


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
