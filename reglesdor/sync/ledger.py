"""What this laptop remembers of the files that it wrote in a folder.

It is kept outside the database: repaired from an older backup, that would forget the latest files.
"""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self
from zlib import crc32

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, read_file, write_file
from reglesdor.results.history import history
from reglesdor.session import Session
from reglesdor.sharing.layout import make_folder

FOLDER = "sync"  # in the data folder


class Mark(NamedTuple):
    """A game as it was written to a file."""

    events: int
    edits: int
    people: int
    withheld: int  # changes with the words that were left out
    history: int
    labels: int

    @classmethod
    def of(cls, session: Session, people: int, withheld: int) -> Self:
        record, events = session.record, len(session.log)
        labels = record.site, record.set_aside, [note.id for note in record.notes]
        return cls(events, record.edits, people, withheld, _history(session, events), checksum(labels))

    def leads_to(self, later: "Mark", session: Session) -> bool:
        """Whether `later`, which is the mark of `session`, holds all that this one did."""
        if self.events > later.events or self.history != _history(session, self.events):
            return False
        if self.edits == later.edits:
            return self.labels == later.labels and self.people <= later.people
        return self.edits < later.edits


def checksum(value: object) -> int:
    return crc32(ascii(value).encode())


def _history(session: Session, events: int) -> int:
    return checksum(history(session.log[:events]))


@dataclass(eq=False)
class Deposit:
    """One file. It is never changed: another replaces it."""

    month: str
    games: dict[str, Mark]
    path: str = ""  # from the folder's root; empty if these games gave nothing to write
    digest: str = ""
    gist: str = ""  # see `Contents.gist`
    size: int = 0
    modified: int | None = None  # None until the file was seen in its place
    current: bool = False  # it held the month as the database did, at the last look
    privacy: int | None = None  # of a file of games that the database has lost: the erasures applied to it


@dataclass
class Ledger:
    file: Path
    folder: str = ""  # where the current files were seen
    deposits: list[Deposit] = field(default_factory=list)
    unplayed: dict[str, int] = field(default_factory=dict)  # games with nothing to send, and their events
    withheld: dict[str, list[str]] = field(default_factory=dict)  # see `Withholder`

    @classmethod
    def read(cls, data_folder: Path, name: str) -> Self:
        """Blank if there is none, or if it is damaged: everything is then sent again."""
        file = data_folder / FOLDER / f"{name}.json"
        with suppress(TypeError, KeyError, AttributeError):
            saved = read_json(file)
            deposits = [
                Deposit(**each | {"games": {key: Mark(*mark) for key, mark in each["games"].items()}})
                for each in saved["deposits"]
            ]
            return cls(file, saved["folder"], deposits, saved["unplayed"], saved["withheld"])
        return cls(file)

    def save(self) -> None:
        fields = {"folder": self.folder, "unplayed": self.unplayed, "withheld": self.withheld}
        write_json(self.file, fields | {"deposits": list(map(vars, self.deposits))})

    def sent(self) -> dict[str, Mark]:
        return {key: mark for each in self.deposits if each.current for key, mark in each.games.items()}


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


@contextmanager
def turn(data_folder: Path, name: str, deadline: float) -> Iterator[None]:
    """Waits for another window's job, or raises TimeoutError. The system frees the lock of a killed one."""
    make_folder(data_folder / FOLDER)
    with (data_folder / FOLDER / f"{name}.lock").open("ab") as lock:
        while not _locked(lock.fileno()):
            if time.monotonic() > deadline:
                raise TimeoutError
            time.sleep(0.1)
        yield


def _locked(descriptor: int) -> bool:
    with suppress(PermissionError, BlockingIOError):
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False
