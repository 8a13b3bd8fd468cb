"""Moodle shuffles the choices at each attempt, so authors often write the right one first, or last."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reglesdor.content.tidying import digest
from reglesdor.game import Card

_FEWEST_CARDS = 3
_TELLING_SHARE = 0.75


def predictable(cards: Sequence[Card]) -> bool:
    """Whether a team would win by always taking the same place, counted from the top or from the bottom."""
    places = Counter(card.choices.index(card.answer) for card in cards)
    places.update(card.choices.index(card.answer) - len(card.choices) for card in cards)
    return len(cards) >= _FEWEST_CARDS and max(places.values()) >= _TELLING_SHARE * len(cards)


def spread(cards: Sequence[Card]) -> Iterator[Card]:
    """Each right answer takes the least used letter. The wording breaks ties, so every laptop agrees."""
    used = Counter[tuple[int, int]]()
    for card in cards:
        size = len(card.choices)
        place = min((used[size, n], digest(f"{card.wording}{n}".encode()), n) for n in range(size))[-1]
        used[size, place] += 1
        wrong = [choice for choice in card.choices if choice != card.answer]
        yield replace(card, choices=(*wrong[:place], card.answer, *wrong[place:]))
