"""A pack being edited, whose every change is saved as it is made, and whether it can be published."""

import re
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import count
from typing import Any, TypeVar

from reglesdor.content import limits
from reglesdor.content.checks import Fault, check_pack
from reglesdor.content.formats import shipped
from reglesdor.content.formats.archive import read_draft
from reglesdor.content.formats.toml_files import read_board
from reglesdor.content.library import Entry, Library, Reason, Version
from reglesdor.content.tidying import free_colours, tidy_pack
from reglesdor.content.unfinished import unreviewed
from reglesdor.errors import UserError
from reglesdor.files.disk import remove_file
from reglesdor.game import Card, Pack, Rule
from reglesdor.i18n import _, language
from reglesdor.palette import RULE_COLOURS
from reglesdor.text import fold, tidy

T = TypeVar("T")

VARIANT_MARK = re.compile(r"\s*\(variante?\).*", re.IGNORECASE)  # in either language


def _new_id() -> str:
    return secrets.token_hex(5)


def _blank_card() -> Card:
    return Card("c" + _new_id(), "", "")


def _spliced(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    return (*items[:index], *new, *items[index + 1 :])


def new_pack(title: str, rule_titles: Sequence[str]) -> Pack:
    rules = tuple(Rule(0, each, "", "", (_blank_card(),)) for each in rule_titles)
    return tidy_pack(Pack("p" + _new_id(), title, rules, language()))


def unused_title(title: str, entries: Iterable[Entry]) -> str:
    taken = {fold(entry.title) for entry in entries}
    if fold(title) not in taken:
        return title
    numbered = (f"{tidy(title[: limits.TITLE - 5])} {n}" for n in count(2))
    return next(each for each in numbered if fold(each) not in taken)


def marked_variant(title: str) -> str:
    if VARIANT_MARK.search(title):
        return title
    return _("{title} (variante)").format(title=title[: limits.TITLE - 20].rstrip())


def same_working_pack(one: Pack, other: Pack) -> bool:
    """A laptop keeps one pack for each id, but any number of variants."""
    return one.id == other.id and not one.edition and not other.edition


def copy_of(pack: Pack, library: Library) -> Pack:
    """Under an id and a title of its own, so that results and menus tell the two apart.

    A copy of an edition or of a variant is a variant: it keeps the id and the stamp.
    """
    if pack.edition:
        return replace(pack, title=unused_title(marked_variant(pack.title), library.packs(drafts=True)))
    title = _("{title} (copie)").format(title=pack.title[: limits.TITLE - 15])
    return replace(pack, id="p" + _new_id(), title=unused_title(title, library.packs(drafts=True)))


def bring_back_pack(library: Library, version: Version) -> str:
    """In its old place, whose present version is kept in turn. Returns the key."""
    pack = read_draft(*version.read())
    if any(key != version.key and same_working_pack(each, pack) for key, each in library.own_packs().items()):
        pack = copy_of(pack, library)  # it was imported again since
    others = (entry for entry in library.packs(drafts=True) if entry.key != version.key and not entry.shipped)
    key = library.save_pack(replace(pack, title=unused_title(pack.title, others)), version.key)
    remove_file(version.path)
    return key


def bring_back_board(library: Library, version: Version) -> str:
    board = read_board(*version.read())
    others = (entry for entry in library.boards() if entry.key != version.key)
    key = library.save_board(replace(board, name=unused_title(board.name, others)), version.key)
    remove_file(version.path)
    return key


def with_cards(pack: Pack, piles: Sequence[Sequence[Card]]) -> Pack:
    """One pile of new cards per rule. They replace blank cards; one already there is not repeated."""

    def filled(rule: Rule, pile: Sequence[Card]) -> Rule:
        cards = [card for card in rule.cards if card != Card(card.id, "", "")]
        for card in pile:
            if all(card.wording != other.wording for other in cards):
                cards.append(card)
        return replace(rule, cards=tuple(cards) or (_blank_card(),))

    return tidy_pack(replace(pack, rules=tuple(map(filled, pack.rules, piles))))


def adopted(pack: Pack, *, reviewed: bool) -> Pack:
    """A copy of the example that has become a company's own. Unless `reviewed`, the example's cards wait."""

    def card(each: Card) -> Card:
        unread = not reviewed and shipped.is_example_card(each)
        return replace(each, to_review=each.to_review or unread)

    rules = tuple(replace(rule, cards=tuple(map(card, rule.cards))) for rule in tidy_pack(pack).rules)
    return replace(pack, rules=rules, example=False)


def place_order(rule: int | None, card: int | None) -> tuple[int, int]:
    """The pack as a whole comes before its rules, and a rule before its cards."""
    return -1 if rule is None else rule, -1 if card is None else card


class Editing:
    """Rules and cards are counted from 0. Changes stay in memory until `save`."""

    def __init__(self, library: Library, key: str) -> None:
        self._library, self.key = library, key
        self._stamp = library.pack_stamp(key)
        self.pack = self._saved = library.pack_draft(key)
        self._keep: Reason | None = Reason.EDITED  # the pack as it was opened, and not each key typed

    @property
    def unsaved(self) -> bool:
        return self.pack != self._saved

    def faults(self) -> list[Fault]:
        """What keeps something out of play, in the pack's order."""
        faults = check_pack(tidy_pack(self.pack)) + unreviewed(self.pack)
        return sorted(faults, key=lambda fault: place_order(fault.rule, fault.card))

    def save(self) -> bool:
        """True if another window had changed the pack: both versions are kept, this one as a copy."""
        if not self.unsaved:
            return False
        library = self._library
        forked = library.pack_stamp(self.key) != self._stamp
        pack = copy_of(self.pack, library) if forked else self.pack
        try:
            self.key = library.save_pack(pack, None if forked else self.key, keep=self._keep)
        except UserError:
            if not forked:  # half of our own save is not another window's
                self._stamp = library.pack_stamp(self.key)
            raise
        self.pack = self._saved = pack
        self._stamp, self._keep = library.pack_stamp(self.key), None
        return forked

    def change_pack(self, **changes: Any) -> None:
        self.pack = replace(self.pack, **changes)

    def change_rule(self, rule: int, **changes: Any) -> None:
        self._set_rules(_spliced(self.pack.rules, rule, replace(self.pack.rules[rule], **changes)))

    def change_card(self, rule: int, card: int, **changes: Any) -> None:
        cards = self.pack.rules[rule].cards
        self.change_rule(rule, cards=_spliced(cards, card, replace(cards[card], **changes)))

    def add_rule(self) -> int:
        colour = [*free_colours(self.pack.rules), RULE_COLOURS[0]][0]
        self._set_rules((*self.pack.rules, Rule(0, "", colour, "", (_blank_card(),))))
        return len(self.pack.rules) - 1

    def remove_rule(self, rule: int) -> None:
        self._set_rules(_spliced(self.pack.rules, rule))

    def move_rule(self, rule: int, to: int) -> None:
        rules = list(self.pack.rules)
        rules.insert(to, rules.pop(rule))
        self._set_rules(rules)

    def add_card(self, rule: int, card: Card | None = None) -> int:
        cards = self.pack.rules[rule].cards
        self.change_rule(rule, cards=(*cards, card or _blank_card()))
        return len(cards)

    def take_card(self, rule: int, card: Card, source: Pack) -> int:
        """A copy of another pack's card, in place of a blank one. The example's waits to be reviewed."""
        cards = [each for each in self.pack.rules[rule].cards if each != Card(each.id, "", "")]
        if len(cards) >= limits.MAX_CARDS:
            raise UserError(_("Cette règle a déjà {most} cartes.").format(most=limits.MAX_CARDS))
        copy = replace(card, id="c" + _new_id(), to_review=card.to_review or source.example)
        self.change_rule(rule, cards=(*cards, copy))
        return len(cards)

    def remove_card(self, rule: int, card: int) -> Card:
        cards = self.pack.rules[rule].cards
        self.change_rule(rule, cards=_spliced(cards, card))
        return cards[card]

    def _set_rules(self, rules: Sequence[Rule]) -> None:
        self.change_pack(rules=tuple(replace(rule, number=n) for n, rule in enumerate(rules, 1)))


def publishable(library: Library, key: str) -> Pack:
    """UserError, saying why, unless this pack would make a new edition."""
    pack = library.pack_draft(key)
    if pack.edition and not library.editions.is_head_office:
        raise UserError(_("Une variante ne se publie pas : les éditions viennent du siège."))
    if caveat := library.caveat(key):
        message = _("« {title} » n’est pas terminé : complétez-le avant de le publier. {caveat}")
        raise UserError(message.format(title=pack.title, caveat=caveat))
    pack, current = library.pack(key), library.editions.current_of(pack.id)
    if pack.edition:
        title = VARIANT_MARK.sub("", pack.title)
        if current and marked_variant(current.title) == marked_variant(title):  # a long one was cut short
            title = current.title
        pack = replace(pack, title=title, edition=None)
    if current and is_published(library, pack):
        message = _("Rien n’a changé depuis l’édition {n} : il n’y a rien à publier.")
        raise UserError(message.format(n=current.edition.number))
    return pack


def is_published(library: Library, pack: Pack) -> bool:
    """It is its pack's latest edition, down to the example's notice, which a fingerprint leaves out."""
    current = library.editions.current_of(pack.id)
    return current is not None and replace(pack, edition=current.edition) == library.pack(current.key)


def publish(library: Library, key: str, day: date, *, in_force: bool = False) -> Pack:
    """On a laptop that has no working pack yet, the variant that is published becomes it."""
    pack = publishable(library, key)
    published = library.editions.publish(pack, day, in_force=in_force)
    if not any(same_working_pack(pack, each) for each in library.own_packs().values()):
        library.save_pack(pack, key)
    return published
