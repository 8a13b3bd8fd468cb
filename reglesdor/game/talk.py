"""The talk, « Quart d’heure sécurité », and one person's welcome: a walk through a plan, with no board."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from reglesdor.game import events
from reglesdor.game.cards import Card, Picture
from reglesdor.game.plan import Step, StepKind
from reglesdor.game.play import IllegalMove, Phase, Response, RuleStatus, Setup, check_choice, is_among
from reglesdor.game.referee import keep_time, require
from reglesdor.game.state import Game, JudgedCard, Outcome, Termination
from reglesdor.i18n import N_, _

# A talk's duration, three centuries. It is finite so that a game's clock serves unchanged.
NO_TIME_LIMIT = 10**10


class Story(NamedTuple):
    """« Ce qui s’est passé ». It names nobody."""

    text: str
    picture: Picture | None = None


class Reply(NamedTuple):
    """« Vous avez dit, nous avons fait »."""

    note_id: str
    note_text: str
    reply_text: str
    rule: int | None = None


@dataclass(frozen=True, slots=True)
class Progress:
    """The part of a talk that undo takes back."""

    position: int = 0  # in the plan; its length at the end
    revealed: bool = False  # the answer to this step's card is shown
    noted: tuple[Response, ...] = ()  # for this step's card, by seat
    judged: tuple[JudgedCard, ...] = ()
    previous: Progress | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, slots=True, repr=False)
class Talk(Game):
    """A game in which no pawn moves, so whatever stores, lists or exports games takes it as it is."""

    progress: Progress = Progress()

    def apply(self, event: events.Event) -> Talk:
        after = _apply(replace(self, clock=self.clock.at(event.at)), event)
        running = after.clock.started and not after.clock.paused and after.phase != Phase.OVER
        return replace(after, clock=after.clock._replace(running=running))

    @property
    def step(self) -> Step | None:
        """None once it is over."""
        plan, position = self.setup.plan, self.progress.position
        return None if self.stopped or position == len(plan) else plan[position]

    @property
    def phase(self) -> Phase:
        if self.step is None:
            return Phase.OVER
        return Phase.QUESTION if self.step.asks and not self.progress.revealed else Phase.EXPLANATION

    @property
    def rule(self) -> int:
        """The step's, or else the theme's first."""
        return self.step.rule if self.step and self.step.rule else self.setup.numbers[0]

    @property
    def card(self) -> Card | None:
        """The open card. Once its answer is shown, it is in `revealed`."""
        if self.step is None or self.phase != Phase.QUESTION:
            return None
        return self.setup.cards(self.step.rule)[self.step.nth]

    @property
    def revealed(self) -> JudgedCard | None:
        """The card whose answer is being shown."""
        return self.progress.judged[-1] if self.step and self.progress.revealed else None

    @property
    def pending_responses(self) -> tuple[Response, ...]:
        return self.progress.noted if self.card else ()

    @property
    def judged(self) -> tuple[JudgedCard, ...]:
        return self.progress.judged

    @property
    def begun(self) -> bool:
        return self.progress.previous is not None

    @property
    def can_undo(self) -> bool:
        return self.begun and not self.stopped

    @property
    def question_points(self) -> tuple[int, ...]:
        return tuple(sum(self.verdicts(seat)) for seat in self.seats)

    def verdicts(self, seat: int) -> tuple[bool, ...]:
        return tuple(each.correct for card in self.judged for each in card.responses if each.seat == seat)

    @property
    def outcome(self) -> Outcome | None:
        """Nobody wins a talk."""
        if self.step:
            return None
        return Outcome(Termination.STOPPED if self.stopped else Termination.ALL_RULES, ())

    def status(self, rule: int) -> RuleStatus:
        cards = [card for card in self.judged if card.rule == rule]
        verdicts = [each.correct for card in cards for each in card.responses]
        if not verdicts:
            return RuleStatus.NOT_REACHED
        if any(verdicts):
            return RuleStatus.DISCOVERED
        planned = sum(step.asks and step.rule == rule for step in self.setup.plan)
        return RuleStatus.MISSED if len(cards) == planned else RuleStatus.OPEN

    def explained_in_play(self, rule: int) -> bool:
        """Its key points were gone through."""
        return Step(StepKind.RULE, rule) in self.setup.plan[: self.progress.position]

    def __repr__(self) -> str:
        steps = f"{self.progress.position} of {len(self.setup.plan)} steps"
        return f"<Talk {self.phase}: rules {list(self.setup.numbers)}, {steps}, scores {self.scores}>"


def first_state(setup: Setup) -> Game:
    """Of a session of any kind. One that is only reported has no plan."""
    return (Talk if setup.plan else Game).start(setup)


def _apply(talk: Talk, event: events.Event) -> Talk:
    if isinstance(event, events.Undone):
        require(talk.can_undo, N_("Il n’y a rien à annuler."))
        assert talk.progress.previous is not None
        return replace(talk, progress=talk.progress.previous)
    if isinstance(event, events.BookletsHandedOut):
        return replace(talk, debrief=talk.debrief._replace(booklets=event.handed_out))
    require(talk.phase != Phase.OVER, N_("La séance est terminée."))
    match event:
        case events.Started():
            return replace(talk, clock=talk.clock._replace(started=True))
        case events.Stopped():
            return replace(talk, stopped=True)
        case events.Paused() | events.Resumed() | events.ClockRestored():
            return replace(talk, clock=keep_time(talk, event, talk.clock))
        case events.Responded() | events.Revealed() | events.Proceeded():
            require(not talk.paused, N_("La séance est en pause."))
            return replace(talk, progress=_advance(talk, event))
    raise IllegalMove(_("Cette action n’existe que dans le jeu de plateau."))


def _advance(talk: Talk, event: events.Event) -> Progress:
    progress, step, card = talk.progress, talk.step, talk.card
    if isinstance(event, events.Proceeded):
        require(card is None, N_("Montrez d’abord la réponse."))
        return Progress(progress.position + 1, judged=progress.judged, previous=progress)
    if step is None or card is None:
        raise IllegalMove(_("Aucune carte n’attend de réponse."))
    if isinstance(event, events.Responded):
        require(is_among(event.seat, talk.seats), N_("Cette équipe n’existe pas."))
        check_choice(card, event.choice)
        noted = [each for each in progress.noted if each.seat != event.seat]
        if event.correct is not None:
            noted.append(Response(event.seat, progress.position, event.correct, event.choice))
        return replace(progress, noted=tuple(sorted(noted)))
    judged = JudgedCard(step.rule, card, step.nth + 1, progress.noted, recall=step.kind == StepKind.RECALL)
    return replace(progress, revealed=True, judged=(*progress.judged, judged), previous=progress)
