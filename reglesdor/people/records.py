"""Who took part in which game, and dealing a group into balanced teams."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple
from functools import cache
from random import Random
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.game.play import PLAYER_COUNTS, TEAM_COUNTS, TEAM_SIZES
from reglesdor.i18n import _
from reglesdor.people.person import Person, check_distinct
from reglesdor.site_names import site_key
from reglesdor.store import DamagedGame, Store, names
from reglesdor.text import fold


class Participant(NamedTuple):
    person: Person
    seat: int | None  # None: present, but in no team


def participants(store: Store, session_id: str) -> list[Participant]:
    return [
        Participant(Person(name, number, employer), seat)
        for name, number, seat, employer in names.participants(store, session_id)
    ]


def named_sessions(store: Store) -> list[str]:
    """The games that count and have names, oldest first."""
    return [key for key, state in store.states().items() if state.named and not state.set_aside]


def met_at(store: Store, site: str) -> list[Person]:
    """Those who came to this site, by name, each as she was last written. Erasure leaves no trace here."""
    key, named, starts = cache(site_key), set(named_sessions(store)), names.starts(store)
    here = [each for each, name in store.sites() if each in named and key(name) == key(site.strip())]
    met: dict[tuple[tuple[str, ...], str], Person] = {}
    for session_id in sorted(here, key=starts.__getitem__):
        with suppress(DamagedGame):  # the list of past games reports it
            met |= {(who.words, who.bare_number): who for who, _seat in participants(store, session_id)}
    return sorted(met.values(), key=lambda person: (fold(person.name), person.number))


def set_participants(
    store: Store, session_id: str, teams: Sequence[Sequence[Person]], onlookers: Sequence[Person] = ()
) -> None:
    """Replace a game's names, given by seat. A rehearsal keeps none.

    A team whose number of names changes takes it as its head count, unless no name is left.
    """
    seated = [(seat, person) for seat, team in (*enumerate(teams), (None, onlookers)) for person in team]
    after = [Participant(Person.typed(*astuple(person)), seat) for seat, person in seated]
    people = [names.ParticipantRow(who.name, who.staff_number, seat, who.employer) for who, seat in after]
    with store.database.transaction():
        record = store.record(session_id)
        check_teams(record.teams, teams, [each.person for each in after])
        before = names.participants(store, session_id)
        if record.rehearsal or people == before:
            return
        named = Counter(each.seat for each in before)
        recounted = {seat: len(team) for seat, team in enumerate(teams) if len(team) not in (0, named[seat])}
        names.replace_participants(store, session_id, people, recounted)


def check_teams(
    team_names: Sequence[str], teams: Sequence[Sequence[Person]], everyone: Sequence[Person]
) -> None:
    if len(teams) != len(team_names):
        raise UserError(
            _("Cette partie compte {n} équipes : il faut une liste par équipe.").format(n=len(team_names))
        )
    for name, team in zip(team_names, teams, strict=True):
        if len(team) > max(TEAM_SIZES):
            raise UserError(_("L’équipe « {name} » compte plus de 8 joueurs.").format(name=name))
    if not all(person.words or person.number for person in everyone):
        raise UserError(_("Donnez à chaque personne un nom ou un matricule."))
    check_distinct(everyone)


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
