"""Completions of a refresher, stored as attendance: a session with no screen for each day."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time
from typing import NamedTuple

from reglesdor import inputs, offscreen
from reglesdor.game import Kind, Pack
from reglesdor.i18n import _, ngettext
from reglesdor.people import records, retention
from reglesdor.people.completion_file import Completion
from reglesdor.people.erased import Erased
from reglesdor.people.person import Person
from reglesdor.session import Session
from reglesdor.store import Store

_NOON = time(12)  # only the day is kept


class Imported(NamedTuple):
    added: int
    widened: int
    known: int
    erased: int
    expired: int

    def __str__(self) -> str:
        added = ngettext("{n} présence ajoutée.", "{n} présences ajoutées.", self.added)
        others = (
            (_("Complétées par les règles ajoutées : {n}."), self.widened),
            (_("Déjà enregistrées : {n}."), self.known),
            (_("Personnes effacées, non reprises : {n}."), self.erased),
            (_("Au-delà de la durée de conservation : {n}."), self.expired),
        )
        return " ".join([added.format(n=self.added), *(text.format(n=n) for text, n in others if n)])


def record_completions(
    store: Store, completions: Sequence[Completion], *, pack: Pack, rules: Iterable[int], site: str = ""
) -> Imported:
    """All or nothing. Whoever already has these rules from a refresher on that day is not added again.

    The same people given again with more rules are a correction: their session gains those rules.
    """
    covered, by_day = inputs.rule_numbers(rules, pack), defaultdict[date, list[Person]](list)
    added = widened = known = erased = expired = 0
    with store.database.transaction():
        gone, past = Erased(store), retention.Span(retention.believed_span(store).cutoff)
        for person, day in completions:
            if past.holds(day):
                expired += 1
            elif gone.covers(person, "", day):
                erased += 1
            else:
                by_day[day].append(person)
        for day, people in sorted(by_day.items()):
            noon = datetime.combine(day, _NOON)
            earlier = _recorded(store, noon, pack)
            whole = (each for each in earlier if each.rules.issuperset(covered))
            lacking = _without(people, (person for each in whole for person in each.people))
            new = _widen(earlier, lacking, covered)
            known += len(people) - len(lacking)
            widened += len(lacking) - len(new)
            added += len(new)
            for group in _namesakes_apart(new):
                session = offscreen.record_refresher(store, pack, covered, noon, site, len(group))
                records.set_participants(store, session.id, (), group)
    return Imported(added, widened, known, erased, expired)


class _Recorded(NamedTuple):
    session: Session
    rules: set[int]
    people: list[Person]
    head_count: int | None  # which still counts whoever was erased


def _recorded(store: Store, moment: datetime, pack: Pack) -> list[_Recorded]:
    found = []
    for session in offscreen.same_day(store, moment):
        game = session.game
        if game.setup.kind == Kind.REFRESHER and game.pack.id == pack.id and game.reported:
            people = [each.person for each in records.participants(store, session.id)]
            found.append(_Recorded(session, set(game.reported.rules), people, game.reported.head_count))
    return found


def _widen(earlier: Iterable[_Recorded], people: list[Person], rules: Sequence[int]) -> list[Person]:
    """Gives these rules to each session that had only some, if all its people are here. Returns the rest."""
    for each in earlier:
        rest = _without(people, each.people)
        in_its_edition = max(rules) <= len(each.session.game.pack.rules)
        if each.rules < set(rules) and in_its_edition and 0 < len(each.people) == len(people) - len(rest):
            each.session.report(rules, (), head_count=each.head_count)
            people = rest
    return people


def _namesakes_apart(people: Iterable[Person]) -> Iterable[list[Person]]:
    """Merging attendance exports takes two identical names in one session for one person."""
    seen, groups = Counter[object](), defaultdict[int, list[Person]](list)
    for person in people:
        key = person.words, person.bare_number
        groups[seen[key]].append(person)
        seen[key] += 1
    return groups.values()


def _without(people: Sequence[Person], recorded: Iterable[Person]) -> list[Person]:
    """Each one recorded accounts for one row, so that two namesakes stay two people."""
    left = list(people)
    for person in sorted(recorded, key=lambda each: not each.number):  # a bare name fits any namesake
        if same := person if person in left else next(filter(person.may_be, left), None):
            left.remove(same)
    return left
