"""A session as the rows that hold it, and the two checksums that vouch for them.

`play_sum` chains the events, so an action extends it without reading the others. `label_sum` covers all the
rest: the session's own row, teams, people, notes and erasures.
"""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta, timezone
from typing import Any, NamedTuple

from reglesdor.store import versions

Execute = Callable[..., list[Any]]

# The tables that a session has rows in, each with the order of those rows.
ORDERS = {
    "events": "number",
    "teams": "seat",
    "trainers": "session",
    "participants": "rowid",
    "set_aside": "session",
    "notes": "rowid",
    "erasures": "mark",
    "told": "note, reply_revision",
    "talk_stories": "session",
    "talk_replies": "rowid",
}
LABEL_TABLES = tuple(table for table in ORDERS if table != "events")
_SUM = 16  # characters


class Head(NamedTuple):
    """A row of `sessions`."""

    id: str
    started_at: float
    utc_offset: int
    site: str
    rehearsal: int
    rules_version: int
    pack: str
    board: str
    options: str
    actions: int = 0
    corrections: str = versions.NO_CORRECTION
    salt: str = ""
    play_sum: str = ""
    label_sum: str = ""
    named: int | None = None

    @property
    def start(self) -> datetime:
        return datetime.fromtimestamp(self.started_at, timezone(timedelta(seconds=self.utc_offset)))

    def vouches_for(self, events: Sequence[Sequence[Any]]) -> bool:
        return (len(events), play_sum(events)) == (self.actions, self.play_sum)


class NoteRow(NamedTuple):
    session: str
    id: str
    rule: int | None
    text: str
    doubts: str = ""  # see doubts.py
    confirmed: str = ""
    urgent: int | None = None
    former_id: str = ""

    @property
    def public_id(self) -> str:
        """In exports and follow-ups."""
        return self.former_id or self.id


class Labels(NamedTuple):
    head: Head
    tables: dict[str, list[Any]]

    @property
    def checksum(self) -> str:
        """Blank columns and tables do not count, so a later format can add some without changing it."""
        head = self.head._replace(actions=0, play_sum="", label_sum="")
        filled = {
            name: [[cell for cell in enumerate(row) if cell[1] not in (None, "")] for row in rows]
            for name, rows in sorted({"sessions": [head], **self.tables}.items())
            if rows
        }
        return digest(ascii(filled))[:_SUM]

    @property
    def are_whole(self) -> bool:
        return self.checksum == self.head.label_sum

    @property
    def texts(self) -> set[str]:
        """Whatever was typed, and so may be a name."""
        cells = (cell for rows in self.tables.values() for row in rows for cell in row)
        return {self.head.site, *(cell for cell in cells if isinstance(cell, str))} - {""}


class Rows(NamedTuple):
    labels: Labels
    events: list[Any]

    @property
    def version(self) -> versions.Version:
        head, tables = self.labels
        history = versions.history([row[2:] for row in self.events])
        version = versions.Version(
            head.actions + versions.length(head.corrections), history, head.corrections
        )
        if version.is_marked:
            return version
        facts: dict[str, object] = {name: tables[name] for name in ("teams", "trainers", "set_aside")}
        facts |= {"site": head.site, "start": head.started_at}
        if not tables["erasures"]:  # a purge blanks words
            facts["notes"] = [row[:4] for row in tables["notes"]]
        if tables["participants"]:  # entering the first names was not counted
            facts["participants"] = tables["participants"]
        return version._replace(facts=facts)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def derived_id(session_id: str, rule: int | None, text: str) -> str:
    """For a note from before exports had their ids: its laptop and head office find the same."""
    return "n" + digest(ascii((session_id, rule, text)))[:_SUM]


def play_sum(events: Iterable[Sequence[Any]], so_far: str = "") -> str:
    for event in events:
        so_far = digest(so_far + ascii(tuple(event)))[:_SUM]
    return so_far


def read_head(execute: Execute, session_id: str) -> Head:
    (row,) = execute("SELECT * FROM sessions WHERE id = ?", (session_id,))
    return Head(*row)


def read_table(execute: Execute, table: str, session_id: str) -> list[Any]:
    return execute(f"SELECT * FROM {table} WHERE session = ? ORDER BY {ORDERS[table]}", (session_id,))


def read_labels(execute: Execute, session_id: str) -> Labels:
    tables = {table: read_table(execute, table, session_id) for table in LABEL_TABLES}
    return Labels(read_head(execute, session_id), tables)


def seal_labels(execute: Execute, session_id: str, *, corrected: bool = False) -> None:
    labels = read_labels(execute, session_id)
    if corrected:
        chain = versions.corrected(labels.head.corrections)
        labels = labels._replace(head=labels.head._replace(corrections=chain))
    sql = "UPDATE sessions SET corrections = ?, label_sum = ? WHERE id = ?"
    execute(sql, (labels.head.corrections, labels.checksum, session_id))


def append(execute: Execute, event: tuple[str, int, float, str, str]) -> None:
    session_id, number, at, *rest = event
    insert(execute, "events", [stored := (session_id, number, float(at), *rest)])
    chained = play_sum([stored], read_head(execute, session_id).play_sum)
    execute("UPDATE sessions SET actions = ?, play_sum = ? WHERE id = ?", (number, chained, session_id))


def insert(execute: Execute, table: str, rows: Iterable[Sequence[Any]]) -> None:
    for row in rows:
        execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def write(execute: Execute, copy: Rows) -> None:
    for table, rows in {"sessions": [copy.labels.head], "events": copy.events, **copy.labels.tables}.items():
        insert(execute, table, rows)


def delete(execute: Execute, session_id: str) -> None:
    for table in ORDERS:
        execute(f"DELETE FROM {table} WHERE session = ?", (session_id,))
    execute("DELETE FROM sessions WHERE id = ?", (session_id,))
