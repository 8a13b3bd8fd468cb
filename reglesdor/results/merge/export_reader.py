"""One export, checked game by game: a bad cell or a lost row costs that game, and is reported."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, timedelta
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from reglesdor.errors import UserError
from reglesdor.files.cell_values import BAD_CELL, Column, parser
from reglesdor.files.table_reader import Sheet
from reglesdor.i18n import _, ngettext
from reglesdor.results.merge.discovery import Export, not_an_export
from reglesdor.results.merge.export_tables import Grid, Rows, grids
from reglesdor.results.named_rows import GameRows, Row, local_day
from reglesdor.results.schema import FORMAT_VERSION, ROW_COUNTS, TABLES

_HEADER_ROWS = 50
_CHUNK = 5000
_VERSION = Column("format_version", "int", "")
# `date` is computed again from the start, so no spreadsheet's way of writing a day can mislead.
_COLUMNS = {name: [c for c in table.columns if c.kind != "date"] for name, table in TABLES.items()}
_SESSION_COLUMNS = [column.name for column in _COLUMNS["sessions"]]
_RULE_AND_WORDING = {
    name: itemgetter(*map(TABLES[name].names.index, ("rule", "wording"))) for name in ("answers", "closing")
}


def read_export(export: Export) -> tuple[list[GameRows], list[str]]:
    """The sound games, and why each other one was left out. UserError if the export is unusable."""
    found = grids(export)
    reader = _Reader(guarded=export.workbook is None)
    for grid in found:
        if grid.table == "sessions":  # first: it says whether this version can read the rest
            reader.read(grid)
    if missing := [name for name in TABLES if name not in {grid.table for grid in found}]:
        if "sessions" in missing and export.workbook and len(found) < 2:
            raise UserError(not_an_export())
        raise UserError(_("Export incomplet : il manque {tables}.").format(tables=", ".join(missing)))
    # The longest tables next, while little else is in memory.
    for grid in sorted(found, key=lambda grid: grid.table not in ("turns", "closing")):
        if grid.table != "sessions":
            reader.read(grid)
    return reader.games()


class _Reader:
    def __init__(self, guarded: bool) -> None:
        self.guarded = guarded
        self.rows: dict[str, dict[str, list[Row]]] = {name: defaultdict(list) for name in TABLES}
        self.faults: dict[str, str] = {}  # by session id

    def read(self, grid: Grid) -> None:
        columns, by_id = _COLUMNS[grid.table], self.rows[grid.table]
        number, indexes, rows = _under_header(grid)
        parsers = [parser(column, self.guarded) for column in columns]
        while chunk := list(islice(rows, _CHUNK)):
            try:
                cells = list(zip(*chunk, strict=True))
                parsed = list(zip(*map(map, parsers, [cells[index] for index in indexes]), strict=True))
            except BAD_CELL:
                parsed = list(self._one_by_one(grid, number, indexes, chunk))
            for row in parsed:
                by_id[row[0]].append(row)
            number += len(chunk)

    def _one_by_one(
        self, grid: Grid, above: int, indexes: list[int], chunk: list[Sequence[Any]]
    ) -> Iterator[Row]:
        columns = _COLUMNS[grid.table]
        for number, row in enumerate(chunk, above + 1):
            cells = [row[index] if index < len(row) else "" for index in indexes]
            # A row with no id is blank, or a note. If it was a game's, the game's row counts will show it.
            if str(cells[0]).strip().lower() in ("", columns[0].name):
                continue
            values: list[Any] = []
            with suppress(*BAD_CELL):
                for column, cell in zip(columns, cells, strict=True):
                    values.append(parser(column, self.guarded)(cell))
            if len(values) == len(columns):
                yield tuple(values)
                continue
            message = _("{place}, ligne {row}, colonne {column} : la valeur « {value} » ne convient pas.")
            column, cell = columns[len(values)], str(cells[len(values)])[:40]
            fault = message.format(place=grid.place, row=number, column=column.name, value=cell)
            self.faults.setdefault(values[0], fault)

    def games(self) -> tuple[list[GameRows], list[str]]:
        games = []
        for session_id in list(self.rows["sessions"]):
            game = {name: self.rows[name].pop(session_id, []) for name in ("sessions", *ROW_COUNTS)}
            if session_id not in self.faults:
                try:
                    games.append(self._checked(game))
                except UserError as error:
                    self.faults[session_id] = str(error)
        message = _("« {id} » écartée. {cause}")
        reasons = [message.format(id=key[:40], cause=fault) for key, fault in self.faults.items()]
        if orphans := len({key for name in ROW_COUNTS for key in self.rows[name]} - self.faults.keys()):
            message = ngettext(
                "{n} partie écartée : elle a des lignes dans les autres tables, mais pas dans sessions.",
                "{n} parties écartées : elles ont des lignes dans les autres tables, mais pas dans sessions.",
                orphans,
            )
            reasons.append(message.format(n=orphans))
        return games, reasons

    def _checked(self, game: GameRows) -> GameRows:
        for name, rows in game.items():
            key = itemgetter(slice(TABLES[name].key))
            game[name] = sorted(set(rows), key=key)
            if len(game[name]) > len(set(map(key, rows))):
                raise UserError(_("Des lignes de {table} se contredisent.").format(table=name))
        session = dict(zip(_SESSION_COLUMNS, game["sessions"][0], strict=True))
        for name, count in ROW_COUNTS.items():
            if len(game[name]) != session[count]:
                message = _("Lignes dans {table} : {found} au lieu de {expected}.")
                raise UserError(message.format(table=name, found=len(game[name]), expected=session[count]))
        asked = {both for name, pick in _RULE_AND_WORDING.items() for both in map(pick, game[name])}
        rules, cards = {row[1] for row in game["rules"]}, self.rows["cards"]
        if not all(rule in rules and wording in cards for rule, wording in asked):
            raise UserError(
                _("Une réponse porte sur une règle absente de rules, ou une carte absente de cards.")
            )
        if abs(offset := session["utc_offset"]) >= 24 * 60:
            raise UserError(_("Le décalage horaire utc_offset dépasse un jour."))
        if (start := session["started_at"]).tzinfo is None:  # retyped as the local time
            start = (start - timedelta(minutes=offset)).replace(tzinfo=UTC)
        session |= {"started_at": start.astimezone(UTC), "date": local_day(start, offset)}
        game["sessions"] = [tuple(session[name] for name in TABLES["sessions"].names)]
        return game | {"cards": [cards[wording][0] for _rule, wording in asked]}


def _under_header(grid: Grid) -> tuple[int, list[int], Rows]:
    """The header's row number, where each column is, and the rows that follow."""
    rows, names = grid.rows(), TABLES[grid.table].names
    top = [list(row) for row in islice(rows, _HEADER_ROWS)]
    if top and tuple(top[0]) == names:
        number, places = 1, {name: index for index, name in enumerate(names)}
    elif header := Sheet("", top).find_header({name: [name] for name in names}, names[:1]):
        number, places = header.row, header.columns
        for index, name in header.repeated.items():  # an added « Site » does not replace `site`
            if top[number - 1][index] == name != top[number - 1][places[name]]:
                places[name] = index
    elif grid.table == "sessions":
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
    wanted = [column.name for column in _COLUMNS[grid.table]]
    if missing := [name for name in wanted if name not in places]:
        message = _("Colonnes manquantes dans {place} : {columns}.")
        raise UserError(message.format(place=grid.place, columns=", ".join(missing)))
    return number, [places[name] for name in wanted], chain(top[number:], rows)
