"""What is recorded after the end. None of it changes the score."""

from typing import NamedTuple

from reglesdor.game.cards import Card


class ClosingAnswer(NamedTuple):
    rule: int
    card: Card
    correct: tuple[bool | None, ...]  # by seat; None for a team that showed nothing
    explained: bool  # whether the rule had been explained when the card was asked
    choices: tuple[int | None, ...] = ()  # by seat, if they were recorded


class Debrief(NamedTuple):
    rules: frozenset[int] = frozenset()
    booklets: bool = False
    closing: tuple[ClosingAnswer, ...] = ()

    @property
    def begun(self) -> bool:
        return bool(self.rules or self.booklets or self.closing)

    def closing_answer(self, rule: int) -> ClosingAnswer | None:
        return next((answer for answer in self.closing if answer.rule == rule), None)
