"""Intervals, and the comparison of one group of answers with the others."""

from __future__ import annotations

from statistics import NormalDist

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


def tally(answers: pd.DataFrame, group: list[str]) -> pd.DataFrame:
    """One row for each group, in order: its `n` answers, the `correct` ones, and their design `effect`."""
    grouped = answers.assign(effect=design_effects(answers)).groupby(group, dropna=False)
    figures = {"n": grouped.size(), "correct": grouped["correct"].sum(), "effect": grouped["effect"].mean()}
    return as_text(pd.DataFrame(figures).reset_index())


def as_text(table: pd.DataFrame) -> pd.DataFrame:
    """Categories are for speed: what comes out is plain text."""
    return table.astype(dict.fromkeys(table.select_dtypes("category"), "str"))


def design_effects(answers: pd.DataFrame) -> Floats:
    """For each answer, by how much it overstates what is known. Their mean is Kish's design effect.

    Teams that answer one card in one room agree more often than any two answers do: with a correlation r,
    m of them weigh as m / (1 + r (m - 1)). Only the games marked `everyone_answers` are discounted.
    """
    effects = np.ones(len(answers))
    if "everyone_answers" in answers and (together := answers["everyone_answers"].to_numpy()).any():
        cards = answers[together].groupby(["session_id", "rule", "wording"])["correct"]
        correlation = _correlation(cards.sum().to_numpy(dtype=float), cards.count().to_numpy().astype(float))
        effects[together] += correlation * (cards.transform("size").to_numpy() - 1)
    return effects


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
    # Groups and strata are numbered once, as their keys are several columns of text.
    rows = pd.DataFrame(
        {
            "group": answers.groupby(group, dropna=False).ngroup().to_numpy(),
            "stratum": answers.groupby(like_for_like, dropna=False).ngroup().to_numpy(),
            "game": answers["session_id"].factorize()[0],
            "correct": answers["correct"].to_numpy(dtype=np.int64),
        }
    )
    cells = _comparable_cells(rows)
    table = cells.groupby("group")[["correct", "n", "expected"]].sum()
    table["others"] = table.pop("expected") / table["n"]
    table["gap"] = table["others"] - table["correct"] / table["n"]
    table["games"] = rows.groupby("group")["game"].nunique().reindex(table.index)
    table["p"] = np.nan
    if len(tested := table.index[table["gap"] >= tested_gap]):
        # In small groups the rooms' estimate runs low. The cards' does not, but sees no further than a card.
        card_effects = pd.Series(design_effects(answers)).groupby(rows["group"]).mean()
        effects = np.maximum(_room_effects(rows), card_effects)
        strata, owners = cells[["correct", "n", "all_correct", "all_n"]].to_numpy(), cells["group"].to_numpy()
        table.loc[tested, "p"] = [_weaken(exact_lower_tail(strata[owners == g]), effects[g]) for g in tested]
    first_answers = rows["group"].drop_duplicates()
    keys = as_text(answers[group].iloc[first_answers.index]).set_axis(pd.Index(first_answers))
    return keys.join(table, how="right").reset_index(drop=True)


def _comparable_cells(rows: pd.DataFrame) -> pd.DataFrame:
    """By group and stratum where others answered too. `expected` is its right answers at their rate."""
    own = rows.groupby(["group", "stratum"])["correct"]
    cells = pd.DataFrame({"correct": own.sum(), "n": own.size()}).reset_index()
    cells[["all_correct", "all_n"]] = cells.groupby("stratum")[["correct", "n"]].transform("sum")
    cells = cells[cells["all_n"] > cells["n"]]
    others = (cells["all_correct"] - cells["correct"]) / (cells["all_n"] - cells["n"])
    return cells.assign(expected=cells["n"] * others)


def _room_effects(rows: pd.DataFrame) -> pd.Series[float]:
    """By group, Kish's design effect for the likeness of the answers given in one room."""
    residual = rows["correct"] - rows.groupby("stratum")["correct"].transform("mean")
    residual -= residual.groupby(rows["group"]).transform("mean")
    rooms = residual.groupby([rows["group"], rows["game"]])
    sizes, squares = rooms.size(), (residual**2).sum()
    pairs = sizes * (sizes - 1)
    scale, products = pairs.sum() * squares / len(residual), (rooms.sum() ** 2).sum() - squares
    correlation = min(1.0, max(0.0, products / scale)) if scale > 0 else 0.0
    return 1 + correlation * pairs.groupby("group").sum() / sizes.groupby("group").sum()


def _weaken(p: float, design_effect: float) -> float:
    return _NORMAL.cdf(_NORMAL.inv_cdf(max(p, _NEGLIGIBLE)) / design_effect**0.5) if p < 0.5 else p
