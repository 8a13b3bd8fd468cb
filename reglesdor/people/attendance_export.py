"""The attendance export: one row per person and session. It names no team, so it joins to no score."""

from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.game import Kind, events
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.people import records, retention, rules_told
from reglesdor.people.attendance_file import Attendance, Presence, file_bytes
from reglesdor.session import Session
from reglesdor.store import DamagedGame, Store, versions
from reglesdor.store.games import State

_INTERRUPTION = 20 * 60  # seconds without any action, after which nobody can say that the room was there


def has_attendance(state: State) -> bool:
    """A session that has no name has a row too, if an earlier export of it may have had some."""
    return bool(state.named or state.erased or state.corrections != versions.NO_CORRECTION)


def local_attendance(folder: StrPath | None = None) -> Attendance:
    """This laptop's, without the names that are past the retention period."""
    found = Attendance([], [], [])
    with retention.open_purged(folder) as store:
        for session_id in (key for key, state in store.states().items() if has_attendance(state)):
            try:
                for row in session_rows(store, session_id):
                    (found.withdrawn if row.withdrawn else found.rows).append(row)
            except DamagedGame as error:
                found.notes.append(Problem("", str(error)))
    return found


def session_rows(store: Store, session_id: str) -> list[Presence]:
    with store.database.snapshot():
        session = Session.open(store, session_id)
        present = [each.person for each in records.participants(store, session_id)]
    record, game = session.record, session.game
    covered = {rule.number: rule.title for rule in game.pack.rules if game.explained(rule.number)}
    nameless = Presence(
        name="",
        staff_number="",
        date=record.started_at.date(),
        site=record.site,
        trainer=record.trainer,
        pack=game.pack.title,
        rules_covered=len(covered),
        rules=len(game.pack.rules),
        session_id=session.id,
        revision=session.revision,
        kind=game.setup.kind.value,
        edition=game.pack.edition.number if game.pack.edition else 0,
        erasures=" ".join(sorted(record.erasures)),
        corrections=record.corrections,
        trainer_entry=record.entry(record.trainer) if record.trainer else "",
        covered=rules_told.covered_cell(covered),
        seconds=round(_length(session)) or None,
    )
    if record.set_aside or not present:
        return [nameless.emptied()]
    return [
        nameless._replace(
            name=who.name,
            staff_number=who.staff_number,
            entry=record.entry(who.name, who.staff_number),
            employer=who.employer,
        )
        for who in sorted(present, key=lambda person: person.words)  # seat order would tell the teams
    ]


def _length(session: Session) -> float:
    """In seconds, without pauses. The board's countdown would leave out the opening and the debrief."""
    if reported := session.game.reported:
        return reported.seconds or 0
    if session.game.setup.kind != Kind.SCREEN:
        return session.game.clock.elapsed
    total, last, paused = 0.0, session.record.started_at.timestamp(), False
    for event in session.log:
        interrupted = isinstance(event, events.ClockRestored) or event.at - last > _INTERRUPTION
        if not paused and not interrupted:
            total += max(0.0, event.at - last)
        last, paused = event.at, isinstance(event, events.Paused)
    return total


def export_attendance(folder: StrPath | None, suffix: str = ".xlsx") -> tuple[bytes, Attendance]:
    attendance = local_attendance(folder)
    if not attendance.rows and not attendance.withdrawn:
        raise UserError(
            "\n".join(
                [_("Aucun nom n’est enregistré : il n’y a rien à exporter."), *map(str, attendance.notes)]
            )
        )
    return file_bytes(attendance.rows + attendance.withdrawn, suffix), attendance
