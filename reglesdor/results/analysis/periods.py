"""Is it better than last year? Two periods, on the same cards and at the same sites."""

from __future__ import annotations

import warnings
from datetime import date
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.results import result_set
from reglesdor.results.analysis.answers import RULE, Evidence, evidence_rows, on_screen
from reglesdor.results.analysis.difference import Asked, rule_names
from reglesdor.results.analysis.like_for_like import comparable, like_for_like
from reglesdor.results.stats import tally

if TYPE_CHECKING:
    from reglesdor.results.result_set import Results

Day = str | date | int
Period = Day | tuple[Day | None, Day | None]

_COUNTS = ["n_before", "n_after", "left_out", "games", "sites", "cards"]


def compare_periods(
    results: Results, before: Period, after: Period, evidence: Evidence = "first"
) -> pd.DataFrame:
    """By rule, and a last row for all: success in each period, and the 95 % interval of its `change`.

    A period is a year, a month or a day as `Results.filter` reads them, or a pair (since, until).
    Both rates are weighted to one mix of cards and of sites. The answers on a card, or at a site, that only
    one period has are `left_out`. A card follows its wording, and counts under the rule that now holds it.
    """
    spans = _span(before), _span(after)
    if spans[0][0] <= spans[1][1] and spans[1][0] <= spans[0][1]:
        raise UserError(_("Les deux périodes se chevauchent : une partie ne peut compter que dans l’une."))
    if spans[1] < spans[0]:
        warnings.warn(
            _("Donnez d’abord la période la plus ancienne : une baisse se lirait comme une hausse."),
            stacklevel=2,
        )
    games = on_screen(results)
    games = games[games["date"].between(*spans[0]) | games["date"].between(*spans[1])]
    # A closing card is easier once its rule has been explained: that makes it another card.
    card = ["wording", "explained"] if evidence == "closing" else ["wording"]
    rooms = tally(evidence_rows(results, evidence), ["session_id", "site", "date", *RULE, *card])
    rooms = rooms[rooms["date"].between(*spans[0]) | rooms["date"].between(*spans[1])]
    rules, rows = _rows(results, games, rooms)
    asked = Asked(
        rooms["session_id"].factorize()[0],
        rooms["site"].factorize()[0],
        rooms.groupby(card).ngroup().factorize()[0],
        rooms["date"].between(*spans[1]).to_numpy(),
        rooms["n"].to_numpy(dtype=float),
        (rooms["correct"] / rooms["n"]).to_numpy(dtype=float),
    )
    parts = [*(asked.where(rows == row) for row in rules.index), asked]
    columns = ["before", "after", "change", "low", "high", "small", *_COUNTS]
    figures = pd.DataFrame([_figures(part) for part in parts], columns=columns)
    table = rule_names(rules[RULE], overall=True).join(figures.astype(dict.fromkeys(_COUNTS, "int64")))
    shown = np.append(rules["current"].to_numpy(dtype=bool), True) | table["change"].notna()
    return table.iloc[np.flatnonzero(shown)].reset_index(drop=True)


def _span(period: Period) -> tuple[pd.Timestamp, pd.Timestamp]:
    ends = period if isinstance(period, tuple | list) else (period, period)
    if len(ends) != 2 or not any(ends):
        raise UserError(_("Une période est une année, un mois, un jour, ou deux dates : début et fin."))
    since, until = (end if not end or isinstance(end, date) else str(end) for end in ends)
    start = result_set.read_period(since).start_time if since else pd.Timestamp("1900")
    end = result_set.read_period(until).end_time if until else pd.Timestamp("2200")
    if end < start:
        message = _("La période du {since} au {until} finit avant de commencer.")
        raise UserError(message.format(since=since, until=until))
    return start, end


def _rows(results: Results, games: pd.DataFrame, rooms: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """The table's rules, as last played, and the label of the one under which each of `rooms` counts."""
    games = games.sort_values(["variant", "edition", "started_at"], ascending=[True, False, False])
    ranks = games[["session_id", "pack_id"]].assign(age=range(len(games)))
    played = results.rules[["session_id", "rule", "title"]].merge(ranks, on="session_id")
    rules = played.groupby(RULE)["age"].min().reset_index()
    rules["current"] = rules["age"] == rules.groupby("pack_id")["age"].transform("min")
    # A rule that has moved is the same rule.
    newest = rules.groupby(["pack_id", "title"])["age"].transform("idxmin")
    rules["row"] = newest.mask(rules["current"], rules.index.to_series())
    rules["age"] = rules["age"].to_numpy()[rules["row"].to_numpy(dtype=int)]
    places = rooms[[*RULE, "wording"]].drop_duplicates().merge(rules, on=RULE)
    rows = places.sort_values(["age", "row"]).drop_duplicates("wording").set_index("wording")["row"]
    # A pack that lives on under another id is not a second, empty table.
    heirs = rules["pack_id"].to_numpy()[places["wording"].map(rows).to_numpy(dtype=int)]
    rules["current"] &= ~rules["pack_id"].isin(places["pack_id"][places["pack_id"] != heirs])
    return rules[rules["row"] == rules.index], rooms["wording"].map(rows).to_numpy()


def _figures(asked: Asked) -> tuple[float, ...]:
    kept = comparable(asked)
    found = like_for_like(kept)
    if np.isnan(found.change):
        return (*found, 0, 0, asked.teams.sum(), 0, 0, 0)
    answers = kept.teams[~kept.after].sum(), kept.teams[kept.after].sum()
    distinct = (len(np.unique(codes)) for codes in (kept.game, kept.site, kept.card))
    return (*found, *answers, asked.teams.sum() - sum(answers), *distinct)
