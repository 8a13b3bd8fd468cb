"""From a group of people to balanced teams."""

from collections.abc import Sequence
from random import Random

from reglesdor.attendance.person import Person, check_distinct
from reglesdor.errors import UserError
from reglesdor.game.play import PLAYER_COUNTS, TEAM_COUNTS, TEAM_SIZES
from reglesdor.i18n import _

MAX_PLAYERS = max(TEAM_COUNTS) * max(TEAM_SIZES)
_PRINTED_PLAYERS = max(TEAM_COUNTS) * max(PLAYER_COUNTS)


def _largest_team(people: int) -> int:
    """The printed rule holds for as long as it can."""
    return max(PLAYER_COUNTS if people <= _PRINTED_PLAYERS else TEAM_SIZES)


def team_counts(people: int) -> list[int]:
    """The numbers of teams that so many people can form."""
    return [teams for teams in TEAM_COUNTS if teams <= people <= teams * _largest_team(people)]


def deal_teams(people: Sequence[Person], rng: Random, teams: int | None = None) -> list[list[Person]]:
    """At random, in sizes that differ by one at most. By default, nobody plays alone if it can be helped."""
    check_distinct(people)
    possible = team_counts(len(people))
    if len(people) > MAX_PLAYERS:
        message = _("La liste compte {n} personnes et une partie en accueille {limit} : faites deux groupes.")
        raise UserError(message.format(n=len(people), limit=MAX_PLAYERS))
    if not possible:
        raise UserError(_("Il faut au moins deux personnes. Mettez un nom par ligne."))
    usual = possible[0] if len(people) <= _PRINTED_PLAYERS else possible[-1]
    count = usual if teams is None else teams
    if count not in possible:
        message = _("{n} personnes ne font pas {teams} équipes de 1 à {limit} joueurs.")
        raise UserError(message.format(n=len(people), teams=count, limit=_largest_team(len(people))))
    shuffled = rng.sample(people, len(people))
    return [shuffled[seat::count] for seat in range(count)]
