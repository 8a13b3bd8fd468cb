"""What each team knew, where every team answers. It changes neither points nor winner."""

from reglesdor.game.play import RuleStatus
from reglesdor.game.state import Game

_CLOSED = (RuleStatus.DISCOVERED, RuleStatus.MISSED)


def held_rule(game: Game) -> int | None:
    """The rule whose cards were all missed so far, until it is closed or the debrief has shown them."""
    last = game.answers[-1].rule if game.answers else None
    return None if last is None or game.status(last) in _CLOSED or last in game.debrief.rules else last


def right_answers(game: Game) -> tuple[int, ...]:
    """By seat, or empty where teams answer in turn. Counting an open rule would tell who had it right."""
    if not game.setup.everyone_answers:
        return ()
    held = held_rule(game)
    shown = (answer for answer in game.answers if answer.rule != held)
    right = [each.seat for answer in shown for each in game.responses(answer) if each.correct]
    return tuple(right.count(seat) for seat in game.seats)


def knew_most(game: Game) -> tuple[int, ...]:
    """The seats with the most right answers, if there was any."""
    counts = right_answers(game)
    return tuple(seat for seat, count in enumerate(counts) if count == max(counts) > 0)
