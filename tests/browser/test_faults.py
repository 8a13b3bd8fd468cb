"""Whatever happens to the page, the kernel, the server or the clock, the game goes on."""

import os
import time

from playwright.sync_api import expect

from reglesdor import Session
from reglesdor.ui.play.showing import Showing, Step
from tests.browser.games import eventually, on_screen, on_screen_now, overhear, scores, seconds_shown, status
from tests.browser.harness import CHECKOUT, Server, button, press, ready, settle
from tests.support import TEAMS, FakeClock, make_board, make_pack, rewrite_events

SHIFTED_CLOCK = """
import pathlib, time
real, shift = time.time, pathlib.Path(__file__).with_name("shifted")
time.time = lambda: real() + sum(int(path.name) for path in shift.iterdir())
"""


def test_a_reload_in_every_phase_changes_nothing_and_leaves_no_kernel(visit, server, store):
    session = Session.start(store, TEAMS[:2], pack=make_pack(), board=make_board())
    Showing(session.id).write(store)
    page = visit()
    steps = [
        (lambda: session.roll(6), "ouverture"),
        (lambda: session.roll(1), "commence !"),
        (lambda: session.roll(2), "répondre"),
        (session.pause, "pause"),
        (lambda: (session.resume(), session.answer(True)), "explique"),
        (session.proceed, "On cherche"),
        (session.stop, "est terminée"),
        (lambda: Showing(session.id, Step.CLOSING, 2).write(store), "Manche finale"),
        (lambda: Showing(session.id, Step.DEBRIEF, 3).write(store), "Débriefing"),
        (lambda: Showing(session.id, Step.WRAP_UP).write(store), "Merci"),
    ]
    regions = page.locator("[data-region]")
    for act, sentence in steps:
        act()
        expect(status(page)).to_contain_text(sentence)
        before = regions.all_inner_texts()
        page.reload()
        expect(ready(page).locator("[data-region]")).to_have_text(before, use_inner_text=True)
        assert session.remaining - 1 <= seconds_shown(page) <= session.remaining + 3
    assert on_screen_now(store).revision == session.revision
    eventually(page, lambda: len(server.kernels()) == 1)


def test_of_two_consoles_acting_at_once_one_wins_and_the_other_catches_up(visit, store):
    on_screen(store, board=make_board("1" * 60))
    pages = [visit(), visit()]
    for page in pages:
        button(page, "Lancer le dé").evaluate(
            "b => { window.go = new BroadcastChannel('go'); go.onmessage = () => b.click(); }"
        )
    pages[0].evaluate("new BroadcastChannel('go').postMessage(1)")
    for page in pages:
        expect(status(page)).to_contain_text("Rouges, à vous de lancer")
        settle(page)
        assert scores(page) == [1, 0]
    assert len(on_screen_now(store).game.moves) == 1


def test_a_killed_kernel_raises_the_banner_and_one_click_resumes(visit, server, store):
    on_screen(store).roll(1)
    page = visit()
    question = page.locator(".rd-question").inner_text()
    server.kernels()[0].kill()
    expect(page.locator(".rd-banner")).to_contain_text("Le jeu ne répond plus")
    with page.expect_navigation():
        button(page, "Reprendre").click()
    expect(ready(page).locator(".rd-question")).to_have_text(question)
    press(page, "Bonne réponse")
    assert scores(page) == [5, 0]


def test_a_killed_server_raises_the_banner_and_both_windows_resume_once_it_is_back(visit, server, store):
    on_screen(store).roll(1)
    page, room = visit(), visit(view="projector")
    press(page, "Bonne réponse")
    server.kill()
    button(page, "Reprendre").click()
    expect(page.locator(".rd-banner")).to_contain_text("Relancez le jeu")
    with room.expect_navigation():
        server.start()
    with page.expect_navigation():
        button(page, "Reprendre").click()
    if button(ready(page), "Reprendre avec").count():  # the server was slow to come back
        press(page, "Reprendre avec")
    press(page, "Continuer")
    press(page, "Continuer")
    expect(status(room)).to_contain_text("On cherche maintenant la règle n° 2")
    assert scores(page) == [5, 0]


def test_time_that_ran_out_while_nothing_was_open_is_offered_back(visit, store):
    clock = FakeClock(time.time() - 3600)
    session = on_screen(store, clock=clock)
    session.roll(1)
    clock.now += 100
    session.answer(False)
    page = visit()
    expect(page.locator(".rd-interrupted")).to_be_visible()
    press(page, "Reprendre avec 13:20")
    expect(button(page, "Lancer le dé")).to_be_visible()
    assert 770 < seconds_shown(page) <= 800


def test_a_reload_after_minutes_on_one_card_shows_the_same_card_and_clock(visit, store):
    session = on_screen(store, clock=FakeClock(time.time() - 170))
    session.roll(1)
    mark = store.folder / "clock.seen"
    mark.touch()  # a page has shown the card until now
    page = visit()
    opened = time.time()
    eventually(page, lambda: mark.stat().st_mtime > opened)
    rewrite_events(store, "at = at - 60")  # the card has now been open for four minutes
    page.reload()
    expect(ready(page).locator(".rd-question")).to_have_text(session.game.card.question)
    assert 600 < seconds_shown(page) <= 670


def test_a_sleep_costs_no_time(visit, server, store):
    on_screen(store).roll(1)
    page = visit()
    (kernel,) = server.kernels()
    kernel.suspend()
    page.wait_for_timeout(6000)
    kernel.resume()
    expect(page.locator(".rd-window-message")).to_contain_text("le chronomètre reprend où il en était")
    expect(page.locator(".rd-banner")).to_be_hidden()
    assert on_screen_now(store).game.clock.restored >= 6


def test_a_clock_set_forward_or_back_costs_no_time(context, store, tmp_path):
    (tmp_path / "shifted").mkdir()
    (tmp_path / "sitecustomize.py").write_text(SHIFTED_CLOCK, encoding="utf-8")
    on_screen(store).roll(1)
    with Server(store.folder, env={"PYTHONPATH": f"{tmp_path}{os.pathsep}{CHECKOUT}"}) as server:
        page = context.new_page()
        page.goto(server.url)
        ready(page).evaluate(
            "() => { const real = Date.now; window.shift = 0; Date.now = () => real() + shift; }"
        )
        for seconds in (3600, -7200):
            revision = on_screen_now(store).revision
            page.evaluate(f"shift += {seconds * 1000}")
            (tmp_path / "shifted" / str(seconds)).touch()
            eventually(page, lambda before=revision: on_screen_now(store).revision > before)
            eventually(page, lambda: 780 < seconds_shown(page) < 900)
        press(page, "Bonne réponse")
        assert scores(page) == [5, 0]


def test_a_tab_frozen_in_the_background_comes_back_with_the_right_time(visit, store):
    session = on_screen(store)
    session.roll(1)
    page = visit()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setScriptExecutionDisabled", {"value": True})  # its timers are lost for good
    time.sleep(5)
    devtools.send("Emulation.setScriptExecutionDisabled", {"value": False})
    devtools.detach()
    assert seconds_shown(page) > session.remaining + 3
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert abs(seconds_shown(page) - session.remaining) < 2
    expect(page.locator(".rd-banner")).to_be_hidden()


FLAKY_SOCKET = """
window.WebSocket = class extends WebSocket {
  constructor(url, protocols) {
    super(window.cut ? url.replace("/channels", "/nowhere") : url, protocols);
    window.socket = this;
  }
};
// Left to itself, Jupyter would now wait for many minutes before its second attempt.
const random = Math.random;
Math.random = () => (window.cut ? 1000 : random());
"""


def test_what_happens_while_the_connection_is_down_shows_when_it_is_back(visit, context, store):
    session = on_screen(store)
    page = context.new_page()
    page.add_init_script(FLAKY_SOCKET)
    visit(page)
    expect(button(page, "Lancer le dé")).to_be_visible()
    page.evaluate("window.cut = true; socket.close(4000)")
    session.roll(1)
    expect(page.locator(".rd-banner")).to_be_visible()
    page.evaluate("window.cut = false")
    expect(page.locator(".rd-question")).to_be_visible()
    press(page, "Bonne réponse")
    assert scores(page) == [5, 0]


def test_a_move_played_elsewhere_while_the_page_builds_its_widgets_shows(server, context, store):
    session = on_screen(store)
    page = context.new_page()
    heard = overhear(page)

    def fetch(route):
        """The page has the widgets' state, and is still fetching their code."""
        if "update_states" in heard() and not session.game.moves:
            session.roll(4)
            time.sleep(1)
        route.continue_()

    page.route("**/labextensions/**", fetch)
    page.goto(server.url)
    expect(button(ready(page), "Bonne réponse")).to_be_visible()
