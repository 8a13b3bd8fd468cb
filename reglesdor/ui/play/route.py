"""The way through the screens that follow a game: podium, closing round, debrief, wrap-up."""

from reglesdor.game import Game
from reglesdor.ui.play import responses
from reglesdor.ui.play.showing import Step, Stop


def closing_rules(game: Game) -> list[int]:
    return [rule.number for rule in game.pack.rules if game.closing_card(rule.number)]


def debrief_rules(game: Game) -> list[int]:
    """When every team answers, first the rules that most teams missed, even those that were won."""
    if not game.setup.everyone_answers:
        return list(game.debrief_rules)
    missed = {rule.number: responses.teams_that_missed(game, rule.number) for rule in game.pack.rules}
    rules = [n for n in missed if n in game.debrief_rules or 2 * len(missed[n]) > len(game.seats)]
    for answer in game.debrief.closing:
        missed[answer.rule] |= {seat for seat in game.seats if answer.correct[seat] is False}
    return sorted(rules, key=lambda n: -len(missed[n]))


def start_of_closing(game: Game) -> Stop | None:
    """The first card not yet asked or, when they all were, the first card."""
    rules = sorted(closing_rules(game), key=lambda rule: game.debrief.closing_answer(rule) is not None)
    return Stop(Step.CLOSING, rules[0]) if rules else None


def next_in_closing(game: Game, after: int) -> Stop:
    following = (Stop(Step.CLOSING, rule) for rule in closing_rules(game) if rule > after)
    return next(following, next_in_debrief(game))


def next_in_debrief(game: Game, after: int = 0) -> Stop:
    """A rule that was gone through does not come again."""
    rules = debrief_rules(game)
    later = rules[rules.index(after) + 1 :] if after in rules else rules
    waiting = (rule for rule in later if rule not in game.debrief.rules)
    return next((Stop(Step.DEBRIEF, rule) for rule in waiting), Stop(Step.WRAP_UP))


def previous(game: Game, step: Step, before: int) -> Stop:
    if step == Step.WRAP_UP:
        return previous(game, Step.DEBRIEF, 0)
    rules = closing_rules(game) if step == Step.CLOSING else debrief_rules(game)
    earlier = rules[: rules.index(before)] if before in rules else rules
    return Stop(step, earlier[-1]) if earlier else Stop(Step.PODIUM)
