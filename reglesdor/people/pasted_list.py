"""The people in text pasted out of Excel or an e-mail. Each line is used, or listed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.mapping import Choice, Choices, Layout, Tally, lay_out
from reglesdor.files.problems import Problem
from reglesdor.files.tables import Cell, Sheet
from reglesdor.i18n import _
from reglesdor.people.person import CIVILITY, Person
from reglesdor.people.staff import HEADINGS, STAFF, employee_in
from reglesdor.text import fold, tidy

Reading = list[Person] | str  # a line's people, or why it has none

ADDRESS = re.compile(r"[<(\[]?(?:mailto:)?([\w.'’+-]{1,64})@[\w.-]+[>)\]]?")
BULLET = re.compile(r"^\s*(?:[-–—•·*▪◦>\uf0b7]+|\d{1,2} ?[.)°/](?!\d)|\d{1,2} ?[-–] )\s*")
NUMBER = re.compile(r"(?<![\w-])(?:[A-Z]{1,3}-)?[A-Za-z]{0,4}\d[\w/.-]*(?: \d+\b)*")
NOT_A_NUMBER = re.compile(  # dates, telephones, hours and durations
    r"\b(?:\d\d?[/.]\d\d?[/.]\d{2,4}|\d\d?/\d\d|\d{4}-\d\d-\d\d|0\d(?:[ .]\d\d){4}|0[67]\d{8}"
    r"|\d\d?(?::\d\d){1,2}(?: [AP]M)?|\d\d? ?h(?: ?\d\d)?|\d{1,3} ?(?:min|m|s))\b"
)
_GROUP = (  # what a list is headed with: « Étaient présents », « Équipe 1 », « Groupe du matin (6) »
    r"(?:(?:[ée]taient|sont|personnes) )?"
    r"(?:pr[ée]sen(?:t|ce)|inscrit|participant|stagiaire|chauffeur|conducteur|[ée]quipe|groupe)(?:\(e\)|e)?s?"
    r"(?: (?:[a-d]|(?:du |de l.)?(?:matin|apr[èe]s-midi|soir)))?(?:[ :(]+\d\d?(?: personnes)?\)?)?"
)
_LABEL = re.compile(rf"\W*{_GROUP}\W*", re.I)
_LEAD_IN = re.compile(
    rf"(?:(?:à|a|to|cc|participants?|présents?|inscrits?|liste|voici)\b(?!\.)[^:\d]{{0,60}}|{_GROUP} ?):\s*",
    re.I,
)
_NUMBER_LABEL = re.compile(r"\b(?:matricule|matr?\.|mle\b|n°)\s*:?", re.I)
_GREETING = re.compile(
    r"(?:bonjour|bonsoir|salut|hello)\b.*|merci(?: d.avance| beaucoup)?\W*|.*:"
    r"|(?:de|from|objet|subject|envoyé|sent|date|lieu|tél|tel|(?:anima|forma)t(?:eur|rice))\.? ?:.*",
    re.I,
)
_SIGN_OFF = re.compile(
    r"(?:(?:bien |très )?cordialement|cdl?t|bonne (?:journée|soirée|réception)|bien à (?:vous|toi)|à bientôt"
    r"|salutations|(?:best |kind )?regards)\b\W*(.*)",
    re.I,
)
_SENTENCE = re.compile(
    r"(?i:\b(?:voici|voilà|veuillez|ci-dessous|ci-joint|séance|inscrits|participants|liste|envoyé|svp|please)\b)"
    r"|\b(?:pour|est|sont|sera|seront|vous|nous|je|il|elle|avec|dans|pas|que|qui|merci|the|is|are|will|for)\b(?!-)"
    r"|[?!]$"
)
_ABSENT = re.compile(r"\b(?:excusé(?:e?s?)|excused|absente?s?|annulée?s?|désistée?s?)\b", re.I)
_PARTICLE = re.compile(r"^(?:(?:le|la|de|du|des|da|das|dos|do|di|del|van|von|der|den|el|saint)\s+)+", re.I)
_KEYS = {fold(alias): key for key, aliases in HEADINGS.items() for alias in aliases}


def is_heading(cells: Sequence[str]) -> bool:
    """« Participant » alone may be a person's role, beside her name."""
    keys = {_KEYS.get(fold(cell.partition("(")[0])) for cell in cells}
    filled = list(filter(None, cells))
    names = any(cell.istitle() and is_whole_name(cell) for cell in filled)
    named = keys - {None, "site", "role"} or (filled and is_role(filled[0]) and not names)
    return bool(named) and not any(map(NUMBER.fullmatch, filled))


def is_role(cell: str) -> bool:
    return _KEYS.get(fold(cell)) == "role"


def is_chatter(line: str) -> bool:
    return bool(_GREETING.fullmatch(line) or _SIGN_OFF.fullmatch(line) or _SENTENCE.search(line))


def is_label(line: str) -> bool:
    return bool(_LABEL.fullmatch(tidy(line)))


def is_whole_name(text: str) -> bool:
    """« Le Gall » is only a surname."""
    return len(_PARTICLE.sub("", NUMBER.sub("", text).strip()).split()) > 1


def are_row_numbers(cells: Sequence[str]) -> bool:
    """Even if a few rows were filtered out."""
    small = all(re.fullmatch(r"[1-9][0-9]?", cell) for cell in cells)
    return small and all(0 < int(other) - int(one) <= 3 for one, other in pairwise(cells))


def usable(people: Sequence[Person]) -> Reading:
    return [each for each in people if each.words or each.number] or _("ni nom ni matricule.")


def read_lines(lines: dict[int, str]) -> dict[int, Reading]:
    cleaned = {number: tidy(BULLET.sub("", line)) for number, line in lines.items()}
    leading = {n: found for n, line in cleaned.items() if (found := re.match(r"(\d\d?) (?=\D)", line))}
    if len(leading) > 1 and are_row_numbers([found[1] for found in leading.values()]):
        cleaned |= {number: cleaned[number][found.end() :] for number, found in leading.items()}
    readings: dict[int, Reading] = {}
    kept, signature = {}, set[int]()
    for number, whole in cleaned.items():
        line = whole[lead.end() :] if (lead := _LEAD_IN.match(whole)) else whole
        bare = ADDRESS.sub("", re.sub(r"\([^()]*\)", "", line)).strip()
        if sign_off := _SIGN_OFF.fullmatch(line):
            readings[number] = _("formule de politesse.")
            signature = set() if sign_off[1] else {number + 1, number + 2}
        elif number in signature and not NUMBER.search(NOT_A_NUMBER.sub("", bare)):
            readings[number] = _("prise pour une signature.")
            signature = {number + 1}
        elif not line or _GREETING.fullmatch(line) or _SENTENCE.search(bare):
            readings[number] = _("prise pour une phrase.")
        elif (
            is_label(whole) or is_heading([line]) or all(word in _KEYS for word in fold(line).split() or [""])
        ):
            readings[number] = _("prise pour une ligne de titres.")
        else:
            kept[number] = tidy(NOT_A_NUMBER.sub(" ", line))
    # Among lines like « MOREL;Inès », « MARTIN ROY;Jean Paul » is one person too.
    pairs = [line for line in kept.values() if len(re.split("[;,]", line)) == 2]
    paired = 2 * sum(len(_entries(line, False)) == 1 for line in pairs) >= len(pairs) > 1
    for number, line in kept.items():
        try:
            check_present(line)
            one = paired and line in pairs and not ADDRESS.search(line) and len(NUMBER.findall(line)) < 2
            readings[number] = usable([*map(person_in, [line] if one else _entries(line, len(kept) == 1))])
        except UserError as error:
            readings[number] = str(error)
    return readings


def _entries(line: str, alone: bool) -> list[str]:
    """« Dupont, Jean » is one person; « Jean Dupont, Léa Martin » and « Jean, Léa et Ali » are not."""
    if ADDRESS.search(line):
        *pairs, rest = ADDRESS.split(line)
        entries = []
        for before, mailbox in zip(pairs[::2], pairs[1::2], strict=True):
            *others, name = before.split(";")
            entries += [*others, name if re.search(r"\w", name) else re.sub(r"[._\d]", " ", mailbox).title()]
        return _with_their_numbers([*entries, *rest.split(";")])
    entries = _with_their_numbers(re.split(";" if ";" in line else r",| et | and | & ", line))
    names = [tidy(NUMBER.sub("", entry)) for entry in entries]
    surname_first = len(names) > 1 and names[0].isupper() and not names[1].isupper()
    if surname_first and len(names) == 2 and len(NUMBER.findall(line)) < 2 and " et " not in line:
        return [line]
    whole = sum(map(is_whole_name, names))
    listed = len(names) > 2 and not surname_first and (whole > 1 or (alone and not NUMBER.search(line)))
    return entries if whole == len(names) or listed or re.search(" et | and | & ", line) else [line]


def _with_their_numbers(parts: Sequence[str]) -> list[str]:
    """Join each part that is only a staff number to the name beside it."""
    entries: list[str] = []
    for part in parts:
        if not re.search(r"\w", part):
            continue
        last = entries[-1] if entries else ""
        if (
            last
            and _has_name(part) != _has_name(last)
            and bool(NUMBER.search(part)) != bool(NUMBER.search(last))
        ):
            entries[-1] += f" {part}"
        else:
            entries.append(part)
    return entries


def _has_name(text: str) -> bool:
    return bool(re.search(r"\w", NUMBER.sub("", _NUMBER_LABEL.sub("", text))))


def check_present(text: str) -> None:
    if found := _ABSENT.search(text):
        message = _("la ligne dit « {word} » : ajoutez à la main ceux qui sont présents.")
        raise UserError(message.format(word=found[0]))


def person_in(text: str, number: str = "") -> Person:
    text = NOT_A_NUMBER.sub(" ", _NUMBER_LABEL.sub(" ", ADDRESS.sub(" ", text)))
    if not number and (found := NUMBER.search(text)):
        number, text = found[0].rstrip(".-"), f"{text[: found.start()]} {text[found.end() :]}"
    name = tidy(re.sub(r'\([^()]*\)|[,;:"|()\[\]#«»]|(?<!\S)[-–—](?!\S)', " ", text)).strip("'. ")
    civility = CIVILITY.match(name)
    return Person.typed(name[civility.end() :] if civility else name, number)


MAX_PASTED = 20_000
MAX_PEOPLE = 60


class Pasted(NamedTuple):
    people: list[Person]
    tally: Tally  # of lines, one of which may hold several people
    layouts: list[Layout]  # of the tables in it


class _Table(NamedTuple):
    separator: str
    headed: bool
    rows: dict[int, list[str]]  # by line


def read_people(text: str, choices: Choices | None = None) -> Pasted:
    """Pasted text follows no format, so callers show the result."""
    too_long = UserError(_("Cette liste est trop longue : collez seulement les participants de la séance."))
    if len(text) > MAX_PASTED:
        raise too_long
    lines = {number: line for number, line in enumerate(text.splitlines(), 1) if tidy(line)}
    found: dict[int, Reading] = {}
    layouts = []
    for number, table in enumerate(_tables(lines, choices or Choices()), 1):
        layouts.append(layout := _layout(table, str(number), choices or Choices()))
        found |= _table_people(table, layout)
    found |= read_lines({number: line for number, line in lines.items() if number not in found})
    people: list[Person] = []
    seen, left_out, used = set(), [], 0
    for number, reading in sorted(found.items()):
        before = len(people)
        for person in () if isinstance(reading, str) else reading:
            # Two people may share a name, but not a staff number as well.
            if not person.number or (person.words, person.number) not in seen:
                seen.add((person.words, person.number))
                people.append(person)
        if len(people) > before:
            used += 1
        else:
            reason = reading if isinstance(reading, str) else _("déjà dans la liste.")
            left_out.append(Problem(_("« {text} »").format(text=tidy(lines[number])[:90]), reason))
    if len(people) > MAX_PEOPLE:
        raise too_long
    return Pasted(people, Tally(len(lines), used, left_out), layouts)


def _tables(lines: dict[int, str], choices: Choices) -> list[_Table]:
    """A line of headings opens a table. Without one, rows of cells go with the others of their width."""
    tables: list[_Table] = []
    for number, line in lines.items():
        line = BULLET.sub("", line) if re.match(r" *[^\w\s]|\d\d?[.)]\t", line) else line  # Word's
        separator = next((each for each in "\t;," if each in line), "\t")
        cells = [tidy(cell).strip('"') for cell in line.split(separator)]
        if len(cells) < 2 or (ADDRESS.search(line) and "<" in line and separator != "\t"):
            continue
        if is_heading(cells) or lay_out(_sheet("", [cells]), STAFF).signature in choices.remembered:
            tables.append(_Table(separator, True, {number: cells}))
            continue
        if is_chatter(cells[0]) or is_label(line):
            continue
        for table in reversed(tables):
            width = len(next(iter(table.rows.values())))
            if table.separator == separator and (
                len(cells) <= width if table.headed else len(cells) == width
            ):
                if separator == "\t" or not is_chatter(line):
                    table.rows[number] = cells
                break
        else:
            if separator == "\t" or (separator == ";" and _is_record(cells)):
                tables.append(_Table(separator, False, {number: cells}))
    return tables


def _is_record(cells: list[str]) -> bool:
    """« DUPONT;Jean;Lyon », unlike a line of several people."""
    return len(cells) > 2 and cells[0].isupper() and not is_whole_name(cells[0]) and "," not in cells[0]


def _sheet(name: str, rows: list[list[str]]) -> Sheet:
    padded: list[list[Cell]] = [list(row) for row in zip(*zip_longest(*rows, fillvalue=""), strict=True)]
    return Sheet(name, padded)


def _layout(table: _Table, name: str, choices: Choices) -> Layout:
    rows = list(table.rows.values())
    chosen = choices.by_sheet.get(name, Choice(int(table.headed)))
    if not chosen.row:
        chosen = Choice(0, _guessed(rows) | dict(chosen.keys))
    return lay_out(_sheet(name, rows), STAFF, replace(choices, by_sheet={name: chosen}))


def _guessed(rows: list[list[str]]) -> dict[int, str]:
    """With no headings, by what the columns hold."""
    names, numbers = [], []
    columns = [list(filter(None, column)) for column in zip_longest(*rows, fillvalue="")]
    for index, cells in enumerate(columns):
        if not cells or any(ADDRESS.search(c) or NOT_A_NUMBER.match(c) for c in cells):
            continue
        if any(map(NUMBER.fullmatch, cells)):  # the others may say « intérim »
            if not are_row_numbers(cells):
                numbers.append(index)
        elif not all(CIVILITY.fullmatch(cell) or is_role(cell) for cell in cells):
            names.append(index)
    whole = len(names) < 2 or (len(rows) > 1 and _whole_names(columns[names[0]], columns[names[1]]))
    keys = dict(zip(names, ("full",) if whole else ("last", "first"), strict=False))
    return keys | dict.fromkeys(numbers[:1], "number")


def _whole_names(cells: list[str], beside: list[str]) -> bool:
    """What is beside whole names is a site or a job. « MARTIN ROY » beside « Jean » is only a surname."""
    surnames = all(map(str.isupper, cells)) and not any(map(str.isupper, beside))
    return not surnames and all(map(is_whole_name, cells))


def _table_people(table: _Table, layout: Layout) -> Iterator[tuple[int, Reading]]:
    rows = _sheet("", list(table.rows.values())).rows
    for position, (number, row) in enumerate(zip(table.rows, rows, strict=True), 1):
        if position <= layout.row:
            yield number, _("prise pour une ligne de titres.")
            continue
        try:
            check_present(" ".join(table.rows[number]))
            person = employee_in(row, layout).person
            yield number, usable([person_in(person.name, person.staff_number)])
        except UserError as error:
            yield number, str(error)
