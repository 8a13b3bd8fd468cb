"""What replacing one version of a pack by another would change, card by card."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import NamedTuple, TypeVar

from reglesdor.content.tidying import colour_labels, tidy_pack
from reglesdor.game import Card, Pack, Picture, Rule
from reglesdor.i18n import LANGUAGES, _

T = TypeVar("T")
Filled = TypeVar("Filled", Pack, Rule, Card)


class Kind(IntEnum):
    """The gravest first."""

    ANSWER = auto()
    LOST_PICTURE = auto()
    LOST_TEXT = auto()
    REMOVED = auto()
    CHANGED = auto()
    ADDED = auto()


@dataclass(frozen=True)
class Change:
    kind: Kind
    what: str
    place: str
    subject: str  # the card's question, or the rule's title
    before: str | Picture = ""
    after: str | Picture = ""

    @property
    def grave(self) -> bool:
        return self.kind <= Kind.REMOVED


class _Placed(NamedTuple):
    rule: Rule
    number: int
    card: Card

    @property
    def where(self) -> tuple[str, str]:
        place = _("Règle {rule}, carte {card}").format(rule=self.rule.number, card=self.number)
        return place, self.card.question


def _paired_rules(old: Pack, new: Pack) -> list[tuple[Rule | None, Rule | None]]:
    return _paired(
        old.rules,
        new.rules,
        lambda rule: rule.title,
        lambda rule: tuple(card.question for card in rule.cards),
        lambda rule: rule.number,
    )


def _paired_cards(old: Pack, new: Pack) -> list[tuple[_Placed | None, _Placed | None]]:
    return _paired(
        _cards(old),
        _cards(new),
        lambda each: (each.rule.title, each.card.wording),
        lambda each: (each.card.id, each.card.question),
        lambda each: (each.rule.title, each.card.question),
        lambda each: each.card.id,
        lambda each: each.card.question,
    )


def without_losses(old: Pack, new: Pack) -> Pack:
    """`new`, with the pictures and texts of `old` wherever it has none."""
    old, new = tidy_pack(old), tidy_pack(new)
    rules = {after.number: before for before, after in _paired_rules(old, new) if before and after}
    cards = {after.card.id: before.card for before, after in _paired_cards(old, new) if before and after}

    def filled(item: Filled, earlier: Filled | None, *names: str) -> Filled:
        return replace(
            item, **{name: getattr(item, name) or getattr(earlier or item, name) for name in names}
        )

    def rule(rule: Rule) -> Rule:
        both = "picture", "explanation"
        pile = tuple(filled(card, cards.get(card.id), *both, "fixed_order") for card in rule.cards)
        return filled(
            replace(rule, cards=pile), rules.get(rule.number), *both, "talking_points", "key_points"
        )

    return filled(replace(new, rules=tuple(map(rule, new.rules))), old, "logo", "organisation")


def changes(old: Pack, new: Pack) -> list[Change]:
    old, new = tidy_pack(old), tidy_pack(new)
    rules, cards = _paired_rules(old, new), _paired_cards(old, new)
    successors = {before.number: after.number for before, after in rules if before and after}
    found = list(_of_pack(old, new))
    for rule_pair in rules:
        found += _of_rule(*rule_pair)
    for card_pair in cards:
        found += _of_card(*card_pair, successors)
    return sorted(found, key=lambda change: change.kind)


def _cards(pack: Pack) -> list[_Placed]:
    placed = (_Placed(rule, n, card) for rule in pack.rules for n, card in enumerate(rule.cards, 1))
    return [each for each in placed if each.card != Card(each.card.id, "", "")]


def _paired(
    old: Sequence[T], new: Sequence[T], *keys: Callable[[T], object]
) -> list[tuple[T | None, T | None]]:
    """Each item once, with the one that shares the first possible key, or with None."""
    partners: dict[int, int] = {}
    for key in keys:
        free = defaultdict(list)
        for index in sorted(set(range(len(new))) - set(partners.values())):
            free[key(new[index])].append(index)
        for index, item in enumerate(old):
            if index not in partners and free[key(item)]:
                partners[index] = free[key(item)].pop(0)
    taken = set(partners.values())
    return [
        *((item, new[partners[index]] if index in partners else None) for index, item in enumerate(old)),
        *((None, item) for index, item in enumerate(new) if index not in taken),
    ]


def _field(
    where: tuple[str, str], what: str, before: str | Picture | None, after: str | Picture | None
) -> Iterator[Change]:
    if before != after:
        lost = Kind.LOST_PICTURE if isinstance(before, Picture) else Kind.LOST_TEXT
        kind = Kind.ADDED if not before else Kind.CHANGED if after else lost
        yield Change(kind, what, *where, before or "", after or "")


def _of_pack(old: Pack, new: Pack) -> Iterator[Change]:
    where = _("Titre et logo"), ""
    yield from _field(where, _("Titre du contenu"), old.title, new.title)
    yield from _field(where, _("Entreprise ou dépôt"), old.organisation, new.organisation)
    yield from _field(where, _("Logo"), old.logo, new.logo)
    yield from _field(where, _("Langue des cartes"), *(LANGUAGES.get(each.language) for each in (old, new)))
    if old.example != new.example:
        before, after = (_("Oui") if each.example else _("Non") for each in (old, new))
        yield Change(Kind.CHANGED, _("Signalé comme exemple"), *where, before, after)


def _of_rule(old: Rule | None, new: Rule | None) -> Iterator[Change]:
    rule = old or new
    assert rule
    where = _("Règle {n}").format(n=rule.number), rule.title
    if not new:
        yield Change(Kind.REMOVED, _("Règle retirée"), *where, before=rule.explanation or rule.title)
        yield from _field(where, _("Pictogramme"), rule.picture, None)
    elif not old:
        yield Change(Kind.ADDED, _("Règle ajoutée"), *where, after=rule.explanation or rule.title)
    else:
        names = colour_labels()
        yield from _field(where, _("Numéro"), str(old.number), str(new.number))
        yield from _field(where, _("Titre de la règle"), old.title, new.title)
        yield from _field(where, _("Explication"), old.explanation, new.explanation)
        yield from _field(where, _("Points clés"), *("\n".join(r.key_points) for r in (old, new)))
        yield from _field(where, _("Pictogramme"), old.picture, new.picture)
        yield from _field(
            where, _("Points de discussion"), *("\n".join(r.talking_points) for r in (old, new))
        )
        yield from _field(where, _("Couleur"), *(names.get(r.colour, r.colour) for r in (old, new)))


def _of_card(old: _Placed | None, new: _Placed | None, successors: dict[int, int]) -> Iterator[Change]:
    placed = old or new
    assert placed
    where, card = placed.where, placed.card
    if not new:
        yield Change(Kind.REMOVED, _("Carte retirée"), *where, before=card.answer)
        yield from _field(where, _("Image"), card.picture, None)
    elif not old:
        yield Change(Kind.ADDED, _("Carte ajoutée"), *where, after=card.answer)
    else:
        if card.answer != new.card.answer:
            yield Change(Kind.ANSWER, _("Bonne réponse"), *where, card.answer, new.card.answer)
        yield from _field(where, _("Question"), card.question, new.card.question)
        yield from _field(where, _("Choix"), "\n".join(card.choices), "\n".join(new.card.choices))
        yield from _field(where, _("Explication"), card.explanation, new.card.explanation)
        yield from _field(where, _("Image"), card.picture, new.card.picture)
        ticks = (_("Oui") if each.fixed_order else "" for each in (card, new.card))
        yield from _field(where, _("Ordre fixe des choix"), *ticks)
        marks = (_("Oui") if each.to_review else "" for each in (card, new.card))
        yield from _field(where, _("À relire"), *marks)
        if successors.get(old.rule.number) != new.rule.number:
            yield Change(Kind.CHANGED, _("Règle de cette carte"), *where, old.rule.title, new.rule.title)
