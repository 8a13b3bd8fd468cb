"""The difference between two success rates, with an interval that counts games rather than answers."""

from __future__ import annotations

from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from reglesdor.i18n import _
from reglesdor.results.analysis.success import SMALL_SAMPLE
from reglesdor.results.stats import Floats, wilson

Codes = NDArray[np.intp]  # for each entry, the number of its game, site or card
_NORMAL = NormalDist()
# A few games cannot tell how much rooms differ. The cautious guess that a room's teams answer as one
# counts for this many degrees of freedom.
_CAUTION = 1.0
# Student's t on top of that guess and of Wilson's interval would allow thrice for a small sample.
# Both constants are set by simulation: see benchmarks/intervals.py.
_EXTRA_FREEDOM = 4.0


class Asked(NamedTuple):
    """One entry for each card put to a room."""

    game: Codes
    site: Codes
    card: Codes
    after: NDArray[np.bool_]
    teams: Floats
    rate: Floats

    def where(self, kept: NDArray[np.bool_]) -> Asked:
        return Asked._make(column[kept] for column in self)


class Difference(NamedTuple):
    before: float = np.nan
    after: float = np.nan
    change: float = np.nan
    low: float = np.nan
    high: float = np.nan
    small: bool = True


def difference(asked: Asked, weight: Floats, variance: float, freedom: float) -> Difference:
    """Each side's rate is its entries' mean, by `weight`.

    `variance` is the change's, as the spread between games shows it, with `freedom` degrees of freedom.
    It sets how many independent answers each side is worth. Newcombe's method then joins the two Wilson
    intervals, so that the result stays sensible where every answer is right.
    """
    sides = (~asked.after, asked.after)
    rates = np.clip([weight[side] @ asked.rate[side] for side in sides], 0, 1)
    per_answer = np.array([(weight**2 / asked.teams)[side].sum() for side in sides])
    effect = as_one = (weight**2).sum() / per_answer.sum()
    if (independent := per_answer @ (rates * (1 - rates))) > 1e-12:
        effect = (freedom * variance / independent + _CAUTION * as_one) / (freedom + _CAUTION)
    worth = 1 / (per_answer * effect)
    n = worth * (_NORMAL.inv_cdf(0.975) / student(freedom + _EXTRA_FREEDOM)) ** 2
    low, high = wilson(rates * n, n)
    before, after = map(float, rates)
    change = after - before
    return Difference(
        before,
        after,
        change,
        change - float(np.hypot(after - low[1], high[0] - before)),
        change + float(np.hypot(high[1] - after, before - low[0])),
        bool(worth.min() < SMALL_SAMPLE),
    )


def student(freedom: float) -> float:
    """The 97.5 % point of Student's t, by Fisher's expansion: within 0.1 % from four degrees of freedom."""
    z = _NORMAL.inv_cdf(0.975)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))


def effective_count(sizes: np.ndarray) -> float:
    """How many equal games these unequal ones are worth."""
    return float(sizes.sum() ** 2 / (sizes**2).sum())


def rule_names(rules: pd.DataFrame, *, overall: bool) -> pd.DataFrame:
    """The first columns of a table by rule. The last row, for all of them, has no pack and no number."""
    names = rules.astype({"rule": "Int64"}).reset_index(drop=True)
    if overall:
        names = names.reindex(range(len(names) + 1))
        names.loc[len(rules), "title"] = _("Toutes les règles")
    return names
