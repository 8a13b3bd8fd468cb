"""The attendance export: one row per person and session. It names no team, so it joins to no score."""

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
            nameless = _nameless(session)._replace(erasures=" ".join(names.erasures(store, session_id)))
            present = [each.person for each in records.participants(store, session_id)]
            if session.record.set_aside or not present:
                found.withdrawn.append(nameless.emptied())
                continue
            for person in sorted(present, key=lambda person: person.words):  # seat order would tell the teams
                found.rows.append(nameless._replace(name=person.name, staff_number=person.staff_number))
    return found


def _nameless(session: Session) -> Presence:
    record, game = session.record, session.game
    return Presence(
        name="",
        staff_number="",
        date=record.started_at.date(),
        site=record.site,
        trainer=record.trainer,
        pack=game.pack.title,
        rules_covered=sum(game.explained(rule.number) for rule in game.pack.rules),
        rules=len(game.pack.rules),
        session_id=session.id,
        revision=session.revision,
        kind=game.setup.kind.value,
        edition=game.pack.edition.number if game.pack.edition else 0,
    )


def export_attendance(folder: StrPath | None, suffix: str = ".xlsx") -> tuple[bytes, Attendance]:
    attendance = local_attendance(folder)
    if not attendance.rows and not attendance.withdrawn:
        raise UserError(
            "\n".join(
                [_("Aucun nom n’est enregistré : il n’y a rien à exporter."), *map(str, attendance.notes)]
            )
        )
    return file_bytes(attendance.rows + attendance.withdrawn, suffix), attendance
