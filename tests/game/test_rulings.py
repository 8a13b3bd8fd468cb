"""Each point that the official sheet leaves open, as this product settles it."""

from random import Random

import pytest

from reglesdor import IllegalMove, Session
from reglesdor.game import Outcome, Termination
from tests.support import TEAMS, FakeClock, make_board, make_pack, started


def ask(session, *verdicts):
    """One card a verdict, on a board of questions. An explanation is left open."""
    for correct in verdicts:
        session.roll(1)
        session.answer(correct=correct)


def test_opening_roll_goes_in_seat_order_and_moves_no_pawn(store):
    session = Session.start(store, TEAMS[:3], board=make_board("2" * 10))
    for seat, die in enumerate((3, 5, 4)):
        assert (session.game.phase, session.game.current_team) == ("opening", seat)
        session.roll(die)
    game = session.game
    assert (game.phase, game.current_team, game.positions, game.scores) == ("roll", 1, (0, 0, 0), (0, 0, 0))


def test_opening_roll_only_teams_tied_for_highest_roll_again_in_seat_order(store):
    session, seats = Session.start(store, TEAMS), []
    for die in (5, 2, 5, 5, 1, 3, 3, 1, 2):
        seats.append(session.game.current_team)
        session.roll(die)
    assert seats == [0, 1, 2, 3, 0, 2, 3, 2, 3]
    assert (session.game.phase, session.game.current_team) == ("roll", 3)


def test_timer_starts_with_the_first_move_not_with_the_opening_roll(store):
    session = started(store, clock=(clock := FakeClock()))
    clock.now += 3600
    session.roll(1)
    assert (session.remaining, session.game.phase) == (900, "question")


@pytest.mark.parametrize(("held", "remaining"), [(False, 820), (True, 865)])
def test_timer_runs_through_questions_and_explanations_unless_the_trainer_opts_out(store, held, remaining):
    session = started(store, clock=(clock := FakeClock()), pause_during_explanations=held)
    session.roll(1)
    clock.now += 30
    session.answer(correct=True)
    clock.now += 45
    session.proceed()
    clock.now += 5
    assert (session.remaining, session.game.answers[0].seconds) == (remaining, 30)


def test_timer_pause_added_time_and_duration_are_options_and_are_recorded(store):
    session = started(store, clock=(clock := FakeClock()), duration=600, pause_during_explanations=True)
    session.roll(1)
    clock.now += 100
    session.pause()
    clock.now += 5000
    with pytest.raises(IllegalMove, match="en pause"):
        session.answer(correct=True)
    session.resume()
    session.add_time(60)
    stored = Session.open(store, session.id, clock=clock)
    assert (stored.remaining, stored.game.clock.pauses, stored.game.clock.allowed) == (560, 1, 660)
    assert (stored.game.setup.duration, stored.game.setup.pause_during_explanations) == (600, True)


def test_time_runs_out_no_new_roll(store):
    session = started(store, clock=(clock := FakeClock()))
    ask(session, False)
    clock.now += 900
    with pytest.raises(IllegalMove, match="terminée"):
        session.roll(1)
    assert (session.game.positions, session.game.outcome.termination) == ((1, 0), "time_up")


@pytest.mark.parametrize(("correct", "winners"), [(True, (0,)), (False, (0, 1))])
def test_time_runs_out_a_card_already_drawn_is_answered_counts_and_is_explained(store, correct, winners):
    session = started(store, clock=(clock := FakeClock()))
    session.roll(1)
    clock.now += 1000
    session.check_clock()
    assert (session.game.phase, session.remaining) == ("question", 0)
    session.answer(correct=correct)
    if correct:
        assert (session.game.phase, session.game.outcome) == ("explanation", None)
        session.proceed()
    assert session.game.outcome == Outcome(Termination.TIME_UP, winners)


def test_bouncing_back_lands_on_twice_the_last_square_less_position_and_die():
    board = make_board("z" * 10)
    for position in range(11):
        for die in range(1, 7):
            ahead = position + die
            assert board.destination(position, die) == (ahead if ahead <= 11 else 2 * 11 - ahead)


def test_bouncing_back_applies_the_square_reached_even_the_one_just_left(store):
    session = started(store, board=make_board("zzzzzzzzxz"))
    for die in (6, 1, 3, 1, 4):
        session.roll(die)
    assert (session.game.positions, session.game.scores) == ((9, 2), (-4, 0))


def test_zzz_a_six_and_a_shared_square_bring_no_missed_turn_second_roll_or_capture(store):
    session = started(store, board=make_board("z" * 20))
    for _ in range(4):
        session.roll(6)
    assert [move.seat for move in session.game.moves] == [0, 1, 0, 1]
    assert session.game.positions == (12, 12)


def test_score_starts_at_zero_may_go_negative_and_arriving_gives_no_points(store):
    session = started(store, board=make_board("zzzzzxzzzz"))
    assert session.game.scores == (0, 0)
    for die in (6, 1, 5):
        session.roll(die)
    assert (session.game.scores, session.game.outcome.termination) == ((-2, 0), "finish")


def drawn_cards(store, cards, seed):
    session = started(store, pack=make_pack(rules=2, cards=cards), rng=Random(seed))
    while session.game.phase == "roll":
        ask(session, False)
    return tuple(answer.card.id for answer in session.game.answers)


def test_which_card_at_random_and_never_twice(store):
    orders = {drawn_cards(store, 3, seed) for seed in range(30)}
    assert len(orders) == 6
    assert {tuple(sorted(order)) for order in orders} == {("r1c1", "r1c2", "r1c3")}


def test_which_card_each_game_deals_three_from_a_larger_pack(store):
    orders = [drawn_cards(store, 6, seed) for seed in range(10)]
    assert {len(set(order)) for order in orders} == {3}
    assert len({card for order in orders for card in order}) == 6


@pytest.mark.parametrize("cards", [1, 2, 3])
def test_all_cards_of_a_rule_missed_nobody_scores_it_is_explained_and_the_next_is_sought(store, cards):
    session = started(store, TEAMS, pack=make_pack(cards=cards))
    ask(session, *[False] * cards)
    game = session.game
    assert (game.phase, game.status(1), game.holder(1), sum(game.scores)) == (
        "explanation",
        "missed",
        None,
        0,
    )
    session.proceed()
    assert (session.game.phase, session.game.rule, session.game.current_team) == ("roll", 2, cards)


@pytest.mark.parametrize("late", [False, True], ids=["in time", "before time_up"])
@pytest.mark.parametrize(
    ("first", "outcome"),
    [(True, Outcome(Termination.ALL_RULES, (0, 1))), (False, Outcome(Termination.CARDS_EXHAUSTED, (1,)))],
    ids=["all_rules", "cards_exhausted"],
)
def test_last_rule_closed_ends_the_game_after_its_explanation(store, first, outcome, late):
    session = started(store, pack=make_pack(rules=2, cards=1), clock=(clock := FakeClock()))
    ask(session, first)
    session.proceed()
    ask(session, True)
    clock.now += 1000 * late
    session.check_clock()
    assert session.game.outcome is None
    session.proceed()
    assert session.game.outcome == outcome


def test_tie_on_points_gives_joint_winners_and_ranks_1_1_3(store):
    session = started(store, TEAMS[:3], board=make_board("21zzzzzzzz"), clock=(clock := FakeClock()))
    for die in (1, 2, 1):
        session.roll(die)
    clock.now += 900
    session.check_clock()
    assert (session.game.outcome.winners, session.game.ranks) == ((0, 2), (1, 3, 1))


def test_stopped_by_the_trainer_has_no_winner_and_the_debrief_still_runs(store):
    session = started(store)
    ask(session, True)
    session.stop()
    assert session.game.outcome == Outcome(Termination.STOPPED, ())
    assert session.game.debrief_rules == tuple(range(1, 9))
    session.debrief(1)
    assert session.game.explained(1)


@pytest.mark.parametrize(
    ("given", "correct"),
    [
        ({"choice": 0}, True),
        ({"choice": 2}, False),
        ({"choice": 2, "correct": True}, True),
        ({"choice": 0, "correct": False}, False),
    ],
)
def test_who_judges_the_teams_choice_gives_a_verdict_that_the_trainer_may_overrule(store, given, correct):
    session = started(store)
    session.roll(1)
    session.answer(**given)
    assert [(a.choice, a.correct) for a in session.game.answers] == [(given["choice"], correct)]


def test_who_judges_the_expected_answer_is_at_hand_before_the_verdict(store):
    session = started(store)
    session.roll(1)
    assert session.game.card.answer.startswith("Juste 1.")


def test_what_stays_hidden_a_rule_and_its_missed_cards_are_held_until_it_is_closed(store):
    """The engine says when. That no page receives them earlier is tested in the browser."""
    session = started(store)
    assert session.game.status(1) == "not_reached"
    ask(session, False)
    assert (session.game.status(1), session.game.phase, session.game.card) == ("open", "roll", None)
    assert not any(secret in repr(session.game) + repr(session.record) for secret in ("Titre", "Juste"))
    ask(session, True)
    assert (session.game.status(1), session.game.phase) == ("discovered", "explanation")
    assert session.game.missed_cards(1) == (session.game.answers[0].card,)
