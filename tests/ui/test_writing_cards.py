"""From rules with no card to a pack that is played: help, borrowed cards, and those to review."""

from dataclasses import replace
from datetime import date

import pytest

from reglesdor import load_pack
from reglesdor.content.card_advice import length_warnings
from reglesdor.content.editing import publish
from reglesdor.content.formats.archive import read_draft, write_archive
from reglesdor.content.library import Library, told_apart
from reglesdor.errors import UserError
from reglesdor.game import Card, Picture
from reglesdor.store.codec import decode_pack, encode_content
from reglesdor.ui import widgets
from reglesdor.ui.screens.pack_choice import PackChoice, remember_pack, stored_choices
from reglesdor.ui.screens.pack_import import offer
from reglesdor.ui.screens.pack_page import Page
from tests.content.content_support import with_first_card
from tests.support import make_board, make_pack


@pytest.fixture
def library(store):
    return Library(store.folder)


def field(shown, label):
    return next(each for each in shown.widgets() if getattr(each, "description", "") == label)


def editor(dashboard, *labels):
    shown = dashboard(tab="packs")
    for label in labels:
        shown.press(label)
    return shown


def selected(store, library):
    return PackChoice(library, stored_choices(store)).key


def waiting(pack):
    return [card for rule in pack.rules for card in rule.cards if card.to_review]


def test_a_card_to_review_is_neither_played_nor_published_until_it_is_accepted(dashboard, library):
    whole = make_pack()
    key = library.save_pack(with_first_card(whole, to_review=True))
    assert library.pack(key).rule(1).cards == whole.rule(1).cards[1:]
    with pytest.raises(UserError, match="1 carte est à relire"):
        publish(library, key, date(2026, 9, 21))
    shown = editor(dashboard, "Modifier")
    assert waiting(library.pack_draft(key))  # opening it is not accepting it
    shown.press("Accepter cette carte")
    assert library.pack(key) == whole and not library.caveat(key)


def test_the_mark_is_kept_and_leaves_no_trace_where_there_is_none():
    plain, marked = make_pack(), with_first_card(make_pack(), to_review=True)
    assert read_draft(write_archive(marked), "a.draft") == decode_pack(encode_content(marked)) == marked
    assert "to_review" not in encode_content(plain)
    assert plain.fingerprint == "f45dc3ec1a4a3" != marked.fingerprint  # as release 1.1 computed it


def test_a_program_cannot_load_a_card_to_review(tmp_path):
    (path := tmp_path / "a.reglesdor").write_bytes(
        write_archive(with_first_card(make_pack(), to_review=True))
    )
    with pytest.raises(UserError, match=r"Règle 1, carte 1.*à relire"):
        load_pack(path)


def test_the_rule_is_beside_its_card(dashboard, library):
    first, second = make_pack(2).rules
    library.save_pack(replace(make_pack(), rules=(replace(first, explanation="Gilet <fermé>"), second)))
    assert "Gilet &lt;fermé&gt;" in editor(dashboard, "Modifier", "Titre 1", "Carte 1").text


def test_the_examples_card_waits_and_its_pictogram_does_not(dashboard, library):
    key, example = library.save_pack(make_pack()), load_pack()
    shown = editor(dashboard, "Modifier", "Titre 1", "Reprendre un pictogramme", "Prendre")
    shown.press("Reprendre une carte")
    field(shown, "Règle").value = 2
    shown.press("Prendre")
    (taken,) = waiting(library.pack_draft(key))
    assert taken.wording == example.rule(3).cards[0].wording and taken.id != example.rule(3).cards[0].id
    played = library.pack(key).rule(1)
    assert (played.picture, played.cards) == (example.rule(1).picture, make_pack().rule(1).cards)


def test_a_copy_of_the_example_is_hers_when_she_says_so(dashboard, store, library):
    shown = editor(dashboard, "Copier et adapter")
    field(shown, "Entreprise ou dépôt (facultatif)").value = "Cars du Nord"
    shown.press("Terminer")
    ((key, pack),) = library.own_packs().items()
    assert pack.example and "Le texte des règles 1, 2" in shown.text
    field(shown, "Titre du contenu").value = "Nos règles"
    shown.press("Oui, tout est relu")
    assert (library.pack(key).example, library.pack(key).title) == (False, "Nos règles")
    assert selected(store, library) == key


def test_the_examples_cards_can_wait_once_the_rules_are_hers(dashboard, library):
    borrowed = load_pack().rule(1).cards[0].question
    key = library.save_pack(replace(with_first_card(make_pack(), question=borrowed), example=True))
    shown = editor(dashboard, "Modifier")
    field(shown, "Titre du contenu").value = "Nos règles"
    shown.press("Terminer")
    shown.press("ces cartes sont à relire")
    assert [card.question for card in waiting(library.pack_draft(key))] == [borrowed]
    assert not library.pack(key).example


def test_a_pack_is_selected_as_soon_as_it_is_finished(dashboard, store, library):
    key = library.save_pack(with_first_card(make_pack(), question=""))
    shown = editor(dashboard, "Modifier")
    assert selected(store, library) != key
    field(shown, "Question").value = "Que faites-vous ?"
    assert selected(store, library) == field(dashboard(tab="printing"), "Contenu").value == key


def test_a_draft_does_not_displace_her_pack(dashboard, store, library):
    remember_pack(store, hers := library.save_pack(replace(make_pack(), id="z", title="Zèbre")))
    library.save_pack(replace(with_first_card(make_pack(), question=""), title="Abeille"))
    editor(dashboard, "Modifier", "Terminer")
    assert selected(store, library) == hers


def test_the_pack_in_force_stays_selected(dashboard, store, library):
    official = library.save_pack(replace(make_pack(), id="z", title="Zèbre"))
    publish(library, official, date(2026, 9, 21), in_force=True)
    key = library.save_pack(replace(make_pack(), title="Abeille"))
    editor(dashboard, "Modifier", "Terminer")
    assert stored_choices(store).get("pack") != key


@pytest.mark.parametrize("last", ["Tout cela", "Les 2 premiers"])
def test_the_editor_says_whether_choices_are_shuffled(dashboard, library, last):
    key = library.save_pack(with_first_card(make_pack(), choices=("Gilet", "Gants", last), answer=last))
    shown = editor(dashboard, "Modifier", "Titre 1", "Carte 1")
    assert "seront mélangés" in shown.text
    field(shown, "Garder cet ordre : ne pas mélanger les choix").value = True
    assert "resteront dans cet ordre" in shown.text and "seront mélangés" not in shown.text
    assert not library.pack(key).rule(1).cards[0].reorderable


def test_a_long_card_is_warned_of_and_still_played(dashboard, library):
    key = library.save_pack(with_first_card(make_pack(), explanation="mot " * 90 + "fin"))
    assert "Trop long pour la salle" in editor(dashboard, "Modifier", "Titre 1", "Carte 1").text
    assert not library.caveat(key)
    card = Card("c", "q" * 280, "a" * 40, ("a" * 40, "b" * 40), "e" * 200)
    assert not length_warnings(card)
    asked, answered = length_warnings(replace(card, picture=Picture("image/png", b"")))
    assert "360 caractères, pour 340" in asked and "240 caractères, pour 220" in answered


def test_no_two_packs_or_boards_bear_one_name(store, library):
    for name in ("a", "b"):
        library.save_pack(replace(make_pack(), id=name, title="Nos règles"))
        library.save_board(replace(make_board("?12xz" * 2), name="Atelier"))
    assert [label for label, _key in PackChoice(library, {}).options][-2:] == ["Nos règles", "Nos règles (2)"]
    assert [entry.title for entry in library.boards()][-2:] == ["Atelier", "Atelier (2)"]
    assert told_apart(["A", "a", "A (2)"]) == ["A", "a (3)", "A (2)"]


def test_a_refused_card_goes_and_the_next_to_review_opens_with_its_reason(dashboard, library):
    first, second = with_first_card(make_pack(2), to_review=True).rules
    last = replace(second.cards[0], to_review=True, explanation="La raison.")
    key = library.save_pack(replace(make_pack(), rules=(first, replace(second, cards=(last,)))))
    shown = editor(dashboard, "Modifier", "Refuser")
    shown.app.window.shell._handle_custom_msg({"type": "confirmed"}, [])
    assert waiting(library.pack_draft(key)) == [last] and "<p>La raison.</p>" in shown.text


def test_an_imported_pack_is_selected(dashboard, store, library):
    page = Page(dashboard(tab="packs").app.window, widgets.column(), lambda: None, lambda _key: None)
    offer(page, "regles.xlsx", make_pack())
    assert library.pack(selected(store, library)) == make_pack()
