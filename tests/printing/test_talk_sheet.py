import io
from dataclasses import replace
from datetime import date

import pdfplumber
import pytest

from reglesdor import load_pack
from reglesdor.game.talk import Story
from reglesdor.i18n import labels
from reglesdor.printing.talk_sheet import talk_pdf
from tests.support import make_pack

DAY = date(2026, 6, 1)


def only_page(data):
    with pdfplumber.open(io.BytesIO(data)) as pdf:
        (page,) = pdf.pages
        return " ".join(page.extract_text().split())


@pytest.mark.parametrize(("rules", "counts"), [([4], [3]), ([4, 5], [2, 1]), ([4, 5, 6], [1, 1, 1])])
def test_it_asks_two_recall_cards_and_three_of_the_theme(rules, counts):
    text = only_page(talk_pdf(make_pack(), rules, [1, 2], Story("Un <b>choc</b>"), DAY, "Lyon"))
    assert [text.count(f"Question {rule}.") for rule in (1, 2, *rules)] == [1, 1, *counts]
    assert "Un <b>choc</b>" in text


def test_the_longest_talk_still_takes_one_page_and_the_example_keeps_its_notice():
    pack = load_pack()
    wordy = replace(
        pack, rules=tuple(replace(rule, talking_points=("mot " * 50,) * 5) for rule in pack.rules)
    )
    story = Story("récit " * 100, pack.rules[0].picture)
    text = only_page(talk_pdf(wordy, [1, 2, 3], [4, 5], story, DAY, "Site " * 16, "Nom " * 20))
    assert " ".join(labels.example_notice().split()) in text
    assert "Signature" in text
