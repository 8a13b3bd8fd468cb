"""A workbook or a CSV file: which sheets hold cards, and what was made of each column and row."""

from collections.abc import Sequence
from typing import NamedTuple

from reglesdor.content import limits
from reglesdor.content.checks import ContentError
from reglesdor.content.formats.card_table import Table
from reglesdor.content.formats.cell_formats import restore_displayed
from reglesdor.content.formats.kahoot import read_kahoot
from reglesdor.content.formats.quiz import Quiz
from reglesdor.content.formats.sheet_columns import CARDS, HEADINGS, HELP_SHEET
from reglesdor.content.formats.sheet_reader import read_about, read_pack
from reglesdor.content.parsed_pack import Reading
from reglesdor.content.pictures import Finder
from reglesdor.files.appearance import as_shown
from reglesdor.files.choices import Choices
from reglesdor.files.layout import Layout, Tally
from reglesdor.files.mapping import check_named
from reglesdor.files.problems import Problem
from reglesdor.files.rows import lay_out_sheets
from reglesdor.files.tables import Limits, cell_text, is_workbook, read_sheets
from reglesdor.game import Board, Pack
from reglesdor.i18n import _, language

_LIMITS = Limits(limits.FILE, limits.UNPACKED, limits.ROWS, cells=500_000)


class Survey(NamedTuple):
    found: Reading | Quiz | Board
    layouts: Sequence[Layout] = ()  # of a file that is a table
    tally: Tally = Tally()
    encoding: str = ""  # of a text file that is no table


def survey_tables(data: bytes, name: str, finder: Finder, choices: Choices) -> Survey:
    sheets = read_sheets(data, name, _LIMITS, headings=HEADINGS, encoding=choices.encoding)
    if {"sessions", "teams", "answers"} <= {sheet.name for sheet in sheets}:
        raise ContentError(name, _("Ce sont des résultats de parties : ouvrez-les dans Plus › Résultats."))
    notes = restore_displayed(sheets, data, name, language()) if is_workbook(data) else []
    about: dict[str, tuple[str, str]] = {}
    others, own_rows = [], 0
    for sheet in sheets:
        if (settings := read_about(sheet)) or sheet.name in HELP_SHEET:
            about = settings or about
            own_rows += sum(any(map(cell_text, row)) for row in sheet.rows)
        else:
            others.append(sheet)
    notes += as_shown(others, data, name)
    tables = [Table(*each) for each in lay_out_sheets(others, CARDS, choices)]
    layouts = [table.layout for table in tables]
    check_named(layouts, choices, name)
    found = _read([table for table in tables if table.layout.body], about, name, finder, choices)
    found.notes.extend(notes)
    if len(tables) > 1:
        aside = _("masquée, décochée ou sans colonne « Question », laissée de côté.")
        found.notes.extend(Problem(table.place(0), aside) for table in tables if not table.layout.body)
    tallies = [table.tally() for table in tables]
    tally = Tally(
        own_rows + sum(each.read for each in tallies),
        sum(each.used for each in tallies),
        [problem for each in tallies for problem in each.left_out],
        own_rows + sum(each.headings for each in tallies),
    )
    return Survey(found, layouts, tally)


def _read(
    tables: list[Table], about: dict[str, tuple[str, str]], name: str, finder: Finder, choices: Choices
) -> Reading | Quiz:
    obstacles = [problem for table in tables for problem in table.obstacles(choices)]
    if not tables:
        obstacles.append(Problem("", _("Ce fichier ne contient aucune question.")))
    elif not any(table.has("question", "answer") for table in tables) and not choices.attended:
        message = _(
            "Aucun tableau de cartes n’a été reconnu : indiquez la colonne « Question » et la colonne "
            "« Bonne réponse ». Sont lus aussi : .reglesdor, TOML, GIFT, Aiken et Moodle XML."
        )
        obstacles.insert(0, Problem("", message))
    if obstacles or any(table.layout.undecided for table in tables):
        return Reading(Pack("", "", ()), obstacles)
    if any(table.has("rule", "number", "title") for table in tables):
        return read_pack(tables, about, name, finder)
    return read_kahoot(tables, name, finder)
