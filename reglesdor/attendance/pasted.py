"""From a list pasted out of Excel or an e-mail to balanced teams."""

import re
from collections.abc import Sequence
from itertools import takewhile, zip_longest
from random import Random

from reglesdor.attendance import staff
from reglesdor.attendance.person import Person, check_distinct
from reglesdor.errors import UserError
from reglesdor.files.table_reader import Sheet, read_sheets
from reglesdor.game.play import PLAYER_COUNTS, TEAM_COUNTS
from reglesdor.i18n import _
from reglesdor.text import tidy

MAX_PASTED = 20_000
MAX_PLAYERS = max(TEAM_COUNTS) * max(PLAYER_COUNTS)

_ADDRESS = re.compile(r"[<(\[]?(?:mailto:)?([\w.'’+-]{1,64})@[\w.-]+[>)\]]?")
_LEAD_IN = re.compile(r"(?:à|a|to|cc|participants?|présents?|inscrits?|liste)\b[^:\d]{0,40}:\s*", re.I)
_BULLET = re.compile(r"^\s*(?:[-–—•·*▪◦>\uf0b7]+|\d{1,2} ?[.)°/](?!\d))\s*")
_NUMBER = re.compile(r"(?<![\w-])(?:[A-Z]{1,3}-)?[A-Za-z]{0,4}\d[\w/.-]*(?: \d+\b)*")
_NUMBER_LABEL = re.compile(r"\b(?:matricule|matr?\.|mle\b|n°)\s*:?", re.I)
_CIVILITY = re.compile(r"(?:M\.|Mr\.?|Mme\.?|Mlle\.?|Mrs\.?|Ms\.?|Monsieur|Madame)(?:\s+|$)", re.I)
_GREETING = re.compile(r"(?:bonjour|bonsoir|hello)\b.*|merci(?: d.avance| beaucoup)?\W*|.*:", re.I)
_SIGN_OFF = re.compile(r"(?:(?:bien )?cordialement|cdlt|bonne journée|(?:best |kind )?regards)\W*", re.I)
_NOT_A_STAFF_NUMBER = re.compile(r"\d\d?/\d\d?/\d{2,4}|0\d(?:[ .]\d\d){4}")  # dates and telephones


def parse_people(text: str) -> list[Person]:
    """Pasted text follows no format, so callers show the result before they keep it."""
    if len(text) > MAX_PASTED:
        raise UserError(_("Cette liste est trop longue : collez seulement les participants de la séance."))
    lines = [line for line in text.splitlines() if tidy(line)]
    if not lines:
        return []
    people = _under_headings(lines)
    if people is None:
        people = _in_columns(lines) if _is_table(lines) else _in_prose(lines)
    # Two people may share a name, but not a staff number as well.
    unique = {(each.words, each.number or index): each for index, each in enumerate(people)}
    return [person for person in unique.values() if person.words or person.number]


def _under_headings(lines: Sequence[str]) -> list[Person] | None:
    try:
        data = "\n".join(lines).encode(errors="ignore")
        (sheet,) = read_sheets(data, "", headings=staff.HEADINGS)
    except UserError:
        return None
    header = staff.find_header(sheet)
    if not header or len(header.columns) < 2:
        return None
    return [staff.person_in(cells) for _row, cells in sheet.records(header)]


def _is_table(lines: Sequence[str]) -> bool:
    """Word also puts a tab after each bullet."""
    return 2 * sum("\t" in _BULLET.sub("", line).strip() for line in lines) > len(lines)


def _in_columns(lines: Sequence[str]) -> list[Person]:
    rows = [[tidy(_ADDRESS.sub("", cell)) for cell in line.split("\t")] for line in lines]
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    numbers = [each for each in columns if all(_NUMBER.fullmatch(cell) for cell in each if cell)]
    names = [each for each in columns if each not in numbers and not any(map(_CIVILITY.fullmatch, each))]
    row_numbers = tuple(str(row) for row in range(1, len(rows) + 1))
    numbers = [
        each for each in numbers if each != row_numbers and not any(map(_NOT_A_STAFF_NUMBER.match, each))
    ]
    # What follows a column of whole names is a site or a job, not a first name.
    whole = len(rows) > 1 and names and all(" " in cell for cell in names[0])
    return [
        _person(
            " ".join(each[row] for each in names[: 1 if whole else 2]), numbers[0][row] if numbers else ""
        )
        for row in range(len(rows))
    ]


def _in_prose(lines: Sequence[str]) -> list[Person]:
    cleaned = [tidy(_BULLET.sub("", line)) for line in lines]
    cleaned = [line[lead.end() :] if (lead := _LEAD_IN.match(line)) else line for line in cleaned]
    cleaned = list(takewhile(lambda line: not _SIGN_OFF.fullmatch(line), cleaned))
    kept = [line for line in cleaned if line and not _GREETING.fullmatch(line) and not _is_heading(line)]
    return [_person(entry) for line in kept for entry in _entries(line, alone=len(kept) == 1)]


def _is_heading(line: str) -> bool:
    return staff.find_header(Sheet("", [[line]])) is not None and not _NUMBER.search(line)


def _entries(line: str, alone: bool) -> list[str]:
    """« Dupont, Jean » is one person; « Jean Dupont, Léa Martin » and a lone « Jean, Léa, Ali » are not."""
    if _ADDRESS.search(line):
        *pairs, rest = _ADDRESS.split(line)
        named = zip(pairs[::2], pairs[1::2], strict=True)
        entries = []
        for before, mailbox in named:
            *others, name = before.split(";")
            entries += [*others, name if re.search(r"\w", name) else re.sub(r"[._\d]", " ", mailbox).title()]
        return _with_their_numbers([*entries, *rest.split(";")])
    entries = _with_their_numbers(re.split(";" if ";" in line else r",| et | and | & ", line))
    whole_names = all(len(_NUMBER.sub("", entry).split()) > 1 for entry in entries)
    return entries if whole_names or (alone and len(entries) > 2 and not _NUMBER.search(line)) else [line]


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
            and bool(_NUMBER.search(part)) != bool(_NUMBER.search(last))
        ):
            entries[-1] += f" {part}"
        else:
            entries.append(part)
    return entries


def _has_name(text: str) -> bool:
    return bool(re.search(r"\w", _NUMBER.sub("", _NUMBER_LABEL.sub("", text))))


def _person(text: str, number: str = "") -> Person:
    text = _NOT_A_STAFF_NUMBER.sub(" ", _NUMBER_LABEL.sub(" ", text))
    if not number and (found := _NUMBER.search(text)):
        number, text = found[0].rstrip(".-"), f"{text[: found.start()]} {text[found.end() :]}"
    name = tidy(re.sub(r'\([^()]*\)|[,;:"|()\[\]#«»]|(?<!\S)[-–—](?!\S)', " ", text)).strip("'. ")
    civility = _CIVILITY.match(name)
    return Person.typed(name[civility.end() :] if civility else name, number)


def team_counts(people: int) -> list[int]:
    """The numbers of teams that so many people can form."""
    return [teams for teams in TEAM_COUNTS if teams <= people <= teams * max(PLAYER_COUNTS)]


def deal_teams(people: Sequence[Person], rng: Random, teams: int | None = None) -> list[list[Person]]:
    """At random, in sizes that differ by one at most. By default, nobody plays alone if it can be helped."""
    check_distinct(people)
    possible = team_counts(len(people))
    if len(people) > MAX_PLAYERS:
        message = _("La liste compte {n} personnes et une partie en accueille {limit} : faites deux groupes.")
        raise UserError(message.format(n=len(people), limit=MAX_PLAYERS))
    if not possible:
        raise UserError(_("Il faut au moins deux personnes. Mettez un nom par ligne."))
    count = possible[0] if teams is None else teams
    if count not in possible:
        message = _("{n} personnes ne font pas {teams} équipes de 1 à 3 joueurs.")
        raise UserError(message.format(n=len(people), teams=count))
    shuffled = rng.sample(people, len(people))
    return [shuffled[seat::count] for seat in range(count)]
