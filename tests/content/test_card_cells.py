"""What a spreadsheet's cells say of a card: true or false in short, and the mark « à relire »."""

import pytest

from reglesdor.content.formats.sheet_writer import write_workbook
from tests.content.content_support import (
    HEADER,
    ROWS,
    as_csv,
    as_xlsx,
    pack_in,
    read_content,
    with_first_card,
)
from tests.support import make_pack


@pytest.mark.parametrize("saved", [as_csv, as_xlsx])
@pytest.mark.parametrize(
    ("cell", "answer"), [("V", "Vrai"), ("Vrai.", "Vrai"), ("F", "Faux"), ("faux.", "Faux")]
)
def test_true_or_false_may_be_abridged(saved, cell, answer):
    row = ["1", "", "Le gilet se ferme.", "", "", "", cell]
    card = pack_in(saved([HEADER, *ROWS, row])).rule(1).cards[-1]
    assert (card.choices, card.answer) == (("Vrai", "Faux"), answer)


@pytest.mark.parametrize(
    "changes",
    [
        {"to_review": True},
        {"choices": (), "answer": "V"},
        {"choices": (), "answer": "F"},
        {"choices": (), "answer": "Vrai."},
        {"choices": ("W", "V"), "answer": "V"},
    ],
)
def test_a_workbook_gives_the_card_back(changes):
    pack = with_first_card(make_pack(), **changes)
    reading = read_content(write_workbook(pack), "regles.xlsx")
    assert (reading.pack, reading.problems) == (pack, [])
