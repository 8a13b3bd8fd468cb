"""A whole talk with a projector, from « Jouer » to « Parties »."""

from playwright.sync_api import expect

from reglesdor import Session, load_pack
from reglesdor.game import Phase
from tests.browser.harness import answer_card, button, open_projector, press, ready, settle

STORY = "Un bus a reculé <sans guide> vers l’atelier."


def test_a_talk_runs_from_its_form_to_its_head_count_while_the_room_follows(store, visit):
    console = visit()
    press(console, "Quart d’heure sécurité")
    rule = load_pack().rule(1)
    expect(console.locator(".rd-theme li")).to_contain_text([rule.title])
    press(console, "2 équipes")
    press(console, "Raconter ce qui s’est passé")
    console.get_by_label("Ce qui s’est passé").fill(STORY)
    settle(console)
    console.reload()
    expect(ready(console).get_by_label("Ce qui s’est passé")).to_have_value(STORY)
    button(console, "Commencer le quart d’heure").dblclick(delay=150)
    settle(console)
    room = open_projector(console)
    (session,) = (Session.open(store, each) for each in store.session_ids())
    expect(room.locator(".rd-story p")).to_have_text(STORY)
    expect(room.locator(".rd-digits")).not_to_have_text("0:00")
    press(console, "Continuer")

    for _card in range(3):
        session.refresh()
        expect(room.locator(".rd-question")).to_have_text(session.game.card.question)
        expect(room.locator(".rd-answer, .rd-expected, .rd-tick, .rd-booklet")).to_have_count(0)
        expect(console.locator(".rd-notes .rd-answer")).to_contain_text(session.game.card.answer)
        answer_card(console)
        expect(room.locator(".rd-answer")).to_be_in_viewport(ratio=1)
        press(console, "Continuer")

    expect(room.locator(".rd-key-points")).to_be_in_viewport(ratio=1)
    press(console, "Lire le texte complet")
    console.reload()
    expect(ready(console).locator(".rd-panel .rd-full-text")).to_be_visible()
    expect(room.locator(".rd-full-text")).to_be_in_viewport(ratio=1)
    for point in rule.talking_points:
        console.keyboard.press("PageDown")
        expect(room.locator(".rd-talking-points li")).to_have_text([point])
        settle(console)
    console.keyboard.press("PageDown")
    expect(room.locator(".rd-wrap-up")).to_contain_text(rule.title)
    settle(console)

    press(console, "Remontée terrain")
    console.locator(".rd-field-notes textarea").fill("Le miroir du quai est cassé.")
    console.locator(".rd-over-game .rd-close").click()
    settle(console)
    press(console, "Qui était là")
    first, second = console.get_by_label("Présents").all()
    first.fill("15")
    second.fill("cinq")
    console.locator(".rd-who-came .rd-close").click()
    settle(console)
    expect(console.get_by_text("n’est pas un nombre entier")).to_be_visible()
    second.fill("5")
    console.locator(".rd-who-came .rd-close").click()
    settle(console)
    press(console, "Terminer")
    expect(room.locator(".rd-welcome")).to_be_visible()
    press(console, "Parties")
    expect(console.get_by_text("Quart d’heure sécurité · 1 règle abordée sur 1")).to_be_visible()

    session.refresh()
    assert (session.game.phase, session.record.players) == (Phase.OVER, (15, 5))
    assert [len(card.responses) for card in session.game.judged] == [2, 2, 2]
    assert [(note.rule, note.text) for note in session.notes] == [(1, "Le miroir du quai est cassé.")]
