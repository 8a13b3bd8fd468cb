"""Finding somebody who is to be erased, and the notes and team names that may speak of her."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.people import added_attendance, erasure
from reglesdor.people.person import CIVILITY, Person
from reglesdor.store import Store, doubts, draft, names, notes
from reglesdor.text import name_words


class Known(NamedTuple):
    """One spelling of one person."""

    person: Person
    games: int
    trainer: bool


class Mention(NamedTuple):
    """A note, or else a team's name, that holds some words of a name."""

    session: str
    text: str
    words: frozenset[str]
    note: str = ""
    seat: int = 0


def search(store: Store, text: str) -> list[list[Known]]:
    """Everyone whose name holds these words or who has this staff number, each under all her spellings.

    If that is nobody, the text itself, when a note or a team's name holds it: she may never have played.
    """
    typed = as_typed(text)
    words = name_words(typed.name or text)
    bare_numbers = {typed.bare_number, Person("", text).bare_number}

    def matches(person: Person) -> bool:
        by_name = bool(words) and all(word in person.joined for word in words)
        return by_name or person.bare_number in bare_numbers - {""}

    known, groups = _everyone(store), list[list[Known]]()
    for each in sorted(known, key=lambda each: not each.person.number):
        if matches(each.person) and not any(each in group for group in groups):
            groups.append([other for other in known if other == each or each.person.may_be(other.person)])
    return groups or ([[Known(typed, 0, False)]] if mentions_of(store, [typed]) else [])


def as_typed(text: str) -> Person:
    """A word that holds a digit is of the staff number."""
    asked = text.strip()
    if civility := CIVILITY.match(asked):
        asked = asked[civility.end() :] or asked
    numbers = [word for word in asked.split() if any(map(str.isdigit, word))]
    return Person(" ".join(word for word in asked.split() if word not in numbers), "".join(numbers))


def mentions_of(store: Store, people: Iterable[Person]) -> list[Mention]:
    telling = doubts.telling_words((each.name, each.staff_number) for each in people)

    def found(text: str) -> frozenset[str]:
        return frozenset(doubts.found_in(text, telling))

    written = [Mention(note.session, note.text, found(note.text), note.id) for note in notes.every(store)]
    written += [Mention(key, name, found(name), seat=seat) for key, seat, name in names.typed_teams(store)]
    return [each for each in written if each.words]


def _everyone(store: Store) -> list[Known]:
    sessions = defaultdict[tuple[Person, bool], set[str]](set)
    for each in names.everyone(store):
        sessions[Person(each.name, each.staff_number), bool(each.trainer)].add(each.session)
    with suppress(UserError):  # erasing says so
        for row in added_attendance.rows(store.folder):
            sessions[row.person, False].add(row.session_id)
            sessions[Person(row.trainer), True].add(row.session_id)
    prepared = draft.read(store)
    for who in (who for team in prepared.get("people", ()) for who in team):
        sessions.setdefault((Person(*who), False), set())
    for name in (erasure.remembered_trainer(store), prepared.get("trainer", "")):
        sessions.setdefault((Person(name), True), set())
    return [Known(person, len(ids), trainer) for (person, trainer), ids in sessions.items() if str(person)]
