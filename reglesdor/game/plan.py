"""The steps of a talk. They are fixed at its start, as a game's deal is."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from reglesdor.game.cards import Pack

THEME_SIZES = (1, 2, 3)
THEME_CARDS = 3
RECALL_CARDS = 2


class StepKind(StrEnum):
    REPLY = "reply"
    RECALL = "recall"  # a card of a rule that was covered before
    STORY = "story"
    CARD = "card"  # a card of the theme
    RULE = "rule"  # its key points
    TALKING_POINT = "talking_point"


class Step(NamedTuple):
    kind: StepKind
    rule: int = 0  # 0 for a reply or the story
    nth: int = 0  # from 0: which reply, which of the rule's cards as dealt, or which of its talking points

    @property
    def asks(self) -> bool:
        return self.kind in (StepKind.RECALL, StepKind.CARD)


def plan_talk(
    pack: Pack,
    theme: Sequence[int],
    recall: Sequence[int] = (),
    *,
    replies: int = 0,
    story: bool = False,
    group: bool = True,
) -> tuple[Step, ...]:
    """`recall` is the rules that the site has covered, the most due first. Only a `group` discusses."""
    steps = [Step(StepKind.REPLY, nth=nth) for nth in range(replies)]
    others = [rule for rule in recall if rule not in theme]
    steps += [Step(StepKind.RECALL, rule) for rule in others[:RECALL_CARDS]]
    if story:
        steps.append(Step(StepKind.STORY))
    cards = list(_cards_in_turn(pack, theme))[: max(THEME_CARDS, len(theme))]
    for rule in theme:
        steps += [card for card in cards if card.rule == rule]
        steps.append(Step(StepKind.RULE, rule))
        if group:
            points = range(len(pack.rule(rule).talking_points))
            steps += [Step(StepKind.TALKING_POINT, rule, nth) for nth in points]
    return tuple(steps)


def _cards_in_turn(pack: Pack, theme: Sequence[int]) -> Iterator[Step]:
    """Each rule's first card, then each one's second…"""
    for nth in range(THEME_CARDS):
        yield from (Step(StepKind.CARD, rule, nth) for rule in theme if nth < len(pack.rule(rule).cards))
