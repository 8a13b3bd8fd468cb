"""A game at one instant, and everything that is computed from it."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Self

from reglesdor.game.board import Board
from reglesdor.game.cards import Card, Pack, Rule
from reglesdor.game.clock import Clock
from reglesdor.game.debrief import Debrief
from reglesdor.game.events import Event, Reported
from reglesdor.game.play import PILE_SIZE, Answer, Kind, Move, Phase, Play, Response, RuleStatus, Setup
from reglesdor.game.referee import apply_event


class Termination(StrEnum):
    FINISH = "finish"
    ALL_RULES = "all_rules"
    CARDS_EXHAUSTED = "cards_exhausted"
    TIME_UP = "time_up"
    STOPPED = "stopped"


@dataclass(frozen=True)
class Outcome:
    termination: Termination
    winners: tuple[int, ...]


class JudgedCard(NamedTuple):
    """A card that was put to the room, with what each team answered."""

    rule: int
    card: Card
    attempt: int  # from 1, within the rule
    responses: tuple[Response, ...]
    playing_seat: int | None = None  # nobody's turn, in a talk
    recall: bool = False


@dataclass(frozen=True, slots=True, repr=False)
class Game:
    setup: Setup
    play: Play
    clock: Clock
    stopped: bool = False
    debrief: Debrief = field(default_factory=Debrief)
    reported: Reported | None = None  # of a session with no screen

    @classmethod
    def start(cls, setup: Setup) -> Self:
        return cls(setup, Play.start(setup), Clock(setup.duration))

    def apply(self, event: Event) -> Game:
        """The game after `event`, or IllegalMove."""
        return apply_event(self, event)

    @property
    def pack(self) -> Pack:
        return self.setup.pack

    @property
    def rules(self) -> tuple[Rule, ...]:
        """Those of the pack that this session goes through. They keep their numbers."""
        return tuple(map(self.pack.rule, self.setup.numbers))

    @property
    def board(self) -> Board:
        return self.setup.board

    @property
    def seats(self) -> range:
        return range(self.setup.teams)

    @property
    def phase(self) -> Phase:
        # A card already drawn when time runs out is still answered and explained.
        if self.stopped or (self.clock.expired and self.play.phase in (Phase.OPENING, Phase.ROLL)):
            return Phase.OVER
        return self.play.phase

    @property
    def paused(self) -> bool:
        return self.clock.paused and self.phase != Phase.OVER

    @property
    def current_team(self) -> int:
        return self.play.team

    @property
    def positions(self) -> tuple[int, ...]:
        return self.play.positions

    @property
    def rule(self) -> int:
        return self.play.rule

    @property
    def card(self) -> Card | None:
        return None if self.stopped else self.play.card

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.play.moves

    @property
    def answers(self) -> tuple[Answer, ...]:
        return self.play.answers

    @property
    def begun(self) -> bool:
        return bool(self.moves)

    @property
    def judged(self) -> tuple[JudgedCard, ...]:
        return tuple(JudgedCard(a.rule, a.card, a.attempt, self.responses(a), a.seat) for a in self.answers)

    def verdicts(self, seat: int) -> tuple[bool, ...]:
        """On the answers that count for the team's score."""
        return tuple(answer.correct for answer in self.answers if answer.seat == seat)

    @property
    def question_points(self) -> tuple[int, ...]:
        return tuple(sum(a.points for a in self.answers if a.seat == seat) for seat in self.seats)

    @property
    def square_points(self) -> tuple[int, ...]:
        return tuple(sum(m.points for m in self.moves if m.seat == seat) for seat in self.seats)

    @property
    def scores(self) -> tuple[int, ...]:
        """To count with. What is shown or exported is `known_scores`."""
        return tuple(each or 0 for each in self.known_scores)

    @property
    def known_scores(self) -> tuple[int | None, ...]:
        """None for a team of a reported session whose points nobody gave."""
        played = zip(self.question_points, self.square_points, strict=True)
        return self.reported.points if self.reported else tuple(map(sum, played))

    @property
    def ranks(self) -> tuple[int, ...]:
        """By seat: the team on the finish first, then by points. Ties give 1, 1, 3."""
        merits = [(at == self.board.last, n) for at, n in zip(self.positions, self.scores, strict=True)]
        return tuple(1 + sum(other > merit for other in merits) for merit in merits)

    @property
    def outcome(self) -> Outcome | None:
        if self.phase != Phase.OVER:
            return None
        if self.stopped:
            return Outcome(Termination.STOPPED, ())
        winners = tuple(seat for seat, rank in enumerate(self.ranks) if rank == 1)
        if self.board.last in self.positions:
            return Outcome(Termination.FINISH, winners)
        if self.play.phase != Phase.OVER:
            return Outcome(Termination.TIME_UP, winners)
        if sum(answer.correct for answer in self.answers) == len(self.rules):
            return Outcome(Termination.ALL_RULES, winners)
        return Outcome(Termination.CARDS_EXHAUSTED, winners)

    @property
    def can_undo(self) -> bool:
        return self.play.previous is not None and not self.stopped and not self.debrief.begun

    @property
    def can_add_time(self) -> bool:
        return self.play.phase != Phase.OVER and not self.stopped and not self.debrief.begun

    @property
    def pending_responses(self) -> tuple[Response, ...]:
        """What the teams have shown for the open card. The room must not see who is right."""
        return tuple(each for each in self.play.responses if self.card and each.turn == len(self.moves))

    def responses(self, answer: Answer) -> tuple[Response, ...]:
        """Every team's answer to a judged card, by seat. An overruled choice is so for all who made it."""
        others = (
            each._replace(correct=answer.correct) if each.choice == answer.choice is not None else each
            for each in self.play.responses
            if each.turn == answer.turn and each.seat != answer.seat
        )
        return tuple(sorted((*others, Response(answer.seat, answer.turn, answer.correct, answer.choice))))

    def holder(self, rule: int) -> int | None:
        """The seat that won the rule's pile."""
        return next((a.seat for a in self.answers if a.rule == rule and a.correct), None)

    def missed_cards(self, rule: int) -> tuple[Card, ...]:
        return tuple(answer.card for answer in self.play.attempts(rule) if not answer.correct)

    def status(self, rule: int) -> RuleStatus:
        """A rule is open from the moment that one of its cards is drawn."""
        attempts = self.play.attempts(rule)
        if attempts and attempts[-1].correct:
            return RuleStatus.DISCOVERED
        if len(attempts) == self.setup.pile_size(rule):
            return RuleStatus.MISSED
        if attempts or (rule == self.rule and self.play.card):
            return RuleStatus.OPEN
        return RuleStatus.NOT_REACHED

    def explained_in_play(self, rule: int) -> bool:
        return rule <= self.play.explained and rule in self.setup.numbers

    def explained(self, rule: int) -> bool:
        return self.explained_in_play(rule) or rule in self.debrief.rules

    @property
    def debrief_rules(self) -> tuple[int, ...]:
        """The rules that the debrief goes through: unexplained in play, or with a missed card."""
        numbers = self.setup.numbers
        return tuple(n for n in numbers if not self.explained_in_play(n) or self.missed_cards(n))

    def closing_card(self, rule: int) -> Card | None:
        """A card of the rule that the room has not seen in play."""
        if self.setup.closing_kept and (kept := self.setup.cards(rule)[PILE_SIZE:]):
            return kept[0]
        seen = len(self.play.attempts(rule)) + (rule == self.rule and self.play.card is not None)
        return next(iter(self.setup.cards(rule)[seen:]), None)

    def __repr__(self) -> str:
        if self.setup.kind != Kind.SCREEN:
            return f"<Game {self.setup.kind}: rules {sorted(self.debrief.rules)}, scores {self.known_scores}>"
        return f"<Game {self.phase}: rule {self.rule}, positions {self.positions}, scores {self.scores}>"

    def _repr_svg_(self) -> str | None:
        if self.setup.kind != Kind.SCREEN:
            return None  # nobody knows where its pawns stood
        from reglesdor.drawing.board import board_svg

        return board_svg(self.board, self.positions)
