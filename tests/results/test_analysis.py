from dataclasses import replace
from datetime import date
from itertools import product
from math import comb, prod

import numpy as np
import pandas as pd
import pytest

from reglesdor import Results, Store
from reglesdor.results import analysis, demo
from reglesdor.results.findings import cards_to_review, findings
from reglesdor.results.stats import compare, exact_lower_tail, wilson
from tests.results.games import short_game
from tests.support import make_pack


@pytest.fixture(scope="module")
def even(tmp_path_factory):
    """Nothing planted: every site, rule and card is alike, though groups differ. One team answers."""
    with Store(tmp_path_factory.mktemp("even")) as store:
        day, alike = date(2026, 12, 31), lambda site, rule, card: 0.72
        demo.fill(store, demo.demo_games(400, 3, day, alike, everyone_answers=False))
        return Results.from_store(store)


@pytest.mark.parametrize(
    ("correct", "n", "low", "high"),
    # From statsmodels: proportion_confint(correct, n, method="wilson").
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_wilson_matches_statsmodels(correct, n, low, high):
    assert wilson(correct, n) == pytest.approx((low, high), abs=5e-5)


def test_exact_test_matches_fishers_tea_tasting_and_plain_enumeration():
    assert exact_lower_tail([(0, 4, 4, 8)]) == pytest.approx(1 / 70)
    assert exact_lower_tail([(1, 4, 4, 8)]) == pytest.approx(17 / 70)
    strata = [(2, 6, 11, 15), (1, 4, 5, 9), (3, 3, 7, 7)]
    chances = [[comb(r, k) * comb(t - r, n - k) / comb(t, n) for k in range(n + 1)] for _, n, r, t in strata]
    outcomes = product(*map(enumerate, chances))
    expected = sum(prod(p for _, p in each) for each in outcomes if sum(k for k, _ in each) <= 6)
    assert exact_lower_tail(strata) == pytest.approx(expected)
    assert exact_lower_tail([(35_000, 50_000, 140_000, 200_000)]) == pytest.approx(0.5, abs=0.01)


def test_first_attempts_stand_apart_and_never_asked_is_missing(store):
    results = short_game(store).results()
    first = analysis.by_rule(results)
    assert first["n"].tolist() == [1, 1, 0, 0, 0, 0, 0, 0]
    assert first["rate"].tolist()[:2] == [0, 0] and first.loc[2:, ["rate", "low", "high"]].isna().all(
        axis=None
    )
    assert first["small"].all()
    assert analysis.by_rule(results, "later").loc[0, ["n", "correct"]].tolist() == [1, 1]
    assert analysis.by_rule(results, "closing").loc[2, ["n", "correct"]].tolist() == [2, 1]
    assert analysis.by_attempt(results)["n"].tolist() == [2, 1, 0]
    moments = analysis.play_and_closing(results).query("n > 0")
    assert moments[["rule", "moment"]].to_numpy().tolist() == [[1, "first"], [2, "first"], [3, "before"]]
    assert analysis.wrong_choices(results)[["choice", "picks", "n"]].to_numpy().tolist() == [
        ["Faux 1.1", 1, 1]
    ]
    counts = analysis.coverage(results)[["missed", "open", "not_reached", "in_debrief", "unexplained"]]
    assert counts.to_numpy().tolist()[1:3] == [[0, 1, 0, 1, 0], [0, 0, 1, 0, 1]]


def test_reworded_cards_and_other_packs_are_not_pooled(store):
    pack = make_pack()
    cards = tuple(replace(card, question=f"Autre {card.question}") for card in pack.rule(1).cards)
    reworded = replace(pack, rules=(replace(pack.rule(1), cards=cards), *pack.rules[1:]))
    results = Results.from_sessions(
        short_game(store, pack=p) for p in (pack, reworded, replace(pack, id="x"))
    )
    asked = analysis.by_card(results).query("pack_id == 'essai' and n > 0")
    assert asked[["rule", "n"]].to_numpy().tolist() == [[1, 1], [1, 1], [2, 2]]
    assert analysis.by_rule(results).query("rule == 1")["n"].tolist() == [2, 1]


def test_a_month_or_a_site_without_answers_is_missing(store):
    results = Results.from_sessions([short_game(store), short_game(store, when="2026-05-20T10:00Z", site="")])
    assert analysis.by_month(results)["rate"].isna().tolist() == [False, True, False]
    cells = analysis.rule_by_site(results)
    assert len(cells) == 16 and cells["rate"].notna().sum() == 4


def test_score_spread_blames_the_dice_when_every_answer_is_right(year):
    teams = year.teams.assign(correct=year.teams["questions"], question_points=5 * year.teams["questions"])
    shares = analysis.score_spread(replace(year, teams=teams)).set_index("source")["share"]
    assert shares["answers"] == pytest.approx(0) and shares.sum() == pytest.approx(1)
    points = analysis.points_by_site(year)
    assert np.allclose(points["points"], points["question_points"] + points["square_points"])


def test_what_is_planted_is_found_and_nothing_else(year):
    rule, site, card = findings(year).to_dict("records")
    assert (rule["kind"], rule["rule"]) == ("rule", demo.WEAK_RULE)
    assert (site["kind"], site["site"]) == ("site", demo.SITES[demo.WEAK_SITE])
    assert (card["kind"], card["rule"]) == ("card", demo.FAULTY_CARD[0])
    assert cards_to_review(year).query("reason == 'far_below_rule'")["wording"].tolist() == [card["wording"]]


def test_alarms_are_rare_when_nothing_is_planted(even):
    samples = (
        replace(even, sessions=even.sessions[start : start + 40]).filter() for start in range(0, 400, 40)
    )
    assert sum(len(findings(sample)) for sample in samples) <= 1
    assert findings(even).empty and cards_to_review(even).empty


def spoil(results, where, **values):
    """The same games, with the answers in play that match a query changed."""
    answers = results.answers.copy()
    sites = answers["session_id"].map(results.sessions.set_index("session_id")["site"])
    answers.loc[answers.assign(site=sites).eval(where), list(values)] = list(values.values())
    return replace(results, answers=answers)


def test_a_site_that_only_met_the_hard_rules_is_not_blamed(even):
    hard = spoil(even, "rule <= 2 and seconds % 2 == 1", correct=False)
    slow = hard.sessions.query("site == @demo.SITES[0]")["session_id"]
    results = replace(hard, answers=hard.answers.query("rule <= 2 or session_id not in @slow"))
    site = analysis.by_site(results).set_index("site").loc[demo.SITES[0]]
    assert site["high"] < analysis.trials(results)["correct"].mean() - 0.1
    assert site["low"] < site["others"] < site["high"]
    assert findings(results)["kind"].tolist() == ["rule", "rule"] and len(slow) > 50


def test_one_rule_at_one_site_is_found(even):
    found = findings(spoil(even, f"rule == 2 and site == '{demo.SITES[1]}' and turn % 3 > 0", correct=False))
    assert set(found["rule"]) == {2}  # that site also lowers the rule's overall rate, which may be flagged
    assert found.dropna(subset="site")[["kind", "site"]].to_numpy().tolist() == [
        ["rule_at_site", demo.SITES[1]]
    ]


def test_one_very_weak_rule_is_named_in_place_of_its_site(even):
    site = demo.SITES[1]
    four_rules = replace(even, answers=even.answers.query("rule <= 4"))
    results = spoil(four_rules, f"rule == 1 and site == '{site}'", correct=False)
    overall = analysis.by_site(results).set_index("site").loc[site]
    assert overall["high"] < overall["others"] - 0.1
    found = findings(results).dropna(subset="site")
    assert found[["kind", "site", "rule", "correct"]].to_numpy().tolist() == [["rule_at_site", site, 1, 0]]


def test_a_site_that_is_weak_without_its_worst_rule_is_blamed_once(even):
    site = demo.SITES[1]
    results = spoil(even, f"(rule == 1 or turn % 3 == 0) and site == '{site}'", correct=False)
    assert findings(results).dropna(subset="site")[["kind", "site"]].to_numpy().tolist() == [["site", site]]


def test_weakness_everywhere_and_skipped_debriefs_are_found(even):
    results = spoil(even, "turn % 2 == 0", correct=False)
    results = replace(results, rules=results.rules.assign(explained=results.rules["explained_in_play"]))
    found = findings(results).set_index("kind")
    assert found.loc["overall", "rate"] < 0.45 and found.loc["unexplained", "rule"] == 8


def test_cards_that_are_too_easy_or_disputed(even):
    easy, disputed = even.answers.query("choice.notna()")["wording"].value_counts().index[:2]
    results = spoil(even, f"wording == '{easy}'", correct=True)
    results = spoil(results, f"wording == '{disputed}'", choice="Un autre choix", overruled=True)
    review = cards_to_review(results)[["wording", "reason"]].to_numpy().tolist()
    assert review == [[disputed, "wrong_choice_wins"], [disputed, "overruled"], [easy, "too_easy"]]


def test_teams_that_copy_each_other_weigh_as_one():
    rooms = pd.DataFrame({"session_id": range(80), "site": ["a"] * 20 + ["b"] * 60, "wording": "w"})
    rooms["correct"] = rooms["session_id"] % 4 < np.where(rooms["site"] == "a", 2, 3)
    copied = pd.concat([rooms] * 4, ignore_index=True)
    assert exact_lower_tail([(40, 80, 220, 320)]) < 1e-4
    assert 0.01 < compare(copied, ["site"], ["wording"])["p"][0] < 0.05
