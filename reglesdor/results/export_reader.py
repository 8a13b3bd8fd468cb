"""One export, checked game by game: a bad cell or a lost row costs that game, and is reported."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, timedelta
from functools import cache, partial
from itertools import chain, count, islice, repeat
from typing import Any, NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.files.row_types import BAD_CELL, Column, parser
from reglesdor.files.tables import HEADER_ROWS, Limits, find_header, stream_sheets
from reglesdor.i18n import _, ngettext
from reglesdor.results.discovery import MAX_FILE, MAX_UNPACKED, Export, File, not_an_export
from reglesdor.results.followed_notes import identified
from reglesdor.results.named_rows import game_label, local_day, scoring_responses
from reglesdor.results.schema import FILE_TABLES, FORMAT_VERSION, ROW_COUNTS, Batch, GameRows, SessionRow

_LIMITS = Limits(MAX_FILE, MAX_UNPACKED, rows=1_048_576, columns=16_384, cells=16_000_000)
_SHEET = re.compile(rf"({'|'.join(FILE_TABLES)})(_\d+)?")
_CHUNK = 5000
_VERSION = Column("format_version", "int", "")

Cells = Iterator[Sequence[Any]]


class _Part(NamedTuple):
    """A table of an export, or as much of it as one sheet holds."""

    table: str
    place: str  # the sheet or file, for messages
    rows: Callable[[], Cells]


def _parts(export: Export) -> list[_Part]:
    if file := export.workbook:
        sheets = stream_sheets(file.read(), file.name, _LIMITS, {})
        named = ((_SHEET.fullmatch(sheet.name.strip().lower()), sheet) for sheet in sheets)
        return [_Part(found[1], sheet.name, sheet.rows) for found, sheet in named if found]
    return [
        _Part(table, file.base_name, partial(_csv_rows, table, file)) for table, file in export.tables.items()
    ]


def _csv_rows(table: str, file: File) -> Cells:
    sheets = stream_sheets(
        file.read(), file.base_name, _LIMITS, {name: [name] for name in FILE_TABLES[table].names}
    )
    return chain.from_iterable([sheet.rows() for sheet in sheets])


def read_export(export: Export) -> Batch:
    """The sound games, and why each other one was left out. UserError if the export is unusable."""
    found = _parts(export)
    reader = _Reader(guarded=export.workbook is None)
    for part in found:
        if part.table == "sessions":  # first: it says whether this version can read the rest
            reader.read(part)
    present = {part.table for part in found}
    absent = [name for name in FILE_TABLES if name not in present]
    reader.defaulted += sum(name in ROW_COUNTS for name in absent if name != "notes")  # written only if any
    if missing := [name for name in absent if not FILE_TABLES[name].optional]:
        if "sessions" in missing and len(found) < 2 and (export.workbook or "notes" in export.tables):
            raise UserError(not_an_export())
        raise UserError(_("Export incomplet : il manque {tables}.").format(tables=", ".join(missing)))
    strays = []
    if not any(row.note_count for rows in reader.rows["sessions"].values() for row in rows):
        # Then a sheet or a file called « notes » is somebody's own.
        found = [part for part in found if part.table != "notes"]
        strays = [
            Problem(file.name, not_an_export()) for name, file in export.tables.items() if name == "notes"
        ]
    # The longest tables next, while little else is in memory.
    for part in sorted(found, key=lambda part: part.table not in ("turns", "closing")):
        if part.table != "sessions":
            reader.read(part)
    games, reasons = reader.games()
    withdrawn = list(chain.from_iterable(reader.rows["withdrawn"].values()))
    return Batch(games, withdrawn, strays + [Problem(export.source, reason) for reason in reasons])


@cache
def _parsers(table: str, guarded: bool) -> list[tuple[str, Callable[[Any], Any]]]:
    return [(column.name, parser(column, guarded)) for column in FILE_TABLES[table].columns]


def forget_cells() -> None:
    """The parsers' caches lie scattered among the rows, and would keep their memory from being given back."""
    parser.cache_clear()
    _parsers.cache_clear()


class _Reader:
    def __init__(self, guarded: bool) -> None:
        self.guarded = guarded
        self.defaulted = 0
        self.rows: dict[str, dict[str, list[Any]]] = {
            name: defaultdict(list) for name in FILE_TABLES
        }  # by id
        self.faults: dict[str, str] = {}  # by session id

    def read(self, part: _Part) -> None:
        table, by_id = FILE_TABLES[part.table], self.rows[part.table]
        number, places, rows = _under_header(part)
        self.defaulted += len(table.defaults.keys() - places.keys())
        parsers = _parsers(part.table, self.guarded)
        while chunk := list(islice(rows, _CHUNK)):
            try:
                cells = list(zip(*chunk, strict=True))
                columns = [
                    map(parse, cells[places[name]])
                    if name in places
                    else repeat(table.defaults.get(name), len(chunk))
                    for name, parse in parsers
                ]
                parsed = list(map(table.row, zip(*columns, strict=True)))
            except BAD_CELL:
                parsed = list(map(table.row, self._one_by_one(part, number, places, chunk)))
            for row in parsed:
                by_id[row[0]].append(row)
            number += len(chunk)

    def _one_by_one(
        self, part: _Part, above: int, places: dict[str, int], chunk: list[Sequence[Any]]
    ) -> Iterator[tuple[Any, ...]]:
        table = FILE_TABLES[part.table]
        id_column = table.names[0]
        for number, row in enumerate(chunk, above + 1):
            cells = {name: row[index] if index < len(row) else "" for name, index in places.items()}
            # A row with no id is blank, or a note. If it was a game's, the game's row counts will show it.
            if str(cells[id_column]).strip().lower() in ("", id_column):
                continue
            values = dict.fromkeys(table.names) | table.defaults
            try:
                for column in table.columns:
                    # Rows pasted from an older export leave the later columns blank.
                    if column.name in cells and (
                        cells[column.name] != "" or column.name not in table.defaults
                    ):
                        values[column.name] = parser(column, self.guarded)(cells[column.name])
            except BAD_CELL:
                message = _("{place}, ligne {row}, colonne {column} : la valeur « {value} » ne convient pas.")
                cell = str(cells[column.name])[:40]
                fault = message.format(place=part.place, row=number, column=column.name, value=cell)
                self.faults.setdefault(str(values[id_column]), fault)
            else:
                yield tuple(values.values())

    def games(self) -> tuple[list[GameRows], list[str]]:
        games, labels = [], {}
        for session_id in list(self.rows["sessions"]):
            game = {name: self.rows[name].pop(session_id, []) for name in ("sessions", *ROW_COUNTS)}
            first = game["sessions"][0]
            if session_id not in self.faults:
                try:
                    games.append(self._checked(game))
                except UserError as error:
                    self.faults[session_id] = str(error)
            if session_id in self.faults:
                labels[session_id] = game_label(first)
        message = _("{game} écartée. {cause}")
        reasons = [
            message.format(game=labels.get(key, _("Partie")), cause=fault)
            for key, fault in self.faults.items()
        ]
        if orphans := len({key for name in ROW_COUNTS for key in self.rows[name]} - self.faults.keys()):
            message = ngettext(
                "{n} partie écartée : elle a des lignes dans les autres tables, mais pas dans sessions.",
                "{n} parties écartées : elles ont des lignes dans les autres tables, mais pas dans sessions.",
                orphans,
            )
            reasons.append(message.format(n=orphans))
        return games, reasons

    def _checked(self, tables: dict[str, list[Any]]) -> GameRows:
        for name, rows in tables.items():
            key = FILE_TABLES[name].key
            if (distinct := len(set(map(key, rows)))) < len(rows):
                rows = list(set(rows))
                if distinct < len(rows):
                    raise UserError(_("Des lignes de {table} se contredisent.").format(table=name))
            tables[name] = sorted(rows, key=key)
        (session,) = tables.pop("sessions")
        tables["notes"] = list(map(identified, tables["notes"]))
        if not session.everyone_answers:  # as in every export that is too old to have the table
            tables["responses"] = scoring_responses(tables["answers"])
            session = session._replace(response_count=session.answer_count)
        for name, counter in ROW_COUNTS.items():
            if len(tables[name]) != (expected := getattr(session, counter)):
                message = _("Lignes dans {table} : {found} au lieu de {expected}.")
                raise UserError(message.format(table=name, found=len(tables[name]), expected=expected))
        answered = chain(tables["answers"], tables["closing"], tables["responses"])
        asked = {(row.rule, row.wording) for row in answered}
        rules, cards = {row.rule for row in tables["rules"]}, self.rows["cards"]
        if not all(rule in rules and wording in cards for rule, wording in asked):
            raise UserError(
                _("Une réponse porte sur une règle absente de rules, ou une carte absente de cards.")
            )
        used = [next(iter(cards[wording])) for _rule, wording in asked]
        return GameRows(_dated(session), cards=used, defaulted=self.defaulted, **tables)


def _dated(session: SessionRow) -> SessionRow:
    if abs(offset := session.utc_offset) >= 24 * 60:
        raise UserError(_("Le décalage horaire utc_offset dépasse un jour."))
    if (start := session.started_at).tzinfo is None:  # retyped as the local time
        start = (start - timedelta(minutes=offset)).replace(tzinfo=UTC)
    return session._replace(started_at=start.astimezone(UTC), date=local_day(start, offset))


def _under_header(part: _Part) -> tuple[int, dict[str, int], Cells]:
    """The header's row number, where each column is, and the rows that follow."""
    rows, table = part.rows(), FILE_TABLES[part.table]
    names = table.names
    top = list(islice(rows, HEADER_ROWS))
    if top and tuple(top[0]) == names:
        number, places = 1, dict(zip(names, count()))
    elif header := find_header(top, {name: [name] for name in names}, names[:1]):
        number, places = header.row, header.columns
        for index, name in header.repeated.items():  # an added « Site » does not replace `site`
            if top[number - 1][index] == name != top[number - 1][places[name]]:
                places[name] = index
    elif part.table == "sessions":
        raise UserError(not_an_export())
    else:
        number, places = 0, {}
    if _VERSION.name in places:
        for row in top[number:]:
            with suppress(*BAD_CELL):
                if parser(_VERSION, False)(row[places[_VERSION.name]]) > FORMAT_VERSION:
                    raise UserError(
                        _("Export d’une version plus récente du jeu : mettez-le à jour pour le lire.")
                    )
    # `date` is computed again from the start, so no spreadsheet's way of writing a day can mislead.
    places.pop("date", None)
    known = {*places, *table.defaults, "date"}
    if missing := [name for name in names if name not in known]:
        message = _("Colonnes manquantes dans {place} : {columns}.")
        raise UserError(message.format(place=part.place, columns=", ".join(missing)))
    return number, places, chain(top[number:], rows)
