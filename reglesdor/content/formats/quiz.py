"""The questions of a quiz made for another tool, as cards, and why any of them cannot be one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from reglesdor.content import limits
from reglesdor.content.checks import ContentError, Fault, check_card, check_pack, quoted
from reglesdor.content.formats.shipped import holds_example_text
from reglesdor.content.parsed_pack import Reading, title_from
from reglesdor.content.tidying import digest, tidy_card, tidy_pack
from reglesdor.files.layout import Tally
from reglesdor.files.problems import Problem
from reglesdor.game import Card, Pack, Rule
from reglesdor.i18n import _, language, ngettext
from reglesdor.text import tidy

_FEWEST_CARDS = 3
_TELLING_SHARE = 0.75


def predictable(cards: Sequence[Card]) -> bool:
    """Whether a team would win by always taking the same place, counted from the top or from the bottom."""
    places = Counter(card.choices.index(card.answer) for card in cards)
    places.update(card.choices.index(card.answer) - len(card.choices) for card in cards)
    return len(cards) >= _FEWEST_CARDS and max(places.values()) >= _TELLING_SHARE * len(cards)


def spread(cards: Sequence[Card]) -> Iterator[Card]:
    """Each right answer takes the least used letter. The wording breaks ties, so every laptop agrees."""
    used = Counter[tuple[int, int]]()
    for card in cards:
        size = len(card.choices)
        place = min((used[size, n], digest(f"{card.wording}{n}".encode()), n) for n in range(size))[-1]
        used[size, place] += 1
        wrong = [choice for choice in card.choices if choice != card.answer]
        yield replace(card, choices=(*wrong[:place], card.answer, *wrong[place:]))


_LONGEST_TO_SHORTEN = 5000
_LATEX = re.compile(
    r"\$\$.{1,300}?\$\$|\\[(\[].{1,300}?\\[)\]]|\\[a-z]{2,20}\{|\[tex\]|\$[^$]{0,99}[\\^][^$]{1,99}\$"
)


class Unusable(Exception):
    """Why a question cannot become a card."""


@dataclass(frozen=True)
class Question:
    card: Card
    category: str = ""
    place: str = ""


@dataclass
class Quiz:
    name: str
    questions: list[Question] = field(default_factory=list)
    rejected: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)  # about questions that were kept
    read: int = 0  # the questions in the file, which its reader counts before it makes any card
    _places: dict[tuple[str, str], str] = field(default_factory=dict, repr=False)  # by category and wording

    @property
    def tally(self) -> Tally:
        return Tally(self.read, len(self.questions), tuple(self.rejected))

    def add(self, place: str, card: Card, category: str = "", lost_media: bool = False) -> None:
        """A text that is only too long is kept, for the trainer to shorten in the editor."""
        card, category = tidy_card(card, language()), tidy(category)[: limits.TITLE].strip()
        faults = list(check_card(card))
        texts = (card.question, card.answer, card.explanation, *card.choices)
        if sum(map(len, texts)) > _LONGEST_TO_SHORTEN:
            self.reject(place, card.question, _("texte bien trop long pour une carte."))
        elif fatal := [fault for fault in faults if not fault.too_long]:
            self.reject(place, card.question, " ".join(map(str, fatal)))
        elif twin := self._places.get((category, card.wording)):
            reason = (
                _("sans son image, qui n’a pas été reprise, c’est la même carte que plus haut ({place}).")
                if lost_media
                else _("la même carte figure déjà plus haut ({place}).")
            )
            self.reject(place, card.question, reason.format(place=twin))
        else:
            self._count()
            self._places[category, card.wording] = place
            self.questions.append(Question(card, category, place))
            self.notes += [Problem(_named(place, card.question), str(fault)) for fault in faults]
            if lost_media:
                self.note(place, card.question, _("une image ou un média n’a pas été repris."))
            if any(map(_LATEX.search, texts)):
                self.note(
                    place, card.question, _("une formule LaTeX s’affichera telle quelle : réécrivez-la.")
                )

    def spread_answers(self) -> None:
        """Once every question is added: no letter may win nearly every card."""
        free = {i: each.card for i, each in enumerate(self.questions) if each.card.reorderable}
        if predictable(cards := list(free.values())):
            for index, card in zip(free, spread(cards), strict=True):
                self.questions[index] = replace(self.questions[index], card=card)
            message = _(
                "La bonne réponse était presque toujours à la même place : elle a été répartie entre les "
                "lettres sur {n} cartes. Les Vrai/Faux, les nombres et les choix liés gardent leur ordre."
            )
            self.notes.insert(0, Problem("", message.format(n=len(cards))))
        elif predictable([each.card for each in self.questions if len(each.card.choices) > 2]):
            message = _(
                "La bonne réponse est presque toujours à la même place : changez l’ordre de quelques choix."
            )
            self.notes.insert(0, Problem("", message))

    def reject(self, place: str, question: str, reason: str) -> None:
        self._count()
        self.rejected.append(Problem(_named(place, question), reason))

    def note(self, place: str, question: str, message: str) -> None:
        self.notes.append(Problem(_named(place, question), message))

    def _count(self) -> None:
        if len(self.questions) + len(self.rejected) >= limits.QUIZ_QUESTIONS:
            message = _("Ce quiz dépasse la limite de {most} questions.")
            raise ContentError(self.name, message.format(most=limits.QUIZ_QUESTIONS))

    @property
    def categories(self) -> list[str]:
        return list(dict.fromkeys(question.category for question in self.questions if question.category))

    def by_category(self) -> list[int | None]:
        """For each question, the index of its category."""
        indexes = {category: index for index, category in enumerate(self.categories)}
        return [indexes.get(question.category) for question in self.questions]

    def cards(self, assignment: Sequence[int | None], rule: int) -> tuple[Card, ...]:
        return tuple(
            each.card for each, index in zip(self.questions, assignment, strict=True) if index == rule
        )

    def repeats(self, pack: Pack, assignment: Sequence[int | None]) -> list[Problem]:
        """The questions that would add no card to `pack`, because their rule has the same one."""
        held = {(index, card.wording) for index, rule in enumerate(pack.rules) for card in rule.cards}
        found = []
        for each, index in zip(self.questions, assignment, strict=True):
            if (index, each.card.wording) in held:
                found.append(
                    Problem(
                        _named(each.place, each.card.question), _("cette carte figure déjà dans la règle.")
                    )
                )
            elif index is not None:
                held.add((index, each.card.wording))
        return found

    def as_pack(self, titles: Sequence[str], assignment: Sequence[int | None]) -> Pack:
        """`assignment` gives each question's rule as an index of `titles`, or None to leave it out."""
        rules = tuple(Rule(0, title, "", "", self.cards(assignment, i)) for i, title in enumerate(titles))
        pack = tidy_pack(Pack("", title_from(self.name), rules, language()))
        return replace(pack, example=holds_example_text(pack))

    def reading(self) -> Reading:
        """Playable as it is only if its categories make a whole pack and no question is lost."""
        assignment = self.by_category()
        pack, problems = self.as_pack(self.categories, assignment), list(self.rejected)
        if loose := assignment.count(None):
            message = ngettext(
                "{n} question n’a pas de règle. Importez ce quiz dans l’écran Contenus pour la classer.",
                "{n} questions n’ont pas de règle. Importez ce quiz dans l’écran Contenus pour les classer.",
                loose,
            )
            problems.append(Problem("", message.format(n=loose)))
        else:
            problems += map(Fault.problem, check_pack(pack))
        return Reading(pack, problems, self.notes)


def _named(place: str, question: str) -> str:
    return f"{place}, {quoted(text)}" if (text := tidy(question[:500])) else place


def only_right(answers: Sequence[tuple[str, float]]) -> str:
    """The one answer that earns full marks, given each answer's percentage."""
    right = [text for text, mark in answers if mark >= 99.9] or [text for text, mark in answers if mark > 0]
    if len(right) > 1:
        raise Unusable(_("plusieurs bonnes réponses, alors qu’une carte n’en a qu’une."))
    if not right:
        raise Unusable(_("aucune bonne réponse n’est indiquée."))
    return right[0]


def accepted(answers: Sequence[tuple[str, float]]) -> str:
    """What an open card expects: every answer that earns full marks."""
    right = dict.fromkeys(text for text, mark in answers if mark >= 99.9 and text not in ("", "*"))
    if not right:
        raise Unusable(_("aucune bonne réponse n’est indiquée."))
    return " / ".join(right)


def within(value: str, tolerance: str) -> str:
    return f"{value} (± {tolerance})" if tolerance.strip("0., ") else value


def unsupported(kind: str) -> Unusable:
    """`kind` is Moodle's name for it."""
    reasons = {
        "description": _("simple texte, sans réponse."),
        "essay": _("question de rédaction, sans réponse attendue."),
        "matching": _("question d’appariement, qui ne tient pas sur une carte."),
        "cloze": _("plusieurs trous à remplir, alors qu’une carte n’a qu’une réponse."),
    }
    return Unusable(
        reasons.get(kind) or _("le type {kind} ne tient pas sur une carte.").format(kind=quoted(kind))
    )
