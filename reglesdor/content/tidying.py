"""One spelling for what people write in several ways, and defaults for what they leave out.

A long text has a paragraph a line, and "- " in front of a list item.
"""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace

from reglesdor.game import Card, Pack, Rule
from reglesdor.i18n import N_, SPOKEN, _, formatting, spoken
from reglesdor.palette import RULE_COLOURS
from reglesdor.text import fold, tidy

ITEM = "- "
# Word's own bullets are private characters of the Symbol and Wingdings fonts. « -5 °C » is no item.
_BULLET = re.compile(r"^(?:[•·▪■□◦●○‣►▶➢➤→✓✔\uf020-\uf0ff] ?|[-–—*](?: |$))+")
_NUMBERED = re.compile(r"(?:\d+|[a-z])[.)] ")
_FULL_LINE = 40  # characters: a shorter line was not cut by the edge of a page


def without_bullet(line: str) -> str:
    return _BULLET.sub("", tidy(line))


def runs_on(line: str, following: str) -> bool:
    """Whether a sentence was cut in two by the edge of a page, as in text copied from a PDF."""
    if len(line) < _FULL_LINE or line[-1] in ".!?:;…" or _NUMBERED.match(following):
        return False
    return following[0].islower() or following[0].isdigit() or following[0] in "(«»:;?!"


def tidy_long(text: str) -> str:
    """No blank line, one kind of bullet, and sentences in one piece."""
    lines: list[str] = []
    previous = ""
    for line in map(tidy, text.splitlines()):
        if words := without_bullet(line):
            if words != line or (previous and not without_bullet(previous)):  # a PDF sets bullets apart
                lines.append(ITEM + words)
            elif lines and runs_on(lines[-1], line):
                lines[-1] += line if re.search(r"\w-$", lines[-1]) else " " + line
            else:
                lines.append(line)
        previous = line
    return "\n".join(lines)


# In the order of the palette. Files name them in French or in English, whatever the screen's language.
_FRENCH_COLOURS = (
    N_("rouge"),
    N_("orange"),
    N_("jaune"),
    N_("vert"),
    N_("bleu ciel"),
    N_("bleu"),
    N_("violet"),
    N_("rose"),
    N_("marron"),
    N_("vert anis"),
    N_("bleu canard"),
    N_("gris"),
)
_ENGLISH_COLOURS = (
    "red",
    "orange",
    "yellow",
    "green",
    "sky blue",
    "blue",
    "purple",
    "pink",
    "brown",
    "lime",
    "teal",
    "grey",
)
_COLOURS = {
    name: code
    for names in (_FRENCH_COLOURS, _ENGLISH_COLOURS)
    for name, code in zip(names, RULE_COLOURS, strict=True)
} | {"noir": "#000000", "black": "#000000", "blanc": "#ffffff", "white": "#ffffff"}
_TRUTHS = {
    word.casefold(): word == each.true_false[0] for each in SPOKEN.values() for word in each.true_false
}


def colour_labels() -> dict[str, str]:
    """For the screen."""
    return dict(zip(RULE_COLOURS, map(_, _FRENCH_COLOURS), strict=True))


def colour_names(language: str) -> dict[str, str]:
    """For a file."""
    names = _FRENCH_COLOURS if language == "fr" else _ENGLISH_COLOURS
    return dict(zip(RULE_COLOURS, names, strict=True))


def true_false(language: str) -> tuple[str, str]:
    return spoken(language).true_false


def truth(text: str) -> bool | None:
    return _TRUTHS.get(text.casefold())


def abridged_truth(text: str) -> bool | None:
    """As people fill in a column of answers: « V », « F » and « Vrai. » too."""
    word = text.rstrip(". ").casefold()
    initials = {whole[0]: value for whole, value in _TRUTHS.items()}
    return (initials | _TRUTHS).get(word)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:10]


def slug(text: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", fold(text)))[:40].strip("-")


def default_id(title: str) -> str:
    return slug(title) or digest(title.encode())


def listed_titles(text: str) -> list[str]:
    """One title a line, without the bullets and numbers that come with a list pasted from a booklet."""
    marker = r"^(?:[-•*·] ?|(?:r[èe]gle|rule) ?(?:n ?[°o] ?)?\d+ ?[.):–-] ?|\d+ ?[.):–-] )"
    lines = (re.sub(marker, "", tidy(line), flags=re.IGNORECASE) for line in text.splitlines())
    return list(filter(None, lines))


def matching_choices(answer: str, choices: Sequence[str]) -> list[int]:
    """The choices that `answer` spells, by the strictest comparison that finds any."""

    def loose(text: str) -> object:
        # Signs count: « -2 » is not « 2 », nor « > 50 » « < 50 ».
        return truth(text) if truth(text) is not None else (fold(text), re.findall(r"[<>+]|-(?=\d)", text))

    for key in (str, str.casefold, loose):
        wanted = key(answer)
        if wanted != ("", []) and (found := [i for i, c in enumerate(choices) if c and key(c) == wanted]):
            return found
    return []


def tidy_card(card: Card, language: str) -> Card:
    def word(text: str) -> str:
        # Capitals are how a spreadsheet saves a boolean.
        text = tidy(text)
        value = truth(text)
        return formatting.truth(value, language) if text.isupper() and value is not None else text

    answer, choices = word(card.answer), tuple(map(word, card.choices))
    if not choices and truth(answer) is not None:
        choices = true_false(language)
    if len(found := matching_choices(answer, choices)) == 1:
        answer = choices[found[0]]
    texts = tidy(card.id), tidy(card.question), answer, choices, tidy(card.explanation)
    return Card(*texts, card.picture, card.fixed_order, card.to_review)


def _colour(text: str) -> str:
    text = tidy(text)
    if code := re.fullmatch("#?([0-9a-f]{6})|#([0-9a-f]{3})", text.lower()):
        return "#" + (code[1] or "".join(digit * 2 for digit in code[2]))
    return _COLOURS.get(fold(text), text)


def free_colours(rules: Sequence[Rule]) -> list[str]:
    taken = {_colour(rule.colour) for rule in rules}
    return [colour for colour in RULE_COLOURS if colour not in taken]


def tidy_pack(pack: Pack) -> Pack:
    """Rules, cards and choices keep their places, so that a fault can be traced back to its source."""
    language = tidy(pack.language).lower()
    ids = {tidy(card.id) for rule in pack.rules for card in rule.cards}
    spare = free_colours(pack.rules)

    def card(card: Card) -> Card:
        card = tidy_card(card, language)
        if card.id:
            return card
        # From the question, so that reading the same file on two laptops gives the same ids.
        identifier = "c" + digest(card.question.encode())
        if identifier in ids:
            identifier += f"-{len(ids)}"
        ids.add(identifier)
        return replace(card, id=identifier)

    def rule(number: int, rule: Rule) -> Rule:
        colour = _colour(rule.colour) or (spare.pop(0) if spare else RULE_COLOURS[-1])
        return replace(
            rule,
            number=number,
            title=tidy(rule.title),
            colour=colour,
            explanation=tidy_long(rule.explanation),
            cards=tuple(map(card, rule.cards)),
            talking_points=tuple(filter(None, map(tidy, rule.talking_points))),
            key_points=tuple(filter(None, map(without_bullet, rule.key_points))),
        )

    title = tidy(pack.title)
    return replace(
        pack,
        id=tidy(pack.id) or default_id(title),
        title=title,
        language=language,
        organisation=tidy(pack.organisation),
        rules=tuple(rule(number, each) for number, each in enumerate(pack.rules, 1)),
    )
