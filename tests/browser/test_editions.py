"""An edition that arrives while set-up is open."""

from playwright.sync_api import expect

from reglesdor import Session
from reglesdor.content.editions import Editions
from tests.browser.harness import button
from tests.content.test_editions import DAY, revised
from tests.support import make_pack


def test_the_menu_shows_the_edition_that_will_be_played(visit, store):
    Editions().publish(make_pack(), DAY)
    page = visit()
    chosen = page.get_by_label("Règles et cartes").locator("option:checked")
    expect(chosen).to_contain_text("Édition 1")
    second = Editions().publish(revised(make_pack()), DAY)
    expect(chosen).to_contain_text("Édition 2", timeout=20_000)
    expect(page.locator(".rd-standing")).to_contain_text("Nouveau : édition 2")
    button(page, "Commencer la partie").click()
    expect(button(page, "Lancer le dé")).to_be_visible()
    assert Session.open(store, store.session_ids()[0]).game.pack == second
