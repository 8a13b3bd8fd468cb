"""A workbook or a CSV file: which sheets hold cards, and what was made of each column and row."""

from collections.abc import Sequence
from typing import NamedTuple

from reglesdor.content import limits
from reglesdor.content.checks import ContentError, quoted
from reglesdor.content.formats.card_table import Table, unattended
from reglesdor.content.formats.cell_formats import restore_displayed
from reglesdor.content.formats.kahoot import read_kahoot
from reglesdor.content.formats.quiz import Quiz
from reglesdor.content.formats.sheet_columns import CARDS, HEADINGS, HELP_SHEET
from reglesdor.content.formats.sheet_reader import read_about, read_pack
from reglesdor.content.parsed_pack import Reading
from reglesdor.content.pictures import Finder
from reglesdor.files.mapping import Choices, Layout, Tally, check_named, lay_out
from reglesdor.files.problems import Problem
from reglesdor.files.tables import Limits, is_workbook, read_sheets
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
    others = []
    for sheet in sheets:
        if settings := read_about(sheet):
            about = settings
        elif sheet.rows and sheet.name not in HELP_SHEET:
            layout = lay_out(sheet, CARDS, choices)
            others.append(Table(sheet, layout if choices.attended else unattended(layout)))
    check_named([table.layout for table in others], choices, name)
    visible = [table for table in others if not table.sheet.hidden]
    tables = [each for each in visible if _holds_cards(each.layout) or each.sheet.name in choices.by_sheet]
    # With unknown headings, the fullest sheet is the one to ask about.
    tables = tables or sorted(visible, key=lambda table: len(table.sheet.rows))[-1:]
    found = _read(tables, about, name, finder)
    found.notes.extend(notes)
    for table in others:
        if table not in tables:
            place = _("feuille {name}").format(name=quoted(table.sheet.name))
            found.notes.append(Problem(place, _("masquée ou sans colonne « Question », laissée de côté.")))
    tallies = [table.tally() for table in tables]
    left_out = [problem for each in tallies for problem in each.left_out]
    tally = Tally(sum(each.read for each in tallies), sum(each.used for each in tallies), left_out)
    return Survey(found, [table.layout for table in tables], tally)


def _holds_cards(layout: Layout) -> bool:
    keys = {*layout.keys.values(), *layout.doubts.values()}
    return "question" in keys and len(keys) > 1


def _read(
    tables: list[Table], about: dict[str, tuple[str, str]], name: str, finder: Finder
) -> Reading | Quiz:
    if not any(_holds_cards(table.layout) for table in tables):
        message = _(
            "Aucun tableau de cartes n’a été reconnu : indiquez la colonne « Question » et la colonne "
            "« Bonne réponse ». Sont lus aussi : .reglesdor, TOML, GIFT, Aiken et Moodle XML."
        )
        return Reading(Pack("", "", ()), [Problem("", message)])
    if obstacles := [problem for table in tables for problem in table.obstacles()]:
        return Reading(Pack("", "", ()), obstacles)
    if any(table.has("rule", "number", "title") for table in tables):
        return read_pack(tables, about, name, finder)
    return read_kahoot(tables, name, finder)
