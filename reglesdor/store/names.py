"""The rows that name people: participants, trainers and teams."""

import math
import secrets
from collections.abc import Iterable

from reglesdor.store.games import Store

Mention = tuple[str, str]  # a game, and a name in it
# The day of a game on cardboard is typed, so it may be old without the clock having been wrong.
_STARTED_BEFORE = """started_at < ? AND (started_at >= ? OR instr(options, '"kind": "cardboard"'))"""


def participants(store: Store, session_id: str) -> list[tuple[str, str, int | None]]:
    """Name, staff number and seat."""
    sql = "SELECT name, staff_number, seat FROM participants WHERE session = ? ORDER BY rowid"
    return store.database.execute(sql, (session_id,))


def replace_participants(store: Store, session_id: str, rows: Iterable[tuple[str, str, int | None]]) -> None:
    store.database.write("DELETE FROM participants WHERE session = ?", (session_id,))
    for name, staff_number, seat in rows:
        store.database.write(
            "INSERT INTO participants VALUES (?, ?, ?, ?)", (session_id, seat, name, staff_number)
        )
    store.database.settle()


def games_with_participants(store: Store) -> set[str]:
    return {row[0] for row in store.database.execute("SELECT DISTINCT session FROM participants")}


def edited_games(store: Store) -> set[str]:
    return {row[0] for row in store.database.execute("SELECT id FROM sessions WHERE edits > 0")}


def games_by_participant(store: Store) -> list[tuple[str, str, int]]:
    """Name, staff number and number of games."""
    sql = "SELECT name, staff_number, count(DISTINCT session) FROM participants GROUP BY 1, 2"
    return store.database.execute(sql)


def games_by_trainer(store: Store) -> dict[str, int]:
    return dict(store.database.execute("SELECT name, count(*) FROM trainers GROUP BY 1"))


def trainer(store: Store, session_id: str) -> str:
    rows = store.database.execute("SELECT name FROM trainers WHERE session = ?", (session_id,))
    return str(rows[0][0]) if rows else ""


def delete_participant(
    store: Store, name: str, staff_number: str, only_in: str | None = None
) -> list[Mention]:
    sql = (
        "DELETE FROM participants WHERE name = ? AND staff_number = ? AND session = coalesce(?, session)"
        " RETURNING session, name"
    )
    removed: list[Mention] = store.database.write(sql, (name, staff_number, only_in))
    for session_id, _name in removed:  # with a letter, or Excel would take « 12e45678 » for a number
        add_erasures(store, session_id, [f"x{secrets.token_hex(4)}"])
    return removed


def erasures(store: Store, session_id: str) -> list[str]:
    """A random mark for each participant who was erased from this game."""
    if store.database.version < 5:
        return []
    sql = "SELECT mark FROM erasures WHERE session = ? ORDER BY mark"
    return [str(row[0]) for row in store.database.execute(sql, (session_id,))]


def add_erasures(store: Store, session_id: str, marks: Iterable[str]) -> None:
    for mark in marks:
        store.database.write("INSERT OR IGNORE INTO erasures VALUES (?, ?)", (session_id, mark))


def delete_trainer(store: Store, name: str, only_in: str | None = None) -> list[Mention]:
    sql = "DELETE FROM trainers WHERE name = ? AND session = coalesce(?, session) RETURNING session, name"
    return store.database.write(sql, (name, only_in))


def count_named_before(store: Store, moment: float, since: float = -math.inf) -> int:
    """How many games before `moment` name somebody, less those that the clock dated before `since`."""
    sql = (
        f"SELECT count(*) FROM sessions WHERE rehearsal IN (0, 1) AND {_STARTED_BEFORE} AND ("
        " EXISTS (SELECT 1 FROM participants WHERE session = id)"
        " OR EXISTS (SELECT 1 FROM trainers WHERE session = id))"
    )
    return int(store.database.execute(sql, (moment, since))[0][0])


def delete_before(store: Store, moment: float, since: float = -math.inf) -> list[Mention]:
    old = f"session IN (SELECT id FROM sessions WHERE {_STARTED_BEFORE})"
    return [
        row
        for table in ("participants", "trainers")
        for row in store.database.write(
            f"DELETE FROM {table} WHERE {old} RETURNING session, name", (moment, since)
        )
    ]


def latest_start(store: Store) -> float | None:
    latest: float | None = store.database.execute("SELECT max(started_at) FROM sessions")[0][0]
    return latest


def erased(store: Store) -> dict[str, set[str]]:
    """The digests of the people who were erased, by salt."""
    digests: dict[str, set[str]] = {}
    if store.database.version >= 3:
        for salt, digest in store.database.execute("SELECT salt, digest FROM erased"):
            digests.setdefault(salt, set()).add(digest)
    return digests


def add_erased(store: Store, salt: str, digests: Iterable[str]) -> None:
    for digest in digests:
        store.database.write("INSERT OR IGNORE INTO erased VALUES (?, ?)", (salt, digest))


def all_teams(store: Store) -> list[tuple[str, int, str]]:
    """Game, seat and name."""
    return store.database.execute("SELECT session, seat, name FROM teams")


def teams(store: Store, session_id: str) -> dict[int, str]:
    """By seat. Unlike Store.record, this reads a damaged or newer game too: its names must be erasable."""
    return dict(store.database.execute("SELECT seat, name FROM teams WHERE session = ?", (session_id,)))


def rename_team(store: Store, session_id: str, seat: int, name: str) -> None:
    store.database.write("UPDATE teams SET name = ? WHERE session = ? AND seat = ?", (name, session_id, seat))


def set_head_count(store: Store, session_id: str, seat: int, players: int | None) -> None:
    sql = "UPDATE teams SET players = ? WHERE session = ? AND seat = ?"
    store.database.write(sql, (players, session_id, seat))
