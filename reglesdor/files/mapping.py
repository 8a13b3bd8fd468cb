"""What each column of a user's table is taken to be: guessed, shown, and changed by the user."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.encodings import encoding_notice, known_encoding
from reglesdor.files.problems import Problem
from reglesdor.files.tables import HEADER_ROWS, Header, Headings, Sheet, cell_text, column_letter
from reglesdor.i18n import _
from reglesdor.text import fold

SHOWN_ROWS = 5
_SAMPLED_ROWS = 30
# « Question (obligatoire) », « Answer 1 - max 75 characters »: a hint, which changes nothing of the meaning.
_HINT = re.compile(r"\s*(?:[(\[]|\s[-–:]\s|\n).*", re.DOTALL)


@dataclass(frozen=True)
class Kind:
    """A kind of table, such as a question sheet or a staff list."""

    name: str
    headings: Headings
    labels: Callable[[], Mapping[str, str]]  # by key: what the user may choose
    foreign: str = "(?!)"  # found in a folded heading that is about something else, such as a manager
    plausible: Callable[[str, Sequence[str]], bool] = lambda _key, _cells: True
    settle: Callable[[dict[int, str]], dict[int, str]] = dict  # meanings that depend on the other columns


class Choice(NamedTuple):
    """What the user decided about one sheet. A column that she left alone is guessed."""

    row: int | None = None  # of the headings, from 1; 0 if there are none
    keys: Mapping[int, str] = {}  # by column; "" leaves it unused


@dataclass(frozen=True)
class Choices:
    by_sheet: Mapping[str, Choice] = field(default_factory=dict)
    remembered: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by signature, then by column
    named: Mapping[str, str] = field(default_factory=dict)  # on a command line: {key: heading or letter}
    attended: bool = False  # somebody is there to settle a doubt
    encoding: str = ""  # of a text file; "" to have it detected


@dataclass(frozen=True)
class Layout:
    """One sheet as it is being read, in plain values."""

    sheet: str
    row: int  # of the headings, from 1; 0 if there are none
    titles: list[str]
    first_rows: list[list[str]]
    top_rows: list[str]  # in short, to choose another row of headings
    keys: dict[int, str]  # by column: sure, or chosen
    doubts: dict[int, str]  # by column: likely, and not used
    filled: list[int]  # the columns that hold a heading or a value
    signature: str  # the same for the same headings; "" if there are none
    encodings: Sequence[str] = ()  # as its sheet's

    @property
    def header(self) -> Header:
        return Header(self.row, {key: index for index, key in self.keys.items()}, {})

    @property
    def unused(self) -> list[int]:
        return [index for index in self.filled if index not in self.keys]

    def name(self, index: int) -> str:
        title = _HINT.sub("", self.titles[index])[:40] or self.titles[index][:40]
        return f"{column_letter(index)} ({title})" if title else column_letter(index)

    def assuming(self) -> "Layout":
        """With each doubtful guess that nothing competes with."""
        rivals = [*self.keys.values(), *self.doubts.values()]
        lone = {index: key for index, key in self.doubts.items() if rivals.count(key) == 1}
        doubts = {index: key for index, key in self.doubts.items() if index not in lone}
        return replace(self, keys=self.keys | lone, doubts=doubts)

    def described(self, kind: Kind) -> Iterator[str]:
        """For a command's output."""
        if self.encodings:
            yield encoding_notice(self.encodings[0])
        labels = kind.labels()
        used = ", ".join(f"{self.name(index)} → {labels[key]}" for index, key in sorted(self.keys.items()))
        yield _("Colonnes lues : {columns}").format(columns=used or "—")
        if self.unused:
            yield _("Colonnes non utilisées : {columns}").format(
                columns=", ".join(map(self.name, self.unused))
            )


class Tally(NamedTuple):
    """`read` is counted on its own, so that `read == used + len(left_out)` can be checked."""

    read: int = 0
    used: int = 0
    left_out: Sequence[Problem] = ()  # one for each row, line or question

    def __str__(self) -> str:
        text = _("Lu : {read}. Utilisé : {used}. Laissé de côté : {left_out}.")
        return text.format(read=self.read, used=self.used, left_out=len(self.left_out))


def lay_out(sheet: Sheet, kind: Kind, choices: Choices | None = None) -> Layout:
    choices, guesser = choices or Choices(), _Guesser(kind)
    choice = choices.by_sheet.get(sheet.name, Choice())
    top = [[str(cell)[:200] for cell in row] for row in sheet.rows[:HEADER_ROWS]]
    row = choice.row if choice.row is not None else _heading_row(top, guesser, choices)
    width = len(top[0]) if top else 0
    titles = top[row - 1] if 0 < row <= len(top) else [""] * width
    body = [cells for cells in sheet.rows[row:] if any(cell != "" for cell in cells)]
    sample = [list(map(cell_text, cells)) for cells in body[:_SAMPLED_ROWS]]
    signature = guesser.signature(titles)
    keys, doubts = guesser.columns(titles, sample)
    remembered = {int(index): key for index, key in choices.remembered.get(signature, {}).items()}
    for decided in (remembered, _named(titles, choices.named), choice.keys):
        for index, key in decided.items():
            keys = {other: each for other, each in keys.items() if other != index and each != key}
            doubts.pop(index, None)
            if key in kind.labels() and index < width:
                keys[index] = key
    return Layout(
        sheet.name,
        row,
        [_HINT.sub("", title) or title for title in titles],
        sample[:SHOWN_ROWS],
        [" | ".join(filter(None, map(cell_text, cells)))[:60] for cells in sheet.rows[: max(row, 10)]],
        keys,
        {index: key for index, key in doubts.items() if key not in keys.values()},
        [index for index in range(width) if titles[index] or any(cells[index] != "" for cells in body)],
        signature,
        sheet.encodings,
    )


def _heading_row(top: list[list[str]], guesser: "_Guesser", choices: Choices) -> int:
    def merit(titles: list[str]) -> tuple[bool, int, int]:
        guesses = [found for title in titles if (found := guesser.guess(title))]
        sure = {key for key, is_sure in guesses if is_sure}
        named = sum(fold(title) in map(fold, choices.named.values()) for title in titles if len(title) > 1)
        return (
            guesser.signature(titles) in choices.remembered,
            len(sure) + named,
            len(guesses) if sure or named else 0,
        )

    merits = list(map(merit, top))
    if any(map(any, merits)):
        return merits.index(max(merits)) + 1
    # Unknown headings: the first row that is as full as the table, if it is all words.
    widths = [sum(map(bool, cells)) for cells in top]
    first = next((index for index, width in enumerate(widths) if width > max(widths) / 2), None)
    wordy = first is not None and all(
        len(cell) < 30 and not re.search(r"\d\d|\?", cell) for cell in top[first]
    )
    return first + 1 if first is not None and wordy else 0


def _named(titles: Sequence[str], named: Mapping[str, str]) -> dict[int, str]:
    found = {}
    for key, column in named.items():
        by_title = (index for index, title in enumerate(titles) if fold(column) == fold(_HINT.sub("", title)))
        by_letter = (index for index in range(len(titles)) if column_letter(index) == column.strip().upper())
        if (index := next(by_title, next(by_letter, None))) is not None:
            found[index] = key
    return found


def named_columns(flags: Sequence[str], kind: Kind, encoding: str = "") -> Choices:
    """From the values of --column, each KEY=HEADING or KEY=LETTER, and that of --encoding."""
    known = {fold(name): key for key, label in kind.labels().items() for name in (key, label)}
    named = {}
    for flag in flags:
        key, _equals, column = flag.partition("=")
        if fold(key) not in known or not column.strip():
            message = _("--column {flag} : écrivez CLÉ=COLONNE, où CLÉ est parmi : {keys}.")
            raise UserError(message.format(flag=flag, keys=", ".join(kind.labels())))
        named[known[fold(key)]] = column
    return Choices(named=named, encoding=known_encoding(encoding))


def check_named(layouts: Sequence[Layout], choices: Choices, name: str) -> None:
    for key, column in choices.named.items():
        if not any(_named(layout.titles, {key: column}) for layout in layouts):
            raise UserError(
                _("{name} : il n’y a pas de colonne « {column} ».").format(name=name, column=column)
            )


class _Guesser:
    def __init__(self, kind: Kind) -> None:
        self._kind = kind
        aliases = [(alias, key) for key, each in kind.headings.items() for alias in each]
        self._exact = {fold(alias): key for alias, key in aliases}
        self._longest_first = sorted((each for each in self._exact if len(each) > 2), key=len, reverse=True)

    def guess(self, title: str) -> tuple[str, bool] | None:
        """A key, and whether the heading says just that."""
        title = title.replace("#", " n° ")  # « Question # » is a number
        whole = fold(title)
        if not whole or re.search(self._kind.foreign, whole):
            return None
        if key := self._exact.get(whole) or self._exact.get(fold(_HINT.sub("", title))):
            return key, True
        within = (alias for alias in self._longest_first if f" {alias} " in f" {whole} ")
        first = min(within, key=lambda alias: f" {whole} ".index(f" {alias} "), default=None)
        return (self._exact[first], False) if first else None

    def columns(self, titles: list[str], sample: list[list[str]]) -> tuple[dict[int, str], dict[int, str]]:
        guesses = {index: found for index, title in enumerate(titles) if (found := self.guess(title))}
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
            if len(sure) == 1:
                keys[sure[0]] = key
            else:
                doubts |= dict.fromkeys(sure or fitting or indexes, key)
        return keys, doubts

    def signature(self, titles: Sequence[str]) -> str:
        """A hash, since a row taken for headings may be somebody's name."""
        text = "|".join([self._kind.name, *map(fold, titles)]).rstrip("|")
        return hashlib.sha256(text.encode()).hexdigest()[:16] if any(titles) else ""
