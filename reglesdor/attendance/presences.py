"""The attendance export's rows: writing them, reading them, and merging several laptops'."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from datetime import date
from itertools import chain
from typing import Annotated, Any, NamedTuple

from reglesdor.attendance.person import Person
from reglesdor.attendance.staff import staff_number
from reglesdor.errors import UserError
from reglesdor.files import cell_values
from reglesdor.files.headings import Header
from reglesdor.files.problems import Problem
from reglesdor.files.row_types import Table
from reglesdor.files.table_reader import Cell, Limits, Sheet, cell_text, read_sheets
from reglesdor.files.table_writer import table_bytes
from reglesdor.game import Kind
from reglesdor.i18n import _, formatting, ngettext

FORMAT_VERSION = 1  # raised only when a column changes meaning
LIMITS = Limits(size=50_000_000, unpacked=300_000_000, rows=300_000, cells=5_000_000)


class Presence(NamedTuple):
    """A new column goes last, with the default that exports from before it are read with."""

    name: str
    staff_number: str
    date: Annotated[date, "date", ""]
    site: str
    trainer: str
    pack: str
    rules_covered: int
    rules: int
    session_id: Annotated[str, "id", ""]
    revision: int
    attendance_format: int = FORMAT_VERSION
    withdrawn: bool = False  # the one, nameless, row of a game that was set aside or has no name left
    kind: Annotated[str, Kind, ""] = Kind.SCREEN.value
    edition: int = 0  # none
    erasures: str = ""  # a random mark for each participant who was erased from the game

    @property
    def person(self) -> Person:
        return Person(self.name, self.staff_number)

    def emptied(self) -> "Presence":
        """Stands for the game without its names, so that an older export cannot bring them back."""
        nameless = Presence("", "", self.date, self.site, "", "", 0, 0, self.session_id, self.revision)
        return nameless._replace(withdrawn=True, erasures=self.erasures)


class Attendance(NamedTuple):
    rows: list[Presence]
    notes: list[Problem]  # what could not be read
    withdrawn: list[Presence]


TABLE = Table(Presence, key=("session_id", "name", "staff_number"))
_VERSION = "attendance_format"
_HEADINGS = {name: (name,) for name in Presence._fields}


def file_bytes(rows: Sequence[Presence], suffix: str) -> bytes:
    return table_bytes(suffix, "attendance", TABLE.names, rows)


def without_erased(
    name: str, rows: list[Presence], erased: Container[Person], entered: Container[tuple[str, Person]] = ()
) -> tuple[list[Presence], list[Problem]]:
    """A file's rows, less the people who were erased on this laptop, and a note if there are any.

    `entered` holds this laptop's own games and people: somebody who was erased may have come again.
    """
    foreign = {row for row in rows if not row.withdrawn and (row.session_id, row.person) not in entered}
    gone = {person for person in {row.person for row in foreign} if person in erased}
    rows = [row.emptied() if row in foreign and row.person in gone else row for row in rows]
    trainers = {trainer for trainer in {row.trainer for row in rows} if trainer and Person(trainer) in erased}
    rows = [row._replace(trainer="") if row.trainer in trainers else row for row in rows]
    said = ngettext(
        "{n} personne effacée sur cet ordinateur n’a pas été reprise.",
        "{n} personnes effacées sur cet ordinateur n’ont pas été reprises.",
        len(gone),
    )
    notes = [Problem(name, said.format(n=len(gone)))] if gone else []
    return rows, notes


def read_attendance(
    files: Iterable[tuple[str, bytes]], local: Attendance | None = None, erased: Container[Person] = ()
) -> Attendance:
    """Exports from any number of laptops, in any order. Of each game, only the latest revision counts."""
    sources, notes = ([local.rows + local.withdrawn], list(local.notes)) if local else ([], [])
    entered = {(row.session_id, row.person) for row in local.rows} if local else set()
    for name, data in files:
        try:
            rows, said = without_erased(name, read_rows(name, data), erased, entered)
            sources.append(rows)
            notes += said if rows else [Problem(name, _("Cet export ne contient aucune ligne."))]
        except UserError as error:
            reason = _("Fichier non pris en compte. {problem}")
            notes.append(Problem(name, reason.format(problem=Problem.in_file(name, error).reason)))
    games = defaultdict[str, dict[tuple[int, int], list[Presence]]](dict)
    for source, rows in enumerate(sources):
        for row in rows:
            games[row.session_id].setdefault((row.revision, source), []).append(row)
    merged = Attendance([], notes, [])
    for _id, copies in sorted(games.items()):
        highest = max(copies)[0]
        latest = [rows for (revision, _source), rows in copies.items() if revision == highest]
        _add_game(latest, _with_other_erasures(copies.values(), latest), merged)
    merged.rows.sort(key=lambda row: row.date)
    return merged


def _with_other_erasures(
    copies: Iterable[list[Presence]], latest: list[list[Presence]]
) -> list[list[Presence]]:
    """A cloned laptop may reach a higher revision without having seen an erasure."""
    seen = {mark for copy in latest for mark in copy[0].erasures.split()}
    return [copy for copy in copies if not seen.issuperset(copy[0].erasures.split())]


def _add_game(latest: list[list[Presence]], erasing: list[list[Presence]], merged: Attendance) -> None:
    """A name that one copy lacks may have been erased there, so only those that all copies hold count."""
    rows = sorted(
        (row for copy in latest for row in copy), key=lambda row: (_defaulted(row), row.trainer, row)
    )
    copies = latest + erasing
    who = {row: (person.words, person.bare_number) for row in chain(*copies) for person in [row.person]}
    people = [{who[row] for row in copy if not row.withdrawn} for copy in copies]
    everywhere = set.intersection(*people)
    kept = {who[row]: row for row in reversed(rows) if who[row] in everywhere}
    merged.rows.extend(kept[each] for each in sorted(kept))
    if not kept:
        merged.withdrawn.append(rows[0].emptied())
    if any(each != everywhere for each in people) or len({(row.date, row.site) for row in rows}) > 1:
        game = _("Partie du {day}").format(day=formatting.short_day(rows[0].date))
        reason = _("ses copies diffèrent. Seules comptent les personnes qui figurent dans chacune.")
        merged.notes.append(Problem(" · ".join(filter(None, (game, rows[0].site))), reason))


def _defaulted(row: Presence) -> int:
    """Higher for a copy from an export that was too old to have some columns."""
    return sum(getattr(row, name) == default for name, default in TABLE.defaults.items())


def read_rows(name: str, data: bytes) -> list[Presence]:
    for sheet in read_sheets(data, name, LIMITS, headings=_HEADINGS):
        if header := sheet.find_header(_HEADINGS, required=[_VERSION]):
            return list(_presences(sheet, header, name))
    raise UserError(_("{name} : ce n’est pas un export des présences.").format(name=name))


def _presences(sheet: Sheet, header: Header, name: str) -> Iterator[Presence]:
    columns = sorted(TABLE.columns, key=lambda column: column.name != _VERSION)  # the version first
    parsers = {column.name: _parser(column, bool(sheet.separator)) for column in columns}
    later = TABLE.defaults.keys() - {_VERSION}
    for number, cells in sheet.records(header):
        if cells.get("session_id") == "" and not cells.get("date"):  # a total that somebody added
            continue
        values: dict[str, Any] = {}
        for column, parse in parsers.items():
            try:
                if column not in later or cells.get(column, "") != "":
                    values[column] = parse(cells[column])
            except cell_values.BAD_CELL:
                message = _("{name}, ligne {row} : la colonne {column} est absente ou illisible.")
                raise UserError(message.format(name=name, row=number, column=column)) from None
            if values[_VERSION] > FORMAT_VERSION:
                message = _("{name} vient d’une version plus récente du jeu : mettez-le à jour.")
                raise UserError(message.format(name=name))
        yield Presence(**values)


def _parser(column: cell_values.Column, guarded: bool) -> Callable[[Cell], Any]:
    if column.kind == "date":
        moment = cell_values.parser(column._replace(kind="instant"), guarded)
        return lambda cell: moment(cell).date()
    parse = cell_values.parser(column, guarded)
    tidy = staff_number if column.name == "staff_number" else cell_text
    return (lambda cell: tidy(parse(cell))) if column.kind == "text" else parse
