import pytest

from reglesdor import IllegalMove, Session
from tests.support import make_pack, started


def stopped(store, cards=3):
    """Rule 1 found at once, 2 after a miss, 3 missed, a card of 4 on the table, 5 unseen."""
    session = started(store, pack=make_pack(rules=5, cards=cards))
    for correct in (True, False, True, False, False, False):
        session.roll(1)
        session.answer(correct=correct)
        if session.game.phase == "explanation":
            session.proceed()
    session.roll(1)
    session.stop()
    return session


def test_debrief_covers_the_rules_not_explained_and_those_with_a_missed_card(store):
    game = stopped(store).game
    statuses = [game.status(rule) for rule in range(1, 6)]
    assert statuses == ["discovered", "discovered", "missed", "open", "not_reached"]
    assert game.debrief_rules == (2, 3, 4, 5)
    assert [len(game.missed_cards(rule)) for rule in range(1, 6)] == [0, 1, 3, 0, 0]


def test_debrief_is_recorded_and_changes_neither_score_nor_outcome(store):
    session = stopped(store)
    before = session.game
    session.debrief(5)
    session.answer_closing(1, [False, True])
    session.hand_out_booklets()
    game = Session.open(store, session.id).game
    assert [game.explained(rule) for rule in range(1, 6)] == [True, True, True, False, True]
    assert (game.explained_in_play(5), game.debrief.booklets) == (False, True)
    assert (game.scores, game.outcome) == (before.scores, before.outcome)


def test_booklets_can_be_unticked(store):
    session = stopped(store)
    session.hand_out_booklets()
    session.hand_out_booklets(False)
    assert not session.game.debrief.booklets


def test_debrief_waits_for_the_end(store):
    session = started(store)
    for action in (lambda: session.debrief(1), lambda: session.answer_closing(1, [True, True])):
        with pytest.raises(IllegalMove, match="après la fin"):
            action()


@pytest.mark.parametrize("rule", [0, 6, 1.5, True, "1"])
def test_debrief_of_a_rule_that_does_not_exist_is_refused(store, rule):
    with pytest.raises(IllegalMove, match="n’existe pas"):
        stopped(store).debrief(rule)


def test_closing_card_is_one_that_the_room_has_not_seen(store):
    game = stopped(store).game
    seen = {answer.card for answer in game.answers} | {game.play.card}
    for rule in (1, 2, 4, 5):
        assert game.closing_card(rule) in set(game.pack.rule(rule).cards) - seen


def test_a_missed_rule_has_a_closing_card_only_if_the_pack_has_one_to_spare(store):
    with pytest.raises(IllegalMove, match="Toutes les cartes"):
        stopped(store).answer_closing(3, [True, True])
    game = stopped(store, cards=4).game
    assert {game.closing_card(3), *game.missed_cards(3)} == set(game.pack.rule(3).cards)


def test_closing_answer_notes_whether_the_rule_had_been_explained_even_when_corrected_later(store):
    session = stopped(store)
    session.answer_closing(1, [True, True])
    session.answer_closing(5, [True, True])
    session.debrief(5)
    session.answer_closing(5, [False, True])
    closing = [(answer.rule, answer.correct, answer.explained) for answer in session.game.debrief.closing]
    assert closing == [(1, (True, True), True), (5, (False, True), False)]


def test_closing_answer_needs_a_verdict_for_each_team(store):
    with pytest.raises(IllegalMove, match="par équipe"):
        stopped(store).answer_closing(1, [True])
