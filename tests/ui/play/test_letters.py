"""Every screen shows a card's choices in the order that the game dealt."""

import re

from reglesdor.ui.play.offers import Situation, on_offer
from reglesdor.ui.play.showing import Showing, Step
from reglesdor.ui.play.views.scene import Viewer, regions
from tests.support import started
from tests.ui.play.trainer import dealt_pack


def test_the_card_its_keys_the_console_and_the_closing_round_agree_on_the_letters(store):
    session, right_letters = started(store, pack=dealt_pack()), set()

    def check(card, showing):
        now = Situation(session.game, showing, session.teams)
        console = regions(session, now, Viewer(on_offer(now), notes=True, secrets=True))
        order = session.game.setup.choice_order(card)
        dealt = list(zip("ABC", (card.choices[index] for index in order), strict=True))
        for screen in (console, regions(session, now, Viewer())):
            assert re.findall(r"<b>(\w)</b> <span>(.*?)</span>", screen["panel"]) == dealt
        right_letters.add(right := "ABC"[order.index(0)])
        assert f"Réponse attendue · {right}" in console["notes"]
        return console["panel"], order

    for _rule in range(8):
        session.roll(1)
        panel, order = check(session.game.card, Showing(session.id))
        keys = re.findall(r'rd-key-(\d) " data-verb="choose" data-value="(\d)"', panel)
        assert keys == [(str(key), str(index)) for key, index in enumerate(order, 1)]
        session.answer(True)
        session.proceed()
    for rule in range(1, 9):
        check(session.game.closing_card(rule), Showing(session.id, Step.CLOSING, rule))
    assert len(right_letters) > 1
