"""Keeping a shared folder in step with the database.

A file holds some sessions of one month, and is never changed. Its successor has a new name, so no two laptops
write to the same one. The former file goes once each session in it is proved to be in another.

A name bears the laptop's code, which a copy or a replacement of the laptop shares. So each finds the others'
files, learns their erasures from them, and takes its own erasures out of them.
"""

import hashlib
import os
import re
import secrets
import stat
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path, PurePosixPath
from typing import Protocol
from zlib import crc32

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, read_file, remove_file, remove_leftovers, write_file
from reglesdor.files.zips import damaged
from reglesdor.i18n import _
from reglesdor.jobs import progressed
from reglesdor.people import retention
from reglesdor.people.attendance_export import has_attendance
from reglesdor.people.attendance_file import IsGone
from reglesdor.people.erased import Erased
from reglesdor.people.person import Person
from reglesdor.session import Session
from reglesdor.sharing.layout import make_folder
from reglesdor.sharing.ledger import RESULTS, Deposit, Ledger, Mark, States
from reglesdor.store import DamagedGame, Setting, Store, names, versions
from reglesdor.store.games import SYNTHETIC_PREFIX, State

SESSIONS_A_FILE = 30  # so that sending one costs the same however many there are
_LARGEST_FILE = 300 * MB
_FILE_NAME = re.compile(r"(?P<month>\d{4}-\d\d)-(?:(?P<laptop>[0-9a-f]{8})-|[0-9a-f]{8})[0-9a-f]{8}")
_ENCRYPTED = b"\xd0\xcf\x11\xe0"  # how a workbook begins once a sensitivity label has wrapped it

Erasures = Mapping[str, set[str]]  # by session


class Contents(Protocol):
    """What the files of one folder hold."""

    suffix: str

    def write(self, store: Store, sessions: Sequence[Session]) -> bytes: ...

    def read(self, data: bytes, name: str) -> dict[str, Mark]:
        """UserError if it is damaged, or comes from a later version."""

    def rewrite(
        self, data: bytes, name: str, ids: Collection[str], is_gone: IsGone, erasures: Erasures
    ) -> bytes | None:
        """These sessions of a file, less the people who are gone. None if that would change nothing."""

    def gist(self, data: bytes) -> bytes:
        """What stays the same when SharePoint stamps a file or Excel saves it. UserError if damaged."""


def states_for(store: Store, part: str, ledger: Ledger) -> States:
    """The sessions that belong in that folder."""
    states = {
        key: state
        for key, state in store.states().items()
        if not key.startswith(SYNTHETIC_PREFIX) and (part == RESULTS or has_attendance(state))
    }
    elsewhere = {key for each in ledger.deposits for key, mark in each.games.items() if mark.history}
    for key in elsewhere & states.keys():
        with suppress(DamagedGame):
            states[key] = states[key]._replace(history=store.copy_of(key).version.history)
    return states


def privacy(store: Store) -> int:
    """Changes with every erasure, and as the retention period moves on."""
    erasures = sum(map(len, names.erasures(store).values()))
    return crc32(ascii((len(names.erased(store)), erasures, retention.believed_span(store))).encode())


def needs_scrubbing(deposit: Deposit, states: States, erasures: int) -> bool:
    """It holds a session that this laptop would not write so, and there has been an erasure since."""
    concerned = deposit.games.keys() if deposit.own else deposit.games.keys() & states.keys()
    return deposit.privacy != erasures and bool(concerned - deposit.exact(states))


class Sender:
    def __init__(self, store: Store, ledger: Ledger, part: str, root: Path, contents: Contents) -> None:
        self._store, self._ledger, self._part, self._root = store, ledger, part, root
        self._contents = contents
        self._states = states_for(store, part, ledger)
        self._problems: list[str] = []

    def run(self) -> list[str]:
        """Returns why some sessions or files were left as they are. UserError if nothing can be written."""
        try:
            self._look_at_known_files()
            self._look_for_others()
            self._learn_erasures()
            replaced = self._send()
            self._retire(replaced)
        finally:
            self._ledger.save()
        return self._problems

    def _look_at_known_files(self) -> None:
        """One of its own that is away is remembered: a half-synced folder may bring it back."""
        ledger = self._ledger
        ledger.deposits = [
            each for each in ledger.deposits if (each.own and each.modified is not None) or self._exists(each)
        ]
        for each in ledger.deposits:
            each.current = self._is_intact(each)
        for year in {PurePosixPath(each.path).parent for each in ledger.deposits}:
            remove_leftovers(self._root / year)

    def _look_for_others(self) -> None:
        ledger, months = self._ledger, {state.month for state in self._states.values()}
        paths = {each.path for each in ledger.deposits}
        by_name = {PurePosixPath(each.path).stem: each for each in ledger.deposits}
        code, unread = self._store.setting(Setting.LAPTOP), False
        # A folder that may be written to but not listed gives nothing, and no error.
        for path in [Path(folder, name) for folder, _folders, files in os.walk(self._root) for name in files]:
            named, place = _FILE_NAME.match(path.stem), path.relative_to(self._root).as_posix()
            if not named or place in paths or path.suffix != self._contents.suffix:
                continue
            progressed()
            try:
                if original := by_name.get(named[0]):
                    self._adopt_duplicate(path, place, original)
                elif named[0] == path.stem and (
                    named["laptop"] == code
                    if named["laptop"]
                    else ledger.inheriting and named["month"] in months
                ):
                    self._adopt(
                        path, Deposit(named["month"], {}, place, own=ledger.inheriting), bool(named["laptop"])
                    )
            except (UserError, FileNotFoundError):  # on its way, or encrypted: it is tried again next time
                unread = True
        ledger.inheriting &= unread

    def _adopt_duplicate(self, path: Path, place: str, original: Deposit) -> None:
        """A « conflicted copy » goes when its original does. One that somebody has worked on is hers."""
        if path.stat().st_size == original.size and _digest(_read(path)) == original.digest:
            self._ledger.deposits.append(
                replace(original, path=place, modified=path.stat().st_mtime_ns, current=True)
            )

    def _adopt(self, path: Path, deposit: Deposit, has_our_code: bool) -> None:
        deposit.games = self._contents.read(data := _read(path), path.name)
        if has_our_code or any(map(self._store.exists, deposit.games)):
            self._describe(deposit, data)
            deposit.modified, deposit.current = path.stat().st_mtime_ns, True
            self._ledger.deposits.append(deposit)

    def _learn_erasures(self) -> None:
        """From a copy of this laptop, or from its own files after a repair. Before anything is written."""
        known = names.erasures(self._store)
        for key, mark in (each for deposit in self._ledger.deposits for each in deposit.games.items()):
            unseen = [each for each in mark.erasures.split() if each not in known.get(key, ())]
            if (entries := [each for each in unseen if versions.are_entries([each])]) and self._store.exists(
                key
            ):
                names.erase_from(self._store, key, lambda _anybody: False, entries)
                self._store.note_deleted_text(Setting.ERASURE_DUE)
        self._states = states_for(self._store, self._part, self._ledger)

    def _send(self) -> list[Deposit]:
        """Writes the sessions that the folder lacks, with their neighbours, whose files it returns."""
        states, ledger = self._states, self._ledger
        ledger.unplayed, unsent, replaced = {}, defaultdict[str, list[Session]](list), []
        for session in self._sendable(states.keys() - ledger.sent(states)):
            unsent[states[session.id].month].append(session)
        elsewhere = ledger.sent(states) | {each.id for sessions in unsent.values() for each in sessions}
        for deposit in (each for each in ledger.deposits if each.current and each.own):
            exact = deposit.exact(states)
            has_room = deposit.month in unsent and len(deposit.games) == len(exact) < SESSIONS_A_FILE
            if exact and (has_room or deposit.outdated(states) & elsewhere):
                replaced.append(deposit)
        for session in self._sendable({key for each in replaced for key in each.exact(states)}):
            unsent[states[session.id].month].append(session)
        for month, sessions in sorted(unsent.items(), reverse=True):  # on a slow day, the latest goes first
            sessions.sort(key=lambda session: (session.record.started_at, session.id))
            for start in range(0, len(sessions), SESSIONS_A_FILE):
                some = sessions[start : start + SESSIONS_A_FILE]
                marks = {each.id: _mark(each, states[each.id]) for each in some}
                self._write(Deposit(month, marks, ""), self._contents.write(self._store, some))
        return replaced

    def _sendable(self, ids: Iterable[str]) -> Iterable[Session]:
        for session_id in ids:
            try:
                session = Session.open(self._store, session_id)
            except DamagedGame as error:
                self._problems.append(str(error))
                continue
            begun = session.took_place or session.game.outcome or session.record.set_aside
            if begun or any(session_id in each.games for each in self._ledger.deposits):
                yield session
            else:  # leaving it would delete it, and nothing could then say so
                self._ledger.unplayed[session_id] = self._states[session_id].checksum

    def _retire(self, replaced: list[Deposit]) -> None:
        states, erasures, deposits = self._states, privacy(self._store), self._ledger.deposits
        sent = self._ledger.sent(states, apart_from=replaced)
        for deposit in list(deposits):
            superseded = deposit.outdated(states)
            if deposit in replaced or not deposit.current:
                superseded |= deposit.exact(states)
            kept = deposit.games.keys() - (superseded & sent)
            if len(kept) < len(deposit.games) or needs_scrubbing(deposit, states, erasures):
                try:
                    self._keep_only(deposit, kept, erasures)
                except UserError as error:
                    message = _("{name} n’a pas pu être refait, et peut garder des noms effacés. {problem}")
                    self._problems.append(message.format(name=deposit.path, problem=error))

    def _keep_only(self, deposit: Deposit, kept: set[str], erasures: int) -> None:
        """What only this file holds goes to a new one, less the people who are gone."""
        path = self._root / deposit.path
        progressed()
        if not self._exists(deposit) or (kept and not deposit.current):
            return  # what is left of a spoilt file may be all that there is
        if kept:
            erased, expired = Erased(self._store), retention.believed_span(self._store)

            def is_gone(person: Person, session_id: str, day: date) -> bool:
                ours = deposit.own or self._store.exists(session_id)
                return ours and (expired.holds(day) or erased.covers(person, session_id, day))

            rest = self._contents.rewrite(_read(path), path.name, kept, is_gone, names.erasures(self._store))
            if rest is None:
                deposit.privacy = erasures
                return
            marks = {key: deposit.games[key] for key in kept}
            self._write(Deposit(deposit.month, marks, "", own=deposit.own, privacy=erasures), rest)
        remove_file(path)
        self._ledger.deposits.remove(deposit)

    def _write(self, deposit: Deposit, data: bytes) -> None:
        progressed()
        name = f"{deposit.month}-{self._store.laptop_code()}-{secrets.token_hex(4)}{self._contents.suffix}"
        deposit.path = f"{name[:4]}/{name}"
        self._describe(deposit, data)
        self._ledger.deposits.append(deposit)
        self._ledger.save()  # first: a job that is killed must leave no file that is not known for ours
        make_folder((self._root / deposit.path).parent)
        write_file(self._root / deposit.path, data)
        deposit.current = self._is_intact(deposit)
        if not deposit.current:
            raise damaged(name)

    def _describe(self, deposit: Deposit, data: bytes) -> None:
        deposit.digest, deposit.size, deposit.gist = _digest(data), len(data), self._gist(data) or ""

    def _exists(self, deposit: Deposit) -> bool:
        return os.path.lexists(self._root / deposit.path)

    def _is_intact(self, deposit: Deposit) -> bool:
        """Reads it only if its date has changed, since reading makes OneDrive download it."""
        path = self._root / deposit.path
        progressed()
        try:
            found = path.stat()
            if found.st_mtime_ns == deposit.modified and found.st_size == deposit.size:
                return True
            data = _read(path)
        except (FileNotFoundError, NotADirectoryError):
            return False
        except UserError:
            if deposit.modified is None:  # where nothing can be read back, each try would leave one more file
                raise
            return False
        same = (
            _digest(data) == deposit.digest or data.startswith(_ENCRYPTED) or self._gist(data) == deposit.gist
        )
        if same:
            deposit.digest, deposit.size, deposit.modified = _digest(data), len(data), found.st_mtime_ns
        return same

    def _gist(self, data: bytes) -> str | None:
        with suppress(UserError):
            return _digest(self._contents.gist(data))
        return None


def _mark(session: Session, state: State) -> Mark:
    return Mark(
        session.revision, session.record.corrections, " ".join(session.record.erasures), state.checksum
    )


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _read(path: Path) -> bytes:
    if not stat.S_ISREG(path.stat().st_mode):  # a pipe would never finish opening
        raise damaged(path.name)
    return read_file(path, _LARGEST_FILE)
