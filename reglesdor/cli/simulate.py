"""`reglesdor simulate`: what a board will do, before any group plays it."""

import argparse
import json
from collections.abc import Callable
from dataclasses import asdict
from random import Random

from reglesdor import inputs
from reglesdor.cli import Commands
from reglesdor.content import load_board, load_pack
from reglesdor.content.limits import MAX_RULES
from reglesdor.game.play import DURATION, TEAM_COUNTS
from reglesdor.game.simulation import MAX_STEP_SECONDS, TYPICAL, Assumptions, Forecast, forecast
from reglesdor.i18n import _, formatting, labels
from reglesdor.session import MAX_MINUTES

MAX_GAMES = 100_000


def _between(least: float, most: float, kind: type[float] | type[int] = float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            if least <= (value := kind(text.replace(",", "."))) <= most:
                return value
        except ValueError:
            pass
        message = _("un nombre de {least} à {most} est attendu, et non « {text} »")
        raise argparse.ArgumentTypeError(message.format(least=least, most=most, text=text))

    return parse


def _numbers(text: str) -> list[int]:
    return [int(_between(1, MAX_RULES, int)(each)) for each in text.split(",")]


def register(commands: Commands) -> None:
    summary = _("prévoit ce que donnera un plateau, en jouant des parties fictives")
    parser = commands.add_parser("simulate", help=summary, description=summary)
    add = parser.add_argument
    add("board", nargs="?", metavar="BOARD", help=_("fichier du plateau ; sinon, les plateaux fournis"))
    add("--pack", metavar="FILE", help=_("fichier des règles ; sinon, l’exemple"))
    add("--rules", type=_numbers, metavar="1,2,5", help=_("numéros des règles jouées ; sinon, toutes"))
    add("--teams", type=int, choices=TEAM_COUNTS, help=_("nombre d’équipes ; sinon, 2, 3 et 4"))
    seconds = _between(1, MAX_STEP_SECONDS)
    for flag, parse, default, meaning in (
        ("--games", _between(1, MAX_GAMES, int), 2000, _("parties à jouer par nombre d’équipes")),
        ("--seed", int, 1, _("graine du hasard")),
        ("--minutes", _between(1, MAX_MINUTES), DURATION // 60, _("durée d’une partie")),
        ("--roll-seconds", seconds, TYPICAL.roll_seconds, _("durée d’un lancer")),
        ("--question-seconds", seconds, TYPICAL.question_seconds, _("durée d’une question")),
        ("--explanation-seconds", seconds, TYPICAL.explanation_seconds, _("durée d’une explication")),
        ("--success", _between(0, 1), TYPICAL.success, _("part de bonnes réponses, de 0 à 1")),
    ):
        add(flag, type=parse, default=default, metavar="N", help=f"{meaning} ({default})")
    add("--everyone-answers", action="store_true", help=_("toutes les équipes répondent à chaque carte"))
    add("--json", action="store_true", help=_("écrit la prévision en JSON"))
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    pack, duration = load_pack(arguments.pack), arguments.minutes * 60
    rules = inputs.rule_numbers(arguments.rules, pack) if arguments.rules else ()
    assumptions = Assumptions(
        arguments.roll_seconds,
        arguments.question_seconds,
        arguments.explanation_seconds,
        arguments.success,
        arguments.everyone_answers,
    )

    def play(teams: int) -> Forecast:
        board = load_board(arguments.board, teams=teams)
        # A die for each team count, so that --teams does not change the figures.
        return forecast(
            board, pack, teams, arguments.games, Random(arguments.seed), assumptions, duration, rules
        )

    forecasts = [play(teams) for teams in ((arguments.teams,) if arguments.teams else TEAM_COUNTS)]
    if arguments.json:
        assumed = asdict(assumptions) | {"minutes": arguments.minutes, "seed": arguments.seed}
        print(json.dumps({"format": 1, "assumptions": assumed, "forecasts": list(map(asdict, forecasts))}))
    else:
        print(_as_text(forecasts, assumptions, duration))
    return 0


def _as_text(forecasts: list[Forecast], assumptions: Assumptions, duration: float) -> str:
    from reglesdor.drawing import forecast_words

    rows = [("", [labels.teams(each.teams) for each in forecasts])]
    for field, (label, _text) in forecast_words.figures(forecasts[0]).items():
        rows.append((label, [forecast_words.figures(each)[field][1] for each in forecasts]))
    answered = [
        f"{formatting.number(each.rules_answered, 1, padded=True)} / {each.rules}" for each in forecasts
    ]
    rows.append((_("Règles où une équipe répond"), answered))
    rows.append((_("Fin de la partie"), []))
    for ending, label in forecast_words.ending_labels().items():
        rows.append((f"  {label}", [formatting.percent(each.endings[ending]) for each in forecasts]))
    width = max(len(label) for label, _cells in rows)
    lines = [
        (label.ljust(width) + "".join(cell.rjust(12) for cell in cells)).rstrip() for label, cells in rows
    ]
    return "\n".join(
        [
            *lines,
            "",
            *map(forecast_words.verdict, forecasts),
            "",
            forecast_words.method(forecasts[0].games, assumptions, duration),
        ]
    )
