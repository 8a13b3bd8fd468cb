"""The trainer's game screen: turns clicks into actions of the session, then shows the result."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from reglesdor.errors import UserError
from reglesdor.game import Phase
from reglesdor.i18n import _
from reglesdor.session import Session
from reglesdor.store import Conflict
from reglesdor.ui import widgets
from reglesdor.ui.play import actions
from reglesdor.ui.play.bar import ActionBar
from reglesdor.ui.play.showing import Showing, Step
from reglesdor.ui.play.stage import Stage
from reglesdor.ui.play.timekeeper import Timekeeper
from reglesdor.ui.play.views.scene import Viewer
from reglesdor.ui.window import Window

_WATCHED_SECONDS = 5  # the page pings more often than this
_REACTION_SECONDS = 0.3  # a click this soon after another window's was aimed at the screen before it


class Controller:
    def __init__(
        self, window: Window, session: Session, showing: Showing, on_leave: Callable[[], None]
    ) -> None:
        self.window = window
        self.session = session
        self.showing = showing
        self.viewer = Viewer(controls=True)
        self.timekeeper = Timekeeper(session)
        self._on_leave = on_leave
        self._open = True
        self._rendered: tuple[int, Showing] = (session.revision, showing)
        self._overtaken_at = float("-inf")
        self._stage = widgets.make(Stage, "rd-stage-holder")
        self._stage.prepare(window, session.game, controls=True)
        self._stage.on_msg(window.guard(lambda _widget, message, _buffers: self._receive(message)))
        self._bar = ActionBar(window, self._perform)
        self.widget = widgets.column(self._stage, self._bar.widget, classes="rd-play")
        self._render()

    def follow(self, showing: Showing) -> None:
        """Another window wrote something."""
        self.showing = showing
        self.session.refresh()
        if (self.session.revision, showing) != self._rendered:
            self._overtaken_at = time.monotonic()
            self.timekeeper.offer = None
            self._render()

    def tick(self) -> None:
        watched = time.monotonic() - self.window.last_seen < _WATCHED_SECONDS
        try:
            if self.timekeeper.look(watched=watched):
                self.window.notify(_("Veille ou changement d’heure : le chronomètre reprend où il en était."))
        except Conflict:
            pass  # another console saw the same thing first
        if self.session.revision != self._rendered[0]:
            self._render()

    def go_to(self, step: Step, rule: int = 0, *, revealed: bool = False) -> None:
        showing = Showing(self.session.id, step, rule, revealed)
        showing.write(self.window.store)
        self.showing = showing

    def toggle_peek(self) -> None:
        self.viewer = replace(self.viewer, peeking=not self.viewer.peeking)

    def ask_to_stop(self) -> None:
        question = _("Arrêter la partie ? Il n’y aura pas de gagnant, et on passera au débriefing.")
        self.window.confirm(question, _("Oui, arrêter"), lambda: self._perform(self.session.stop))

    def leave(self) -> None:
        game = self.session.game
        if game.phase != Phase.OVER and game.clock.started and not game.paused:
            self.timekeeper.accept_offer()
            self.session.pause()
        self._on_leave()

    def close(self) -> None:
        self._open = False

    def _receive(self, message: dict[str, Any]) -> None:
        value = int(message.get("value") or 0)
        match message["act"]:
            case "choose":
                self._perform(lambda: self.session.answer(choice=value))
            case "tick":
                self._perform(lambda: self._tick_team(value))
            case "home":
                self.leave()
            case "projector":
                self.window.notify(
                    _("La fenêtre du projecteur est déjà ouverte, peut-être derrière celle-ci.")
                )
            case "console":
                self.viewer = replace(self.viewer, console=value > 0, secrets=value > 1)
                self._render()

    def _tick_team(self, team: int) -> None:
        game, rule = self.session.game, self.showing.rule
        ticked = game.debrief.closing_answer(rule)
        before = ticked.correct if ticked else [False] * game.setup.teams
        self.session.answer_closing(rule, [right != (seat == team) for seat, right in enumerate(before)])

    def _perform(self, action: Callable[[], object]) -> None:
        if not self._open:
            return
        if time.monotonic() - self._overtaken_at < _REACTION_SECONDS:
            raise UserError(_("Une autre fenêtre a joué juste avant : l’écran a été mis à jour."))
        try:
            self.timekeeper.look(watched=False)
            action()
        finally:
            self._render()

    def _render(self) -> None:
        if not self._open:
            return
        if self.session.revision != self._rendered[0]:
            self.viewer = replace(self.viewer, peeking=False)
        self._rendered = self.session.revision, self.showing
        self.viewer = replace(self.viewer, interrupted=self.timekeeper.offer is not None)
        self._stage.show(self.session, self.showing, self.viewer)
        self._bar.show(actions.available(self))
