"""The rows of `notes`, with what became of each."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from reglesdor.results.schema import TABLES, GameRows, NoteRow
from reglesdor.store import Record, follow_ups
from reglesdor.store.follow_ups import Post, Status
from reglesdor.store.rows import derived_id


def stored_notes(record: Record) -> list[NoteRow]:
    """One that was saved twice counts once, and is urgent if either is."""
    distinct: dict[tuple[int | None, str], NoteRow] = {}
    for note in record.note_rows:
        urgent = None if note.urgent is None else bool(note.urgent)
        row = NoteRow(record.id, note.rule, note.text, note.public_id, urgent, Status.OPEN.value)
        first = distinct.setdefault((note.rule, note.text), row)
        distinct[note.rule, note.text] = first._replace(urgent=urgent or first.urgent)
    return sorted(distinct.values(), key=TABLES["notes"].key)


def identified(row: NoteRow) -> NoteRow:
    return row if row.note_id else row._replace(note_id=derived_id(row.session_id, row.rule, row.text))


def follow(games: Iterable[GameRows], posts: Sequence[Post]) -> None:
    """Gives each note its record, unless its export had a later one."""
    records, told = follow_ups.latest(posts), follow_ups.told_days(posts)

    def followed(row: NoteRow) -> NoteRow:
        record = records.get(row.note_id)
        if record is None or record.revision < row.follow_up_revision:
            return row
        known = row.told if record.revision == row.follow_up_revision else None
        return row._replace(
            status=record.status,
            responsible=record.responsible or None,
            due=_day(record.due),
            reply=record.reply or None,
            replied=_day(record.replied),
            told=_day(told.get((row.note_id, record.reply_revision), "")) or known,
            follow_up_revision=record.revision,
        )

    for game in games:
        game.notes = list(map(followed, game.notes))


def with_latest(notes: list[NoteRow], copies: Iterable[GameRows]) -> list[NoteRow]:
    """A follow-up does not raise its session's revision, so any copy may have the latest."""
    every = [row for game in copies for row in game.notes if row.follow_up_revision]
    every.sort(key=lambda row: (row.follow_up_revision, bool(row.told)))
    latest = {row.note_id: row for row in every}
    return [
        latest.get(row.note_id, row)._replace(rule=row.rule, text=row.text, urgent=row.urgent)
        for row in notes
    ]


def _day(text: str) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
