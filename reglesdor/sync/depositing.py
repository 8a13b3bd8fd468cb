"""Keeping a folder in step with the database, one file a month.

A file is never changed. Its successor has a new random name, so no two laptops ever write to the same one,
even if one is a clone of the other. The former file goes once every game in it is proved to be in another.
"""

import hashlib
import os
import secrets
import stat
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Protocol

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, read_file, remove_file, remove_leftovers, write_file
from reglesdor.files.zips import damaged
from reglesdor.session import Session
from reglesdor.sharing.layout import make_folder
from reglesdor.store import DamagedGame, Store
from reglesdor.store.revisions import Revision
from reglesdor.sync.forgotten import Forgotten
from reglesdor.sync.ledger import Deposit, Ledger, Mark

_LARGEST_FILE = 300 * MB
_TOKEN_BYTES = 8


class Contents(Protocol):
    """What the files of one folder hold."""

    suffix: str

    def withheld(self, session_id: str) -> int:
        """Changes when a game must be written again, though its revision has not risen."""

    def gist(self, data: bytes) -> bytes:
        """What stays the same when SharePoint stamps a file or Excel saves it. UserError if damaged."""

    def write(self, sessions: Sequence[Session]) -> bytes | None:
        """None if there is nothing to write."""

    def extract(self, data: bytes, name: str, ids: Collection[str], forgotten: Forgotten) -> bytes | None:
        """These games of an earlier file, less the names that have been erased since."""


class Depositor:
    def __init__(self, store: Store, ledger: Ledger, root: Path, contents: Contents) -> None:
        self._store, self._ledger, self._root, self._contents = store, ledger, root, contents
        self._problems: list[str] = []

    def run(self, games: Sequence[Revision]) -> list[str]:
        """Returns why some games or files were left as they are. UserError if nothing can be written."""
        months = defaultdict[str, list[Revision]](list)
        for game in games:
            months[game.month].append(game)
        ledger = self._ledger
        ledger.deposits = [each for each in ledger.deposits if not self._never_arrived(each)]
        for each in ledger.deposits:
            each.current = each.current and each.month in months and self._intact(each)
        ledger.unplayed = {}
        try:
            for month in sorted(months, reverse=True):  # on a slow day, the latest game goes first
                self._bring_up_to_date(month, months[month])
            self._retire_former_files()
        finally:
            ledger.save()
        return self._problems

    def _bring_up_to_date(self, month: str, games: list[Revision]) -> None:
        wanted = {
            game.id: (game.events, game.edits, game.people, self._contents.withheld(game.id))
            for game in games
        }
        if not (deposit := self._holding(month, wanted)):
            sessions = list(filter(None, map(self._sendable, games)))
            wanted = {session.id: wanted[session.id] for session in sessions}
            if not (deposit := self._holding(month, wanted)):
                marks = {each.id: Mark.of(each, *wanted[each.id][2:]) for each in sessions}
                data = self._contents.write(sessions) if sessions else None
                deposit = self._write(Deposit(month, marks), data)
        for each in self._ledger.deposits:
            if each.month == month:
                each.current = each is deposit

    def _holding(self, month: str, wanted: dict[str, tuple[int, int, int, int]]) -> Deposit | None:
        for each in reversed(self._ledger.deposits):
            whole_month = each.month == month and each.privacy is None
            same = whole_month and {key: mark[:4] for key, mark in each.games.items()} == wanted
            if same and (each.current or self._intact(each)):
                return each
        return None

    def _sendable(self, game: Revision) -> Session | None:
        if not (session := self._open(game.id)):
            return None
        begun = session.game.moves or session.game.outcome or session.record.set_aside or session.notes
        if begun or any(game.id in each.games for each in self._ledger.deposits):
            return session
        self._ledger.unplayed[game.id] = game.events  # leaving it would delete it, and nothing could say so
        return None

    def _open(self, session_id: str) -> Session | None:
        try:
            return Session.open(self._store, session_id)
        except DamagedGame as error:
            self._problems.append(str(error))
            return None

    def _write(self, deposit: Deposit, data: bytes | None) -> Deposit:
        self._ledger.deposits.append(deposit)
        if data is not None:
            name = f"{deposit.month}-{secrets.token_hex(_TOKEN_BYTES)}{self._contents.suffix}"
            deposit.path, deposit.digest, deposit.size = f"{name[:4]}/{name}", _digest(data), len(data)
            deposit.gist = self._gist(data) or ""
            self._ledger.save()  # first: a job that is killed must leave no file that erasing cannot find
            path = self._root / deposit.path
            make_folder(path.parent)
            write_file(path, data)
            if not self._intact(deposit):
                raise damaged(name)
        return deposit

    def _never_arrived(self, deposit: Deposit) -> bool:
        return bool(deposit.path) and deposit.modified is None and not self._exists(deposit)

    def _exists(self, deposit: Deposit) -> bool:
        return os.path.lexists(self._root / deposit.path)

    def _intact(self, deposit: Deposit) -> bool:
        """Reads it only if its date has changed, since reading makes OneDrive download it."""
        if not deposit.path:
            return True
        path = self._root / deposit.path
        try:
            found = path.stat()
            if found.st_mtime_ns == deposit.modified and found.st_size == deposit.size:
                return True
            if not stat.S_ISREG(found.st_mode):
                return False
            data = read_file(path, _LARGEST_FILE)
        except (FileNotFoundError, NotADirectoryError):
            return False
        except UserError:
            if deposit.modified is None:  # where nothing can be read back, each try would leave one more file
                raise
            return False
        if same := _digest(data) == deposit.digest or self._gist(data) == deposit.gist:
            deposit.digest, deposit.size, deposit.modified = _digest(data), len(data), found.st_mtime_ns
        return same

    def _gist(self, data: bytes) -> str | None:
        with suppress(UserError):
            return _digest(self._contents.gist(data))
        return None

    def _retire_former_files(self) -> None:
        ledger = self._ledger
        ledger.deposits = [each for each in ledger.deposits if each.current or each.path]
        for year in {PurePosixPath(each.path).parent for each in ledger.deposits if each.path}:
            remove_leftovers(self._root / year)
        if not (former := [each for each in ledger.deposits if not each.current]):
            return
        # A folder that may be written to but not listed gives nothing, and no error.
        listed = [Path(folder, name) for folder, _folders, names in os.walk(self._root) for name in names]
        sent, forgotten = ledger.sent(), Forgotten(self._store)
        for deposit in former:
            own = self._root / deposit.path
            copies = [path for path in listed if own.stem in path.name and path != own]
            try:
                # One that is away is remembered: a half-synced folder, or another stick, may bring it back.
                if self._exists(deposit) or copies:
                    self._retire(deposit, own, copies, sent, forgotten)
            except UserError as error:
                self._problems.append(str(error))

    def _retire(
        self, deposit: Deposit, own: Path, copies: list[Path], sent: dict[str, Mark], forgotten: Forgotten
    ) -> None:
        lost = {key: mark for key, mark in deposit.games.items() if not self._held(key, mark, sent)}
        if lost == deposit.games and deposit.privacy == forgotten.checksum:
            return
        copies = [path for path in copies if _read_if_same(path, deposit) is not None]
        saved = [each for each in self._ledger.deposits if each.privacy == forgotten.checksum]
        if lost and not any(each.games == lost and self._intact(each) for each in saved):
            source = own if self._intact(deposit) else next(iter(copies), own)
            if (data := _read_if_same(source, deposit)) is None:
                return  # what is left of it may be all that there is
            rest = self._contents.extract(data, own.name, lost, forgotten)
            self._write(Deposit(deposit.month, lost, privacy=forgotten.checksum), rest)
        for path in (*copies, own):
            remove_file(path)
        self._ledger.deposits.remove(deposit)

    def _held(self, session_id: str, mark: Mark, sent: dict[str, Mark]) -> bool:
        if session_id not in sent:
            return False
        if mark == sent[session_id]:
            return True
        session = self._open(session_id)
        return session is not None and mark.leads_to(sent[session_id], session)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _read_if_same(path: Path, deposit: Deposit) -> bytes | None:
    with suppress(FileNotFoundError):
        found = path.stat()
        if stat.S_ISREG(found.st_mode) and found.st_size == deposit.size:
            data = read_file(path, _LARGEST_FILE)
            return data if _digest(data) == deposit.digest else None
    return None
