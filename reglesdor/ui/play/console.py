"""The trainer's game screen: hands the page's commands to the controller, and shows the result."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from reglesdor.i18n import _
from reglesdor.session import Session
from reglesdor.ui import exports, field_notes, widgets
from reglesdor.ui.play.commands import Command, Question, Verb
from reglesdor.ui.play.controller import Controller
from reglesdor.ui.play.showing import Showing
from reglesdor.ui.play.stage import Stage
from reglesdor.ui.play.timekeeper import Timekeeper
from reglesdor.ui.play.views.scene import Viewer
from reglesdor.ui.window import Window

_WATCHED_SECONDS = 5  # the page pings more often than this


class Console:
    def __init__(
        self, window: Window, session: Session, showing: Showing, on_leave: Callable[[Session], None]
    ) -> None:
        self.session = session
        self._window, self._on_leave = window, on_leave
        self._controller = Controller(
            window.store, session, showing, Timekeeper(session, window.folder), self
        )
        self._viewer = Viewer()
        self._rendered: object = None
        self.field_notes = widgets.column(classes="rd-cover-place")
        self.widget = widgets.make(Stage, "rd-play")
        self.widget.prepare(window, session.game, controls=True)
        self.widget.on_msg(window.guard(lambda _widget, message, _buffers: self._receive(message)))
        self._render()

    def follow(self, showing: Showing) -> None:
        self._then_render(lambda: self._controller.follow(showing))

    def tick(self) -> None:
        watched = time.monotonic() - self._window.last_seen < _WATCHED_SECONDS
        self._then_render(lambda: self._controller.keep_time(watched=watched))

    def ask(self, question: Question, on_yes: Callable[[], object]) -> None:
        self._window.confirm(question.text, question.yes, lambda: self._then_render(on_yes))

    def say(self, text: str) -> None:
        self._window.notify(text)

    def export(self) -> None:
        exports.download(self._window, "xlsx", self.session.record)

    def open_field_notes(self, rule: int) -> None:
        field_notes.open_over_game(self._window, self.field_notes, self.session.id, rule)

    def leave(self) -> None:
        self._on_leave(self.session)

    def _receive(self, message: dict[str, Any]) -> None:
        match message:
            case {"verb": verb, "value": value, "revision": revision}:
                command = Command(Verb(verb), value, message.get("seat"))
                self._then_render(lambda: self._controller.submit(command, revision))
            case {"notes": notes, "secrets": secrets}:
                self._viewer = replace(self._viewer, notes=notes, secrets=secrets)
                self._render()
            case {"projector": "open"}:
                self.say(_("La fenêtre du projecteur est déjà ouverte, peut-être derrière celle-ci."))

    def _then_render(self, action: Callable[[], object]) -> None:
        try:
            if self.widget.comm:  # a click or a confirmation may arrive after the screen has gone
                action()
        finally:
            self._render()

    def _render(self) -> None:
        controller = self._controller
        state = controller.revision, self.session.revision, self._viewer
        if state != self._rendered and self.widget.comm:
            self._rendered = state
            viewer = replace(self._viewer, offers=controller.offers)
            self.widget.show(self.session, controller.situation, viewer, controller.revision)
