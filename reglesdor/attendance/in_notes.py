"""Names in field notes, which should hold none."""

import re
from collections.abc import Callable, Iterator

from reglesdor.attendance.person import Person
from reglesdor.store import Store, notes

IsName = Callable[[Person], bool]

_GAP = "[…]"
_LONGEST_NAME = 6  # words
_SHORTEST_NUMBER = 4  # « ligne 12 » is nobody's staff number


def spelling_of(person: Person) -> IsName:
    """Her whole name, in any order, or her staff number."""
    name = Person(person.name)
    return lambda written: (name if written.name else person).may_be(written)


def found(text: str, is_name: IsName) -> list[Person]:
    return [person for _span, person in places(text, is_name)]


def sharing_a_word(store: Store, person: Person) -> list[tuple[str, str]]:
    """Game and text of the only notes that can name her: reading every run of words of them all is slow."""
    clues = [*person.words, *filter(None, [person.bare_number])]
    return [
        (session_id, text)
        for session_id, text in notes.texts(store)
        if any(map(Person(text).joined.__contains__, clues))
    ]


def remove(store: Store, session_id: str, is_name: IsName) -> list[Person]:
    """Leave a gap for each name in a game's notes. Returns them as they were written."""
    removed = []
    for note in store.notes(session_id):
        text = note.text
        for (start, end), person in reversed(list(places(text, is_name))):
            text = text[:start] + _GAP + text[end:]
            removed.append(person)
        if text != note.text:
            notes.correct(store, session_id, note._replace(text=text))
    return removed


def places(text: str, is_name: IsName) -> Iterator[tuple[tuple[int, int], Person]]:
    """From left to right, the longest runs of words that name somebody."""
    words, reached = list(re.finditer(r"[^\W_]+", text)), 0
    for index, first in enumerate(words):
        for last in reversed(words[index : index + _LONGEST_NAME]):
            written = text[first.start() : last.end()]
            readings = [Person(written)]
            if len(written) >= _SHORTEST_NUMBER and " " not in written and re.search(r"\d", written):
                readings.append(Person("", written))
            if first.start() >= reached and (person := next(filter(is_name, readings), None)):
                reached = last.end()
                yield (first.start(), reached), person
