"""People as an e-mail or a typed list names them, among greetings and sentences."""

import re
from collections.abc import Sequence
from itertools import pairwise

from reglesdor.attendance.person import CIVILITY, Person
from reglesdor.attendance.staff import HEADINGS
from reglesdor.errors import UserError
from reglesdor.i18n import _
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
