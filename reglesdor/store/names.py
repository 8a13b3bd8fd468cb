"""The rows that name people: participants, trainers and teams, and the digests of those who were erased."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from reglesdor.i18n import labels
from reglesdor.store import notes, rows, talk_texts, versions
from reglesdor.store.games import Store

# The day of a session on paper is typed, so it may be old without the clock having been wrong.
_STARTED_BEFORE = """started_at < ? AND (started_at >= ? OR instr(options, '"kind": "cardboard"')
    OR instr(options, '"kind": "refresher"')
    OR (instr(options, '"kind": "talk"') AND instr(options, '"plan": []')))"""


class Named(NamedTuple):
    """Somebody's place in a session."""

    session: str
    name: str
    staff_number: str
    trainer: bool


class ParticipantRow(NamedTuple):
    name: str
    staff_number: str
    seat: int | None
    employer: str = ""


class ErasedRow(NamedTuple):
    salt: str  # each erasure has its own
    digest: str
    at: float | None


def participants(store: Store, session_id: str) -> list[ParticipantRow]:
    stored = store.labels(session_id).tables["participants"]
    return [ParticipantRow(name, number, seat, employer) for _id, seat, name, number, employer in stored]


def replace_participants(
    store: Store,
    session_id: str,
    people: Iterable[tuple[Any, ...]],
    head_counts: Mapping[int, int] | None = None,
) -> None:
    """Each of `people` is a `ParticipantRow`. `head_counts` are those that change with them, by seat."""
    execute, present = store.database.execute, [ParticipantRow(*each) for each in people]
    stored = [(session_id, seat, name, number, employer) for name, number, seat, employer in present]
    with store.database.transaction():
        with store.changing(session_id):
            execute("DELETE FROM participants WHERE session = ?", (session_id,))
            rows.insert(execute, "participants", stored)
            execute("UPDATE sessions SET named = ? WHERE id = ?", (len(stored) or None, session_id))
            for seat, count in (head_counts or {}).items():
                execute(
                    "UPDATE teams SET players = ? WHERE session = ? AND seat = ?", (count, session_id, seat)
                )
        notes.hold(store, [(each.name, each.staff_number) for each in present])


def everyone(store: Store, session_id: str | None = None) -> list[Named]:
    """Of damaged sessions too: their names must be erasable."""
    where, given = ("", ()) if session_id is None else (" WHERE session = ?1", (session_id,))
    sql = (
        f"SELECT session, name, staff_number, 0 FROM participants{where}"
        f" UNION ALL SELECT session, name, '', 1 FROM trainers{where}"
    )
    return list(map(Named._make, store.database.execute(sql, given)))


def typed_teams(store: Store) -> list[tuple[str, int, str]]:
    """Session, seat and name of the teams that are not called by a colour."""
    teams = store.database.execute("SELECT session, seat, name FROM teams")
    return [team for team in teams if labels.is_typed_name(team[2])]


def starts(store: Store) -> dict[str, float]:
    return dict(store.database.execute("SELECT id, started_at FROM sessions"))


def started_before(store: Store, moment: float, since: float) -> set[str]:
    sql = f"SELECT id FROM sessions WHERE {_STARTED_BEFORE}"
    return {row[0] for row in store.database.execute(sql, (moment, since))}


def named_before(store: Store, moment: float, since: float = -math.inf) -> set[str]:
    """The sessions before `moment` that may name somebody, less those that the clock dated before `since`."""
    colours = *labels.TEAM_COLOURS, *labels.default_team_names()
    places = ", ".join("?" * len(colours))
    sql = (
        f"SELECT id FROM sessions WHERE rehearsal IN (0, 1) AND {_STARTED_BEFORE} AND ("
        " EXISTS (SELECT 1 FROM participants WHERE session = id)"
        " OR EXISTS (SELECT 1 FROM trainers WHERE session = id)"
        f" OR id IN (SELECT session FROM ({talk_texts.TEXTS}))"
        f" OR EXISTS (SELECT 1 FROM teams WHERE session = id AND name NOT IN ({places})))"
    )
    return {row[0] for row in store.database.execute(sql, (moment, since, *colours))}


def erasures(store: Store, only: str | None = None) -> dict[str, set[str]]:
    """By session, the entries of those who were erased from it."""
    marks: dict[str, set[str]] = {}
    execute = store.database.execute
    for session_id, mark in (
        rows.read_table(execute, "erasures", only) if only else execute("SELECT * FROM erasures")
    ):
        marks.setdefault(session_id, set()).add(mark)
    return marks


def erase_from(
    store: Store, session_id: str, is_erased: Callable[[Named], bool], marks: Iterable[str] = ()
) -> int:
    """Takes out these people, and those whose entries are among `marks`. Returns how many went.

    The teams then take their colours again, since a typed name may well be theirs.
    """
    execute = store.database.execute
    with store.database.transaction():
        salt = rows.read_head(execute, session_id).salt
        before = erasures(store, session_id).get(session_id, set())
        unseen = set(marks) - before
        entries = {
            each: versions.entry(salt, before, each.name, each.staff_number)
            for each in everyone(store, session_id)
        }
        gone = {each: entry for each, entry in entries.items() if entry in unseen or is_erased(each)}
        if not gone and not unseen:
            return 0
        with store.changing(session_id, correction=False):
            for each in gone:
                if each.trainer:
                    execute("DELETE FROM trainers WHERE session = ?", (session_id,))
                else:
                    sql = "DELETE FROM participants WHERE session = ? AND name = ? AND staff_number = ?"
                    execute(sql, each[:3])
            for seat, colour in enumerate(labels.default_team_names()):
                sql = "UPDATE teams SET name = ? WHERE session = ? AND seat = ?"
                execute(sql, (colour, session_id, seat))
            rows.insert(execute, "erasures", [(session_id, mark) for mark in unseen | set(gone.values())])
    return len(gone)


def erased(store: Store) -> list[ErasedRow]:
    return list(map(ErasedRow._make, store.database.execute("SELECT * FROM erased")))


def add_erased(store: Store, digests: Iterable[ErasedRow]) -> None:
    with store.database.transaction():
        for row in digests:
            store.database.execute("INSERT OR IGNORE INTO erased VALUES (?, ?, ?)", row)
