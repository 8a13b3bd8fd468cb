"""Games played by the real engine with nobody at the table, to see what a board will do."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from statistics import fmean

from reglesdor.game import events
from reglesdor.game.board import Board
from reglesdor.game.cards import Card, Pack, Rule
from reglesdor.game.play import DIE_FACES, DURATION, PILE_SIZE, Phase, Setup, shuffle
from reglesdor.game.state import Game, Termination

# What a good board does, as shares of the rules and of the games.
LEAST_DISCOVERED = 7 / 8
MOST_WITHOUT_QUESTION = 0.03
LEAST_FINISHED = 0.12

MAX_STEP_SECONDS = 600
# How often a team goes with the room. Two teams' answers to a card then correlate by its square, 0.25.
FOLLOWING = 0.5
# An explanation shows one card, then the rule. Each further card played takes this share of it again.
FURTHER_CARD = 1 / 3


@dataclass(frozen=True)
class Assumptions:
    """How long each step takes, and how often a team is right."""

    roll_seconds: float = 8
    question_seconds: float = 30
    explanation_seconds: float = 45
    success: float = 0.7
    everyone_answers: bool = False


TYPICAL = Assumptions()
ENDINGS: tuple[Termination, ...] = tuple(ending for ending in Termination if ending != Termination.STOPPED)


def play_game(
    setup: Setup,
    rng: Random,
    assumptions: Assumptions = TYPICAL,
    *,
    success: Callable[[int, Card], float] | None = None,
    start: float = 0.0,
) -> tuple[Game, list[events.Event]]:
    """One whole game: its final state, and the timed events that a store would hold.

    `success(rule, card)` is the chance of a right answer, in place of `assumptions.success`.
    """
    game, now = Game.start(setup), start
    log: list[events.Event] = []

    def record(event: events.Event) -> None:
        nonlocal game
        game = game.apply(event)
        log.append(event)

    def wait(seconds: float) -> None:
        nonlocal now
        now += seconds
        if game.clock.running and game.clock.remaining(now) <= 0:
            record(events.TimeRanOut(now))

    while (phase := game.phase) != Phase.OVER:
        if card := game.card:
            wait(assumptions.question_seconds)
            chance = success(game.rule, card) if success else assumptions.success
            seats = game.seats if setup.everyone_answers else [game.current_team]
            shown = dict(zip(seats, room_answers(card, chance, len(seats), rng), strict=True))
            scoring = shown.pop(game.current_team)
            for seat, response in shown.items():
                record(events.Responded(now, seat, *response))
            record(events.Answered(now, *scoring))
        elif phase == Phase.EXPLANATION:
            further_cards = len(game.play.attempts(game.rule)) - 1
            wait(assumptions.explanation_seconds * (1 + FURTHER_CARD * further_cards))
            record(events.Proceeded(now))
        else:
            record(events.Rolled(now, rng.choice(DIE_FACES)))
            wait(assumptions.roll_seconds)
    return game, log


def room_answers(card: Card, chance: float, teams: int, rng: Random) -> list[tuple[bool, int | None]]:
    """Each team's verdict and choice. Teams in one room overhear each other."""
    room = _answer(card, chance, rng)
    if teams == 1:
        return [room]
    return [room if rng.random() < FOLLOWING else _answer(card, chance, rng) for _ in range(teams)]


def _answer(card: Card, chance: float, rng: Random) -> tuple[bool, int | None]:
    correct = rng.random() < chance
    fitting = [index for index, choice in enumerate(card.choices) if (choice == card.answer) == correct]
    return correct, rng.choice(fitting) if fitting else None


@dataclass(frozen=True)
class Forecast:
    """Means and shares over `games` simulated games."""

    teams: int
    games: int
    rules: int  # played
    rules_discovered: float
    questions: float
    minutes: float
    team_without_question: float
    endings: dict[Termination, float]
    rules_answered: float = 0.0  # by one team, in play
    too_few_cards: bool = False  # on any board, whereas more cards would do

    @property
    def teaches_enough(self) -> bool:
        return self.rules_discovered >= LEAST_DISCOVERED * self.rules

    @property
    def questions_every_team(self) -> bool:
        return self.team_without_question <= MOST_WITHOUT_QUESTION

    @property
    def finish_is_within_reach(self) -> bool:
        return self.endings[Termination.FINISH] >= LEAST_FINISHED


def forecast(
    board: Board,
    pack: Pack,
    teams: int,
    games: int,
    rng: Random,
    assumptions: Assumptions = TYPICAL,
    duration: float = DURATION,
    rules: tuple[int, ...] = (),
) -> Forecast:
    """`rules` is part of the pack, in ascending order."""
    played = tuple(map(pack.rule, rules)) or pack.rules
    figures, answered = [], 0
    endings: Counter[Termination] = Counter()
    for _ in range(games):
        setup = Setup(
            teams,
            pack,
            board,
            shuffle(pack, rng),
            duration,
            everyone_answers=assumptions.everyone_answers,
            rules=rules,
        )
        game, log = play_game(setup, rng, assumptions)
        answered += len({(each.seat, a.rule) for a in game.answers for each in game.responses(a)})
        assert game.outcome is not None
        endings[game.outcome.termination] += 1
        # From the first move to the last action: a card drawn in time is played past the countdown.
        minutes = (log[-1].at - game.moves[0].at) / 60
        left_out = len({answer.seat for answer in game.answers}) < teams
        figures.append((sum(answer.correct for answer in game.answers), len(game.answers), minutes, left_out))
    discovered, questions, minutes, without_question = map(fmean, zip(*figures, strict=True))
    shares = {ending: endings[ending] / games for ending in ENDINGS}
    return Forecast(
        teams,
        games,
        len(played),
        discovered,
        questions,
        minutes,
        without_question,
        shares,
        answered / games / teams,
        _too_few_cards(played, assumptions.success),
    )


def _too_few_cards(rules: tuple[Rule, ...], success: float) -> bool:
    def best_chance(cards: int) -> float:
        """That a rule is discovered, if there is time to ask each card dealt."""
        return 1 - (1 - success) ** min(cards, PILE_SIZE)

    ceiling = fmean(best_chance(len(rule.cards)) for rule in rules)
    return ceiling < LEAST_DISCOVERED <= best_chance(PILE_SIZE)
