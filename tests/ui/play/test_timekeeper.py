import pytest

from reglesdor import Session
from reglesdor.game import Termination
from reglesdor.paths import data_folder
from reglesdor.ui.play.controller import Timekeeper
from tests.support import FakeClock, make_board, started


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def session(store, clock):
    running = started(store, clock=clock, board=make_board("z" * 60), duration=10)
    running.roll(1)
    return running


def pass_time(keeper, clock, seconds, watched=True):
    for _ in range(seconds):
        clock.now += 1
        keeper.look(watched=watched)


@pytest.mark.parametrize("jump", [8, 3600, -3600])
def test_a_jump_of_the_clock_is_taken_back(session, clock, jump):
    keeper = Timekeeper(session, data_folder(), clock)
    pass_time(keeper, clock, 4)
    clock.now += jump
    assert keeper.look(watched=True)
    pass_time(keeper, clock, 1)
    assert session.remaining == 5


def test_a_clock_set_back_while_nothing_was_open_does_not_freeze_the_countdown(session, clock):
    clock.now -= 3600
    pass_time(Timekeeper(session, data_folder(), clock), clock, 3)
    assert session.remaining == 8


def test_a_window_that_stood_still_while_another_played_gives_no_time_back(store, session, clock):
    keeper = Timekeeper(session, data_folder(), clock)
    keeper.look(watched=True)
    clock.now += 6
    Session.open(store, session.id, clock=clock).roll(1)
    assert not keeper.look(watched=True)
    assert session.remaining == 4


def test_a_kernel_that_has_lost_its_page_does_not_end_the_game(session, clock):
    keeper = Timekeeper(session, data_folder(), clock)
    pass_time(keeper, clock, 20, watched=False)
    assert session.game.outcome is None
    keeper.look(watched=True)
    assert session.game.outcome.termination == Termination.TIME_UP


def test_the_offer_waits_for_the_trainer_who_may_decline_it(session, clock):
    clock.now += 60
    keeper = Timekeeper(session, data_folder(), clock)
    pass_time(keeper, clock, 3)
    assert (keeper.offer, session.game.outcome) == (10, None)
    keeper.decline_offer()
    assert session.game.outcome.termination == Termination.TIME_UP


@pytest.mark.parametrize(
    ("absence", "offer"), [(3, None), (40, pytest.approx(660, abs=2)), (200, pytest.approx(660, abs=2))]
)
def test_time_spent_on_a_card_is_never_offered_back(store, clock, absence, offer):
    session = started(store, clock=clock)
    session.roll(1)
    pass_time(Timekeeper(session, data_folder(), clock), clock, 240)
    clock.now += absence
    assert Timekeeper(session, data_folder(), clock).offer == offer
