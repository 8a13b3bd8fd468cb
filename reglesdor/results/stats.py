"""Intervals, and the comparison of one group of answers with the others."""

from __future__ import annotations

from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Codes = NDArray[np.intp]  # for each answer, the number of its group, from 0
_NORMAL = NormalDist()
_NEGLIGIBLE = 1e-30
_SPARSE = 32  # possible codes for each answer: beyond it, sorting is cheaper than a table of them all


def wilson(correct: ArrayLike, n: ArrayLike, confidence: float = 0.95) -> tuple[Floats, Floats]:
    """Wilson's score interval for `correct` out of `n`. Missing where n is 0."""
    z = _NORMAL.inv_cdf((1 + confidence) / 2)
    right, total = np.asarray(correct, dtype=float), np.asarray(n, dtype=float)
    total = np.where(total > 0, total, np.nan)
    centre = (right + z**2 / 2) / (total + z**2)
    half = z * np.sqrt(right * (total - right) / total + z**2 / 4) / (total + z**2)
    low = np.where((right == 0) & (total > 0), 0.0, centre - half)
    return low, np.where(right == total, 1.0, centre + half)


def tally(answers: pd.DataFrame, group: list[str]) -> pd.DataFrame:
    """One row for each group, in order: its `n` answers, the `correct` ones, and Kish's design `effect`.

    That is by how much `n` overstates what is known. Teams that answer one card in one room agree more often
    than any two answers do: with a correlation r, m of them weigh as m / (1 + r (m - 1)).
    Only the games marked `everyone_answers` are discounted.
    """
    groups = _codes(answers, group)
    examples = _firsts(groups)
    figures = {
        "n": _sums(groups).astype(np.int64),
        "correct": _sums(groups, answers["correct"]).astype(np.int64),
        "effect": _card_effects(answers, groups)[examples],
    }
    return pd.DataFrame(_keys(answers, group, examples) | figures, copy=False)


def distinct(answers: pd.DataFrame, group: list[str], also: list[str]) -> pd.DataFrame:
    """One row for each group, in order, with the columns `also` of its first answer."""
    return pd.DataFrame(_keys(answers, [*group, *also], _firsts(_codes(answers, group))), copy=False)


def _card_effects(answers: pd.DataFrame, groups: Codes) -> Floats:
    if "everyone_answers" not in answers or not (together := answers["everyone_answers"].to_numpy()).any():
        return np.ones(len(answers))
    cards = _codes(answers, ["session_id", "rule", "wording"])
    right, n = _sums(cards, answers["correct"].to_numpy() & together), _sums(cards, together)
    return 1 + _correlation(right, n) * _means(groups, (n[cards] - 1) * together)


def _correlation(right: Floats, n: Floats) -> float:
    """From how often two answers disagree, within a cluster and between two. 1 if nothing can tell."""
    pairs, split = (n * (n - 1)).sum(), (right * (n - right)).sum()
    other_pairs = n.sum() * (n.sum() - 1) - pairs
    other_split = right.sum() * (n - right).sum() - split
    if not pairs or not other_split:
        return 1.0
    return max(0.0, float(1 - (split / pairs) / (other_split / other_pairs)))


def exact_lower_tail(strata: ArrayLike) -> float:
    """The chance of so few right answers in a group, if in each stratum it were like the rest.

    A stratum is (the group's right answers, its answers, everybody's right answers, everybody's answers).
    This is the exact Cochran–Mantel–Haenszel test; with one stratum, Fisher's one-sided test.
    """
    correct, n, all_correct, all_n = np.array(strata, dtype=np.int64).reshape(-1, 4).T[:, :, None]
    fewest, most = np.maximum(0, n + all_correct - all_n), np.minimum(n, all_correct)
    k = fewest + np.arange((most - fewest).max(initial=0), dtype=float)  # a row for each stratum
    ratios = (all_correct - k) * (n - k) / ((k + 1) * (all_n - all_correct - n + 1 + k))
    steps = np.log(ratios, out=np.full(k.shape, -np.inf), where=k < most)
    logs = np.column_stack([np.zeros(len(k)), steps.cumsum(axis=1)])
    weights = np.exp(logs - logs.max(axis=1, keepdims=True))
    weights /= weights.sum(axis=1, keepdims=True)
    matters = weights > _NEGLIGIBLE
    chances, room = np.ones(1), int((correct - fewest).sum() - matters.argmax(axis=1).sum())
    for own, kept in zip(weights, matters, strict=True):
        chances, skipped = _trim(np.convolve(chances, own[kept]))
        room -= skipped
    return min(1.0, float(chances[: max(room + 1, 0)].sum()))


def _trim(chances: Floats) -> tuple[Floats, int]:
    """Without the negligible tails, so that the work stays proportional to the number of answers."""
    if min(chances[0], chances[-1]) > _NEGLIGIBLE:
        return chances, 0
    first, last = np.flatnonzero(chances > _NEGLIGIBLE)[[0, -1]]
    return chances[first : last + 1], int(first)


def compare(
    answers: pd.DataFrame, group: list[str], like_for_like: list[str], tested_gap: float = -1
) -> pd.DataFrame:
    """Each group against the others, within the strata `like_for_like`: a site, card by card, say.

    Answers that nobody else can be compared on are left out. `others` is the others' success on the same
    mix of strata, `gap` how far below it the group is, and `p` the one-sided chance of that gap.
    The test is slow: `p` is missing where the gap is under `tested_gap`.
    """
    groups, strata = _codes(answers, group), _codes(answers, like_for_like)
    right = answers["correct"].to_numpy(dtype=float)
    cells = _crossed(groups, strata)
    first = _firsts(cells)
    counts = np.column_stack(
        [_sums(cells, right), _sums(cells), _sums(strata, right)[strata[first]], _sums(strata)[strata[first]]]
    ).astype(np.int64)
    shared = counts[:, 3] > counts[:, 1]
    counts, first = counts[shared], first[shared]
    correct, n, all_correct, all_n = counts.T
    _kept, leaders, owners = np.unique(groups[first], return_index=True, return_inverse=True)
    examples = first[leaders]  # one answer of each group that can be compared
    games, room_effects = _rooms(right, groups, strata, _codes(answers, ["session_id"]))
    own_right, own_n = _sums(owners, correct), _sums(owners, n)
    others = _sums(owners, n * (all_correct - correct) / (all_n - n)) / own_n
    gaps, chances = others - own_right / own_n, np.full(len(examples), np.nan)
    if len(tested := np.flatnonzero(gaps >= tested_gap)):
        # In small groups the rooms' estimate runs low. The cards' does not, but sees no further than a card.
        effects = np.maximum(room_effects[groups], _card_effects(answers, groups))[examples]
        chances[tested] = [_weaken(exact_lower_tail(counts[owners == g]), effects[g]) for g in tested]
    figures = {
        "correct": own_right.astype(np.int64),
        "n": own_n.astype(np.int64),
        "others": others,
        "gap": gaps,
        "games": games[groups[examples]].astype(np.int64),
        "p": chances,
    }
    return pd.DataFrame(_keys(answers, group, examples) | figures, copy=False)


def _rooms(right: Floats, groups: Codes, strata: Codes, games: Codes) -> tuple[Floats, Floats]:
    """By group: its games, and Kish's design effect for the likeness of the answers given in one room."""
    residual = right - _means(strata, right)
    residual -= _means(groups, residual)
    rooms = _crossed(groups, games)
    first, sizes = _firsts(rooms), _sums(rooms)
    pairs = sizes * (sizes - 1)
    scale = pairs.sum() * (residual**2).sum() / max(len(residual), 1)
    products = (_sums(rooms, residual) ** 2).sum() - (residual**2).sum()
    correlation = min(1.0, max(0.0, products / scale)) if scale > 0 else 0.0
    return _sums(groups[first]), 1 + correlation * _sums(groups[first], pairs) / _sums(groups)


def _codes(answers: pd.DataFrame, keys: list[str]) -> Codes:
    """In the order of the keys. A report makes dozens of groupings, and pandas is slow to set each up."""
    codes, possible = np.zeros(len(answers), dtype=np.intp), 1
    for key in keys:
        own, width = _numbered(answers[key])
        if possible * width > _SPARSE * len(codes):
            codes, possible = _packed(codes), min(possible, len(codes))
        codes, possible = codes * width + own, possible * width
    return _packed(codes)


def _numbered(column: pd.Series[Any]) -> tuple[NDArray[Any], int]:
    """A number for each value, in their order, and how many there can be."""
    if isinstance(values := column.array, pd.Categorical):
        return values.codes.astype(np.intp) + 1, len(values.categories) + 1
    if column.dtype == bool:
        return column.to_numpy(), 2
    if column.dtype == "int64" and len(column):  # a rule, an attempt
        numbers = column.to_numpy() - column.to_numpy().min()
        if (width := int(numbers.max()) + 1) <= len(numbers):
            return numbers, width
    codes, found = pd.factorize(column, sort=True, use_na_sentinel=False)
    return codes, len(found)


def _crossed(one: Codes, other: Codes) -> Codes:
    """The codes of the pairs that occur."""
    return _packed(one * (other.max(initial=0) + 1) + other)


def _packed(numbers: Codes) -> Codes:
    """In the same order, with no gap."""
    if (possible := numbers.max(initial=0) + 1) > _SPARSE * len(numbers):
        return np.unique(numbers, return_inverse=True)[1]
    occurs, codes = np.zeros(possible, dtype=bool), np.empty(possible, dtype=np.intp)
    occurs[numbers] = True
    found = np.flatnonzero(occurs)
    codes[found] = np.arange(len(found))
    return codes[numbers]


def _firsts(codes: Codes) -> Codes:
    """The first answer of each group."""
    first = np.full(codes.max(initial=-1) + 1, len(codes))
    np.minimum.at(first, codes, np.arange(len(codes)))
    return first


def _keys(answers: pd.DataFrame, keys: list[str], rows: Codes) -> dict[str, Any]:
    """Categories are for speed: what comes out is plain text."""
    taken = {key: answers[key].array.take(rows) for key in keys}
    return {
        key: own.categories.array.take(own.codes, allow_fill=True) if isinstance(own, pd.Categorical) else own
        for key, own in taken.items()
    }


def _sums(codes: Codes, values: ArrayLike | None = None) -> Floats:
    """By group; without values, its size."""
    return np.bincount(codes, None if values is None else np.asarray(values)).astype(float, copy=False)


def _means(codes: Codes, values: ArrayLike) -> Floats:
    """For each answer, its group's mean."""
    return (_sums(codes, values) / _sums(codes))[codes]


def _weaken(p: float, design_effect: float) -> float:
    return _NORMAL.cdf(_NORMAL.inv_cdf(max(p, _NEGLIGIBLE)) / design_effect**0.5) if p < 0.5 else p
