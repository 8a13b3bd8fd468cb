"""What each team showed for a card, in play and in the closing round, and under which letters."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from reglesdor.game import Card, Game
from reglesdor.game.play import Play
from reglesdor.session import Session
from reglesdor.ui.play.commands import Command, Verb


def letters(order: Sequence[int]) -> dict[int, str]:
    """By index in the pack, from A on. `order` is the game's `setup.choice_order(card)`."""
    return dict(zip(order, ascii_uppercase, strict=False))


class Shown(NamedTuple):
    correct: bool | None = None  # None for a team that showed nothing
    choice: int | None = None


def same_turn(play: Play, other: Play | None) -> bool:
    """A team's response makes a new `Play`, in which nothing has moved."""
    if other is None or play.card is None:
        return play is other
    return play.card is other.card and play.moves is other.moves


def in_play(game: Game) -> dict[int, Shown]:
    """By seat, for the teams whose turn it is not."""
    given = {each.seat: Shown(each.correct, each.choice) for each in game.pending_responses}
    return {seat: given.get(seat, Shown()) for seat in game.seats if seat != game.current_team}


def in_closing(game: Game, rule: int) -> dict[int, Shown]:
    answer = game.debrief.closing_answer(rule)
    if answer is None:
        return dict.fromkeys(game.seats, Shown())
    choices = answer.choices or (None,) * len(game.seats)
    return dict(enumerate(map(Shown, answer.correct, choices)))


def commands(card: Card, seat: int) -> dict[Command, Shown]:
    """All that can be recorded of a team. None toggles, so none tells what was recorded before."""
    options = {
        Command(Verb.TEAM_CHOSE, index, seat): Shown(choice == card.answer, index)
        for index, choice in enumerate(card.choices)
    } or {
        Command(Verb.TEAM_RIGHT, seat=seat): Shown(True),
        Command(Verb.TEAM_WRONG, seat=seat): Shown(False),
    }
    return options | {Command(Verb.TEAM_SILENT, seat=seat): Shown()}


def record(session: Session, command: Command, closing_rule: int) -> None:
    game, seat = session.game, command.seat
    card = game.card or game.closing_card(closing_rule)
    assert card is not None and seat is not None
    shown = commands(card, seat)[command]
    if not game.card:
        _record_closing(session, closing_rule, in_closing(game, closing_rule) | {seat: shown})
    elif shown != in_play(game)[seat]:
        session.respond(seat, shown.correct, choice=shown.choice)


def judge_all(session: Session, rule: int, correct: bool) -> None:
    """A recorded choice stands: replacing only those that this contradicts would show who was right."""
    before = in_closing(session.game, rule)
    after = {seat: each if each.choice is not None else Shown(correct) for seat, each in before.items()}
    _record_closing(session, rule, after)


def _record_closing(session: Session, rule: int, teams: dict[int, Shown]) -> None:
    if teams == in_closing(session.game, rule):
        return
    verdicts, choices = zip(*teams.values(), strict=True)
    if any(verdict is not None for verdict in verdicts):
        session.answer_closing(rule, verdicts, choices=choices)
    else:
        session.withdraw_closing(rule)


def teams_that_missed(game: Game, rule: int) -> set[int]:
    """In play, on any card of the rule."""
    given = (each for answer in game.play.attempts(rule) for each in game.responses(answer))
    return {each.seat for each in given if not each.correct}
