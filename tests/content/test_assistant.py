"""The request for an assistant, and its answer as people paste it."""

from dataclasses import replace

import pytest

from reglesdor.content.assistant import read_answer, request
from reglesdor.content.editing import new_pack, with_cards
from reglesdor.content.unfinished import split
from tests.support import make_pack

HEADINGS = [
    "Règle",
    "Question",
    "Choix A",
    "Choix B",
    "Choix C",
    "Bonne réponse",
    "Explication de la réponse",
]
PHONE = [
    "2",
    "Il sonne, en roulant. Que faites-vous ?",
    "Je réponds",
    "Je laisse sonner",
    "Je lis",
    "B",
    "Danger.",
]


@pytest.fixture
def pack():
    return new_pack("Nos règles", ["Je porte mon gilet", "Je conduis sans téléphone"])


def markdown(*rows):
    lines = ["| " + " | ".join(row) + " |" for row in (HEADINGS, ["---"] * len(HEADINGS), *rows)]
    return "\n".join(["Bien sûr, voici vos cartes :", "", *lines, "", "Bon jeu !"])


def tabs(*rows):
    return "\r\n".join(map("\t".join, (HEADINGS, *rows)))


def test_the_request_holds_her_rules_and_asks_for_what_each_lacks():
    first, second = make_pack(2, cards=4).rules
    short = replace(first, cards=first.cards[:1], key_points=("Gilet {fermé}",))
    text = request(replace(make_pack(), rules=(short, second)))
    assert "Règle 1 : Titre 1\n- Gilet {fermé}\nExplication 1." in text and "Titre 2" not in text
    assert "Question 1.1 ?" in text and text.endswith("cette règle : 3")
    assert " | ".join(HEADINGS) in text and "30 mots" in text


@pytest.mark.parametrize("written", [markdown, tabs])
def test_its_cards_reach_their_rule_and_are_not_played(pack, written):
    rows, piles = read_answer(written(PHONE, ["1", "Le gilet se ferme.", "-", "", "", "V", ""]), "", pack)
    assert not rows.layouts[0].undecided
    (vest,), (phone,) = (rule.cards for rule in with_cards(pack, piles).rules)
    assert (phone.answer, phone.choices, phone.explanation) == (PHONE[3], tuple(PHONE[2:5]), "Danger.")
    assert (vest.answer, vest.choices) == ("Vrai", ("Vrai", "Faux"))
    parts = split(with_cards(pack, piles))
    assert (parts.played, parts.to_review) == (None, 2)


@pytest.mark.parametrize(
    "rule", ["Règle 2", "**2**", "2. Je conduis sans téléphone", "je conduis sans telephone"]
)
def test_a_rule_is_named_by_its_number_or_its_title(pack, rule):
    assert [len(pile) for pile in read_answer(markdown([rule, *PHONE[1:]]), "", pack).piles] == [0, 1]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (["3", *PHONE[1:]], "règle inconnue"),
        (["1. Je conduis sans téléphone", *PHONE[1:]], "règle inconnue"),
        (PHONE, "figure déjà"),
        (["1", "Où ?", "", "", "", "B", ""], "aucun choix"),
        (["1", "", *PHONE[2:]], "manque la question"),
    ],
)
def test_a_row_that_gives_no_card_is_listed(pack, row, reason):
    rows, piles = read_answer(tabs(PHONE, row), "", pack)
    (left_out,) = rows.tally.left_out
    assert reason in str(left_out) and "ligne 3" in str(left_out) and sum(map(len, piles)) == 1


def test_a_rule_takes_no_more_than_ten_cards(pack):
    rows, piles = read_answer(tabs(*(["2", f"Cas {n} ?", *PHONE[2:]] for n in range(12))), "", pack)
    assert (len(piles[1]), len(rows.tally.left_out)) == (10, 2)
