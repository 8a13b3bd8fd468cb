"""The one route from a command to the game, and what keeps the countdown true. It knows no widget."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Protocol, assert_never

from reglesdor.game import Game, Phase
from reglesdor.i18n import _
from reglesdor.session import Session
from reglesdor.store import Conflict, Store
from reglesdor.store.follow_ups import mark_told
from reglesdor.ui.play import responses
from reglesdor.ui.play.commands import NOTING, Command, Offer, Question, Verb
from reglesdor.ui.play.offers import Situation, on_offer
from reglesdor.ui.play.opening_reply import opening_reply
from reglesdor.ui.play.showing import Face, Showing, Step


class Host(Protocol):
    """What only the window around the game can do."""

    def ask(self, question: Question, on_yes: Callable[[], object]) -> None: ...
    def say(self, text: str) -> None: ...
    def export(self) -> None: ...
    def open_field_notes(self, rule: int) -> None: ...
    def leave(self) -> None: ...


_GAP_SECONDS = 5  # between two looks that normally come half a second apart
_SET_BACK_SECONDS = 1
_MARK_SECONDS = 2
_RELOAD_SECONDS = 20


class Timekeeper:
    def __init__(self, session: Session, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self._session, self._clock = session, clock
        # Its date is when a page last showed a running clock. In the database, that would wake every window.
        self._mark = folder / "clock.seen"
        self._marked = float("-inf")
        self._looked: float | None = None
        self._offered_for = session.game
        # The time that was left when the last page closed, if the trainer should be offered it.
        self.offer = self._left_before_absence()

    def _left_before_absence(self) -> float | None:
        state, now = self._session.game.clock, self._clock()
        seen = state.since
        with suppress(OSError):
            if seen < (marked := self._mark.stat().st_mtime) <= now:
                seen = marked
        left = state.remaining(seen)
        absent = now - seen >= _RELOAD_SECONDS
        return left if state.running and left > 0 and absent else None

    def accept_offer(self) -> None:
        if self.offer is not None:
            self._session.restore_clock(self.offer)
        self.offer = None

    def decline_offer(self) -> None:
        self.offer = None
        self._session.check_clock()

    def forget_offer_if_played_on(self) -> None:
        if self._session.game is not self._offered_for:
            self.offer = None

    def look(self, *, watched: bool) -> bool:
        """Call it often, and before every action. True if it had to put the countdown back."""
        session, now = self._session, self._clock()
        # The first look notices only a clock that was set back while the page was closed.
        before = max(now, session.game.clock.since) if self._looked is None else self._looked
        self._looked = now
        self.forget_offer_if_played_on()
        if self.offer is not None:
            return False
        if not -_SET_BACK_SECONDS < now - before < _GAP_SECONDS:
            revision = session.revision
            session.refresh()
            left = session.game.clock.remaining(before)
            # If another window went on playing, only this one stood still.
            if session.revision == revision and session.game.clock.running and left > 0:
                session.restore_clock(left)
                return True
        if watched:  # a kernel that outlives its page must not end the game behind the trainer's back
            session.check_clock()
            self._leave_mark(now)
        return False

    def _leave_mark(self, now: float) -> None:
        if self._session.game.clock.running and abs(now - self._marked) >= _MARK_SECONDS:
            self._marked = now
            with suppress(OSError):
                self._mark.touch()
                os.utime(self._mark, (now, now))


class Controller:
    """`revision` numbers the screens. It rises when a command is done, or would mean something else."""

    def __init__(
        self, store: Store, session: Session, showing: Showing, timekeeper: Timekeeper, host: Host
    ) -> None:
        self.session, self.showing, self.timekeeper = session, showing, timekeeper
        self._store, self._host = store, host
        self.revision = 0
        self.situation = self._situation(peeking=False)
        self.offers = self._on_offer(self.situation)

    def submit(self, command: Command, revision: int, *, confirmed: bool = False) -> None:
        """`revision` is that of the screen that was aimed at. If another has replaced it, nothing happens."""
        self.keep_time(watched=True)
        offer = next((each for each in self.offers if each.command == command and each.enabled), None)
        if offer is None or revision != self.revision:
            if confirmed:
                self._host.say(_("La partie a changé pendant la question : rien n’a été fait."))
        elif offer.question and not confirmed:
            self._host.ask(offer.question, lambda: self.submit(command, revision, confirmed=True))
        else:
            try:
                self._perform(offer)
            finally:
                self._update(commanded=True)
                if command.verb in NOTING:  # the next click may already be on its way
                    self.revision = revision

    def follow(self, showing: Showing) -> None:
        """Another window wrote something."""
        self.showing = showing
        self.session.refresh()
        self.timekeeper.forget_offer_if_played_on()
        self._update()

    def keep_time(self, *, watched: bool) -> None:
        with suppress(Conflict):  # another console saw the same thing first
            if self.timekeeper.look(watched=watched):
                self._host.say(_("Veille ou changement d’heure : le chronomètre reprend où il en était."))
        self._update()

    def _situation(self, peeking: bool) -> Situation:
        session, offered = self.session, self.timekeeper.offer
        reply = opening_reply(self._store, session, self.showing)
        return Situation(
            session.game, self.showing, session.teams, session.record.rehearsal, peeking, offered, reply
        )

    def _on_offer(self, now: Situation) -> tuple[Offer, ...]:
        return on_offer(now)

    def _same_turn(self, before: Game) -> bool:
        return responses.same_turn(self.session.game.play, before.play)

    def _update(self, *, commanded: bool = False) -> None:
        before, game = self.situation, self.session.game
        same_turn = self._same_turn(before.game)
        same_card = same_turn and (self.showing.step, self.showing.rule) == (
            before.showing.step,
            before.showing.rule,
        )
        now = self._situation(before.peeking and same_card)
        if not commanded and same_turn and now == before:
            return
        offers = self._on_offer(now)
        # Time running out under an open card changes nothing that the verdict is aimed at.
        same_step = (now.showing, game.debrief, now.reply) == (
            before.showing,
            before.game.debrief,
            before.reply,
        )
        if commanded or not (same_turn and same_step and offers == self.offers):
            self.revision += 1
        self.situation, self.offers = now, offers

    def _show(self, showing: Showing) -> None:
        if showing != self.showing:
            showing.write(self._store)
            self.showing = showing

    def _note(self, command: Command) -> None:
        asked = self.situation.asked
        assert asked is not None
        responses.record(self.session, self.showing, asked.changes(command))
        if command.seat is not None and len(asked.shown) > 1:
            self._show(replace(self.showing, corrected=tuple(sorted(asked.corrected | {command.seat}))))

    def _roll(self, die: int | None) -> None:
        self._show(Showing(self.session.id))  # what was kept of the last card
        if die is None and self.session.game.phase == Phase.OPENING:
            self.session.roll_opening()
        else:
            self.session.roll(die)

    def _judge(self, correct: bool) -> None:
        self.session.answer(correct)

    def _reveal(self) -> None:
        if self.session.game.card:
            self.session.reveal()
        else:
            self._show(replace(self.showing, revealed=True))

    def _perform(self, offer: Offer) -> None:
        session, rule, (verb, value, _seat) = self.session, self.showing.rule, offer.command
        match verb:
            case Verb.ROLL:
                self._roll(value)
            case Verb.HEARD:
                self._show(replace(self.showing, heard=True))
            case Verb.TURN_TO:
                self._show(replace(self.showing, face=Face(value or 0)))
            case Verb.RIGHT | Verb.WRONG:
                self._judge(verb == Verb.RIGHT)
            case Verb.PEEK:
                self.situation = replace(self.situation, peeking=not self.situation.peeking)
            case Verb.OVERRULE:
                session.overrule()
            case Verb.PROCEED:
                session.proceed()
                self._show(Showing(session.id))
            case Verb.UNDO if session.game.play.virtual_opening_rolls:
                session.undo_opening()
            case Verb.UNDO:
                session.undo()
                self._show(replace(self.showing, page=0, face=Face.KEY_POINTS))
            case Verb.REPLY_TOLD:
                assert self.situation.reply
                mark_told(self._store, session.id, [self.situation.reply.note_id])
                session.refresh()
            case Verb.REPLIES_LATER:
                self._show(replace(self.showing, replies_put_off=True))
            case Verb.PAUSE:
                session.pause()
            case Verb.RESUME:
                session.resume()
            case Verb.ADD_MINUTE:
                session.add_time(60)
            case Verb.STOP:
                session.stop()
            case Verb.TAKE_TIME_BACK:
                self.timekeeper.accept_offer()
            case Verb.LET_TIME_GO:
                self.timekeeper.decline_offer()
            case Verb.BACK | Verb.FORWARD | Verb.SKIP | Verb.OPEN_CLOSING | Verb.END_STEP | Verb.OPEN_RULE:
                pass
            case Verb.REVEAL:
                self._reveal()
            case Verb.CHOOSE | Verb.ALL_RIGHT | Verb.ALL_WRONG:
                self._note(offer.command)
            case Verb.TEAM_CHOSE | Verb.TEAM_RIGHT | Verb.TEAM_WRONG | Verb.TEAM_SILENT:
                self._note(offer.command)
            case Verb.CLEAR_TICKS:
                session.withdraw_closing(rule)
                self._show(replace(self.showing, corrected=()))
            case Verb.EXPLAINED:
                if rule not in session.game.debrief.rules:
                    session.debrief(rule)
            case Verb.BOOKLETS_GIVEN | Verb.BOOKLETS_NOT_GIVEN:
                session.hand_out_booklets(verb == Verb.BOOKLETS_GIVEN)
            case Verb.FIELD_NOTES:
                self._host.open_field_notes(value or rule)
            case Verb.WHO_CAME:
                self._show(replace(self.showing, counted=True))
            case Verb.EXPORT_WORKBOOK:
                self._host.export()
                self._show(replace(self.showing, exported=self.showing.step == Step.WRAP_UP))
            case Verb.LEAVE:
                self._leave()
            case _:
                assert_never(verb)
        if stop := offer.leads_to:
            # On the same card or lesson, the grid may be reopened: it keeps its corrections.
            same = (stop.step, stop.rule) == (self.showing.step, rule)
            corrected = self.showing.corrected if same else ()
            self._show(Showing(session.id, stop.step, stop.rule, page=stop.page, corrected=corrected))

    def _leave(self) -> None:
        self.timekeeper.accept_offer()
        game = self.session.game
        if game.phase != Phase.OVER and game.clock.started and not game.paused:
            self.session.pause()
        self._host.leave()
