"""The moment that teaches, from the trainer's clicks to the room's screen."""

from playwright.sync_api import expect

from reglesdor import load_pack
from tests.browser.games import on_screen, status
from tests.browser.harness import open_projector, press, settle
from tests.support import TEAMS

BADGE = "field => getComputedStyle(field, '::after').content"


def test_the_projector_shows_each_missed_card_then_the_rule(store, visit):
    session = on_screen(store, TEAMS, pack=load_pack(), everyone_answers=True)
    for _card in range(3):
        session.roll(1)
        session.answer(False)
    console = visit()
    room = open_projector(console)
    for answer in session.game.answers:
        expect(room.locator(".rd-recall")).to_have_text([answer.card.question])
        settle(console)
        console.locator(".rd-bar .rd-main").click()
    expect(room.locator(".rd-booklet h2")).to_have_text(session.game.pack.rule(1).title)
    press(console, "Lire le texte complet")
    expect(room.locator(".rd-booklet .rd-full-text")).to_be_in_viewport(ratio=1)
    press(console, "Revoir la règle")
    expect(room.locator(".rd-key-points")).to_be_visible()


def test_the_pause_badge_covers_the_board_but_never_a_card(store, visit):
    session = on_screen(store, TEAMS)
    session.roll(1)
    session.pause()
    page = visit()
    expect(status(page)).to_contain_text("pause")
    field = page.locator(".rd-field-of-play")
    assert field.evaluate(BADGE) == "none"
    page.locator(".rd-panel").evaluate("panel => panel.replaceChildren()")
    assert "Pause" in field.evaluate(BADGE)


def test_the_status_line_waits_for_the_pawn(store, visit):
    on_screen(store, TEAMS)
    page = visit()
    page.emulate_media(reduced_motion="no-preference")
    animations = page.context.new_cdp_session(page)
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0})  # a busy machine would miss the moment
    page.locator(".rd-bar .rd-main").click()
    expect(status(page)).to_have_css("opacity", "0")
    animations.send("Animation.setPlaybackRate", {"playbackRate": 1})
    expect(status(page)).to_have_css("opacity", "1")
