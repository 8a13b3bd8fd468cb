"""The qualities of the example pack that a program can check."""

import re
from collections import Counter
from dataclasses import replace
from itertools import permutations
from statistics import mean

import pytest

from reglesdor import load_pack
from reglesdor.content.card_advice import GOOD_WORDS, length_warnings
from reglesdor.content.formats.shipped import holds_example_text, picture
from reglesdor.game import Card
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


def test_it_is_marked_as_an_example_and_has_eight_coloured_piles_of_six(pack):
    assert pack.example
    assert [(rule.colour, len(rule.cards)) for rule in pack.rules] == [(c, 6) for c in RULE_COLOURS[:8]]
    assert len({card.id for card in cards(pack)}) == 48


def test_an_explanation_is_read_aloud_in_45_seconds_and_comes_with_talking_points(pack):
    for rule in pack.rules:
        assert 80 <= len(re.findall(r"\w\S*", rule.explanation)) <= WORDS_IN_45_SECONDS, rule.title
        assert 2 <= len(rule.talking_points) <= 3


def words(*texts):
    return len(re.findall(r"\w\S*", " ".join(texts)))


def test_a_question_with_its_choices_is_about_thirty_words(pack):
    counts = {card.id: words(card.question, *card.choices) for card in cards(pack)}
    assert {name: n for name, n in counts.items() if n > GOOD_WORDS + 3} == {}
    assert mean(counts.values()) <= GOOD_WORDS


def test_every_card_can_be_read_from_the_back_of_the_room(pack):
    assert [card.id for card in cards(pack) if length_warnings(card)] == []


def test_a_reason_is_one_or_two_short_sentences(pack):
    for card in cards(pack):
        assert 1 <= len(re.findall(r"[.?!](?: |$)", card.explanation)) <= 2, card.id
        assert words(card.explanation) <= GOOD_WORDS, card.id


def test_most_cards_are_multiple_choice_and_some_are_open(pack):
    sizes = Counter(len(card.choices) for card in cards(pack))
    assert set(sizes) == {0, 3}
    assert 4 <= sizes[0] <= 12


def test_the_right_choice_is_not_usually_the_longest(pack):
    closed = [card for card in cards(pack) if card.choices]
    longest = [c for c in closed if all(len(c.answer) > len(x) for x in c.choices if x != c.answer)]
    assert len(longest) <= len(closed) * 0.4


def test_a_copy_of_an_earlier_example_is_still_recognised(pack):
    own = replace(pack.rules[0], explanation="Notre consigne.", cards=(Card("a", "Notre question ?", "Oui"),))
    former = Card("b", "What does the level just above this one mean?", "Drive after the treatment")
    assert not holds_example_text(replace(pack, rules=(own,)))
    assert holds_example_text(replace(pack, rules=(replace(own, cards=(former,)),)))


def test_a_csv_of_an_earlier_example_finds_a_drawing_that_no_card_uses_now():
    drawing = BUNDLED / "content" / "packs" / "former" / "split-break.png"
    assert picture("image-67fc38e190.png").data == drawing.read_bytes()


def test_the_medicine_card_sends_the_driver_to_a_doctor():
    card = next(card for card in cards(example("en")) if card.id == "new-medicine")
    assert card.answer == "I ask the doctor"
    assert "Red: do not drive, and ask a doctor before driving again." in card.explanation


def test_each_rule_has_its_own_pictogram_and_three_short_key_points(pack):
    assert len({rule.picture.data for rule in pack.rules}) == 8
    for rule in pack.rules:
        assert len(rule.key_points) == 3
        assert max(map(len, rule.key_points)) <= 50, rule.title


def test_at_least_twelve_cards_have_a_drawing_of_their_own(pack):
    drawings = [card.picture.data for card in cards(pack) if card.picture]
    assert len(set(drawings)) == len(drawings) >= 12


def test_pictures_are_light_all_used_and_already_fit_to_store(pack):
    files = [path.read_bytes() for path in (BUNDLED / "content" / "packs" / "pictures").iterdir()]
    assert {each.picture.data for each in (*pack.rules, *cards(pack)) if each.picture} == set(files)
    assert sum(map(len, files)) < 250_000


def test_choices_that_point_into_a_drawing_keep_their_order(pack):
    pointing = [card for card in cards(pack) if card.picture and re.search(r" \(?1\)?$", card.choices[0])]
    assert pointing
    assert [card.id for card in pointing if not card.fixed_order] == []


def test_no_card_shows_a_phrase_of_another_answer_of_its_pile(pack):
    def phrases(text):
        words = fold(text).split()
        return set(zip(words, words[1:], words[2:], words[3:], strict=False)) or {tuple(words)}

    for rule in pack.rules:
        for seen, later in permutations(rule.cards, 2):
            shown = fold(" ".join([seen.question, *seen.choices]))
            assert not [words for words in phrases(later.answer) if " ".join(words) in shown], later.id


def test_questions_are_about_what_to_do_not_about_fines(pack):
    assert not [
        c.id for c in cards(pack) if re.search(r"€|euros?\b|amende|\bfine\b|points", c.question.lower())
    ]


def test_both_languages_have_the_same_cards_right_choices_and_figures():
    def outline(pack):
        return [
            (c.id, len(c.choices), c.choices and c.choices.index(c.answer), re.findall(r"[1-9]", c.answer))
            for c in cards(pack)
        ]

    assert [c.picture for c in cards(example("fr"))] == [c.picture for c in cards(example("en"))]
    assert outline(example("fr")) == outline(example("en"))
    assert not {c.question for c in cards(example("fr"))} & {c.question for c in cards(example("en"))}
