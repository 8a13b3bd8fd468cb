"""The success rates of several groups of answers, all else being equal.

Least squares fit success = group + card + site + what is held equal. Each figure is then a weighted sum of
the rooms' results, and its interval comes from the spread between sessions.
"""

from __future__ import annotations

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from reglesdor.results.analysis.differences import (
    CAUTION,
    EXTRA_FREEDOM,
    NOTHING,
    Codes,
    Levels,
    effective_count,
    inverse_root,
    student,
)
from reglesdor.results.analysis.success import SMALL_SAMPLE
from reglesdor.results.stats import Floats, wilson

_Z = NormalDist().inv_cdf(0.975)


class Cards(NamedTuple):
    """One entry for each card put to a room."""

    session: Codes
    site: Codes
    card: Codes
    group: Codes
    held_equal: Floats  # a column for each thing
    teams: Floats
    rate: Floats


class Standardised(NamedTuple):
    rate: float = np.nan
    low: float = np.nan
    high: float = np.nan
    small: bool = True
    change: float = np.nan
    change_low: float = np.nan
    change_high: float = np.nan


def standardised(cards: Cards) -> dict[int, Standardised]:
    """By group, with its change from the first. A group that nothing lets compare is left out."""
    if not len(cards.group):
        return {}
    fit = _Fit(cards)
    sizes = np.bincount(cards.group, cards.teams)
    gaps = {group: fit.gap_from_largest(group) for group in np.flatnonzero(sizes).tolist()}
    known = {group: gap for group, gap in gaps.items() if gap is not None}
    if len(known) < len(gaps):
        kept = np.isin(cards.group, list(known))
        return standardised(Cards._make(column[kept] for column in cards))
    # The groups' rates average out to the plain rate of all the answers.
    base = (cards.teams - sum(sizes[group] * gap for group, gap in known.items())) / sizes.sum()
    first, found = min(known), {}
    for group, gap in known.items():
        change = () if group == first else fit.change(gap - known[first])
        found[group] = Standardised(*fit.rate(base + gap), *change)
    return found


class _Fit:
    def __init__(self, cards: Cards) -> None:
        self.teams, self.rates = cards.teams, cards.rate
        self.session, site, card = (np.unique(codes, return_inverse=True)[1] for codes in cards[:3])
        self.largest = np.bincount(cards.group, cards.teams).argmax()
        levels = Levels(site, card, cards.teams)
        self.held_equal = [levels.residual(column) for column in cards.held_equal.T]
        self.groups = {
            group: levels.residual((cards.group == group).astype(float))
            for group in np.unique(cards.group)
            if group != self.largest
        }
        basis = self._basis([*self.held_equal, *self.groups.values()])
        self.residual = self._less(basis, levels.residual(cards.rate))
        # The fit hides a part of each session's deviation: all of it, for a site's only session.
        pulls = sum(np.bincount(self.session, self.teams * column) ** 2 for column in basis.T)
        hidden = levels.leverage(self.session) + pulls / np.bincount(self.session, self.teams)
        self.shown = np.clip(1 - hidden, 0, 1)
        self.spare = len(site) - (site.max() + 1) - levels.root.shape[1] - basis.shape[1]
        # One more right answer and one more wrong keep an interval open where every answer is right.
        overall = (self.teams @ self.rates + 1) / (self.teams.sum() + 2)
        self.answer_variance = overall * (1 - overall)

    def _basis(self, columns: list[Floats]) -> Floats:
        matrix = np.column_stack(columns)
        return matrix @ inverse_root((matrix.T * self.teams) @ matrix, NOTHING * self.teams.sum())

    def _less(self, basis: Floats, values: Floats) -> Floats:
        return np.asarray(values - basis @ ((self.teams * values) @ basis))

    def gap_from_largest(self, group: int) -> Floats | None:
        """The weights of the rooms' results that give it."""
        if group == self.largest:
            return np.zeros_like(self.teams)
        others = [column for other, column in self.groups.items() if other != group]
        own = self._less(self._basis([*self.held_equal, *others]), self.groups[group])
        information = self.teams @ own**2
        return self.teams * own / information if information > NOTHING * self.teams.sum() else None

    def rate(self, weights: Floats) -> tuple[float, float, float, bool]:
        rate, worth = float(np.clip(weights @ self.rates, 0, 1)), self._worth(weights)
        low, high = wilson(rate * worth, worth)
        return rate, float(low), float(high), worth < SMALL_SAMPLE

    def change(self, weights: Floats) -> tuple[float, float, float]:
        change, margin = weights @ self.rates, _Z * np.sqrt(self.answer_variance / self._worth(weights))
        change, low, high = np.clip([change, change - margin, change + margin], -1, 1).tolist()
        return change, low, high

    def _worth(self, weights: Floats) -> float:
        """How many independent answers would give this weighted sum as surely."""
        share, seen = np.bincount(self.session, weights**2), self.shown > NOTHING
        variance = freedom = 0.0
        if share[seen].sum() > NOTHING * share.sum():
            deviations = np.bincount(self.session, weights * self.residual)[seen]
            variance = (deviations**2 / self.shown[seen]).sum() * share.sum() / share[seen].sum()
            freedom = effective_count(share[seen]) * np.average(self.shown[seen], weights=share[seen])
            freedom = min(freedom, max(self.spare, 0))
        as_one = share.sum()  # if a room's teams always agreed
        spread = (freedom * variance / self.answer_variance + CAUTION * as_one) / (freedom + CAUTION)
        return float((_Z / student(freedom + EXTRA_FREEDOM)) ** 2 / spread)
