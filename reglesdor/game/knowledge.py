"""What each team knew, where every team answers. It changes neither points nor winner."""

from reglesdor.game.play import RuleStatus
from reglesdor.game.state import Game

_CLOSED = (RuleStatus.DISCOVERED, RuleStatus.MISSED)


def right_answers(game: Game) -> tuple[int, ...]:
    """By seat, or empty where teams answer in turn. Counting an open rule would tell who had it right."""
    if not game.setup.everyone_answers:
        return ()
    closed = (answer for answer in game.answers if game.status(answer.rule) in _CLOSED)
    right = [each.seat for answer in closed for each in game.responses(answer) if each.correct]
    return tuple(right.count(seat) for seat in game.seats)


def knew_most(game: Game) -> tuple[int, ...]:
    """The seats with the most right answers, if there was any."""
    counts = right_answers(game)
    return tuple(seat for seat, count in enumerate(counts) if count == max(counts) > 0)
