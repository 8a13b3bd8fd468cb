"""A forecast in words, the same on the command line, in the chart and on the screen."""

from reglesdor.game import Termination
from reglesdor.game.simulation import Assumptions, Forecast
from reglesdor.i18n import _, language, ngettext


def _number(value: float, spec: str = ".1f") -> str:
    return format(value, spec).replace(".", "," if language() == "fr" else ".")


def percent(share: float, spec: str = ".0f") -> str:
    return _number(100 * share, spec) + ("\u00a0%" if language() == "fr" else "%")


def teams_label(teams: int) -> str:
    return _("{n} équipes").format(n=teams)


def figures(forecast: Forecast) -> dict[str, tuple[str, str]]:
    """A label and a text for each of the forecast's means, by field."""
    return {
        "rules_discovered": (
            _("Règles découvertes"),
            f"{_number(forecast.rules_discovered)} / {forecast.rules}",
        ),
        "questions": (_("Questions posées"), _number(forecast.questions)),
        "minutes": (_("Durée moyenne"), f"{_number(forecast.minutes)} min"),
        "team_without_question": (
            _("Une équipe sans question"),
            percent(forecast.team_without_question, ".1f"),
        ),
    }


def ending_labels() -> dict[Termination, str]:
    return {
        Termination.FINISH: _("Arrivée atteinte"),
        Termination.ALL_RULES: _("Toutes les règles découvertes"),
        Termination.CARDS_EXHAUSTED: _("Cartes épuisées"),
        Termination.TIME_UP: _("Temps écoulé"),
    }


def description(forecast: Forecast) -> str:
    """The whole forecast in a sentence, for those who cannot see the chart."""
    endings = [(label, percent(forecast.endings[ending])) for ending, label in ending_labels().items()]
    parts = (f"{label} {text}" for label, text in (*figures(forecast).values(), *endings))
    return f"{teams_label(forecast.teams)} — {', '.join(parts)}."


def verdict(forecast: Forecast) -> str:
    text = advice(forecast) or _("Ce plateau convient.")
    return f"{teams_label(forecast.teams)} — {text}"


def advice(forecast: Forecast) -> str:
    """What to change first, or nothing if the board meets every target."""
    if not forecast.teaches_enough:
        if forecast.endings[Termination.TIME_UP] > forecast.endings[Termination.FINISH]:
            return _(
                "Le temps manque pour découvrir les règles : mettez plus de ???, ou jouez plus longtemps."
            )
        if forecast.endings[Termination.CARDS_EXHAUSTED] > forecast.endings[Termination.FINISH]:
            return _("Trop de règles sont manquées : les cartes sont difficiles, le plateau n’y peut rien.")
        return _("L’Arrivée vient trop tôt : ajoutez des cases à question.")
    if not forecast.questions_every_team:
        return _("Une équipe peut rester sans question : mettez plus de ??? au début.")
    if not forecast.finish_is_within_reach:
        return _("L’Arrivée est rarement atteinte : retirez des cases.")
    return ""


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
