"""Kahoot's spreadsheet, and any other table of questions that names no rule."""

import re
from dataclasses import replace

from reglesdor.content.checks import quoted
from reglesdor.content.formats.card_table import Row, Table
from reglesdor.content.formats.quiz import Quiz, Unusable, only_right
from reglesdor.content.formats.sheet_columns import LETTERS
from reglesdor.content.pictures import Finder
from reglesdor.files.problems import Problem
from reglesdor.i18n import _, language


def _by_position(row: Row) -> Row:
    """Kahoot's right answers are always positions: 1, "1,2", or 1.3 where French Excel read "1,3"."""
    if not re.fullmatch(r"\d(?:[ ,;.]+\d)*[ ,;.]*", row["answer"]):
        return row
    positions = set(re.findall("[1-9]", row["answer"]))
    letter = LETTERS[int(only_right([(position, 100) for position in positions])) - 1]
    if not row[letter]:
        raise Unusable(_("{answer} n’est aucun des choix.").format(answer=quoted(row["answer"])))
    return replace(row, cells=row.cells | {"answer": f"Option {letter}"})


def _take(quiz: Quiz, row: Row, category: str, finder: Finder, by_position: bool) -> None:
    place = row.table.place(row.number)
    try:
        card, problems = (_by_position(row) if by_position else row).card(finder)
    except Unusable as reason:
        quiz.reject(place, row["question"], str(reason))
        return
    if problems:
        quiz.rejected.append(problems[0]._replace(reason=" ".join(each.reason for each in problems)))
    else:
        quiz.add(place, replace(card, id=""), category)


def read_kahoot(tables: list[Table], name: str, finder: Finder) -> Quiz:
    quiz = Quiz(name)
    for table in tables:
        problems, notes = table.survey()
        quiz.rejected += problems
        quiz.notes += notes
        quiz.notes += [
            Problem(table.place(0, table.columns[key]), _("laissée de côté, faute de colonne « Règle »."))
            for key in ("rule_explanation", "talking_points", "key_points", "rule_picture")
            if table.columns.get(key) in table.layout.filled
        ]
        titles = table.layout.titles
        kahoot = table.has("time") or any(title.lower().startswith("answer 1") for title in titles)
        category = ""
        for row in table.rows(language()):
            category = row["category"] or category
            quiz.read += row.has_card or row.number in table.refused
            if not row.has_card or row.number in table.refused:
                continue
            refused = len(quiz.rejected)
            _take(quiz, row, category, finder, kahoot and table.first_position != 0)
            table.used.add(row.number)
            if len(quiz.rejected) > refused:
                table.refused[row.number] = quiz.rejected[refused]
    quiz.spread_answers()
    return quiz
