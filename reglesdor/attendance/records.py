"""Who took part in which game, and forgetting it."""

import calendar
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from reglesdor.attendance.person import Person, check_distinct, name_words
from reglesdor.errors import UserError
from reglesdor.game.play import PLAYER_COUNTS
from reglesdor.i18n import _
from reglesdor.store import Setting, draft
from reglesdor.store.database import StoreError
from reglesdor.store.games import Store

MAX_RETENTION_MONTHS = 120


class Participant(NamedTuple):
    person: Person
    seat: int | None  # None: present, but in no team


class Known(NamedTuple):
    """One spelling of one person in the database."""

    person: Person
    games: int
    trainer: bool


def participants(store: Store, session_id: str) -> list[Participant]:
    sql = "SELECT name, staff_number, seat FROM participants WHERE session = ? ORDER BY rowid"
    return [Participant(Person(*row[:2]), row[2]) for row in store.database.execute(sql, (session_id,))]


def named_sessions(store: Store) -> list[str]:
    """The games that have names, oldest first."""
    sql = "SELECT id FROM sessions WHERE rehearsal = 0 AND id IN (SELECT session FROM participants)"
    return [row[0] for row in store.database.execute(f"{sql} ORDER BY started_at, rowid")]


def set_participants(
    store: Store, session_id: str, teams: Sequence[Sequence[Person]], onlookers: Sequence[Person] = ()
) -> None:
    """Replace a game's names, given by seat. A rehearsal keeps none.

    A team whose number of names changes takes it as its head count, unless no name is left.
    """
    seated = [(seat, person) for seat, team in (*enumerate(teams), (None, onlookers)) for person in team]
    after = [Participant(Person.typed(person.name, person.staff_number), seat) for seat, person in seated]
    execute = store.database.execute
    with store.database.transaction():
        record = store.record(session_id)
        _check(record.teams, teams, [each.person for each in after])
        before = participants(store, session_id)
        if record.rehearsal or after == before:
            return
        execute("DELETE FROM participants WHERE session = ?", (session_id,))
        for person, seat in after:
            row = (session_id, seat, person.name, person.staff_number)
            execute("INSERT INTO participants VALUES (?, ?, ?, ?)", row)
        named = Counter(each.seat for each in before)
        recounted = [
            (len(team), session_id, seat)
            for seat, team in enumerate(teams)
            if len(team) not in (0, named[seat], record.players[seat])
        ]
        for count in recounted:
            execute("UPDATE teams SET players = ? WHERE session = ? AND seat = ?", count)
        if before or recounted:
            _raise_revisions(store, [session_id])
        if {each.person for each in before} - {each.person for each in after}:
            store.set_setting(Setting.SCRUB_DUE, True)


def _check(names: Sequence[str], teams: Sequence[Sequence[Person]], everyone: Sequence[Person]) -> None:
    if len(teams) != len(names):
        raise UserError(
            _("Cette partie compte {n} équipes : il faut une liste par équipe.").format(n=len(names))
        )
    for name, team in zip(names, teams, strict=True):
        if len(team) > max(PLAYER_COUNTS):
            raise UserError(_("L’équipe « {name} » compte plus de 3 joueurs.").format(name=name))
    if not all(person.words or person.number for person in everyone):
        raise UserError(_("Donnez à chaque personne un nom ou un matricule."))
    check_distinct(everyone)


def search(store: Store, text: str) -> list[Known]:
    """Everyone, trainers included, whose name holds these words or who has this staff number."""
    wanted, execute = Person(text, text), store.database.execute
    sql = "SELECT name, staff_number, count(DISTINCT session) FROM participants GROUP BY 1, 2"
    known = [Known(Person(name, number), games, False) for name, number, games in execute(sql)]
    trainers = dict(execute("SELECT name, count(*) FROM trainers GROUP BY 1"))
    trainers.setdefault(_remembered_trainer(store), 0)
    known += [Known(Person(name), games, True) for name, games in trainers.items() if name]

    def matches(person: Person) -> bool:
        by_name = all(any(word in own for own in person.words) for word in wanted.words)
        return by_name or person.bare_number == wanted.bare_number

    return [each for each in known if wanted.words and matches(each.person)]


def erase(store: Store, people: Iterable[Person]) -> None:
    """Forget these exact spellings, as participants and as trainers. Head counts and scores stay."""
    execute, whole_names = store.database.execute, []
    with store.database.transaction():
        draft.drop(store)
        for person in people:
            sql = "DELETE FROM participants WHERE name = ? AND staff_number = ? RETURNING session, name"
            removed = execute(sql, (person.name, person.staff_number))
            if not person.staff_number:
                removed += execute(
                    "DELETE FROM trainers WHERE name = ? RETURNING session, name", (person.name,)
                )
                if _remembered_trainer(store) == person.name:
                    _forget_remembered_trainer(store)
            _after_removal(store, removed)
            if len(person.words) > 1:
                whole_names.append(set(person.words))
        for session, seat, team in execute("SELECT session, seat, name FROM teams"):
            if any(map(set(name_words(team)).issuperset, whole_names)):
                _rename_team(store, session, seat)
                _raise_revisions(store, [session])
        store.set_setting(Setting.SCRUB_DUE, True)
    _scrub(store)


def retention_months(store: Store) -> int | None:
    months = store.setting(Setting.RETENTION_MONTHS)
    return months if isinstance(months, int) and months > 0 else None


def set_retention_months(store: Store, months: int | None) -> None:
    """None keeps names until somebody erases them."""
    store.set_setting(Setting.RETENTION_MONTHS, None if months is None else _checked(months))


def expired_games(store: Store, months: int, now: float | None = None) -> int:
    """How many games `purge` would take names from."""
    sql = (
        "SELECT count(*) FROM sessions WHERE rehearsal IN (0, 1) AND started_at < ? AND ("
        " EXISTS (SELECT 1 FROM participants WHERE session = id)"
        " OR EXISTS (SELECT 1 FROM trainers WHERE session = id))"
    )
    return int(store.database.execute(sql, (_cutoff(months, now),))[0][0])


def purge(store: Store, months: int, now: float | None = None) -> int:
    """Forget the participants and trainers of games older than `months`. Returns the number of games."""
    execute, removed = store.database.execute, []
    old = "session IN (SELECT id FROM sessions WHERE started_at < ?)"
    with store.database.transaction():
        for table in ("participants", "trainers"):
            removed += execute(
                f"DELETE FROM {table} WHERE {old} RETURNING session, name", (_cutoff(months, now),)
            )
        _after_removal(store, removed)
        trainer = _remembered_trainer(store)
        still_active = execute("SELECT 1 FROM trainers WHERE name = ? LIMIT 1", (trainer,))
        if not still_active and any(name == trainer for _session, name in removed):
            _forget_remembered_trainer(store)
        store.set_setting(Setting.SCRUB_DUE, True)
    _scrub(store)
    return len({session for session, _name in removed})


def purge_expired(store: Store, now: float | None = None) -> None:
    """Apply the period that the user set, and finish an interrupted erasure. Writes only if either is due.

    A busy or read-only database must not keep the game from opening: the next call tries again.
    """
    with suppress(StoreError):
        if draft.expired(store, now):
            draft.drop(store)
            store.set_setting(Setting.SCRUB_DUE, True)
        months = retention_months(store)
        if months and expired_games(store, months, now):
            purge(store, months, now)
        elif store.setting(Setting.SCRUB_DUE):
            _scrub(store)


def _checked(months: int) -> int:
    if not 1 <= months <= MAX_RETENTION_MONTHS:
        raise UserError(_("La durée de conservation va de 1 à {n} mois.").format(n=MAX_RETENTION_MONTHS))
    return months


def _cutoff(months: int, now: float | None) -> float:
    """Midnight, so that the file is rewritten once a day at most."""
    today = datetime.fromtimestamp(time.time() if now is None else now, UTC)
    year, month = divmod(today.year * 12 + today.month - 1 - _checked(months), 12)
    day = min(today.day, calendar.monthrange(year, month + 1)[1])
    return datetime(year, month + 1, day, tzinfo=UTC).timestamp()


def _remembered_trainer(store: Store) -> str:
    setup = store.setting(Setting.SETUP)
    return str(setup.get("trainer", "")) if isinstance(setup, dict) else ""


def _forget_remembered_trainer(store: Store) -> None:
    store.set_setting(Setting.SETUP, store.setting(Setting.SETUP, {}) | {"trainer": ""})


def _after_removal(store: Store, removed: Iterable[tuple[str, str]]) -> None:
    """A team called « Jean et Léa » would still name the people who were removed from its game."""
    words = defaultdict[str, set[str]](set)
    for session, name in removed:
        words[session].update(
            word for word in name_words(name) if len(word) > 2 and word not in ("les", "des")
        )
    for session, gone in words.items():
        for seat, team in store.database.execute(
            "SELECT seat, name FROM teams WHERE session = ?", (session,)
        ):
            if gone.intersection(name_words(team)):
                _rename_team(store, session, seat)
    _raise_revisions(store, words)


def _rename_team(store: Store, session: str, seat: int) -> None:
    execute = store.database.execute
    taken = {row[0] for row in execute("SELECT name FROM teams WHERE session = ?", (session,))}
    names = (_("Équipe {number}").format(number=seat + n) for n in range(1, len(taken) + 2))
    name = next(name for name in names if name not in taken)
    execute("UPDATE teams SET name = ? WHERE session = ? AND seat = ?", (name, session, seat))


def _raise_revisions(store: Store, sessions: Iterable[str]) -> None:
    for session in sessions:
        store.database.execute("UPDATE sessions SET edits = edits + 1 WHERE id = ?", (session,))


def _scrub(store: Store) -> None:
    """secure_delete misses the copies that page splits leave behind, and the old pages in the WAL."""
    unfinished = _(
        "Les noms sont retirés du jeu, mais le fichier {path} n’a pas pu être nettoyé : un autre programme "
        "le lit, ou le disque est plein. Le nettoyage reprendra à la prochaine ouverture du jeu."
    ).format(path=store.database.path)
    try:
        store.database.execute("VACUUM")
        busy = store.database.execute("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]
    except StoreError as error:
        raise StoreError(unfinished) from error
    if busy:
        raise StoreError(unfinished)
    store.database.execute("DELETE FROM settings WHERE key = ?", (Setting.SCRUB_DUE,))
