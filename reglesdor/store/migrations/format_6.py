"""What SQL cannot do on the way to format 6: checksums, and the notes that must wait."""

import json
import sqlite3
from contextlib import nullcontext, suppress
from pathlib import Path

from reglesdor.files.disk import patiently
from reglesdor.store import doubts, rows
from reglesdor.store.settings import Setting
from reglesdor.text import WORD, name_words

_LONGEST_NAME = 6  # words
_UNREADABLE = sqlite3.DatabaseError, ValueError, LookupError, TypeError, AttributeError


def complete(execute: rows.Execute, folder: Path) -> None:
    """What cannot be read gets no checksum, and so stays damaged."""
    with suppress(*_UNREADABLE):
        doubts.hold_notes(lambda *_session: nullcontext(), execute, doubts.known_people(execute))
    with suppress(FileNotFoundError, *_UNREADABLE):
        _hold_what_was_withheld(execute, folder)
    with suppress(*_UNREADABLE):
        for note in map(rows.NoteRow._make, execute("SELECT * FROM notes GROUP BY session, rule, text")):
            sql = "UPDATE notes SET former_id = ? WHERE session = ? AND id = ?"
            execute(sql, (rows.derived_id(note.session, note.rule, note.text), note.session, note.id))
    sessions = execute("SELECT id, rehearsal FROM sessions NOT INDEXED ORDER BY rowid")
    for session_id, _rehearsal in sessions:
        with suppress(*_UNREADABLE):
            _seal(execute, session_id)
    # From the data, so that copies of a laptop that are upgraded apart still know each other's files.
    if first := next((session_id for session_id, rehearsal in sessions if not rehearsal), None):
        code = json.dumps(rows.digest(first)[:8])
        execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (Setting.LAPTOP, code))


def _seal(execute: rows.Execute, session_id: str) -> None:
    events = rows.read_table(execute, "events", session_id)
    if [event[1] for event in events] != list(range(1, len(events) + 1)):
        raise ValueError("an event is missing")
    options = json.loads(rows.read_head(execute, session_id).options)
    salt = rows.digest(ascii((session_id, options["deal"], options.get("choice_seed"), events[:1])))[:16]
    execute(
        "UPDATE sessions SET actions = ?, play_sum = ?, salt = ? WHERE id = ?",
        (len(events), rows.play_sum(events), salt, session_id),
    )
    rows.seal_labels(execute, session_id)


def _hold_what_was_withheld(execute: rows.Execute, folder: Path) -> None:
    """Format 5's ledger has a digest of each run of words that it blanked. The name may have gone since."""
    ledger = json.loads(patiently((folder / "sync" / "results.json").read_bytes))
    for note in map(rows.NoteRow._make, execute("SELECT * FROM notes")):
        withheld, held = set(ledger["withheld"].get(note.session, ())), set(note.doubts.split())
        words = WORD.findall(note.text)
        for start in range(len(words)):
            for run in (words[start : start + length] for length in range(1, _LONGEST_NAME + 1)):
                joined = "".join(name_words(" ".join(run)))
                readings = f"{note.session}|{joined}|", f"{note.session}||{joined.lstrip('0')}"
                if any(rows.digest(each)[:16] in withheld for each in readings):
                    held |= doubts.keys_in(" ".join(run))
        doubts.store_doubts(execute, note, held)
