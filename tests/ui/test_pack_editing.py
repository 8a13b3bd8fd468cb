"""The screens say what is played, and give back what was replaced."""

from dataclasses import replace

import pytest

from reglesdor.content.formats.sheet_writer import write_workbook
from reglesdor.content.library import Library
from reglesdor.store import Setting
from tests.content.content_support import illustrated, with_first_card
from tests.support import make_board, make_pack


@pytest.fixture
def screen(dashboard):
    return dashboard


@pytest.fixture
def library(store):
    return Library(store.folder)


def field(shown, label):
    return next(each for each in shown.widgets() if getattr(each, "description", "") == label)


@pytest.mark.parametrize("tab", ["setup", "packs", "printing"])
def test_a_card_that_is_not_played_is_named(screen, store, library, tab):
    store.set_setting(Setting.SETUP, {"pack": library.save_pack(with_first_card(make_pack(), answer=""))})
    assert "sans ce qui reste à compléter : carte 1 de la règle 1" in screen(tab=tab).text.replace(
        "\xa0", " "
    )


@pytest.mark.parametrize("tab", ["setup", "printing"])
def test_a_remembered_pack_or_board_that_is_damaged_or_gone_is_said(screen, store, library, tab):
    key = library.save_pack(make_pack())
    (store.folder / "packs" / f"{key}.reglesdor").write_bytes(b"PK")
    store.set_setting(Setting.SETUP, {"pack": key, "board": "parti"})
    text = screen(tab=tab).text
    assert "est illisible" in text and "plateau choisi la dernière fois n’est plus" in text


@pytest.mark.parametrize("tab", ["packs", "printing"])
def test_a_rule_without_its_explanation_is_said(screen, store, library, tab):
    first, second = make_pack(2).rules
    key = library.save_pack(replace(make_pack(), rules=(first, replace(second, explanation=""))))
    store.set_setting(Setting.SETUP, {"pack": key})
    text = screen(tab=tab).text
    assert "La règle 2 n’a pas d’explication" in text and "Prêt à jouer" not in text


def test_choices_outlive_a_switch_to_open_and_a_visit_to_another_card(screen, library):
    key, shown = library.save_pack(make_pack()), screen(tab="packs")
    for label in ("Modifier", "Titre 1", "Carte 1"):
        shown.press(label)
    field(shown, "Type de carte").value = "open"
    field(shown, "Réponse attendue").value = "Libre"
    shown.press("Carte 2")
    assert library.pack(key) == with_first_card(make_pack(), choices=(), answer="Libre")
    shown.press("Carte 1")
    field(shown, "Type de carte").value = "choice"
    shown.press("Terminer")
    assert library.pack_draft(key) == make_pack()


def test_a_deleted_pack_and_board_are_brought_back_from_their_tabs(screen, library):
    library.delete_pack(pack := library.save_pack(make_pack()))
    library.delete_board(board := library.save_board(squares := make_board("?12xz" * 2)))
    for tab in ("packs", "boards"):
        shown = screen(tab=tab)
        shown.press("Versions précédentes")
        assert "Supprimé le" in shown.text
        shown.press("Rétablir")
    assert (library.pack(pack), library.board(board).squares) == (make_pack(), squares.squares)


@pytest.mark.parametrize("rescue", [False, True])
def test_an_older_workbook_shows_the_photo_that_it_would_lose_and_can_keep_it(screen, library, rescue):
    workbook = write_workbook(corrected := with_first_card(make_pack(), answer="Pire 1.1"))
    key, shown = library.save_pack(illustrated(make_pack())), screen(tab="packs")
    picker = next(each for each in shown.widgets() if "rd-upload" in each._dom_classes)
    picker._handle_custom_msg({"names": ["essai.xlsx"], "problem": ""}, [memoryview(workbook)])
    task, future = shown.jobs[0]
    future.set_result(task())
    shown.wait()
    shown.press("importer")
    field(shown, "Garder mes images et mes explications là où ce fichier n’en a pas").value = rescue
    assert "Pire 1.1" in shown.text and ("<img" in shown.text) != rescue
    shown.press("Remplacer")
    assert library.pack(key) == (illustrated(corrected) if rescue else corrected)
    shown.press("Versions précédentes")
    shown.press("Rétablir")
    assert library.pack(key) == illustrated(make_pack())


def test_a_rule_s_shape_and_a_fixed_order_are_saved_as_typed(screen, library):
    key, shown = library.save_pack(make_pack()), screen(tab="packs")
    shown.press("Modifier")
    shown.press("Titre 1")
    field(shown, "Points clés à projeter, un par ligne, 5 au plus").value = "• Je regarde\n\nJe ralentis"
    field(shown, "Explication du livret, à lire au groupe").value = "Avant :\n\n•\tles feux"
    assert "<li>Je regarde</li>" in shown.text and "<li>les feux</li>" in shown.text
    shown.press("Carte 1")
    field(shown, "Garder cet ordre : ne pas mélanger les choix").value = True
    shown.press("Terminer")
    rule = library.pack(key).rule(1)
    assert (rule.key_points, rule.explanation) == (("Je regarde", "Je ralentis"), "Avant :\n- les feux")
    assert rule.cards[0].fixed_order


@pytest.mark.parametrize("way", [("Coller un livret", "Trouver les règles"), ("Créer le contenu",)])
def test_a_pasted_booklet_is_shown_before_it_is_saved(screen, library, way):
    shown = screen(tab="packs")
    shown.press("Nouveau contenu")
    text = "Je me repose\nJe dors.\nRègle 1 : Gilet <b>\nJe le porte.\nRègle 2 : Alerte\nJ’appelle."
    field(shown, "Titres des règles, un par ligne").value = text
    for label in way:
        shown.press(label)
    assert "2 règles · 0 point clé · 2 lignes de côté" in shown.text and not library.own_packs()
    shown.press("Créer le contenu")
    (pack,) = library.own_packs().values()
    assert [(rule.title, rule.explanation) for rule in pack.rules] == [
        ("Gilet <b>", "Je le porte."),
        ("Alerte", "J’appelle."),
    ]
