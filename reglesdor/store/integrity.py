"""Telling a sound database from one where a bit has flipped."""

import hashlib
import sqlite3
from collections.abc import Callable
from contextlib import closing
from itertools import takewhile
from typing import Any

from reglesdor.store import migrations

Query = Callable[..., list[Any]]

_COLUMNS = (
    'SELECT m.name, c.name, c.type, c."notnull", c.pk FROM sqlite_master m, pragma_table_info(m.name) c'
    " WHERE m.type = 'table'"
)
# What SQLite's own check cannot see: a changed key that still sorts in place, and a changed value.
_FAULTS = (
    "SELECT 1 FROM pragma_foreign_key_check",
    "SELECT 1 FROM events GROUP BY session HAVING min(number) != 1 OR max(number) != count(*)",
    "SELECT 1 FROM events WHERE NOT json_valid(data)",
)
_BAD_NOTE = (
    "SELECT 1 FROM notes WHERE typeof(rule) != 'integer' OR rule < 1 OR typeof(text) != 'text' LIMIT 1"
)
_ROWS_PAST_A_GAME = 1000  # room for its stray events, and for what other games have added among them


def is_sound(query: Query, version: int) -> bool:
    return (
        query("PRAGMA integrity_check(1)") == [("ok",)]
        and _columns_of_format(version) <= set(query(_COLUMNS))
        and not any(query(f"{fault} LIMIT 1") for fault in _FAULTS)
        and not (version >= 4 and query(_BAD_NOTE))
        and all(_content_is_whole(query, *row) for row in query("SELECT rowid FROM contents"))
    )


def has_stray_events(query: Query, session_id: str) -> bool:
    """Whether a scan finds events of this game that a look-up misses.

    A row with a flipped bit stays where it was, after the game's others, and keeps one half of its id.
    """
    own = "SELECT count(*) FROM events WHERE session = ?1 AND number > 0"
    ((found,),) = query(own, (session_id,))
    # Later games may come between them. And if none is found, that row may have sent the look-up anywhere.
    is_near = found and query("SELECT id FROM sessions ORDER BY rowid DESC LIMIT 1") == [(session_id,)]
    near = f"(SELECT session FROM events WHERE session >= ?1 LIMIT {found + _ROWS_PAST_A_GAME})"
    scan = (  # it counts them again, in the same statement: another window may have added one
        f"SELECT ({own}) != count(*) FROM {near if is_near else 'events'}"
        " WHERE (instr(session, substr(?1, 1, 16)) OR instr(session, substr(?1, -16)))"
        " AND (+session = ?1 OR +session NOT IN (SELECT id FROM sessions))"
    )
    return bool(query(scan, (session_id,))[0][0])


def digest(body: str) -> str:
    """What a pack or a board is stored under."""
    return hashlib.sha256(body.encode()).hexdigest()


def _content_is_whole(query: Query, rowid: int) -> bool:
    """One at a time: a pack may weigh tens of megabytes."""
    rows = query(f"SELECT hash, CAST(body AS TEXT) FROM contents WHERE rowid = {rowid}")
    return [key for key, _body in rows] == [digest(body or "") for _key, body in rows]


def _columns_of_format(version: int) -> set[Any]:
    last = f"PRAGMA user_version = {version}"
    with closing(sqlite3.connect(":memory:")) as model:
        for statement in takewhile(last.__ne__, migrations.statements_after(0)):
            model.execute(statement)
        return set(model.execute(_COLUMNS))
