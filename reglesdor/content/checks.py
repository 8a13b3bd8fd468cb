"""The one validator. Every format, and the editor, builds a Pack, even a partial one, and all that is wrong
with it is reported at once.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from reglesdor.content import limits
from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.game import Card, Pack, Rule
from reglesdor.i18n import LANGUAGES, N_, _, ngettext

_MOST_LISTED = 300


class ContentError(UserError):
    def __init__(self, name: str, problems: Iterable[Problem] | str) -> None:
        """A text is the one reason why the whole file is refused."""
        self.problems = [Problem("", problems)] if isinstance(problems, str) else list(problems)
        heading = _("{name} n’est pas utilisable :").format(name=name)
        super().__init__("\n- ".join([heading, *listed(self.problems)]))


def problems_of(error: UserError) -> list[Problem]:
    return error.problems if isinstance(error, ContentError) else [Problem("", str(error))]


def listed(problems: Iterable[Problem]) -> list[str]:
    """Each problem once, as a sentence, and no more than anybody would read."""
    distinct = list(dict.fromkeys(map(sentence, problems)))
    if (others := len(distinct) - _MOST_LISTED) > 0:
        more = ngettext("… et {n} autre problème.", "… et {n} autres problèmes.", others)
        return [*distinct[:_MOST_LISTED], more.format(n=others)]
    return distinct


def sentence(problem: Problem) -> str:
    text = str(problem)
    return text[:1].upper() + text[1:]


def quoted(text: object, length: int = 60) -> str:
    text = str(text)
    return _("« {text} »").format(text=text if len(text) <= length else text[: length - 1] + "…")


def check_format(version: object, supported: int, name: str) -> None:
    if type(version) is not int or version < 1:
        raise ContentError(name, [Problem("format", _("un nombre entier est attendu, à partir de 1."))])
    if version > supported:
        message = _(
            "Ce fichier vient d’une version plus récente du jeu (format {version}) : mettez le jeu à jour."
        )
        raise ContentError(name, message.format(version=version))


_FIELDS = {
    "id": N_("identifiant"),
    "title": N_("titre"),
    "language": N_("langue"),
    "organisation": N_("organisation"),
    "colour": N_("couleur"),
    "explanation": N_("explication"),
    "talking_points": N_("points de discussion"),
    "key_points": N_("points clés"),
    "question": N_("question"),
    "choices": N_("choix"),
    "answer": N_("bonne réponse"),
}


@dataclass(frozen=True)
class Fault:
    """Where in a pack a check failed. A reader turns it into a Problem, with the place in its own file."""

    field: str  # an attribute of the pack, rule or card
    message: str
    item: int | None = None  # which choice or point
    rule: int | None = None  # from 0
    card: int | None = None
    too_long: bool = False

    def __str__(self) -> str:
        return sentence(self.problem())

    def problem(self) -> Problem:
        parts = [
            _("règle {n}").format(n=self.rule + 1) if self.rule is not None else "",
            _("carte {n}").format(n=self.card + 1) if self.card is not None else "",
            _(_FIELDS[self.field]) if self.field in _FIELDS else "",
        ]
        return Problem(", ".join(filter(None, parts)), self.message)


def check_pack(pack: Pack) -> list[Fault]:
    """Why a tidied pack cannot be played; empty if it can."""
    faults = [
        *_text("title", pack.title, limits.TITLE, required=True),
        *_text("organisation", pack.organisation, limits.TITLE),
        *_text("id", pack.id, limits.ID, required=True),
    ]
    if pack.language not in LANGUAGES:
        faults.append(Fault("language", _("écrivez fr ou en.")))
    if not limits.MIN_RULES <= len(pack.rules) <= limits.MAX_RULES:
        message = _("il faut de {least} à {most} règles ; il y en a {n}.")
        text = message.format(least=limits.MIN_RULES, most=limits.MAX_RULES, n=len(pack.rules))
        faults.append(Fault("rules", text))
    ids: set[str] = set()
    for r, rule in enumerate(pack.rules):
        faults += [replace(fault, rule=r) for fault in _check_rule(rule)]
        wordings: set[str] = set()
        for c, card in enumerate(rule.cards):
            faults += [replace(fault, rule=r, card=c) for fault in check_card(card)]
            if card.id in ids:
                message = _("{id} sert déjà à une autre carte.").format(id=quoted(card.id))
                faults.append(Fault("id", message, rule=r, card=c))
            ids.add(card.id)
            if card.question and card.wording in wordings:
                faults.append(Fault("question", _("cette carte figure déjà dans la règle."), rule=r, card=c))
            wordings.add(card.wording)
    return faults


def _check_rule(rule: Rule) -> Iterator[Fault]:
    yield from _text("title", rule.title, limits.TITLE, required=True)
    yield from _text("explanation", rule.explanation, limits.RULE_EXPLANATION)
    if not re.fullmatch("#[0-9a-f]{6}", rule.colour):
        message = _("couleur inconnue, {colour}. Écrivez un nom (rouge, bleu…) ou un code comme #c62032.")
        yield Fault("colour", message.format(colour=quoted(rule.colour)))
    if len(rule.talking_points) > limits.MAX_TALKING_POINTS:
        message = _("{n} points de discussion, pour {most} au plus.")
        yield Fault(
            "talking_points", message.format(n=len(rule.talking_points), most=limits.MAX_TALKING_POINTS)
        )
    for item, point in enumerate(rule.talking_points):
        yield from _text("talking_points", point, limits.TALKING_POINT, item=item)
    if len(rule.key_points) > limits.MAX_KEY_POINTS:
        message = _("{n} points clés, pour {most} au plus.")
        yield Fault("key_points", message.format(n=len(rule.key_points), most=limits.MAX_KEY_POINTS))
    for item, point in enumerate(rule.key_points):
        yield from _text("key_points", point, limits.KEY_POINT, item=item)
    if not 1 <= len(rule.cards) <= limits.MAX_CARDS:
        message = _("il faut de 1 à {most} cartes par règle ; celle-ci en a {n}.")
        yield Fault("cards", message.format(most=limits.MAX_CARDS, n=len(rule.cards)))


def check_card(card: Card) -> Iterator[Fault]:
    yield from _text("question", card.question, limits.QUESTION, required=True)
    if card.choices:
        yield from _check_choices(card)
    else:
        yield from _text("answer", card.answer, limits.OPEN_ANSWER, required=True)
    yield from _text("explanation", card.explanation, limits.CARD_EXPLANATION)
    yield from _text("id", card.id, limits.ID)


def _check_choices(card: Card) -> Iterator[Fault]:
    if not 2 <= len(card.choices) <= limits.MAX_CHOICES:
        message = _("il faut de 2 à {most} choix, ou aucun pour une question ouverte ; il y en a {n}.")
        yield Fault("choices", message.format(most=limits.MAX_CHOICES, n=len(card.choices)))
    seen: set[str] = set()
    for item, choice in enumerate(card.choices):
        yield from _text("choices", choice, limits.CHOICE, required=True, item=item)
        if choice and choice in seen:
            yield Fault("choices", _("{choice} est proposé deux fois.").format(choice=quoted(choice)), item)
        seen.add(choice)
    if not card.answer:
        yield Fault("answer", _("indiquez le bon choix."))
    elif card.answer not in seen:
        yield Fault("answer", _("{answer} n’est aucun des choix.").format(answer=quoted(card.answer)))


def _text(
    field: str, text: str, most: int, required: bool = False, item: int | None = None
) -> Iterator[Fault]:
    if required and not text:
        yield Fault(field, _("à remplir."), item)
    elif len(text) > most:
        message = _("texte trop long, {n} caractères pour {most} au plus.")
        yield Fault(field, message.format(n=len(text), most=most), item, too_long=True)
