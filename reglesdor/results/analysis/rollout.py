"""What head office asks of each site: whom it has reached, with which edition, and what it says."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_scalar

from reglesdor.files.choices import given_columns
from reglesdor.files.writer import csv_bytes
from reglesdor.game import Kind
from reglesdor.paths import StrPath
from reglesdor.results.result_set import Results, played, with_site_list
from reglesdor.results.schema import SITE_LIST
from reglesdor.sharing.site_list import SITES, Site, given_site_list, read_site_list

Sites = StrPath | pd.DataFrame | Mapping[str, int | None] | Iterable[str]


def reach(
    results: Results, sites: Sites | None = None, *, columns: Mapping[str, str | int] | None = None
) -> pd.DataFrame:
    """By site: `sessions` in a room, the `people` declared at them, and the `last_session`.

    `completions` counts the refreshers finished in the LMS, which enter no other column.

    `people` counts participations, so `share`, of the `headcount`, can pass 1. `uncounted` sessions have no
    number of players. `people` leaves them out, and is missing if no other is left. One is enough for `share`
    to be missing: `share_at_least` is that of the others.

    `sites` replaces the shared folder's list: a file, a DataFrame, {site: head count}, or names.
    A listed site that had no session is there with 0, and a site that is not `listed` is there too.
    """
    if sites is not None:
        results = with_site_list(replace(results, site_list=results.site_list[:0]), _read(sites, columns))
    listed, games = results.site_list, _in_a_room(results)
    remote = results.sessions[results.sessions["kind"] == Kind.REFRESHER.value]
    counts = pd.DataFrame(
        {
            "sessions": 1,
            "people": games["players"],
            "uncounted": games["players"].isna(),
            **{kind.value: games["kind"] == kind.value for kind in Kind if kind != Kind.REFRESHER},
        },
        index=games.index,
    )
    site = games["site"]
    names = pd.Index(sorted({*site, *remote["site"], *listed["site"]}), dtype="str", name="site")
    table = counts.groupby(site).sum().reindex(names, fill_value=0).astype("int64")
    table.insert(2, "last_session", games["date"].groupby(site).max().reindex(names))
    table.insert(3, "headcount", listed.set_index("site")["headcount"].reindex(names))
    known = (table["uncounted"] < table["sessions"]) | (table["sessions"] == 0)
    table["people"] = table["people"].astype("Int64").where(known)
    headcount = table["headcount"].astype("float64")
    at_least = (table["people"].astype("float64") / headcount).where(headcount > 0)
    table.insert(4, "share", at_least.where(table["uncounted"] == 0))
    table = table.assign(listed=names.isin(listed["site"]), share_at_least=at_least)
    completions = remote.groupby("site")["players"].sum().reindex(names, fill_value=0)
    return table.assign(completions=completions.astype("int64")).reset_index()


def _in_a_room(results: Results) -> pd.DataFrame:
    games = played(results).sessions
    return games[games["kind"] != Kind.REFRESHER.value]


def _read(sites: Sites, columns: Mapping[str, str | int] | None) -> list[Site]:
    """Whatever its form, the list is read as head office's file is. What is skipped raises a warning."""
    if isinstance(sites, str | PathLike):
        found = given_site_list(sites, given_columns(columns, SITES))
    else:
        table = _table(sites)
        if table.empty:
            return []
        if len(table.columns) == 1:  # in a file with no separator, a name's comma would be taken for one
            table = table.reindex(columns=[*table.columns, ""])
        rows = table.astype(object).where(table.notna(), None).to_numpy().tolist()
        found = read_site_list(csv_bytes(list(map(str, table.columns)), rows), "sites.csv")
    for problem in found.problems:
        warnings.warn(str(problem), stacklevel=3)
    return found.sites


def _table(sites: pd.DataFrame | Mapping[str, int | None] | Iterable[str]) -> pd.DataFrame:
    if isinstance(sites, pd.DataFrame):
        return sites.reset_index(drop=sites.index.name in (None, *sites.columns))
    if isinstance(sites, Mapping) or (isinstance(sites, pd.Series) and _holds_head_counts(sites)):
        return pd.DataFrame(list(sites.items()), columns=SITE_LIST.names)
    if not all(map(is_scalar, names := list(sites))):
        raise TypeError("sites is a file, a DataFrame, {site: head count} or names")
    return pd.DataFrame({"site": list(dict.fromkeys(names))})


def _holds_head_counts(sites: pd.Series[Any]) -> bool:
    """Numbers with no index of their own are the sites' codes."""
    return infer_dtype(sites) not in ("string", "categorical") and not isinstance(sites.index, pd.RangeIndex)


def editions(results: Results) -> pd.DataFrame:
    """By site and pack, the `edition` of the `last_session` and the `newest`. Empty if none was published.

    `status` is "current", "old", "variant" or "no edition". An old one is `overdue` if a newer one was out by
    then; otherwise the site has not played since. `latest` marks the pack of the site's last session, and
    `clash` an edition whose number another bears too. `old_sessions` counts those that were overdue.

    Once head office has put a pack `in_force`, an edition that it withdrew or did not publish is "invalid".
    """
    known, games = _known_editions(results), _in_a_room(results)
    games = games.sort_values("started_at", kind="stable").iloc[: len(games) if len(known) else 0]
    in_force = _packs_in_force(results)
    official = (games["edition"] > 0) & ~games["variant"]
    invalid = official & ~games["fingerprint"].isin(known["fingerprint"])
    overdue, clash = np.zeros((2, len(games)), dtype=bool)
    for (pack, number), same in known.groupby(["pack_id", "edition"]):
        of_pack = (games["pack_id"] == pack) & official & ~invalid
        out = pd.to_datetime(same["edition_date"], format="%Y-%m-%d", errors="coerce").min()
        overdue |= (of_pack & (games["edition"] < number) & (games["date"] > out)).to_numpy()
        clash |= (of_pack & (games["edition"] == number) & (same["fingerprint"].nunique() > 1)).to_numpy()
    games = games.assign(overdue=overdue, clash=clash, latest=~games["site"].duplicated(keep="last"))
    games = games.assign(invalid=invalid, in_force=games["pack_id"].isin(in_force))
    grouped = games.groupby(["site", "pack_id"])
    games = games.assign(
        last_session=games["date"],
        newest=games["pack_id"].map(known.groupby("pack_id")["edition"].max()).fillna(0).astype("int64"),
        sessions=grouped["overdue"].transform("size"),
        old_sessions=grouped["overdue"].transform("sum"),
        variant_sessions=grouped["variant"].transform("sum"),
    )
    table = games.drop_duplicates(["site", "pack_id"], keep="last").sort_values(["site", "pack_id"])
    cases = [table["variant"], table["invalid"], table["edition"] == 0, table["edition"] < table["newest"]]
    status = pd.Series(
        np.select(cases, ["variant", "invalid", "no edition", "old"], "current"), table.index, "str"
    )
    columns = ["site", "pack_id", "pack", "last_session", "edition", "edition_date", "newest", "status"]
    columns += ["overdue", "latest", "clash", "sessions", "old_sessions", "variant_sessions", "in_force"]
    return table.assign(status=status)[columns].reset_index(drop=True)


def _packs_in_force(results: Results) -> set[str]:
    return set(results.editions.loc[results.editions["in_force"], "pack_id"])


def _known_editions(results: Results) -> pd.DataFrame:
    """Head office's, or else the games' too. A variant tells its edition's number, not its content."""
    columns = ["pack_id", "edition", "edition_date", "fingerprint"]
    if _packs_in_force(results):
        return results.editions[columns]
    games = results.sessions[results.sessions["edition"] > 0]
    played = games.assign(fingerprint=games["fingerprint"].mask(games["variant"]))
    return pd.concat([results.editions[columns], played[columns]]).drop_duplicates()


def field_notes(results: Results) -> pd.DataFrame:
    """What the groups said, by site and rule, the newest first. It is the trainers' free text.

    A note about no rule has no `rule` and no `title`, and comes last.
    """
    titles = results.rules[["session_id", "rule", "title"]]
    notes = results.notes.merge(titles, on=["session_id", "rule"], how="left")
    notes = notes.merge(results.sessions[["session_id", "site", "date", "pack_id"]], on="session_id")
    # A talk has no row for the other rules: their titles come from the pack's latest session that has one.
    packs = results.sessions.sort_values("started_at")[["session_id", "pack_id"]]
    known = packs.merge(titles, on="session_id").drop_duplicates(["pack_id", "rule"], keep="last")
    elsewhere = notes[["pack_id", "rule"]].merge(known, on=["pack_id", "rule"], how="left")["title"]
    notes["title"] = notes["title"].fillna(elsewhere)
    notes.loc[notes["rule"].notna() & notes["title"].isna(), "title"] = ""
    notes = notes.sort_values(["site", "pack_id", "rule", "date"], ascending=[True, True, True, False])
    return notes[["site", "date", "rule", "title", "text", "pack_id", "session_id"]].reset_index(drop=True)
