"""The people in text pasted out of Excel or an e-mail. Each line is used, or listed with a reason."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from reglesdor.attendance import written
from reglesdor.attendance.person import CIVILITY, Person
from reglesdor.attendance.staff import STAFF, employee_in
from reglesdor.errors import UserError
from reglesdor.files.mapping import Choice, Choices, Layout, Tally, lay_out
from reglesdor.files.problems import Problem
from reglesdor.files.table_reader import Cell, Sheet
from reglesdor.i18n import _
from reglesdor.text import tidy

MAX_PASTED = 20_000
MAX_PEOPLE = 60


class Pasted(NamedTuple):
    people: list[Person]
    tally: Tally  # of lines, one of which may hold several people
    layouts: list[Layout]  # of the tables in it


class _Table(NamedTuple):
    separator: str
    headed: bool
    rows: dict[int, list[str]]  # by line


def read_people(text: str, choices: Choices | None = None) -> Pasted:
    """Pasted text follows no format, so callers show the result."""
    too_long = UserError(_("Cette liste est trop longue : collez seulement les participants de la séance."))
    if len(text) > MAX_PASTED:
        raise too_long
    lines = {number: line for number, line in enumerate(text.splitlines(), 1) if tidy(line)}
    found: dict[int, written.Reading] = {}
    layouts = []
    for number, table in enumerate(_tables(lines, choices or Choices()), 1):
        layouts.append(layout := _layout(table, str(number), choices or Choices()))
        found |= _table_people(table, layout)
    found |= written.read_lines({number: line for number, line in lines.items() if number not in found})
    people: list[Person] = []
    seen, left_out, used = set(), [], 0
    for number, reading in sorted(found.items()):
        before = len(people)
        for person in () if isinstance(reading, str) else reading:
            # Two people may share a name, but not a staff number as well.
            if not person.number or (person.words, person.number) not in seen:
                seen.add((person.words, person.number))
                people.append(person)
        if len(people) > before:
            used += 1
        else:
            reason = reading if isinstance(reading, str) else _("déjà dans la liste.")
            left_out.append(Problem(_("« {text} »").format(text=tidy(lines[number])[:90]), reason))
    if len(people) > MAX_PEOPLE:
        raise too_long
    return Pasted(people, Tally(len(lines), used, left_out), layouts)


def _tables(lines: dict[int, str], choices: Choices) -> list[_Table]:
    """A line of headings opens a table. Without one, rows of cells go with the others of their width."""
    tables: list[_Table] = []
    for number, line in lines.items():
        line = written.BULLET.sub("", line) if re.match(r" *[^\w\s]|\d\d?[.)]\t", line) else line  # Word's
        separator = next((each for each in "\t;," if each in line), "\t")
        cells = [tidy(cell).strip('"') for cell in line.split(separator)]
        if len(cells) < 2 or (written.ADDRESS.search(line) and "<" in line and separator != "\t"):
            continue
        if written.is_heading(cells) or lay_out(_sheet("", [cells]), STAFF).signature in choices.remembered:
            tables.append(_Table(separator, True, {number: cells}))
            continue
        if written.is_chatter(cells[0]) or written.is_label(line):
            continue
        for table in reversed(tables):
            width = len(next(iter(table.rows.values())))
            if table.separator == separator and (
                len(cells) <= width if table.headed else len(cells) == width
            ):
                if separator == "\t" or not written.is_chatter(line):
                    table.rows[number] = cells
                break
        else:
            if separator == "\t" or (separator == ";" and _is_record(cells)):
                tables.append(_Table(separator, False, {number: cells}))
    return tables


def _is_record(cells: list[str]) -> bool:
    """« DUPONT;Jean;Lyon », unlike a line of several people."""
    return (
        len(cells) > 2 and cells[0].isupper() and not written.is_whole_name(cells[0]) and "," not in cells[0]
    )


def _sheet(name: str, rows: list[list[str]]) -> Sheet:
    padded: list[list[Cell]] = [list(row) for row in zip(*zip_longest(*rows, fillvalue=""), strict=True)]
    return Sheet(name, padded)


def _layout(table: _Table, name: str, choices: Choices) -> Layout:
    rows = list(table.rows.values())
    chosen = choices.by_sheet.get(name, Choice(int(table.headed)))
    if not chosen.row:
        chosen = Choice(0, _guessed(rows) | dict(chosen.keys))
    return lay_out(_sheet(name, rows), STAFF, replace(choices, by_sheet={name: chosen}))


def _guessed(rows: list[list[str]]) -> dict[int, str]:
    """With no headings, by what the columns hold."""
    names, numbers = [], []
    columns = [list(filter(None, column)) for column in zip_longest(*rows, fillvalue="")]
    for index, cells in enumerate(columns):
        if not cells or any(written.ADDRESS.search(c) or written.NOT_A_NUMBER.match(c) for c in cells):
            continue
        if any(map(written.NUMBER.fullmatch, cells)):  # the others may say « intérim »
            if not written.are_row_numbers(cells):
                numbers.append(index)
        elif not all(CIVILITY.fullmatch(cell) or written.is_role(cell) for cell in cells):
            names.append(index)
    whole = len(names) < 2 or (len(rows) > 1 and _whole_names(columns[names[0]], columns[names[1]]))
    keys = dict(zip(names, ("full",) if whole else ("last", "first"), strict=False))
    return keys | dict.fromkeys(numbers[:1], "number")


def _whole_names(cells: list[str], beside: list[str]) -> bool:
    """What is beside whole names is a site or a job. « MARTIN ROY » beside « Jean » is only a surname."""
    surnames = all(map(str.isupper, cells)) and not any(map(str.isupper, beside))
    return not surnames and all(map(written.is_whole_name, cells))


def _table_people(table: _Table, layout: Layout) -> Iterator[tuple[int, written.Reading]]:
    rows = _sheet("", list(table.rows.values())).rows
    for position, (number, row) in enumerate(zip(table.rows, rows, strict=True), 1):
        if position <= layout.row:
            yield number, _("prise pour une ligne de titres.")
            continue
        try:
            written.check_present(" ".join(table.rows[number]))
            person = employee_in(row, layout).person
            yield number, written.usable([written.person_in(person.name, person.staff_number)])
        except UserError as error:
            yield number, str(error)
