"""What a session was played on, and with which edition, from the store to a merge."""

from dataclasses import replace
from datetime import date, datetime

import pytest

from reglesdor import IllegalMove, Results, Session, Store, load_results
from reglesdor.content.editions import Editions
from reglesdor.offscreen import record_cardboard
from reglesdor.results import analysis
from tests.support import TEAMS, make_pack, record_individual, started

NOON = datetime(2026, 3, 4, 12)


@pytest.mark.parametrize("name", ["export.xlsx", "export.zip"])
def test_sessions_with_no_screen_are_marked_and_enter_no_rate(store, tmp_path, name):
    about = {"pack": make_pack(), "started_at": NOON, "site": "Sète"}
    record_cardboard(store, TEAMS[:2], [12, -2], rules=[1, 3], players=[3, 2], **about)
    record_individual(store, rules=range(1, 9), **about | {"started_at": NOON.replace(hour=13)})
    stored = Results.from_store(store)
    (stored.to_excel if name.endswith("xlsx") else stored.to_csv)(tmp_path / name)
    results = load_results(tmp_path / name)
    assert results.problems.empty
    assert results.sessions[["kind", "players"]].to_numpy().tolist() == [["cardboard", 5], ["individual", 1]]
    assert results.teams[["points", "rank"]].to_numpy().tolist() == [[12, 1], [-2, 2]]
    assert results.rules.groupby("session_id", sort=False)["explained"].sum().tolist() == [2, 8]
    assert analysis.by_rule(results)["n"].sum() == 0
    assert analysis.coverage(results).empty and analysis.points_by_site(results).empty


def test_a_reported_session_is_corrected_but_never_played(store):
    session = record_cardboard(store, TEAMS[:2], [1, 2], pack=make_pack(), rules=[1], started_at=NOON)
    session.report([2], [3, 4])
    with pytest.raises(IllegalMove):
        session.answer_closing(1, [True, True])
    with pytest.raises(IllegalMove):
        started(store).report([1], [3, 4])
    game = Session.open(store, session.id).game
    assert (game.scores, game.explained(1), game.explained(2)) == ((3, 4), False, True)


@pytest.mark.parametrize(("rules", "points"), [([], [1, 2]), ([9], [1, 2]), ([1], [1]), ([1], [1, 2.5])])
def test_a_refused_report_stores_nothing(store, rules, points):
    with pytest.raises(IllegalMove):
        record_cardboard(store, TEAMS[:2], points, pack=make_pack(), rules=rules, started_at=NOON)
    assert store.session_ids(set_aside=True) == []


def test_an_export_carries_the_edition_and_tells_a_changed_answer(store, tmp_path):
    Editions().publish(make_pack(), date(2026, 1, 5))
    edition = Editions().publish(make_pack(cards=4), date(2026, 2, 6))
    rule, *others = edition.rules
    card = replace(rule.cards[0], answer=rule.cards[0].choices[1])
    changed = replace(edition, rules=(replace(rule, cards=(card, *rule.cards[1:])), *others))
    for site, pack in (("a", edition), ("b", changed), ("c", make_pack())):
        started(store, pack=pack, site=site)
    with Store() as reopened:
        Results.from_store(reopened).to_excel(tmp_path / "export.xlsx")
    games = load_results(tmp_path / "export.xlsx").sessions.sort_values("site")
    assert games[["edition", "edition_date", "variant"]].to_numpy().tolist() == [
        [2, "2026-02-06", False],
        [2, "2026-02-06", True],
        [0, "", False],
    ]
