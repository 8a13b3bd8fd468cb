"""What this laptop knows of the files in a shared folder that hold its sessions, and so what is left to send.

It is kept outside the database: repaired from an older backup, that would forget the latest files.
"""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, read_file, write_file
from reglesdor.sharing.layout import make_folder
from reglesdor.store import versions
from reglesdor.store.games import State
from reglesdor.store.versions import Order, Version, compare

FOLDER = "sync"  # in the data folder
RESULTS, NAMES = "results", "names"  # the two shared folders, each with its ledger

States = Mapping[str, State]


class Mark(NamedTuple):
    """A session as a file holds it."""

    revision: int
    corrections: str
    erasures: str = ""
    checksum: str = ""  # of the stored session, if this version of the game wrote the file from it
    history: str = ""  # if another laptop wrote the file: it may have played on otherwise

    def standing(self, state: State) -> Order:
        if self.history:
            return compare(
                Version(self.revision, self.history, self.corrections),
                state.version._replace(history=state.history),
            )
        return compare(Version.counted(self.revision, self.corrections), state.version)


@dataclass(eq=False)
class Deposit:
    """One file. It is never changed: another replaces it."""

    month: str
    games: dict[str, Mark]
    path: str  # from the folder's root
    digest: str = ""
    gist: str = ""  # see `Contents.gist`
    size: int = 0
    modified: int | None = None  # None until the file was seen in its place
    current: bool = False  # it was there, and whole, at the last look
    own: bool = True  # of this laptop or of the one that it replaced, rather than of a copy of it
    privacy: int | None = None  # the erasures that it was last held against

    def exact(self, states: States) -> set[str]:
        """The sessions that it holds as this laptop would write them now."""
        return {
            key for key, mark in self.games.items() if key in states and mark.checksum == states[key].checksum
        }

    def standing(self, states: States, *orders: Order) -> set[str]:
        """The other sessions of this laptop that it holds, if they stand so to the stored ones."""
        others = (self.games.keys() & states.keys()) - self.exact(states)
        return {key for key in others if self.games[key].standing(states[key]) in orders}

    def outdated(self, states: States) -> set[str]:
        """Another laptop's copy of the same version stays, or each would replace the other's for ever."""
        return self.standing(states, Order.BEHIND, *([Order.SAME] if self.own else []))


@dataclass
class Ledger:
    file: Path
    folder: str = ""  # where the current files were seen
    deposits: list[Deposit] = field(default_factory=list)
    unplayed: dict[str, str] = field(default_factory=dict)  # games with nothing to send, and their checksum
    former: list[str] = field(default_factory=list)  # folders that it has sent to, and left
    inheriting: bool = False  # the files of a laptop that this one replaces have yet to be looked for

    @classmethod
    def read(cls, data_folder: Path, part: str) -> Self:
        file = data_folder / FOLDER / f"{part}.json"
        return cls.parse(file, read_json(file))

    @classmethod
    def parse(cls, file: Path, saved: Any) -> Self:
        """Blank if it is damaged: everything is then sent again."""
        with suppress(TypeError, KeyError, AttributeError, ValueError):
            deposits = [
                Deposit(**each | {"games": {key: _mark(mark) for key, mark in each["games"].items()}})
                for each in saved["deposits"]
                if each["path"]
            ]
            # Format 5 left no marker in the folder of names: with no file there either, it is as if new.
            folder = saved["folder"] if deposits or "inheriting" in saved else ""
            return cls(
                file,
                folder,
                deposits,
                saved["unplayed"],
                saved.get("former", []),
                saved.get("inheriting", False),
            )
        return cls(file)

    def save(self) -> None:
        fields = {
            "folder": self.folder,
            "unplayed": self.unplayed,
            "former": self.former,
            "inheriting": self.inheriting,
        }
        write_json(self.file, fields | {"deposits": list(map(vars, self.deposits))})

    def use(self, folder: Path) -> None:
        self.former, self.folder = self.left(folder), str(folder)

    def left(self, chosen: Path | None) -> list[str]:
        """The folders that have had some of its files, and that no erasure reaches any more."""
        used = [*self.former, self.folder] if self.deposits else self.former
        return [folder for folder in dict.fromkeys(used) if folder and folder != str(chosen)]

    def inherit(self, other: "Ledger") -> None:
        known = {each.path for each in self.deposits}
        self.deposits += [each for each in other.deposits if each.path not in known]
        self.folder, self.inheriting = other.folder or self.folder, True

    def sent(self, states: States, apart_from: Collection[Deposit] = ()) -> set[str]:
        """The sessions that the folder has as they are here, or further on."""
        present = (each for each in self.deposits if each.current and each not in apart_from)
        return {key for each in present for key in each.exact(states) | each.standing(states, Order.AHEAD)}


def _mark(saved: list[Any]) -> Mark:
    if len(saved) == len(Mark._fields):
        return Mark(*saved)
    events, edits, *_others = saved  # as format 5 kept it. It has no checksum, so it is written again once
    return Mark(events + edits, versions.unmarked(edits))


def read_json(file: Path) -> Any:
    """None if it is absent or damaged. A file that is only out of reach must not pass for a blank one."""
    with suppress(ValueError):
        return json.loads(read_file(file, 200 * MB)) if file.exists() else None
    return None


def write_json(file: Path, value: object) -> None:
    data = json.dumps(value).encode()
    with suppress(UserError):
        if read_file(file, len(data)) == data:
            return
    make_folder(file.parent)
    write_file(file, data)
