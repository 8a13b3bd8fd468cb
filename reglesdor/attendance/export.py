"""The attendance export: one row per person and game. It names no team, so it cannot be joined to a score."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from reglesdor.attendance import erasing, records
from reglesdor.attendance.person import Person
from reglesdor.attendance.staff import staff_number
from reglesdor.errors import UserError
from reglesdor.files import cell_values
from reglesdor.files.problems import Problem
from reglesdor.files.row_types import Table
from reglesdor.files.table_reader import Cell, Limits, cell_text, read_sheets
from reglesdor.files.table_writer import table_bytes
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.session import Session
from reglesdor.store import DamagedGame

FORMAT_VERSION = 1  # raised only when a column changes meaning
LIMITS = Limits(size=50_000_000, unpacked=300_000_000, rows=300_000, cells=5_000_000)


class Presence(NamedTuple):
    """A new column goes last, with the default that exports from before it are read with."""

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
    withdrawn: bool = False  # the one, nameless, row of a game that was set aside

    @property
    def person(self) -> Person:
        return Person(self.name, self.staff_number)


class Attendance(NamedTuple):
    rows: list[Presence]
    notes: list[Problem]  # what could not be read
    withdrawn: list[Presence]


_TABLE = Table(Presence, key=("session_id", "name", "staff_number"))
_VERSION = "attendance_format"
_HEADINGS = {name: (name,) for name in Presence._fields}


def local_attendance(folder: StrPath | None = None) -> Attendance:
    """This laptop's, without the names that are past the retention period."""
    found = Attendance([], [], [])
    with erasing.open_purged(folder) as store:
        for session_id in dict.fromkeys([*records.named_sessions(store), *store.set_aside_ids()]):
            try:
                session = Session.open(store, session_id)
            except DamagedGame as error:
                found.notes.append(Problem("", str(error)))
                continue
            record, rules = session.record, session.game.pack.rules
            if record.set_aside:
                day = record.started_at.date()
                row = Presence(
                    "", "", day, record.site, "", "", 0, 0, session_id, session.revision, withdrawn=True
                )
                found.withdrawn.append(row)
                continue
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
    if not attendance.rows and not attendance.withdrawn:
        raise UserError(
            "\n".join(
                [_("Aucun nom n’est enregistré : il n’y a rien à exporter."), *map(str, attendance.notes)]
            )
        )
    return table_bytes(suffix, "attendance", _TABLE.names, attendance.rows + attendance.withdrawn), attendance


def read_attendance(files: Iterable[tuple[str, bytes]], local: Attendance | None = None) -> Attendance:
    """Exports from any number of laptops. Of each game, only the latest revision counts."""
    rows, notes = (local.rows + local.withdrawn, list(local.notes)) if local else ([], [])
    for name, data in files:
        try:
            rows += _read(name, data)
        except UserError as error:
            reason = _("Fichier non pris en compte. {problem}")
            notes.append(Problem(name, reason.format(problem=Problem.in_file(name, error).reason)))
    latest = {row.session_id: row.revision for row in sorted(rows, key=lambda row: row.revision)}
    copies = defaultdict[object, list[Presence]](list)
    for row in rows:
        if row.revision == latest[row.session_id]:
            copies[_TABLE.key(row)].append(row)
    kept = [min(same, key=_defaulted) for same in copies.values()]
    return Attendance(
        [row for row in kept if not row.withdrawn], notes, [row for row in kept if row.withdrawn]
    )


def _defaulted(row: Presence) -> int:
    """Higher for a copy from an export that was too old to have some columns."""
    return sum(getattr(row, name) == default for name, default in _TABLE.defaults.items())


def _read(name: str, data: bytes) -> list[Presence]:
    for sheet in read_sheets(data, name, LIMITS, headings=_HEADINGS):
        if header := sheet.find_header(_HEADINGS, required=[_VERSION]):
            # A row with neither game nor date is a total that somebody added.
            rows = (
                (n, row) for n, row in sheet.records(header) if row.get("session_id") != "" or row.get("date")
            )
            return [_presence(row, name, number, bool(sheet.separator)) for number, row in rows]
    raise UserError(_("{name} : ce n’est pas un export des présences.").format(name=name))


def _presence(row: dict[str, Cell], name: str, number: int, guarded: bool) -> Presence:
    values: dict[str, Any] = {}
    for column in sorted(_TABLE.columns, key=lambda column: column.name != _VERSION):  # the version first
        if column.name in _TABLE.defaults.keys() - {_VERSION} and row.get(column.name, "") == "":
            continue
        try:
            value = cell_values.parser(column, guarded)(row[column.name])
            values[column.name] = cell_text(value) if column.kind == "text" else value
        except cell_values.BAD_CELL:
            message = _("{name}, ligne {row} : la colonne {column} est absente ou illisible.")
            raise UserError(message.format(name=name, row=number, column=column.name)) from None
        if values[_VERSION] > FORMAT_VERSION:
            message = _("{name} vient d’une version plus récente du jeu : mettez-le à jour.")
            raise UserError(message.format(name=name))
    values["date"] = values["date"].date()
    values["staff_number"] = staff_number(values["staff_number"])
    return Presence(**values)
