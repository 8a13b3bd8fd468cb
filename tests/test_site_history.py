from dataclasses import replace
from datetime import UTC, date, datetime

from reglesdor import offscreen
from reglesdor.suggestion import suggest
from tests.support import make_pack


def test_a_rule_that_an_edition_moved_stays_covered(store):
    pack, day = make_pack(rules=2), datetime(2026, 1, 10, 12, tzinfo=UTC)
    offscreen.record_cardboard(store, ["A", "B"], [0, 0], pack=pack, rules=[1], started_at=day, site="Lyon")
    first, second = pack.rules
    swapped = replace(pack, rules=(replace(second, number=1), replace(first, number=2)))
    assert suggest(store, pack, "Lyon", date(2026, 2, 1)).rules == (2,)
    assert suggest(store, swapped, "Lyon", date(2026, 2, 1)).rules == (1,)
