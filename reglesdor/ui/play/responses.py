"""The card that a game or its closing round puts to the room, and where its answers are recorded."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from reglesdor.game import Answer, Game, Phase
from reglesdor.game.play import Play
from reglesdor.session import Session
from reglesdor.ui.play.asked import Asked, Shown
from reglesdor.ui.play.showing import Showing, Step


def letters(order: Sequence[int]) -> dict[int, str]:
    """By index in the pack, from A on. `order` is the game's `setup.choice_order(card)`."""
    return dict(zip(order, ascii_uppercase, strict=False))


def same_turn(play: Play, other: Play | None) -> bool:
    """A team's response makes a new `Play`, in which nothing has moved."""
    if other is None or play.card is None:
        return play is other
    return play.card is other.card and play.moves is other.moves


def asked_now(game: Game, showing: Showing) -> Asked | None:
    playing: int | None
    if card := game.card:
        shown, playing, revealed = _in_play(game), game.current_team, False
    elif (
        game.phase == Phase.OVER
        and showing.step == Step.CLOSING
        and (card := game.closing_card(showing.rule))
    ):
        shown, playing, revealed = _in_closing(game, showing.rule), None, showing.revealed
    else:
        return None
    order = game.setup.choice_order(card)
    return Asked(card, order, shown, playing, revealed, showing.heard, frozenset(showing.corrected))


def _in_play(game: Game) -> dict[int, Shown]:
    given = {each.seat: Shown(each.correct, each.choice) for each in game.pending_responses}
    seats = game.seats if game.setup.everyone_answers else [game.current_team]
    return {seat: given.get(seat, Shown()) for seat in seats}


def _in_closing(game: Game, rule: int) -> dict[int, Shown]:
    answer = game.debrief.closing_answer(rule)
    if answer is None:
        return dict.fromkeys(game.seats, Shown())
    choices = answer.choices or (None,) * len(game.seats)
    return dict(enumerate(map(Shown, answer.correct, choices)))


def record(session: Session, showing: Showing, changes: Mapping[int, Shown]) -> None:
    if not changes:
        return
    if session.game.card:
        session.respond_together(changes)
        return
    teams = {**_in_closing(session.game, showing.rule), **changes}
    verdicts, choices = zip(*teams.values(), strict=True)
    if any(verdict is not None for verdict in verdicts):
        session.answer_closing(showing.rule, verdicts, choices=choices)
    else:
        session.withdraw_closing(showing.rule)


def teams_that_missed(game: Game, rule: int) -> set[int]:
    """In play, on any card of the rule."""
    given = (each for answer in game.play.attempts(rule) for each in game.responses(answer))
    return {each.seat for each in given if not each.correct}


def cards_to_show(game: Game, rule: int, *, debrief: bool) -> Sequence[Answer]:
    """Each has a page of the rule's lesson. The last page is always the rule."""
    return () if debrief and game.explained_in_play(rule) else game.play.attempts(rule)
