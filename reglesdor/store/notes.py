"""Field notes. One game's are read with its record."""

import secrets

from reglesdor.store.games import Note, Store
from reglesdor.store.settings import Setting


def texts(store: Store) -> list[tuple[str, str]]:
    """Game and text of every note."""
    return store.database.execute("SELECT session, text FROM notes") if store.database.version >= 4 else []


def add(store: Store, session_id: str, rule: int, text: str) -> Note:
    note = Note(secrets.token_hex(8), rule, text)  # not a count: a stale window would hit another note
    with store.database.transaction():
        store.record(session_id)  # says so if the game is gone
        store.database.execute("INSERT INTO notes VALUES (?, ?, ?, ?)", (session_id, *note))
        store.raise_revision(session_id)
    return note


def correct(store: Store, session_id: str, note: Note) -> None:
    _change(store, session_id, "UPDATE notes SET rule = ?3, text = ?4 WHERE session = ?1 AND id = ?2", *note)


def delete(store: Store, session_id: str, note_id: str) -> None:
    _change(store, session_id, "DELETE FROM notes WHERE session = ? AND id = ?", note_id)


def _change(store: Store, session_id: str, sql: str, *values: object) -> None:
    with store.database.transaction():
        if store.database.execute(f"{sql} RETURNING id", (session_id, *values)):
            store.raise_revision(session_id)
            store.set_setting(Setting.SCRUB_DUE, True)  # the old text may have named somebody
