"""A booklet pasted from Word or a PDF, cut at its headings. Every line ends in a section or in `margins`."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from reglesdor.content import limits
from reglesdor.content.tidying import ITEM, runs_on, tidy_long, without_bullet
from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.text import fold, tidy

_MOST_HEADINGS = 40
# Each gives a number and what follows it. The surest comes first.
_NUMBERINGS = (
    re.compile(
        r"(?:#+ )?(?i:(?:golden |life.saving )?(?:r[èe]gle|rule)(?: d.or)? ?(?:n ?[°ºo]\.? ?|#)?)(\d\d?)"
        r"(?: ?[.):–—-] ?|$| (?![a-zà-ÿ]))(.*)"
    ),
    re.compile(r"(?:#+ )?(?:[Nn] ?[°º] ?|R|#)?(\d\d?)(?: ?[.):/–—-](?!\d) ?|$| (?![a-zà-ÿ\d%]))(.*)"),
)
_PAGE = re.compile(r"(?:.{0,80} [|–—-] )?page \d+(?: ?(?:/|sur|of) ?\d+)?|\d+ ?/ ?\d+|[-–] \d+ [-–]", re.I)
_NO_RULE = re.compile(
    r"sommaire|table des matieres|(?:table of )?contents|introduction|preambule|avant propos|foreword|edito"
    r"|conclusion|contacts?(?: utiles)?|numeros utiles|annexes?|appendix|glossaire|glossary"
)
_KEY_POINTS = re.compile(r"(?:les )?points cle?f?s|a retenir|l essentiel|key points|remember")


@dataclass(frozen=True)
class Section:
    lines: range  # of the booklet
    title: str
    explanation: str
    key_points: tuple[str, ...]


class Booklet:
    """`starts` are the lines taken for headings, and `dropped` those whose section is no rule."""

    def __init__(self, text: str) -> None:
        if len(text) > limits.BOOKLET:
            raise UserError(_("Ce texte est trop long : ne collez que les pages des règles."))
        text = re.sub(r"(?m)^[ \t]*[o§]\t", ITEM, text)  # Word's inner bullets
        text = re.sub("\xad\r?\n?", "", text)  # where a word may be cut
        lines = list(filter(None, map(tidy, text.splitlines())))
        if not lines:
            raise UserError(_("Collez d’abord le texte de votre livret."))
        margins = _margins(lines)
        self.margins = list(dict.fromkeys(lines[index] for index in sorted(margins)))
        self.lines = [line for index, line in enumerate(lines) if index not in margins]
        self.starts = set(_headings(self.lines))
        last = max(self.starts, default=0)
        self.dropped = {
            index
            for index, line in enumerate(self.lines)
            if (index in self.starts or (index > last and not line.endswith(":")))
            and _NO_RULE.fullmatch(fold(_unnumbered(line)))
        }
        self.starts |= self.dropped

    @property
    def opening(self) -> range:
        """The lines before the first heading."""
        return range(min(self.starts, default=len(self.lines)))

    def sections(self) -> list[Section]:
        bounds = pairwise([*sorted(self.starts), len(self.lines)])
        return [_section(range(start, stop), self.lines[start:stop]) for start, stop in bounds]

    def rules(self) -> list[Section]:
        return [section for section in self.sections() if section.lines.start not in self.dropped]


def holds_whole_rules(text: str) -> bool:
    """Whether a booklet was pasted where only its titles were asked for."""
    lines = list(filter(None, map(tidy, text.splitlines())))
    rules = Booklet(text).rules() if lines else []
    return sum(bool(each.explanation or each.key_points) for each in rules) >= limits.MIN_RULES and (
        len(lines) > limits.MAX_RULES or all(each.explanation.endswith(".") for each in rules)
    )


def _margins(lines: Sequence[str]) -> set[int]:
    """Page numbers, and the running heads that are only ever found next to them."""
    pages = {index for index, line in enumerate(lines) if _PAGE.fullmatch(line)}
    if len({lines[index] for index in pages}) < 2:  # « 24/24 »
        pages = {index for index in pages if "page" in lines[index].lower()}
    near = Counter(line for index, line in enumerate(lines) if {index - 1, index + 1} & pages)
    counts = Counter(lines)
    heads = {line for line, n in near.items() if n > 1 and counts[line] <= n + 1 and line[-1] not in ".:"}
    # A bare number is a page's when it comes after the same footer, page after page.
    bare = [index for index in range(1, len(lines)) if lines[index].isdigit() and len(lines[index - 1]) > 15]
    footers = {line for line, n in Counter(lines[index - 1] for index in bare).items() if n > 2}
    pages |= {index for index in bare if lines[index - 1] in footers}
    return pages | {index for index, line in enumerate(lines) if line in heads or line in footers}


def _unnumbered(line: str) -> str:
    found = next(filter(None, (numbering.fullmatch(line) for numbering in _NUMBERINGS)), None)
    return found[2] if found else without_bullet(line).lstrip("# ")


def _headings(lines: Sequence[str]) -> list[int]:
    counts = Counter(lines)  # a line that comes back, such as « Pourquoi ? », heads a part of each rule

    def plain(index: int) -> bool:
        line, following = lines[index : index + 2]
        before = lines[index - 1] if index else ""
        return (
            counts[line] == 1
            and len(line) <= limits.TITLE
            and line[0].isupper()
            and line[-1] not in ".,;:"
            and not (before and (runs_on(before, line) or without_bullet(before) == ""))
            and not runs_on(line, following)
        )

    short = set(filter(plain, range(len(lines) - 1)))
    families = [
        *(_numbered(lines, numbering) for numbering in _NUMBERINGS),
        [index for index, line in enumerate(lines) if re.match("#+ ", line)],
        _over_text(lines, {index for index in short if lines[index].isupper()}),
        _over_text(lines, short),
    ]
    return next((each for each in families if limits.MIN_RULES <= len(each) <= _MOST_HEADINGS), [])


def _over_text(lines: Sequence[str], candidates: set[int]) -> list[int]:
    """Of several that follow one another, the last, with its beginning if it takes two lines."""
    found = {i for i in candidates if i + 1 not in candidates or _wrapped(lines[i], lines[i + 1])}
    return sorted(index for index in found if index - 1 not in found)


def _numbered(lines: Sequence[str], numbering: re.Pattern[str]) -> list[int]:
    """The best run 1, 2, 3… Lines that touch their neighbours in it are a list, or a table of contents."""
    numbers = {i: int(found[1]) for i, line in enumerate(lines) if (found := numbering.fullmatch(line))}
    listed = {i for i, n in numbers.items() if numbers.get(i - 1) == n - 1 or numbers.get(i + 1) == n + 1}
    best: dict[int, tuple[float, list[int]]] = {0: (0, [])}
    for index, number in numbers.items():
        worth = 1 if index in listed else 4
        if lines[index][-1] not in ".;," and not lines[index].isdigit():
            worth += 1
        below = takewhile(lambda i: i not in numbers, range(index + 1, min(index + 6, len(lines))))
        if any("." in lines[i] for i in below):  # sentences follow a heading
            worth += 2
        if lines[index].isdigit() and not _titled(lines[index + 1 : index + 2]):
            worth = 0
        for step in (1, 2):  # a heading may have been a picture
            if earlier := best.get(number - step):
                run = earlier[0] + worth - 3 * (step - 1), [*earlier[1], index]
                best[number] = max(best.get(number, run), run)
    chosen = max(best.values())[1]
    # Bare numbers are those of pages, unless a title follows them.
    doubtful = [
        i for i in chosen if i in listed or (lines[i].isdigit() and not _titled(lines[i + 1 : i + 2]))
    ]
    return chosen if 2 * len(doubtful) < len(chosen) else []


def _titled(following: Sequence[str]) -> bool:
    return any(line[0].isupper() and line[-1] not in ".,;:" and len(line) < 70 for line in following)


def _wrapped(title: str, following: str) -> bool:
    """Whether a title goes on, on the next line."""
    capitals = title.isupper() and following.isupper() and len(title) > 30 and following[-1] not in "?:"
    fits = len(title) + len(following) < limits.TITLE
    return fits and title[-1] not in ".!?:" and (capitals or following[0].islower())


def _section(place: range, lines: list[str]) -> Section:
    title, body = _unnumbered(lines[0]), lines[1:]
    while body and (not title or _wrapped(title, body[0])):
        title = f"{title} {body.pop(0)}".strip()
    overflows = len(title) > limits.TITLE or (body and runs_on(title, body[0]))
    if overflows and (parts := re.fullmatch(r"(.{5,}?)(?:\.| ?:| [–—]) (.+)", title)):
        title, body = parts[1], [parts[2], *body]  # the text starts on the title's line
    text, points = _key_points(tidy_long("\n".join(body)).splitlines())
    return Section(place, title.rstrip(" :"), "\n".join(text), points)


def _key_points(lines: list[str]) -> tuple[list[str], tuple[str, ...]]:
    """A rule's only list, if it is short and stands alone: under « Il est interdit de : », it does not."""
    items = [index for index, line in enumerate(lines) if line.startswith(ITEM)]
    points = tuple(lines[index].removeprefix(ITEM) for index in items)
    if not 2 <= len(items) <= limits.MAX_KEY_POINTS or items[-1] - items[0] >= len(items):
        return lines, ()
    before = lines[: items[0]]
    named = bool(before and _KEY_POINTS.fullmatch(fold(before[-1])))
    alone = (not before or before[-1].endswith(".")) and all(point[0].isupper() for point in points)
    if max(map(len, points)) > limits.KEY_POINT or not (named or alone):
        return lines, ()
    return [*(before[:-1] if named else before), *lines[items[-1] + 1 :]], points
