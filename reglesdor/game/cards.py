"""What is taught: a pack of rules, each with its cards."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property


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

    @cached_property
    def wording(self) -> str:
        """A hash of what the teams are asked, so that statistics never pool two different questions."""
        text = json.dumps([self.question, self.answer, sorted(self.choices)]).encode()
        return hashlib.sha256(text + (self.picture.data if self.picture else b"")).hexdigest()[:12]


@dataclass(frozen=True)
class Rule:
    number: int  # from 1, in the pack's order
    title: str
    colour: str  # #rrggbb
    explanation: str
    cards: tuple[Card, ...]
    talking_points: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pack:
    id: str
    title: str
    rules: tuple[Rule, ...]
    language: str = "fr"
    organisation: str = ""
    logo: Picture | None = None
    example: bool = False  # shown and printed with a notice that these are no company's rules

    def rule(self, number: int) -> Rule:
        return self.rules[number - 1]
