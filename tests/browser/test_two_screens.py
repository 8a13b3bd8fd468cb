"""What each window is told, down to the websocket frames."""

import time

from playwright.sync_api import expect

from reglesdor.ui.play.showing import Showing, Step
from tests.browser.games import (
    eventually,
    on_screen,
    on_screen_now,
    overhear,
    secret_pack,
    secrets_in,
    status,
)
from tests.browser.harness import button, open_projector, press, ready, settle
from tests.support import FakeClock, make_board


def test_one_window_gets_no_secret_before_its_time(server, context, store):
    on_screen(store, pack=secret_pack())
    page = context.new_page()
    heard = overhear(page)
    page.goto(server.url)
    press(ready(page), "Lancer le dé")
    missed = on_screen_now(store).game.card
    press(page, "Mauvaise réponse")
    press(page, "Lancer le dé")
    assert missed.question in heard()
    assert secrets_in(heard() + page.content()) == set()

    card = on_screen_now(store).game.card
    press(page, "Voir la réponse")
    assert secrets_in(heard()) == set()
    press(page, "Oui, l’afficher")
    assert secrets_in(heard()) == {card.answer, card.explanation}
    press(page, "Bonne réponse")
    press(page, "Continuer")
    press(page, "Continuer")
    held = {missed.answer, missed.explanation}
    assert secrets_in(heard()) == {card.answer, card.explanation, "TITLE1", "LESSON1", *held}


def test_the_projector_follows_without_secrets_controls_or_writes(visit, store):
    on_screen(store, pack=secret_pack()).roll(1)
    card = on_screen_now(store).game.card
    console = visit()
    room = open_projector(console)
    expect(console.locator(".rd-notes")).to_contain_text(card.answer)
    expect(console.locator(".rd-notes")).to_contain_text("POINT1")
    expect(console.locator(".rd-history")).to_contain_text("Bleus : 1 au dé")

    heard, version = overhear(room), store.outside_version()
    room.reload()
    expect(ready(room).locator(".rd-question")).to_have_text(card.question)
    expect(room.get_by_role("button")).to_have_count(0)
    assert store.outside_version() == version
    room.mouse.click(300, 300)
    room.wait_for_function("document.fullscreenElement !== null")

    press(console, "Voir la réponse")
    press(console, "Oui, l’afficher")
    press(console, "Mauvaise réponse")
    expect(status(room)).to_contain_text("mauvaise réponse")
    room.keyboard.press("PageDown")  # a clicker's keys reach whichever window has the focus
    expect(status(room)).to_contain_text("Rouges, à vous de répondre")
    press(console, "Arrêter")
    press(console, "Oui, arrêter")
    expect(room.locator(".rd-podium")).to_be_visible()
    press(console, "Manche finale")
    expect(status(room)).to_contain_text("Manche finale")
    assert card.question in heard()
    assert secrets_in(heard()) == set()

    press(console, "Finir la manche")
    expect(room.locator(".rd-lesson")).to_contain_text(card.answer)
    press(console, "Continuer")
    expect(room.locator(".rd-booklet")).to_contain_text("LESSON1")
    assert secrets_in(heard()) == {"TITLE1", "LESSON1", card.answer, card.explanation}
    press(console, "Accueil")
    press(console, "Oui, quitter")
    expect(room.locator(".rd-welcome")).to_be_visible()
    press(console, "Commencer la partie")
    expect(room.locator(".rd-team")).to_have_count(4)


def test_the_console_drops_its_secrets_on_request_and_when_the_projector_closes(visit, store):
    on_screen(store, pack=secret_pack()).roll(1)
    console = visit()
    room = open_projector(console)
    press(console, "Masquer les réponses")
    expect(button(console, "Afficher les réponses")).to_be_visible()
    assert secrets_in(console.content()) == set()
    console.reload()
    press(ready(console), "Afficher les réponses")
    room.evaluate(
        "(window.ear = new BroadcastChannel('reglesdor-changed')).onmessage = e => heard = e.data; 0"
    )
    press(console, "+ 1 min")
    room.wait_for_function("window.heard === 'played'")  # or the room would wait for its next poll
    expect(console.locator(".rd-notes")).to_contain_text("ANSWER1")
    room.close()
    expect(console.locator(".rd-notes")).to_be_hidden()
    assert secrets_in(console.content()) == set()


def test_a_debrief_left_open_yesterday_does_not_greet_the_next_group(visit, store):
    yesterday = time.time() - 86_400
    session = on_screen(store, pack=secret_pack(), clock=FakeClock(yesterday))
    session.stop()
    Showing(session.id, Step.DEBRIEF, 1, since=yesterday).write(store)
    page = visit()
    expect(button(page, "Commencer la partie")).to_be_visible()
    press(page, "Plus")
    press(page, "Résultats")
    expect(button(page, "Afficher le rapport")).to_be_visible()
    assert secrets_in(page.content()) == set()


def test_ticks_of_the_closing_round_reach_the_room_only_with_the_answer(visit, store):
    on_screen(store, pack=secret_pack()).stop()
    console = visit()
    room = open_projector(console)
    press(console, "Manche finale")
    expect(status(room)).to_contain_text("Manche finale")
    expect(room.get_by_alt_text("Plateau de jeu")).to_be_visible()
    before = room.locator(".rd-field-of-play").inner_html()
    press(console, "Toutes ont répondu")
    press(console, "Bleus : faux")
    press(console, "Rouges : juste")
    settle(room)
    assert room.locator(".rd-field-of-play").inner_html() == before
    press(console, "Révéler")
    expect(room.locator(".rd-answer")).to_be_visible()
    expect(room.locator('li[data-mark="✓"]')).to_contain_text("Rouges")
    expect(room.locator('li[data-mark="✕"]')).to_contain_text("Bleus")


def test_a_new_tab_becomes_the_console_once_the_old_one_is_closed(visit, context, store):
    on_screen(store, pack=secret_pack())
    old = visit(context.new_page())
    room = open_projector(old)
    new = visit()
    room.keyboard.press("PageDown")
    expect(status(new)).to_contain_text("à vous de répondre")
    assert secrets_in(new.content()) == set()
    old.close()
    expect(new.locator(".rd-notes")).to_contain_text("ANSWER1")
    settle(new)
    room.keyboard.press("o")
    expect(status(room)).to_contain_text("bonne réponse")


MINIMISED = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  for (let id = 0; id < 10000; id += 1) clearInterval(id);
  window.requestAnimationFrame = () => {};
  window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { tones += 1; start.call(this, at); };
}"""


def test_a_minimised_console_still_sounds_and_ends_the_game_on_time(visit, store):
    session = on_screen(store, board=make_board("z" * 70))
    session.roll(1)
    console = visit()
    room = open_projector(console)
    console.evaluate(MINIMISED)
    room.keyboard.press("PageDown")
    eventually(room, lambda: console.evaluate("tones") > 0)
    session.refresh()
    session.restore_clock(6)  # longer than the kernel trusts a silent page
    expect(room.locator(".rd-podium")).to_be_visible()
