"""The keyboard, the clicker, and clicks that were not meant."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import eventually, on_screen, on_screen_now, status
from tests.browser.harness import button, press, settle
from tests.support import make_board, make_pack

# On whatever is then at the same spot. Timed inside the page: a loaded machine must not stretch it.
CLICK_TWICE = """async (button, milliseconds) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  const start = performance.now();
  button.click();
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  if (performance.now() - start > milliseconds + 100) return;
  document.elementFromPoint(x + width / 2, y + height / 2).click();
}"""


def strike(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def test_a_whole_game_with_the_two_keys_of_a_clicker(visit, store):
    on_screen(store, pack=make_pack(2))
    page = visit()
    expect(button(page, "Lancer le dé")).to_be_visible()
    strike(page, "PageDown", "PageUp", "PageUp", "PageDown", "PageDown")  # roll, the second choice, reveal
    for cards_played in (2, 1):
        strike(page, "PageDown", "PageUp", "PageDown", "PageDown")  # roll, the first choice, reveal
        strike(page, *["PageDown"] * (cards_played + 1))  # each card, then the rule
    expect(page.locator(".rd-podium")).to_contain_text("Toutes les règles sont découvertes")
    strike(page, "PageDown", *["PageUp", "PageDown", "PageDown", "PageDown"] * 2)  # the closing round
    assert len(on_screen_now(store).game.debrief.closing) == 2
    with page.expect_download():
        strike(page, "PageDown", "PageDown")  # booklets, export
    strike(page, "PageDown")
    expect(button(page, "Commencer la partie")).to_be_visible()
    (played,) = store.session_ids()
    strike(page, "PageDown")
    eventually(page, lambda: len(store.session_ids()) == 2)
    press(page, "Accueil")
    assert store.session_ids() == [played]


def test_next_never_gives_an_answer_and_a_clicker_corrects_one_team(visit, store):
    on_screen(store, everyone_answers=True).roll(1)
    page = visit()
    strike(page, *["PageDown"] * 3)
    assert on_screen_now(store).game.pending_responses == ()
    strike(page, "PageUp", "PageDown")  # A for all
    strike(
        page, "PageUp", "PageUp", "PageDown", "PageUp", "PageUp", "PageDown"
    )  # the second team, then its B
    strike(page, "PageDown")
    game = on_screen_now(store).game
    assert [each.choice for each in game.responses(game.answers[0])] == [0, 1]


def test_a_slow_double_click_skips_no_explanation_and_shows_that_it_was_dropped(visit, store):
    session = on_screen(store)
    session.roll(1)
    session.respond(0, choice=0)
    page = visit()
    page.evaluate("() => { window.signs = 0; Element.prototype.animate = () => (signs += 1); }")
    button(page, "Révéler").evaluate(CLICK_TWICE, 850)
    settle(page)
    expect(page.locator(".rd-answer")).to_be_visible()
    before = page.evaluate("signs")
    page.evaluate("document.querySelector('.rd').dataset.heldUntil = Infinity")
    strike(page, "PageDown")
    assert page.evaluate("signs") == before + 1
    expect(page.locator(".rd-answer")).to_be_visible()


def test_the_keys_that_the_help_lists(visit, store):
    on_screen(store)
    page = visit()
    expect(button(page, "Lancer le dé")).to_be_visible()
    press(page, "Aide et touches")
    press(page, "Fermer")
    assert page.evaluate("document.activeElement === document.body")  # or "next" would open it again
    strike(page, "?")
    expect(page.get_by_role("dialog")).to_contain_text("Clavier et télécommande")
    strike(page, "Escape", "Digit3", "n", "z", "Digit3", "Enter", "Space", "r")
    press(page, "Oui, l’afficher")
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
    button(page, "Lancer le dé").evaluate(CLICK_TWICE, 490)
    settle(page)
    assert len(on_screen_now(store).game.moves) == 1
    button(page, "Lancer le dé").dblclick()
    settle(page)
    assert len(on_screen_now(store).game.moves) == 2
    button(page, "+ 1 min").dblclick()  # and the held key below must not press it again
    settle(page)
    for _ in range(8):
        page.keyboard.down("Space")
        page.wait_for_timeout(120)
    page.keyboard.up("Space")
    settle(page)
    assert len(on_screen_now(store).game.moves) == 3
    expect(status(page)).to_contain_text("Rouges, à vous de lancer")


@pytest.mark.parametrize(("motion", "milliseconds"), [("reduce", 850), ("no-preference", 1100)])
def test_no_verdict_is_taken_before_the_card_can_be_seen(visit, store, motion, milliseconds):
    on_screen(store)
    session = on_screen_now(store)
    page = visit()
    page.emulate_media(reduced_motion=motion)
    button(page, "6", exact=True).evaluate(CLICK_TWICE, milliseconds)
    settle(page)
    session.refresh()
    assert (len(session.game.moves), session.game.answers) == (1, ())
    press(page, "Annuler")
    button(page, "Lancer le dé").evaluate(CLICK_TWICE, 450)
    settle(page)
    session.refresh()
    assert (len(session.game.moves), session.game.answers) == (1, ())


def test_a_press_that_began_before_time_ran_out_is_dropped(visit, store):
    session = on_screen(store, board=make_board("z" * 70))
    session.roll(1)
    page = visit()
    button(page, "Lancer le dé").hover()
    page.mouse.down()
    session.restore_clock(0.01)
    expect(page.locator(".rd-podium")).to_be_visible()
    page.mouse.up()
    settle(page)
    expect(page.locator(".rd-podium")).to_be_visible()


def test_a_click_just_after_the_screen_changed_by_itself_is_dropped(visit, store):
    session = on_screen(store, board=make_board("z" * 70))
    session.roll(1)
    page = visit()
    page.locator(".rd-bar").evaluate(
        "bar => new MutationObserver(() => bar.lastChild.click()).observe(bar, {childList: true})"
    )
    session.restore_clock(0.01)
    expect(page.locator(".rd-podium")).to_be_visible()
    settle(page)
    expect(page.locator(".rd-podium")).to_be_visible()


def test_a_clickers_blank_screen_and_start_keys_do_nothing(visit, store):
    on_screen(store).roll(1)
    page = visit()
    expect(button(page, "Bonne réponse")).to_be_visible()
    page.evaluate("addEventListener('keydown', event => window.prevented = event.defaultPrevented)")
    strike(page, "b", "B", ".", "w")
    assert page.evaluate("document.activeElement === document.body")
    for key in ("F5", "Shift+F5"):
        strike(page, key)
        assert page.evaluate("prevented")
    assert on_screen_now(store).game.answers == ()
