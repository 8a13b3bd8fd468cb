"""What is taught: a pack of rules, each with its cards."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

_TRUTHS = ({"vrai", "faux"}, {"true", "false"}, {"oui", "non"}, {"yes", "no"})
_QUANTITY = re.compile(r"\W*(?:[^\W\d]+\W+){0,3}\d\S*(?: \S+){0,4}")  # « 30 km/h », « Moins de 2 m »
_NAMES_A_LETTER = re.compile(
    r"\b(?i:réponses?|choix|propositions?|options?|answers?|choices?) (?:[A-F1-6]\b|[a-f]\))"
    r"|\b[A-F](?:, | ?[+&] ?| (?:et|ou|ni|and|or|nor) )[A-F]\b"
)
_NAMES_OTHER_CHOICES = re.compile(
    r"^[a-f1-6](?:(?:, ?| (?:et|ou|and|or) )[a-f1-6])*\W*$|^[a-f][.)] "
    r"|\b(?:toutes?|tous|aucune?|les|ces|autres?)\b.{0,20}\b(?:réponses?|propositions?|choix|affirmations?)\b"
    r"|\b(?:ci-dessus|ci-dessous|précéd[ea]nte?s?|précède|above|l['’]une? (?:et|ni|ou) l['’]autre)\b"
    r"|\b(?:all|none|both|neither|any) (?:of (?:these|them|those)|(?:of )?(?:the )?(?:answers|options|are))\b"
    r"|^(?:(?:tou(?:te)?s |aucune? )?[ld]es (?:deux|trois|quatre)|both|neither)\b"
    r"|^(?:tous|toutes|aucune?|autre|all|none|other)\W*$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Picture:
    media_type: str  # image/png or image/jpeg
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Card:
    """Open when it has no choices; otherwise `answer` is the text of the right choice."""

    id: str
    question: str
    answer: str
    choices: tuple[str, ...] = ()
    explanation: str = ""
    picture: Picture | None = None
    fixed_order: bool = False  # its author wants the choices shown as written
    to_review: bool = False  # somebody else wrote it: it stays out of play until it is accepted

    @cached_property
    def wording(self) -> str:
        """A hash of what the teams are asked, so that statistics never pool two different questions."""
        text = json.dumps([self.question, self.answer, sorted(self.choices)]).encode()
        return hashlib.sha256(text + (self.picture.data if self.picture else b"")).hexdigest()[:12]

    @property
    def reorderable(self) -> bool:
        """Not Vrai/Faux, nor numbers, nor choices that the card refers to by their place."""
        return not (
            self.fixed_order
            or len(self.choices) < 2
            or {choice.casefold() for choice in self.choices} in _TRUTHS
            or all(map(_QUANTITY.fullmatch, self.choices))
            or any(map(_NAMES_OTHER_CHOICES.search, self.choices))
            or any(map(_NAMES_A_LETTER.search, (self.question, *self.choices, self.explanation)))
        )


@dataclass(frozen=True)
class Rule:
    number: int  # from 1, in the pack's order
    title: str
    colour: str  # #rrggbb
    explanation: str
    cards: tuple[Card, ...]
    talking_points: tuple[str, ...] = ()
    key_points: tuple[str, ...] = ()  # what the room reads: up to five short lines
    picture: Picture | None = None  # its pictogram


class Edition(NamedTuple):
    """What publishing stamps on a pack. A changed copy keeps the stamp, which then no longer fits it."""

    number: int  # from 1, for each pack id
    date: str  # ISO 8601
    fingerprint: str  # the pack's, as published


@dataclass(frozen=True)
class Pack:
    id: str
    title: str
    rules: tuple[Rule, ...]
    language: str = "fr"
    organisation: str = ""
    logo: Picture | None = None
    example: bool = False  # shown and printed with a notice that these are no company's rules
    edition: Edition | None = None

    def rule(self, number: int) -> Rule:
        return self.rules[number - 1]

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that is shown. Editions bear it, so a later field may join it only when set."""

        def picture(each: Picture | None) -> str:
            return hashlib.sha256(each.data).hexdigest() if each else ""

        def card(each: Card) -> object:
            shown = each.id, each.wording, each.choices, each.explanation, each.fixed_order
            return (*shown, "to_review") if each.to_review else shown

        def rule(each: Rule) -> object:
            texts = each.title, each.colour, each.explanation, each.talking_points, each.key_points
            return texts, picture(each.picture), list(map(card, each.cards))

        about = self.id, self.title, self.language, self.organisation, picture(self.logo)
        digest = hashlib.sha256(json.dumps([about, list(map(rule, self.rules))]).encode())
        return f"f{digest.hexdigest()[:12]}"  # the letter keeps a spreadsheet from reading a number

    @property
    def variant(self) -> bool:
        """It was copied from an edition, and differs from it."""
        return self.edition is not None and self.edition.fingerprint != self.fingerprint
