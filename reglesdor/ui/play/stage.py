"""The widget that shows a game. It renders what it is sent, and animates the difference."""

from typing import Any

import anywidget
import traitlets

from reglesdor.game import Game
from reglesdor.i18n import _
from reglesdor.session import Session
from reglesdor.ui import assets
from reglesdor.ui.board_pictures import board_picture
from reglesdor.ui.play.offers import Situation
from reglesdor.ui.play.responses import same_turn
from reglesdor.ui.play.views import help, scene
from reglesdor.ui.window import Window


def _region() -> Any:
    return traitlets.Unicode().tag(sync=True)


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
    fixed = traitlets.Dict().tag(sync=True)
    clock = traitlets.Dict().tag(sync=True)
    motion = traitlets.Dict().tag(sync=True)

    _shown: Game | None = None

    def prepare(self, window: Window, game: Game, *, controls: bool) -> None:
        self.fixed = scene.board(game) | {
            "controls": controls,
            "help": str(help.keys() + help.rules_of_play()) if controls else "",
            "words": {
                "board": _("Plateau de jeu"),
                "loading": _("Dessin du plateau…"),
                "clock": _("Temps restant"),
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
        board_picture(window, game.board, lambda url: setattr(self, "picture", url), self)

    def show(self, session: Session, now: Situation, viewer: scene.Viewer, revision: int = 0) -> None:
        game, before = session.game, self._shown or session.game
        self._shown = game
        with self.hold_sync():
            for name, html in scene.regions(session, now, viewer).items():
                setattr(self, name, html)
            self.revision = revision
            self.clock = scene.clock(game)
            if not same_turn(game.play, before.play) or game.phase != before.phase or not self.motion:
                self.motion = {
                    "turn": session.revision,
                    "pawns": scene.pawns(game, game.positions),
                } | scene.cue(before, game)
