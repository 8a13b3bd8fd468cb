"""Is it better than last year, and did they learn? Each is a difference between two rates."""

from __future__ import annotations

import warnings
from datetime import date

import numpy as np
import pandas as pd

from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.results.analysis.answers import (
    BOARD_GAMES,
    RULE,
    Evidence,
    Kinds,
    evidence_rows,
    on_screen,
    rules_played,
)
from reglesdor.results.analysis.differences import (
    Asked,
    Difference,
    comparable,
    difference,
    effective_count,
    like_for_like,
)
from reglesdor.results.result_set import Results, read_period
from reglesdor.results.stats import tally

Day = str | date | int
Period = Day | tuple[Day | None, Day | None]

_COUNTS = ["n_before", "n_after", "left_out", "games", "sites", "cards"]
_GAIN_COLUMNS = ["n", "games", "before", "after", "gain", "low", "high", "small", "same_cards"]


def compare_periods(
    results: Results,
    before: Period,
    after: Period,
    evidence: Evidence = "first",
    *,
    kinds: Kinds = BOARD_GAMES,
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
    games = on_screen(results, kinds)
    games = games[games["date"].between(*spans[0]) | games["date"].between(*spans[1])]
    # A closing card is easier once its rule has been explained: that makes it another card.
    card = ["wording", "explained"] if evidence == "closing" else ["wording"]
    rooms = tally(evidence_rows(results, evidence, kinds=kinds), ["session_id", "site", "date", *RULE, *card])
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
    figures = pd.DataFrame([_change_figures(part) for part in parts], columns=columns)
    table = _rule_names(rules[RULE], overall=True).join(figures.astype(dict.fromkeys(_COUNTS, "int64")))
    shown = np.append(rules["current"].to_numpy(dtype=bool), True) | table["change"].notna()
    return table.iloc[np.flatnonzero(shown)].reset_index(drop=True)


def _span(period: Period) -> tuple[pd.Timestamp, pd.Timestamp]:
    ends = period if isinstance(period, tuple | list) else (period, period)
    if len(ends) != 2 or not any(ends):
        raise UserError(_("Une période est une année, un mois, un jour, ou deux dates : début et fin."))
    since, until = (end if not end or isinstance(end, date) else str(end) for end in ends)
    start = read_period(since).start_time if since else pd.Timestamp("1900")
    end = read_period(until).end_time if until else pd.Timestamp("2200")
    if end < start:
        message = _("La période du {since} au {until} finit avant de commencer.")
        raise UserError(message.format(since=since, until=until))
    return start, end


def _rows(results: Results, games: pd.DataFrame, rooms: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """The table's rules, as last played, and the label of the one under which each of `rooms` counts."""
    games = games.sort_values(["variant", "edition", "started_at"], ascending=[True, False, False])
    ranks = games[["session_id", "pack_id"]].assign(age=range(len(games)))
    # A game may hold a part of its pack: the other rules of that version are no older.
    version = games["fingerprint"].mask(games["fingerprint"] == "", games["session_id"])
    ranks["age"] = ranks["age"].groupby([games["pack_id"], version]).transform("min")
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


def _change_figures(asked: Asked) -> tuple[float, ...]:
    kept = comparable(asked)
    found = like_for_like(kept)
    if np.isnan(found.change):
        return (*found, 0, 0, asked.teams.sum(), 0, 0, 0)
    answers = kept.teams[~kept.after].sum(), kept.teams[kept.after].sum()
    distinct = (len(np.unique(codes)) for codes in (kept.game, kept.site, kept.card))
    return (*found, *answers, asked.teams.sum() - sum(answers), *distinct)


def learning(results: Results, *, overall: bool = False) -> pd.DataFrame:
    """By rule: success on its first card (`before`) and on the closing card after its explanation (`after`).

    `n` counts the teams that answered both, in `games` rooms. `low` to `high` is the 95 % interval of `gain`.
    This is recall minutes later, on another card: `same_cards` is the gain once each card is compared with
    itself, in other rooms. `overall` adds a last row for all rules.
    """
    rules = rules_played(results)
    rooms = _paired_rooms(results).merge(rules.assign(row=range(len(rules))), on=RULE)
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
    found = [_gain_figures(asked.where(part & explained), asked.where(part & ~asked.after)) for part in parts]
    figures = pd.DataFrame(found, columns=_GAIN_COLUMNS, dtype=float)
    figures = figures.astype({"n": "int64", "games": "int64", "small": "bool"})
    return _rule_names(rules, overall=overall).join(figures)


def _paired_rooms(results: Results) -> pd.DataFrame:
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


def _gain_figures(asked: Asked, first_cards: Asked) -> tuple[float, ...]:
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


def _rule_names(rules: pd.DataFrame, *, overall: bool) -> pd.DataFrame:
    """The first columns of a table by rule. The last row, for all of them, has no pack and no number."""
    names = rules.astype({"rule": "Int64"}).reset_index(drop=True)
    if overall:
        names = names.reindex(range(len(names) + 1))
        names.loc[len(rules), "title"] = _("Toutes les règles")
    return names
