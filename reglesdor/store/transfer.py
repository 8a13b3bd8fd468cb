"""A game's rows, carried as they are from one database to another of the current format."""

import json
from typing import Any, NamedTuple

from reglesdor.game import Kind
from reglesdor.store import names
from reglesdor.store.games import Store
from reglesdor.store.settings import Setting

_LABEL_TABLES = ("teams", "trainers", "participants", "set_aside", "notes")


class Labels(NamedTuple):
    """All that can change about a game outside its events."""

    site: str
    start: tuple[float, int] | None  # with its offset, where it was typed in
    teams: list[Any]
    trainers: list[Any]
    participants: list[Any]
    set_aside: list[Any]
    notes: list[Any]


def labels(store: Store, session_id: str) -> Labels:
    sql = "SELECT site, started_at, utc_offset FROM sessions WHERE id = ?"
    ((site, started_at, offset),) = store.database.execute(sql, (session_id,))
    start = (started_at, offset) if _options(store, session_id).get("kind") == Kind.CARDBOARD else None
    return Labels(site, start, *(_rows(store, table, session_id) for table in _LABEL_TABLES))


def game_ids(store: Store) -> list[str]:
    """Oldest first, from the table itself, as its index may be what is damaged."""
    sql = "SELECT id FROM sessions NOT INDEXED WHERE rehearsal = 0 ORDER BY rowid"
    return [row[0] for row in store.database.execute(sql)]


def add_game(source: Store, target: Store, session_id: str) -> None:
    contents = "SELECT c.* FROM contents c, sessions WHERE id = ? AND hash IN (pack, board)"
    with target.database.transaction():
        for row in source.database.execute(contents, (session_id,)):
            target.database.execute("INSERT OR IGNORE INTO contents VALUES (?, ?)", row)
        game = source.database.execute("SELECT * FROM sessions WHERE id = ?", (session_id,))
        _insert(target, "sessions", game)
        for table in ("events", *_LABEL_TABLES):
            _insert(target, table, _rows(source, table, session_id))


def add_later_events(source: Store, target: Store, session_id: str) -> None:
    known = len(_rows(target, "events", session_id))
    _insert(target, "events", _rows(source, "events", session_id)[known:])


def replace_labels(source: Store, target: Store, session_id: str) -> None:
    (row,) = source.database.execute("SELECT site, edits, id FROM sessions WHERE id = ?", (session_id,))
    with target.database.transaction():
        target.database.execute("UPDATE sessions SET site = ?, edits = max(edits, ?) WHERE id = ?", row)
        if start := labels(source, session_id).start:
            sql = "UPDATE sessions SET started_at = ?, utc_offset = ? WHERE id = ?"
            target.database.execute(sql, (*start, session_id))
        for table in _LABEL_TABLES:
            target.database.execute(f"DELETE FROM {table} WHERE session = ?", (session_id,))
            _insert(target, table, _rows(source, table, session_id))
        target.set_setting(Setting.SCRUB_DUE, True)


def mark_as_restored(store: Store, session_id: str) -> None:
    """Its corrections so far were all made elsewhere."""
    if edits := store.record(session_id).edits:
        options = json.dumps(_options(store, session_id) | {"restored_edits": edits})
        store.database.write("UPDATE sessions SET options = ? WHERE id = ?", (options, session_id))


def restored_edits(store: Store, session_id: str) -> int:
    return int(_options(store, session_id).get("restored_edits", 0))


def diverged(one: Store, other: Store, session_id: str) -> bool:
    """Neither copy of the game is the beginning of the other."""
    pairs = zip(_rows(one, "events", session_id), _rows(other, "events", session_id), strict=False)
    return any(ours != theirs for ours, theirs in pairs)


def mend_contents(sound: Store, damaged: Store) -> None:
    """One damaged pack would cost every game that was played with it."""
    for (key,) in sound.database.execute("SELECT hash FROM contents"):
        (row,) = sound.database.execute("SELECT * FROM contents WHERE hash = ?", (key,))
        damaged.database.write("INSERT OR REPLACE INTO contents VALUES (?, ?)", row)


def add_erased(source: Store, target: Store) -> None:
    for salt, digests in names.erased(source).items():
        names.add_erased(target, salt, digests)


def _options(store: Store, session_id: str) -> dict[str, Any]:
    ((options,),) = store.database.execute("SELECT options FROM sessions WHERE id = ?", (session_id,))
    return dict(json.loads(options))


def _rows(store: Store, table: str, session_id: str) -> list[Any]:
    order = {"events": "number", "teams": "seat", "participants": "rowid", "notes": "rowid"}.get(
        table, "session"
    )
    return store.database.execute(f"SELECT * FROM {table} WHERE session = ? ORDER BY {order}", (session_id,))


def _insert(store: Store, table: str, rows: list[Any]) -> None:
    with store.database.transaction():
        for row in rows:
            store.database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
