"""Kahoot's spreadsheet, and any other table of questions that names no rule."""

import re
from dataclasses import replace

from reglesdor.content.formats.quizzes.quiz import Quiz, Unusable, only_right
from reglesdor.content.formats.sheets.card_table import Row, Table
from reglesdor.content.formats.sheets.columns import LETTERS
from reglesdor.content.pictures import Finder
from reglesdor.content.problems import quoted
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


def read_kahoot(tables: list[Table], name: str, finder: Finder) -> Quiz:
    quiz = Quiz(name)
    for table in tables:
        problems, notes = table.survey()
        quiz.rejected += problems
        quiz.notes += notes
        kahoot = table.has("time") or (table.has("A") and table.heading("A").lower().startswith("answer 1"))
        category = ""
        for row in table.rows(language()):
            category = row["category"] or category
            if not row.has_card:
                continue
            place = table.place(row.number)
            try:
                card, problems = (_by_position(row) if kahoot else row).card(finder)
            except Unusable as reason:
                quiz.reject(place, row["question"], str(reason))
                continue
            if problems:
                quiz.rejected += problems
            else:
                quiz.add(place, replace(card, id=""), category)
    return quiz
