"""Did they learn? The same teams, before a rule's explanation and after it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from reglesdor.results.analysis.difference import Cards, Difference, difference, effective_count, rule_names
from reglesdor.results.analysis.success import RULE, rules_played

if TYPE_CHECKING:
    from reglesdor.results.result_set import Results


def learning(results: Results, *, overall: bool = False) -> pd.DataFrame:
    """By rule: success on its first card (`before`) and on the closing card after its explanation (`after`).

    `n` counts the teams that answered both, in `games` rooms. `low` to `high` is the 95 % interval of `gain`.
    This is recall minutes later, on another card drawn at random. `overall` adds a last row for all rules.
    """
    rules, rooms = rules_played(results), _rooms(results)
    rooms = rooms.merge(rules.assign(row=range(len(rules))), on=RULE)
    row, games = rooms["row"].to_numpy(), rooms["session_id"].factorize()[0]
    counts = rooms[["n", "before", "after"]].to_numpy(dtype=float)
    parts = [row == number for number in range(len(rules))] + [row >= 0] * overall
    figures = pd.DataFrame(
        [(counts[part, 0].sum(), len(set(games[part])), *_gain(games[part], counts[part])) for part in parts],
        columns=["n", "games", "before", "after", "gain", "low", "high", "small"],
        dtype=float,
    )
    figures = figures.astype({"n": "int64", "games": "int64", "small": "bool"})
    return rule_names(rules, overall=overall).join(figures)


def _rooms(results: Results) -> pd.DataFrame:
    """By game and rule: the teams that answered both cards, and how many were right on each."""
    team = ["session_id", "rule", "seat"]
    first = results.responses.loc[results.responses["attempt"] == 1, [*team, "correct"]]
    closing = results.closing.loc[results.closing["explained"], [*team, "correct"]]
    pairs = first.rename(columns={"correct": "before"}).merge(
        closing.rename(columns={"correct": "after"}), on=team
    )
    rooms = pairs.assign(n=1).groupby(["session_id", "rule"])[["n", "before", "after"]].sum().reset_index()
    rooms = rooms.merge(results.rules[["session_id", "rule", "title"]], on=["session_id", "rule"])
    return rooms.merge(results.sessions[["session_id", "pack_id"]], on="session_id")


def _gain(games: np.ndarray, counts: np.ndarray) -> Difference:
    if not len(games):
        return Difference()
    games = np.unique(games, return_inverse=True)[1]
    teams, before, after = counts.T
    weight, change = teams / teams.sum(), (after - before) / teams
    shares = np.bincount(games, weight)
    deviations = np.bincount(games, weight * (change - weight @ change))
    # A game pulls the mean towards itself, which hides a part of its deviation.
    variance = float((deviations**2 / (1 - shares)).sum()) if len(shares) > 1 else 0.0
    sides = np.repeat([False, True], len(games))
    rates = np.concatenate([before / teams, after / teams])
    cards = Cards(np.tile(games, 2), sides, np.tile(teams, 2), rates, np.tile(weight, 2))
    return difference(cards, variance, effective_count(shares) - 1)
