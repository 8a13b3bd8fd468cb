"""A forecast in words, the same on the command line, in the chart and on the screen."""

from collections.abc import Callable
from typing import NamedTuple

from reglesdor.game import Termination
from reglesdor.game.simulation import Assumptions, Forecast
from reglesdor.i18n import _, language, ngettext


class Measure(NamedTuple):
    label: str
    text: Callable[[Forecast], str]


def _number(value: float, spec: str = ".1f") -> str:
    return format(value, spec).replace(".", "," if language() == "fr" else ".")


def percent(share: float, spec: str = ".0f") -> str:
    return _("{n} %").format(n=_number(100 * share, spec))


def teams_label(teams: int) -> str:
    return _("{n} équipes").format(n=teams)


def measures() -> list[Measure]:
    return [
        Measure(_("Règles découvertes"), lambda each: f"{_number(each.rules_discovered)} / {each.rules}"),
        Measure(_("Questions posées"), lambda each: _number(each.questions)),
        Measure(_("Durée moyenne"), lambda each: f"{_number(each.minutes)} min"),
        Measure(_("Une équipe sans question"), lambda each: percent(each.team_without_question, ".1f")),
    ]


def ending_labels() -> dict[Termination, str]:
    return {
        Termination.FINISH: _("Sur l’Arrivée"),
        Termination.ALL_RULES: _("Toutes les règles découvertes"),
        Termination.CARDS_EXHAUSTED: _("Plus de cartes"),
        Termination.TIME_UP: _("Temps écoulé"),
    }


def method(games: int, assumptions: Assumptions, duration: float) -> str:
    played = ngettext(
        "{games} partie simulée de {minutes} min par nombre d’équipes.",
        "{games} parties simulées de {minutes} min par nombre d’équipes.",
        games,
    )
    assumed = _(
        "Hypothèses : {roll} s par lancer, {question} s par question, {explanation} s par explication, "
        "{success} de bonnes réponses."
    )
    return f"{played} {assumed}".format(
        games=games,
        minutes=_number(duration / 60, "g"),
        roll=_number(assumptions.roll_seconds, "g"),
        question=_number(assumptions.question_seconds, "g"),
        explanation=_number(assumptions.explanation_seconds, "g"),
        success=percent(assumptions.success, "g"),
    )
