"""« Lire à voix haute », with a stand-in for the browser's speech."""

from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from reglesdor.game import Card
from reglesdor.ui import assets
from reglesdor.ui.play.showing import Showing, Step
from tests.browser.games import eventually, on_screen, on_screen_now, secret_pack
from tests.browser.harness import button, open_projector, press, settle

STAND_IN = Path(__file__).with_name("speech_stand_in.js")
READ = "Lire à voix haute"
LONGER_THAN_ITS_WAIT_MS = 900


@pytest.fixture
def listen(visit, context):
    def open_page():
        page = context.new_page()
        page.add_init_script(path=STAND_IN)
        return visit(page)

    return open_page


def said(page):
    return page.evaluate("said.map((each) => each.text)")


def heard(page):
    """What it says next, to the end."""
    eventually(page, lambda: said(page))
    lines = said(page)
    page.evaluate("said.length = 0; endSpeech()")
    return lines


def read_by_itself(page):
    page.keyboard.press("?")
    page.get_by_label("Lire automatiquement").check()
    page.keyboard.press("Escape")


def peek(page):
    press(page, "Voir la réponse")
    if button(page, "Oui").is_visible():  # it warns while no team has answered
        press(page, "Oui")


def speed_pack(language="fr"):
    def rule(each):
        choices = ("30 km/h", "50 km/h")
        cards = tuple(Card(card.id, "À 1 m du quai ?", choices[0], choices, "WHY") for card in each.cards)
        return replace(each, cards=cards)

    pack = secret_pack()
    return replace(pack, language=language, rules=tuple(map(rule, pack.rules)))


def test_a_key_reads_the_card_and_its_choices_until_pressed_again_or_the_screen_changes(listen, store):
    on_screen(store, pack=speed_pack()).roll(1)
    page = listen()
    page.keyboard.press("l")
    eventually(page, lambda: said(page))
    speeds = [text.split()[1] for text in page.locator(".rd-panel .rd-choice").all_inner_texts()]
    assert said(page) == [
        "À 1 mètre du quai ?",
        f"A, {speeds[0]} kilomètres-heure",
        f"B, {speeds[1]} kilomètres-heure",
    ]
    assert page.evaluate("said.map((each) => each.voice)") == ["Hortense"] * 3
    expect(button(page, READ)).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("l")
    assert page.evaluate("queued.length") == 0

    press(page, READ)
    page.wait_for_function("queued.length === 3")
    on_screen_now(store).undo()
    page.wait_for_function("queued.length === 0")
    expect(button(page, READ)).to_be_disabled()

    on_screen_now(store).roll(1)
    expect(button(page, READ)).to_be_enabled()
    page.wait_for_timeout(LONGER_THAN_ITS_WAIT_MS)
    assert page.evaluate("queued.length") == 0  # by default, it waits to be asked


def test_by_itself_one_window_reads_the_card_once_it_has_turned_then_the_answer(listen, store):
    on_screen(store, pack=secret_pack())
    other, page = listen(), listen()
    read_by_itself(other)
    page.reload()
    page.emulate_media(reduced_motion="no-preference")
    page.get_by_role("timer").click()
    on_screen_now(store).roll(1)
    card = on_screen_now(store).game.card
    eventually(page, lambda: said(page))
    assert page.evaluate("said[0].width") == pytest.approx(
        page.locator(".rd-panel").bounding_box()["width"], rel=0.02
    )
    assert heard(page) == [card.question]

    on_screen_now(store).answer(True)
    lines = heard(page)
    assert {f"Réponse : {card.answer}", card.explanation} <= set(lines)
    assert said(other) == []


def test_the_rule_is_read_with_its_key_points(listen, store):
    pack = secret_pack()
    rules = tuple(replace(rule, key_points=("Je ralentis.", "Je regarde.")) for rule in pack.rules)
    session = on_screen(store, pack=replace(pack, rules=rules))
    session.roll(1)
    session.answer(True)
    page = listen()
    if not page.locator(".rd-panel .rd-key-points").is_visible():  # the played card comes first
        press(page, "Continuer")
    page.keyboard.press("l")
    lines = heard(page)
    assert lines[:3] == ["TITLE1", "Je ralentis.", "Je regarde."]
    assert "LESSON1" not in lines


def test_the_console_reads_neither_its_notes_nor_a_peeked_answer(listen, store):
    on_screen(store, pack=secret_pack()).roll(1)
    card = on_screen_now(store).game.card
    console = listen()
    room = open_projector(console)
    expect(console.locator(".rd-notes")).to_contain_text(card.answer)
    settle(console)
    peek(console)
    expect(console.locator(".rd-panel")).to_contain_text(card.answer)
    settle(console)
    room.keyboard.press("l")
    assert heard(console) == [card.question]


def test_a_peeked_closing_answer_is_read_once_it_is_revealed(listen, store):
    session = on_screen(store, pack=secret_pack())
    session.stop()
    closing = Showing(session.id, step=Step.CLOSING, rule=1)
    closing.write(store)
    card = session.game.closing_card(1)
    page = listen()
    read_by_itself(page)
    peek(page)
    page.wait_for_timeout(LONGER_THAN_ITS_WAIT_MS)
    assert said(page) == []
    replace(closing, revealed=True).write(store)
    assert heard(page) == [f"Réponse : {card.answer}", card.explanation]


def test_it_explains_itself_without_a_local_voice_of_the_packs_language(listen, store):
    on_screen(store, pack=speed_pack("en")).roll(1)
    page = listen()
    page.evaluate("voices[1].localService = false")
    press(page, READ)
    expect(page.get_by_role("dialog", name=READ)).to_contain_text("aucune voix")
    assert said(page) == []
    press(page, "Fermer")

    page.evaluate("voices[1].localService = true")
    press(page, READ)
    eventually(page, lambda: said(page))
    assert page.evaluate("[said[0].voice, said[0].text]") == ["Zira", "À 1 metre du quai ?"]
    page.evaluate("endSpeech('synthesis-failed')")
    expect(page.get_by_role("dialog", name=READ)).to_contain_text("n’a pas pu lire")


def test_units_are_spelled_out_by_a_module_that_stands_alone(context):
    french = {
        "0,2 g/L, ou 0,25 mg/l.": "0,2 gramme par litre, ou 0,25 milligramme par litre.",
        "Après 4 h 30, 45 min": "Après 4 heures 30, 45 minutes",
        "1h30 à 90km/h": "une heure 30 à 90 kilomètres-heure",
        "3\u202f500\u00a0kg (3,5 t)": "3500 kilos (3,5 tonnes)",
        "En km/h et/ou à 5 °C ?": "En kilomètres-heure et/ou à 5 degrés ?",
        "Les 2 s’arrêtent, 3 l'ont vu, 2 mains": "Les 2 s’arrêtent, 3 l'ont vu, 2 mains",
    }
    english = {"1.5 m in 1 s, 20%": "1.5 metres in 1 second, 20 per cent"}
    module = assets.data_url("text/javascript", assets.script("../static/speech.js").encode())
    spell = "async ([url, text, language]) => (await import(url)).spellOut(text, language)"
    page = context.new_page()
    for language, cases in {"fr": french, "en-GB": english, "de": {"5 m": "5 m"}}.items():
        assert {text: page.evaluate(spell, [module, text, language]) for text in cases} == cases


def test_a_clicker_reaches_it(listen, store):
    on_screen(store, pack=speed_pack()).roll(1)
    page = listen()
    for _stop in range(page.get_by_role("button").count()):
        page.keyboard.press("PageUp")
        if page.locator(".rd-speak:focus").count():
            break
    page.keyboard.press("PageDown")
    assert "quai" in heard(page)[0]
