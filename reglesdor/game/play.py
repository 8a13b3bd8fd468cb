"""Pawns, cards and points: the part of a game that undo takes back."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from hashlib import sha256
from random import Random
from typing import NamedTuple
from zlib import crc32

from reglesdor.errors import UserError
from reglesdor.game.board import Board, Square
from reglesdor.game.cards import Card, Pack
from reglesdor.game.plan import Step
from reglesdor.i18n import _

RULES_VERSION = 1
TEAM_COUNTS = (2, 3, 4)
PLAYER_COUNTS = (1, 2, 3)  # as printed
TEAM_SIZES = range(1, 9)  # as ruled, for a larger group
DIE_FACES = (1, 2, 3, 4, 5, 6)
PILE_SIZE = 3
PILES = 8  # as printed
ANSWER_POINTS = 5
DURATION = 15 * 60


class IllegalMove(UserError, ValueError):
    """The rules do not allow this action now. Nothing has changed."""


class Phase(StrEnum):
    OPENING = "opening"
    ROLL = "roll"
    QUESTION = "question"
    EXPLANATION = "explanation"
    OVER = "over"


class Kind(StrEnum):
    SCREEN = "screen"
    CARDBOARD = "cardboard"
    INDIVIDUAL = "individual"  # one new hire, in no team
    TALK = "talk"
    REFRESHER = "refresher"  # those who finished one in the LMS on the same day, each alone

    @property
    def team_counts(self) -> tuple[int, ...]:
        if self in (Kind.INDIVIDUAL, Kind.REFRESHER):
            return (0,)
        return (1, *TEAM_COUNTS) if self == Kind.TALK else TEAM_COUNTS


class RuleStatus(StrEnum):
    DISCOVERED = "discovered"
    MISSED = "missed"
    OPEN = "open"
    NOT_REACHED = "not_reached"


def is_among(value: object, allowed: Container[int]) -> bool:
    """Stricter than `in`, which takes True and 1.0 for 1: they would be stored as they are."""
    return type(value) is int and value in allowed


def check_choice(card: Card, choice: int | None) -> None:
    if choice is not None and not is_among(choice, range(len(card.choices))):
        raise IllegalMove(_("Ce choix n’existe pas sur la carte."))


Deal = tuple[tuple[int, ...], ...]


def shuffle(pack: Pack, rng: Random, times_played: Mapping[str, int] | None = None) -> Deal:
    """The least played cards first, and at random among equals."""
    played = times_played or {}

    def order(cards: tuple[Card, ...]) -> tuple[int, ...]:
        shuffled = rng.sample(range(len(cards)), len(cards))
        return tuple(sorted(shuffled, key=lambda index: played.get(cards[index].id, 0)))

    return tuple(order(rule.cards) for rule in pack.rules)


def choice_seed(deal: Deal, now: float) -> str:
    """Draws nothing, so that a seeded game keeps its dice."""
    return f"{crc32(f'{deal}{now}'.encode()):x}"


@dataclass(frozen=True)
class Setup:
    """What is fixed before the first roll.

    `deal` orders each rule's cards once, so an undone roll cannot expose a second card.
    """

    teams: int
    pack: Pack = field(repr=False)
    board: Board = field(repr=False)
    deal: Deal = field(repr=False)
    duration: float = DURATION
    pause_during_explanations: bool = False
    everyone_answers: bool = False
    choice_seed: str = ""  # empty in the games stored before choices were dealt
    closing_kept: bool = False  # the card under each pile is kept for the closing round
    kind: Kind = Kind.SCREEN
    rules: tuple[int, ...] = ()  # a talk's theme, or part of the pack; empty for all of it
    plan: tuple[Step, ...] = field(default=(), repr=False)  # of a talk or a welcome

    @property
    def numbers(self) -> tuple[int, ...]:
        """Of the rules to go through, in that order."""
        return self.rules or tuple(range(1, len(self.pack.rules) + 1))

    @property
    def on_paper(self) -> bool:
        """A group's session that was noted afterwards. Its day is typed, and its hour is unknown."""
        return self.kind in (Kind.CARDBOARD, Kind.TALK) and not self.plan

    def choice_order(self, card: Card) -> tuple[int, ...]:
        """The indexes of the card's choices, as they are shown: A, B, C…"""
        indexes = range(len(card.choices))
        if not self.choice_seed or not card.reorderable:
            return tuple(indexes)
        # Not Random: its algorithms may change with Python, and a stored game must show the same letters.
        return tuple(
            sorted(indexes, key=lambda n: sha256(f"{self.choice_seed}{card.wording}{n}".encode()).digest())
        )

    def cards(self, rule: int) -> tuple[Card, ...]:
        cards = self.pack.rule(rule).cards
        return tuple(cards[index] for index in self.deal[rule - 1])

    def pile_size(self, rule: int) -> int:
        return min(PILE_SIZE, len(self.deal[rule - 1]))


class OpeningRoll(NamedTuple):
    seat: int
    die: int
    real_die: bool


class Move(NamedTuple):
    seat: int
    die: int
    from_square: int
    to_square: int
    points: int
    real_die: bool
    at: float


class Answer(NamedTuple):
    seat: int
    rule: int
    card: Card
    attempt: int  # from 1, within the rule
    correct: bool
    choice: int | None
    seconds: float
    turn: int  # number of the move that drew the card, from 1

    @property
    def points(self) -> int:
        return ANSWER_POINTS if self.correct else 0


class Response(NamedTuple):
    """What a team showed for the card drawn at `turn`, or at that step of a talk."""

    seat: int
    turn: int
    correct: bool
    choice: int | None


@dataclass(frozen=True, slots=True)
class Play:
    positions: tuple[int, ...]
    contenders: tuple[int, ...]  # seats in the current round of the opening roll
    phase: Phase = Phase.OPENING  # OVER only on the finish or after the last rule
    team: int = 0
    opening_round: tuple[OpeningRoll, ...] = ()
    rule: int = 1
    explained: int = 0  # the rules up to this one were explained in play
    card: Card | None = None
    asked_at: float = 0.0  # on the game's clock
    moves: tuple[Move, ...] = ()
    answers: tuple[Answer, ...] = ()
    responses: tuple[Response, ...] = ()  # as noted; for the playing team, its Answer is what counts
    last: OpeningRoll | Move | Answer | None = None  # None at the start and after an explanation
    previous: Play | None = field(default=None, repr=False, compare=False)

    @classmethod
    def start(cls, setup: Setup) -> Play:
        return cls(positions=(0,) * setup.teams, contenders=tuple(range(setup.teams)), rule=setup.numbers[0])

    def attempts(self, rule: int) -> tuple[Answer, ...]:
        return tuple(answer for answer in self.answers if answer.rule == rule)

    @property
    def next_team(self) -> int:
        return (self.team + 1) % len(self.positions)

    @property
    def virtual_opening_rolls(self) -> int:
        """How many of the latest steps are opening rolls of the virtual die, which one click makes."""
        if self.previous and isinstance(self.last, OpeningRoll) and not self.last.real_die:
            return 1 + self.previous.virtual_opening_rolls
        return 0

    def roll_to_open(self, die: int, real_die: bool) -> Play:
        roll = OpeningRoll(self.team, die, real_die)
        rolls = (*self.opening_round, roll)
        after = replace(self, opening_round=rolls, last=roll, previous=self)
        if len(rolls) < len(self.contenders):
            return replace(after, team=self.contenders[len(rolls)])
        highest = max(roll.die for roll in rolls)
        leaders = tuple(roll.seat for roll in rolls if roll.die == highest)
        if len(leaders) > 1:
            return replace(after, contenders=leaders, opening_round=(), team=leaders[0])
        return replace(after, phase=Phase.ROLL, team=leaders[0])

    def move(self, setup: Setup, die: int, real_die: bool, at: float, elapsed: float) -> Play:
        origin = self.positions[self.team]
        target = setup.board.destination(origin, die)
        square = setup.board.squares[target]
        move = Move(self.team, die, origin, target, square.points, real_die, at)
        phase, team, card = Phase.ROLL, self.next_team, None
        if square == Square.FINISH:
            phase, team = Phase.OVER, self.team
        elif square == Square.QUESTION:
            phase, team = Phase.QUESTION, self.team
            card = setup.cards(self.rule)[len(self.attempts(self.rule))]
        return replace(
            self,
            positions=(*self.positions[: self.team], target, *self.positions[self.team + 1 :]),
            moves=(*self.moves, move),
            phase=phase,
            team=team,
            card=card,
            asked_at=elapsed,
            last=move,
            previous=self,
        )

    def respond(self, seat: int, correct: bool | None, choice: int | None) -> Play:
        """Not a step of its own for undo: it goes with the roll that drew the card."""
        assert self.card is not None
        check_choice(self.card, choice)
        turn = len(self.moves)
        others = tuple(each for each in self.responses if (each.seat, each.turn) != (seat, turn))
        given = () if correct is None else (Response(seat, turn, correct, choice),)
        return replace(self, responses=others + given)

    def answer(self, setup: Setup, correct: bool, choice: int | None, seconds: float) -> Play:
        assert self.card is not None
        check_choice(self.card, choice)
        attempt = len(self.attempts(self.rule)) + 1
        answer = Answer(self.team, self.rule, self.card, attempt, correct, choice, seconds, len(self.moves))
        after = replace(self, answers=(*self.answers, answer), card=None, last=answer, previous=self)
        if correct or attempt == setup.pile_size(self.rule):
            return replace(after, phase=Phase.EXPLANATION)
        return replace(after, phase=Phase.ROLL, team=self.next_team)

    def proceed(self, setup: Setup) -> Play:
        after = replace(self, explained=self.rule, last=None, previous=self)
        later = [rule for rule in setup.numbers if rule > self.rule]
        if not later:
            return replace(after, phase=Phase.OVER)
        return replace(after, phase=Phase.ROLL, team=self.next_team, rule=later[0])
