from dataclasses import replace

from reglesdor.content.changes import Kind, changes
from tests.content.content_support import illustrated, with_first_card
from tests.support import make_pack

OLD = illustrated(make_pack(3, 2))


def summary(new, old=OLD):
    return [(each.kind, each.what, each.place) for each in changes(old, new)]


def test_right_answers_and_losses_come_first():
    new = with_first_card(OLD, question="Reformulée ?", picture=None, answer="Pire 1.1")
    new = replace(new, rules=(*new.rules[:2], replace(new.rule(3), explanation="")))
    assert summary(new) == [
        (Kind.ANSWER, "Bonne réponse", "Règle 1, carte 1"),
        (Kind.LOST_PICTURE, "Image", "Règle 1, carte 1"),
        (Kind.LOST_TEXT, "Explication", "Règle 3"),
        (Kind.CHANGED, "Question", "Règle 1, carte 1"),
    ]


def test_cards_without_their_ids_or_their_order_are_still_recognised():
    rules = (replace(r, cards=tuple(replace(c, id="") for c in reversed(r.cards))) for r in OLD.rules)
    assert summary(replace(OLD, rules=tuple(rules))) == []


def test_a_removed_rule_names_its_cards_and_pictures_and_does_not_disturb_the_others():
    assert [what for _kind, what, _place in summary(replace(OLD, rules=OLD.rules[1:]))] == [
        *("Image", "Règle retirée", "Carte retirée", "Carte retirée", "Numéro", "Numéro")
    ]


def test_a_card_that_changes_rule_is_neither_removed_nor_added():
    first, second, third = OLD.rules
    rules = (
        replace(first, cards=first.cards[1:]),
        replace(second, cards=(*second.cards, first.cards[0])),
        third,
    )
    assert summary(replace(OLD, rules=rules)) == [(Kind.CHANGED, "Règle de cette carte", "Règle 1, carte 1")]
