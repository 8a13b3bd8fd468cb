from random import Random

import pytest

from reglesdor import IllegalMove, Session, load_results
from reglesdor.game.simulation import Assumptions, forecast
from tests.support import make_board, make_pack, started


def test_the_rules_are_sought_in_ascending_order_and_keep_their_numbers(store, tmp_path):
    session, sought = started(store, pack=make_pack(12), rules=[9, 2, 12, 5]), []
    while not session.game.outcome:
        session.roll(1)
        sought.append((session.game.rule, session.game.card.id.partition("c")[0]))
        session.answer(True)
        session.proceed()
    assert sought == [(2, "r2"), (5, "r5"), (9, "r9"), (12, "r12")]
    assert Session.open(store, session.id).game.outcome.termination == "all_rules"
    assert [rule for rule in range(1, 13) if session.game.explained(rule)] == [2, 5, 9, 12]
    session.results().to_excel(tmp_path / "partie.xlsx")
    results = load_results(tmp_path / "partie.xlsx")
    assert results.rules["rule"].tolist() == results.answers["rule"].tolist() == [2, 5, 9, 12]


def test_the_debrief_and_the_closing_round_keep_to_the_rules_played(store):
    session = started(store, rules=[3, 7])
    session.stop()
    assert session.game.debrief_rules == (3, 7)
    for action in (lambda: session.debrief(1), lambda: session.answer_closing(4, [True, True])):
        with pytest.raises(IllegalMove):
            action()


def test_a_forecast_plays_those_rules_only():
    found = forecast(make_board(), make_pack(12), 2, 3, Random(1), Assumptions(success=1), rules=(2, 11))
    assert (found.rules, found.rules_discovered) == (2, 2)
