"""Which names resemble each other, as keys to look up, so that nobody is compared with everybody."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from reglesdor.attendance.person import Person

_MOST_WORDS = 6
_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        *(("ph", "f"), ("h", ""), ("y", "i"), ("e?au", "o"), ("c?qu?|c", "k"), ("z", "s")),
        *((r"(.)\1", r"\1"), (r"(?<=...)(?:l?[td]|[esx])+$", "")),
    )
]


def spellings(person: Person) -> set[str]:
    """Read from each of its words: « Anne-Marie Girard » is « GIRARD Anne Marie », not Marie-Anne."""
    words = person.sequence
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def same_name(first: Person, second: Person) -> bool:
    return first.joined in spellings(second) or second.joined in spellings(first)


def filed_under(person: Person) -> set[str]:
    return set(_keys(person, whole="=", part="<"))


def looked_up_by(person: Person) -> set[str]:
    """Meets `filed_under` of a shorter or longer name, a like-sounding one, or one a slip away."""
    return set(_keys(person, whole="<", part="="))


def likely_same(first: Person, second: Person) -> bool:
    if first.number and second.number:
        return first.bare_number == second.bare_number
    return not filed_under(first).isdisjoint(looked_up_by(second))


def _keys(person: Person, whole: str, part: str) -> Iterator[str]:
    words = person.words[:_MOST_WORDS]
    if not words:
        return
    yield from spellings(person)
    yield "~" + " ".join(sorted(map(_sound, words)))
    yield whole + " ".join(words)
    for size in range(1, len(words)):
        yield from (part + " ".join(some) for some in combinations(words, size))
    for index, word in enumerate(words):
        if others := " ".join(words[:index] + words[index + 1 :]):
            yield f"{whole}{others}/{word}"
            yield from (f"{part}{others}/{word[:size]}" for size in (1, *range(3, len(word))))  # J., Alex
            if len(word) > 2:  # one letter more, less, wrong or swapped
                yield from (f"{others}/{word[:gap]}{word[gap + 1 :]}" for gap in range(len(word) + 1))


@lru_cache(maxsize=4096)
def _sound(word: str) -> str:
    for spelling, sound in _SOUNDS:
        word = spelling.sub(sound, word)
    return word
