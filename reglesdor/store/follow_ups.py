"""What becomes of field notes: one record for each, written by head office or by a lone trainer.

A record is apart from its note's session, so correcting or deleting the note never touches it. This laptop's
own records are one setting. What the other laptops posted in the shared folder is another, in no backup.
"""

from collections.abc import Iterable, Mapping
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

from reglesdor.errors import UserError
from reglesdor.game.talk import Reply
from reglesdor.i18n import _
from reglesdor.site_names import site_key
from reglesdor.store import doubts, rows
from reglesdor.store.games import Store
from reglesdor.store.settings import Setting
from reglesdor.text import tidy

MAX_REPLY = 500
MAX_RESPONSIBLE = 80
_COUNTS = "rehearsal = 0 AND sessions.id NOT IN (SELECT session FROM set_aside)"


class Status(StrEnum):
    OPEN = "open"
    IN_PROGRESS = "in_progress"
    DONE = "done"
    DECLINED = "declined"


CLOSED = (Status.DONE, Status.DECLINED)


class FollowUp(NamedTuple):
    """Days are written as 2026-03-31, or blank."""

    revision: int = 0  # the highest counts
    written: str = ""  # the day of the last change, which settles a tie and starts the retention period
    status: str = Status.OPEN.value
    responsible: str = ""
    due: str = ""
    reply: str = ""
    replied: str = ""  # the day of the first reply
    reply_revision: int = 0  # when its words last changed: a new reply is told again
    doubts: str = ""  # as a note's: see doubts.py
    confirmed: str = ""

    @property
    def text(self) -> str:
        return f"{self.responsible}\n{self.reply}"

    @property
    def withheld(self) -> "FollowUp":
        return self._replace(responsible="", reply="", doubts="", confirmed="")

    @property
    def public(self) -> "FollowUp":
        """What may leave this laptop, or be shown to a room."""
        return self.withheld if self.doubts else self


class Said(NamedTuple):
    note_id: str
    site: str
    rule: int | None
    text: str


class Told(NamedTuple):
    note_id: str
    reply_revision: int
    day: str


class Post(NamedTuple):
    """What one laptop says to the others."""

    follow_ups: dict[str, FollowUp]
    told: list[Told]
    said: list[Said]  # so that another laptop of the site can tell the reply


def as_post(fields: Any) -> Post:
    """From a Post that went through JSON. Raises ValueError or TypeError on anything else."""
    records, told, said = fields
    post = Post(
        {key: FollowUp(*each) for key, each in dict(records).items()},
        [Told(*each) for each in told],
        [Said(*each) for each in said],
    )
    for row in (*post.follow_ups.values(), *post.told, *post.said):
        if not all(map(isinstance, row, type(row).__annotations__.values())):
            raise TypeError(row)
    days = [each.day for each in post.told]
    for record in post.follow_ups.values():
        Status(record.status)
        days += filter(None, (record.due, record.replied, record.written))
    for day in days:
        date.fromisoformat(day)
    return post


def own(store: Store) -> dict[str, FollowUp]:
    return {key: FollowUp(*each) for key, each in store.setting(Setting.FOLLOW_UPS, {}).items()}


def received(store: Store) -> dict[str, Post]:
    """By laptop."""
    return {laptop: as_post(each) for laptop, each in store.setting(Setting.POSTS, {}).items()}


def latest(posts: Iterable[Post]) -> dict[str, FollowUp]:
    every = [pair for post in posts for pair in post.follow_ups.items()]
    return dict(sorted(every, key=lambda pair: pair[1]))


def current(store: Store) -> dict[str, FollowUp]:
    """By note. This laptop's own come with their doubts."""
    found = latest(received(store).values())
    return found | {key: each for key, each in own(store).items() if _stands(each, found.get(key))}


def told_days(posts: Iterable[Post]) -> dict[tuple[str, int], str]:
    """By note and reply, the first day that it was told."""
    every = sorted((each for post in posts for each in post.told), reverse=True)
    return {(each.note_id, each.reply_revision): each.day for each in every}


def own_post(store: Store) -> Post:
    """No note that waits is in it, and no reply that waits."""
    execute = store.database.execute
    told = execute(
        "SELECT note, reply_revision, date(started_at + utc_offset, 'unixepoch') FROM told"
        f" JOIN sessions ON sessions.id = session WHERE {_COUNTS} ORDER BY started_at, note"
    )
    said = execute(
        "SELECT coalesce(nullif(former_id, ''), notes.id), site, rule, text FROM notes"
        f" JOIN sessions ON sessions.id = session WHERE doubts = '' AND {_COUNTS} ORDER BY notes.rowid"
    )
    records = {key: each.public for key, each in own(store).items()}
    return Post(records, list(map(Told._make, told)), list(map(Said._make, said)))


def every_post(store: Store) -> list[Post]:
    return [*received(store).values(), own_post(store)]


def replies(store: Store, site: str) -> list[Reply]:
    """Every reply to a note of this site, told or not."""
    posts = every_post(store)
    records = latest(posts)
    held = {rows.NoteRow(*each).public_id for each in store.database.execute("SELECT * FROM notes")}
    # Of a note that is here, only this laptop's copy speaks: it may wait, or have been set aside.
    said = {each.note_id: each for post in posts[:-1] for each in post.said if each.note_id not in held}
    said |= {each.note_id: each for each in posts[-1].said}
    return [
        Reply(key, note.text, records[key].reply, note.rule)
        for key, note in said.items()
        if key in records and records[key].reply and site_key(note.site) == site_key(site)
    ]


def untold_replies(store: Store, site: str) -> list[Reply]:
    records, told = current(store), told_days(every_post(store))
    return [
        each
        for each in replies(store, site)
        if (each.note_id, records[each.note_id].reply_revision) not in told
    ]


def mark_told(store: Store, session_id: str, note_ids: Iterable[str]) -> None:
    """It is part of the session, so a rehearsal or a session that is set aside has told nothing."""
    records = current(store)
    with store.changing(session_id):
        for key in note_ids:
            if key in records:
                sql = "INSERT OR IGNORE INTO told VALUES (?, ?, ?)"
                store.database.execute(sql, (session_id, key, records[key].reply_revision))


def follow_up(
    store: Store,
    note_id: str,
    *,
    status: str,
    responsible: str = "",
    due: date | None = None,
    reply: str = "",
    on: date | None = None,
) -> FollowUp:
    """Replaces the note's record. If its words may name somebody, they wait as a note does."""
    responsible, reply = tidy(responsible), tidy(reply)
    if len(reply) > MAX_REPLY or len(responsible) > MAX_RESPONSIBLE:
        message = _("Une réponse tient en {reply} caractères, et une fonction en {responsible}.")
        raise UserError(message.format(reply=MAX_REPLY, responsible=MAX_RESPONSIBLE))
    if Status(status) in CLOSED and not reply:
        raise UserError(_("Écrivez la réponse à donner au site avant de clore cette remontée."))
    with store.database.transaction():
        before, today = current(store).get(note_id, FollowUp()), (on or date.today()).isoformat()
        record = before._replace(
            revision=before.revision + 1,
            status=Status(status).value,
            responsible=responsible,
            due=due.isoformat() if due else "",
            reply=reply,
            replied=before.replied or (today if reply else ""),
            written=today,
            reply_revision=before.reply_revision if reply == before.reply else before.revision + 1,
        )
        record = _judged(record, doubts.telling_words(doubts.known_people(store.database.execute)))
        _keep(store, own(store) | {note_id: record})
    return record


def confirm(store: Store, note_id: str) -> None:
    """The words for which this record waits name nobody."""
    with store.database.transaction():
        records = own(store)
        record = records[note_id]
        cleared = record._replace(
            revision=record.revision + 1, confirmed=f"{record.confirmed} {record.doubts}"
        )
        _keep(store, records | {note_id: _judged(cleared, set())})


def hold(store: Store, people: Iterable[tuple[str, str]]) -> None:
    """Makes every record wait that holds a word of these names or staff numbers."""
    if records := own(store):
        telling = doubts.telling_words(people)
        _keep(store, {key: _judged(each, telling) for key, each in records.items()})


def adopt(store: Store, records: Mapping[str, FollowUp]) -> bool:
    """From a backup, or a copy of this laptop. True if that changes anything."""
    with store.database.transaction():
        ours = own(store)
        merged = {key: _merged(ours.get(key, each), each) for key, each in records.items()}
        _keep(store, ours | merged)
        hold(store, doubts.known_people(store.database.execute))
    return not merged.items() <= ours.items()


def blank_doubts(store: Store, before: date) -> None:
    """The end of the retention period, as for notes. A word waits on while somebody here bears that name."""
    with store.database.transaction():
        records = own(store)
        for key, record in records.items():
            if record.doubts and record.written < before.isoformat():
                telling = doubts.telling_words(doubts.known_people(store.database.execute))
                if words := set(record.doubts.split()) - doubts.found_in(record.text, telling):
                    blanked = record._replace(
                        revision=record.revision + 1,
                        responsible=doubts.blanked(record.responsible, words),
                        reply=doubts.blanked(record.reply, words),
                    )
                    records[key] = _judged(blanked, set())
        _keep(store, records)


def told_elsewhere(store: Store, told: Iterable[Told]) -> list[Told]:
    """Those that no session here accounts for, even one that is set aside."""
    here = set(store.database.execute("SELECT note, reply_revision FROM told"))
    return [each for each in told if (each.note_id, each.reply_revision) not in here]


def keep_received(store: Store, posts: Mapping[str, Post]) -> None:
    """Only the latest record of each note is kept, here too, and only the notes that have a reply."""
    with store.database.transaction():
        theirs = latest(posts.values())
        _keep(store, {key: each for key, each in own(store).items() if _stands(each, theirs.get(key))})
        records = latest([*posts.values(), own_post(store)])
        kept = {
            laptop: Post(
                {key: each for key, each in post.follow_ups.items() if each == records[key]},
                post.told,
                [each for each in post.said if records.get(each.note_id, FollowUp()).reply],
            )
            for laptop, post in posts.items()
        }
        if kept != received(store):
            store.set_setting(Setting.POSTS, kept)


def _stands(ours: FollowUp, theirs: FollowUp | None) -> bool:
    return theirs is None or ours.public >= theirs


def _merged(ours: FollowUp, theirs: FollowUp) -> FollowUp:
    """The later one, which waits for whatever either waits for."""
    doubted = f"{ours.doubts} {theirs.doubts}"
    if theirs == ours.withheld and not ours.doubts:  # the shared folder does not say for which words
        doubted = " ".join(doubts.keys_in(ours.text))
    both = max(ours, theirs)._replace(doubts=doubted, confirmed=f"{ours.confirmed} {theirs.confirmed}")
    return _judged(both, set())


def _judged(record: FollowUp, telling: set[str]) -> FollowUp:
    cleared = doubts.still_in(record.text, record.confirmed.split())
    held = doubts.still_in(record.text, record.doubts.split()) | doubts.found_in(record.text, telling)
    return record._replace(doubts=" ".join(sorted(held - cleared)), confirmed=" ".join(sorted(cleared)))


def _keep(store: Store, records: dict[str, FollowUp]) -> None:
    if records != own(store):
        store.set_setting(Setting.FOLLOW_UPS, records)
        store.note_deleted_text()  # which also brings the backups up to date
