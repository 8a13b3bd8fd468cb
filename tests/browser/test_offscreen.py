"""A game on cardboard and a welcome, with a mouse, a clicker and a reload."""

from playwright.sync_api import expect

from reglesdor import Session
from tests.browser.harness import button, press, ready, settle


def test_the_cardboard_form_fits_one_screen_outlives_a_reload_and_saves_once(store, visit):
    page = visit(tab="history")
    press(page, "Noter une séance")
    for field, points in zip(page.get_by_label("Points").all(), ("12 pts", "-3", "0", "7"), strict=True):
        field.fill(points)
    press(page, "Tout cocher")
    page.reload()
    save = button(ready(page), "Enregistrer la séance")
    expect(save).to_be_in_viewport(ratio=1)
    save.dblclick(delay=150)
    expect(page.get_by_text("8 règles abordées")).to_be_visible()
    assert [Session.open(store, each).game.scores for each in store.session_ids()] == [(12, -3, 0, 7)]


def test_a_welcome_fills_the_window_follows_the_clicker_and_outlives_a_reload(store, visit):
    page = visit(tab="welcome")
    press(page, "Commencer l’accueil")
    expect(page.locator(".rd-question")).to_be_in_viewport(ratio=1)
    expect(page.locator(".rd-footer")).to_be_hidden()
    button(page, "Voir la réponse").dblclick(delay=150)
    settle(page)
    page.reload()
    expect(ready(page).locator(".rd-answer")).to_be_in_viewport(ratio=1)
    page.keyboard.press("PageDown")
    expect(page.locator(".rd-key-points")).to_be_in_viewport(ratio=1)
    settle(page)
    press(page, "Continuer : règle expliquée")
    press(page, "Arrêter")
    press(page, "Oui, arrêter")
    press(page, "Terminer")
    (game,) = (Session.open(store, each).game for each in store.session_ids())
    assert [rule.number for rule in game.rules if game.explained(rule.number)] == [1]
