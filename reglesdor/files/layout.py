"""A sheet as it is being read: its columns, the questions still open, and the count of its rows."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from reglesdor.files.choices import Option
from reglesdor.files.encodings import encoding_notice
from reglesdor.files.headings import HINT, Kind
from reglesdor.files.problems import Problem
from reglesdor.files.tables import Header, column_letter
from reglesdor.i18n import _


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
        title = HINT.sub("", self.titles[index])[:40] or self.titles[index][:40]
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
