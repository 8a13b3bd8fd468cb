"""The way through the screens that follow a game: podium, closing round, debrief, wrap-up."""

from reglesdor.game import Game
from reglesdor.ui.play.showing import Step, Stop


def closing_rules(game: Game) -> list[int]:
    return [rule.number for rule in game.pack.rules if game.closing_card(rule.number)]


def start_of_closing(game: Game) -> Stop | None:
    """The first card not yet asked or, when they all were, the first card."""
    rules = sorted(closing_rules(game), key=lambda rule: game.debrief.closing_answer(rule) is not None)
    return Stop(Step.CLOSING, rules[0]) if rules else None


def next_in_closing(game: Game, after: int) -> Stop:
    following = (Stop(Step.CLOSING, rule) for rule in closing_rules(game) if rule > after)
    return next(following, next_in_debrief(game))


def next_in_debrief(game: Game, after: int = 0) -> Stop:
    """A rule that was gone through does not come again."""
    waiting = (rule for rule in game.debrief_rules if rule > after and rule not in game.debrief.rules)
    return next((Stop(Step.DEBRIEF, rule) for rule in waiting), Stop(Step.WRAP_UP))


def previous(game: Game, step: Step, before: int) -> Stop:
    if step == Step.WRAP_UP:
        return previous(game, Step.DEBRIEF, len(game.pack.rules) + 1)
    rules = closing_rules(game) if step == Step.CLOSING else game.debrief_rules
    return next((Stop(step, rule) for rule in reversed(rules) if rule < before), Stop(Step.PODIUM))
