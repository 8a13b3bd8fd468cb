"""The attendance export: one row per person and game. It names no team, so it cannot be joined to a score."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from reglesdor.attendance import records
from reglesdor.attendance.person import Person
from reglesdor.attendance.staff import staff_number
from reglesdor.errors import UserError
from reglesdor.files import cell_values
from reglesdor.files.cell_values import Column
from reglesdor.files.problems import Problem
from reglesdor.files.table_reader import Cell, Limits, cell_text, read_sheets
from reglesdor.files.table_writer import table_bytes
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.session import Session
from reglesdor.store import DamagedGame, Store

FORMAT_VERSION = 1
LIMITS = Limits(size=50_000_000, unpacked=300_000_000, rows=300_000, cells=5_000_000)


class Presence(NamedTuple):
    name: str
    staff_number: str
    date: date
    site: str
    trainer: str
    pack: str
    rules_covered: int
    rules: int
    session_id: str
    revision: int
    attendance_format: int = FORMAT_VERSION

    @property
    def person(self) -> Person:
        return Person(self.name, self.staff_number)


class Attendance(NamedTuple):
    rows: list[Presence]
    notes: list[Problem]  # what could not be read


_KINDS = {str: "text", int: "int", date: "instant"}
_COLUMNS = [Column(name, _KINDS[kind], "") for name, kind in Presence.__annotations__.items()]
_HEADINGS = {name: (name,) for name in Presence._fields}


def local_attendance(folder: StrPath | None = None) -> Attendance:
    """This laptop's, without the names that are past the retention period."""
    found = Attendance([], [])
    with Store(folder) as store:
        records.purge_expired(store)
        for session_id in records.named_sessions(store):
            try:
                session = Session.open(store, session_id)
            except DamagedGame as error:
                found.notes.append(Problem("", str(error)))
                continue
            record, rules = session.record, session.game.pack.rules
            covered = sum(session.game.explained(rule.number) for rule in rules)
            game = record.started_at.date(), record.site, record.trainer, session.game.pack.title
            present = (each.person for each in records.participants(store, session_id))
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
    if not attendance.rows:
        raise UserError(
            "\n".join(
                [_("Aucun nom n’est enregistré : il n’y a rien à exporter."), *map(str, attendance.notes)]
            )
        )
    return table_bytes(suffix, "attendance", Presence._fields, attendance.rows), attendance


def read_attendance(files: Iterable[tuple[str, bytes]], local: Attendance | None = None) -> Attendance:
    """Exports from any number of laptops. Of each game, only the latest revision counts."""
    rows, notes = (list(local.rows), list(local.notes)) if local else ([], [])
    for name, data in files:
        try:
            rows += _read(name, data)
        except UserError as error:
            reason = _("Fichier non pris en compte. {problem}")
            notes.append(Problem(name, reason.format(problem=Problem.in_file(name, error).reason)))
    latest = {row.session_id: row.revision for row in sorted(rows, key=lambda row: row.revision)}
    return Attendance([row for row in dict.fromkeys(rows) if row.revision == latest[row.session_id]], notes)


def _read(name: str, data: bytes) -> list[Presence]:
    for sheet in read_sheets(data, name, LIMITS, headings=_HEADINGS):
        if header := sheet.find_header(_HEADINGS, required=["attendance_format"]):
            # A row with neither game nor date is a total that somebody added.
            rows = (
                (n, row) for n, row in sheet.records(header) if row.get("session_id") != "" or row.get("date")
            )
            return [_presence(row, name, number, bool(sheet.separator)) for number, row in rows]
    raise UserError(_("{name} : ce n’est pas un export des présences.").format(name=name))


def _presence(row: dict[str, Cell], name: str, number: int, guarded: bool) -> Presence:
    values: dict[str, Any] = {}
    for column in reversed(_COLUMNS):  # the version first
        try:
            value = cell_values.parser(column, guarded)(row[column.name])
            values[column.name] = cell_text(value) if column.kind == "text" else value
        except cell_values.BAD_CELL:
            message = _("{name}, ligne {row} : la colonne {column} est absente ou illisible.")
            raise UserError(message.format(name=name, row=number, column=column.name)) from None
        if values["attendance_format"] > FORMAT_VERSION:
            message = _("{name} vient d’une version plus récente du jeu : mettez-le à jour.")
            raise UserError(message.format(name=name))
    values["date"] = values["date"].date()
    values["staff_number"] = staff_number(values["staff_number"])
    return Presence(**values)
