"""What is written: ordinary exports in the shared folder, attendance exports in the other."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

from reglesdor.attendance import presences
from reglesdor.attendance.export import local_attendance
from reglesdor.attendance.person import Person
from reglesdor.errors import UserError
from reglesdor.results.schema import Batch, GameRows
from reglesdor.session import Session
from reglesdor.store import Store
from reglesdor.sync.forgotten import Forgotten
from reglesdor.sync.ledger import Ledger, checksum
from reglesdor.sync.withholding import Withholder

_FIRST_COLUMNS = 12  # those that every version of the game writes


class ResultFiles:
    """pandas is loaded only if there is something to write."""

    suffix = ".zip"

    def __init__(self, store: Store, ledger: Ledger) -> None:
        self._store, self._withholder = store, Withholder(store, ledger.withheld)
        ledger.withheld = self._withholder.withheld

    def withheld(self, session_id: str) -> int:
        return checksum(self._withholder.withheld.get(session_id))

    def gist(self, data: bytes) -> bytes:
        return data

    def write(self, sessions: Sequence[Session]) -> bytes:
        from reglesdor.results.result_set import stored_games

        batch = stored_games(self._store, [session.id for session in sessions])
        if batch.problems:
            raise UserError(batch.problems[0].reason)
        return _zipped(batch._replace(games=list(map(self._withholder.apply, batch.games))))

    def extract(self, data: bytes, name: str, ids: Collection[str], forgotten: Forgotten) -> bytes:
        from reglesdor.results.merge.discovery import Finder
        from reglesdor.results.merge.export_reader import read_export

        def without_names(game: GameRows) -> GameRows:
            row = game.session
            if row.trainer and (Person(row.trainer) in forgotten.people or forgotten.expired(row.date)):
                game = replace(game, session=row._replace(trainer="", names_erased=True))
            return self._withholder.apply(game, forgotten.people)

        finder = Finder()
        finder.add_bytes(name, data)
        batches = list(map(read_export, finder.exports))
        if problems := [*finder.problems, *(each for batch in batches for each in batch.problems)]:
            raise UserError(str(problems[0]))  # written by a later version: it stays as it is
        games = [without_names(game) for game in batches[0].games if game.session.session_id in ids]
        return _zipped(Batch(games, [row for row in batches[0].withdrawn if row.session_id in ids], []))


def _zipped(batch: Batch) -> bytes:
    from reglesdor.results.export.table_files import zip_bytes
    from reglesdor.results.result_set import assemble

    return zip_bytes(assemble(batch))


class AttendanceFiles:
    suffix = ".xlsx"

    def __init__(self, store: Store) -> None:
        self._folder = store.folder

    def withheld(self, session_id: str) -> int:
        return 0

    def gist(self, data: bytes) -> bytes:
        rows = sorted(row[:_FIRST_COLUMNS] for row in presences.read_rows("", data))
        return json.dumps(rows, default=str).encode()

    def write(self, sessions: Sequence[Session]) -> bytes | None:
        ids, attendance = {session.id for session in sessions}, self._attendance
        rows = attendance.rows + attendance.withdrawn
        if attendance.notes and ids - {row.session_id for row in rows}:  # it must not pass for holding them
            raise UserError(attendance.notes[0].reason)
        return self._file(rows, ids)

    def extract(self, data: bytes, name: str, ids: Collection[str], forgotten: Forgotten) -> bytes | None:
        rows, _notes = presences.without_erased(name, presences.read_rows(name, data), forgotten.people)
        return self._file([row.emptied() if forgotten.expired(row.date) else row for row in rows], ids)

    @cached_property
    def _attendance(self) -> presences.Attendance:
        return local_attendance(self._folder)

    def _file(self, rows: list[presences.Presence], ids: Collection[str]) -> bytes | None:
        chosen = list(dict.fromkeys(row for row in rows if row.session_id in ids))
        return presences.file_bytes(chosen, self.suffix) if chosen else None
