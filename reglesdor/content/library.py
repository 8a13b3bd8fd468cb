"""The packs and boards on this laptop: the shipped ones, the editions, and the user's own in the data folder.

Saving a pack never refuses an edit. An unfinished one goes to a draft, and its finished part is what is
played. Whatever is replaced or deleted is first kept as an earlier version.
"""

import re
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum
from itertools import count
from pathlib import Path

from reglesdor.content import limits
from reglesdor.content.checks import ContentError
from reglesdor.content.editions import EDITION, Editions
from reglesdor.content.formats import shipped
from reglesdor.content.formats.archive import SUFFIX, read_archive, read_draft, write_archive
from reglesdor.content.formats.toml_files import check_board, read_board, write_board
from reglesdor.content.pictures import pictures_of
from reglesdor.content.tidying import slug, tidy_pack
from reglesdor.content.unfinished import split
from reglesdor.errors import UserError
from reglesdor.files.disk import MB, read_file, remove_file, remove_leftovers, write_file
from reglesdor.game import Board, Pack, Picture
from reglesdor.i18n import _
from reglesdor.paths import StrPath, data_folder
from reglesdor.text import fold

# For each reason, so that a week of small edits does not push out a deleted pack.
MOST_KEPT = 20
MOST_BYTES = 100 * MB


class Reason(Enum):
    EDITED = "edited"
    REPLACED = "replaced"
    DELETED = "deleted"
    ABANDONED = "abandoned"


_NAME = re.compile(rf"(\d+)\.({'|'.join(each.value for each in Reason)})\.(.+)\.old")


@dataclass(frozen=True)
class Version:
    serial: int  # orders them, whatever the clock said
    reason: Reason
    key: str
    path: Path
    kept_at: datetime
    size: int

    def read(self) -> tuple[bytes, str]:
        return read_file(self.path, limits.FILE), self.key


@dataclass(frozen=True)
class Versions:
    folder: Path

    def newest_first(self) -> list[Version]:
        found = []
        for path in self.folder.glob("*.old"):
            if name := _NAME.fullmatch(path.name):
                with suppress(OSError):  # another window has just brought it back
                    status = path.stat()
                    at = datetime.fromtimestamp(status.st_mtime).astimezone()
                    found.append(Version(int(name[1]), Reason(name[2]), name[3], path, at, status.st_size))
        return sorted(found, key=lambda version: version.serial, reverse=True)

    def keep(self, key: str, data: bytes, reason: Reason) -> None:
        with suppress(OSError):  # write_file says what is wrong
            self.folder.mkdir(parents=True, exist_ok=True)
        remove_leftovers(self.folder)
        earlier = self.newest_first()
        if earlier and (earlier[0].reason, *earlier[0].read()) == (reason, data, key):
            return  # a save that keeps failing must not push the others out
        serial = earlier[0].serial + 1 if earlier else 1
        write_file(self.folder / f"{serial}.{reason.value}.{key}.old", data)
        size = len(data)
        for rank, version in enumerate((each for each in earlier if each.reason is reason), 2):
            size += version.size
            if rank > MOST_KEPT or size > MOST_BYTES:
                remove_file(version.path)


SHIPPED = "shipped:"  # begins the keys of shipped files; no file name on Windows holds a colon
_READ_ONLY = (SHIPPED, EDITION)
_DRAFT = ".draft"


@dataclass(frozen=True)
class Entry:
    key: str
    title: str
    shipped: bool = False
    playable: bool = True
    draft: bool = False  # it has unfinished edits
    problem: str = ""  # why the file cannot be read
    pack: Pack | None = field(default=None, compare=False, repr=False)  # as it is played


@dataclass(frozen=True)
class _Shelf:
    """A folder of files of one kind, each with or without a draft."""

    folder: Path
    suffix: str
    bundled: Path

    @property
    def versions(self) -> Versions:
        return Versions(self.folder.parent / "versions" / self.folder.name)

    def path(self, key: str, draft: bool = False) -> Path:
        if key.startswith(SHIPPED):
            return self.bundled / Path(f"{key.removeprefix(SHIPPED)}.toml").name
        return self.folder / Path(key + (_DRAFT if draft else self.suffix)).name

    def has_draft(self, key: str) -> bool:
        return not key.startswith(_READ_ONLY) and self.path(key, draft=True).is_file()

    def read(self, key: str, draft: bool = False) -> tuple[bytes, str]:
        path = self.path(key, draft)
        return read_file(path, limits.FILE), path.name

    def own_keys(self) -> set[str]:
        remove_leftovers(self.folder)
        return {path.stem for suffix in (self.suffix, _DRAFT) for path in self.folder.glob(f"[!.]*{suffix}")}

    def writable_key(self, key: str | None, title: str) -> str:
        with suppress(OSError):  # write_file says what is wrong
            self.folder.mkdir(parents=True, exist_ok=True)
        if key is None or key.startswith(_READ_ONLY):
            return f"{slug(title) or 'x'}-{secrets.token_hex(3)}"
        return key

    def keep(self, key: str, reason: Reason, draft: bool = False, unless: bytes | None = None) -> None:
        """Copy a file to the earlier versions, even a damaged one."""
        if key.startswith(SHIPPED):
            raise UserError(_("Ce qui est fourni avec le jeu ne peut pas être supprimé."))
        if key.startswith(EDITION):
            raise UserError(_("Une édition ne peut pas être supprimée."))
        if self.path(key, draft).is_file() and (data := self.read(key, draft)[0]) != unless:
            self.versions.keep(key, data, reason)


def _by_title(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (fold(entry.title), entry.key))


def told_apart(titles: Sequence[str]) -> list[str]:
    """A title that repeats an earlier one is numbered, so that no menu offers two things under one name."""
    written, given = set(map(fold, titles)), dict[str, str]()
    for title in titles:
        numbered = (f"{title} ({n})" for n in count(2))
        free = (each for each in numbered if fold(each) not in written | given.keys())
        name = next(free) if fold(title) in given else title
        given[fold(name)] = name
    return list(given.values())


def _distinct(entries: list[Entry]) -> list[Entry]:
    titles = told_apart([entry.title for entry in entries])
    return [replace(entry, title=title) for entry, title in zip(entries, titles, strict=True)]


class Library:
    def __init__(self, folder: StrPath | None = None) -> None:
        root = data_folder(folder)
        self._packs = _Shelf(root / "packs", SUFFIX, shipped.PACKS)
        self._boards = _Shelf(root / "boards", ".toml", shipped.BOARDS)
        self.editions = Editions(root)

    def packs(self, *, drafts: bool = False) -> list[Entry]:
        """The example in the current language first. A damaged file is listed, but is not `playable`.

        The editions are listed by `editions`.
        """
        examples = [
            Entry(SHIPPED + path.stem, shipped.example(path).title, shipped=True, pack=shipped.example(path))
            for path in shipped.example_paths()
        ]
        own = (self._pack_entry(key, drafts) for key in self._packs.own_keys())
        entries = _distinct(examples + _by_title(own))
        return [each for each in entries if drafts or each.playable or not each.draft]

    def _pack_entry(self, key: str, latest: bool) -> Entry:
        entry = Entry(key, key, playable=False, draft=self._packs.has_draft(key))
        try:
            pack = self.pack(key)
            entry = replace(entry, title=pack.title, playable=True, pack=pack)
        except UserError as error:
            if not entry.draft:
                return replace(entry, problem=str(error))
        if latest and entry.draft:
            try:
                return replace(entry, title=self.pack_draft(key).title or _("Sans titre"))
            except UserError as error:
                return replace(entry, problem=str(error))
        return entry

    def pack(self, key: str) -> Pack:
        """The version to play and print. `caveat` says how it differs from the latest."""
        if not key:  # a menu that is still asking
            raise UserError(_("Choisissez d’abord un contenu, sous « Règles et cartes »."))
        if key.startswith(SHIPPED):
            return shipped.example(self._packs.path(key))
        if key.startswith(EDITION):
            return self.editions.pack(key)
        if played := self._played_of_draft(key):
            return played
        data, name = self._packs.read(key)
        return self.editions.stamped(read_archive(data, name, own=True).playable(name))

    def _played_of_draft(self, key: str) -> Pack | None:
        with suppress(UserError):
            return split(self.pack_draft(key)).played if self._packs.has_draft(key) else None
        return None

    def caveat(self, key: str) -> str:
        """Empty if what is played is all that was saved."""
        if not self._packs.has_draft(key):
            return ""
        with suppress(UserError):
            parts = split(self.pack_draft(key))
            if parts.played or not self._packs.path(key).exists():
                return parts.caveat
        # The draft is damaged, or an older release left it beside its last complete version.
        return _("On joue et on imprime une ancienne version, sans les dernières modifications.")

    def pack_draft(self, key: str) -> Pack:
        """The version to edit: the latest, finished or not."""
        if self._packs.has_draft(key):
            return self.editions.stamped(read_draft(*self._packs.read(key, draft=True)))
        return self.pack(key)

    def save_pack(self, pack: Pack, key: str | None = None, *, keep: Reason | None = Reason.REPLACED) -> str:
        """Returns the key, a new one if none or a read-only one was given.

        `keep` is the reason under which the version in place is kept; None does not keep it.
        """
        if pack.example and not shipped.holds_example_text(tidy_pack(pack)):
            pack = replace(pack, example=False)
        shelf, parts = self._packs, split(pack)
        key = shelf.writable_key(key, pack.title)
        whole = parts.played if not parts.left_out else None
        latest = write_archive(whole or pack)
        if keep:
            self._keep_pack(key, keep, unless=latest)
        # The draft is read first, so it is written first: a crash in between still plays this edit.
        if not whole or shelf.has_draft(key):
            write_file(shelf.path(key, draft=True), latest)
        if parts.played:
            write_file(shelf.path(key), latest if whole else write_archive(parts.played))
        else:
            remove_file(shelf.path(key))
        if whole:
            remove_file(shelf.path(key, draft=True))
        return key

    def _keep_pack(self, key: str, reason: Reason, unless: bytes | None = None) -> None:
        played = self._played_of_draft(key)  # a file that only repeats the draft is not worth keeping
        self._packs.keep(key, reason, unless=write_archive(played) if played else unless)
        self._packs.keep(key, reason, draft=True, unless=unless)

    def pack_stamp(self, key: str) -> object:
        """Changes whenever the pack is saved or deleted."""
        with suppress(OSError):
            status = self._packs.path(key, self._packs.has_draft(key)).stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
        return None

    def discard_pack_draft(self, key: str) -> None:
        """What is played becomes the whole pack."""
        self.save_pack(self.pack(key), key, keep=Reason.ABANDONED)

    def delete_pack(self, key: str) -> None:
        self._keep_pack(key, Reason.DELETED)
        remove_file(self._packs.path(key))
        remove_file(self._packs.path(key, draft=True))

    def pack_versions(self) -> list[Version]:
        return self._packs.versions.newest_first()

    def own_packs(self) -> dict[str, Pack]:
        """The latest version of each of the user's readable packs, by key."""
        entries = (entry for entry in self.packs(drafts=True) if not entry.shipped and not entry.problem)
        return {entry.key: self.pack_draft(entry.key) for entry in entries}

    def pictures(self) -> dict[str, Picture]:
        """By name, for a spreadsheet that comes back with the names but without the pictures."""
        packs = [*self.own_packs().values(), *(self.pack(each.key) for each in self.editions.current())]
        return {name: each for pack in packs for name, each in pictures_of(pack).items()}

    def boards(self) -> list[Entry]:
        """The shipped boards first, keyed "shipped:2-teams" and so on."""

        def entry(key: str) -> Entry:
            try:
                return Entry(key, self.board(key).name or _("Sans titre"), shipped=key.startswith(SHIPPED))
            except UserError as error:
                return Entry(key, key, playable=False, problem=str(error))

        keys = sorted(SHIPPED + path.stem for path in shipped.BOARDS.glob("*.toml"))
        return _distinct([*map(entry, keys), *_by_title(map(entry, self._boards.own_keys()))])

    def board(self, key: str) -> Board:
        if key.startswith(SHIPPED):
            return shipped.board(self._boards.path(key))
        return read_board(*self._boards.read(key))

    def save_board(
        self, board: Board, key: str | None = None, *, keep: Reason | None = Reason.REPLACED
    ) -> str:
        """As `save_pack`, but a board that cannot be played is refused."""
        if problems := check_board(board):
            raise ContentError(board.name, problems)
        key, data = self._boards.writable_key(key, board.name), write_board(board)
        if keep:
            self._boards.keep(key, keep, unless=data)
        write_file(self._boards.path(key), data)
        return key

    def delete_board(self, key: str) -> None:
        self._boards.keep(key, Reason.DELETED)
        remove_file(self._boards.path(key))

    def board_versions(self) -> list[Version]:
        return self._boards.versions.newest_first()
