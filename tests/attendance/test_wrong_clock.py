import time

import pytest

from reglesdor.attendance import erasing
from reglesdor.store import Setting
from tests.backup.games import finished, named
from tests.support import FakeClock

DAY = 86400
YEAR_2000 = 946_800_000


@pytest.mark.parametrize("set_by_the_first_release", [False, True])
def test_a_clock_three_years_ahead_purges_nothing_even_after_a_game(store, set_by_the_first_release):
    session, later = finished(store, clock=time.time), time.time() + 3 * 365 * DAY
    erasing.set_retention_months(store, 12)
    if set_by_the_first_release:
        store.drop_setting(Setting.CLOCK_TRUSTED)
    erasing.purge_expired(store, later)
    finished(store, clock=FakeClock(later))
    erasing.purge_expired(store, later)
    assert named(store, session) and erasing.doubt(store, later).games == 1
    assert erasing.doubt(store) is None
    erasing.purge(store, 12, later)
    assert not named(store, session)


def test_a_laptop_in_regular_use_is_never_asked(store):
    session = finished(store, clock=time.time)
    erasing.set_retention_months(store, 12)
    for days in range(0, 500, 90):
        assert erasing.doubt(store, time.time() + days * DAY) is None
        erasing.purge_expired(store, time.time() + days * DAY)
    assert not named(store, session)


def test_a_game_dated_2000_is_asked_about_once_and_no_command_purges_it(store):
    erasing.set_retention_months(store, 1)
    session = finished(store, clock=FakeClock(YEAR_2000))
    erasing.open_purged(store.folder).close()
    erasing.purge_expired(store)
    assert named(store, session) and "avant 2025" in erasing.doubt(store).reason
    erasing.keep_misdated(store)
    erasing.purge_expired(store)
    assert named(store, session) and erasing.doubt(store) is None
    assert erasing.doubt(store, time.time() + 40 * DAY)
