"""A person as a trainer or a staff list names them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.text import fold, name_words, tidy

MAX_NAME = 80
MAX_STAFF_NUMBER = 30
MAX_EMPLOYER = 60
CIVILITY = re.compile(
    r"(?:M\.?|Mr\.?|Mme\.?|Mlle\.?|Mrs\.?|Ms\.?|Monsieur|Madame|Mademoiselle)(?:\s+|$)", re.I
)


@dataclass(frozen=True)
class Person:
    name: str
    staff_number: str = ""  # text: its leading zeros count
    employer: str = field(default="", compare=False)  # or a status. Hired, she is still the same person

    @classmethod
    def typed(cls, name: str, staff_number: str = "", employer: str = "") -> "Person":
        person = cls(tidy(name), tidy(staff_number), tidy(employer))
        if len(person.employer) > MAX_EMPLOYER:
            message = _("« {start}… » est trop long : {n} caractères pour un employeur ou un statut.")
            raise UserError(message.format(start=person.employer[:30], n=MAX_EMPLOYER))
        if len(person.name) > MAX_NAME or len(person.staff_number) > MAX_STAFF_NUMBER:
            message = _(
                "« {start}… » est trop long : {name} caractères pour un nom, {number} pour un matricule."
            )
            raise UserError(message.format(start=str(person)[:30], name=MAX_NAME, number=MAX_STAFF_NUMBER))
        return person

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(sorted(self.sequence))

    @cached_property
    def sequence(self) -> tuple[str, ...]:
        """The words in the order written."""
        return tuple(name_words(self.name))

    @cached_property
    def joined(self) -> str:
        """The same for « Le Bihan » and « Lebihan »."""
        return "".join(self.sequence)

    @cached_property
    def number(self) -> str:
        """The staff number without case, spaces or punctuation."""
        return fold(self.staff_number).replace(" ", "")

    @property
    def bare_number(self) -> str:
        """What is left of the number once Excel has dropped its zeros."""
        return self.number.lstrip("0") or self.number[:1]

    def may_be(self, other: "Person") -> bool:
        """The same staff number, or else the same name and no number to tell them apart."""
        if self.number and other.number:
            return self.bare_number == other.bare_number
        return bool(self.words) and (self.words == other.words or self.joined == other.joined)

    def __str__(self) -> str:
        if self.name and self.staff_number:
            return f"{self.name} ({self.staff_number})"
        return self.name or self.staff_number


def check_distinct(people: Sequence[Person]) -> None:
    numbers = Counter(person.number for person in people if person.number)
    for person in people:
        if numbers[person.number] > 1:
            raise UserError(_("Le matricule {number} figure deux fois.").format(number=person.staff_number))
