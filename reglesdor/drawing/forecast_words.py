"""A forecast in words, the same on the command line, in the chart and on the screen."""

from reglesdor.game import Termination
from reglesdor.game.simulation import Assumptions, Forecast
from reglesdor.i18n import _, labels, ngettext
from reglesdor.i18n.formatting import number, percent


def figures(forecast: Forecast) -> dict[str, tuple[str, str]]:
    """A label and a text for each of the forecast's means, by field."""
    return {
        "rules_discovered": (
            _("Règles découvertes"),
            f"{number(forecast.rules_discovered, 1, padded=True)} / {forecast.rules}",
        ),
        "questions": (_("Questions posées"), number(forecast.questions, 1, padded=True)),
        "minutes": (_("Durée moyenne"), f"{number(forecast.minutes, 1, padded=True)} min"),
        "team_without_question": (
            _("Une équipe sans question"),
            percent(forecast.team_without_question, 1, padded=True),
        ),
    }


def ending_labels() -> dict[Termination, str]:
    """A simulated game is never stopped."""
    return {each: _(labels.TERMINATIONS[each]) for each in Termination if each != Termination.STOPPED}


def description(forecast: Forecast) -> str:
    """The whole forecast in a sentence, for those who cannot see the chart."""
    endings = [(label, percent(forecast.endings[ending])) for ending, label in ending_labels().items()]
    parts = (f"{label} {text}" for label, text in (*figures(forecast).values(), *endings))
    return f"{labels.teams(forecast.teams)} — {', '.join(parts)}."


def verdict(forecast: Forecast) -> str:
    text = advice(forecast) or _("Ce plateau convient.")
    return f"{labels.teams(forecast.teams)} — {text}"


def advice(forecast: Forecast) -> str:
    """What to change first, or nothing if the board meets every target."""
    if not forecast.teaches_enough:
        if forecast.too_few_cards:
            return _(
                "Ce contenu a trop peu de cartes : écrivez-en trois par règle, le plateau n’y peut rien."
            )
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
    if assumptions.everyone_answers:
        assumed += " " + _("Toutes les équipes répondent à chaque carte.")
    return f"{played} {assumed}".format(
        games=games,
        minutes=number(duration / 60, 4),
        roll=number(assumptions.roll_seconds, 4),
        question=number(assumptions.question_seconds, 4),
        explanation=number(assumptions.explanation_seconds, 4),
        success=percent(assumptions.success, 4),
    )
