from dataclasses import replace

from reglesdor.game import Picture
from reglesdor.ui.play.showing import Face
from reglesdor.ui.play.views import card, ending
from tests.support import make_pack, started

PICTOGRAM = Picture("image/png", b"picto")


def test_a_long_text_keeps_its_paragraphs_and_lists_and_stays_text():
    rule = replace(make_pack().rule(1), explanation="Avant <b>\n\n- un\n- deux\nAprès")
    assert (
        '<p class="">Avant &lt;b&gt;</p><ul class=""><li>un</li><li>deux</li></ul><p class="">Après</p>'
    ) in card.taught(rule)


def test_key_points_come_first_and_the_full_text_on_request():
    rule = replace(make_pack().rule(1), key_points=("Je ralentis",), picture=PICTOGRAM)
    seen = card.taught(rule)
    assert "Je ralentis" in seen and "<img" in seen
    assert rule.explanation not in seen and rule.explanation in card.taught(rule, Face.FULL_TEXT)


def test_the_closing_screen_shows_the_pictograms_of_explained_rules_only(store):
    pack = make_pack()
    session = started(
        store, pack=replace(pack, rules=tuple(replace(r, picture=PICTOGRAM) for r in pack.rules))
    )
    session.stop()
    session.debrief(3)
    assert ending.wrap_up(session.game, clickable=False).count("<img") == 1
