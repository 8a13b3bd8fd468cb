"""Appending and reading games."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeVar

from reglesdor.game import Board, Kind, Pack, Setup
from reglesdor.game.events import Event
from reglesdor.game.play import RULES_VERSION, TEAM_COUNTS
from reglesdor.i18n import _, formatting
from reglesdor.paths import StrPath, data_folder
from reglesdor.store import codec, integrity
from reglesdor.store.database import Conflict, DamagedDatabase, Database, StoreError
from reglesdor.store.settings import Setting

_Content = TypeVar("_Content", Pack, Board)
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
    """What somebody said about a rule, which is counted from 1. It says nothing of who."""

    id: str
    rule: int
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
    edits: int = 0
    set_aside: bool = False  # kept, but counted in no result
    notes: tuple[Note, ...] = ()

    @property
    def when(self) -> str:
        """Of a game on cardboard, only the day is known."""
        on_cardboard = self.setup.kind == Kind.CARDBOARD
        return (formatting.short_day if on_cardboard else formatting.moment)(self.started_at)


def _check(setup: Setup) -> None:
    """What a replay would not notice, but a screen or an export would trip over later."""
    piles = [list(range(len(rule.cards))) for rule in setup.pack.rules]
    teams = (0,) if setup.kind == Kind.INDIVIDUAL else TEAM_COUNTS
    if setup.teams not in teams or not setup.duration > 0 or list(map(sorted, setup.deal)) != piles:
        raise ValueError("no game starts like this")


@lru_cache(maxsize=8)
def _encoded(content: Pack | Board) -> tuple[str, str]:
    body = codec.encode_content(content)
    return integrity.digest(body), body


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
        condition = "1" if set_aside else f"NOT {self._is_set_aside()}"
        return [row[0] for row in self._listed(condition, limit, offset)]

    def set_aside_ids(self) -> list[str]:
        return [row[0] for row in self._listed(self._is_set_aside())]

    def sites(self) -> list[tuple[str, str]]:
        """The id and site of each game that counts, newest first."""
        return self._listed(f"NOT {self._is_set_aside()}")

    def ids_around(self, moment: datetime, margin: timedelta) -> list[str]:
        """Of the games that count."""
        near = f"abs(started_at - {moment.timestamp()}) <= {margin.total_seconds()}"
        return [row[0] for row in self._listed(f"{near} AND NOT {self._is_set_aside()}")]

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
        }
        offset = record.started_at.utcoffset() or timedelta()
        pack, board = _encoded(setup.pack), _encoded(setup.board)
        with self.database.transaction():
            for content in (pack, board):
                execute("INSERT OR IGNORE INTO contents VALUES (?, ?)", content)
            execute(
                "INSERT INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
                (
                    record.id,
                    record.started_at.timestamp(),
                    int(offset.total_seconds()),
                    record.site,
                    record.rehearsal,
                    RULES_VERSION,
                    pack[0],
                    board[0],
                    json.dumps(options),
                ),
            )
            for seat, team in enumerate(zip(record.teams, record.players, strict=True)):
                execute("INSERT INTO teams VALUES (?, ?, ?, ?)", (record.id, seat, *team))
            if record.trainer:
                execute("INSERT INTO trainers VALUES (?, ?)", (record.id, record.trainer))

    def relabel(self, session_id: str, teams: Sequence[str], site: str, trainer: str) -> None:
        execute = self.database.execute
        with self.database.transaction():
            execute("UPDATE sessions SET site = ? WHERE id = ?", (site, session_id))
            for seat, name in enumerate(teams):
                execute("UPDATE teams SET name = ? WHERE session = ? AND seat = ?", (name, session_id, seat))
            execute("DELETE FROM trainers WHERE session = ?", (session_id,))
            if trainer:
                execute("INSERT INTO trainers VALUES (?, ?)", (session_id, trainer))
            self.raise_revision(session_id)
            self.set_setting(Setting.SCRUB_DUE, True)

    def redate(self, session_id: str, started_at: datetime) -> None:
        offset = started_at.utcoffset() or timedelta()
        sql = "UPDATE sessions SET started_at = ?, utc_offset = ? WHERE id = ?"
        with self.database.transaction():
            self.database.execute(sql, (started_at.timestamp(), int(offset.total_seconds()), session_id))
            self.raise_revision(session_id)

    def set_aside(self, session_id: str, aside: bool) -> None:
        sql = "INSERT INTO set_aside VALUES (?)" if aside else "DELETE FROM set_aside WHERE session = ?"
        with self.database.transaction():
            if self.record(session_id).set_aside != aside:
                self.database.execute(sql, (session_id,))
                self.raise_revision(session_id)

    def raise_revision(self, session_id: str) -> None:
        self.database.write("UPDATE sessions SET edits = edits + 1 WHERE id = ?", (session_id,))
        self.database.settle()

    def delete(self, session_id: str) -> None:
        with self.database.transaction():
            for table in ("events", "teams", "trainers", "participants", "set_aside", "notes", "erasures"):
                self.database.execute(f"DELETE FROM {table} WHERE session = ?", (session_id,))
            self.database.execute("DELETE FROM sessions WHERE id = ?", (session_id,))
            self.set_setting(Setting.SCRUB_DUE, True)

    def append(self, session_id: str, number: int, event: Event) -> None:
        """Commit event `number`, counted from 1, unless another writer already has."""
        row = (session_id, number, *codec.encode_event(event))
        try:
            self.database.write("INSERT INTO events VALUES (?, ?, ?, ?, ?)", row)
        except sqlite3.IntegrityError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY:
                raise self._missing(session_id) from error
            raise Conflict(_("Une autre fenêtre a joué juste avant : l’écran a été mis à jour.")) from None

    def record(self, session_id: str) -> Record:
        with self.reading(session_id):
            rows = self.database.execute(
                "SELECT started_at, utc_offset, site, coalesce(name, ''), rehearsal, rules_version, pack,"
                f" board, options, edits, {self._is_set_aside()}"
                " FROM sessions LEFT JOIN trainers ON session = id WHERE id = ?",
                (session_id,),
            )
        if not rows:
            raise self._missing(session_id)
        started_at, offset, site, trainer, rehearsal, version, pack, board, options, edits, aside = rows[0]
        sql = "SELECT name, players FROM teams WHERE session = ? ORDER BY seat"
        with self.reading(session_id):
            if version > RULES_VERSION:
                raise codec.NewerShape
            seats = self.database.execute(sql, (session_id,))
            teams, players = tuple(seat[0] for seat in seats), tuple(seat[1] for seat in seats)
            chosen = json.loads(options)
            setup = Setup(
                len(teams),
                self._content(pack, codec.decode_pack),
                self._content(board, codec.decode_board),
                tuple(map(tuple, chosen["deal"])),
                chosen["duration"],
                chosen["pause_during_explanations"],
                chosen.get("everyone_answers", False),
                chosen.get("choice_seed", ""),
                chosen.get("closing_kept", False),
                codec.decode_kind(chosen.get("kind", Kind.SCREEN)),
            )
            _check(setup)
            started = datetime.fromtimestamp(started_at, timezone(timedelta(seconds=offset)))
            notes = self.notes(session_id)
            if not all(0 < note.rule <= len(setup.pack.rules) and note.text.strip() for note in notes):
                raise ValueError("no note is written like this")
        labels = site, trainer, teams, players
        return Record(session_id, started, *labels, bool(rehearsal), setup, edits, bool(aside), notes)

    def notes(self, session_id: str) -> tuple[Note, ...]:
        """In the order written."""
        if self.database.version < 4:
            return ()
        sql = "SELECT id, rule, text FROM notes WHERE session = ? ORDER BY rowid"
        return tuple(map(Note._make, self.database.execute(sql, (session_id,))))

    def events(self, session_id: str, after: int = 0) -> list[Event]:
        sql = "SELECT number, at, kind, data FROM events WHERE session = ? AND number > ? ORDER BY number"
        with self.reading(session_id):
            rows = self.database.execute(sql, (session_id, after))
            if rows and rows[-1][0] != after + len(rows):
                raise ValueError("an event is missing")
            return [codec.decode_event(*row[1:]) for row in rows]

    def check_for_stray_events(self, session_id: str) -> None:
        """A game whose last events have a damaged key only looks unfinished."""
        # A page that cannot be scanned sets `damage_seen`, and costs only the games that are on it.
        with self.reading(session_id), suppress(DamagedDatabase):
            if integrity.has_stray_events(self.database.execute, session_id):
                raise ValueError("an event has lost its key")

    @contextmanager
    def reading(self, session_id: str) -> Iterator[None]:
        """Turn whatever a game's bad rows raise into DamagedGame."""
        try:
            yield
        except codec.NewerShape:
            message = _("La partie {id} vient d’une version plus récente du jeu : mettez-le à jour.")
            raise NewerGame(message.format(id=session_id)) from None
        except _SIGNS_OF_DAMAGE as error:
            raise self._unreadable(session_id) from error

    def setting(self, key: Setting, default: Any = None) -> Any:
        rows = self.database.execute("SELECT value FROM settings WHERE key = ?", (key,))
        try:
            return json.loads(rows[0][0]) if rows else default
        except (ValueError, TypeError):
            return default

    def set_setting(self, key: Setting, value: object) -> None:
        self.database.write("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, json.dumps(value)))

    def drop_setting(self, key: Setting) -> None:
        self.database.write("DELETE FROM settings WHERE key = ?", (key,))

    def outside_version(self) -> int:
        """A number that changes whenever another connection commits."""
        return int(self.database.execute("PRAGMA data_version")[0][0])

    def _is_set_aside(self) -> str:
        """As SQL, on a row of sessions."""
        return "id IN (SELECT session FROM set_aside)" if self.database.version >= 2 else "0"

    def _listed(self, condition: str, limit: int = -1, offset: int = 0) -> list[tuple[str, str]]:
        return self.database.execute(
            f"SELECT id, site FROM sessions WHERE rehearsal = 0 AND {condition}"
            " ORDER BY started_at DESC, rowid DESC LIMIT ? OFFSET ?",
            (limit, offset),
        )

    def _missing(self, session_id: str) -> DamagedGame:
        message = _("La partie {id} n’existe pas dans {folder}.")
        return DamagedGame(message.format(id=session_id, folder=self.folder))

    def _unreadable(self, session_id: str) -> DamagedGame:
        self.database.damage_seen = True
        message = _("La partie {id} est illisible dans {path}. Les autres parties restent disponibles.")
        return DamagedGame(message.format(id=session_id, path=self.database.path))

    def _content(self, digest: str, decode: Callable[[str], _Content]) -> _Content:
        if digest not in self._contents:
            ((body,),) = self.database.execute("SELECT body FROM contents WHERE hash = ?", (digest,))
            if integrity.digest(body) != digest:
                raise ValueError("the pack or the board is not the one that was played")
            self._contents[digest] = decode(body)
        content: _Content = self._contents[digest]
        return content
