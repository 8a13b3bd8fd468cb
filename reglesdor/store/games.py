"""Appending, correcting and reading sessions. Whatever is read has first been held against its checksum."""

import json
import secrets
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeVar

from reglesdor.game import Board, Kind, Pack, Setup, Story
from reglesdor.game.events import Event
from reglesdor.game.play import RULES_VERSION
from reglesdor.game.talk import Reply
from reglesdor.i18n import _, formatting
from reglesdor.paths import StrPath, data_folder
from reglesdor.store import codec, doubts, rows, talk_texts, versions
from reglesdor.store.database import Conflict, DamagedDatabase, Database, StoreError
from reglesdor.store.settings import Setting

_Content = TypeVar("_Content", Pack, Board)
SYNTHETIC_PREFIX = "demo-"  # of the ids of made-up sessions
_COUNTS = "id NOT IN (SELECT session FROM set_aside)"
_SIGNS_OF_DAMAGE = (
    DamagedDatabase,
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    OverflowError,
    OSError,  # an absurd date, on Windows
)


class DamagedGame(StoreError):
    """One game cannot be read. The others are not affected."""


class NewerGame(DamagedGame):
    """It holds something that only a later version knows."""


class Note(NamedTuple):
    """What somebody said about a rule (counted from 1) or about none. It says nothing of who."""

    id: str
    rule: int | None
    text: str


@dataclass(frozen=True)
class Record:
    """All that is stored about a game, apart from its events."""

    id: str
    started_at: datetime
    site: str
    trainer: str
    teams: tuple[str, ...]
    players: tuple[int | None, ...]
    rehearsal: bool
    setup: Setup
    corrections: str = versions.NO_CORRECTION
    set_aside: bool = False  # kept, but counted in no result
    notes: tuple[Note, ...] = ()
    doubts: Mapping[str, frozenset[str]] = field(default_factory=dict)  # by note: words that may be a name
    erasures: frozenset[str] = frozenset()  # the entries of those who were erased from it
    salt: str = field(default_factory=lambda: secrets.token_hex(8))  # of the entries; it is in no export
    named: int = 0  # how many participants were entered, those since erased included
    note_rows: tuple[rows.NoteRow, ...] = ()  # `notes` as they are stored, with their urgent marks
    story: Story | None = None  # of a talk
    replies: tuple[Reply, ...] = ()  # of a talk, in the order of its steps

    @property
    def edits(self) -> int:
        return versions.length(self.corrections)

    def entry(self, name: str, staff_number: str = "") -> str:
        return versions.entry(self.salt, self.erasures, name, staff_number)

    @property
    def when(self) -> str:
        """Of a session on paper or a refresher, only the day is known."""
        day_only = self.setup.on_paper or self.setup.kind == Kind.REFRESHER
        return (formatting.short_day if day_only else formatting.moment)(self.started_at)


class State(NamedTuple):
    """Where a session stands."""

    month: str  # where it was held, as 2026-03
    actions: int
    corrections: str
    checksum: str  # changes with anything in it
    set_aside: bool
    named: bool  # it has participants
    erased: bool  # somebody was erased from it
    history: str = ""  # only for whoever needs it, as it takes reading the events

    @property
    def version(self) -> versions.Version:
        return versions.Version.counted(self.actions + versions.length(self.corrections), self.corrections)


def _check(setup: Setup) -> None:
    """What a replay would not notice, but a screen or an export would trip over later."""
    piles = [list(range(len(rule.cards))) for rule in setup.pack.rules]
    teams = (
        (0, *setup.kind.team_counts) if setup.kind == Kind.TALK and setup.on_paper else setup.kind.team_counts
    )
    if setup.teams not in teams or not setup.duration > 0 or list(map(sorted, setup.deal)) != piles:
        raise ValueError("no game starts like this")


@lru_cache(maxsize=8)
def _encoded(content: Pack | Board) -> tuple[str, str]:
    body = codec.encode_content(content)
    return rows.digest(body), body


class Store:
    """The games of one data folder: by default REGLESDOR_DATA, or the user's own."""

    def __init__(self, folder: StrPath | None = None, *, read_only: bool = False) -> None:
        self.folder = data_folder(folder)
        self.database = Database(self.folder, read_only)
        self._contents: dict[str, Any] = {}

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def session_ids(self, *, limit: int = -1, offset: int = 0, set_aside: bool = False) -> list[str]:
        """Newest first, without the rehearsals, nor the games set aside unless `set_aside`."""
        return [row[0] for row in self._listed("id", "1" if set_aside else _COUNTS, limit, offset)]

    def sites(self) -> list[tuple[str, str]]:
        """The id and site of each game that counts, newest first."""
        return self._listed("id, site", _COUNTS)

    def ids_around(self, moment: datetime, margin: timedelta) -> list[str]:
        """Of the games that count."""
        near = f"abs(started_at - {moment.timestamp()}) <= {margin.total_seconds()}"
        return [row[0] for row in self._listed("id", f"{near} AND {_COUNTS}")]

    def states(self) -> dict[str, State]:
        """Of every session but the rehearsals, oldest first, without replaying any."""
        sql = (
            "SELECT id, coalesce(strftime('%Y-%m', started_at + utc_offset, 'unixepoch'), '0000-00'),"
            " actions, corrections, play_sum || label_sum, id IN (SELECT session FROM set_aside),"
            " EXISTS (SELECT 1 FROM participants WHERE session = id),"
            " EXISTS (SELECT 1 FROM erasures WHERE session = id)"
            " FROM sessions WHERE rehearsal = 0 ORDER BY started_at, rowid"
        )
        return {row[0]: State(*row[1:]) for row in self.database.execute(sql)}

    def label_sums(self) -> dict[str, str]:
        """Of every session, rehearsals too."""
        return dict(self.database.execute("SELECT id, label_sum FROM sessions"))

    def exists(self, session_id: str) -> bool:
        return bool(self.database.execute("SELECT 1 FROM sessions WHERE id = ?", (session_id,)))

    def create(self, record: Record) -> None:
        setup, execute = record.setup, self.database.execute
        options = {
            "deal": setup.deal,
            "duration": setup.duration,
            "pause_during_explanations": setup.pause_during_explanations,
            "everyone_answers": setup.everyone_answers,
            "choice_seed": setup.choice_seed,
            "closing_kept": setup.closing_kept,
            "kind": setup.kind,
            "rules": setup.rules,
            "plan": setup.plan,
        }
        offset = record.started_at.utcoffset() or timedelta()
        pack, board = _encoded(setup.pack), _encoded(setup.board)
        with self.database.transaction():
            for content in (pack, board):
                execute("INSERT OR IGNORE INTO contents VALUES (?, ?)", content)
            head = rows.Head(
                id=record.id,
                started_at=record.started_at.timestamp(),
                utc_offset=int(offset.total_seconds()),
                site=record.site,
                rehearsal=record.rehearsal,
                rules_version=RULES_VERSION,
                pack=pack[0],
                board=board[0],
                options=json.dumps(options),
                salt=record.salt,
            )
            rows.insert(execute, "sessions", [head])
            seats = enumerate(zip(record.teams, record.players, strict=True))
            rows.insert(execute, "teams", [(record.id, seat, *team) for seat, team in seats])
            rows.insert(execute, "talk_stories", talk_texts.story_rows(record.id, record.story))
            rows.insert(execute, "talk_replies", talk_texts.reply_rows(record.id, record.replies))
            if record.trainer:
                execute("INSERT INTO trainers VALUES (?, ?)", (record.id, record.trainer))
                doubts.hold_notes(self.changing, execute, [(record.trainer, "")])
            rows.seal_labels(execute, record.id)
            if not record.rehearsal:
                self.laptop_code()

    def laptop_code(self) -> str:
        """In the names of the files that this laptop sends. A backup has it from the first session on."""
        if not self.setting(Setting.LAPTOP):
            with self.database.transaction():
                self.set_setting(Setting.LAPTOP, self.setting(Setting.LAPTOP) or secrets.token_hex(4))
        return str(self.setting(Setting.LAPTOP))

    @contextmanager
    def changing(self, session_id: str, correction: bool = True) -> Iterator[None]:
        """Around every change to what a session holds outside its events. Read the session before, not in it.

        What is not a `correction`, such as an erasure, makes the session no later than its other copies.
        It also reaches a damaged session, which stays so.
        """
        execute = self.database.execute
        with self.database.transaction():
            before = self.labels(session_id) if correction else rows.read_labels(execute, session_id)
            yield
            if (after := rows.read_labels(execute, session_id)) == before:
                return
            if before.are_whole:
                rows.seal_labels(execute, session_id, corrected=correction)
            if not before.texts <= after.texts:
                self.note_deleted_text()
            self.database.settle()

    def note_deleted_text(self, due: Setting = Setting.SCRUB_DUE) -> None:
        """The file's freed bytes and the backups may still hold it, until they are scrubbed."""
        self.set_setting(due, self.setting(due, 0) + 1)

    def relabel(self, session_id: str, teams: Sequence[str], site: str, trainer: str) -> None:
        execute = self.database.execute
        with self.database.transaction():
            with self.changing(session_id):
                execute("UPDATE sessions SET site = ? WHERE id = ?", (site, session_id))
                for seat, name in enumerate(teams):
                    sql = "UPDATE teams SET name = ? WHERE session = ? AND seat = ?"
                    execute(sql, (name, session_id, seat))
                execute("DELETE FROM trainers WHERE session = ?", (session_id,))
                if trainer:
                    execute("INSERT INTO trainers VALUES (?, ?)", (session_id, trainer))
            doubts.hold_notes(self.changing, execute, [(trainer, "")])

    def recount(self, session_id: str, players: Sequence[int | None]) -> None:
        with self.changing(session_id):
            for seat, count in enumerate(players):
                sql = "UPDATE teams SET players = ? WHERE session = ? AND seat = ?"
                self.database.execute(sql, (count, session_id, seat))

    def redate(self, session_id: str, started_at: datetime) -> None:
        offset = started_at.utcoffset() or timedelta()
        sql = "UPDATE sessions SET started_at = ?, utc_offset = ? WHERE id = ?"
        with self.changing(session_id):
            self.database.execute(sql, (started_at.timestamp(), int(offset.total_seconds()), session_id))

    def set_aside(self, session_id: str, aside: bool) -> None:
        with self.changing(session_id):
            self.database.execute("DELETE FROM set_aside WHERE session = ?", (session_id,))
            if aside:
                self.database.execute("INSERT INTO set_aside VALUES (?)", (session_id,))

    def delete(self, session_id: str) -> None:
        with self.database.transaction():
            rows.delete(self.database.execute, session_id)
            self.note_deleted_text()

    def put(self, copy: rows.Rows, contents_from: "Store") -> None:
        """Store a session as another database holds it, in place of any copy of it here."""
        execute, head = self.database.execute, copy.labels.head
        with self.database.transaction():
            for key in (head.pack, head.board):
                if not execute("SELECT 1 FROM contents WHERE hash = ?", (key,)):
                    with contents_from.reading(head.id):
                        execute("INSERT INTO contents VALUES (?, ?)", (key, contents_from._body(key)))
            if self.exists(head.id):
                self.delete(head.id)
            rows.write(execute, copy)

    def append(self, session_id: str, number: int, event: Event) -> None:
        """Commit event `number`, counted from 1, unless another writer already has."""
        try:
            with self.database.transaction():
                rows.append(self.database.execute, (session_id, number, *codec.encode_event(event)))
        except sqlite3.IntegrityError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY:
                raise self._missing(session_id) from error
            raise Conflict(_("Une autre fenêtre a joué juste avant : l’écran a été mis à jour.")) from None

    def labels(self, session_id: str) -> rows.Labels:
        with self.database.snapshot(), self.reading(session_id):
            if not self.exists(session_id):
                raise self._missing(session_id)
            if not (labels := rows.read_labels(self.database.execute, session_id)).are_whole:
                raise ValueError("the labels are not those that were written")
        return labels

    def copy_of(self, session_id: str) -> rows.Rows:
        """All that is stored of a session."""
        with self.database.snapshot():
            return rows.Rows(self.labels(session_id), self._event_rows(session_id))

    def record(self, session_id: str) -> Record:
        head, tables = self.labels(session_id)
        with self.reading(session_id):
            if head.rules_version > RULES_VERSION:
                raise codec.NewerShape
            chosen = json.loads(head.options)
            setup = Setup(
                len(tables["teams"]),
                self._content(head.pack, codec.decode_pack),
                self._content(head.board, codec.decode_board),
                tuple(map(tuple, chosen["deal"])),
                chosen["duration"],
                chosen["pause_during_explanations"],
                chosen.get("everyone_answers", False),
                chosen.get("choice_seed", ""),
                chosen.get("closing_kept", False),
                codec.decode_kind(chosen.get("kind", Kind.SCREEN)),
                tuple(chosen.get("rules", ())),
                tuple(codec.decode_step(*step) for step in chosen.get("plan", ())),
            )
            _check(setup)
            notes = list(map(rows.NoteRow._make, tables["notes"]))
            return Record(
                id=session_id,
                started_at=head.start,
                site=head.site,
                trainer=tables["trainers"][0][1] if tables["trainers"] else "",
                teams=tuple(name for _id, _seat, name, _players in tables["teams"]),
                players=tuple(players for _id, _seat, _name, players in tables["teams"]),
                rehearsal=bool(head.rehearsal),
                setup=setup,
                corrections=head.corrections,
                set_aside=bool(tables["set_aside"]),
                notes=tuple(Note(note.id, note.rule, note.text) for note in notes),
                doubts={note.id: frozenset(note.doubts.split()) for note in notes if note.doubts},
                erasures=frozenset(mark for _id, mark in tables["erasures"]),
                salt=head.salt,
                named=head.named or 0,
                note_rows=tuple(notes),
                story=talk_texts.read_story(tables["talk_stories"]),
                replies=talk_texts.read_replies(tables["talk_replies"]),
            )

    def events(self, session_id: str, after: int = 0) -> list[Event]:
        stored = self._event_rows(session_id)[after:]
        with self.reading(session_id):
            return [codec.decode_event(*row[2:]) for row in stored]

    def is_sound(self) -> bool:
        """Reads the whole file, and holds every session, pack and board against its checksum."""
        try:
            with self.database.snapshot():
                for (session_id,) in self.database.execute("SELECT id FROM sessions"):
                    self.copy_of(session_id)
                for (key,) in self.database.execute("SELECT hash FROM contents"):
                    self._body(key)
                return self.database.is_well_formed()
        except (DamagedGame, *_SIGNS_OF_DAMAGE):
            return False

    def describe(self, session_id: str) -> str:
        """By its date and site, as far as even a damaged session tells them."""
        try:
            head = rows.read_head(self.database.execute, session_id)
            return " · ".join(filter(None, (formatting.moment(head.start), head.site[:80])))
        except _SIGNS_OF_DAMAGE:
            return _("date inconnue")

    @contextmanager
    def reading(self, session_id: str) -> Iterator[None]:
        """Turn whatever a game's bad rows raise into DamagedGame."""
        try:
            yield
        except codec.NewerShape:
            message = _("Une partie ({game}) vient d’une version plus récente du jeu : mettez-le à jour.")
            raise NewerGame(message.format(game=self.describe(session_id))) from None
        except _SIGNS_OF_DAMAGE as error:
            self.database.damage_seen = True
            message = _("Une partie ({game}) est illisible dans {path}. Les autres restent disponibles.")
            raise DamagedGame(
                message.format(game=self.describe(session_id), path=self.database.path)
            ) from error

    def setting(self, key: Setting, default: Any = None) -> Any:
        """`default` unless it is set, to a value of the declared type."""
        found = self.database.execute("SELECT value FROM settings WHERE key = ?", (key,))
        try:
            value = json.loads(found[0][0]) if found else None
        except (ValueError, TypeError):
            return default
        return value if isinstance(value, key.holds) else default

    def set_setting(self, key: Setting, value: object) -> None:
        self.database.write("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, json.dumps(value)))

    def drop_setting(self, key: Setting) -> None:
        self.database.write("DELETE FROM settings WHERE key = ?", (key,))

    def outside_version(self) -> int:
        """A number that changes whenever another connection commits."""
        return self.database.outside_version()

    def _event_rows(self, session_id: str) -> list[Any]:
        with self.database.snapshot(), self.reading(session_id):
            events = rows.read_table(self.database.execute, "events", session_id)
            if not rows.read_head(self.database.execute, session_id).vouches_for(events):
                raise ValueError("the events are not those that were written")
        return events

    def _listed(self, columns: str, condition: str, limit: int = -1, offset: int = 0) -> list[Any]:
        return self.database.execute(
            f"SELECT {columns} FROM sessions WHERE rehearsal = 0 AND {condition}"
            " ORDER BY started_at DESC, rowid DESC LIMIT ? OFFSET ?",
            (limit, offset),
        )

    def _missing(self, session_id: str) -> DamagedGame:
        message = _("La partie {id} n’existe pas dans {folder}.")
        return DamagedGame(message.format(id=session_id, folder=self.folder))

    def _body(self, key: str) -> str:
        ((body,),) = self.database.execute("SELECT body FROM contents WHERE hash = ?", (key,))
        if rows.digest(body) != key:
            raise ValueError("the pack or the board is not the one that was played")
        return str(body)

    def _content(self, key: str, decode: Callable[[str], _Content]) -> _Content:
        if key not in self._contents:
            self._contents[key] = decode(self._body(key))
        content: _Content = self._contents[key]
        return content
