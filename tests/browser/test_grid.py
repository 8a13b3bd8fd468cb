"""Every team answers, with a real mouse and keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import LONG_NAMES, longest_pack, on_screen, on_screen_now, secret_pack
from tests.browser.harness import answer_card, button, open_projector, press, settle
from tests.browser.test_hands import strike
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


def test_the_grid_fits_with_the_longest_texts_and_keeps_names_readable(visit, store):
    session = on_screen(store, LONG_NAMES, pack=longest_pack(), everyone_answers=True)
    session.roll(1)
    page = visit()
    assert_fits(page)
    assert_accessible(page)
    page.set_viewport_size({"width": 1280, "height": 720})
    for seat, name in enumerate(LONG_NAMES):
        label = page.locator(".rd-grid-label").nth(seat)
        expect(label).to_have_text(name)
        assert label.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 18
        assert label.evaluate("e => e.offsetWidth > 100 && e.offsetHeight <= e.parentNode.offsetHeight")
    answer_card(page)
    press(page, "Annuler")
    expect(page.locator('.rd-tick[aria-pressed="true"]')).to_have_count(4)


def verdicts(store):
    return {each.seat: each.correct for each in on_screen_now(store).game.pending_responses}


@pytest.fixture
def open_card(visit, store):
    """With one window, once every team has spoken."""
    on_screen(store, TEAMS, pack=secret_pack(), everyone_answers=True).roll(1)
    page = visit()
    press(page, "Toutes ont répondu")
    return page


def seen_by_the_room(page):
    """Where the ring is, and what the grid, the card and the buttons hold."""
    return page.evaluate("""() => JSON.stringify([
      document.activeElement.getBoundingClientRect(),
      ...[".rd-grid", ".rd-panel", ".rd-bar"].map((region) => document.querySelector(region).innerHTML),
    ])""")


def test_a_clicker_notes_either_verdict_through_the_same_screens(open_card, store):
    page, films = open_card, []
    strike(page, "o")
    for last_key, verdict in (("PageUp", False), ("PageDown", True)):
        films.append([])
        for key in ("PageUp", "PageUp", "PageUp", "PageDown", last_key):  # to the second team, and into it
            strike(page, key)
            films[-1].append(seen_by_the_room(page))
        assert verdicts(store) == {0: True, 1: verdict, 2: True, 3: True}
    assert films[0] == films[1] and len(set(films[0])) == 5


def test_a_clicker_goes_first_to_the_teams_not_yet_noted(open_card, store):
    strike(open_card, "PageUp", "PageUp", "PageDown", "PageUp")  # past « Toutes », the first team is wrong
    strike(open_card, "PageUp", "PageDown", "PageDown")
    assert verdicts(store) == {0: False, 1: True}


def test_the_mouse_notes_either_verdict_on_the_same_spot(open_card, store):
    page, screens = open_card, []
    assert_fits(page)
    assert_accessible(page)
    page.set_viewport_size({"width": 1280, "height": 720})
    everyone, playing = page.locator(".rd-secret").all()[:2]
    everyone.click(button="right")
    for side, verdict in (("left", True), ("right", False)):
        playing.click(button=side)
        settle(page)
        assert verdicts(store) == {0: verdict, 1: False, 2: False, 3: False}
        screens.append(seen_by_the_room(page))
    assert screens[0] == screens[1]


def test_the_keyboard_notes_an_open_card_team_after_team(open_card, store):
    strike(open_card, "e", "n", "o", "Digit0", "n")
    assert verdicts(store) == {0: False, 1: True, 3: False}
