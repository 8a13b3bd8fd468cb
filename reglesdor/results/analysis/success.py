"""Success rates, and what else a game on screen tells."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pandas as pd

from reglesdor.game import Kind, RuleStatus
from reglesdor.game.play import ANSWER_POINTS
from reglesdor.results.analysis.reuse import reusable
from reglesdor.results.stats import Floats, compare, distinct, tally, wilson

if TYPE_CHECKING:
    from reglesdor.results.result_set import Results

Evidence = Literal["first", "later", "closing"]

SMALL_SAMPLE = 30  # answers; under it an interval is some 30 points wide or more
# Rule 3 of one pack is not rule 3 of another, nor of the same pack once its rules are reordered.
RULE = ["pack_id", "rule", "title"]
CARD = [*RULE, "wording"]


def trials(results: Results, evidence: Evidence = "first") -> pd.DataFrame:
    """One row per team's answer, with its game's site, trainer, day and pack, and its rule's title."""
    if evidence == "closing":
        answers = results.closing
    else:
        answers = _in_play(results)
        answers = answers[_counts_as(evidence, answers["attempt"])]
    return _in_context(results, answers).drop(columns="everyone_answers")


@reusable
def every_answer(results: Results) -> pd.DataFrame:
    """In play, then in the closing round, whose `attempt` is 0. Text is coded once, as categories."""
    columns = ["session_id", "rule", "seat", "attempt", "explained"]
    columns += ["card_id", "wording", "choice", "correct"]
    results = _coded(results)
    parts = _in_play(results).assign(explained=False), results.closing.assign(attempt=0)
    answers = pd.concat([part.filter(columns) for part in parts])
    answers = answers.astype({"seat": "int16", "attempt": "int16"})
    return _in_context(results, answers).drop(columns="trainer")


def _coded(results: Results) -> Results:
    """Before any join: as text, the answers of 20,000 games and their context would take 300 MB more."""
    asked = ("answers", "responses", "closing")
    tables = {name: getattr(results, name).copy(deep=False) for name in ("sessions", "rules", *asked)}
    for column in ("session_id", "site", "trainer", "pack_id", "title", "card_id", "wording", "choice"):
        holders = [table for table in tables.values() if column in table and table[column].dtype == "str"]
        factors = [table[column].factorize() for table in holders]
        values = sorted({value for _codes, found in factors for value in found.tolist()})
        kind = pd.CategoricalDtype(pd.Index(values, dtype="str"))
        for table, (codes, found) in zip(holders, factors, strict=True):
            recoded = np.append(kind.categories.get_indexer(found), -1)[codes]
            table[column] = pd.Categorical.from_codes(recoded, dtype=kind, validate=False)
    return replace(results, **tables)


@reusable
def evidence_rows(results: Results, evidence: Evidence = "first") -> pd.DataFrame:
    answers = every_answer(results)
    return answers[_counts_as(evidence, answers["attempt"])]


def _counts_as(evidence: Evidence, attempt: pd.Series[int]) -> pd.Series[bool]:
    if evidence not in ("first", "later", "closing"):
        raise ValueError(f"evidence is 'first', 'later' or 'closing', not {evidence!r}")
    return attempt > 1 if evidence == "later" else attempt == int(evidence == "first")


@reusable
def recorded_choices(results: Results) -> pd.DataFrame:
    """The answers whose choice is known, in play and in the closing round."""
    answers = every_answer(results)
    return answers[answers["choice"].notna()]


def by_rule(results: Results, evidence: Evidence = "first") -> pd.DataFrame:
    return _success(evidence_rows(results, evidence), rules_played(results))


@reusable
def by_card(results: Results, evidence: Evidence = "first") -> pd.DataFrame:
    """One row per wording: a card that was reworded has two."""
    cards = distinct(every_answer(results), CARD, ["card_id"]).sort_values([*RULE, "card_id", "wording"])
    cards = cards.merge(results.cards[["wording", "question"]], on="wording")
    return _success(evidence_rows(results, evidence), cards, CARD)


def by_site(results: Results, evidence: Evidence = "first") -> pd.DataFrame:
    """`others` is what the other sites scored on the same cards: compare `rate` with it."""
    answers = evidence_rows(results, evidence)
    others = compare(answers, ["site"], ["wording"], tested_gap=math.inf)[["site", "others"]]
    return _success(answers, _sites(results)).merge(others, on="site", how="left")


def by_month(results: Results, evidence: Evidence = "first") -> pd.DataFrame:
    """`month` is its first day. A month with no game is there, with a missing rate."""
    answers, played = evidence_rows(results, evidence), on_screen(results)["date"].dt.to_period("M")
    months = pd.period_range(played.min(), played.max()) if len(played) else pd.PeriodIndex([], freq="M")
    table = _success(answers.assign(month=answers["date"].dt.to_period("M")), pd.DataFrame({"month": months}))
    return table.assign(month=table["month"].dt.start_time)


def rule_by_site(results: Results, evidence: Evidence = "first") -> pd.DataFrame:
    return _success(
        evidence_rows(results, evidence), rules_played(results).merge(_sites(results), how="cross")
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


@reusable
def wrong_choices(results: Results) -> pd.DataFrame:
    """Most picked first, at any attempt. `n` counts the card's answers whose choice was recorded."""
    chosen = recorded_choices(results)
    table = tally(chosen, [*CARD, "choice"])[[*CARD, "choice", "n"]].rename(columns={"n": "picks"})
    table = table.merge(tally(chosen, CARD).drop(columns="correct"), on=CARD)
    table = table.merge(results.cards[["wording", "question", "answer"]], on="wording")
    table = table[table["choice"] != table["answer"]]
    effect = table.pop("effect").to_numpy()
    table = table.assign(**_rates(table["picks"].to_numpy(), table["n"].to_numpy(), effect))
    return table.sort_values(["picks", "rate"], ascending=False, kind="stable", ignore_index=True)


@reusable
def coverage(results: Results) -> pd.DataFrame:
    """By rule, a count of finished games: by `status`, then by when the rule was explained."""
    finished = results.sessions.loc[results.sessions["termination"].notna(), ["session_id", "pack_id"]]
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


@reusable
def on_screen(results: Results) -> pd.DataFrame:
    """The rows of `sessions` that can hold answers."""
    return results.sessions[results.sessions["kind"] == Kind.SCREEN.value]


@reusable
def rules_played(results: Results) -> pd.DataFrame:
    packs = on_screen(results)[["session_id", "pack_id"]]
    rules = results.rules[["session_id", "rule", "title"]].merge(packs, on="session_id")
    return rules[RULE].drop_duplicates().sort_values(RULE)


def _in_play(results: Results) -> pd.DataFrame:
    """`answers`, and in the same columns the other teams' responses to those cards."""
    answers, others = results.answers, results.responses[~results.responses["scored"]]
    if others.empty:
        return answers
    card = ["session_id", "rule", "attempt"]
    judged = answers[[*card, "turn", "seconds", "overruled", "choice"]].rename(columns={"choice": "judged"})
    others = others.merge(judged, on=card)
    others["overruled"] &= others["choice"] == others["judged"]
    return pd.concat([answers, others.filter(list(answers.columns))], ignore_index=True)


def _in_context(results: Results, answers: pd.DataFrame) -> pd.DataFrame:
    games = results.sessions[["session_id", "site", "trainer", "date", "pack_id", "everyone_answers"]]
    titles = results.rules[["session_id", "rule", "title"]]
    return answers.merge(titles, on=["session_id", "rule"]).merge(games, on="session_id")


@reusable
def _sites(results: Results) -> pd.DataFrame:
    return on_screen(results)[["site"]].drop_duplicates().sort_values("site")


def _finished_teams(results: Results) -> pd.DataFrame:
    finished = results.sessions.loc[results.sessions["termination"].notna(), ["session_id", "site"]]
    return results.teams.merge(finished, on="session_id")


def _success(answers: pd.DataFrame, rows: pd.DataFrame, keys: list[str] | None = None) -> pd.DataFrame:
    """The success of the answers that match each of `rows`, on `keys` or else on every column."""
    keys = keys or list(rows.columns)
    counts = tally(answers, keys)
    places = {key: place for place, key in enumerate(_tuples(counts, keys))}
    found = [places.get(key, -1) for key in _tuples(rows, keys)]
    never_asked = {"n": 0, "correct": 0, "effect": 1}
    n, correct, effect = (np.append(counts[name], last)[found] for name, last in never_asked.items())
    figures = pd.DataFrame({"n": n, "correct": correct, **_rates(correct, n, effect)}, copy=False)
    return pd.concat([rows.reset_index(drop=True), figures], axis=1)


def _tuples(table: pd.DataFrame, keys: list[str]) -> Iterator[tuple[object, ...]]:
    return zip(*(table[key].tolist() for key in keys), strict=True)


def _rates(count: Floats, n: Floats, effect: Floats) -> dict[str, Any]:
    low, high = wilson(count / effect, n / effect)
    return {
        "rate": count / np.where(n, n, np.nan),
        "low": low,
        "high": high,
        "small": n / effect < SMALL_SAMPLE,
    }
