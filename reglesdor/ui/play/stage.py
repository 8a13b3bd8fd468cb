"""The widget that shows a game, in the room's window and, with its controls, on the trainer's console."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import anywidget
import traitlets
from markupsafe import Markup

from reglesdor.game import Game
from reglesdor.i18n import _, labels
from reglesdor.session import Session
from reglesdor.ui import assets, exports, field_notes, widgets
from reglesdor.ui.board_pictures import board_picture
from reglesdor.ui.markup import join, pawn
from reglesdor.ui.play import read_aloud
from reglesdor.ui.play.commands import Command, Question, Verb
from reglesdor.ui.play.controller import Controller, Timekeeper
from reglesdor.ui.play.offers import Situation
from reglesdor.ui.play.opening_reply import opening_reply
from reglesdor.ui.play.responses import same_turn
from reglesdor.ui.play.showing import Showing
from reglesdor.ui.play.views import guidance, scene
from reglesdor.ui.play.views.scene import Viewer
from reglesdor.ui.window import Window


def _region() -> Any:
    return traitlets.Unicode().tag(sync=True)


def fixed_parts(game: Game, help_text: Markup, clock_label: str, controls: bool) -> dict[str, Any]:
    return {
        "controls": controls,
        "help": str(help_text) if controls else "",
        "speech": read_aloud.settings(game.pack.language) if controls else None,
        "words": {
            "board": _("Plateau de jeu"),
            "loading": _("Dessin du plateau…"),
            "clock": clock_label,
            "paused": _("Pause"),
            "lastMinute": _("Dernière minute !"),
            "projector": _("Projecteur"),
            "fullScreen": _("Plein écran"),
            "mute": _("Couper le son"),
            "help": _("Aide et touches"),
            "home": _("Accueil"),
            "close": _("Fermer"),
        },
    }


class Stage(anywidget.AnyWidget):
    _esm = assets.script("play/static/stage.js")

    # One trait a region, so that an action sends and redraws only what it changed.
    heading = _region()
    piles = _region()
    scores = _region()
    die = _region()
    status = _region()
    panel = _region()
    grid = _region()
    notes = _region()
    tip = _region()
    bar = _region()
    picture = _region()
    revision = traitlets.Int().tag(sync=True)  # of the controller: each command is sent with it
    peeking = traitlets.Bool().tag(sync=True)  # the panel holds an answer that must not be read aloud
    fixed = traitlets.Dict().tag(sync=True)
    clock = traitlets.Dict().tag(sync=True)
    motion = traitlets.Dict().tag(sync=True)

    _shown: Game | None = None

    def prepare(self, window: Window, game: Game, *, controls: bool) -> None:
        help_text = guidance.keys() + guidance.rules_of_play()
        self.fixed = scene.board(game) | fixed_parts(game, help_text, _("Temps restant"), controls)
        board_picture(window, game.board, lambda url: setattr(self, "picture", url), self)

    def show(self, session: Session, now: Situation, viewer: scene.Viewer, revision: int = 0) -> None:
        game, before = session.game, self._shown or session.game
        self._shown = game
        with self.hold_sync():
            for name, html in scene.regions(session, now, viewer).items():
                setattr(self, name, html)
            self.revision = revision
            self.peeking = now.peeking and not (now.asked and now.asked.revealed)
            self.clock = scene.clock(game)
            if not same_turn(game.play, before.play) or game.phase != before.phase or not self.motion:
                self.motion = {
                    "turn": session.revision,
                    "pawns": scene.pawns(game, game.positions),
                } | scene.cue(before, game)


class Projector:
    stage = Stage

    def __init__(self, window: Window, session: Session, showing: Showing) -> None:
        self.session, self._store = session, window.store
        self.widget = widgets.make(self.stage, "rd-play")
        self.widget.prepare(window, session.game, controls=False)
        self.follow(showing)

    def follow(self, showing: Showing) -> None:
        self.session.refresh()
        reply = opening_reply(self._store, self.session, showing)
        now = Situation(self.session.game, showing, self.session.teams, reply=reply)
        self.widget.show(self.session, now, Viewer())


def welcome() -> Markup:
    return Markup('<div class="rd-welcome"><h1>{}</h1><p>{}</p><div class="rd-parade">{}</div></div>').format(
        labels.game_title(), _("Installez-vous : la partie va commencer."), join(map(pawn, range(4)))
    )


_WATCHED_SECONDS = 5  # the page pings more often than this


class Console:
    stage = Stage

    def __init__(
        self, window: Window, session: Session, showing: Showing, on_leave: Callable[[Session], None]
    ) -> None:
        self.session = session
        self._window, self._on_leave = window, on_leave
        self._controller = self._new_controller(showing, Timekeeper(session, window.folder))
        self._viewer = Viewer()
        self._rendered: object = None
        self.field_notes = widgets.column(classes="rd-cover-place")
        self.widget = widgets.make(self.stage, "rd-play")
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

    def _new_controller(self, showing: Showing, timekeeper: Timekeeper) -> Controller:
        return Controller(self._window.store, self.session, showing, timekeeper, self)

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
        state = controller.revision, self.session.revision, controller.showing, self._viewer
        if state != self._rendered and self.widget.comm:
            self._rendered = state
            viewer = replace(self._viewer, offers=controller.offers)
            self.widget.show(self.session, controller.situation, viewer, controller.revision)
