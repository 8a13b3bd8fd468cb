"""Each rule of the official sheet, in the sheet's order."""

from random import Random

import pytest

from reglesdor import IllegalMove, Session, load_pack
from reglesdor.game import Outcome, Termination
from tests.support import TEAMS, FakeClock, make_board, make_pack, started


def discover(session):
    session.roll(1)
    session.answer(correct=True)
    session.proceed()


@pytest.mark.parametrize("count", [2, 3, 4])
def test_two_to_four_teams_have_one_pawn_and_one_score_each(store, count):
    game = Session.start(store, TEAMS[:count]).game
    assert game.positions == game.scores == (0,) * count


@pytest.mark.parametrize("teams", [[], ["A"], list("ABCDE")])
def test_fewer_than_two_or_more_than_four_teams_cannot_play(store, teams):
    with pytest.raises(IllegalMove, match="2 à 4 équipes"):
        Session.start(store, teams)


def test_a_team_has_one_to_three_people_or_up_to_eight_as_ruled(store):
    assert Session.start(store, TEAMS[:3], players=[1, 2, 3]).record.players == (1, 2, 3)
    assert Session.start(store, TEAMS[:2], players=[4, 8]).record.players == (4, 8)
    for players in ([0, 2], [9, 2], [2]):
        with pytest.raises(IllegalMove, match="1 à 8 joueurs"):
            Session.start(store, TEAMS[:2], players=players)


def test_the_die_has_six_sides(store):
    session = started(store, board=make_board("z" * 78))
    for die in (0, 7, -1, 2.5, 2.0, True, "3"):
        with pytest.raises(IllegalMove, match="1 à 6"):
            session.roll(die)
    faces = set()
    for _ in range(60):
        session.roll()
        faces.add(session.game.moves[-1].die)
        session.undo()
    assert faces == {1, 2, 3, 4, 5, 6}


def test_eight_piles_of_three_cards_one_colour_and_one_rule_each(store):
    setup = Session.start(store, TEAMS[:2]).game.setup
    assert [setup.pile_size(rule.number) for rule in setup.pack.rules] == [3] * 8
    assert len({rule.colour for rule in load_pack().rules}) == 8


def test_highest_roll_starts_then_play_goes_in_seat_order_not_in_order_of_the_rolls(store):
    session = Session.start(store, TEAMS, board=make_board("z" * 20))
    for die in (2, 5, 6, 1):
        session.roll(die)
    for _ in range(5):
        session.roll(1)
    assert [move.seat for move in session.game.moves] == [2, 3, 0, 1, 2]


def test_a_fifteen_minute_timer_starts_when_the_first_team_rolls(store):
    session = started(store, clock=(clock := FakeClock()))
    session.roll(1)
    assert session.remaining == 900
    clock.now += 61
    assert session.remaining == 839


@pytest.mark.parametrize("die", range(1, 7))
def test_a_team_moves_as_many_squares_as_it_rolled(store, die):
    session = started(store)
    session.roll(die)
    assert session.game.positions == (die, 0)


def test_question_square_draws_a_card_of_the_rule_being_sought(store):
    session = started(store)
    discover(session)
    session.roll(3)
    game = session.game
    assert (game.phase, game.current_team, game.rule) == ("question", 1, 2)
    assert game.card in game.pack.rule(2).cards


@pytest.mark.parametrize(
    ("square", "points"), [("x", -2), ("z", 0), ("1", 1), ("2", 2)], ids=["accident", "zzz", "+1", "+2"]
)
def test_square_landed_on_gives_its_points_and_squares_passed_over_give_none(store, square, points):
    session = started(store, board=make_board(f"2?{square}zzzzzzz"))
    session.roll(3)
    game = session.game
    assert (game.scores, game.phase, game.current_team, game.card) == ((points, 0), "roll", 1, None)


def test_finish_needs_an_exact_roll_and_a_higher_one_goes_back_by_the_excess(store):
    session = started(store, board=make_board("z" * 10))
    for die in (6, 1, 6):
        session.roll(die)
    assert (session.game.positions, session.game.outcome) == ((10, 1), None)
    assert session.game.board.path(6, 6) == (7, 8, 9, 10, 11, 10)


def test_rules_are_discovered_in_order_in_one_sequence_shared_by_all_teams(store):
    session = started(store, TEAMS[:3])
    for _ in range(8):
        discover(session)
    assert [(a.rule, a.seat) for a in session.game.answers] == [(n + 1, n % 3) for n in range(8)]


def test_right_answer_gives_five_points_and_the_pile_and_the_rule_is_explained(store):
    session = started(store)
    session.roll(1)
    session.answer(correct=True)
    game = session.game
    assert (game.scores, game.holder(1), game.status(1)) == ((5, 0), 0, "discovered")
    assert (game.phase, game.rule, game.explained(1)) == ("explanation", 1, False)
    session.proceed()
    assert (session.game.explained(1), session.game.rule, session.game.current_team) == (True, 2, 1)


def test_wrong_answer_gives_nothing_and_the_next_team_draws_another_card_of_the_same_rule(store):
    session = started(store)
    session.roll(1)
    missed = session.game.card
    session.answer(correct=False)
    assert (session.game.scores, session.game.phase, session.game.holder(1)) == ((0, 0), "roll", None)
    session.roll(1)
    assert session.game.current_team == 1
    assert session.game.card in set(session.game.pack.rule(1).cards) - {missed}


def test_game_ends_when_all_the_rules_are_discovered(store):
    session = started(store, TEAMS[:3])
    for _ in range(8):
        assert session.game.outcome is None
        discover(session)
    assert session.game.outcome == Outcome(Termination.ALL_RULES, (0, 1))


def test_first_team_on_the_finish_ends_the_game_and_wins_whatever_its_score(store):
    session = started(store, board=make_board("2zzzzxzzzz"))
    for die in (6, 1, 5):
        session.roll(die)
    game = session.game
    assert (game.scores, game.ranks, game.outcome) == ((-2, 2), (1, 2), Outcome(Termination.FINISH, (0,)))
    with pytest.raises(IllegalMove, match="terminée"):
        session.roll(1)


def test_after_fifteen_minutes_the_game_ends_and_the_most_points_wins(store):
    session = started(store, board=make_board("2zzzz1zzzz"), clock=(clock := FakeClock()))
    session.roll(6)
    session.roll(1)
    clock.now += 899.5
    session.check_clock()
    assert session.game.outcome is None
    clock.now += 0.5
    session.check_clock()
    assert session.game.outcome == Outcome(Termination.TIME_UP, (1,))


def test_afterwards_the_rules_not_seen_are_explained_and_booklets_are_handed_out(store):
    session = started(store, pack=make_pack(rules=4), board=make_board("?zzzzzzzzz"), rng=Random(2))
    discover(session)
    for die in (6, 1, 5):
        session.roll(die)
    assert session.game.debrief_rules == (2, 3, 4)
    for rule in session.game.debrief_rules:
        session.debrief(rule)
    session.hand_out_booklets()
    assert all(map(session.game.explained, (1, 2, 3, 4)))
    assert session.game.debrief.booklets
