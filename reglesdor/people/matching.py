"""Who, on a staff list, has not attended. A doubtful match is reported, never counted.

Names that resemble each other share a key, so that nobody is compared with everybody.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.people.attendance_export import local_attendance
from reglesdor.people.attendance_file import Presence, read_attendance
from reglesdor.people.erased import Erased
from reglesdor.people.person import Person
from reglesdor.people.rules_told import covered_titles
from reglesdor.people.staff import Employee, StaffList
from reglesdor.people.staff_report import Check, Finding, Reached, Status
from reglesdor.site_names import site_key
from reglesdor.store import NoDatabase, Store
from reglesdor.text import fold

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


_MOST_BEARERS = 5  # 7 and 007 may be two people; a number that more share identifies nobody


def check_staff(
    folder: StrPath | None,
    listed: StaffList,
    exports: Iterable[tuple[str, bytes]] = (),
    since: date | None = None,
    unread: Sequence[Problem] = (),
) -> Check:
    """Against this laptop's games and other laptops' exports. `unread` is looked at after `exports`."""
    try:
        local = local_attendance(folder)
        with Store(folder, read_only=True) as store:
            attendance = read_attendance(exports, local, Erased(store).covers)
    except NoDatabase:  # an analyst has only exports
        attendance = read_attendance(exports)
    notes = [*unread, *attendance.notes]
    if not attendance.rows:
        message = _("Aucune présence à comparer : saisissez des noms, ou ajoutez des exports des présences.")
        raise UserError("\n".join([message, *map(str, notes)]))
    recent = [row for row in attendance.rows if since is None or row.date >= since]
    return check_rows(listed, recent, notes)


def check_rows(listed: StaffList, attendance: Sequence[Presence], notes: Sequence[Problem]) -> Check:
    notes = [*notes, *listed.notes, *listed.tally.left_out]
    return Check(compare(listed.employees, attendance), notes, listed.other_columns, attendance)


class _Match(NamedTuple):
    keys: list[str]  # of the directory: the employees concerned
    reason: str
    sure: int | None = None  # the one employee, if nothing contradicts it


class _Directory:
    def __init__(self, staff: Sequence[Employee], came: Sequence[Person]) -> None:
        self._staff = staff
        # Most keys are one person's: a list for each would keep the garbage collector busy.
        self._first: dict[str, int] = {}
        self._others = defaultdict[str, list[int]](list)
        for index, employee in enumerate(staff):
            person = employee.person
            keys = {f"@{index}", *([f"#{person.bare_number}"] if person.number else [])}
            sign = "+" if person.number else "-"
            for name in employee.names:
                keys |= {sign + key for key in filed_under(name)}
                keys |= {"!" + " ".join(name.words), *("!" + each for each in spellings(name))}
            for key in keys - {"!"}:
                if self._first.setdefault(key, index) != index:
                    self._others[key].append(index)
        self._numbers = defaultdict[tuple[str, ...], set[str]](set)
        for person in came:
            if person.number:
                self._numbers[person.words].add(person.bare_number)

    def filed(self, key: str, at_most: int | None = None) -> list[int]:
        return [self._first[key], *self._others.get(key, [])[:at_most]][:at_most]

    def match(self, came: Person, site: str) -> _Match:
        names = [key for key in ("!" + " ".join(came.words), "!" + came.joined) if key in self._first]
        # Two are enough to know that a name is not one person's.
        named = {index for key in names for index in self.filed(key, 2)}
        if (number := f"#{came.bare_number}") in self._first:
            if (index := self._bearer(came, self.filed(number, _MOST_BEARERS + 1), bool(named))) is None:
                reason = _(
                    "Le nom et le matricule de {person} ne désignent pas une seule personne de la liste."
                )
                return _Match([number, *names], reason)
            if came.words and self._staff[index].person.words:
                return _Match([f"@{index}"], _("Reconnu par son matricule."), index)
            return self._by_one_clue(index, site, _("Reconnu par son matricule."))
        if len(named) > 1:
            return _Match(names, _("Homonymes : la liste compte plusieurs {person}."))
        if named:
            listed = self._staff[index := named.pop()].person
            if came.number and listed.number:
                return _Match(names, _("Même nom, autre matricule : {person}."))
            if not listed.number and len(self._numbers[came.words]) > 1:
                return _Match(names, _("Homonymes : plusieurs participants s’appellent comme {person}."))
            if min(len(came.words), len(listed.words)) > 1 and same_name(came, listed):
                if namesakes := self._namesakes(came, index):
                    return _Match([*names, *namesakes], _("Homonymes : la liste compte plusieurs {person}."))
                return self._by_one_clue(index, site, _("Reconnu par son nom seulement."))
        signs = "-" if came.number else "+-"  # two numbers and two names that differ are two people
        near = [sign + key for key in looked_up_by(came) for sign in signs]
        return _Match([*names, *filter(self._first.__contains__, near)], _("Nom voisin : {person}."))

    def _namesakes(self, came: Person, exact: int) -> list[str]:
        """The keys of others whose name holds hers, or is held in it: a second first name, a married name."""
        signs = "-" if came.number else "+-"
        parts = (
            some
            for size in range(2, len(came.words))
            for some in combinations(came.words[:_MOST_WORDS], size)
        )
        wanted = ["<" + " ".join(came.words), *("=" + " ".join(some) for some in parts)]
        keys = [sign + key for key in wanted for sign in signs if sign + key in self._first]
        return [key for key in keys if self.filed(key, 2) != [exact]]

    def _bearer(self, came: Person, numbered: list[int], name_is_listed: bool) -> int | None:
        """Who has this number, if the name agrees and is not rather somebody else's."""
        if len(numbered) > _MOST_BEARERS:
            return None
        names = {index: self._staff[index].names for index in numbered}
        agreeing = [index for index in numbered if any(same_name(came, each) for each in names[index])]
        if not agreeing and len(numbered) == 1 and not (name_is_listed and len(came.words) > 1):
            agreeing = [index for index in numbered if any(_shortened(came, each) for each in names[index])]
        return agreeing[0] if len(agreeing) == 1 else None

    def _by_one_clue(self, index: int, site: str, reason: str) -> _Match:
        here, there = (set(fold(each).split()) for each in (site, self._staff[index].site))
        if here <= there or there <= here or site_key(site) == site_key(self._staff[index].site):
            return _Match([f"@{index}"], reason, index)
        return _Match([f"@{index}"], _("Autre site : {person} a joué à {site}."))


def _shortened(came: Person, listed: Person) -> bool:
    """Fewer words were typed than the list has, or the list has no first names."""
    if len(listed.words) < 2 and set(listed.words) <= set(came.words):
        return True
    return set(came.words) < set(listed.words)


def compare(staff: Sequence[Employee], attendance: Sequence[Presence]) -> list[Finding]:
    """One finding for each employee, and one for each participant who is like none of them."""
    by_spelling = defaultdict[object, list[Presence]](list)
    for row in sorted(attendance, key=_merit):
        person = row.person
        by_spelling[person.sequence, person.number, row.site].append(row)
    latest = [(rows[-1].person, rows) for rows in by_spelling.values()]
    directory = _Directory(staff, [person for person, _rows in latest])
    present: dict[int, tuple[list[Presence], str]] = {}
    doubtful: dict[int, tuple[list[Presence], str]] = {}
    unlisted: dict[object, tuple[Person, str, list[Presence]]] = {}
    doubted: set[str] = set()  # a hundred « Jean » are gone through once, however many resemble them
    for came, rows in sorted(latest, key=lambda each: each[1][-1].date, reverse=True):
        row = rows[-1]
        keys, reason, sure = directory.match(came, row.site)
        if sure is not None and not row.rules_covered:
            sure, reason = None, _("Inscrit à une partie où aucune règle n’a été abordée.")
        detail = reason.format(person=came, site=row.site)
        if not keys:
            unlisted.setdefault((came.words, came.number), (came, row.site, []))[2].extend(rows)
        elif sure is None:
            for index in (index for key in set(keys) - doubted for index in directory.filed(key)):
                doubtful.setdefault(index, (rows, detail))
            doubted.update(keys)
        else:
            present.setdefault(sure, ([], detail))[0].extend(rows)
    findings, sites = [], _usual_spellings(each.site for each in staff)
    for index, each in enumerate(staff):
        status = (
            Status.PRESENT if index in present else Status.DOUBTFUL if index in doubtful else Status.ABSENT
        )
        rows, detail = present.get(index) or doubtful.get(index) or ([], "")
        findings.append(Finding(status, each.person, sites[each.site], _reached(rows), detail, each.others))
    findings += (
        Finding(Status.UNLISTED, came, site, _reached(rows)) for came, site, rows in unlisted.values()
    )
    order = list(Status)
    return sorted(findings, key=lambda each: order.index(each.status))


def _merit(row: Presence) -> tuple[bool, date, Presence]:
    return row.rules_covered > 0, row.date, row


def _reached(rows: Sequence[Presence]) -> Reached | None:
    if not rows:
        return None
    latest, fullest = max(rows, key=_merit), max(rows, key=lambda row: (row.rules_covered, row.date))
    alike = (row for row in rows if (row.pack, row.rules) == (fullest.pack, fullest.rules))
    covered = {rule for row in alike for rule in covered_titles(row.covered)}  # talks add up
    return Reached(latest.date, latest.kind, max(len(covered), fullest.rules_covered), fullest.rules)


def _usual_spellings(sites: Iterable[str]) -> dict[str, str]:
    """« SAINT-DENIS » and « St Denis » make one total."""
    usual: dict[str, str] = {}
    return {site: usual.setdefault(site_key(site), site) for site, _count in Counter(sites).most_common()}
