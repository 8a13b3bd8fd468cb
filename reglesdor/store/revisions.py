"""Telling which games have changed, without replaying any."""

from typing import NamedTuple

from reglesdor.store.games import Store


class Revision(NamedTuple):
    id: str
    month: str  # where the game was played, as 2026-03
    events: int
    edits: int
    people: int  # a game's first names are no edit


def revisions(store: Store) -> list[Revision]:
    """Of every game but the rehearsals."""
    sql = (
        "SELECT id, coalesce(strftime('%Y-%m', started_at + utc_offset, 'unixepoch'), '0000-00'),"
        " coalesce((SELECT max(number) FROM events WHERE session = id), 0), edits,"
        " (SELECT count(*) FROM participants WHERE session = id)"
        " FROM sessions WHERE rehearsal = 0 ORDER BY id"
    )
    return list(map(Revision._make, store.database.execute(sql)))


def write_count(store: Store) -> tuple[int, int]:
    """Changes whenever this connection or another writes anything."""
    return store.outside_version(), store.database.execute("SELECT total_changes()")[0][0]
