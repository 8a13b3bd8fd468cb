"""The words of a field note that may be somebody's name. A note that has any waits for the trainer.

Nothing here decides that a word is a name. Doubts are stored with the note, so they outlive the name.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import groupby, pairwise

from reglesdor.store.rows import Execute, NoteRow
from reglesdor.text import WORD, name_words

GAP = "[…]"

# They name nobody, though they are part of « De Sousa » or « Le Gall ».
_PARTICLES = {"le", "la", "les", "de", "du", "des", "da", "et", "en", "au", "un", "el", "of", "the"}
_SHORTEST_NUMBER = 4  # « ligne 12 » is nobody's staff number
_SHORTEST_INSIDE = 6  # a shorter name is found inside too many ordinary words
_LINKS = ("-", "'", "’")

Span = tuple[int, int]


def telling_words(people: Iterable[tuple[str, str]]) -> set[str]:
    """What would give these people away, from the name and staff number of each."""
    found = set()
    for name, staff_number in people:
        words = name_words(name)
        found |= {*words, *map("".join, pairwise(words)), *map(_key, WORD.findall(name))}
        if len(staff_number) >= _SHORTEST_NUMBER:
            found.add(_key(staff_number))
    return {word for word in found if len(word) > 1} - _PARTICLES


def found_in(text: str, telling: Collection[str]) -> set[str]:
    """The words of `text` that are among `telling`, or that join one of them to something else."""
    return {key for span, key in _words(text) if any(part in telling for part in _parts(text[slice(*span)]))}


def keys_in(text: str) -> set[str]:
    return {key for key in map(_key, WORD.findall(text)) if len(key) > 1} - _PARTICLES


def pieces(text: str, doubts: Collection[str]) -> Iterator[tuple[str, bool]]:
    """The whole of `text`, in pieces that are in doubt or not."""
    in_doubt = {place for span, key in _words(text) if key in doubts for place in range(*span)}
    for doubtful, letters in groupby(enumerate(text), lambda letter: letter[0] in in_doubt):
        yield "".join(letter for _place, letter in letters), doubtful


def blanked(text: str, doubts: Collection[str]) -> str:
    return "".join(GAP if doubtful else piece for piece, doubtful in pieces(text, doubts))


def known_people(execute: Execute) -> list[tuple[str, str]]:
    return execute("SELECT name, staff_number FROM participants UNION SELECT name, '' FROM trainers")


def hold_notes(
    changing: Callable[[str, bool], AbstractContextManager[None]],
    execute: Execute,
    people: Iterable[tuple[str, str]],
) -> None:
    """These people are now known: every note that holds a word of theirs waits, unless it was confirmed."""
    notes = list(map(NoteRow._make, execute("SELECT * FROM notes")))
    telling = telling_words(people) if notes else set()
    for note in notes if telling else ():
        letters, held = "".join(name_words(note.text)), set(note.doubts.split())
        if not any(word in letters for word in telling):  # most notes, and much quicker to tell
            continue
        if new := found_in(note.text, telling) - held - set(note.confirmed.split()):
            with changing(note.session, False):
                store_doubts(execute, note, held | new)


def store_doubts(execute: Execute, note: NoteRow, doubts: Iterable[str]) -> None:
    sql = "UPDATE notes SET doubts = ? WHERE session = ? AND id = ?"
    execute(sql, (" ".join(sorted(doubts)), note.session, note.id))


def still_in(text: str, doubts: Collection[str]) -> set[str]:
    return {key for _span, key in _words(text) if key in doubts}


def _key(written: str) -> str:
    if written.isdigit() and len(written) < _SHORTEST_NUMBER:
        return ""
    return "".join(name_words(written)).lstrip("0")


def _words(text: str) -> Iterator[tuple[Span, str]]:
    """Each word, and each two that may be one name: « N’Diaye », « Ben Ali », « A-4471 »."""
    words = list(WORD.finditer(text))
    for word in words:
        yield word.span(), _key(word[0])
    for first, second in pairwise(words):
        between = text[first.end() : second.start()]
        if between in _LINKS or (between == " " and first[0][0].isupper() and second[0][0].isupper()):
            yield (first.start(), second.end()), _key(first[0] + second[0])


def _parts(written: str) -> Iterator[str]:
    """The word itself and, if it is a single one, what may have been joined in it, as in « TeamLéa2 »."""
    yield (key := _key(written))
    if WORD.fullmatch(written):
        cuts = [
            place
            for place, (before, after) in enumerate(pairwise(written), 1)
            if before.isdigit() != after.isdigit() or (before.islower() and after.isupper())
        ]
        yield from (_key(written[start:end]) for start, end in pairwise([0, *cuts, len(written)]))
        for length in range(_SHORTEST_INSIDE, len(key)):
            yield from (key[:length], key[-length:])
