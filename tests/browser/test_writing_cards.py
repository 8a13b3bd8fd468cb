"""From the titles of rules to a game, with an assistant's cards."""

from playwright.sync_api import expect

from reglesdor.content.editing import new_pack
from reglesdor.content.library import Library
from tests.browser.harness import button, press
from tests.content.test_assistant import PHONE, markdown


def test_the_request_is_copied_and_each_card_of_the_answer_is_accepted(visit):
    key = Library().save_pack(new_pack("Nos règles", ["Je porte mon gilet", "Je conduis sans téléphone"]))
    page = visit(tab="packs")
    for label in ("Modifier", "Préparer avec un assistant", "Copier la demande"):
        button(page, label).click()
    expect(page.get_by_text("Demande copiée.")).to_be_visible()
    answer = page.get_by_label("2. Collez ici")
    answer.press("ControlOrMeta+V")
    assert "Règle 2 : Je conduis sans téléphone" in answer.input_value()
    answer.fill(markdown(PHONE, ["1", "Il fait <b>chaud ?", *PHONE[2:]]))
    press(page, "Lire la réponse")
    expect(page.get_by_label("Ligne des titres")).to_be_visible()
    expect(page.get_by_label("Accents (encodage)")).to_have_count(0)
    button(page, "Ajouter 2 cartes à relire").click()
    expect(page.locator(".rd-preview")).to_contain_text("<b>chaud")
    button(page, "Accepter cette carte").dblclick()
    expect(page.locator(".rd-preview")).to_contain_text("Il sonne")
    expect(page.get_by_text("Enregistré · 1 carte à relire")).to_be_visible()
    button(page, "Accepter cette carte").click()
    expect(page.get_by_text("prêt à jouer")).to_be_visible()
    assert Library().pack(key).rule(2).cards[0].answer == "Je laisse sonner"


def test_the_search_box_of_a_long_answer_ends_before_the_next_page_button(visit):
    Library().save_pack(new_pack("Nos règles", ["Je porte mon gilet", "Je conduis sans téléphone"]))
    page = visit(tab="packs")
    for label in ("Modifier", "Préparer avec un assistant"):
        press(page, label)
    cards = [[str(1 + n % 2), f"Question {n} ?", *PHONE[2:]] for n in range(36)]
    page.get_by_label("2. Collez ici").fill(markdown(*cards))
    press(page, "Lire la réponse")
    turn = button(page, "Lignes suivantes").bounding_box()
    search = page.get_by_label("Chercher une ligne").bounding_box()
    assert search["x"] + search["width"] <= turn["x"]
