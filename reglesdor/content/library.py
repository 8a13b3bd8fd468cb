"""The packs and boards on this laptop: the shipped ones, and the user's own in the data folder.

Saving a pack never refuses an edit. What cannot be played yet goes to a draft beside the last playable
version, which set-up goes on offering until the draft is complete.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from reglesdor.content import limits, shipped
from reglesdor.content.checks import check_pack
from reglesdor.content.formats.archive import SUFFIX, read_archive, read_draft, write_archive
from reglesdor.content.formats.board_toml import check_board, read_board, write_board
from reglesdor.content.pictures import pictures_of
from reglesdor.content.problems import ContentError
from reglesdor.content.tidying import slug, tidy_pack
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file, write_file
from reglesdor.game import Board, Pack, Picture
from reglesdor.i18n import _
from reglesdor.paths import StrPath, data_folder
from reglesdor.text import fold

SHIPPED = "shipped:"  # begins the keys of shipped files; no file name on Windows holds a colon
_DRAFT = ".draft"


@dataclass(frozen=True)
class Entry:
    key: str
    title: str
    shipped: bool = False
    playable: bool = True
    draft: bool = False  # it has unfinished edits
    problem: str = ""  # why the file cannot be read


@dataclass(frozen=True)
class _Shelf:
    """A folder of files of one kind, each with or without a draft."""

    folder: Path
    suffix: str
    bundled: Path

    def path(self, key: str, draft: bool = False) -> Path:
        if key.startswith(SHIPPED):
            return self.bundled / Path(f"{key.removeprefix(SHIPPED)}.toml").name
        return self.folder / Path(key + (_DRAFT if draft else self.suffix)).name

    def has_draft(self, key: str) -> bool:
        return not key.startswith(SHIPPED) and self.path(key, draft=True).is_file()

    def read(self, key: str, draft: bool = False) -> tuple[bytes, str]:
        path = self.path(key, draft)
        return read_file(path, limits.FILE), path.name

    def entries(self, title: Callable[[str, bool], str], drafts: bool) -> list[Entry]:
        def entry(key: str) -> Entry:
            found = Entry(key, key, playable=False, draft=self.has_draft(key))
            try:
                if self.path(key).exists():
                    found = replace(found, title=title(key, False), playable=True)
                return replace(found, title=title(key, True)) if drafts and found.draft else found
            except UserError as error:
                return replace(found, problem=str(error))

        suffixes = (self.suffix, _DRAFT) if drafts else (self.suffix,)
        keys = {path.stem for suffix in suffixes for path in self.folder.glob(f"[!.]*{suffix}")}
        return sorted(map(entry, keys), key=lambda entry: (fold(entry.title), entry.key))

    def save(self, key: str | None, title: str, data: bytes, playable: bool) -> str:
        if key is None or key.startswith(SHIPPED):
            key = f"{slug(title) or 'x'}-{secrets.token_hex(3)}"
        with suppress(OSError):  # write_file says what is wrong
            self.folder.mkdir(parents=True, exist_ok=True)
        if not playable or self.has_draft(key):
            # The draft first, so that a crash in between cannot leave an older draft over a newer file.
            write_file(self.path(key, draft=True), data)
        if playable:
            write_file(self.path(key), data)
            self.remove(key, draft=True)
        return key

    def remove(self, key: str, draft: bool) -> None:
        if key.startswith(SHIPPED):
            raise UserError(_("Ce qui est fourni avec le jeu ne peut pas être supprimé."))
        path = self.path(key, draft)
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            message = _("{name} : suppression impossible ({cause}).")
            raise UserError(message.format(name=path.name, cause=error.strerror)) from None


class Library:
    def __init__(self, folder: StrPath | None = None) -> None:
        root = data_folder(folder)
        self._packs = _Shelf(root / "packs", SUFFIX, shipped.PACKS)
        self._boards = _Shelf(root / "boards", ".toml", shipped.BOARDS)

    def packs(self, *, drafts: bool = False) -> list[Entry]:
        """The example in the current language first. A damaged file is listed, but is not `playable`."""

        def title(key: str, draft: bool) -> str:
            return (self.pack_draft(key) if draft else self.pack(key)).title or _("Sans titre")

        examples = [
            Entry(SHIPPED + path.stem, shipped.example(path).title, shipped=True)
            for path in shipped.example_paths()
        ]
        return examples + self._packs.entries(title, drafts)

    def pack(self, key: str) -> Pack:
        """The version to play."""
        if key.startswith(SHIPPED):
            return shipped.example(self._packs.path(key))
        data, name = self._packs.read(key)
        return read_archive(data, name, own=True).playable(name)

    def pack_draft(self, key: str) -> Pack:
        """The version to edit: the latest, finished or not."""
        return (
            read_draft(*self._packs.read(key, draft=True)) if self._packs.has_draft(key) else self.pack(key)
        )

    def save_pack(self, pack: Pack, key: str | None = None) -> str:
        """Returns the key, a new one if none or a shipped one was given."""
        tidied = tidy_pack(pack)
        if pack.example and not shipped.holds_example_text(tidied):
            pack, tidied = replace(pack, example=False), replace(tidied, example=False)
        playable = not check_pack(tidied)
        return self._packs.save(key, pack.title, write_archive(tidied if playable else pack), playable)

    def restore_pack(self, key: str, playable: Pack) -> None:
        """Choose the version that is played while the draft is unfinished."""
        write_file(self._packs.path(key), write_archive(tidy_pack(playable)))

    def pack_stamp(self, key: str) -> object:
        """Changes whenever the pack is saved or deleted."""
        with suppress(OSError):
            status = self._packs.path(key, self._packs.has_draft(key)).stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
        return None

    def discard_pack_draft(self, key: str) -> None:
        self._packs.remove(key, draft=True)

    def delete_pack(self, key: str) -> None:
        self._packs.remove(key, draft=False)
        self._packs.remove(key, draft=True)

    def own_packs(self) -> dict[str, Pack]:
        """The latest version of each of the user's readable packs, by key."""
        entries = (entry for entry in self.packs(drafts=True) if not entry.shipped and not entry.problem)
        return {entry.key: self.pack_draft(entry.key) for entry in entries}

    def pictures(self) -> dict[str, Picture]:
        """By name, for a spreadsheet that comes back with the names but without the pictures."""
        return {name: each for pack in self.own_packs().values() for name, each in pictures_of(pack).items()}

    def boards(self) -> list[Entry]:
        """The shipped boards first, keyed "shipped:2-teams" and so on."""

        def title(key: str, _draft: bool = False) -> str:
            return self.board(key).name or _("Sans titre")

        keys = sorted(SHIPPED + path.stem for path in shipped.BOARDS.glob("*.toml"))
        return [Entry(key, title(key), shipped=True) for key in keys] + self._boards.entries(
            title, drafts=False
        )

    def board(self, key: str) -> Board:
        if key.startswith(SHIPPED):
            return shipped.board(self._boards.path(key))
        return read_board(*self._boards.read(key))

    def save_board(self, board: Board, key: str | None = None) -> str:
        """Returns the key, a new one if none or a shipped one was given."""
        if problems := check_board(board):
            raise ContentError(board.name, problems)
        return self._boards.save(key, board.name, write_board(board), playable=True)

    def delete_board(self, key: str) -> None:
        self._boards.remove(key, draft=False)
