"""Typing a board, square by square, beside the forecast of what it will do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import anywidget
import ipywidgets
import traitlets
from markupsafe import Markup

from reglesdor.drawing import forecast_words
from reglesdor.drawing.route import HEIGHT, lay_out
from reglesdor.errors import UserError
from reglesdor.game import Board, Pack, Square
from reglesdor.game.board import MAX_SQUARES, MIN_SQUARES
from reglesdor.game.play import DURATION, PILES, TEAM_COUNTS
from reglesdor.game.simulation import MAX_STEP_SECONDS, TYPICAL, Assumptions, Forecast, forecast
from reglesdor.i18n import _, ngettext
from reglesdor.palette import text_on
from reglesdor.session import MAX_MINUTES
from reglesdor.ui import assets, tasks, widgets
from reglesdor.ui.screens.pack_choice import PackChoice, last_choices
from reglesdor.ui.window import Window

GAMES = 500
_SEED = 1  # the same dice each time, so that the figures move only when the board does
_STEPS = len(TEAM_COUNTS) + 1  # a simulation for each team count, then the chart


class ForecastPanel:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._board: Board | None = None
        self._progress = widgets.html(classes="forecast-progress")
        self._result = widgets.html(classes="forecast-result")
        packs = [(entry.title, entry.key) for entry in window.library.packs() if entry.playable]
        hers = PackChoice(window.library, last_choices(window)).key
        self._pack = widgets.dropdown(_("Règles et cartes"), packs, hers, classes="forecast-pack")
        self._minutes = _whole_number(_("Partie (min)"), DURATION / 60, 1, MAX_MINUTES)
        self._roll = _whole_number(_("Lancer (s)"), TYPICAL.roll_seconds, 1, MAX_STEP_SECONDS)
        self._question = _whole_number(_("Question (s)"), TYPICAL.question_seconds, 1, MAX_STEP_SECONDS)
        self._explanation = _whole_number(
            _("Explication (s)"), TYPICAL.explanation_seconds, 1, MAX_STEP_SECONDS
        )
        self._success = _whole_number(_("Réussite (%)"), 100 * TYPICAL.success, 0, 100)
        fields = (self._pack, self._minutes, self._roll, self._question, self._explanation, self._success)
        for field in fields:
            window.on_change(field, self._assume)
        self._method = widgets.html(classes="rd-muted")
        assumptions = window.folded(
            _("Hypothèses de la prévision"),
            self._method,
            widgets.row(*fields, classes="forecast-assumptions"),
        )
        self.widget = widgets.column(self._progress, self._result, assumptions, classes="rd-sheet forecast")

    def outdate(self) -> None:
        """The figures on screen are no longer the board's: dim them, and drop the work under way."""
        for key in (self.widget, *((self, teams) for teams in TEAM_COUNTS)):
            self._window.cancel(key)
        self._show_progress(0)

    def compute(self, board: Board) -> None:
        self._board = board
        self.outdate()
        assumptions = Assumptions(
            self._roll.value, self._question.value, self._explanation.value, self._success.value / 100
        )
        pack = _without_pictures(self._window.library.pack(self._pack.value))
        duration = 60 * self._minutes.value
        done: list[Forecast] = []

        def collect(result: Forecast) -> None:
            done.append(result)
            self._show_progress(len(done))
            if len(done) == len(TEAM_COUNTS):
                done.sort(key=lambda each: each.teams)
                self._window.run(
                    partial(tasks.forecast_svg, done), show, screen=self.widget, failed=self._fail
                )

        def show(svg: bytes) -> None:
            widgets.set_html(self._result, _result(done, svg))
            widgets.set_html(self._method, forecast_words.method(GAMES, assumptions, duration))
            self._show_progress(_STEPS)

        for teams in TEAM_COUNTS:
            rules = tuple(rule.number for rule in pack.rules[:PILES])  # as set-up ticks them
            task = partial(forecast, board, pack, teams, GAMES, Random(_SEED), assumptions, duration, rules)
            self._window.run(task, collect, screen=self.widget, key=(self, teams), failed=self._fail)

    def _assume(self, _value: object) -> None:
        if self._board:
            self.compute(self._board)

    def _fail(self, message: str) -> None:
        self.outdate()
        widgets.set_html(self._result, Markup("<p class='rd-problem'>{}</p>").format(message))
        self._show_progress(_STEPS)

    def _show_progress(self, step: int) -> None:
        bar = Markup("<label>{} <progress max='{}' value='{}'></progress></label>")
        widgets.set_html(self._progress, bar.format(_("Calcul de la prévision…"), _STEPS, step))
        widgets.set_class(self.widget, "forecast-pending", step < _STEPS)


def _whole_number(label: str, value: float, least: int, most: int) -> ipywidgets.BoundedIntText:
    return widgets.make(
        ipywidgets.BoundedIntText, "rd-field", description=label, value=round(value), min=least, max=most
    )


def _without_pictures(pack: Pack) -> Pack:
    """They change nothing in a game, and would be copied to each process."""
    rules = (replace(r, cards=tuple(replace(card, picture=None) for card in r.cards)) for r in pack.rules)
    return replace(pack, rules=tuple(rules), logo=None)


def _result(forecasts: list[Forecast], svg: bytes) -> Markup:
    chart = Markup("<img src='{}' alt='{}'>").format(
        assets.data_url("image/svg+xml", svg), " ".join(map(forecast_words.description, forecasts))
    )
    line = Markup("<li class='{}'>{}</li>")
    verdicts = (
        line.format("unfit" if forecast_words.advice(f) else "fit", forecast_words.verdict(f))
        for f in forecasts
    )
    return chart + Markup("<ul>{}</ul>").format(Markup().join(verdicts))


Squares = tuple[Square, ...]


class _Canvas(anywidget.AnyWidget):
    _esm = assets.script("screens/static/painter.js")
    words = traitlets.Dict().tag(sync=True)
    board = traitlets.Dict().tag(sync=True)
    picture = traitlets.Dict().tag(sync=True)
    focused = traitlets.Bool().tag(sync=True)


class Painter:
    """The page only sends intentions, and shows an edit once `save` has accepted it."""

    def __init__(self, window: Window, squares: Squares, save: Callable[[Squares], object]) -> None:
        self.squares = squares
        self._cursor = 1
        self._save = save
        self._history: list[tuple[Squares, int]] = []
        self.widget = widgets.make(_Canvas, "painter", words=_words(), board=self._shown())
        self.widget.on_msg(window.guard(self._receive))

    def focus(self) -> None:
        """So that the keys work with no click first."""
        self.widget.focused = True

    def show_picture(self, board: Board, url: str) -> None:
        self.widget.picture = {"url": url, "squares": list(map(str, board.squares))}

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        at, last = self._cursor, len(self.squares) - 1
        before, after = self.squares[:at], self.squares[at:]
        match message:
            case {"select": int(index)}:
                self._move_to(index)
            case {"step": int(step)}:
                self._move_to(at + step)
            case {"paint": str(kind)}:
                # On the finish, the route grows: a cardboard board is copied without counting its squares.
                kept = after if at == last else after[1:]
                self._edit((*before, Square(kind), *kept), at + 1)
            case {"edit": "insert"}:
                self._edit((*before, Square.REST, *after), at)
            case {"edit": "remove"}:
                gone = min(at, last - 1)
                self._edit(self.squares[:gone] + self.squares[gone + 1 :], at)
            case {"edit": "undo"} if self._history:
                self._save(self._history[-1][0])
                self.squares, self._cursor = self._history.pop()
        self.widget.board = self._shown()

    def _move_to(self, index: int) -> None:
        self._cursor = max(1, min(index, len(self.squares) - 1))

    def _edit(self, squares: Squares, cursor: int) -> None:
        if not MIN_SQUARES <= len(squares) <= MAX_SQUARES:
            message = _("Un plateau compte de {least} à {most} cases, Départ et Arrivée compris.")
            raise UserError(message.format(least=MIN_SQUARES, most=MAX_SQUARES))
        if squares != self.squares:
            self._save(squares)
            self._history.append((self.squares, self._cursor))
            self.squares = squares
        self._move_to(cursor)

    def _shown(self) -> dict[str, object]:
        route = lay_out(len(self.squares))

        def percent(x: float, y: float) -> list[float]:
            return [round(100 * x / route.width, 2), round(100 * y / HEIGHT, 2)]

        questions = self.squares.count(Square.QUESTION)
        count = ngettext("{n} cases, {questions} question", "{n} cases, {questions} questions", questions)
        return {
            "squares": list(map(str, self.squares)),
            "cursor": self._cursor,
            "undoable": bool(self._history),
            "count": count.format(n=len(self.squares), questions=questions),
            "centres": [percent(*centre) for centre in route.centres],
            "diameters": [round(200 * route.radius_of(n) / route.width, 2) for n in range(len(self.squares))],
        }


def _kind(square: Square) -> dict[str, str]:
    colour = square.about.colour
    return {
        "name": square.label,
        "mark": square.mark,
        "keys": square.about.keys,
        "colour": colour,
        "ink": text_on(colour),
    }


def _words() -> dict[str, object]:
    return {
        "kinds": {square.value: _kind(square) for square in Square},
        "edits": {"insert": _("Insérer une case"), "remove": _("Retirer la case"), "undo": _("Annuler")},
        "square": _("Case"),
        "hint": _("Cliquez sur le type de la case entourée. Sur l’Arrivée, la route s’allonge."),
    }
