import time

import pytest

from reglesdor.people import retention
from reglesdor.store import Setting
from tests.backup.games import finished, named
from tests.support import FakeClock

DAY = 86400
YEAR_2000 = 946_800_000


@pytest.mark.parametrize("set_by_the_first_release", [False, True])
def test_a_clock_three_years_ahead_purges_nothing_even_after_a_game(store, set_by_the_first_release):
    session, later = finished(store, clock=time.time), time.time() + 3 * 365 * DAY
    retention.set_months(store, 12)
    if set_by_the_first_release:
        store.drop_setting(Setting.CLOCK_TRUSTED)
    retention.apply(store, later)
    finished(store, clock=FakeClock(later))
    retention.apply(store, later)
    assert named(store, session) and retention.doubt(store, later).games == 1
    assert retention.doubt(store) is None
    retention.purge(store, 12, later)
    assert not named(store, session)


def test_a_laptop_in_regular_use_is_never_asked(store):
    session = finished(store, clock=time.time)
    retention.set_months(store, 12)
    for days in range(0, 500, 35):
        assert retention.doubt(store, time.time() + days * DAY) is None
        retention.apply(store, time.time() + days * DAY)
    assert not named(store, session)


def test_a_game_dated_2000_is_asked_about_once_and_no_command_purges_it(store):
    retention.set_months(store, 1)
    session = finished(store, clock=FakeClock(YEAR_2000))
    retention.open_purged(store.folder).close()
    retention.apply(store)
    assert named(store, session) and "avant 2025" in retention.doubt(store).reason
    retention.keep_misdated(store)
    retention.apply(store)
    assert named(store, session) and retention.doubt(store) is None
    assert retention.doubt(store, time.time() + 40 * DAY)


def test_a_clock_110_days_fast_purges_nothing_unasked(store):
    session, fast = finished(store, clock=lambda: time.time() - 270 * DAY), time.time() + 110 * DAY
    retention.set_months(store, 12)
    assert (
        retention.apply(store, fast) == 0
        and named(store, session)
        and retention.doubt(store, fast).games == 1
    )


@pytest.mark.parametrize("years", [-25, -1, 10])
def test_an_unlikely_date_is_asked_about_even_with_no_period_until_she_says_that_it_is_right(store, years):
    retention.apply(store)
    unlikely = time.time() + years * 365 * DAY
    retention.apply(store, unlikely)
    assert retention.doubt(store, unlikely).games == 0 and retention.doubt(store) is None
    retention.believe_clock(store, unlikely)
    assert (retention.doubt(store, unlikely) is None) == (years != -25)


def test_a_fast_clock_is_not_believed_just_because_nothing_has_expired_yet(store):
    session = finished(store, clock=lambda: time.time() - 65 * DAY)
    retention.set_months(store, 6)
    assert [retention.apply(store, time.time() + days * DAY) for days in (110, 120)] == [0, 0]
    assert named(store, session)
