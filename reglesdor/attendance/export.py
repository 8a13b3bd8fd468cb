"""The attendance export: one row per person and game. It names no team, so it cannot be joined to a score."""

from reglesdor.attendance import erasing, records
from reglesdor.attendance.presences import Attendance, Presence, file_bytes
from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.session import Session
from reglesdor.store import DamagedGame, names


def local_attendance(folder: StrPath | None = None) -> Attendance:
    """This laptop's, without the names that are past the retention period."""
    found = Attendance([], [], [])
    with erasing.open_purged(folder) as store:
        edited = names.edited_games(store)  # erasing a game's last name is an edit
        emptied = [each for each in store.session_ids() if each in edited]
        for session_id in dict.fromkeys([*records.named_sessions(store), *store.set_aside_ids(), *emptied]):
            try:
                session = Session.open(store, session_id)
            except DamagedGame as error:
                found.notes.append(Problem("", str(error)))
                continue
            record, rules = session.record, session.game.pack.rules
            present = [each.person for each in records.participants(store, session_id)]
            if record.set_aside or not present:
                day = record.started_at.date()
                row = Presence(
                    "", "", day, record.site, "", "", 0, 0, session_id, session.revision, withdrawn=True
                )
                found.withdrawn.append(row)
                continue
            covered = sum(session.game.explained(rule.number) for rule in rules)
            game = record.started_at.date(), record.site, record.trainer, session.game.pack.title
            found.rows.extend(
                Presence(
                    person.name, person.staff_number, *game, covered, len(rules), session_id, session.revision
                )
                for person in sorted(
                    present, key=lambda person: person.words
                )  # seat order would tell the teams
            )
    return found


def export_attendance(folder: StrPath | None, suffix: str = ".xlsx") -> tuple[bytes, Attendance]:
    attendance = local_attendance(folder)
    if not attendance.rows and not attendance.withdrawn:
        raise UserError(
            "\n".join(
                [_("Aucun nom n’est enregistré : il n’y a rien à exporter."), *map(str, attendance.notes)]
            )
        )
    return file_bytes(attendance.rows + attendance.withdrawn, suffix), attendance
