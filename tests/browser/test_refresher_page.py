"""The refresher's page, opened as a file on a narrow screen."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from reglesdor import load_pack
from reglesdor.game import Card
from reglesdor.refresher.page import refresher_html
from tests.support import make_pack

PHONE = {"width": 360, "height": 640}
STORE = """
window.saved = [];
window.refresherStore = { load: () => location.hash.slice(1), save: (...call) => saved.push(call) };
"""
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused'); } });"


@pytest.fixture
def phone(context, tmp_path):
    def open_page(pack, rules, *, script="", state="", scripts=True):
        path = tmp_path / "rappel.html"
        path.write_text(refresher_html(pack, rules, extra_script=script), encoding="utf-8")
        page = context.new_page()
        page.set_viewport_size(PHONE)
        context.new_cdp_session(page).send("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        page.goto(f"{path.as_uri()}#{state}")
        return page

    return open_page


def choose(page, *choices):
    for choice in choices:
        page.locator("label", has_text=choice).click()


def with_cards(*cards):
    pack = make_pack(rules=1)
    return replace(pack, rules=(replace(pack.rule(1), cards=cards),))


def test_it_teaches_with_scripts_off_and_gives_nothing_away(phone):
    page = phone(with_cards(Card("a", "Où ?", "Ici", ("Ici", "Là-bas"), "Parce que.")), [1], scripts=False)
    assert not re.search("Réponse|Parce que|Titre 1|Explication|0 / 1", page.inner_text("body"))
    choose(page, "Là-bas")
    said = page.inner_text(".feedback").split("\n")
    assert re.fullmatch(
        r"✕ Ce n’est pas ça\. Réponse\s: [AB]\. Ici Parce que\.", " ".join(filter(None, said))
    )
    choose(page, "Ici")
    assert page.inner_text(".feedback").startswith("✓ Bien vu")
    assert "pas ça" not in page.inner_text(".feedback")
    page.get_by_text("À retenir").click()
    assert "Explication 1." in page.inner_text("body")


def test_the_example_fits_a_phone_and_is_accessible_before_and_after(phone):
    page = phone(load_pack(), range(1, 9))
    requests = []
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or requests.append(request))
    page.reload()
    page.evaluate(Axe().axe_script)

    def assert_usable():
        assert page.evaluate("async () => (await axe.run()).violations") == []
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    assert_usable()
    for card in page.locator("fieldset").all():
        assert card.locator("label").first.bounding_box()["height"] >= 44
        card.locator("label").first.click()
    expect(page.locator(".takeaway img:visible")).to_have_count(8)
    assert_usable()
    assert requests == []


def test_the_store_learns_which_cards_were_answered_and_never_how(phone):
    right, wrong = (phone(make_pack(), [1], script=STORE) for _ in range(2))
    choose(right, "Juste 1.2", "Juste 1.1")
    choose(wrong, "Faux 1.2", "Pire 1.1")
    (first, early), (last, complete) = right.evaluate("saved")
    assert wrong.evaluate("saved") == right.evaluate("saved")
    assert re.fullmatch(r"r\w{10}-01", first) and last.endswith("-11")
    assert (early, complete) == (False, True)
    expect(phone(make_pack(), [1], script=STORE, state=first).locator(".progress")).to_have_text("1 / 2")
    expect(phone(make_pack(), [2], script=STORE, state=first).locator(".progress")).to_have_text("0 / 2")


def test_it_resumes_at_the_first_card_left(phone):
    page = phone(make_pack(), [3, 4])
    choose(page, "Juste 3.1", "Faux 3.2")
    page.reload()
    expect(page.locator(".progress")).to_have_text("2 / 4")
    expect(page.get_by_text("Question 4.1")).to_be_in_viewport()
    expect(page.get_by_text("Explication 3.")).to_be_visible()
    expect(page.get_by_text("Explication 4.")).to_be_hidden()
    page.evaluate("localStorage.clear()")


def test_missed_cards_get_a_second_try_even_with_no_storage(phone):
    page = phone(make_pack(), [1, 2], script=NO_STORAGE)
    choose(page, "Juste 1.1", "Juste 1.2", "Faux 2.1")
    expect(page.get_by_text("C’est terminé")).to_be_hidden()
    choose(page, "Juste 2.2")
    page.get_by_role("button", name="Retenter").click()
    expect(page.locator("legend:visible")).to_have_text(["Question 2.1 ?"])
    expect(page.locator(".feedback:visible, h3:visible")).to_have_count(0)
    choose(page, "Juste 2.1")
    expect(page.get_by_text("C’est terminé")).to_be_visible()
    expect(page.get_by_role("button", name="Retenter")).to_be_hidden()


def test_arrows_browse_and_space_answers(phone):
    page = phone(make_pack(), [1], script=STORE)
    for key in ("Tab", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    assert page.evaluate("saved") == []
    page.keyboard.press("Space")
    expect(page.locator("input").nth(2)).to_be_checked()
    expect(page.locator(".feedback").first).to_be_focused()


def test_neither_a_tap_on_the_question_nor_the_end_of_a_double_click_answers(phone):
    page = phone(make_pack(), [1], script=STORE)
    page.locator("legend").first.click(position={"x": 20, "y": 25})
    page.locator("label").first.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert page.evaluate("saved") == []


def test_an_open_card_is_answered_by_unfolding_it(phone):
    page = phone(with_cards(Card("a", "Pourquoi ?", "Pour voir")), [1], script=STORE)
    expect(page.get_by_text("Pour voir")).to_be_hidden()
    page.get_by_text("Réfléchissez").click()
    expect(page.get_by_text("C’est terminé")).to_be_visible()
    assert [complete for _, complete in page.evaluate("saved")] == [True]


def test_a_local_voice_reads_the_question_and_its_answer_only_once_chosen(phone):
    voices = Path(__file__).with_name("speech_stand_in.js").read_text(encoding="utf-8")
    card = Card("a", "Vitesse ?", "30 km/h", ("30 km/h", "50 km/h"))
    page = phone(with_cards(card), [1], script=STORE + voices)
    page.get_by_role("button", name="Écouter").click()
    heard = "said.splice(0).map((each) => each.text)"
    assert page.evaluate(heard) == ["Vitesse ?", "A, 30 kilomètres-heure", "B, 50 kilomètres-heure"]
    choose(page, "50")
    assert page.evaluate(heard) == ["Ce n’est pas ça.", "Réponse : A. 30 kilomètres-heure"]
    page.evaluate("voices.splice(1); speechSynthesis.dispatchEvent(new Event('voiceschanged'))")
    expect(page.get_by_role("button", name="Écouter")).to_have_count(0)
