"""A closed rule's screens, and what each team knew."""

from dataclasses import replace

from reglesdor.game import Card
from reglesdor.game.knowledge import knew_most, right_answers
from reglesdor.ui.play.asked import Shown
from reglesdor.ui.play.responses import cards_to_show
from reglesdor.ui.play.showing import Face
from reglesdor.ui.play.views import ending, lesson, scoreboard
from tests.support import TEAMS, make_pack, started


def play_card(session, right_seats):
    session.roll(1)
    playing = session.game.current_team
    for seat in session.game.seats:
        if seat != playing and session.game.setup.everyone_answers:
            session.respond(seat, seat in right_seats)
    session.answer(playing in right_seats)


def pages(session, rule, *, debrief):
    count = len(cards_to_show(session.game, rule, debrief=debrief)) + 1
    return [lesson.page(session, rule, n, debrief=debrief, face=Face.KEY_POINTS) for n in range(count)]


def test_each_played_card_has_its_screen_and_the_rule_comes_last(store):
    session = started(store)
    for _card in range(3):
        play_card(session, ())
    ideas = [*(answer.card.question for answer in session.game.answers), session.game.pack.rule(1).title]
    texts = [page.striptags() for page in pages(session, 1, debrief=False)]
    assert [[idea for idea in ideas if idea in text] for text in texts] == [[idea] for idea in ideas]


def test_the_debrief_shows_only_the_cards_whose_answer_was_held(store):
    session = started(store)
    play_card(session, {0})
    session.proceed()
    play_card(session, ())
    session.stop()
    assert [len(pages(session, rule, debrief=True)) for rule in (1, 2, 3)] == [1, 2, 1]


def test_a_card_gives_its_reason_and_groups_the_teams_by_what_they_said():
    card = Card("c", "Que faire?", "Ralentir", ("Ralentir", "Klaxonner"), "On voit mieux.")
    shown = {0: Shown(False, 1), 1: Shown(True, 0), 2: Shown(), 3: Shown(False, 1)}
    page = lesson.card_page(make_pack().rule(1), card, (1, 0), ("<Un>", "Deux", "Trois", "Quatre"), shown)
    assert page.striptags().endswith("On voit mieux.✓Deux ✕<Un> Quatre A. Klaxonner")


def test_talking_points_take_the_place_of_the_key_points():
    rule = replace(make_pack().rule(1), key_points=("Je ralentis",), talking_points=("Et chez nous",))
    taught, discussed = (lesson.rule_page(rule, face) for face in (Face.KEY_POINTS, Face.TALKING_POINTS))
    assert "Je ralentis" in taught and "Et chez nous" not in taught
    assert "Et chez nous" in discussed and "Je ralentis" not in discussed


def test_what_teams_knew_is_counted_only_once_the_rule_is_closed(store):
    session = started(store, TEAMS[:3], everyone_answers=True)
    play_card(session, {2})
    assert (right_answers(session.game), knew_most(session.game)) == ((0, 0, 0), ())
    play_card(session, {1, 2})
    assert (right_answers(session.game), session.game.scores) == ((0, 1, 2), (0, 5, 0))
    assert 'aria-label="2 bonnes réponses"' in scoreboard.scoreboard(session)
    session.stop()
    assert f"Le plus de bonnes réponses : {TEAMS[2]}." in ending.podium(session).striptags()


def test_a_rule_left_open_at_the_end_is_counted_once_the_debrief_has_shown_it(store):
    session = started(store, TEAMS[:3], everyone_answers=True)
    play_card(session, {0})
    session.proceed()
    play_card(session, {2})
    session.stop()
    assert f"bonnes réponses avant la règle n° 2 : {TEAMS[0]}." in ending.podium(session).striptags()
    assert right_answers(session.game) == (1, 0, 0)
    session.debrief(2)
    assert right_answers(session.game) == (1, 0, 1)
    assert f"bonnes réponses : {TEAMS[0]}, {TEAMS[2]}." in ending.podium(session).striptags()


def test_nothing_is_counted_where_teams_answer_in_turn(store):
    session = started(store, everyone_answers=False)
    play_card(session, {0})
    session.stop()
    assert "bonne" not in scoreboard.scoreboard(session) + ending.podium(session)
