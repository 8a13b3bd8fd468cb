"""Did they learn? The same teams, before a rule's explanation and after it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from reglesdor.results.analysis.answers import RULE, evidence_rows, rules_played
from reglesdor.results.analysis.difference import Asked, Difference, difference, effective_count, rule_names
from reglesdor.results.analysis.like_for_like import comparable, like_for_like
from reglesdor.results.stats import tally

if TYPE_CHECKING:
    from reglesdor.results.result_set import Results

_FIGURES = ["n", "games", "before", "after", "gain", "low", "high", "small", "same_cards"]


def learning(results: Results, *, overall: bool = False) -> pd.DataFrame:
    """By rule: success on its first card (`before`) and on the closing card after its explanation (`after`).

    `n` counts the teams that answered both, in `games` rooms. `low` to `high` is the 95 % interval of `gain`.
    This is recall minutes later, on another card: `same_cards` is the gain once each card is compared with
    itself, in other rooms. `overall` adds a last row for all rules.
    """
    rules = rules_played(results)
    rooms = _rooms(results).merge(rules.assign(row=range(len(rules))), on=RULE)
    asked = Asked(
        game=np.tile(rooms["session_id"].factorize()[0], 2),
        site=np.zeros(2 * len(rooms), dtype=np.intp),
        card=pd.concat([rooms["wording_before"], rooms["wording_after"]]).factorize()[0],
        after=np.repeat([False, True], len(rooms)),
        teams=np.tile(rooms["n"].to_numpy(dtype=float), 2),
        rate=np.concatenate([rooms["before"], rooms["after"]], dtype=float),
    )
    rows, explained = np.tile(rooms["row"], 2), np.tile(rooms["explained"], 2)
    parts = [rows == row for row in range(len(rules))]
    if overall:
        parts.append(rows >= 0)
    found = [_figures(asked.where(part & explained), asked.where(part & ~asked.after)) for part in parts]
    figures = pd.DataFrame(found, columns=_FIGURES, dtype=float)
    figures = figures.astype({"n": "int64", "games": "int64", "small": "bool"})
    return rule_names(rules, overall=overall).join(figures)


def _rooms(results: Results) -> pd.DataFrame:
    """By game and rule: the teams that answered both cards, and their success on each."""
    team = ["session_id", "rule", "seat"]
    first = evidence_rows(results)[[*team, "wording", "correct"]]
    closing = evidence_rows(results, "closing")
    closing = closing[[*team, "pack_id", "title", "wording", "correct", "explained"]]
    pairs = first.merge(closing, on=team, suffixes=("_before", "_after"))
    room = ["session_id", *RULE, "wording_before", "wording_after", "explained"]
    rooms = tally(pairs.rename(columns={"correct_before": "correct"}), room)
    after = tally(pairs.rename(columns={"correct_after": "correct"}), room)["correct"]
    return rooms.assign(before=rooms["correct"] / rooms["n"], after=after / rooms["n"])


def _figures(asked: Asked, first_cards: Asked) -> tuple[float, ...]:
    """`first_cards` also has the rooms that closed before the explanation."""
    if not len(asked.game):
        return (0, 0, *Difference(), np.nan)
    games, n = np.unique(asked.game, return_inverse=True)[1], asked.teams[asked.after].sum()
    weight = asked.teams / n
    shares = np.bincount(games, weight * asked.after)
    gains = np.bincount(games, np.where(asked.after, weight, -weight) * asked.rate)
    # A game pulls the mean towards itself, which hides a part of its deviation.
    variance = float(((gains - shares * gains.sum()) ** 2 / (1 - shares)).sum()) if len(shares) > 1 else 0.0
    found = difference(asked, weight, variance, effective_count(shares) - 1)
    # A rule still being missed when play ends is not explained yet. Dropping such rooms flatters `before`.
    flattery = max(found.before - float(np.average(first_cards.rate, weights=first_cards.teams)), 0.0)
    found = found._replace(high=min(found.high + flattery, 1.0))
    return (n, len(shares), *found, like_for_like(comparable(asked)).change)
