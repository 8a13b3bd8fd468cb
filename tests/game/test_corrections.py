"""Undo, overruling, and putting the clock right."""

import math

import pytest

from reglesdor import IllegalMove, Session
from reglesdor.game import events
from tests.support import TEAMS, FakeClock, make_board, started


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def asked(store, clock):
    """Seat 0 has a card, and the clock has just started."""
    session = started(store, clock=clock)
    session.roll(1)
    return session


def test_undo_takes_back_one_continue_answer_or_roll_at_a_time(asked):
    asked.answer(correct=True)
    asked.proceed()
    seen = []
    while asked.game.can_undo:
        asked.undo()
        seen.append((asked.game.phase, asked.game.scores[0], asked.game.positions[0]))
    assert seen == [("explanation", 5, 1), ("question", 0, 1), ("roll", 0, 0), *[("opening", 0, 0)] * 2]
    with pytest.raises(IllegalMove, match="rien à annuler"):
        asked.undo()


def test_undo_appends_an_event_and_never_gives_time_back(store, asked, clock):
    before = store.events(asked.id)
    clock.now += 100
    asked.undo()
    clock.now += 10
    assert store.events(asked.id)[:-1] == before
    assert asked.remaining == 790


def test_undoing_a_roll_does_not_expose_a_second_card(asked):
    card = asked.game.card
    asked.undo()
    asked.roll(4)
    assert asked.game.card == card


def test_undo_reopens_a_game_won_by_mistake_without_counting_the_time_in_between(store, clock):
    session = started(store, board=make_board("z" * 10), clock=clock)
    for die in (6, 1, 5):
        session.roll(die)
    clock.now += 2000
    session.undo()
    assert (session.game.outcome, session.game.positions, session.remaining) == (None, (6, 1), 900)


def test_undo_after_the_time_allows_a_new_verdict_but_no_new_roll(asked, clock):
    clock.now += 1000
    asked.answer(correct=False)
    asked.undo()
    assert asked.game.phase == "question"
    asked.undo()
    assert asked.game.outcome.termination == "time_up"


def test_overruling_reverses_the_verdict_and_keeps_the_choice_and_the_time_taken(asked, clock):
    clock.now += 20
    asked.answer(choice=1)
    clock.now += 15
    asked.overrule()
    assert [(a.correct, a.choice, a.seconds) for a in asked.game.answers] == [(True, 1, 20)]
    assert (asked.game.phase, asked.game.current_team, asked.game.scores) == ("explanation", 0, (5, 0))
    asked.overrule()
    assert (asked.game.phase, asked.game.current_team, asked.game.scores) == ("roll", 1, (0, 0))
    asked.undo()
    assert (asked.game.phase, asked.game.answers) == ("question", ())


def test_only_the_verdict_just_given_can_be_overruled(asked):
    asked.answer(correct=False)
    asked.roll(1)
    with pytest.raises(IllegalMove, match="Aucun verdict"):
        asked.overrule()


def test_adding_time_reopens_a_game_that_ended_on_time(asked, clock):
    asked.answer(correct=False)
    clock.now += 5000
    asked.add_time(60)
    assert (asked.game.outcome, asked.remaining) == (None, 60)
    clock.now += 60
    asked.check_clock()
    assert asked.game.outcome.termination == "time_up"


@pytest.mark.parametrize("seconds", [0, -60, math.inf, math.nan])
def test_added_time_is_a_positive_number(asked, seconds):
    with pytest.raises(IllegalMove, match="positif"):
        asked.add_time(seconds)


@pytest.mark.parametrize("noticed", [False, True])
def test_time_lost_while_nothing_was_open_can_be_given_back(store, asked, clock, noticed):
    clock.now += 200
    asked.answer(correct=False)
    clock.now += 86_400
    session = Session.open(store, asked.id, clock=clock)
    if noticed:
        session.check_clock()
    session.restore_clock(700)
    session.restore_clock(700)  # as a second window would
    assert (session.game.phase, session.remaining, session.game.clock.restored) == ("roll", 700, 700)
    clock.now += 10
    assert session.remaining == 690


@pytest.mark.parametrize("remaining", [0, 901])
def test_the_clock_is_only_put_back_to_a_time_that_it_has_shown(asked, remaining):
    with pytest.raises(IllegalMove):
        asked.restore_clock(remaining)


def test_a_computer_clock_set_back_adds_no_time_to_what_was_logged(asked, clock):
    clock.now += 100
    asked.answer(correct=False)
    clock.now -= 3600
    assert asked.remaining == 800
    asked.roll(1)
    clock.now += 30
    assert asked.remaining == 770


@pytest.mark.parametrize("closed_by", ["stop", "debrief"])
def test_a_game_that_was_stopped_or_debriefed_cannot_be_changed(asked, clock, closed_by):
    asked.answer(correct=False)
    if closed_by == "stop":
        asked.stop()
    else:
        clock.now += 900
        asked.debrief(1)
    for action in (asked.undo, asked.overrule, asked.pause, asked.stop, asked.roll):
        with pytest.raises(IllegalMove):
            action()
    for action in (asked.add_time, asked.restore_clock):
        with pytest.raises(IllegalMove):
            action(60)


def test_pause_and_resume_alternate(store):
    session = Session.start(store, TEAMS[:2])
    with pytest.raises(IllegalMove, match="pas en pause"):
        session.resume()
    session.pause()
    with pytest.raises(IllegalMove, match="déjà en pause"):
        session.pause()


def test_a_game_stopped_while_paused_on_a_card_shows_neither_the_pause_nor_the_card(asked):
    asked.pause()
    asked.stop()
    assert (asked.game.phase, asked.game.paused, asked.game.card) == ("over", False, None)


def test_the_engine_checks_the_time_itself_without_a_session(asked, clock):
    asked.answer(correct=False)
    with pytest.raises(IllegalMove, match="écoulé"):
        asked.game.apply(events.Rolled(clock.now + 900, 1))
    with pytest.raises(IllegalMove, match="reste du temps"):
        asked.game.apply(events.TimeRanOut(clock.now + 899))
