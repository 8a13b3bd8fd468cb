"""Recognising someone who was erased, without keeping their name."""

import hashlib
import secrets
import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, datetime
from functools import cached_property

from reglesdor.people.person import Person
from reglesdor.store import Store, names

_ANY_NUMBER = "*"


def remember(store: Store, people: Collection[Person], spared: Iterable[Person]) -> None:
    """Under other spellings too, which an earlier backup may hold, but never under those of the `spared`."""
    salt, keys = secrets.token_hex(16), set()
    for person in people:
        if person.bare_number:
            keys |= {_key(person.words, ""), _key((), person.bare_number), *_joined_keys(person)}
        else:
            keys.add(_key(person.words, _ANY_NUMBER))
    keys -= {key for person in spared for key in _keys(person)}
    keys |= {_key(person.words, person.bare_number) for person in people}
    at = max([time.time(), *names.starts(store).values()])  # the clock may be behind
    names.add_erased(store, [names.ErasedRow(salt, _digest(salt, key), at) for key in keys - {_key((), "")}])


class Erased:
    """The people erased from one database, less those of the erasures that `unknown_to` already knows."""

    def __init__(self, store: Store, unknown_to: Store | None = None) -> None:
        known = set(names.erased(unknown_to)) if unknown_to else set()
        self._days = defaultdict[str, dict[str, date]](dict)  # by salt, then by digest
        for salt, digest, at in set(names.erased(store)) - known:
            self._days[salt][digest] = date.max if at is None else datetime.fromtimestamp(at).date()
        self._here = names.everyone(store) if self._days else []
        self._found: dict[Person, date | None] = {}

    def __contains__(self, person: object) -> bool:
        return isinstance(person, Person) and self._last_erased(person) is not None

    def covers(self, person: Person, session_id: str, day: date) -> bool:
        """Not if she came again after her erasure, or was entered again in that session."""
        erased_on = self._last_erased(person)
        return erased_on is not None and day <= erased_on and (session_id, person) not in self._entered

    @cached_property
    def _entered(self) -> set[tuple[str, Person]]:
        return {(each.session, Person(each.name, each.staff_number)) for each in self._here}

    def _last_erased(self, person: Person) -> date | None:
        if person not in self._found:
            keys = _keys(person)
            found = (days.get(_digest(salt, key)) for salt, days in self._days.items() for key in keys)
            self._found[person] = max(filter(None, found), default=None)
        return self._found[person]


def _keys(person: Person) -> list[str]:
    return [_key(person.words, person.bare_number), _key(person.words, _ANY_NUMBER), *_joined_keys(person)]


def _joined_keys(person: Person) -> list[str]:
    """One is shared by « Ali Benali » and « BEN ALI Ali », if they have the same number."""
    words = person.sequence if person.bare_number else ()
    return [_key(("".join(words[at:] + words[:at]),), person.bare_number) for at in range(len(words))]


def _key(words: tuple[str, ...], number: str) -> str:
    return f"{' '.join(words)}|{number}"


def _digest(salt: str, key: str) -> str:
    return hashlib.sha256(f"{salt}|{key}".encode()).hexdigest()
