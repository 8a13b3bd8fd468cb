"""Do they remember, and what should each site take next? Both follow a site's history of each rule."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

import numpy as np
import pandas as pd

from reglesdor.game import Kind
from reglesdor.game.due import ENOUGH_ANSWERS, MISSED_BELOW, Seen, most_due
from reglesdor.results.analysis.answers import ANSWERING, RULE, Kinds, on_screen
from reglesdor.results.analysis.standardised import Cards, Standardised, standardised
from reglesdor.results.result_set import Results, read_period, well_dated

BANDS = (0, 31, 91, 181)  # the first day of each
# A site's lead or lag on a rule counts for half with this many answers: a few are mostly luck.
_TELLING_ANSWERS = 30
_COVERING = [Kind.SCREEN.value, Kind.CARDBOARD.value, Kind.TALK.value]
_RULE_AT_SITE = ["site", "pack_id", "rule"]
_NEXT_COLUMNS = {
    "site": "str",
    "pack_id": "str",
    "title": "str",
    "rank": "int64",
    "rule": "int64",
    "last_covered": "datetime64[us]",
    "n": "int64",
    "rate": "float64",
    "reason": "str",
}


def retention(results: Results, bands: Sequence[int] = BANDS, *, kinds: Kinds = ANSWERING) -> pd.DataFrame:
    """Success on a rule's first card, by band of days since the site last covered the rule.

    It follows a site, not the same people. `observed` is the plain share of the `n` answers. `rate` is
    that of every band on one mix of cards, sites, quarters, kinds of session and past success, since talks
    bring weak rules back sooner. `change` is from the first band that has a rate. Each has a 95 % interval.
    `bands` gives the first day of each band. A rule that the site had never covered is in none.
    `kinds` chooses whose answers count; every group's session still covers its rules.
    """
    if not len(bands) or bands[0] < 0 or list(bands) != sorted(set(bands)):
        raise ValueError(f"bands are increasing numbers of days, such as {BANDS}, not {bands!r}")
    asked = _asked_again(results)
    asked = asked[
        (asked["days"] >= bands[0]) & asked["kind"].isin(on_screen(results, kinds)["kind"].unique())
    ]
    asked = asked.assign(band=np.searchsorted(bands, asked["days"], side="right") - 1)
    grouped = asked.groupby("band")
    counts = grouped[["answered", "right"]].sum().join(grouped["session_id"].nunique())
    counts = counts.reindex(range(len(bands)), fill_value=0).astype("int64")
    found = standardised(_cards(asked))
    figures = pd.DataFrame([found.get(band, Standardised()) for band in range(len(bands))])
    table = pd.DataFrame(
        {
            "days_from": bands,
            "days_to": pd.array([*(day - 1 for day in bands[1:]), None], dtype="Int64"),
            "n": counts["answered"],
        }
    )
    observed = counts["right"] / counts["answered"]
    return table.join(figures).assign(observed=observed, sessions=counts["session_id"]).reset_index(drop=True)


def _asked_again(results: Results) -> pd.DataFrame:
    """The first cards of rules that their site had covered, with the `days` since, and its answers before."""
    history = _history(results)
    if (named := history["site"] != "").any():  # among named sites, a blank one could be any of them
        history = history[named]
    rule = history.groupby(_RULE_AT_SITE).ngroup()
    last_covered = history["date"].where(history["explained"]).groupby(rule).ffill().groupby(rule).shift()
    counts = history[["right", "answered"]]
    history = history.join((counts.groupby(rule).cumsum() - counts).add_suffix("_before"))
    history["days"] = (history["date"] - last_covered).dt.days
    return history[history["days"].notna() & (history["answered"] > 0)]


def _cards(asked: pd.DataFrame) -> Cards:
    """Holds equal what the suggestion knew when it chose: the site's past answers on the rule.

    A level for each rule at each site would not do. It would be fitted on the very draws that set the next
    gaps, and their return to the mean would pass for forgetting.
    """
    right, answered = asked["right_before"], asked["answered_before"]
    missed = (answered >= ENOUGH_ANSWERS) & (right < MISSED_BELOW * answered)
    success = asked["right"] / asked["answered"]
    usual = sum(success.groupby(asked[key].to_numpy()).transform("mean") for key in ("site", "title"))
    record = (right - (usual - success.mean()) * answered) / (answered + _TELLING_ANSWERS)
    # A weak rule also comes back early within its band. Each band's rate is that of its usual delay.
    delay = np.log(asked["days"] + BANDS[1])
    delay -= asked.assign(delay=delay).groupby("band")["delay"].transform("mean")
    circumstances = pd.get_dummies(asked["date"].dt.to_period("Q")), pd.get_dummies(asked["kind"])
    return Cards(
        session=asked["session_id"].factorize()[0],
        site=asked["site"].factorize()[0],
        card=asked["wording"].factorize()[0],
        group=asked["band"].to_numpy(dtype=np.intp),
        held_equal=np.column_stack([missed, record, delay, *circumstances]).astype(float),
        teams=asked["answered"].to_numpy(dtype=float),
        rate=success.to_numpy(dtype=float),
    )


def next_rules(results: Results, on: str | date | None = None) -> pd.DataFrame:
    """By site and rule, the most due first, as the talk would suggest them `on` that day: today by default.

    `reason` is "never_covered", "missed" or "longest_ago". `n` and `rate` are those of the rule's first card,
    in games and talks. The rules are those of the pack in force, or else of the site's last pack.
    A rule that no session has met has no `title`.
    """
    day = read_period(on or date.today()).end_time.date()
    history = _history(results)
    history = history[history["date"] <= pd.Timestamp(day)]
    seen = defaultdict(list)
    facts = history[[*_RULE_AT_SITE, "date", "explained", "right", "answered"]]
    for site, pack, rule, when, covered, right, answered in facts.to_numpy():
        seen[site, pack].append(Seen(rule, when.date(), covered, right, answered))
    titles = _newest_titles(results).set_index(["pack_id", "rule"])["title"].to_dict()
    sizes, rows = _pack_sizes(results), []
    for site, pack in _packs_by_site(results, history).items():
        for rank, due in enumerate(most_due(range(1, sizes[pack] + 1), seen[site, pack], day), 1):
            figures = due.last_covered, due.n, due.rate, due.reason.value
            rows.append((site, pack, titles.get((pack, due.rule)), rank, due.rule, *figures))
    table = pd.DataFrame(rows, columns=list(_NEXT_COLUMNS)).astype(_NEXT_COLUMNS)
    return table[["site", "rank", *RULE, "last_covered", "n", "rate", "reason"]]


def _by_version(results: Results) -> pd.DataFrame:
    """The sessions, with each pack's newest version last. A variant is older than any edition."""
    return results.sessions.sort_values(["variant", "edition", "started_at"], ascending=[False, True, True])


def _pack_sizes(results: Results) -> dict[str, int]:
    """How many rules each pack has now. An export too old to say it has a row for each rule."""
    newest = _by_version(results).drop_duplicates("pack_id", keep="last")
    highest = newest["session_id"].map(results.rules.groupby("session_id")["rule"].max())
    return dict(zip(newest["pack_id"], newest["pack_rules"].fillna(highest).fillna(0), strict=True))


def _newest_titles(results: Results) -> pd.DataFrame:
    """Each rule's latest title. A talk holds only some rules, so the others' come from earlier sessions."""
    sessions = _by_version(results)[["session_id", "pack_id", "fingerprint"]]
    rules = sessions.merge(results.rules, on="session_id")
    # A title that a later version has moved no longer names its former number.
    rules = rules[
        rules["fingerprint"] == rules.groupby(["pack_id", "title"])["fingerprint"].transform("last")
    ]
    return rules.drop_duplicates(["pack_id", "rule"], keep="last")[RULE]


def _packs_by_site(results: Results, history: pd.DataFrame) -> dict[str, str]:
    """A site that has held nothing yet takes the pack that a group used last anywhere."""
    packs = history["pack_id"] if len(history) else results.sessions["pack_id"]
    if packs.empty:
        return {}
    # Completions and welcomes with no site do not make a place where a talk could be held.
    sites = sorted({*results.sessions["site"], *results.site_list["site"]} - {""} | set(history["site"]))
    in_force = results.editions.loc[results.editions["in_force"], "pack_id"]
    if len(in_force := in_force[in_force.isin(results.sessions["pack_id"])]):
        return dict.fromkeys(sites, in_force.iloc[-1])
    last = history.groupby("site")["pack_id"].last()
    return {site: last.get(site, packs.iloc[-1]) for site in sites}


def _history(results: Results) -> pd.DataFrame:
    """What each group's session did with each rule, oldest first, and how its first card was answered."""
    results = well_dated(results)
    sessions = results.sessions[results.sessions["kind"].isin(_COVERING)]
    sessions = sessions[["session_id", "site", "pack_id", "kind", "date", "started_at"]]
    key = ["session_id", "rule"]
    first = results.responses[results.responses["attempt"] == 1].groupby(key, as_index=False)
    answers = first.agg(wording=("wording", "first"), right=("correct", "sum"), answered=("correct", "size"))
    history = results.rules[[*key, "title", "explained"]].merge(sessions, on="session_id")
    history = history.merge(answers, on=key, how="left").fillna({"right": 0, "answered": 0})
    history = history.astype({"right": "int64", "answered": "int64"})
    # A rule that a new edition has moved takes its new number. One that was retitled keeps its own.
    newest = _newest_titles(results).drop_duplicates(["pack_id", "title"], keep=False)
    moved = history[["pack_id", "title"]].merge(newest, on=["pack_id", "title"], how="left")["rule"]
    history["rule"] = moved.fillna(history["rule"]).astype("int64")
    return history.sort_values(["date", "started_at", *key], ignore_index=True)
