"""Recognising someone who was erased, without keeping their name."""

import hashlib
import secrets
from collections.abc import Iterable
from itertools import combinations

from reglesdor.attendance import in_notes, mentions
from reglesdor.attendance.person import Person
from reglesdor.store import Store, names

_ANY_NUMBER = "*"


def remember(store: Store, people: Iterable[Person]) -> None:
    salt = next(iter(names.erased(store)), secrets.token_hex(16))
    for person in people:
        keys = [_key(person.words, person.bare_number or _ANY_NUMBER)]
        if person.bare_number:  # an earlier backup may hold the name alone, or the number alone
            keys += [_key(person.words, ""), _key((), person.bare_number)]
            keys += [_key((joined,), person.bare_number) for joined in _joined(person)]
        names.add_erased(store, salt, {_digest(salt, key) for key in keys if key != _key((), "")})


class Erased:
    """The people erased from one database."""

    def __init__(self, store: Store) -> None:
        self._digests = names.erased(store)

    def __contains__(self, person: object) -> bool:
        if not isinstance(person, Person):
            return False
        keys = [_key(person.words, person.bare_number), _key(person.words, _ANY_NUMBER)]
        if person.bare_number:
            keys += [_key((joined,), person.bare_number) for joined in _joined(person)]
        return any(_digest(salt, key) in known for salt, known in self._digests.items() for key in keys)

    def named_in(self, store: Store, session_id: str) -> bool:
        """As a participant or as the trainer."""
        people = [Person(name, number) for name, number, _seat in names.participants(store, session_id)]
        return any(person in self for person in (*people, Person(names.trainer(store, session_id))))

    def remove_from(self, store: Store, session_id: str) -> int:
        """Erase them from a game of any database. Returns how many entries named one."""
        if not self._digests:
            return 0
        removed: list[names.Mention] = []
        with store.database.transaction():
            for name, number, _seat in names.participants(store, session_id):
                if Person(name, number) in self:
                    removed += names.delete_participant(store, name, number, session_id)
            if (trainer := names.trainer(store, session_id)) and Person(trainer) in self:
                removed += names.delete_trainer(store, trainer, session_id)
            in_team_names = [
                (session_id, name)
                for team in names.teams(store, session_id).values()
                for size in (2, 3, 4)
                for name in map(" ".join, combinations(mentions.team_words(team), size))
                if Person(name) in self
            ]
            noted = [
                (session_id, each.name) for each in in_notes.remove(store, session_id, self.__contains__)
            ]
            mentions.after_removal(store, removed + in_team_names + noted)
        return len(removed or in_team_names or noted)


def _joined(person: Person) -> list[str]:
    """One is shared by « Ali Benali » and « BEN ALI Ali », wherever the surname is."""
    words = person.sequence
    return ["".join(words[start:] + words[:start]) for start in range(len(words))]


def _key(words: tuple[str, ...], number: str) -> str:
    return f"{' '.join(words)}|{number}"


def _digest(salt: str, key: str) -> str:
    return hashlib.sha256(f"{salt}|{key}".encode()).hexdigest()
