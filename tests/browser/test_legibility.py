"""The example pack, as the back of the room sees it."""

from playwright.sync_api import expect

from reglesdor import load_pack
from reglesdor.ui import assets
from reglesdor.ui.play.asked import Shown
from reglesdor.ui.play.showing import Face
from reglesdor.ui.play.views import card as card_view
from reglesdor.ui.play.views.lesson import card_page, rule_page
from tests.browser.games import on_screen, secret_pack, status
from tests.browser.harness import button, press
from tests.support import TEAMS

FIT = assets.data_url("text/javascript", assets.script("play/static/fit.js").encode())
TEXT_SIZES = """async ([html, fitModule]) => {
  const panel = document.querySelector(".rd-panel");
  panel.innerHTML = html;
  (await import(fitModule)).fit(panel);
  const read = ".rd-question, .rd-choice, .rd-recall, .rd-answer p, .rd-said p, h2, .rd-key-points";
  const size = (text) => parseFloat(getComputedStyle(text).fontSize);
  return [...panel.querySelectorAll(read)].map(size);
}"""


def divided_room(card):
    """The tallest case: the teams spread over all the answers."""
    given = [Shown(choice == card.answer, index) for index, choice in enumerate(card.choices)]
    given = given or [Shown(True), Shown(False)]
    return {seat: given[seat % len(given)] for seat in range(len(TEAMS))}


def test_no_text_of_the_example_pack_is_under_24_pixels(store, visit):
    pack = load_pack()
    on_screen(store, TEAMS, pack=pack, everyone_answers=True).roll(1)
    page = visit()
    expect(page.locator(".rd-grid-team").first).to_be_visible()
    cards = [(rule, card, range(len(card.choices))) for rule in pack.rules for card in rule.cards]
    sizes = {}

    def measure(name, html):
        sizes[name] = min(page.evaluate(TEXT_SIZES, [str(html), FIT]))

    for rule, card, order in cards:
        measure(f"{card.id} asked", card_view.frame(rule, "", card_view.question(card, order)))
    page.locator(".rd-grid").evaluate("grid => grid.replaceChildren()")
    for rule, card, order in cards:
        measure(f"{card.id} answered", card_page(rule, card, order, TEAMS, divided_room(card)))
    for rule in pack.rules:
        measure(f"rule {rule.number}", rule_page(rule))
        measure(f"rule {rule.number} discussed", rule_page(rule, Face.TALKING_POINTS))
    assert {name: size for name, size in sizes.items() if size < 24} == {}


def test_a_team_that_answered_stays_on_one_line_with_its_vehicle(store, visit):
    names = [f"Conducteurs de {shift}" for shift in ("nuit Nord", "nuit Sud", "jour Nord", "jour Sud")]
    session = on_screen(store, names, everyone_answers=True)
    session.roll(1)
    page = visit()
    page.locator(".rd-choice").nth(session.game.setup.choice_order(session.game.card).index(0)).click()
    press(page, "Révéler")
    expect(page.locator(".rd-said-team")).to_have_count(4)
    lines = page.locator(".rd-said-team").evaluate_all("all => all.map(team => team.getClientRects().length)")
    assert lines == [1, 1, 1, 1]


def test_the_room_is_not_asked_again_once_it_has_answered_an_open_card(store, visit):
    on_screen(store, TEAMS, pack=secret_pack(), everyone_answers=True).roll(1)
    page = visit()
    press(page, "Toutes ont répondu")
    expect(status(page)).to_contain_text("Toutes les équipes ont répondu")


def test_the_notice_about_large_teams_leaves_the_start_button_whole(visit):
    page = visit()
    button(page, "4", exact=True).last.click()
    expect(page.get_by_text("au-delà de la règle imprimée")).to_be_visible()
    expect(button(page, "Commencer la partie")).to_be_in_viewport(ratio=1)


def test_the_count_does_not_cover_the_question(store, visit):
    on_screen(store, TEAMS, pack=load_pack(), everyone_answers=True).roll(1)
    page = visit()
    button(page, "3-2-1").click()
    count = page.locator(".rd-counting").bounding_box()
    assert 0 < count["y"] + count["height"] <= page.locator(".rd-question").bounding_box()["y"]
