"""A booklet, line by line: what each line is taken for, and the rules that follow from it.

Only what a format or a numbering proves is proposed. The rest is text, or a question, and no line is a key
point until the author says so: projected alone, an item of « Il est interdit de : » would say the opposite.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise

from reglesdor.content import limits
from reglesdor.content.tidying import ITEM, runs_on, tidy_long, without_bullet
from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.text import fold, tidy

_NUMBERED = re.compile(
    r"(?P<label>(?i:(?:golden |life.saving )?(?:r[èe]gle|rule)(?: d.or)? ?))?(?:[Nn] ?[°ºo]\.? ?|R|#)?"
    r"(?P<number>\d\d?)(?: ?[.):/–—-](?!\d) ?|$| (?![a-zà-ÿ\d%]))(?P<rest>.*)"
)
_HYPHENS = "-\u2010"
_STOPS = ".!?:"


class Role(StrEnum):
    TITLE = "title"
    KEY_POINT = "point"
    TEXT = "text"
    LEFT_OUT = "out"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Line:
    text: str  # without its bullet
    item: bool = False  # of a list
    heading: int = 0  # its level, where the format says so
    style: str = ""  # how Word shows it. A line that has one is a whole paragraph
    aside: bool = False  # the format says that it is a header, a footer or a table of contents


@dataclass
class Section:
    start: int  # the line of its title
    title: str = ""
    explanation: str = ""
    key_points: dict[int, str] = field(default_factory=dict)  # by their first line


def pasted_lines(text: str) -> list[Line]:
    if len(text) > limits.BOOKLET:
        raise UserError(_("Ce texte est trop long : ne collez que les pages des règles."))
    text = re.sub(r"(?m)^[ \t]*[o§]\t", ITEM, text)  # Word's inner bullets
    text = re.sub("\xad\r?\n?", "", text)  # where a word may be cut
    lines, lone_bullet = [], False
    for line in filter(None, map(tidy, text.splitlines())):
        marks, _space, title = line.partition(" ")
        words = without_bullet(line)
        if title and not marks.strip("#"):
            lines.append(Line(title, heading=len(marks)))
        elif words and not _has_letters(line):
            lines.append(Line(line))  # « - 2 - » is no item
        elif words:
            lines.append(Line(words, item=lone_bullet or words != line))
        lone_bullet = not words  # a PDF sets bullets apart
    return lines


def holds_whole_rules(text: str) -> bool:
    """Whether a booklet was pasted where only its titles were asked for."""
    lines = pasted_lines(text)
    if len(lines) > limits.MAX_RULES:
        return True
    items, sentences = sum(line.item for line in lines), sum(line.text.endswith(".") for line in lines)
    numbered = sum(bool(_NUMBERED.fullmatch(line.text)) for line in lines)
    return any(min(n, len(lines) - n) >= limits.MIN_RULES for n in (items, sentences, numbered))


class Booklet:
    def __init__(self, lines: Sequence[Line]) -> None:
        if not lines:
            raise UserError(_("Collez d’abord le texte de votre livret."))
        self.lines = lines
        self.roles = [Role.LEFT_OUT if line.aside else Role.TEXT for line in lines]
        self.spellings: dict[int, str] = {}  # of the word that a line's final hyphen cuts
        titles = _titles(lines)
        self._recurring = _recurring(lines, titles)
        for group in self._recurring.values():
            for index in group:
                self.roles[index] = _recurring_role(lines, group)
        body = [index for index, role in enumerate(self.roles) if role == Role.TEXT]
        self._next = dict(pairwise(body))
        # The lines that only end what an earlier one began, before the edge of a page.
        self._tails = {b for a, b in pairwise(body) if b not in titles and _wraps(lines[a], lines[b])}
        self._looks = self._find_looks()
        self.mark(titles, Role.TITLE)
        self._spell_known_words()

    def mark(self, indexes: Iterable[int], role: Role) -> None:
        """A line's tail follows it, and so does the title under a bare « Règle 3 »."""
        for index in indexes:
            self.roles[index] = role
            while (following := self._next.get(index)) is not None and (
                following in self._tails or (role == Role.TITLE and not _unnumbered(self.lines[index].text))
            ):
                self.roles[following], index = role, following

    def like(self, index: int) -> list[int]:
        """The lines that look like this one, itself included."""
        look = self._looks.get(index)
        return [other for other, each in self._looks.items() if each == look] or [index]

    def until_next_title(self, index: int) -> range:
        after = range(index + 1, len(self.lines))
        return range(index, next((i for i in after if self.roles[i] == Role.TITLE), after.stop))

    def taken_for(self) -> list[Role]:
        """The roles, where what comes before the first title belongs to no rule."""
        first = self.roles.index(Role.TITLE) if Role.TITLE in self.roles else 0
        return [Role.LEFT_OUT] * first + self.roles[first:]

    def cut_words(self) -> dict[int, tuple[str, str]]:
        """For each kept line that ends with a hyphen, the word in one piece and with its hyphen."""
        roles, words = self.taken_for(), {}
        kept = [index for index, role in enumerate(roles) if role not in (Role.LEFT_OUT, Role.UNDECIDED)]
        for index, following in pairwise(kept):
            line, tail = self.lines[index], self.lines[following]
            if _is_cut(line) and not tail.item and roles[index] == roles[following]:
                start, end = line.text.split()[-1][:-1], tail.text.split()[0]
                words[index] = start + end, f"{start}-{end}"
        return words

    def questions(self) -> list[int]:
        """The lines that wait for an answer."""
        undecided = {index for index, role in enumerate(self.taken_for()) if role == Role.UNDECIDED}
        return sorted(undecided | (self.cut_words().keys() - self.spellings.keys()))

    def rules(self) -> list[Section]:
        sections: list[Section] = []
        for index, role, text in self._passages():
            if role == Role.TITLE:
                sections.append(Section(index, *_title_and_text(text)))
            elif sections and role == Role.KEY_POINT:
                sections[-1].key_points[index] = text
            elif sections:
                sections[-1].explanation += "\n" + (ITEM + text if self.lines[index].item else text)
        return [replace(each, explanation=tidy_long(each.explanation)) for each in sections]

    def _passages(self) -> list[tuple[int, Role, str]]:
        """The kept lines, with those that a page's edge cut in one piece again."""
        passages: list[tuple[int, Role, str]] = []
        cut, previous = self.cut_words(), -1
        for index, role in enumerate(self.taken_for()):
            if role in (Role.LEFT_OUT, Role.UNDECIDED):
                continue
            text = self.lines[index].text
            if previous in cut:
                start, _role, before = passages.pop()
                hyphen = "" if self.spellings.get(previous) == cut[previous][0] else "-"
                passages.append((start, role, before[:-1] + hyphen + text))
            elif passages and passages[-1][1] == role and self._goes_on(passages[-1][0], previous, index):
                start, _role, before = passages.pop()
                passages.append((start, role, f"{before} {text}"))
            else:
                passages.append((index, role, text))
            previous = index
        return passages

    def _goes_on(self, start: int, previous: int, index: int) -> bool:
        """Whether a line belongs to the passage above it, which has the same role."""
        line, role = self.lines[index], self.roles[index]
        if role == Role.TITLE:
            starts_its_own = line.style or line.heading or line.item or _NUMBERED.fullmatch(line.text)
            bare_number = not _unnumbered(self.lines[previous].text)
            return bare_number or (previous == index - 1 and not starts_its_own)
        under_item = role == Role.KEY_POINT and self.lines[start].item and not (line.item or line.style)
        return index in self._tails or under_item

    def _spell_known_words(self) -> None:
        """The booklet may spell a cut word in full elsewhere."""
        known = {fold(word) for line in self.lines for word in line.text.split()}
        for index, spellings in self.cut_words().items():
            if len(found := [word for word in spellings if fold(word) in known]) == 1:
                self.spellings[index] = found[0]

    def _find_looks(self) -> dict[int, Hashable]:
        repeated = {index: words for words, group in self._recurring.items() for index in group}
        looks: dict[int, Hashable] = {}
        lead_in = ""
        for index, line in enumerate(self.lines):
            numbered = _NUMBERED.fullmatch(line.text)
            if index in self._tails:
                continue
            if line.heading or line.aside:
                looks[index] = line.heading, line.aside
            elif index in repeated:
                looks[index] = repeated[index]
            elif line.item:  # « Ce que je fais » and « Ce que je ne fais jamais » head two kinds of list
                looks[index] = ITEM, line.style, lead_in
            elif numbered:
                looks[index] = line.style, _numbering(numbered)
            else:
                looks[index] = self._shape(index)
            if self.roles[index] == Role.TEXT and not line.item:
                lead_in = repeated.get(index, line.text if line.text.endswith(":") else "")
        return looks

    def _shape(self, index: int) -> Hashable:
        """Of a plain line and its tail. What follows tells a title from the motto under it."""
        line, whole = self.lines[index], self.lines[index].text
        while (following := self._next.get(index)) is not None and following in self._tails:
            whole, index = f"{whole} {self.lines[following].text}", following
        below = line if following is None else self.lines[following]
        over_list = not line.style and not whole.isupper() and (below.item or below.text.endswith(":"))
        ending = whole[-1] if whole[-1] in _STOPS else ""
        return line.style, ending, len(whole) <= limits.TITLE, whole.isupper(), over_list


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _is_cut(line: Line) -> bool:
    return not line.style and line.text[-1] in _HYPHENS and line.text[-2:-1].isalpha()


def _wraps(line: Line, following: Line) -> bool:
    if following.item or following.style or following.heading or line.text[-1] in _STOPS:
        return False
    goes_on = following.text[0].islower() and following.text[1:2] not in (")", ".")  # « b) » starts an item
    return _is_cut(line) or goes_on or runs_on(line.text, following.text)


def _unnumbered(text: str) -> str:
    return found["rest"] if (found := _NUMBERED.fullmatch(text)) else text


def _title_and_text(heading: str) -> tuple[str, str]:
    """A rule's text may start on its title's line."""
    title = _unnumbered(heading)
    if len(title) > limits.TITLE and (parts := re.fullmatch(r"(.{5,}?)(?:\.| ?:| [–—]) (.+)", title)):
        return parts[1], parts[2]
    return title.rstrip(" :"), ""


def _numbering(found: re.Match[str]) -> tuple[bool, bool]:
    """Whether it says « Règle », and else whether it numbers a sentence."""
    return bool(found["label"]), not found["label"] and found["rest"].endswith((".", ";", ","))


def _titles(lines: Sequence[Line]) -> list[int]:
    """The one series of « Règle n », or of headings, or of numbered lines. None if two compete."""
    levels, numberings = defaultdict(list), defaultdict[tuple[bool, bool], list[list[int]]](list)
    numbers = {}
    for index, line in enumerate(lines):
        if line.heading:
            levels[line.heading].append(index)
        if not line.aside and (found := _NUMBERED.fullmatch(line.text)):
            numbers[index], runs = int(found["number"]), numberings[_numbering(found)]
            if not runs or numbers[index] <= numbers[runs[-1][-1]]:
                runs.append([])
            runs[-1].append(index)

    def heads_text(run: list[int]) -> bool:
        """A list, or a table of contents, has nothing between its lines."""
        return len(run) >= limits.MIN_RULES and 2 * sum(b == a + 1 for a, b in pairwise(run)) < len(run)

    def distinct(run: list[int]) -> bool:
        """« Pourquoi ? » comes back in each rule, and a footer on each page."""
        return len({_unnumbered(lines[index].text) for index in run}) == len(run)

    named = [run for run in numberings[True, False] if heads_text(run)]
    headed = [run for run in levels.values() if len(run) >= limits.MIN_RULES and distinct(run)]
    counted = [
        run
        for run in (*numberings[False, False], *numberings[False, True])
        if heads_text(run) and distinct(run) and numbers[run[0]] == 1
    ]
    candidates = named or headed or counted
    return candidates[0] if len(candidates) == 1 else []


def _recurring(lines: Sequence[Line], titles: Sequence[int]) -> dict[str, list[int]]:
    """The lines that come back, their numbers apart, and those that are only a number."""
    groups = defaultdict(list)
    for index, line in enumerate(lines):
        if not (line.item or line.aside or index in titles):
            groups[re.sub(r"\d+", "0", line.text)].append(index)
    return {words: group for words, group in groups.items() if len(group) > 1 or not _has_letters(words)}


def _recurring_role(lines: Sequence[Line], group: Sequence[int]) -> Role:
    first = lines[group[0]]
    introduces = first.text[-1] in "?:" or all(i + 1 < len(lines) and lines[i + 1].item for i in group)
    if first.style or first.heading:  # the format keeps its footers apart
        return Role.TEXT
    if (
        (introduces or _NUMBERED.fullmatch(first.text))
        and len(group) > 1
        and len({lines[index].text for index in group}) == 1
    ):
        return Role.TEXT
    numbers = [re.findall(r"\d{1,9}", lines[index].text) for index in group]
    counts_pages = any(
        len(column) > 2 and all(0 < int(b) - int(a) <= 2 for a, b in pairwise(column))
        for column in zip(*numbers, strict=False)
    )
    return Role.LEFT_OUT if counts_pages and first.text[-1] not in _STOPS else Role.UNDECIDED
