"""Intervals, and the comparison of one group of answers with the others."""

from collections.abc import Iterable, Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
_NORMAL = NormalDist()
_NEGLIGIBLE = 1e-30


def wilson(correct: ArrayLike, n: ArrayLike, confidence: float = 0.95) -> tuple[Floats, Floats]:
    """Wilson's score interval for `correct` out of `n`. Missing where n is 0."""
    z = _NORMAL.inv_cdf((1 + confidence) / 2)
    right, total = np.asarray(correct, dtype=float), np.asarray(n, dtype=float)
    total = np.where(total > 0, total, np.nan)
    centre = (right + z**2 / 2) / (total + z**2)
    half = z * np.sqrt(right * (total - right) / total + z**2 / 4) / (total + z**2)
    low = np.where((right == 0) & (total > 0), 0.0, centre - half)
    return low, np.where(right == total, 1.0, centre + half)


def exact_lower_tail(strata: Iterable[Sequence[int]]) -> float:
    """The chance of so few right answers in a group, if in each stratum it were like the rest.

    A stratum is (the group's right answers, its answers, everybody's right answers, everybody's answers).
    This is the exact Cochran–Mantel–Haenszel test; with one stratum, Fisher's one-sided test.
    """
    chances, room = np.ones(1), 0
    for correct, n, all_correct, all_n in strata:
        fewest, wrong = max(0, n + all_correct - all_n), all_n - all_correct
        k = np.arange(fewest, min(n, all_correct), dtype=float)
        steps = np.log((all_correct - k) * (n - k) / ((k + 1) * (wrong - n + k + 1)))
        logs = np.concatenate(([0.0], np.cumsum(steps)))
        weights = np.exp(logs - logs.max())
        weights, skipped = _trim(weights / weights.sum())
        chances, also_skipped = _trim(np.convolve(chances, weights))
        room += correct - fewest - skipped - also_skipped
    return min(1.0, float(chances[: max(room + 1, 0)].sum()))


def _trim(chances: Floats) -> tuple[Floats, int]:
    """Without the negligible tails, so that the work stays proportional to the number of answers."""
    first, last = np.flatnonzero(chances > _NEGLIGIBLE)[[0, -1]]
    return chances[first : last + 1], int(first)


def compare(answers: pd.DataFrame, group: list[str], like_for_like: list[str]) -> pd.DataFrame:
    """Each group against the others, within the strata `like_for_like`: a site, card by card, say.

    Answers that nobody else can be compared on are left out. `others` is the others' success on the same
    mix of strata, `gap` how far below it the group is, and `p` the one-sided chance of that gap.
    """
    cells = answers.groupby(list(dict.fromkeys(group + like_for_like)))["correct"].agg(
        correct="sum", n="size"
    )
    totals = cells.groupby(like_for_like).transform("sum")
    cells = cells.assign(all_correct=totals["correct"], all_n=totals["n"])
    cells = cells[cells["all_n"] > cells["n"]]
    theirs = (cells["all_correct"] - cells["correct"]) / (cells["all_n"] - cells["n"])
    grouped = cells.assign(others=theirs * cells["n"]).groupby(group)
    table: pd.DataFrame = grouped[["correct", "n", "others"]].sum()
    table["others"] /= table["n"]
    table["gap"] = table["others"] - table["correct"] / table["n"]
    counts, numbers = cells.to_numpy(), grouped.ngroup().to_numpy()
    exact = [exact_lower_tail(counts[numbers == number].tolist()) for number in range(len(table))]
    rooms = _rooms(answers, group, like_for_like).reindex(table.index)
    table["games"] = rooms["games"]
    table["p"] = [_weaken(p, effect) for p, effect in zip(exact, rooms["design_effect"], strict=True)]
    return table.reset_index()


def _rooms(answers: pd.DataFrame, group: list[str], like_for_like: list[str]) -> pd.DataFrame:
    """Answers given in one room resemble each other: Kish's design effect says how much less they weigh."""
    residual = answers["correct"] - answers.groupby(like_for_like)["correct"].transform("mean")
    residual -= residual.groupby([answers[column] for column in group]).transform("mean")
    parts = answers[[*group, "session_id"]].assign(total=residual, squares=residual**2, n=1)
    rooms: Any = parts.groupby([*group, "session_id"]).sum()
    rooms = rooms.assign(pairs=rooms["n"] * (rooms["n"] - 1), games=1)
    scale = rooms["pairs"].sum() * (residual**2).mean()
    correlation = max(0.0, (rooms["total"] ** 2 - rooms["squares"]).sum() / scale) if scale > 0 else 0.0
    groups: pd.DataFrame = rooms.groupby(group).sum()
    return groups.assign(design_effect=1 + min(correlation, 1.0) * groups["pairs"] / groups["n"])


def _weaken(p: float, design_effect: float) -> float:
    return _NORMAL.cdf(_NORMAL.inv_cdf(max(p, _NEGLIGIBLE)) / design_effect**0.5) if p < 0.5 else p
