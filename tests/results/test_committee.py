"""Two periods compared, and what was learnt."""

from dataclasses import replace
from datetime import date, datetime

import numpy as np
import pandas as pd
import pytest

from reglesdor import Results, UserError
from reglesdor.results import analysis
from reglesdor.results.analysis.differences import student
from tests.results.made_up_rooms import YEARS, Sample, World
from tests.support import TEAMS, FakeClock, make_pack, started

PACK = make_pack(rules=2, cards=4)


def play(store, day, first, closing=None, *, site="Évry", pack=PACK, card=1, explained=True):
    """Each team's verdict on rule 1's first card, which is the pack's `card`th, and on its closing card."""
    others = [each.id for each in pack.rule(1).cards if each is not pack.rule(1).cards[card - 1]]
    session = started(
        store,
        TEAMS[: len(first)],
        site=site,
        pack=pack,
        everyone_answers=True,
        times_played={key: rank for rank, key in enumerate(others, 1)},
        clock=FakeClock(datetime.fromisoformat(f"{day}T12:00").timestamp()),
    )
    session.roll(1)
    for seat, verdict in list(enumerate(first))[1:]:
        if verdict is not None:
            session.respond(seat, bool(verdict))
    session.answer(bool(first[0]))
    session.stop()
    if closing:
        if explained:
            session.debrief(1)
        session.answer_closing(1, list(map(bool, closing)))


def compared(store, before="2025", after="2026"):
    return analysis.compare_periods(Results.from_store(store), before, after)


def test_students_t_matches_its_table():
    assert [student(n) for n in (4, 10, 30)] == pytest.approx([2.776, 2.228, 2.042], rel=1e-3)


def test_on_one_card_at_one_site_the_rates_are_the_plain_ones(store):
    for day, verdicts in (("2025-01-01", [1, 0]), ("2025-12-31", [0, 0]), ("2026-01-01", [1, 1, 1, 0])):
        play(store, day, verdicts)
    play(store, "2024-12-31", [1, 1])
    table = compared(store)
    assert table["title"].tolist() == ["Titre 1", "Titre 2", "Toutes les règles"]
    for row in (table.iloc[0], table.iloc[-1]):
        assert row[["before", "after", "change"]].tolist() == pytest.approx([0.25, 0.75, 0.5])
        assert row[["n_before", "n_after", "left_out", "games"]].tolist() == [4, 4, 0, 3]
        assert -1 < row["low"] < 0 < 0.5 < row["high"] < 1 and row["small"]
    assert table.loc[1, ["before", "after", "change", "low", "high"]].isna().all()
    pairs = (date(2025, 1, 1), "31/12/2025"), ("2026-01", None)
    pd.testing.assert_frame_equal(compared(store, *pairs), table)
    with pytest.warns(UserWarning, match="la plus ancienne"):
        assert compared(store, 2026, 2025)["change"].iloc[-1] == pytest.approx(-0.5)


def test_more_games_at_a_strong_site_or_on_an_easy_card_are_no_progress(store):
    for day, weak, strong in (("2025-06-01", 3, 1), ("2026-06-01", 1, 3)):
        for _ in range(weak):
            play(store, day, [0, 0, 0, 1], site="Faible")
            play(store, day, [0, 0, 1, 1], site="Fort")
        for _ in range(strong):
            play(store, day, [1, 1, 1, 1], site="Fort", card=2)
    play(store, "2026-06-01", [1, 1, 1], site="Nouveau")
    play(store, "2026-06-01", [1, 1], site="Fort", card=3)
    overall = compared(store).iloc[-1]
    assert overall["change"] == pytest.approx(0) and overall["low"] < -0.1 and overall["high"] > 0.1
    assert overall[["left_out", "sites", "cards"]].tolist() == [5, 2, 2]


def test_a_card_follows_its_rule_when_the_pack_is_retitled_or_reordered(store):
    one, two = replace(PACK.rule(1), title="Autre titre"), PACK.rule(2)
    play(store, "2025-03-01", [1, 0])
    play(store, "2026-02-01", [1, 1], pack=replace(PACK, rules=(one, two)))
    play(
        store,
        "2026-03-01",
        [0, 0],
        pack=replace(PACK, rules=(replace(two, number=1), replace(one, number=2))),
    )
    assert compared(store)[:-1][["rule", "title", "n_before", "left_out"]].to_numpy().tolist() == [
        [1, "Titre 2", 0, 2],
        [2, "Autre titre", 2, 0],
    ]


def test_a_pack_under_a_new_id_is_compared_once_and_leaves_no_empty_rows(store):
    play(store, "2025-03-01", [1, 0])
    play(store, "2026-03-01", [1, 1], pack=replace(PACK, id="suite"))
    assert compared(store)[:-1][["pack_id", "rule", "n_before"]].to_numpy().tolist() == [
        ["suite", 1, 2],
        ["suite", 2, 0],
    ]


@pytest.mark.parametrize("later", [{"site": "Lyon"}, {"card": 2}, {"day": "2027-01-01"}])
def test_nothing_comparable_gives_missing_values(store, later):
    assert compared(store)["change"].isna().tolist() == [True]
    play(store, "2025-03-01", [1, 0])
    play(store, first=[1, 1], **{"day": "2026-03-01"} | later)
    overall = compared(store).iloc[-1]
    assert overall[["before", "after", "change", "low", "high"]].isna().all()
    assert overall["left_out"] == (2 if "day" in later else 4)


def test_sites_that_swap_their_cards_can_still_be_compared_and_a_confounded_change_cannot(store):
    for site, cards in (("A", (1, 2)), ("B", (2, 1))):
        play(store, "2025-03-01", [1, 0], site=site, card=cards[0])
        play(store, "2026-03-01", [1, 1], site=site, card=cards[1])
        assert compared(store)["change"].iloc[-1] == pytest.approx(
            0.5 if site == "B" else np.nan, nan_ok=True
        )


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ("2026", "2026-03", "se chevauchent"),
        (("2025", "2026-01-01"), "2026", "se chevauchent"),
        (("2025-06", "2025-01"), "2026", "finit avant"),
        ("l’an dernier", "2026", "n’est pas une date"),
        ("", "2026", "Une période est"),
        (None, "2026", "Une période est"),
        (("2024", "2025", "2026"), "2027", "Une période est"),
    ],
)
def test_a_bad_period_is_refused(store, before, after, said):
    with pytest.raises(UserError, match=said):
        compared(store, before, after)


def test_the_change_is_that_of_a_regression_on_cards_and_sites():
    results = Sample(World(80, 6, new_mix=True), seed=1).results
    answers = analysis.trials(results)
    levels = pd.get_dummies(answers[["site", "wording"]].astype(str))
    design = np.column_stack([answers["date"].dt.year == 2026, levels]).astype(float)
    expected = np.linalg.lstsq(design, answers["correct"].to_numpy(float), rcond=None)[0][0]
    overall = analysis.compare_periods(results, *YEARS).iloc[-1]
    assert overall["left_out"] == 0 and overall["change"] == pytest.approx(expected)


def test_learning_follows_the_teams_that_answered_before_and_after_the_explanation(store):
    play(store, "2026-03-01", [0, 1, None], [1, 1, 0])
    play(store, "2026-03-02", [0, 0], [1, 0])
    play(store, "2026-03-03", [0, 0], [1, 1], explained=False)
    play(store, "2026-03-04", [1, 1])
    results = Results.from_store(store)
    table = analysis.learning(results)
    assert table[["rule", "n", "games"]].to_numpy().tolist() == [[1, 4, 2], [2, 0, 0]]
    assert table.loc[0, ["before", "after", "gain"]].tolist() == pytest.approx([0.25, 0.75, 0.5])
    assert table.loc[0, "low"] < 0 and table.loc[1, ["gain", "low", "high"]].isna().all()
    assert analysis.learning(results, overall=True)["n"].tolist() == [4, 0, 4]
    assert analysis.learning(results.filter(site=[])).empty


def test_rooms_left_unexplained_after_a_miss_may_hide_a_gain(store):
    for _ in range(3):
        play(store, "2026-03-01", [1, 0, 1, 0], [1, 0, 1, 0])
    alone = analysis.learning(Results.from_store(store)).iloc[0]
    play(store, "2026-03-02", [0, 0, 0, 0], [0, 0, 0, 0], explained=False)
    beside = analysis.learning(Results.from_store(store)).iloc[0]
    assert beside.drop("high").equals(alone.drop("high"))
    assert beside["high"] - alone["high"] == pytest.approx(6 / 12 - 6 / 16)


def test_an_easier_closing_card_shows_in_the_gain_on_the_same_cards(store):
    """Card 4 is easy and card 3 is hard. Whichever is not asked first closes."""
    for card, first, closing in [(3, [0, 0], [1, 1])] * 3 + [(4, [1, 1], [0, 0])]:
        play(store, "2026-03-01", first, closing, card=card)
    row = analysis.learning(Results.from_store(store)).iloc[0]
    assert row[["gain", "same_cards"]].tolist() == pytest.approx([0.5, 0])


def test_rooms_that_are_always_right_leave_a_doubt(store):
    for day in ("2025-03-01", "2026-03-01") * 3:
        play(store, day, [1, 1], [1, 1])
    for table in (compared(store), analysis.learning(Results.from_store(store), overall=True)):
        assert table["low"].iloc[-1] < -0.2 and table["high"].iloc[-1] > 0.2


@pytest.mark.parametrize("world", [World(60, 5, following=1), World(100, 20, (0.63, 0.74), 0.3)])
def test_intervals_hold_the_truth_and_are_not_much_wider_than_they_need(world):
    """benchmarks/intervals.py measures this properly."""
    scores = {"change": [], "gain": []}
    for sample in (Sample(world, seed) for seed in range(10)):
        tables = (
            analysis.compare_periods(sample.results, *YEARS),
            analysis.learning(sample.results, overall=True),
        )
        for column, table in zip(scores, tables, strict=True):
            scores[column] += list(
                (table[column] - getattr(sample, column)) / (table["high"] - table["low"]) * 3.92
            )
    assert [np.sqrt(np.mean(np.square(each))) for each in scores.values()] == pytest.approx([1, 1], abs=0.25)
