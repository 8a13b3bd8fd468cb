"""Who took part in which game."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from reglesdor.attendance.person import Person, check_distinct
from reglesdor.errors import UserError
from reglesdor.game.play import TEAM_SIZES
from reglesdor.i18n import _
from reglesdor.store import Store, names


class Participant(NamedTuple):
    person: Person
    seat: int | None  # None: present, but in no team


def participants(store: Store, session_id: str) -> list[Participant]:
    return [
        Participant(Person(name, number), seat)
        for name, number, seat in names.participants(store, session_id)
    ]


def named_sessions(store: Store) -> list[str]:
    """The games that count and have names, oldest first."""
    return [key for key, state in store.states().items() if state.named and not state.set_aside]


def set_participants(
    store: Store, session_id: str, teams: Sequence[Sequence[Person]], onlookers: Sequence[Person] = ()
) -> None:
    """Replace a game's names, given by seat. A rehearsal keeps none.

    A team whose number of names changes takes it as its head count, unless no name is left.
    """
    seated = [(seat, person) for seat, team in (*enumerate(teams), (None, onlookers)) for person in team]
    after = [Participant(Person.typed(person.name, person.staff_number), seat) for seat, person in seated]
    with store.database.transaction():
        record = store.record(session_id)
        check_teams(record.teams, teams, [each.person for each in after])
        before = participants(store, session_id)
        if record.rehearsal or after == before:
            return
        named = Counter(each.seat for each in before)
        recounted = {seat: len(team) for seat, team in enumerate(teams) if len(team) not in (0, named[seat])}
        people = [(each.name, each.staff_number, seat) for each, seat in after]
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
