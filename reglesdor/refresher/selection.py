"""Which cards a refresher asks, and under which letters."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.game import Card, Pack, Rule
from reglesdor.i18n import _

_MOST_RULES_WITH_TWO_CARDS = 4  # beyond that, one card a rule keeps it near five minutes


class Question(NamedTuple):
    card: Card
    choices: tuple[str, ...]  # as they are shown: A, B, C…


class Lesson(NamedTuple):
    rule: Rule
    questions: list[Question]


def lessons(pack: Pack, numbers: Iterable[int]) -> list[Lesson]:
    """The same pack and rules always give the same cards, so a page made again resumes where it was."""
    rules = _rules(pack, numbers)
    most = 2 if len(rules) <= _MOST_RULES_WITH_TWO_CARDS else 1
    piles = [_cards(rule, most) for rule in rules]
    cards = [card for pile in piles for card in pile]
    if not cards:
        raise UserError(_("Ces règles n’ont aucune carte à poser : acceptez d’abord leurs cartes à relire."))
    shown = _spread_answers(cards)
    return [
        Lesson(rule, [Question(card, shown[card]) for card in pile])
        for rule, pile in zip(rules, piles, strict=True)
    ]


def _rules(pack: Pack, numbers: Iterable[int]) -> list[Rule]:
    wanted = sorted(set(numbers))
    if not wanted:
        raise UserError(_("Choisissez au moins une règle pour le rappel."))
    for number in wanted:
        if not 1 <= number <= len(pack.rules):
            message = _("« {title} » n’a pas de règle {number} : ses règles vont de 1 à {last}.")
            raise UserError(message.format(title=pack.title, number=number, last=len(pack.rules)))
    return [pack.rule(number) for number in wanted]


def _cards(rule: Rule, most: int) -> list[Card]:
    """Nobody is there to judge an open card, so it is a last resort."""
    accepted = [card for card in rule.cards if not card.to_review]
    return ([card for card in accepted if card.choices] or accepted)[:most]


def _spread_answers(cards: list[Card]) -> dict[Card, tuple[str, ...]]:
    """Each answer that may move takes the letter that has been right least often."""
    shown = {card: card.choices for card in cards if not card.reorderable}
    times_right = Counter(card.choices.index(card.answer) for card in shown if card.choices)
    for card in cards:
        if card.reorderable:
            place = min(_shuffled_places(card), key=times_right.__getitem__)
            times_right[place] += 1
            wrong = [choice for choice in card.choices if choice != card.answer]
            shown[card] = (*wrong[:place], card.answer, *wrong[place:])
    return shown


def _shuffled_places(card: Card) -> list[int]:
    """Or the right answers would run A, B, C, A, B, C."""
    return sorted(range(len(card.choices)), key=lambda n: sha256(f"{card.wording}{n}".encode()).digest())
