"""Which cards the kit holds, and under which letter each one prints its right answer."""

from collections import Counter
from dataclasses import replace
from hashlib import sha256

from reglesdor.game import Card, Pack, Rule
from reglesdor.game.play import PILE_SIZE


def card_code(rule: Rule, index: int) -> str:
    """What leads from a card to its line on the answer sheet."""
    return f"{rule.number}.{index + 1}"


def spare_count(pack: Pack) -> int:
    """How many cards the piles of three leave out."""
    return sum(len(rule.cards[PILE_SIZE:]) for rule in pack.rules)


def as_printed(pack: Pack) -> Pack:
    """With the right answers spread evenly over the letters.

    No letter depends on a text, so cards already cut out still match the answer sheet after a typo is fixed.
    """
    piles = [list(rule.cards) for rule in pack.rules]
    dealt: Counter[int] = Counter()
    # Across the piles, not down each: the piles of three are even alone, and no card hints at the next one.
    for index in range(max(map(len, piles))):
        for pile in piles:
            if index < len(pile) and (card := pile[index]).reorderable:
                count = len(card.choices)
                pile[index] = _with_answer_at(card, _place(dealt[count], count))
                dealt[count] += 1
    rules = (replace(rule, cards=tuple(pile)) for rule, pile in zip(pack.rules, piles, strict=True))
    return replace(pack, rules=tuple(rules))


def _place(turn: int, count: int) -> int:
    """Each of `count` places comes once a lap. Not Random: its algorithms may change with Python."""
    lap, step = divmod(turn, count)
    return sorted(range(count), key=lambda place: sha256(f"{lap} {place}".encode()).digest())[step]


def _with_answer_at(card: Card, place: int) -> Card:
    choices = list(card.choices)
    choices.remove(card.answer)
    choices.insert(place, card.answer)
    return replace(card, choices=tuple(choices))
