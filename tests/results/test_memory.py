"""Retention and what is due next, by hand and by simulation; and what talks must leave alone."""

from dataclasses import replace
from datetime import date, datetime
from random import Random

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from reglesdor import Results, Session, load_pack, load_results
from reglesdor.content.editions import Editions
from reglesdor.offscreen import record_refresher
from reglesdor.results import analysis
from reglesdor.results.findings import cards_to_review, findings, retention_sentence
from tests.results.companies import with_sessions
from tests.results.games import short_game
from tests.results.made_up_years import EMPTY, World, play, trials
from tests.support import FakeClock, make_pack


def clock(day):
    return FakeClock(datetime.fromisoformat(f"{day}T12:00+00:00").timestamp())


def talk(store, day, rule, verdicts=(True, False), recall=(), site="Évry", pack=None):
    options = {"pack": pack or make_pack(), "site": site, "rng": Random(1), "clock": clock(day)}
    session = Session.start_talk(store, ["A", "B"], rules=[rule], recall=recall, **options)
    while not session.game.outcome:
        if session.game.phase == "question":
            for seat, correct in enumerate(verdicts):
                session.respond(seat, correct)
            session.reveal()
        else:
            session.proceed()
    return session


def test_days_run_from_the_last_time_that_a_group_of_the_site_covered_the_rule(store):
    talk(store, "2025-01-01", 1)  # never covered: in no band
    talk(store, "2025-01-31", 2, (True, True), recall=[1])  # 30 days
    talk(store, "2025-02-01", 3, (False, False), recall=[1])  # 31: a recall card covers nothing
    talk(store, "2025-07-01", 1, site="Sète")
    welcome = Session.start_welcome(
        store, rules=[1], pack=make_pack(), site="Évry", clock=clock("2025-07-02")
    )
    while not welcome.game.outcome:
        welcome.reveal() if welcome.game.card else welcome.proceed()
    talk(store, "2025-07-10", 1)  # 190 days, and only its first card counts
    table = analysis.retention(Results.from_store(store))
    assert table["days_from"].tolist() == [0, 31, 91, 181]
    assert table["days_to"].tolist() == [30, 90, 180, pd.NA]
    assert table["n"].tolist() == [2, 2, 0, 2]
    assert table["observed"].dropna().tolist() == [1, 0, 0.5]
    assert table["small"].all() and "trop peu" in retention_sentence(Results.from_store(store))


def test_a_rule_is_followed_when_it_is_moved_or_retitled(store):
    pack = make_pack()
    first, second, third, *others = pack.rules
    rules = replace(second, number=1), replace(first, number=2), replace(third, title="Autre"), *others
    talk(store, "2025-01-01", 1)
    talk(store, "2025-01-02", 3)
    short_game(store, when="2025-03-01T12:00+00:00", pack=replace(pack, rules=rules), site="Sète")
    table = analysis.next_rules(Results.from_store(store), "2025-04-01").query("site == 'Évry'")
    assert table.dropna(subset="last_covered")["title"].tolist() == ["Titre 1", "Autre"]


def test_next_rules_go_by_coverage_then_by_what_was_missed(store):
    pack = make_pack(rules=3)
    talk(store, "2025-01-01", 1, (True, True), pack=pack)
    for day in ("2025-01-10", "2025-01-20", "2025-02-01"):
        talk(store, day, 2, (False, False), pack=pack)
    talk(store, "2025-03-01", 3, pack=pack, site="Sète")
    results = Results.from_store(store)
    table = analysis.next_rules(results, on=date(2025, 6, 1))
    evry = table[table["site"] == "Évry"].set_index("rule", drop=False)
    assert evry[["rank", "rule", "n", "reason"]].to_numpy().tolist() == [
        [1, 3, 0, "never_covered"],
        [2, 2, 6, "missed"],
        [3, 1, 2, "longest_ago"],
    ]
    assert evry["last_covered"][2] == pd.Timestamp("2025-02-01") and evry["rate"][2] == 0
    assert analysis.next_rules(results, "2025-01-05").query("site == 'Évry'")["rule"].tolist() == [2, 3, 1]
    assert analysis.next_rules(results.filter(site=[])).dtypes.equals(table.dtypes)


def test_a_pack_known_only_through_talks_has_all_its_rules(store, tmp_path):
    talk(store, "2025-01-01", 2, pack=make_pack(rules=4))
    Results.from_store(store).to_excel(tmp_path / "a.xlsx")
    table = analysis.next_rules(load_results(tmp_path / "a.xlsx"))
    assert table["rule"].tolist() == [1, 3, 4, 2]
    assert table["title"].fillna("").tolist() == ["", "", "", "Titre 2"]


def test_one_talk_on_a_new_edition_keeps_its_other_rules_and_drops_those_removed(store):
    old = Editions().publish(make_pack(rules=5), date(2025, 1, 1))
    first, second, *others = old.rules[:4]
    swapped = replace(second, number=1), replace(first, number=2), *others
    new = Editions().publish(replace(old, rules=swapped), date(2025, 2, 1))
    for day, rule in (("2025-01-10", 2), ("2025-01-11", 3), ("2025-01-12", 5)):
        talk(store, day, rule, pack=old)
    talk(store, "2025-03-01", 1, pack=new)
    table = analysis.next_rules(Results.from_store(store), "2025-04-01")
    assert table["rule"].tolist() == [2, 4, 3, 1]
    assert table["title"].fillna("").tolist() == ["", "", "Titre 3", "Titre 2"]


def test_an_export_that_does_not_count_its_packs_rules_still_gives_them_all(store):
    results = short_game(store).results()
    older = with_sessions(results, pack_rules=pd.array([None], dtype="Int64"))
    assert sorted(analysis.next_rules(older)["rule"]) == list(range(1, 9))


def test_completions_choose_no_pack_and_make_no_nameless_site(store):
    talk(store, "2025-01-01", 1)
    for site in ("", "Lyon"):
        record_refresher(store, load_pack(), [1], datetime(2025, 2, 1), site, 12)
    first = analysis.next_rules(Results.from_store(store)).query("rank == 1")
    assert first[["site", "pack_id", "rule"]].to_numpy().tolist() == [
        ["Lyon", "essai", 1],
        ["Évry", "essai", 2],
    ]


def test_talks_count_in_reach_and_in_no_success_rate_unless_asked(store):
    short_game(store)
    before = Results.from_store(store)
    talk(store, "2026-05-01", 1, site="Sète")
    results = Results.from_store(store).filter()
    others = {
        "reach",
        "retention",
        "next_rules",
        "compare_periods",
        "notes_summary",
        "notes_to_follow",
        "editions",
    }
    functions = [getattr(analysis, name) for name in sorted(set(analysis.__all__) - others)]
    for function in (*functions, findings, cards_to_review):
        assert_frame_equal(function(results), function(before), obj=function.__name__)
    assert analysis.reach(results)["sessions"].tolist() == [1, 1]
    assert analysis.by_rule(results, kinds="talk")[["rule", "n", "correct"]].to_numpy().tolist() == [
        [1, 2, 1]
    ]
    assert analysis.by_rule(results, kinds=["screen", "talk"])["n"][0] == 3
    assert len(analysis.by_card(results, kinds="talk")) == 3
    assert len(analysis.trials(results, "later", kinds="talk")) == 4
    with pytest.raises(ValueError, match="'screen', 'talk' or both"):
        analysis.by_site(results, kinds="talks")


def test_a_game_on_part_of_the_pack_hides_no_rule_and_leaves_none_unexplained(store):
    short_game(store, when="2025-03-05T09:30+01:00")
    options = {"pack": make_pack(), "site": "Évry", "clock": clock("2026-03-05")}
    Session.start(store, ["A", "B"], rules=[1, 2, 5, 8], **options).stop()
    results = Results.from_store(store)
    assert analysis.compare_periods(results, 2025, 2026)["rule"].dropna().tolist() == list(range(1, 9))
    assert analysis.coverage(results)["games"].tolist() == [2, 2, 1, 1, 2, 1, 1, 2]
    assert len(analysis.next_rules(results)) == 8


def test_a_note_on_a_rule_outside_the_talk_takes_its_title_from_another_session(store):
    talk(store, "2025-01-01", 2)
    session = talk(store, "2025-02-01", 1)
    for rule in (2, 5):
        session.add_note(rule, "Le quai est sombre")
    assert analysis.field_notes(Results.from_store(store))["title"].tolist() == ["Titre 2", ""]


@pytest.mark.parametrize("bands", [(), (30, 0), (0, 0), (-1, 5)])
def test_bands_must_increase(bands):
    with pytest.raises(ValueError, match="increasing"):
        analysis.retention(EMPTY, bands)


def test_planted_forgetting_is_found():
    world = World(sites=25, forgetting=0.3)
    found = trials(world, runs=6)
    assert found["found"] >= 0.8 and abs(found["error"]) < 0.03 and found["rates_held"] >= 0.85
    sentence = retention_sentence(play(world, 0)[0])
    assert sentence.startswith("Les règles s’oublient") and "pas les mêmes personnes" in sentence


def test_picking_weak_rules_does_not_pass_for_forgetting():
    world = World(sites=15)
    found = trials(world, runs=14)
    assert found["found"] == 0 and abs(found["error"]) < 0.025
    assert found["rates_held"] >= 0.88 and found["change_held"] >= 0.85
    assert retention_sentence(play(world, 0)[0]).startswith("Aucun oubli")


def test_teams_that_always_agree_count_as_one():
    results = play(World(sites=15), 0)[0]
    echoed = replace(results, responses=pd.concat([results.responses] * 3))
    once, thrice = (analysis.retention(each) for each in (results, echoed))
    assert (thrice["n"] == 3 * once["n"]).all()
    widths = (thrice["high"] - thrice["low"]) / (once["high"] - once["low"])
    assert widths.between(0.85, 1.15).all()
