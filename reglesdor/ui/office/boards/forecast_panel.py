"""Beside the board being edited: what it will do, and under which assumptions."""

from dataclasses import replace
from functools import partial
from random import Random

import ipywidgets
from markupsafe import Markup

from reglesdor.drawing.forecast import words
from reglesdor.game import Board, Pack
from reglesdor.game.play import DURATION, TEAM_COUNTS
from reglesdor.game.simulation import MAX_STEP_SECONDS, TYPICAL, Assumptions, Forecast, forecast
from reglesdor.i18n import _
from reglesdor.session import MAX_MINUTES
from reglesdor.ui import assets, tasks, widgets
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
        self._pack = widgets.dropdown(_("Règles et cartes"), packs, classes="forecast-pack")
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
            widgets.set_html(self._method, words.method(GAMES, assumptions, duration))
            self._show_progress(_STEPS)

        for teams in TEAM_COUNTS:
            task = partial(forecast, board, pack, teams, GAMES, Random(_SEED), assumptions, duration)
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
        assets.data_url("image/svg+xml", svg), " ".join(map(words.description, forecasts))
    )
    line = Markup("<li class='{}'>{}</li>")
    verdicts = (line.format("unfit" if words.advice(f) else "fit", words.verdict(f)) for f in forecasts)
    return chart + Markup("<ul>{}</ul>").format(Markup().join(verdicts))
