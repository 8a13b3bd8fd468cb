"""A pack being edited: every change is saved as it is made."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from reglesdor.content import limits
from reglesdor.content.checks import Fault, check_pack
from reglesdor.content.library import Library
from reglesdor.content.tidying import free_colours, tidy_pack
from reglesdor.game import Card, Pack, Rule
from reglesdor.i18n import _, language
from reglesdor.palette import RULE_COLOURS

T = TypeVar("T")


def _new_id() -> str:
    return secrets.token_hex(5)


def _blank_card() -> Card:
    return Card("c" + _new_id(), "", "")


def _spliced(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    return (*items[:index], *new, *items[index + 1 :])


def new_pack(title: str, rule_titles: Sequence[str]) -> Pack:
    rules = tuple(Rule(0, each, "", "", (_blank_card(),)) for each in rule_titles)
    return tidy_pack(Pack("p" + _new_id(), title, rules, language()))


def copy_of(pack: Pack) -> Pack:
    """Under an id of its own, so that results tell the two apart."""
    title = _("{title} (copie)").format(title=pack.title[: limits.TITLE - 10])
    return replace(pack, id="p" + _new_id(), title=title)


def with_cards(pack: Pack, piles: Sequence[Sequence[Card]]) -> Pack:
    """One pile of new cards per rule. They replace blank cards; one already there is not repeated."""

    def filled(rule: Rule, pile: Sequence[Card]) -> Rule:
        cards = [card for card in rule.cards if card != Card(card.id, "", "")]
        for card in pile:
            if all(card.wording != other.wording for other in cards):
                cards.append(card)
        return replace(rule, cards=tuple(cards) or (_blank_card(),))

    return tidy_pack(replace(pack, rules=tuple(map(filled, pack.rules, piles))))


class Editing:
    """Rules and cards are counted from 0. Changes stay in memory until `save`."""

    def __init__(self, library: Library, key: str) -> None:
        self._library, self.key = library, key
        self._stamp = library.pack_stamp(key)
        self.pack = self._saved = library.pack_draft(key)
        self._was_playable = not self.faults()
        self._checkpoint = self.pack if self._was_playable else None

    @property
    def unsaved(self) -> bool:
        return self.pack != self._saved

    def faults(self) -> list[Fault]:
        return check_pack(tidy_pack(self.pack))

    def save(self) -> bool:
        """True if another window had changed the pack: both versions are kept, this one as a copy."""
        if not self.unsaved:
            return False
        forked = self._library.pack_stamp(self.key) != self._stamp
        pack = copy_of(self.pack) if forked else self.pack
        self.key = self._library.save_pack(pack, None if forked else self.key)
        self.pack = self._saved = pack
        self._stamp = self._library.pack_stamp(self.key)
        playable = not self.faults()
        if self._was_playable and not playable and self._checkpoint and not forked:
            # Erasing a question key by key leaves its first letter as the last playable version.
            self._library.restore_pack(self.key, self._checkpoint)
        self._was_playable = playable
        return forked

    def checkpoint(self) -> None:
        """The trainer has moved on, so no text is half typed."""
        if not self.faults():
            self._checkpoint = self.pack

    def change_pack(self, **changes: Any) -> None:
        self.pack = replace(self.pack, **changes)

    def change_rule(self, rule: int, **changes: Any) -> None:
        self._set_rules(_spliced(self.pack.rules, rule, replace(self.pack.rules[rule], **changes)))

    def change_card(self, rule: int, card: int, **changes: Any) -> None:
        cards = self.pack.rules[rule].cards
        self.change_rule(rule, cards=_spliced(cards, card, replace(cards[card], **changes)))

    def add_rule(self) -> int:
        colour = [*free_colours(self.pack.rules), RULE_COLOURS[0]][0]
        self._set_rules((*self.pack.rules, Rule(0, "", colour, "", (_blank_card(),))))
        return len(self.pack.rules) - 1

    def remove_rule(self, rule: int) -> None:
        self._set_rules(_spliced(self.pack.rules, rule))

    def move_rule(self, rule: int, to: int) -> None:
        rules = list(self.pack.rules)
        rules.insert(to, rules.pop(rule))
        self._set_rules(rules)

    def add_card(self, rule: int, card: Card | None = None) -> int:
        cards = self.pack.rules[rule].cards
        self.change_rule(rule, cards=(*cards, card or _blank_card()))
        return len(cards)

    def remove_card(self, rule: int, card: int) -> Card:
        cards = self.pack.rules[rule].cards
        self.change_rule(rule, cards=_spliced(cards, card))
        return cards[card]

    def _set_rules(self, rules: Sequence[Rule]) -> None:
        self.change_pack(rules=tuple(replace(rule, number=n) for n, rule in enumerate(rules, 1)))
