"""Fit, legibility, accessibility and motion."""

from itertools import combinations
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from reglesdor import load_board, load_pack
from reglesdor.ui.play.showing import Showing, Step
from reglesdor.ui.screens.tabs import MENU, TABS
from tests.browser.games import LONG_NAMES, longest_pack, on_screen, status
from tests.browser.harness import open_projector, press
from tests.support import make_board

SIZES = [(1024, 768), (1280, 720), (1920, 1080)]
FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")


def assert_fits(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(FAULTS) == [], (width, height)


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    violations = page.evaluate("async () => (await axe.run('.rd', {resultTypes: ['violations']})).violations")
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], node["html"][:200]) for each in serious for node in each["nodes"]] == []


def test_the_longest_texts_fit_without_scrolling_in_every_phase(visit, store):
    session = on_screen(store, LONG_NAMES, pack=longest_pack(12))
    page = visit()
    steps = [
        (lambda: session.roll(1), "à vous de répondre"),
        (lambda: session.answer(False), "mauvaise réponse"),
        (lambda: (session.roll(1), session.answer(True)), "explique"),
        (lambda: (session.proceed(), session.restore_clock(0.01)), "est terminée"),
        (lambda: Showing(session.id, Step.CLOSING, 2, True).write(store), "Manche finale"),
        (lambda: Showing(session.id, Step.DEBRIEF, 1).write(store), "Débriefing"),
        (lambda: Showing(session.id, Step.WRAP_UP).write(store), "Merci"),
    ]
    for act, sentence in steps:
        act()
        expect(status(page)).to_contain_text(sentence)
        assert_fits(page)
        assert_accessible(page)
    press(page, "Groupe suivant")
    assert_fits(page)


def test_long_real_names_stay_readable_with_a_tied_podium_on_both_windows(visit, store):
    session = on_screen(store, LONG_NAMES, pack=load_pack(), board=make_board("?zzzzz" * 10))
    console = visit()
    room = open_projector(console)
    steps = [
        (lambda: [session.roll(die) for die in (2, 3, 4, 5)], "à vous de lancer"),
        (lambda: session.restore_clock(0.01), "est terminée"),
        (lambda: Showing(session.id, Step.CLOSING, 2, True).write(store), "Manche finale"),
    ]
    for act, sentence in steps:
        act()
        for page in (console, room):
            expect(status(page)).to_contain_text(sentence)
            assert_fits(page)
    assert room.evaluate(
        "[...document.fonts].filter(f => f.family == 'reglesdor' && f.status == 'loaded').length"
    )


def test_a_shipped_board_is_there_at_once_and_another_says_that_it_is_being_drawn(visit, context, store):
    page = context.new_page()
    page.add_init_script(
        "new MutationObserver(() => window.waited ||= !!document.querySelector('.rd-board .rd-busy'))"
        ".observe(document, {childList: true, subtree: true})"
    )
    never_drawn = make_board("x?" * 5)
    for board, waits in ((load_board(teams=2), False), (never_drawn, True)):
        on_screen(store, board=board)
        visit(page)
        expect(page.get_by_alt_text("Plateau de jeu")).to_be_visible()
        assert page.evaluate("waited") == waits


def test_every_example_card_is_large_and_of_good_contrast(visit, store):
    session = on_screen(store, pack=load_pack(), board=make_board("?" * 78))
    page = visit()
    for _rule in session.game.pack.rules:
        for _card in range(3):
            session.roll(1)
            question = page.locator(".rd-question")
            expect(question).to_have_text(session.game.card.question)
            assert round(question.evaluate("q => parseFloat(getComputedStyle(q).fontSize)"), 2) >= 28
            if not session.game.missed_cards(session.game.rule):
                assert_accessible(page)
            session.answer(False)
        session.proceed()


def test_every_tab_is_accessible(visit, store):
    on_screen(store).stop()
    Showing().write(store)
    page = visit()
    in_menu = [label for group in MENU.values() for label, _hint in group.values()]
    for label in (*TABS.values(), *in_menu):
        if label in in_menu:
            page.locator(".rd-more").click()
        if label == in_menu[0]:
            expect(page.locator(".rd-menu")).to_be_visible()
            assert_accessible(page)
        press(page, label, exact=True)
        expect(page.locator(".rd-tab.rd-current")).to_contain_text(label)
        expect(page.locator(".rd-page > *").first).to_be_visible()
        expect(page.locator(".rd-busy")).to_be_hidden()
        assert_accessible(page)
    page.set_viewport_size({"width": 1024, "height": 768})
    press(page, "Jouer", exact=True)
    assert_fits(page)


def test_four_pawns_on_one_square_do_not_hide_one_another(visit, store):
    on_screen(store, ["A", "B", "C", "D"])
    pawns = visit().locator(".rd-pawns > *")
    expect(pawns).to_have_count(4)
    for a, b in combinations((pawn.bounding_box() for pawn in pawns.all()), 2):
        assert abs(a["x"] - b["x"]) >= a["width"] - 1 or abs(a["y"] - b["y"]) >= a["height"] - 1


RECORD_ANIMATIONS = """() => {
  window.played = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...parts) {
    const animation = animate.apply(this, parts);
    const path = animation.effect.getKeyframes().map((frame) => frame.transform);
    played.push({ on: this.className, path, end: animation.effect.getComputedTiming().endTime });
    return animation;
  };
}"""


def test_a_pawn_visits_each_square_and_bounces_back_within_a_second_and_a_half(visit, store):
    session = on_screen(store, board=make_board("z" * 7 + "?" + "zz"))
    for die in (6, 1, 4, 1):
        session.roll(die)
    page = visit()
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate(RECORD_ANIMATIONS)
    press(page, "4", exact=True)  # from 10: 11, 10, 9, 8
    played = page.evaluate("played")
    (path,) = (each["path"] for each in played if each["on"] == "rd-vehicle")
    assert (len(path), len(set(path)), path[0]) == (5, 4, path[2])
    press(page, "Annuler")
    press(page, "Annuler")
    press(page, "6", exact=True)  # the longest move, ending on a card
    played = page.evaluate("played")
    assert {"rd-die", "rd-vehicle", "rd-card"} <= {each["on"].strip() for each in played}
    assert max(each["end"] for each in played) <= 1500


WITHHOLD_FRAMES = """() => {
  const [request, held] = [requestAnimationFrame, []];
  window.requestAnimationFrame = (callback) => held.push(callback);
  window.release = async () => {
    window.requestAnimationFrame = request;
    held.forEach((callback) => callback());
    await new Promise((resolve) => setTimeout(resolve, 20));
    return document.querySelector(".rd-card").getAnimations().length;
  };
}"""


def test_a_stalled_window_does_not_hide_the_lesson_for_the_roll_before_it(visit, store):
    session = on_screen(store)
    page = visit()
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate(WITHHOLD_FRAMES)
    session.roll(6)
    expect(status(page)).to_contain_text("à vous de répondre")
    session.answer(True)
    expect(status(page)).to_contain_text("explique")
    assert page.evaluate("release()") == 0
    expect(page.locator(".rd-lesson")).to_be_visible()


def test_reduced_motion_animates_nothing(visit, store):
    on_screen(store)
    page = visit()
    page.evaluate(RECORD_ANIMATIONS)
    press(page, "Lancer le dé")
    press(page, "Bonne réponse")
    expect(page.get_by_role("status").filter(has_text="bonne réponse")).to_be_visible()
    assert page.evaluate("played") == []


def test_every_entry_of_the_menu_is_in_sight_on_a_low_screen(visit):
    page = visit()
    press(page, "Plus")
    entries = page.locator(".rd-menu-item")
    expect(entries).to_have_count(sum(map(len, MENU.values())))
    for width, height in ((1280, 720), (1366, 620)):
        page.set_viewport_size({"width": width, "height": height})
        for entry in entries.all():
            expect(entry).to_be_in_viewport(ratio=1)
            entry.get_by_role("button").click(trial=True)
