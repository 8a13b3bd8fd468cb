"""What a caller gives a session, checked and made fit to store."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from numbers import Integral
from typing import TypeVar, cast

from reglesdor.game import Card, IllegalMove, Kind, Pack
from reglesdor.game.play import TEAM_SIZES, check_choice, is_among
from reglesdor.i18n import _
from reglesdor.text import tidy

MAX_TEAM_NAME = 30
MAX_LABEL = 80
TALK_TEAM_SIZES = range(1, 1000)  # nobody has to reach a board

_Number = TypeVar("_Number")


def plain(value: _Number) -> _Number:
    """An integer out of numpy or pandas, as one that JSON and SQLite can keep."""
    return cast(_Number, int(value)) if isinstance(value, Integral) and not isinstance(value, bool) else value


def verdict(card: Card | None, correct: bool | None, choice: int | None) -> bool:
    if correct is None and card and choice is not None:
        check_choice(card, choice)
        return card.choices[choice] == card.answer
    if card and not is_boolean(correct):
        raise IllegalMove(_("Indiquez le verdict ou le choix de l’équipe."))
    return bool(correct)


def is_boolean(value: object) -> bool:
    """True, False, 0, 1 and numpy's own. bool() would take « non » for a yes."""
    try:
        return value in (True, False)
    except (TypeError, ValueError):  # pandas.NA, or an array
        return False


def flag(value: object, name: str) -> bool:
    if not is_boolean(value):
        raise IllegalMove(_("{name} doit valoir True ou False.").format(name=name))
    return bool(value)


def label(text: str) -> str:
    tidied = tidy(text)
    if len(tidied) > MAX_LABEL:
        raise IllegalMove(_("Le site et l’animateur tiennent en {n} caractères.").format(n=MAX_LABEL))
    return tidied


def local_time(timestamp: float) -> datetime:
    moment = datetime.fromtimestamp(int(timestamp), UTC)
    try:
        return moment.astimezone()
    except OSError:  # Windows knows no local time close to 1970, where test clocks start
        return moment


def rule_numbers(rules: Iterable[int], pack: Pack) -> tuple[int, ...]:
    """In ascending order, each once."""
    given = list(map(plain, rules)) if isinstance(rules, Iterable) else []
    if not given or not all(is_among(rule, range(1, len(pack.rules) + 1)) for rule in given):
        message = _("Choisissez au moins une règle, par son numéro, de 1 à {n}.")
        raise IllegalMove(message.format(n=len(pack.rules)))
    return tuple(sorted(set(given)))


def team_names(teams: Sequence[str], kind: Kind = Kind.SCREEN) -> tuple[str, ...]:
    if isinstance(teams, str) or len(teams) not in kind.team_counts:
        if kind == Kind.TALK:
            raise IllegalMove(_("Un quart d’heure sécurité se fait avec 1 à 4 équipes."))
        raise IllegalMove(_("Le jeu se joue avec 2 à 4 équipes."))
    names = tuple(map(tidy, teams))
    seen: dict[str, int] = {}
    for number, name in enumerate(names, 1):
        if not name:
            raise IllegalMove(_("Donnez un nom à l’équipe {number}.").format(number=number))
        if len(name) > MAX_TEAM_NAME:
            message = _("Le nom de l’équipe {number} dépasse {limit} caractères.")
            raise IllegalMove(message.format(number=number, limit=MAX_TEAM_NAME))
        first = seen.setdefault(name.casefold().replace(" ", ""), number)
        if first != number:
            message = _("Les équipes {first} et {second} portent le même nom, « {name} ». Changez-en un.")
            raise IllegalMove(message.format(first=first, second=number, name=name))
    return names


def head_counts(
    players: Sequence[int | None] | None, teams: int, kind: Kind = Kind.SCREEN
) -> tuple[int | None, ...]:
    counts = (None,) * teams if players is None else tuple(map(plain, players))
    sizes = TALK_TEAM_SIZES if kind == Kind.TALK else TEAM_SIZES
    if len(counts) != teams or not set(counts) <= {None, *sizes}:
        raise IllegalMove(_("Chaque équipe compte 1 à {limit} joueurs.").format(limit=max(sizes)))
    return counts


def total_players(by_team: Sequence[int | None], named: int = 0) -> int | None:
    """Where a team was not counted, the people `named` stand in, if there are enough to fill every team."""
    at_least = sum(count or 1 for count in by_team)
    if by_team and None not in by_team:
        return at_least
    return named if named and named >= at_least else None
