"""The difference between two success rates, with an interval that counts games rather than answers.

`like_for_like` also allows for each card's difficulty and each site's level, in an additive model:
success = card + site + change. Comparing within each pair of a card and a site would need no model, but
with forty sites most pairs are met in one period only.
"""

from __future__ import annotations

from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reglesdor.results.analysis.success import SMALL_SAMPLE
from reglesdor.results.stats import Floats, wilson

Codes = NDArray[np.intp]  # for each entry, the number of its game, site or card
_NORMAL = NormalDist()
# A few games cannot tell how much rooms differ. The cautious guess that a room's teams answer as one
# counts for this many degrees of freedom.
CAUTION = 1.0
# Student's t on top of that guess and of Wilson's interval would allow thrice for a small sample.
# Both constants are set by simulation: see benchmarks/intervals.py.
EXTRA_FREEDOM = 4.0
NOTHING = 1e-8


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
        effect = (freedom * variance / independent + CAUTION * as_one) / (freedom + CAUTION)
    worth = 1 / (per_answer * effect)
    n = worth * (_NORMAL.inv_cdf(0.975) / student(freedom + EXTRA_FREEDOM)) ** 2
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


def comparable(asked: Asked) -> Asked:
    """The cards and the sites that both periods have. Dropping a card can strand a site, and so on."""
    while True:
        sites, cards = (
            np.isin(codes, np.intersect1d(codes[asked.after], codes[~asked.after]))
            for codes in (asked.site, asked.card)
        )
        if (sites & cards).all():
            return asked
        asked = asked.where(sites & cards)


def like_for_like(asked: Asked) -> Difference:
    """Least squares, written as two weighted rates whose weights add up alike for each card and each site."""
    if not len(asked.game):
        return Difference()
    game, site, card = (np.unique(codes, return_inverse=True)[1] for codes in asked[:3])
    model, teams = Levels(site, card, asked.teams), asked.teams
    period = model.residual(asked.after.astype(float))
    information = float(teams @ period**2)
    if information < NOTHING:
        return Difference()
    signed = teams * period / information
    residual = model.residual(asked.rate) - period * (signed @ asked.rate)

    # The fit hides a part of each game's deviation: all of it, for the only game that tells a site's level.
    sizes, pull = np.bincount(game, teams), np.bincount(game, signed)
    shown = np.clip(1 - model.leverage(game) - pull**2 * information / sizes, 0, 1)
    seen = shown > NOTHING
    share = np.bincount(game, signed**2)
    variance = freedom = 0.0
    if share[seen].sum() > NOTHING * share.sum():
        deviations = np.bincount(game, signed * residual)[seen]
        variance = float((deviations**2 / shown[seen]).sum() * share.sum() / share[seen].sum())
        freedom = effective_count(share[seen]) * float(np.average(shown[seen], weights=share[seen]))
    return difference(asked, np.where(asked.after, signed, -signed), variance, freedom)


class Levels:
    """Fits a level to each site and each card. Sites are taken out by their means, so there may be many."""

    def __init__(self, site: Codes, card: Codes, weights: Floats) -> None:
        self.site, self.card, self.weights = site, card, weights
        counts = _table(site, card, weights)
        self.sizes = counts.sum(axis=1)
        self.mix = counts / self.sizes[:, None]
        equations = np.diag(counts.sum(axis=0)) - counts.T @ self.mix
        self.root = inverse_root(equations, NOTHING * weights.sum())

    def residual(self, values: Floats) -> Floats:
        within = values - (np.bincount(self.site, self.weights * values) / self.sizes)[self.site]
        levels = self.root @ (self.root.T @ np.bincount(self.card, self.weights * within))
        return np.asarray(within - levels[self.card] + (self.mix @ levels)[self.site])

    def leverage(self, game: Codes) -> Floats:
        """For each game, how much of a shift of all its answers the levels would absorb."""
        sizes, site = np.bincount(game, self.weights), self.site[np.unique(game, return_index=True)[1]]
        absorbed = sizes / self.sizes[site]
        for direction in self.root.T:
            unusual = direction[self.card] - (self.mix @ direction)[self.site]
            absorbed += np.bincount(game, self.weights * unusual) ** 2 / sizes
        return np.asarray(absorbed)


def inverse_root(equations: Floats, nothing: float) -> Floats:
    """By Gram–Schmidt, less the levels that nothing determines. `eigh` would set every core spinning."""
    root, found = np.zeros_like(equations), 0
    for card, equation in enumerate(equations):
        direction = -(root[:found] @ equation) @ root[:found]
        direction[card] += 1
        if (size := direction @ equation) > nothing:
            root[found] = direction / np.sqrt(size)
            found += 1
    return root[:found].T


def _table(rows: Codes, columns: Codes, weights: Floats) -> Floats:
    table = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(table, (rows, columns), weights)
    return table
