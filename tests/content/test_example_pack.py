"""The qualities of the example pack that a program can check."""

import re
from collections import Counter
from itertools import permutations

import pytest

from reglesdor import load_pack
from reglesdor.palette import RULE_COLOURS
from reglesdor.paths import BUNDLED
from reglesdor.text import fold

WORDS_IN_45_SECONDS = 105  # at 140 words a minute


def example(language):
    return load_pack(BUNDLED / "content" / "packs" / f"example.{language}.toml")


def cards(pack):
    return [card for rule in pack.rules for card in rule.cards]


@pytest.fixture(params=["fr", "en"])
def pack(request):
    return example(request.param)


def test_it_is_marked_as_an_example_and_has_eight_coloured_piles_of_three(pack):
    assert pack.example
    assert [(rule.colour, len(rule.cards)) for rule in pack.rules] == [(c, 3) for c in RULE_COLOURS[:8]]
    assert len({card.id for card in cards(pack)}) == 24


def test_an_explanation_is_read_aloud_in_45_seconds_and_comes_with_talking_points(pack):
    for rule in pack.rules:
        assert 80 <= len(re.findall(r"\w\S*", rule.explanation)) <= WORDS_IN_45_SECONDS, rule.title
        assert 2 <= len(rule.talking_points) <= 3


def test_cards_are_short_enough_to_project_and_say_why(pack):
    for card in cards(pack):
        assert len(card.question) <= 160, card.id
        assert all(len(choice) <= 60 for choice in card.choices), card.id
        assert card.explanation


def test_most_cards_are_multiple_choice_and_some_are_open(pack):
    sizes = Counter(len(card.choices) for card in cards(pack))
    assert set(sizes) == {0, 3, 4}
    assert 4 <= sizes[0] <= 8


def test_the_right_choice_cannot_be_guessed_from_its_place_or_its_length(pack):
    closed = [card for card in cards(pack) if card.choices]
    places = Counter(card.choices.index(card.answer) for card in closed)
    assert set(places) == {0, 1, 2, 3}
    assert max(places.values()) <= len(closed) / 3
    for extreme in (min, max):
        guessed = sum(extreme(card.choices, key=len) == card.answer for card in closed)
        assert 2 <= guessed <= len(closed) / 3, extreme


def test_no_card_shows_a_phrase_of_another_answer_of_its_pile(pack):
    def phrases(text):
        words = fold(text).split()
        return set(zip(words, words[1:], words[2:], words[3:], strict=False)) or {tuple(words)}

    for rule in pack.rules:
        for seen, later in permutations(rule.cards, 2):
            shown = fold(" ".join([seen.question, *seen.choices]))
            assert not [words for words in phrases(later.answer) if " ".join(words) in shown], later.id


def test_questions_are_about_what_to_do_not_about_fines(pack):
    assert not [c.id for c in cards(pack) if re.search(r"€|euro|amende|\bfine\b|points", c.question.lower())]


def test_both_languages_have_the_same_cards_right_choices_and_figures():
    def outline(pack):
        return [
            (c.id, len(c.choices), c.choices and c.choices.index(c.answer), re.findall(r"[1-9]", c.answer))
            for c in cards(pack)
        ]

    assert outline(example("fr")) == outline(example("en"))
    assert not {c.question for c in cards(example("fr"))} & {c.question for c in cards(example("en"))}
