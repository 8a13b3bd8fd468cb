"""The keyboard, the clicker, and clicks that were not meant."""

from playwright.sync_api import expect

from tests.browser.games import eventually, on_screen, on_screen_now, status
from tests.browser.harness import button, settle
from tests.support import make_board, make_pack


def strike(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def test_a_whole_game_with_the_two_keys_of_a_clicker(visit, store):
    on_screen(store, pack=make_pack(2))
    page = visit()
    expect(button(page, "Lancer le dé")).to_be_visible()
    strike(page, "PageDown", "PageUp", "PageUp", "PageDown")  # roll, then the second choice
    strike(page, *["PageDown"] * 4 * 2)  # twice: roll, aim at the first choice, take it, go on
    expect(page.locator(".rd-podium")).to_contain_text("Toutes les règles sont découvertes")
    strike(page, *["PageDown"] * 4)  # debrief, its one rule, booklets, next group
    expect(button(page, "Commencer la partie")).to_be_visible()
    (played,) = store.session_ids()
    strike(page, "PageDown")
    eventually(page, lambda: len(store.session_ids()) == 2)
    assert on_screen_now(store).id != played


def test_the_keys_that_the_help_lists(visit, store):
    on_screen(store)
    page = visit()
    expect(button(page, "Lancer le dé")).to_be_visible()
    strike(page, "?")
    expect(page.get_by_role("dialog")).to_contain_text("Clavier et télécommande")
    strike(page, "Escape", "Digit3", "n", "z", "c", "Enter", "Space", "r")
    expect(page.locator(".rd-expected")).to_be_visible()
    strike(page, "o", "+", "m", "p")
    expect(button(page, "Couper le son")).to_have_attribute("aria-pressed", "true")
    game = on_screen_now(store).game
    assert game.moves[0].die == 3
    assert [(answer.correct, answer.choice) for answer in game.answers] == [(False, 2), (True, None)]
    assert (game.paused, game.clock.allowed) == (True, 16 * 60)


def test_a_double_click_or_a_held_key_acts_once(visit, store):
    on_screen(store, board=make_board("z" * 70))
    page = visit()
    # Timed inside the page: a loaded machine must not stretch it into two clicks.
    button(page, "Lancer le dé").evaluate(
        "b => { b.click(); return new Promise(r => setTimeout(() => r(b.click()), 300)); }"
    )
    settle(page)
    assert len(on_screen_now(store).game.moves) == 1
    button(page, "Lancer le dé").dblclick()
    settle(page)
    assert len(on_screen_now(store).game.moves) == 2
    for _ in range(8):
        page.keyboard.down("Space")
        page.wait_for_timeout(120)
    page.keyboard.up("Space")
    settle(page)
    assert len(on_screen_now(store).game.moves) == 3
    expect(status(page)).to_contain_text("Rouges, à vous de lancer")
