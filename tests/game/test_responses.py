"""Every team answers, the choices are dealt, and a card is kept for the closing round."""

from dataclasses import replace
from random import Random

import pytest

from reglesdor import IllegalMove, Session
from reglesdor.game import Card
from tests.support import TEAMS, make_board, make_pack, started


@pytest.mark.parametrize("seed", range(10))
def test_moves_points_and_winner_are_the_printed_games(store, seed):
    def play(everyone):
        verdicts, room, board = Random(seed), Random(99), make_board("?1?x?2?z" * 4)
        session = started(store, TEAMS, rng=Random(seed), board=board, everyone_answers=everyone)
        while not (game := session.game).outcome:
            if game.card:
                for seat in set(game.seats) - {game.current_team} if everyone else ():
                    session.respond(seat, choice=room.randrange(3))
                session.answer(choice=verdicts.randrange(3))
            elif game.phase == "explanation":
                session.proceed()
            else:
                session.roll()
        assert Session.open(store, session.id).game == game
        assert all(len(game.responses(each)) == (4 if everyone else 1) for each in game.answers)
        return game.moves, game.answers, game.scores, game.outcome

    assert play(True) == play(False)


def test_a_response_is_corrected_withdrawn_and_undone_with_its_roll(store):
    session = started(store, TEAMS, everyone_answers=True)
    session.roll(1)
    for seat, choice in ((1, 0), (1, 2), (2, 1), (3, 0)):
        session.respond(seat, choice=choice)
    session.respond(2)
    session.answer(choice=2)
    session.overrule()
    given = session.game.responses(session.game.answers[0])
    assert [(each.seat, each.correct) for each in given] == [(0, True), (1, True), (3, True)]
    session.undo()
    assert [(each.seat, each.correct) for each in session.game.pending_responses] == [(1, False), (3, True)]
    session.undo()
    session.roll(1)
    assert session.game.pending_responses == ()


@pytest.mark.parametrize(("everyone", "seat", "choice"), [(False, 1, 0), (True, 2, 0), (True, 1, 3)])
def test_a_response_that_cannot_be_is_refused(store, everyone, seat, choice):
    session = started(store, everyone_answers=everyone)
    session.roll(1)
    with pytest.raises(IllegalMove):
        session.respond(seat, choice=choice)


@pytest.mark.parametrize("everyone", [True, False])
def test_the_playing_teams_response_is_only_noted_until_it_is_revealed(store, everyone):
    session = started(store, everyone_answers=everyone)
    session.roll(1)
    with pytest.raises(IllegalMove, match="équipe qui joue"):
        session.reveal()
    session.respond(0, choice=1)
    session.respond(0, choice=0)
    assert session.game.answers == ()
    session.reveal()
    game = Session.open(store, session.id).game
    assert (game.scores, [each.choice for each in game.responses(game.answers[0])]) == ((5, 0), [0])


def test_responses_noted_together_are_all_stored_or_none(store):
    session = started(store, everyone_answers=True)
    session.roll(1)
    with pytest.raises(IllegalMove):
        session.respond_together({0: (None, 1), 5: (None, 1)})
    assert Session.open(store, session.id).game.pending_responses == session.game.pending_responses == ()


def test_the_right_answer_changes_letter_from_game_to_game_but_not_on_a_reload(store):
    card = Card("c", "Où ?", "Ici", ("Ici", "Là", "Ailleurs"))
    setup = started(store).game.setup
    assert Session.open(store, store.session_ids()[0]).game.setup.choice_order(card) == setup.choice_order(
        card
    )
    setups = [replace(setup, choice_seed=str(n)) for n in range(30)]
    assert {each.choice_order(card).index(0) for each in setups} == {0, 1, 2}
    assert {each.choice_order(replace(card, fixed_order=True)) for each in setups} == {(0, 1, 2)}


@pytest.mark.parametrize("misses", range(4))
def test_the_closing_card_is_the_same_whatever_happens_in_play(store, misses):
    session = started(store, pack=make_pack(cards=4))
    kept = session.game.closing_card(1)
    for _ in range(misses):
        session.roll(1)
        session.answer(False)
    session.stop()
    assert session.game.closing_card(1) == kept and kept not in session.game.missed_cards(1)
    session.answer_closing(1, [None, True], choices=[None, 0])
    assert Session.open(store, session.id).game == session.game
    assert list(session.results().closing["correct"]) == [True]
