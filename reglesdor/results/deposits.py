"""What the files hold: ordinary exports in the shared folder, attendance exports in the other."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace

from reglesdor.errors import UserError
from reglesdor.i18n import labels
from reglesdor.people import attendance_file
from reglesdor.people.attendance_export import session_rows
from reglesdor.people.attendance_file import IsGone
from reglesdor.people.person import Person
from reglesdor.results.copies import version_of
from reglesdor.results.named_rows import add_session
from reglesdor.results.schema import Batch, GameRows, SessionRow, WithdrawnRow
from reglesdor.session import Session
from reglesdor.sharing.ledger import Mark
from reglesdor.sharing.send import Erasures
from reglesdor.store import Store, versions

_FIRST_COLUMNS = 12  # those that every version of the game writes


class ResultFiles:
    """No typed team name, and no note that waits. pandas is loaded only if there is something to do."""

    suffix = ".zip"

    def write(self, store: Store, sessions: Sequence[Session]) -> bytes:
        batch = Batch([], [], [])
        for session in sessions:
            add_session(batch, session)
        waiting = {(each.id, note.rule, note.text) for each in sessions for note in each.waiting_notes}
        return _zipped(batch._replace(games=[_for_sharing(game, waiting) for game in batch.games]))

    def read(self, data: bytes, name: str) -> dict[str, Mark]:
        batch = unzipped(data, name)
        rows: list[SessionRow | WithdrawnRow] = [*(game.session for game in batch.games), *batch.withdrawn]
        return {
            row.session_id: Mark(row.revision, version_of(row).corrections, row.erasures, history=row.history)
            for row in rows
        }

    def rewrite(
        self, data: bytes, name: str, ids: Collection[str], is_gone: IsGone, erasures: Erasures
    ) -> bytes | None:
        def without_trainer(game: GameRows) -> GameRows:
            row = game.session
            marked = row.trainer_entry in erasures.get(row.session_id, ())
            if not row.trainer or not (
                marked or is_gone(Person(row.trainer), row.session_id, row.date.date())
            ):
                return game
            marks = " ".join(sorted({*row.erasures.split(), row.trainer_entry or versions.SOMEBODY}))
            return replace(game, session=row._replace(trainer="", trainer_entry="", erasures=marks))

        before = unzipped(data, name)
        games = [
            _for_sharing(without_trainer(game)) for game in before.games if game.session.session_id in ids
        ]
        after = Batch(games, [row for row in before.withdrawn if row.session_id in ids], [])
        return None if after == before else _zipped(after)

    def gist(self, data: bytes) -> bytes:
        return data


def _for_sharing(game: GameRows, waiting: Collection[tuple[object, ...]] = ()) -> GameRows:
    colours = labels.default_team_names()
    teams = [row._replace(team=colours[row.seat]) for row in game.teams]
    notes = [row for row in game.notes if row[:3] not in waiting]
    held_back = game.session.notes_waiting + len(game.notes) - len(notes)
    session = game.session._replace(note_count=len(notes), notes_waiting=held_back)
    return replace(game, session=session, teams=teams, notes=notes)


def _zipped(batch: Batch) -> bytes:
    from reglesdor.results.export import zip_bytes
    from reglesdor.results.result_set import assemble

    return zip_bytes(assemble(batch))


def unzipped(data: bytes, name: str) -> Batch:
    from reglesdor.results.discovery import Finder
    from reglesdor.results.export_reader import read_export

    finder = Finder()
    finder.add_bytes(name, data)
    batches = list(map(read_export, finder.exports))
    if problems := [*finder.problems, *(each for batch in batches for each in batch.problems)]:
        raise UserError(str(problems[0]))
    return batches[0]


class AttendanceFiles:
    suffix = ".xlsx"

    def write(self, store: Store, sessions: Sequence[Session]) -> bytes:
        return attendance_file.file_bytes(
            [row for each in sessions for row in session_rows(store, each.id)], ".xlsx"
        )

    def read(self, data: bytes, name: str) -> dict[str, Mark]:
        rows = attendance_file.read_rows(name, data)
        return {row.session_id: Mark(row.revision, row.corrections, row.erasures) for row in rows}

    def rewrite(
        self, data: bytes, name: str, ids: Collection[str], is_gone: IsGone, erasures: Erasures
    ) -> bytes | None:
        before = attendance_file.read_rows(name, data)
        after = attendance_file.without((row for row in before if row.session_id in ids), is_gone, erasures)
        return None if set(after) == set(before) else attendance_file.file_bytes(after, ".xlsx")

    def gist(self, data: bytes) -> bytes:
        rows = sorted(row[:_FIRST_COLUMNS] for row in attendance_file.read_rows("", data))
        return json.dumps(rows, default=str).encode()
