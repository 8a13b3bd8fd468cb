"""A stored game being played: the only holder of the die, the clock and the store."""

from __future__ import annotations

import time
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from itertools import accumulate
from random import Random
from types import EllipsisType
from typing import TYPE_CHECKING

from reglesdor import inputs, site_history, talks
from reglesdor.content import load_board, load_pack
from reglesdor.game import Board, Game, IllegalMove, Kind, Pack, Phase, Setup, Story, Talk, events
from reglesdor.game.plan import StepKind
from reglesdor.game.play import DIE_FACES, DURATION, choice_seed, is_among, shuffle
from reglesdor.game.talk import Reply, first_state
from reglesdor.i18n import _
from reglesdor.store import Conflict, Note, Record, Store, notes
from reglesdor.store.follow_ups import mark_told
from reglesdor.text import tidy

if TYPE_CHECKING:
    from reglesdor.results import Results


MAX_NOTE = 500
MAX_MINUTES = 240
_JUST_STARTED_SECONDS = 3600


class Session:
    """Each action is checked, then committed, and only then visible in `game`."""

    def __init__(self, store: Store, record: Record, rng: Random | None, clock: Callable[[], float]) -> None:
        self.record = record
        self.game = first_state(record.setup)
        self._store = store
        self._rng = rng or Random()
        self._clock = clock
        self._has_begun = False
        self.log: list[events.Event] = []  # internal: every action, those undone too

    @classmethod
    def start(
        cls,
        store: Store,
        teams: Sequence[str],
        *,
        pack: Pack | None = None,
        rules: Iterable[int] | None = None,
        board: Board | None = None,
        site: str = "",
        trainer: str = "",
        players: Sequence[int | None] | None = None,
        duration: float = DURATION,
        pause_during_explanations: bool = False,
        everyone_answers: bool = False,
        times_played: Mapping[str, int] | None = None,
        rehearsal: bool = False,
        rng: Random | None = None,
        clock: Callable[[], float] = time.time,
    ) -> Session:
        """`players` is the head count of each team; `duration` is in seconds; `rules` is part of the pack.

        With `times_played`, by card id, each rule's least played cards are dealt first.
        """
        names = inputs.team_names(teams)
        head_counts = inputs.head_counts(players, len(names))
        if not 0 < duration <= MAX_MINUTES * 60:
            raise IllegalMove(_("La durée doit être comprise entre 1 et {n} minutes.").format(n=MAX_MINUTES))
        site, trainer = inputs.label(site), inputs.label(trainer)
        pause_during_explanations = inputs.flag(pause_during_explanations, "pause_during_explanations")
        rehearsal = inputs.flag(rehearsal, "rehearsal")
        rng, pack = rng or Random(), pack or load_pack()
        board = board or load_board(teams=len(names))
        deal, now = shuffle(pack, rng, times_played), clock()
        setup = Setup(
            len(names),
            pack,
            board,
            deal,
            inputs.plain(duration),
            pause_during_explanations,
            everyone_answers=inputs.flag(everyone_answers, "everyone_answers"),
            choice_seed=choice_seed(deal, now),
            closing_kept=True,
            rules=() if rules is None else inputs.rule_numbers(rules, pack),
        )
        # The id does not come from `rng`: two laptops with the same seed must not share one.
        record = Record(
            uuid.uuid4().hex, inputs.local_time(now), site, trainer, names, head_counts, rehearsal, setup
        )
        store.create(record)
        return cls(store, record, rng, clock)

    @classmethod
    def start_talk(
        cls,
        store: Store,
        teams: Sequence[str],
        *,
        rules: Iterable[int] | None = None,
        story: Story | None = None,
        replies: Sequence[Reply] | None = None,
        recall: Sequence[int] | None = None,
        pack: Pack | None = None,
        site: str = "",
        trainer: str = "",
        players: Sequence[int | None] | None = None,
        times_played: Mapping[str, int] | None = None,
        rng: Random | None = None,
        clock: Callable[[], float] = time.time,
    ) -> Session:
        """A talk on one to three `rules`. What is left out comes from the site's past."""
        names, pack = inputs.team_names(teams, Kind.TALK), pack or load_pack()
        head_counts = inputs.head_counts(players, len(names), Kind.TALK)
        people = inputs.label(site), inputs.label(trainer), names, head_counts
        now = clock()
        start = inputs.local_time(now)
        content = talks.prepare(store, pack, people[0], start.date(), rules, story, replies, recall)
        if times_played is None:
            times_played = site_history.times_played(store, people[0], pack.id, (Kind.SCREEN, Kind.TALK))
        setup = talks.setup(
            Kind.TALK, pack, len(names), content, shuffle(pack, rng or Random(), times_played), now
        )
        record = Record(
            uuid.uuid4().hex, start, *people, False, setup, story=content.story, replies=content.replies
        )
        return cls(store, record, rng, clock)._begin_walk(now)

    @classmethod
    def start_welcome(
        cls,
        store: Store,
        *,
        rules: Iterable[int] | None = None,
        pack: Pack | None = None,
        site: str = "",
        trainer: str = "",
        rng: Random | None = None,
        clock: Callable[[], float] = time.time,
    ) -> Session:
        """A talk's walk for one person, on the whole pack unless told. No answer is recorded."""
        pack, now = pack or load_pack(), clock()
        theme = inputs.rule_numbers(range(1, len(pack.rules) + 1) if rules is None else rules, pack)
        setup = talks.setup(
            Kind.INDIVIDUAL, pack, 0, talks.Content(theme), shuffle(pack, rng or Random()), now
        )
        labels = inputs.label(site), inputs.label(trainer)
        record = Record(uuid.uuid4().hex, inputs.local_time(now), *labels, (), (), False, setup)
        return cls(store, record, rng, clock)._begin_walk(now)

    @classmethod
    def open(
        cls,
        store: Store,
        session_id: str,
        *,
        rng: Random | None = None,
        clock: Callable[[], float] = time.time,
    ) -> Session:
        """Replay a stored game. Writes nothing."""
        with store.database.snapshot():
            session = cls(store, store.record(session_id), rng, clock)
            session._replay()
        return session

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def teams(self) -> tuple[str, ...]:
        return self.record.teams

    @property
    def talk(self) -> Talk:
        """`game`, typed for code that is about talks and welcomes only."""
        if not isinstance(self.game, Talk):
            raise IllegalMove(_("Cette action n’existe pas dans le jeu de plateau."))
        return self.game

    @property
    def store(self) -> Store:
        return self._store

    @property
    def notes(self) -> tuple[Note, ...]:
        """What people said about the rules, in the order written."""
        return self.record.notes

    @property
    def waiting_notes(self) -> tuple[Note, ...]:
        """Those that may name somebody, and go to no shared folder until they are corrected or confirmed."""
        return tuple(note for note in self.notes if note.id in self.record.doubts)

    @property
    def revision(self) -> int:
        """Grows with every action and correction."""
        return len(self.log) + self.record.edits

    @property
    def took_place(self) -> bool:
        """Or else leaving it deletes it. A move that was undone counts: a backup or an export may hold it."""
        return bool(self._has_begun or self.game.debrief.begun or self.notes)

    @property
    def remaining(self) -> float:
        """Seconds left on the countdown."""
        return self.game.clock.remaining(self._clock())

    def refresh(self) -> None:
        """Catch up with what other windows have done, corrected or erased names included."""
        with self._store.database.snapshot():
            self.record = self._store.record(self.id)
            self._replay()

    def correct(
        self, *, teams: Sequence[str] | None = None, site: str | None = None, trainer: str | None = None
    ) -> None:
        """Change the names given at the start. Those left out stay as they are stored."""
        if teams is not None and len(teams) != len(self.teams):
            message = _("Cette partie compte {n} équipes : il faut un nom par équipe.")
            raise IllegalMove(message.format(n=len(self.teams)))
        with self._store.database.transaction():
            stored = self._store.record(self.id)
            labels = (
                stored.teams
                if teams is None or not stored.teams
                else inputs.team_names(teams, self.game.setup.kind),
                stored.site if site is None else inputs.label(site),
                stored.trainer if trainer is None else inputs.label(trainer),
            )
            if labels != (stored.teams, stored.site, stored.trainer):
                self._store.relabel(self.id, *labels)
        self.refresh()

    def set_aside(self, aside: bool = True) -> None:
        """Keep the game out of every result, or count it again."""
        self._store.set_aside(self.id, inputs.flag(aside, "aside"))
        self.refresh()

    def add_note(self, rule: int | None, text: str, *, urgent: bool = False) -> Note:
        """Keep what somebody said, about a rule or none, in 500 characters. It should name nobody."""
        note = notes.add(self._store, self.id, *self._checked_note(rule, text), urgent)
        self.refresh()
        return note

    def correct_note(self, note_id: str, text: str, *, rule: int | EllipsisType | None = ...) -> None:
        """Its rule stays, unless `rule` gives another, or None for no rule."""
        with self._store.database.transaction():
            stored = next((note for note in self._store.record(self.id).notes if note.id == note_id), None)
            if stored is None:
                raise IllegalMove(_("Cette remontée a été supprimée."))
            corrected = Note(note_id, *self._checked_note(stored.rule if rule is ... else rule, text))
            if corrected != stored:
                notes.correct(self._store, self.id, corrected)
        self.refresh()

    def confirm_note(self, note_id: str) -> None:
        """The words for which this note waits name nobody."""
        notes.confirm(self._store, self.id, note_id, self.record.doubts.get(note_id, ()))
        self.refresh()

    def delete_note(self, note_id: str) -> None:
        notes.delete(self._store, self.id, note_id)
        self.refresh()

    def drop_if_unplayed(self) -> bool:
        """Delete the game if no pawn has moved and nothing was debriefed. Returns whether it is gone.

        One that was stopped, undone, or begun an hour ago may be in an export: it is set aside instead.
        """
        with self._store.database.transaction():
            if not self._store.exists(self.id):
                return True
            self.refresh()  # another window may have played
            if self.game.begun or self.game.debrief.begun or self.notes:
                return False
            if (
                self.took_place
                or self.game.outcome
                or self._clock() - self.record.started_at.timestamp() > _JUST_STARTED_SECONDS
            ):
                self.set_aside()
                return False
            self._store.delete(self.id)
        return True

    def roll(self, die: int | None = None) -> None:
        """Roll the virtual die, or give the value of a real one."""
        now = self._checked_time()
        if die is None:
            self.game.apply(events.Rolled(now, 1))  # a refused roll must not use up a random number
            self._commit(events.Rolled(now, self._rng.choice(DIE_FACES)))
        else:
            self._commit(events.Rolled(now, inputs.plain(die), real_die=True))

    def roll_opening(self) -> None:
        """Roll the virtual die for every team, ties included, until one of them starts."""
        now, game, rolls = self._checked_time(), self.game, []
        while game.phase == Phase.OPENING:
            rolls.append(events.Rolled(now, self._rng.choice(DIE_FACES)))
            game = game.apply(rolls[-1])
        self._commit(*rolls)

    def answer(self, correct: bool | None = None, *, choice: int | None = None) -> None:
        """Give the verdict, the index of the team's choice, or both to overrule the card."""
        now, choice = self._checked_time(), inputs.plain(choice)
        self._commit(events.Answered(now, inputs.verdict(self.game.card, correct, choice), choice))

    def respond(self, seat: int, correct: bool | None = None, *, choice: int | None = None) -> None:
        """Note a team's answer to the open card. Repeat to correct it; give none to withdraw it."""
        self._commit(self._response(self._checked_time(), seat, correct, choice))

    def respond_together(self, by_seat: Mapping[int, tuple[bool | None, int | None]]) -> None:
        """Note several teams' verdicts and choices, all or none."""
        now = self._checked_time()
        self._commit(*(self._response(now, seat, *shown) for seat, shown in by_seat.items()))

    def reveal(self) -> None:
        """Judge the open card by what was noted for the playing team, or in a talk for each team."""
        if isinstance(self.game, Talk):
            self._commit(events.Revealed(self._checked_time()))
            return
        if not self.game.card:
            raise IllegalMove(_("Aucune carte n’attend de réponse."))
        noted = {each.seat: each for each in self.game.pending_responses}.get(self.game.current_team)
        if noted is None:
            raise IllegalMove(_("Notez d’abord la réponse de l’équipe qui joue."))
        self.answer(noted.correct, choice=noted.choice)

    def overrule(self) -> None:
        """Reverse the verdict that was just given."""
        self._commit(events.Overruled(self._checked_time()))

    def proceed(self) -> None:
        step = self.game.step if isinstance(self.game, Talk) else None
        self._commit(events.Proceeded(self._checked_time()))
        if step and step.kind == StepKind.REPLY:
            mark_told(self._store, self.id, [self.record.replies[step.nth].note_id])
            self.refresh()

    def undo(self) -> None:
        self._commit(events.Undone(self._checked_time()))

    def undo_opening(self) -> None:
        """Take back all that `roll_opening` has just rolled."""
        now = self._checked_time()
        self._commit(*(events.Undone(now) for _roll in range(self.game.play.virtual_opening_rolls)))

    def pause(self) -> None:
        self._commit(events.Paused(self._checked_time()))

    def resume(self) -> None:
        self._commit(events.Resumed(self._checked_time()))

    def add_time(self, seconds: float) -> None:
        self._commit(events.TimeAdded(self._checked_time(), inputs.plain(seconds)))

    def stop(self) -> None:
        self._commit(events.Stopped(self._checked_time()))

    def check_clock(self) -> None:
        """End the game if time is up. Every action does this first."""
        while True:
            with suppress(Conflict):  # another window was first to end it, or has added time: look again
                self._checked_time()
                return

    def restore_clock(self, remaining: float) -> None:
        """Put the countdown back to where it stood before an interruption."""
        self._commit(events.ClockRestored(self._clock(), self.game.clock.allowed - remaining))

    def debrief(self, rule: int) -> None:
        """Record that a rule and its missed cards were gone through after the game."""
        self._commit(events.RuleDebriefed(self._checked_time(), inputs.plain(rule)))

    def hand_out_booklets(self, handed_out: bool = True) -> None:
        self._commit(events.BookletsHandedOut(self._checked_time(), inputs.flag(handed_out, "handed_out")))

    def answer_closing(
        self, rule: int, correct: Sequence[bool | None], *, choices: Sequence[int | None] = ()
    ) -> None:
        """Record, by seat, who was right on `game.closing_card(rule)`.

        Beside `choices`, a verdict of None is a team that showed nothing.
        """
        verdicts = tuple(correct) if isinstance(correct, Iterable) else (None,)
        chosen = tuple(map(inputs.plain, choices))
        given = [each for each in verdicts if each is not None or not chosen]
        # A dict or a set would give its keys.
        if isinstance(correct, Mapping | Set) or not all(map(inputs.is_boolean, given)):
            raise IllegalMove(
                _("Il faut un verdict par équipe.") + " " + _("Donnez une liste, dans l’ordre des équipes.")
            )
        verdicts = tuple(None if each is None else bool(each) for each in verdicts)
        self._commit(events.ClosingAnswered(self._checked_time(), inputs.plain(rule), verdicts, chosen))

    def withdraw_closing(self, rule: int) -> None:
        """Count the rule's closing card as not asked."""
        self._commit(events.ClosingWithdrawn(self._checked_time(), inputs.plain(rule)))

    def report(
        self,
        rules: Iterable[int],
        points: Sequence[int | None] = (),
        *,
        seconds: int | None = None,
        head_count: int | None = None,
    ) -> None:
        """For a session with no screen: the rules covered, and each team's points. Repeat to correct them."""
        covered = tuple(dict.fromkeys(map(inputs.plain, rules)))
        scores = tuple(map(inputs.plain, points))
        self._commit(events.Reported(self._clock(), covered, scores, seconds, head_count))

    def results(self) -> Results:
        from reglesdor.results import Results

        return Results.from_sessions([self])

    def _begin_walk(self, now: float) -> Session:
        with self._store.database.transaction():
            self._store.create(self.record)
            self._store.append(self.id, 1, events.Started(now))
        self._replay()
        return self

    def _checked_note(self, rule: int | None, text: str) -> tuple[int | None, str]:
        rule, text = inputs.plain(rule), tidy(text)
        if rule is not None and not is_among(rule, range(1, len(self.game.pack.rules) + 1)):
            raise IllegalMove(_("Cette règle n’existe pas."))
        if not text:
            raise IllegalMove(_("Écrivez la remontée avant de l’enregistrer."))
        if len(text) > MAX_NOTE:
            message = _("Une remontée tient en {limit} caractères, et celle-ci en compte {n}.")
            raise IllegalMove(message.format(limit=MAX_NOTE, n=len(text)))
        return rule, text

    def _response(self, now: float, seat: int, correct: bool | None, choice: int | None) -> events.Responded:
        choice = inputs.plain(choice)
        verdict = (
            None if correct is None and choice is None else inputs.verdict(self.game.card, correct, choice)
        )
        return events.Responded(now, inputs.plain(seat), verdict, choice)

    def _replay(self) -> None:
        with self._store.reading(self.id):
            for event in self._store.events(self.id, after=len(self.log)):
                self._advance(event, self.game.apply(event))

    def _advance(self, event: events.Event, after: Game) -> None:
        self.game = after
        self.log.append(event)
        self._has_begun |= after.begun

    def _checked_time(self) -> float:
        now = self._clock()
        if self.game.clock.running and self.game.clock.remaining(now) <= 0:
            self._commit(events.TimeRanOut(now))
        return now

    def _commit(self, *actions: events.Event) -> None:
        _before, *games = accumulate(actions, type(self.game).apply, initial=self.game)
        try:
            with self._store.database.transaction():
                for number, event in enumerate(actions, len(self.log) + 1):
                    self._store.append(self.id, number, event)
        except Conflict:
            self.refresh()
            raise
        for event, after in zip(actions, games, strict=True):
            self._advance(event, after)
        if self.game.outcome:
            self._store.database.settle()
