"""Every team answers, with a real mouse and keyboard."""

from playwright.sync_api import expect

from tests.browser.games import LONG_NAMES, longest_pack, on_screen, on_screen_now, secret_pack
from tests.browser.harness import answer_card, button, open_projector, press, settle
from tests.browser.test_look import assert_accessible, assert_fits
from tests.support import TEAMS


def choices(store):
    return {each.seat: each.choice for each in on_screen_now(store).game.pending_responses}


def test_quick_clicks_and_keys_all_count_and_the_room_sees_the_count(visit, store):
    on_screen(store, TEAMS, everyone_answers=True).roll(1)
    console = visit()
    room = open_projector(console)
    settle(console)
    button(console, "3-2-1").click()
    expect(room.locator(".rd-counting")).to_be_visible()
    cells = [button(console, name).bounding_box() for name in ("Rouges : A", "Rouges : B", "Verts : C")]
    for count, cell in enumerate(cells, 1):
        console.mouse.move(cell["x"] + 9, cell["y"] + 9)
        console.mouse.down(click_count=count)
        console.wait_for_timeout(60)  # the answer to the click before arrives under the finger
        console.mouse.up(click_count=count)
    settle(console)
    assert choices(store) == {1: 1, 2: 2}
    # O and N mean nothing on this card: they must note nothing.
    for key in ("e", "e", "o", "n", "Digit3", "Digit0", "Digit1"):
        console.keyboard.press(key)
    settle(console)
    assert choices(store) == {1: 2, 3: 0}
    for key in ("Digit1", "Enter"):  # past the last team, a key notes those that are left
        console.keyboard.press(key)
        settle(console)
    expect(room.locator(".rd-lesson")).to_contain_text("Jaunes")
    assert on_screen_now(store).game.scores == (5, 0, 0, 0)


def test_the_grid_fits_with_the_longest_texts_and_cuts_no_name(visit, store):
    session = on_screen(store, LONG_NAMES, pack=longest_pack(), everyone_answers=True)
    session.roll(1)
    page = visit()
    assert_fits(page)
    assert_accessible(page)
    for seat, name in enumerate(LONG_NAMES):
        label = page.locator(".rd-grid-label").nth(seat)
        expect(label).to_have_text(name)
        assert label.evaluate(
            "e => e.scrollWidth <= e.clientWidth && e.offsetHeight <= e.parentNode.offsetHeight + 2"
        )
    answer_card(page)
    press(page, "Annuler")
    expect(page.locator('.rd-tick[aria-pressed="true"]')).to_have_count(4)


def test_with_one_window_the_other_teams_verdicts_are_typed(visit, store):
    on_screen(store, TEAMS, pack=secret_pack(), everyone_answers=True).roll(1)
    page = visit()
    press(page, "Toutes ont répondu")
    press(page, "Bleus : faux")
    page.locator(".rd-by-key").first.click()
    settle(page)
    assert len(on_screen_now(store).game.pending_responses) == 1
    for key in "on":
        page.keyboard.press(key)
        settle(page)
    noted = {each.seat: each.correct for each in on_screen_now(store).game.pending_responses}
    assert noted == {0: False, 1: True, 2: False}
    expect(page.locator(".rd-by-key:visible")).to_have_count(3)
