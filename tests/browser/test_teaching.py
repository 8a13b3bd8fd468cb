"""The moment that teaches, as the back of the room sees it."""

from playwright.sync_api import expect

from reglesdor import load_pack
from tests.browser.games import on_screen
from tests.browser.harness import open_projector, press, settle
from tests.support import TEAMS

SIZES = "lines => lines.map(line => parseFloat(getComputedStyle(line).fontSize))"


def test_every_example_rule_is_read_at_28_pixels_beside_its_played_cards(store, visit):
    session = on_screen(store, TEAMS, pack=load_pack(), everyone_answers=True)
    page = visit()
    for rule in session.game.pack.rules:
        for correct in ((True,), (False, True), (False, False, False))[rule.number % 3]:
            session.roll(1)
            session.answer(correct)
        expect(page.locator(".rd-booklet h2")).to_have_text(rule.title)
        assert min(page.locator(".rd-key-points li").evaluate_all(SIZES)) >= 28, rule.title
        if rule.number == 1:
            expect(page.locator(".rd-booklet .rd-full-text")).to_be_hidden()
            page.get_by_text("Lire le texte complet").click()
            expect(page.locator(".rd-booklet .rd-full-text")).to_be_visible()
        session.proceed()


def test_played_cards_and_the_full_text_are_enlarged_on_the_projector_too(store, visit):
    session = on_screen(store, TEAMS, pack=load_pack(), everyone_answers=True)
    for _card in range(3):
        session.roll(1)
        session.answer(False)
    console = visit()
    room = open_projector(console)
    labels = ("Agrandir", "Carte suivante", "Carte suivante")
    for label, answer in zip(labels, session.game.answers, strict=True):
        press(console, label)
        shown = room.locator(".rd-recall:visible")
        expect(shown).to_have_text([answer.card.question])
        assert min(shown.evaluate_all(SIZES)) >= 22
    press(console, "Revenir à la règle")
    expect(room.locator(".rd-key-points")).to_be_visible()

    press(console, "Lire le texte complet")
    expect(room.locator(".rd-full-text")).to_be_visible()
    room.keyboard.press("PageDown")  # it closes the text, and does not leave the rule
    for page in (console, room):
        expect(page.locator(".rd-booklet .rd-full-text")).to_be_hidden()
        settle(page)
        expect(page.locator(".rd-key-points")).to_be_visible()
