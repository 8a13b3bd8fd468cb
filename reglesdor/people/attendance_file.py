"""The attendance export's rows: writing them, reading them, and merging several laptops'."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Annotated, Any, NamedTuple

from reglesdor.errors import UserError
from reglesdor.files import row_types
from reglesdor.files.problems import Problem
from reglesdor.files.row_types import Table
from reglesdor.files.tables import Cell, Header, Limits, Sheet, cell_text, sheets_in_turn
from reglesdor.files.writer import TEXT, Workbook, csv_bytes, print_across_a4
from reglesdor.game import Kind
from reglesdor.i18n import _, formatting, ngettext
from reglesdor.people import rules_told
from reglesdor.people.person import Person
from reglesdor.people.staff import staff_number
from reglesdor.store import versions
from reglesdor.store.versions import Order, Version, compare, is_erased

IsGone = Callable[[Person, str, date], bool]  # given who, in which session, on which day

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
    erasures: str = ""  # the entries of those who were erased from the game
    corrections: str = ""  # see store/versions.py, for these three
    entry: str = ""
    trainer_entry: str = ""
    employer: str = ""  # or a status
    covered: str = ""  # the rules' numbers and titles: see rules_told.py
    seconds: int | None = None  # how long the whole session lasted, if that was measured or reported

    @property
    def person(self) -> Person:
        return Person(self.name, self.staff_number, self.employer)

    def emptied(self) -> "Presence":
        """Stands for the game without its names, so that an older export cannot bring them back."""
        nameless = Presence("", "", self.date, self.site, "", "", 0, 0, self.session_id, self.revision)
        return nameless._replace(withdrawn=True, erasures=self.erasures, corrections=self.corrections)

    @property
    def version(self) -> Version:
        facts = {"date": self.date, "site": self.site}
        return Version.counted(self.revision, self.corrections)._replace(facts=facts)


class Attendance(NamedTuple):
    rows: list[Presence]
    notes: list[Problem]  # what could not be read
    withdrawn: list[Presence]


TABLE = Table(Presence, key=("session_id", "name", "staff_number"))
MERGING_COLUMNS = ["attendance_format", "withdrawn", "erasures", "corrections", "entry", "trainer_entry"]
_VERSION = "attendance_format"
_HEADINGS = {name: (name,) for name in Presence._fields}


def file_bytes(rows: Sequence[Presence], suffix: str) -> bytes:
    """A workbook also has them rule by rule, for people to read. That sheet is never read back."""
    if suffix == ".csv":
        return csv_bytes(TABLE.names, rows)
    book = Workbook()
    sheet = book.table("attendance", TABLE.names, rows, text=book.style(TEXT))
    sheet.autofit()
    sheet.repeat_rows(0)
    print_across_a4(sheet)
    rules_told.add_sheet(book, rows)
    return book.finish()


def by_session(rows: Iterable[Presence]) -> dict[str, list[Presence]]:
    sessions = defaultdict[str, list[Presence]](list)
    for row in rows:
        sessions[row.session_id].append(row)
    return sessions


def without(
    rows: Iterable[Presence], is_gone: IsGone, erasures: Mapping[str, set[str]] = {}
) -> list[Presence]:
    """Less these people, and those whose entries are among their session's `erasures`.

    A session that loses somebody says so in its own erasures, so that no other copy brings her back.
    """
    kept: list[Presence] = []
    for session_id, copy in by_session(rows).items():
        marks, gone, left = erasures.get(session_id, set()), set[str](), []
        for row in copy:
            if row.trainer and (
                row.trainer_entry in marks or is_gone(Person(row.trainer), session_id, row.date)
            ):
                gone.add(row.trainer_entry or versions.SOMEBODY)
                row = row._replace(trainer="", trainer_entry="")
            if not row.withdrawn and (row.entry in marks or is_gone(row.person, session_id, row.date)):
                gone.add(row.entry or versions.SOMEBODY)
            else:
                left.append(row)
        left = left or [copy[0].emptied()]
        kept += [row._replace(erasures=" ".join(sorted({*row.erasures.split(), *gone}))) for row in left]
    return kept


def erased_note(name: str, before: Iterable[Presence], after: Iterable[Presence]) -> list[Problem]:
    """A note, if some people were left out because they were erased on this laptop."""
    kept = {(row.session_id, row.person) for row in after}
    gone = {row.person for row in before if not row.withdrawn and (row.session_id, row.person) not in kept}
    said = ngettext(
        "{n} personne effacée sur cet ordinateur n’a pas été reprise.",
        "{n} personnes effacées sur cet ordinateur n’ont pas été reprises.",
        len(gone),
    )
    return [Problem(name, said.format(n=len(gone)))] if gone else []


def read_attendance(
    files: Iterable[tuple[str, bytes]], local: Attendance | None = None, erased: IsGone | None = None
) -> Attendance:
    """Exports from any number of laptops, in any order. Of each game, only the latest copy counts."""
    sources, notes = ([local.rows + local.withdrawn], list(local.notes)) if local else ([], [])
    for name, data in files:
        try:
            rows = read_rows(name, data)
            sources.append(without(rows, erased) if erased else rows)
            empty = [Problem(name, _("Cet export ne contient aucune ligne."))]
            notes += erased_note(name, rows, sources[-1]) if rows else empty
        except UserError as error:
            reason = _("Fichier non pris en compte. {problem}")
            notes.append(Problem(name, reason.format(problem=Problem.in_file(name, error).reason)))
    games = defaultdict[str, dict[object, list[Presence]]](dict)
    for source, rows in enumerate(sources):
        for row in rows:  # one file may hold several copies, if somebody pasted exports together
            copy = source, row.revision, row.corrections, row.erasures
            games[row.session_id].setdefault(copy, []).append(row)
    merged = Attendance([], notes, [])
    for _id, copies in sorted(games.items()):
        _add_game(list(copies.values()), merged)
    merged.rows.sort(key=lambda row: row.date)
    return merged


def _add_game(copies: list[list[Presence]], merged: Attendance) -> None:
    """The copy that ranks highest, less whoever another has erased."""
    kept = max(copies, key=_rank)
    first, rows = (
        kept[0],
        {_who(row): row for row in sorted(kept, key=repr, reverse=True) if not row.withdrawn},
    )
    differ = False
    for other in (copy for copy in copies if copy is not kept):
        unseen = set(other[0].erasures.split()) - set(first.erasures.split())
        if not other[0].corrections and other[0].revision == first.revision:
            unseen.add(versions.SOMEBODY)  # an earlier release did not mark every erasure
        there = {_who(row) for row in other if not row.withdrawn}
        gone = [who for who, row in rows.items() if is_erased(row.entry, unseen, named_there=who in there)]
        guessed = bool(gone) and not (rows[gone[0]].entry and versions.are_entries(unseen))
        differ |= guessed or compare(other[0].version, first.version) is Order.DIVERGED
        rows = {who: row for who, row in rows.items() if who not in gone}
        if is_erased(first.trainer_entry, unseen, named_there=bool(other[0].trainer)):
            rows = {who: row._replace(trainer="") for who, row in rows.items()}
    merged.rows.extend(rows[who] for who in sorted(rows))
    if not rows:
        merged.withdrawn.append(first.emptied())
    if differ:
        game = _("Partie du {day}").format(day=formatting.short_day(first.date))
        reason = _(
            "ses copies diffèrent. La plus avancée compte, sans les personnes effacées dans une autre."
        )
        merged.notes.append(Problem(" · ".join(filter(None, (game, first.site))), reason))


def _rank(copy: list[Presence]) -> tuple[Any, ...]:
    first = copy[0]
    filled = sum(getattr(first, name) != default for name, default in TABLE.defaults.items())
    withdrawn = all(row.withdrawn for row in copy)
    return (
        *first.version.rank(withdrawn=withdrawn),
        len(first.erasures),
        filled,
        len(copy),
        sorted(map(repr, copy)),
    )


def _who(row: Presence) -> tuple[tuple[str, ...], str]:
    return row.person.words, row.person.bare_number


def read_rows(name: str, data: bytes) -> list[Presence]:
    for sheet in sheets_in_turn(data, name, LIMITS, _HEADINGS):
        if header := sheet.find_header(_HEADINGS, required=[_VERSION]):
            rows = list(_presences(sheet, header, name))
            if rows and sheet.separator and _is_cut(data, rows[-1], sheet.separator, header):
                message = _("{name} : la dernière ligne est coupée. Refaites cet export.")
                raise UserError(message.format(name=name))
            return rows
    raise UserError(_("{name} : ce n’est pas un export des présences.").format(name=name))


def _is_cut(data: bytes, last: Presence, separator: str, header: Header) -> bool:
    """A cut inside the last, optional, columns leaves a row that reads well, but lacks cells and its end."""
    unended = data.rpartition(b"\n")[2]
    cells = unended.count(separator.encode()) + 1
    return last.session_id.encode() in unended and cells <= header.columns.get("seconds", 0)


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
            except row_types.BAD_CELL:
                message = _("{name}, ligne {row} : la colonne {column} est absente ou illisible.")
                raise UserError(message.format(name=name, row=number, column=column)) from None
            if values[_VERSION] > FORMAT_VERSION:
                message = _("{name} vient d’une version plus récente du jeu : mettez-le à jour.")
                raise UserError(message.format(name=name))
        yield Presence(**values)


def _parser(column: row_types.Column, guarded: bool) -> Callable[[Cell], Any]:
    if column.kind == "date":
        moment = row_types.parser(column._replace(kind="instant"), guarded)
        return lambda cell: moment(cell).date()
    parse = row_types.parser(column, guarded)
    if column.name == "covered":  # written again, so that a cell that makes no sense is refused here
        return lambda cell: rules_told.covered_cell(rules_told.covered_titles(parse(cell)))
    tidy = staff_number if column.name == "staff_number" else cell_text
    return (lambda cell: tidy(parse(cell))) if column.kind == "text" else parse
