"""What the refresher asks, and what its file holds."""

from collections import Counter
from dataclasses import replace

import pytest

from reglesdor import load_pack
from reglesdor.errors import UserError
from reglesdor.game import Card
from reglesdor.i18n import labels, language
from reglesdor.refresher.page import refresher_html
from reglesdor.refresher.selection import lessons
from tests.support import make_pack

OPEN = Card("open", "Pourquoi ?", "Pour voir")
TRUE_OR_FALSE = Card("true", "Est-ce sûr ?", "Faux", ("Vrai", "Faux"))
UNREVIEWED = Card("new", "Où ?", "Ici", ("Ici", "Là"), to_review=True)


def pack_of(*cards, **fields):
    pack = make_pack(rules=1)
    return replace(pack, rules=(replace(pack.rule(1), cards=cards, **fields),))


def asked(pack, rules):
    return [question for lesson in lessons(pack, rules) for question in lesson.questions]


def test_few_rules_get_two_cards_each_and_many_get_one():
    assert [each.card.id for each in asked(make_pack(), [5, 2, 5])] == ["r2c1", "r2c2", "r5c1", "r5c2"]
    assert len(asked(make_pack(), range(1, 9))) == 8


def test_an_open_card_is_a_last_resort_and_an_unreviewed_one_is_never_asked():
    assert asked(pack_of(OPEN, UNREVIEWED, TRUE_OR_FALSE), [1]) == [(TRUE_OR_FALSE, ("Vrai", "Faux"))]
    assert asked(pack_of(UNREVIEWED, OPEN), [1]) == [(OPEN, ())]


def test_right_answers_are_spread_over_the_letters():
    pack = make_pack(rules=6)
    choices = ("Freiner", "Accélérer", "Klaxonner")
    rules = [
        replace(rule, cards=(replace(rule.cards[0], answer="Freiner", choices=choices),))
        for rule in pack.rules
    ]
    questions = asked(replace(pack, rules=tuple(rules)), range(1, 7))
    assert Counter(choices.index(card.answer) for card, choices in questions) == {0: 2, 1: 2, 2: 2}
    assert all(sorted(choices) == sorted(card.choices) for card, choices in questions)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [([], "au moins une"), ([0], "pas de règle 0"), ([2], "pas de règle 2"), ([1], "aucune carte")],
)
def test_a_refresher_with_nothing_to_ask_is_refused(rules, cause):
    with pytest.raises(UserError, match=cause):
        refresher_html(pack_of(UNREVIEWED), rules)


def test_the_whole_example_is_small_and_keeps_its_notice():
    page = refresher_html(load_pack(), range(1, 9))
    assert len(page.encode()) < 1_000_000
    assert labels.example_notice() in page
    assert labels.example_notice() not in refresher_html(make_pack(), [1])


def test_the_page_speaks_the_language_of_its_pack_and_the_window_keeps_its_own():
    page = refresher_html(replace(make_pack(), language="en"), [1])
    assert '<html lang="en">' in page and "Well spotted!" in page and "Bien vu" not in page
    assert language() == "fr"


def test_what_users_wrote_stays_text():
    text = "<u>{{n}}</u>"
    card = Card("a", text, text, (text, "Non"), text)
    pack = replace(pack_of(card, title=text, key_points=(text,)), title=text, organisation=text)
    page = refresher_html(pack, [1])
    assert "<u>" not in page
    assert page.count("&lt;u&gt;{{n}}&lt;/u&gt;") == 9
