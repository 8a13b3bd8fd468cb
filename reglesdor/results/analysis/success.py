"""Success rates, and what else a game on screen tells."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import pandas as pd

from reglesdor.game import RuleStatus
from reglesdor.game.play import ANSWER_POINTS
from reglesdor.results.analysis.answers import (
    BOARD_GAMES,
    CARD,
    RULE,
    Evidence,
    Kinds,
    every_answer,
    evidence_rows,
    on_screen,
    recorded_choices,
    rules_played,
)
from reglesdor.results.result_set import Results
from reglesdor.results.stats import Floats, as_text, compare, tally, wilson

SMALL_SAMPLE = 30  # answers; under it an interval is some 30 points wide or more


def by_rule(results: Results, evidence: Evidence = "first", *, kinds: Kinds = BOARD_GAMES) -> pd.DataFrame:
    return _success(evidence_rows(results, evidence, kinds=kinds), rules_played(results, kinds))


def by_card(results: Results, evidence: Evidence = "first", *, kinds: Kinds = BOARD_GAMES) -> pd.DataFrame:
    """One row per wording: a card that was reworded has two."""
    cards = as_text(every_answer(results, kinds).drop_duplicates(CARD)[[*CARD, "card_id"]])
    cards = cards.sort_values([*RULE, "card_id", "wording"])
    cards = cards.merge(results.cards[["wording", "question"]], on="wording")
    return _success(evidence_rows(results, evidence, kinds=kinds), cards, CARD)


def by_site(results: Results, evidence: Evidence = "first", *, kinds: Kinds = BOARD_GAMES) -> pd.DataFrame:
    """`others` is what the other sites scored on the same cards: compare `rate` with it."""
    answers = evidence_rows(results, evidence, kinds=kinds)
    others = compare(answers, ["site"], ["wording"], tested_gap=math.inf)[["site", "others"]]
    return _success(answers, _sites(results, kinds)).merge(others, on="site", how="left")


def by_month(results: Results, evidence: Evidence = "first", *, kinds: Kinds = BOARD_GAMES) -> pd.DataFrame:
    """`month` is its first day. A month with no game is there, with a missing rate."""
    answers, played = (
        evidence_rows(results, evidence, kinds=kinds),
        on_screen(results, kinds)["date"].dt.to_period("M"),
    )
    months = pd.period_range(played.min(), played.max()) if len(played) else pd.PeriodIndex([], freq="M")
    table = _success(answers.assign(month=answers["date"].dt.to_period("M")), pd.DataFrame({"month": months}))
    return table.assign(month=table["month"].dt.start_time)


def rule_by_site(
    results: Results, evidence: Evidence = "first", *, kinds: Kinds = BOARD_GAMES
) -> pd.DataFrame:
    return _success(
        evidence_rows(results, evidence, kinds=kinds),
        rules_played(results, kinds).merge(_sites(results, kinds), how="cross"),
    )


def by_attempt(results: Results) -> pd.DataFrame:
    answers = every_answer(results)
    return _success(answers[answers["attempt"] > 0], pd.DataFrame({"attempt": [1, 2, 3]}))


def play_and_closing(results: Results) -> pd.DataFrame:
    """By rule and `moment`: "first" attempts, and the closing round "before" or "after" the explanation.

    These are different cards and teams: `learning` follows the same teams.
    """
    answers = pd.concat([evidence_rows(results), evidence_rows(results, "closing")], ignore_index=True)
    cases = [answers["attempt"] == 1, answers["explained"]]
    answers["moment"] = np.select(cases, ["first", "after"], "before")
    moments = pd.DataFrame({"moment": ["first", "before", "after"]})
    return _success(answers, rules_played(results).merge(moments, how="cross"))


def wrong_choices(results: Results, *, kinds: Kinds = BOARD_GAMES) -> pd.DataFrame:
    """Most picked first, at any attempt. `n` counts the card's answers whose choice was recorded."""
    chosen = recorded_choices(results, kinds)
    table = tally(chosen, [*CARD, "choice"])[[*CARD, "choice", "n"]].rename(columns={"n": "picks"})
    table = table.merge(tally(chosen, CARD).drop(columns="correct"), on=CARD)
    table = table.merge(results.cards[["wording", "question", "answer"]], on="wording")
    table = table[table["choice"] != table["answer"]]
    effect = table.pop("effect").to_numpy()
    table = table.assign(**_rates(table["picks"].to_numpy(), table["n"].to_numpy(), effect))
    return table.sort_values(["picks", "rate"], ascending=False, kind="stable", ignore_index=True)


def coverage(results: Results) -> pd.DataFrame:
    """By rule, a count of finished games: by `status`, then by when the rule was explained."""
    finished = _finished_games(results)[["session_id", "pack_id"]]
    rules = results.rules.merge(finished, on="session_id")
    counts = rules[RULE].assign(
        games=1,
        **{status.value: rules["status"] == status.value for status in RuleStatus},
        in_play=rules["explained_in_play"],
        in_debrief=rules["explained"] & ~rules["explained_in_play"],
        unexplained=~rules["explained"],
    )
    return counts.groupby(RULE).sum().reset_index()


def points_by_site(results: Results) -> pd.DataFrame:
    """A team's mean points from questions and from squares, in finished games."""
    grouped = _finished_teams(results).groupby("site")
    means = grouped[["questions", "question_points", "square_points", "points"]].mean()
    return grouped.size().to_frame("teams").join(means).reset_index()


def score_spread(results: Results) -> pd.DataFrame:
    """What separates the teams of a game, as shares of the variance of their points.

    The dice decide the "squares" and how many "cards" a team draws. Only "answers", being right more or
    less often than the average team on as many cards, can be knowledge.
    """
    teams = _finished_teams(results)
    drawn = ANSWER_POINTS * teams["questions"] * (teams["correct"].sum() / max(teams["questions"].sum(), 1))
    parts = pd.DataFrame(
        {"answers": teams["question_points"] - drawn, "cards": drawn, "squares": teams["square_points"]}
    )
    parts -= parts.groupby(teams["session_id"]).transform("mean")
    total = parts.sum(axis=1)
    shares = parts.mul(total, axis=0).sum() / (float((total**2).sum()) or float("nan"))
    return shares.rename_axis("source").reset_index(name="share")


def _sites(results: Results, kinds: Kinds) -> pd.DataFrame:
    return on_screen(results, kinds)[["site"]].drop_duplicates().sort_values("site")


def _finished_games(results: Results) -> pd.DataFrame:
    return on_screen(results).dropna(subset="termination")


def _finished_teams(results: Results) -> pd.DataFrame:
    finished = _finished_games(results)[["session_id", "site"]]
    # Only a noted session can lack its points.
    return results.teams.merge(finished, on="session_id").astype({"points": "int64"})


def _success(answers: pd.DataFrame, rows: pd.DataFrame, keys: list[str] | None = None) -> pd.DataFrame:
    """The success of the answers that match each of `rows`, on `keys` or else on every column."""
    keys = keys or list(rows.columns)
    table = rows.merge(tally(answers, keys), on=keys, how="left")
    table = table.fillna({"n": 0, "correct": 0, "effect": 1}).astype({"n": "int64", "correct": "int64"})
    effect = table.pop("effect").to_numpy()
    return table.assign(**_rates(table["correct"].to_numpy(), table["n"].to_numpy(), effect))


def _rates(count: Floats, n: Floats, effect: Floats) -> dict[str, Any]:
    low, high = wilson(count / effect, n / effect)
    return {
        "rate": count / np.where(n, n, np.nan),
        "low": low,
        "high": high,
        "small": n / effect < SMALL_SAMPLE,
    }
