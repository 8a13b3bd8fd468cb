"""From a booklet to a pack's rules."""

from playwright.sync_api import expect

from tests.browser.harness import button
from tests.browser.test_packs import field, only_pack, upload
from tests.content.test_booklet import TITLES, saved, word_booklet


def choose(page, line, role):
    page.get_by_role("radiogroup", name=line).first.get_by_label(role).check()


def test_a_word_file_given_to_the_import_button(visit):
    page = visit(tab="packs")
    upload(page, "Livret.docx", saved(word_booklet()))
    choose(page, "Je regarde", "Point clé")
    button(page, "Pareil pour les 2 lignes semblables").dblclick(delay=120)
    expect(page.get_by_text("3 règles · 3 points clés")).to_be_visible()
    button(page, "Créer le contenu").click()
    expect(field(page, "Question")).to_be_visible()
    assert [(rule.title, rule.key_points) for rule in only_pack().rules] == [
        (title, ("Je regarde",)) for title in TITLES
    ]


def test_a_pasted_booklet_waits_for_its_answers(visit):
    page = visit(tab="packs")
    button(page, "Nouveau contenu").click()
    button(page, "Coller un livret entier").click()
    text = "GILET <B>\nMon équi-\npement.\nCars Bleus\nALERTE\nJ’appelle.\nCars Bleus"
    field(page, "Texte du livret").fill(text)
    button(page, "Trouver les règles").click()
    choose(page, "GILET <B>", "Titre")
    button(page, "Pareil pour 1 ligne semblable").click()
    expect(page.get_by_text("3 lignes à trancher")).to_be_visible()
    button(page, "Créer le contenu").click()
    expect(page.get_by_text("Tranchez d’abord")).to_be_visible()
    choose(page, "Cars Bleus", "Texte")
    button(page, "Annuler").click()
    expect(page.get_by_text("3 lignes à trancher")).to_be_visible()
    choose(page, "Cars Bleus", "De côté")
    button(page, "équipement.").click()
    button(page, "Créer le contenu").click()
    expect(field(page, "Question")).to_be_visible()
    assert [(rule.title, rule.explanation) for rule in only_pack().rules] == [
        ("GILET <B>", "Mon équipement."),
        ("ALERTE", "J’appelle."),
    ]
