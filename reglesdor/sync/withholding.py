"""Keeping participants' names out of the shared folder, where a team's name or a note would give them."""

import hashlib
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace

from reglesdor.attendance import in_notes, mentions
from reglesdor.attendance.person import Person
from reglesdor.results.merge.copies import GAP, withheld_team
from reglesdor.results.schema import GameRows
from reglesdor.store import Store, names, notes


class Withholder:
    """Withholds any word of the name of somebody who was there, and the whole name or number of anybody.

    `withheld` has, by game, a digest of each such word that its text holds. Given back the next time, it
    keeps « Marc » out of a note once the retention period has taken Marc Petit from the participants.
    """

    def __init__(self, store: Store, withheld: dict[str, list[str]]) -> None:
        self._store, self._before = store, withheld
        everyone = [Person(name, number) for name, number, _games in names.games_by_participant(store)]
        self._whole_names = {person.words for person in everyone if len(person.words) > 1}
        self._numbers = {person.bare_number for person in everyone} - {""}
        texts = defaultdict[str, list[str]](list)
        for session_id, text in [
            *notes.texts(store),
            *((key, name) for key, _s, name in names.all_teams(store)),
        ]:
            texts[session_id].append(text)
        # A game that the database has lost may come back.
        self.withheld = {key: digests for key, digests in withheld.items() if not store.exists(key)}
        for session_id, written in texts.items():
            is_name = self._test(session_id)
            found = {_digest(session_id, each) for text in written for each in in_notes.found(text, is_name)}
            self.withheld[session_id] = sorted(found)
        self.withheld = {key: digests for key, digests in self.withheld.items() if digests}

    def apply(self, game: GameRows, erased: Container[Person] = ()) -> GameRows:
        is_known = self._test(game.session.session_id)

        def is_name(written: Person) -> bool:
            return is_known(written) or written in erased

        teams = [
            row._replace(team=withheld_team(row.seat)) if in_notes.found(row.team, is_name) else row
            for row in game.teams
        ]
        kept = sorted({row._replace(text=_with_gaps(row.text, is_name)) for row in game.notes})
        return replace(game, session=game.session._replace(note_count=len(kept)), teams=teams, notes=kept)

    def _test(self, session_id: str) -> in_notes.IsName:
        present = names.participants(self._store, session_id)
        words = {word for name, _number, _seat in present for word in _spellings(Person(name))}
        before = self._before.get(session_id)

        def is_name(written: Person) -> bool:
            return bool(
                written.joined in words
                or written.words in self._whole_names
                or written.bare_number in self._numbers
                or (before and _digest(session_id, written) in before)
            )

        return is_name


def _spellings(person: Person) -> Iterator[str]:
    """Each telling word, and the runs that may be written as one, such as « Lebihan »."""
    yield from mentions.telling_words(person.name)
    words = person.sequence
    for start in range(len(words)):
        yield from ("".join(words[start:end]) for end in range(start + 2, len(words) + 1))


def _digest(session_id: str, written: Person) -> str:
    return hashlib.sha256(f"{session_id}|{written.joined}|{written.bare_number}".encode()).hexdigest()[:16]


def _with_gaps(text: str, is_name: in_notes.IsName) -> str:
    for (start, end), _person in reversed(list(in_notes.places(text, is_name))):
        text = text[:start] + GAP + text[end:]
    return text
