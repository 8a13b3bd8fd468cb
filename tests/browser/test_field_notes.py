"""« Remontée terrain » over the debrief."""

from playwright.sync_api import expect

from reglesdor.ui.play.showing import Showing, Step
from tests.browser.games import on_screen
from tests.browser.harness import button, press, ready


def test_typing_a_note_plays_no_key_and_a_reload_keeps_it(store, visit):
    session, said = on_screen(store), "Zone p 1 + gym ? Quai glissant"
    session.stop()
    Showing(session.id, Step.DEBRIEF, 2).write(store)
    page = visit()
    press(page, "Remontée terrain")
    expect(page.get_by_label("Ce qui a été dit")).to_be_focused()
    expect(button(page, "Enregistrer")).to_be_in_viewport(ratio=1)
    expect(page.locator(".rd-play")).to_be_hidden()  # or Tab would reach its buttons
    page.keyboard.type(said + "\n")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_label(f"({len(said)} caractères")).to_be_visible()
    page.keyboard.press("Escape")
    expect(button(page, "Continuer")).to_be_visible()
    assert [note[1:] for note in store.record(session.id).notes] == [(2, said)]
    assert Showing.read(store).rule == 2 and len(store.events(session.id)) == len(session.log)
    page.reload()
    press(ready(page), "Remontée terrain")
    expect(page.get_by_text("Quai glissant")).to_be_visible()
