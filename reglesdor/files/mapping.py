"""What each column of a user's table is taken to be: known from its heading, or asked of the user."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.encodings import encoding_notice, known_encoding
from reglesdor.files.problems import Problem
from reglesdor.files.tables import HEADER_ROWS, Cell, Header, Headings, Sheet, cell_text, column_letter
from reglesdor.i18n import _
from reglesdor.text import fold

SHOWN_ROWS = 3
NO_COLUMN = "-"
# What --column and `columns=` take besides a kind's keys: a row, columns, rows and rows.
_ANSWERS = ("headings", "ignore", "skip", "keep")
_SAMPLED_ROWS = 30
# « Question (obligatoire) », « Answer 1 - max 75 characters »: a hint, which changes nothing of the meaning.
_HINT = re.compile(r"\s*(?:[(\[]|\s[-–:]\s|\n).*", re.DOTALL)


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


Option = Callable[[str, str], str]  # spells how a key is given its column


def command_option(key: str, value: str) -> str:
    return f"--column {key}={value}"


def python_option(key: str, value: str) -> str:
    return f'columns={{"{key}": "{value}"}}'


class Choice(NamedTuple):
    """What the user decided about one sheet. A column that she left alone is read from its heading."""

    row: int | None = None  # of the headings, from 1; 0 if there are none
    keys: Mapping[int, str] = {}  # by column; "" leaves it unused
    ticks: Mapping[int, bool] = {}  # by row, from 1


@dataclass(frozen=True)
class Choices:
    by_sheet: Mapping[str, Choice] = field(default_factory=dict)
    remembered: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by signature, then by column
    named: Mapping[str, str] = field(default_factory=dict)  # on a command line: {key: heading or letter}
    attended: bool = False  # somebody is there to settle a doubt
    encoding: str = ""  # of a text file; "" to have it detected
    option: Option = command_option  # for a refusal, when nobody is there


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
    signature: str  # the same for the same headings
    encodings: Sequence[str] = ()  # as its sheet's
    row_unsure: bool = False  # `row` is only a proposal
    missing: Sequence[str] = ()  # a key for each need that no column meets
    lines: Mapping[int, str] = field(default_factory=dict)  # each non-empty row, in short
    unticked: Mapping[int, str] = field(default_factory=dict)  # by row: why it is not read
    ticked: Collection[int] = ()  # the rows that the user asked to keep
    row_doubts: Mapping[int, str] = field(default_factory=dict)  # by row: why it may not belong
    written: Sequence[str] = ()  # the headings in full, hints included
    band: Mapping[int, str] = field(default_factory=dict)  # by column: the heading above its heading

    @property
    def body(self) -> list[int]:
        """The rows to read."""
        return [number for number in self.lines if number != self.row and number not in self.unticked]

    @property
    def heading_rows(self) -> int:
        return int(self.row in self.lines)

    @property
    def undecided(self) -> bool:
        return bool(self.body) and bool(self.doubts or self.row_unsure or self.row_doubts or self.missing)

    @property
    def proposals(self) -> dict[int, str]:
        """The doubts that nothing competes with."""
        rivals = list(self.doubts.values())
        return {index: key for index, key in self.doubts.items() if rivals.count(key) == 1}

    @property
    def header(self) -> Header:
        return Header(self.row, {key: index for index, key in self.keys.items()}, {})

    @property
    def unused(self) -> list[int]:
        return [index for index in self.filled if index not in self.keys]

    def name(self, index: int) -> str:
        title = _HINT.sub("", self.titles[index])[:40] or self.titles[index][:40]
        return f"{column_letter(index)} ({title})" if title else column_letter(index)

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

    def questions(self, kind: Kind, option: Option) -> Iterator[str]:
        """What there is no screen to ask, with the option that answers each."""
        if not self.undecided:
            return
        labels = kind.labels()
        if self.row_unsure:
            yield _("la ligne {n} contient-elle les titres ? Si oui, ajoutez {yes} ; sinon, {no}").format(
                n=self.row, yes=option("headings", str(self.row)), no=option("headings", "0")
            )
        for index, key in self.doubts.items():
            message = _("la colonne {column} est peut-être « {guess} ». Si oui, ajoutez {yes} ; sinon, {no}")
            letter = column_letter(index)
            yes, no = option(key, letter), option("ignore", letter)
            yield message.format(column=self.name(index), guess=labels[key], yes=yes, no=no)
        for key in self.missing:
            if key not in self.doubts.values():
                message = _("il manque la colonne « {meaning} ». Désignez-la, comme {example}")
                yield message.format(meaning=labels[key], example=option(key, "A"))
        for number, doubt in self.row_doubts.items():
            message = _("ligne {n} : {doubt} Pour l’écarter, ajoutez {skip} ; pour la garder, {keep}")
            skip, keep = option("skip", str(number)), option("keep", str(number))
            yield message.format(n=number, doubt=doubt, skip=skip, keep=keep)


class Tally(NamedTuple):
    """`read` is counted on its own, so that `read == used + headings + len(left_out)` can be checked."""

    read: int = 0
    used: int = 0
    left_out: Sequence[Problem] = ()  # one for each row, line or question
    headings: int = 0

    def __str__(self) -> str:
        text = _("Lu : {read}. Utilisé : {used}. Laissé de côté : {left_out}.")
        text = text.format(read=self.read, used=self.used, left_out=len(self.left_out))
        return f"{text} " + _("Titres : {n}.").format(n=self.headings) if self.headings else text


def lay_out(sheet: Sheet, kind: Kind, choices: Choices | None = None) -> Layout:
    """Sure only of known headings that nothing competes with. The rest is left as doubts, to be asked."""
    choices, guesser = choices or Choices(), _Guesser(kind)
    choice = choices.by_sheet.get(sheet.name, Choice())
    top = [[str(cell)[:200] for cell in row] for row in sheet.rows[:HEADER_ROWS]]
    width = len(top[0]) if top else 0
    top = [[""] * width if number in sheet.outside else row for number, row in enumerate(top, 1)]
    given = choice.row if choice.row is not None else next(iter(_numbers(choices, "headings")), None)
    row, row_unsure = (given, False) if given is not None else _heading_row(top, guesser, choices)
    titles = top[row - 1] if 0 < row <= len(top) else [""] * width
    filled_rows = {n: cells for n, cells in enumerate(sheet.rows, 1) if any(map(cell_text, cells))}
    ticks = dict.fromkeys(_numbers(choices, "keep"), True) | dict.fromkeys(_numbers(choices, "skip"), False)
    ticks |= choice.ticks
    unticked = _unticked(sheet, filled_rows, row, ticks)
    body = [cells for number, cells in filled_rows.items() if number != row and number not in unticked]
    sample = [list(map(cell_text, cells)) for cells in body[:_SAMPLED_ROWS]]
    filled = [index for index in range(width) if titles[index] or any(cells[index] != "" for cells in body)]

    band = _band(top, row)
    signature = guesser.signature(titles, band)
    keys, doubts = guesser.columns(titles, sample, band)
    remembered = {int(index): key for index, key in choices.remembered.get(signature, {}).items()}
    decisions = remembered, _named(titles, choices.named), choice.keys
    for decided in decisions:
        for index, key in decided.items():
            keys = {other: each for other, each in keys.items() if other != index and each != key}
            doubts.pop(index, None)
            if key in kind.labels() and index < width:
                keys[index] = key
    explained = {*keys, *doubts, *(index for decided in decisions for index in decided)}
    unknown = {
        index: [row[index] for row in sample if row[index]] for index in filled if index not in explained
    }
    doubts |= kind.propose(keys.values(), {index: cells for index, cells in unknown.items() if cells})
    dismissed = {key for key, column in choices.named.items() if column.strip() == NO_COLUMN}
    keys = {index: key for index, key in keys.items() if key not in dismissed}
    shown = sorted(keys) or filled[:3]  # the other columns may hold pay or health
    return Layout(
        sheet.name,
        row,
        [_HINT.sub("", title) or title for title in titles],
        sample[:SHOWN_ROWS],
        [" | ".join(filter(None, map(cell_text, cells)))[:60] for cells in sheet.rows[: max(row, 10)]],
        keys,
        {index: key for index, key in doubts.items() if key not in {*keys.values(), *dismissed}},
        filled,
        signature,
        sheet.encodings,
        row_unsure,
        [group[0] for group in kind.needed if set(group).isdisjoint(keys.values())],
        {number: _in_short(cells, shown) for number, cells in filled_rows.items()},
        unticked,
        {number for number, ticked in ticks.items() if ticked},
        written=list(map(cell_text, titles)),
        band=band,
    )


def _in_short(cells: Sequence[Cell], shown: Sequence[int]) -> str:
    text = " · ".join(filter(None, (cell_text(cells[index])[:80] for index in shown)))
    return (text or next(filter(None, map(cell_text, cells))))[:160]


def _unticked(
    sheet: Sheet, rows: Mapping[int, list[Cell]], heading_row: int, ticks: Mapping[int, bool]
) -> dict[int, str]:
    reasons = {}
    for number, cells in rows.items():
        if number == heading_row or ticks.get(number):
            continue
        if number in ticks:
            reasons[number] = _("ligne décochée.")
        elif number in sheet.outside:
            reasons[number] = sheet.outside[number]
        elif number < heading_row:
            reasons[number] = _("au-dessus de la ligne des titres.")
        elif cells == rows.get(heading_row):
            reasons[number] = _("prise pour une ligne de titres.")
    return reasons


def _band(top: list[list[str]], row: int) -> dict[int, str]:
    """Headings over groups of columns, such as « Salarié » and « Manager ». A title starts with the table."""
    if not 1 < row <= len(top):
        return {}
    first = next((index for index, title in enumerate(top[row - 1]) if title), 0)
    above = top[row - 2]
    if not any(above[first + 1 :]):
        return {}
    band: dict[int, str] = {}
    for index, text in enumerate(above):
        band[index] = text or band.get(index - 1, "")
    return band


def _heading_row(top: list[list[str]], guesser: "_Guesser", choices: Choices) -> tuple[int, bool]:
    """The row, and whether it is only a proposal."""
    names = {fold(column) for key, column in choices.named.items() if key not in _ANSWERS}

    def merit(number: int) -> tuple[bool, bool, int, int]:
        titles = [title for title in top[number - 1] if len(title) > 1]  # a lone letter may be an answer
        guesses = [found for title in titles if (found := guesser.guess(title))]
        sure = {key for key, is_sure in guesses if is_sure}
        named = sum(fold(title) in names for title in titles)
        signature = guesser.signature(top[number - 1], _band(top, number))
        return (
            bool(titles) and signature in choices.remembered,
            bool(named) or guesser.suffice(sure),
            len(sure) + named,
            len(guesses) if sure or named else 0,
        )

    # Known or not, the headings come no later than the first row that is as full as the table.
    widths = [sum(map(bool, cells)) for cells in top]
    first = next((number for number, width in enumerate(widths, 1) if width > max(widths) / 2), 0)
    if not first:
        return 0, False
    best = max(range(1, len(top) + 1), key=merit)
    remembered, enough, known, _likely = merit(best)
    if remembered or known > 1:
        return best, False
    if known and (enough or choices.named) and not _recurs(top, best):
        return best, False
    if guesser.signature([""] * len(top[0]), {}) in choices.remembered:
        return 0, True
    wordy = all(
        len(cell) < 30 and "?" not in cell and sum(map(str.isdigit, cell)) < 2 for cell in top[first - 1]
    )
    return (first, True) if wordy or any(merit(first)) else (0, False)


def _recurs(top: list[list[str]], number: int) -> bool:
    """« Agent » is a job, and no heading, if it comes again further down its column."""
    titles = top[number - 1]
    below = (cells for cells in top[number:] if cells != titles)
    return any(title and title == cell for cells in below for title, cell in zip(titles, cells, strict=True))


def _column(titles: Sequence[str], column: str) -> int | None:
    by_title = (i for i, title in enumerate(titles) if title and fold(column) == fold(_HINT.sub("", title)))
    by_letter = (index for index in range(len(titles)) if column_letter(index) == column.strip().upper())
    return next(by_title, next(by_letter, None))


def _designated(named: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each key with its column. The key of a column to ignore is ""."""
    ignored = [("", column) for column in named.get("ignore", "").split(",") if column]
    return ignored + [
        each for each in named.items() if each[0] not in _ANSWERS and each[1].strip() != NO_COLUMN
    ]


def _named(titles: Sequence[str], named: Mapping[str, str]) -> dict[int, str]:
    found = ((_column(titles, column), key) for key, column in _designated(named))
    return {index: key for index, key in found if index is not None}


def _numbers(choices: Choices, key: str) -> list[int]:
    try:
        return [abs(int(number)) for number in choices.named.get(key, "").split(",") if number]
    except ValueError:
        raise UserError(_("{key} attend un numéro de ligne, comme 3.").format(key=key)) from None


def named_columns(flags: Sequence[str], kind: Kind, encoding: str = "") -> Choices:
    """From the values of --column, each KEY=HEADING or KEY=LETTER, and that of --encoding."""
    known = {fold(name): key for key, label in kind.labels().items() for name in (key, label)}
    known |= {key: key for key in _ANSWERS}
    named: dict[str, str] = {}
    for flag in flags:
        typed, _equals, column = flag.partition("=")
        if not (key := known.get(fold(typed))) or not column.strip():
            message = _("--column {flag} : écrivez CLÉ=COLONNE, où CLÉ est parmi : {keys}.")
            raise UserError(message.format(flag=flag, keys=", ".join([*kind.labels(), *_ANSWERS])))
        named[key] = f"{named[key]},{column}" if key in named and key in _ANSWERS else column
    return Choices(named=named, encoding=known_encoding(encoding))


def given_columns(columns: Mapping[str, str | int] | None, kind: Kind, encoding: str = "") -> Choices:
    """From a Python reader's `columns=` and `encoding=`."""
    known = [*kind.labels(), *_ANSWERS]
    if unknown := [key for key in columns or () if key not in known]:
        message = _("columns : « {key} » n’est pas parmi {keys}.")
        raise UserError(message.format(key=unknown[0], keys=", ".join(known)))
    named = {key: str(column) for key, column in (columns or {}).items()}
    return Choices(named=named, encoding=known_encoding(encoding), option=python_option)


def check_named(layouts: Sequence[Layout], choices: Choices, name: str) -> None:
    for _key, column in _designated(choices.named):
        if all(_column(layout.titles, column) is None for layout in layouts):
            raise UserError(
                _("{name} : il n’y a pas de colonne « {column} ».").format(name=name, column=column)
            )


class _Guesser:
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
        if key := self._squeezed.get(fold(_HINT.sub("", title)).replace(" ", "")):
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
