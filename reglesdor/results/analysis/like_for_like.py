"""A change in success, once each card's difficulty and each site's level are allowed for.

The model is additive: success = card + site + change. Comparing within each pair of a card and a site would
need no model, but with forty sites most pairs are met in one period only.
"""

from __future__ import annotations

import numpy as np

from reglesdor.results.analysis.difference import Asked, Codes, Difference, difference, effective_count
from reglesdor.results.stats import Floats

_NOTHING = 1e-8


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
    model, teams = _Levels(site, card, asked.teams), asked.teams
    period = model.residual(asked.after.astype(float))
    information = float(teams @ period**2)
    if information < _NOTHING:
        return Difference()
    signed = teams * period / information
    residual = model.residual(asked.rate) - period * (signed @ asked.rate)

    # The fit hides a part of each game's deviation: all of it, for the only game that tells a site's level.
    sizes, pull = np.bincount(game, teams), np.bincount(game, signed)
    shown = np.clip(1 - model.leverage(game) - pull**2 * information / sizes, 0, 1)
    seen = shown > _NOTHING
    share = np.bincount(game, signed**2)
    variance = freedom = 0.0
    if share[seen].sum() > _NOTHING * share.sum():
        deviations = np.bincount(game, signed * residual)[seen]
        variance = float((deviations**2 / shown[seen]).sum() * share.sum() / share[seen].sum())
        freedom = effective_count(share[seen]) * float(np.average(shown[seen], weights=share[seen]))
    return difference(asked, np.where(asked.after, signed, -signed), variance, freedom)


class _Levels:
    """Fits a level to each site and each card. Sites are taken out by their means, so there may be many."""

    def __init__(self, site: Codes, card: Codes, weights: Floats) -> None:
        self.site, self.card, self.weights = site, card, weights
        counts = _table(site, card, weights)
        self.sizes = counts.sum(axis=1)
        self.mix = counts / self.sizes[:, None]
        equations = np.diag(counts.sum(axis=0)) - counts.T @ self.mix
        self.root = _inverse_root(equations, _NOTHING * weights.sum())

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


def _inverse_root(equations: Floats, nothing: float) -> Floats:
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
