"""The game's stage, console and projector, given a talk's scene and offers."""

from typing import Protocol

from reglesdor.game import Game, Kind, Talk
from reglesdor.i18n import _
from reglesdor.session import Session
from reglesdor.store import Store
from reglesdor.ui.play.commands import Offer, Verb
from reglesdor.ui.play.controller import Controller, Host, Timekeeper
from reglesdor.ui.play.offers import Situation
from reglesdor.ui.play.showing import Showing
from reglesdor.ui.play.stage import Console, Projector, Stage, fixed_parts
from reglesdor.ui.play.views import guidance
from reglesdor.ui.play.views.scene import Viewer
from reglesdor.ui.screens.who_came import WhoCame
from reglesdor.ui.talk import offers, scene
from reglesdor.ui.talk.offers import TalkSituation
from reglesdor.ui.window import Window


class TalkStage(Stage):
    def prepare(self, window: Window, game: Game, *, controls: bool) -> None:
        classes = "rd-talk" if game.seats else "rd-talk rd-alone"
        self.fixed = fixed_parts(game, guidance.keys(), _("Temps passé"), controls) | {"classes": classes}

    def show(self, session: Session, now: Situation, viewer: Viewer, revision: int = 0) -> None:
        seen = TalkSituation(session.talk, now.showing, now.teams, peeking=now.peeking)
        with self.hold_sync():
            for name, html in scene.regions(session, seen, viewer).items():
                setattr(self, name, html)
            self.revision = revision
            self.peeking = now.peeking
            self.clock = scene.clock(session.talk)


class TalkHost(Host, Protocol):
    def ask_who_came(self) -> None: ...


class TalkController(Controller):
    _host: TalkHost

    def __init__(
        self, store: Store, session: Session, showing: Showing, timekeeper: Timekeeper, host: TalkHost
    ) -> None:
        timekeeper.accept_offer()  # while the page was closed, no time was spent on the talk
        super().__init__(store, session, showing, timekeeper, host)

    def _situation(self, peeking: bool) -> TalkSituation:
        return TalkSituation(self.session.talk, self.showing, self.session.teams, peeking=peeking)

    def _on_offer(self, now: Situation) -> tuple[Offer, ...]:
        return offers.on_offer(self._situation(now.peeking))

    def _same_turn(self, before: Game) -> bool:
        talk = self.session.talk
        return isinstance(before, Talk) and (before.step, before.phase) == (talk.step, talk.phase)

    def _judge(self, correct: bool) -> None:
        self.session.respond(0, correct)
        self.session.reveal()

    def _perform(self, offer: Offer) -> None:
        if offer.command.verb == Verb.WHO_CAME:
            self._host.ask_who_came()
        super()._perform(offer)

    def _leave(self) -> None:
        talk = self.session.talk
        if (
            talk.setup.kind == Kind.INDIVIDUAL
            and talk.begun
            and not any(map(talk.explained, talk.setup.numbers))
        ):
            self.session.set_aside()  # nobody was welcomed
        super()._leave()


class TalkConsole(Console):
    stage = TalkStage

    def ask_who_came(self) -> None:
        WhoCame(self._window, self.field_notes, self.session)

    def _new_controller(self, showing: Showing, timekeeper: Timekeeper) -> Controller:
        return TalkController(self._window.store, self.session, showing, timekeeper, self)


class TalkProjector(Projector):
    stage = TalkStage
