"""What head office states: who holds the role, which editions are valid, and which pack is in force.

Head office keeps its own statement, writes it in the shared folder, and every laptop keeps the last that it
saw there. Nothing here touches the shared folder: `sharing.receive` does.
"""

import json
import platform
import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any

from reglesdor.content.refresher_address import checked_address
from reglesdor.errors import UserError
from reglesdor.files.disk import MB, read_file, write_file
from reglesdor.i18n import _

ROLE_FILE = "head-office.json"
SEEN_FILE = "sync/head-office-seen.json"
MAX_BYTES = 2 * MB


@dataclass(frozen=True)
class Statement:
    """`claims` and `changes` gain a random mark each time, so that two statements compare without a clock."""

    holder: str = ""  # the computer's name, for people
    since: str = ""
    in_force: str = ""  # a pack's id
    editions: tuple[str, ...] = ()  # the names of their files
    withdrawn: tuple[str, ...] = ()
    claims: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    refreshers: tuple[tuple[str, str], ...] = ()  # a pack's id, and its refresher's address

    def changed(self, **fields: Any) -> "Statement":
        return replace(self, changes=(*self.changes, secrets.token_hex(6)), **fields)

    def claimed(self, day: date) -> "Statement":
        """The same facts, now stated by this computer."""
        claims = (*self.claims, secrets.token_hex(6))
        return self.changed(holder=platform.node(), since=day.isoformat(), claims=claims)

    def continues(self, other: "Statement") -> bool:
        """It is the same as `other`, or was made from it."""
        return other.changes[-1] in self.changes

    def supersedes(self, other: "Statement") -> bool:
        """It continues `other`, or took the role from the laptop that made it."""
        return self.continues(other) or other.claims[-1] in self.claims[:-1]

    @property
    def rank(self) -> tuple[int, int, tuple[str, ...]]:
        """Of the copies that OneDrive keeps after a conflict, every laptop believes the highest."""
        return len(self.claims), len(self.changes), self.changes


@dataclass(frozen=True)
class Role:
    """Kept by a laptop that is head office, or was."""

    statement: Statement
    held: bool = True
    told: bool = False  # she has read that it is no longer held


@dataclass(frozen=True)
class Seen:
    """The shared folder, as the last exchange left it."""

    folder: str
    statement: Statement | None
    editions: tuple[str, ...] = ()


def to_bytes(record: Statement | Role | Seen) -> bytes:
    return json.dumps(asdict(record), indent=1).encode()


def parse_statement(data: bytes, name: str) -> Statement:
    try:
        return _statement(json.loads(data))
    except (ValueError, LookupError, TypeError, RecursionError):
        message = _("{name} : ce fichier, qui désigne le siège, est incomplet ou endommagé.")
        raise UserError(message.format(name=name)) from None


def _statement(fields: Any) -> Statement:
    """A field that a later release adds is ignored."""
    texts = {name: fields[name] for name in ("holder", "since", "in_force")}
    lists = {name: fields[name] for name in ("editions", "withdrawn", "claims", "changes")}
    if not all(isinstance(each, list) for each in lists.values()):
        raise TypeError
    for text in (*texts.values(), *(item for each in lists.values() for item in each)):
        str.encode(text)  # refuses anything but sound text
    if not (lists["claims"] and lists["changes"]):
        raise ValueError
    date.fromisoformat(texts["since"])
    tuples: dict[str, Any] = {name: tuple(each) for name, each in lists.items()}
    return Statement(**texts, **tuples, refreshers=_refreshers(fields.get("refreshers", ())))


def _refreshers(pairs: Any) -> tuple[tuple[str, str], ...]:
    """An unsound address is not printed, and does not cost the depots their editions."""
    sound = []
    for pack_id, address in pairs:
        with suppress(UserError):
            sound.append((str(pack_id), checked_address(str(address))))
    return tuple(sound)


def parse_role(data: bytes) -> Role | None:
    with suppress(ValueError, LookupError, TypeError):
        fields = json.loads(data)
        return Role(_statement(fields["statement"]), bool(fields["held"]), bool(fields["told"]))
    return None


def read_role(data_folder: Path) -> Role | None:
    return parse_role(_read(data_folder / ROLE_FILE))


def read_seen(data_folder: Path) -> Seen | None:
    with suppress(ValueError, LookupError, TypeError):
        fields = json.loads(_read(data_folder / SEEN_FILE))
        statement = _statement(fields["statement"]) if fields["statement"] else None
        return Seen(fields["folder"], statement, tuple(fields["editions"]))
    return None


def save(data_folder: Path, record: Role | Seen) -> None:
    path = data_folder / (ROLE_FILE if isinstance(record, Role) else SEEN_FILE)
    if _read(path) != (data := to_bytes(record)):
        with suppress(OSError):  # write_file says what is wrong
            path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, data)


def _read(path: Path) -> bytes:
    """A file that is only out of reach must not pass for an absent one."""
    return read_file(path, MAX_BYTES) if path.is_file() else b""
