"""The headings that a kind of table may bear, and how sure each makes us of its column."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from reglesdor.files.tables import Headings
from reglesdor.text import fold

# « Question (obligatoire) », « Answer 1 - max 75 characters »: a hint, which changes nothing of the meaning.
HINT = re.compile(r"\s*(?:[(\[]|\s[-–:]\s|\n).*", re.DOTALL)


@dataclass(frozen=True)
class Kind:
    """A kind of table, such as a question sheet or a staff list."""

    name: str
    headings: Headings
    labels: Callable[[], Mapping[str, str]]  # by key: what the user may choose
    foreign: Collection[str] = ()  # folded words of a heading that is about something else, such as a manager
    plausible: Callable[[str, Sequence[str]], bool] = lambda _key, _cells: True
    settle: Callable[[dict[int, str]], dict[int, str]] = dict  # meanings that depend on the other columns
    needed: Sequence[Sequence[str]] = ()  # the table needs one key of each group
    # What to ask about the columns that no heading explains, given the keys in use and those columns' cells.
    propose: Callable[[Collection[str], Mapping[int, Sequence[str]]], dict[int, str]] = lambda *_given: {}


class Guesser:
    def __init__(self, kind: Kind) -> None:
        self._kind = kind
        aliases = [(alias, key) for key, each in kind.headings.items() for alias in each]
        self._exact = {fold(alias): key for alias, key in aliases}
        self._squeezed = {alias.replace(" ", ""): key for alias, key in self._exact.items()}
        self._longest_first = sorted((each for each in self._exact if len(each) > 2), key=len, reverse=True)

    def suffice(self, keys: Collection[str]) -> bool:
        settled = set(self._kind.settle(dict(enumerate(keys))).values())
        return bool(keys) and not any(map(settled.isdisjoint, self._kind.needed))

    def _is_foreign(self, title: str) -> bool:
        words = f" {fold(title)} "
        return any(f" {word} " in words for word in self._kind.foreign)

    def guess(self, title: str) -> tuple[str, bool] | None:
        """A key, and whether the heading says just that. Spaces, case and punctuation do not count."""
        title = title.replace("#", " n° ")  # « Question # » is a number
        whole = fold(title)
        if key := self._exact.get(whole) or self._squeezed.get(whole.replace(" ", "")):
            return key, True
        if not whole or self._is_foreign(title):
            return None
        if key := self._squeezed.get(fold(HINT.sub("", title)).replace(" ", "")):
            return key, True
        within = (alias for alias in self._longest_first if f" {alias} " in f" {whole} ")
        first = min(within, key=lambda alias: f" {whole} ".index(f" {alias} "), default=None)
        return (self._exact[first], False) if first else None

    def columns(
        self, titles: list[str], sample: list[list[str]], band: Mapping[int, str]
    ) -> tuple[dict[int, str], dict[int, str]]:
        """The sure keys, and the doubtful ones. Under a band, a heading no longer says whose column it is."""
        guesses = {
            index: found
            for index, title in enumerate(titles)
            if (found := self.guess(title)) and not self._is_foreign(band.get(index, ""))
        }
        claims = defaultdict[str, list[int]](list)
        settled = self._kind.settle({index: key for index, (key, sure) in guesses.items() if sure})
        for index, (key, _sure) in guesses.items():
            key = settled[index] if index in settled else self._kind.settle({index: key})[index]
            if key:
                claims[key].append(index)
        keys: dict[int, str] = {}
        doubts: dict[int, str] = {}
        for key, indexes in claims.items():
            cells = {index: [row[index] for row in sample if row[index]] for index in indexes}
            fitting = [
                index for index in indexes if not cells[index] or self._kind.plausible(key, cells[index])
            ]
            sure = [index for index in fitting if guesses[index][1]]
            sure = [index for index in sure if cells[index]] or sure[:1]  # an empty twin is no rival
            if len(sure) == 1 and not band:
                keys[sure[0]] = key
            else:
                doubts |= dict.fromkeys(sure or fitting or indexes, key)
        return keys, doubts

    def signature(self, titles: Sequence[str], band: Mapping[int, str]) -> str:
        """A hash, since a row taken for headings may be somebody's name. With none, only the width tells."""
        text = "|".join([self._kind.name, *map(fold, titles)]).rstrip("|") + "".join(map(fold, band.values()))
        return hashlib.sha256((text if any(titles) else f"{text}#{len(titles)}").encode()).hexdigest()[:16]
