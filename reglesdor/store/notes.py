"""Field notes. One game's are read with its record."""

import secrets
from collections.abc import Iterable

from reglesdor.store import doubts, follow_ups, rows, talk_texts
from reglesdor.store.games import Note, Store
from reglesdor.store.rows import NoteRow


def every(store: Store) -> list[NoteRow]:
    return list(map(NoteRow._make, store.database.execute("SELECT * FROM notes ORDER BY rowid")))


def waiting(store: Store) -> list[NoteRow]:
    """Those that hold a word in doubt, in the sessions that count."""
    sql = (
        "SELECT * FROM notes WHERE doubts != '' AND session NOT IN (SELECT session FROM set_aside)"
        " AND session NOT IN (SELECT id FROM sessions WHERE rehearsal = 1) ORDER BY rowid"
    )
    return list(map(NoteRow._make, store.database.execute(sql)))


def of_session(store: Store, session_id: str) -> dict[str, NoteRow]:
    found = map(NoteRow._make, rows.read_table(store.database.execute, "notes", session_id))
    return {note.id: note for note in found}


def add(store: Store, session_id: str, rule: int | None, text: str, urgent: bool = False) -> Note:
    # Not a count: a stale window would hit another note. The letter keeps it text in a spreadsheet.
    note = Note(f"n{secrets.token_hex(8)}", rule, text)
    row = NoteRow(session_id, *note, urgent=int(urgent))
    with store.changing(session_id):
        rows.insert(store.database.execute, "notes", [_with_doubts(store, row)])
    return note


def correct(store: Store, session_id: str, note: Note) -> None:
    with store.changing(session_id):
        before = of_session(store, session_id)[note.id]
        _update(store, _with_doubts(store, before._replace(rule=note.rule, text=note.text)))
        if note.text != before.text:
            talk_texts.forget_note(store, before.public_id)


def mark_urgent(store: Store, session_id: str, note_id: str, urgent: bool) -> None:
    sql = "UPDATE notes SET urgent = ?1 WHERE session = ?2 AND id = ?3 AND coalesce(urgent, 0) != ?1"
    with store.changing(session_id):
        store.database.execute(sql, (urgent, session_id, note_id))


def confirm(store: Store, session_id: str, note_id: str, words: Iterable[str]) -> None:
    """These words name nobody. It is no correction: what is withheld makes no copy differ from another."""
    with store.changing(session_id, correction=False):
        if note := of_session(store, session_id).get(note_id):
            _update(store, _judged(note, (), words))


def delete(store: Store, session_id: str, note_id: str) -> None:
    with store.changing(session_id):
        if note := of_session(store, session_id).get(note_id):
            talk_texts.forget_note(store, note.public_id)
        store.database.execute("DELETE FROM notes WHERE session = ? AND id = ?", (session_id, note_id))


def move(store: Store, session_id: str, successor_id: str) -> None:
    with store.changing(session_id), store.changing(successor_id):
        store.database.execute("UPDATE notes SET session = ? WHERE session = ?", (successor_id, session_id))


def hold(store: Store, people: Iterable[tuple[str, str]]) -> None:
    """Makes every note and reply wait that holds a word of these names or staff numbers."""
    people = list(people)
    with store.database.transaction():
        doubts.hold_notes(store.changing, store.database.execute, people)
        follow_ups.hold(store, people)


def share_doubts(source: Store, target: Store, session_id: str) -> None:
    """What one copy of a note waits for, or was let through, holds for the other."""
    theirs = of_session(source, session_id)
    with target.changing(session_id, correction=False):
        for note in of_session(target, session_id).values():
            if other := theirs.get(note.id):
                _update(target, _judged(note, other.doubts.split(), other.confirmed.split()))


def blank_doubts(store: Store, session_id: str, only: set[str] | None = None) -> None:
    """The one case in which the game changes what somebody wrote: the end of the retention period."""
    with store.changing(session_id, correction=False):
        for note in of_session(store, session_id).values():
            words = [word for word in note.doubts.split() if only is None or word in only]
            _update(store, _judged(note._replace(text=doubts.blanked(note.text, words)), (), ()))


def _with_doubts(store: Store, note: NoteRow) -> NoteRow:
    telling = doubts.telling_words(doubts.known_people(store.database.execute))
    return _judged(note, doubts.found_in(note.text, telling), ())


def _judged(note: NoteRow, doubted: Iterable[str], confirmed: Iterable[str]) -> NoteRow:
    """With these words too. Only those that its text holds are kept: the others may be an erased name."""
    cleared = doubts.still_in(note.text, {*note.confirmed.split(), *confirmed})
    held = doubts.still_in(note.text, {*note.doubts.split(), *doubted}) - cleared
    return note._replace(doubts=" ".join(sorted(held)), confirmed=" ".join(sorted(cleared)))


def _update(store: Store, note: NoteRow) -> None:
    sql = "UPDATE notes SET rule = ?3, text = ?4, doubts = ?5, confirmed = ?6 WHERE session = ?1 AND id = ?2"
    store.database.execute(sql, note[:6])
