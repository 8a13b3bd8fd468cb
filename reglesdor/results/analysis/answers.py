"""Every team's answer with its context: the rows that each figure is computed from."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import Literal

import pandas as pd

from reglesdor.game import Kind
from reglesdor.results.result_set import Results

Evidence = Literal["first", "later", "closing"]
Kinds = str | Collection[str]
BOARD_GAMES = (Kind.SCREEN.value,)
ANSWERING = (Kind.SCREEN.value, Kind.TALK.value)

# Rule 3 of one pack is not rule 3 of another, nor of the same pack once its rules are reordered.
RULE = ["pack_id", "rule", "title"]
CARD = [*RULE, "wording"]
_TEXT_KEYS = ("session_id", "site", "trainer", "pack_id", "title", "card_id", "wording", "choice")


class JoinedOnce(Results):
    """For a report, which needs `every_answer` 25 times. Plain `Results` keep nothing: they may be edited."""

    @cached_property
    def every_answer(self) -> pd.DataFrame:
        return _join(self, BOARD_GAMES)


def trials(results: Results, evidence: Evidence = "first", *, kinds: Kinds = BOARD_GAMES) -> pd.DataFrame:
    """One row per team's answer, with its game's site, trainer, day and pack, and its rule's title."""
    if evidence == "closing":
        answers = results.closing
    else:
        answers = _in_play(results)
        answers = answers[_counts_as(evidence, answers["attempt"])]
    return _in_context(results, answers, kinds).drop(columns="everyone_answers")


def every_answer(results: Results, kinds: Kinds = BOARD_GAMES) -> pd.DataFrame:
    """In play, then in the closing round, whose `attempt` is 0. Text is in categories, which group faster."""
    if isinstance(results, JoinedOnce) and kinds is BOARD_GAMES:
        return results.every_answer
    return _join(results, kinds)


def _join(results: Results, kinds: Kinds) -> pd.DataFrame:
    columns = ["session_id", "rule", "seat", "attempt", "explained"]
    columns += ["card_id", "wording", "choice", "correct"]
    results = _in_categories(results)
    parts = _in_play(results).assign(explained=False), results.closing.assign(attempt=0)
    answers = pd.concat([part.filter(columns) for part in parts])
    answers = answers.astype({"seat": "int16", "attempt": "int16"})
    return _in_context(results, answers, kinds).drop(columns="trainer")


def _in_categories(results: Results) -> Results:
    """Before any join: as text, the answers of 20,000 games and their context would take 300 MB more."""
    names = ("sessions", "rules", "answers", "responses", "closing")
    tables = {name: getattr(results, name).copy(deep=False) for name in names}
    for column in _TEXT_KEYS:
        holders = [table for table in tables.values() if column in table and table[column].dtype == "str"]
        values = {value for table in holders for value in table[column].dropna().unique()}
        categories = pd.CategoricalDtype(pd.Index(sorted(values), dtype="str"))
        for table in holders:
            table[column] = table[column].astype(categories)
    return replace(results, **tables)


def evidence_rows(
    results: Results, evidence: Evidence = "first", *, kinds: Kinds = BOARD_GAMES
) -> pd.DataFrame:
    answers = every_answer(results, kinds)
    return answers[_counts_as(evidence, answers["attempt"])]


def _counts_as(evidence: Evidence, attempt: pd.Series[int]) -> pd.Series[bool]:
    if evidence not in ("first", "later", "closing"):
        raise ValueError(f"evidence is 'first', 'later' or 'closing', not {evidence!r}")
    return attempt > 1 if evidence == "later" else attempt == int(evidence == "first")


def recorded_choices(results: Results, kinds: Kinds = BOARD_GAMES) -> pd.DataFrame:
    """The answers whose choice is known, in play and in the closing round."""
    answers = every_answer(results, kinds)
    return answers[answers["choice"].notna()]


def on_screen(results: Results, kinds: Kinds = BOARD_GAMES) -> pd.DataFrame:
    """The rows of `sessions` whose answers count."""
    wanted = [kinds] if isinstance(kinds, str) else list(kinds)
    if not wanted or not set(wanted) <= set(ANSWERING):
        raise ValueError(f"kinds is 'screen', 'talk' or both, not {kinds!r}")
    return results.sessions[results.sessions["kind"].isin(wanted)]


def rules_played(results: Results, kinds: Kinds = BOARD_GAMES) -> pd.DataFrame:
    packs = on_screen(results, kinds)[["session_id", "pack_id"]]
    rules = results.rules[["session_id", "rule", "title"]].merge(packs, on="session_id")
    return rules[RULE].drop_duplicates().sort_values(RULE)


def _in_play(results: Results) -> pd.DataFrame:
    """`answers`, and in the same columns the other teams' responses. A talk's are all at turn 0."""
    answers, others = results.answers, results.responses[~results.responses["scored"]]
    if others.empty:
        return answers
    card = ["session_id", "rule", "attempt"]
    judged = answers[[*card, "turn", "seconds", "overruled", "choice"]].rename(columns={"choice": "judged"})
    others = (
        others.merge(judged, on=card, how="left").fillna({"turn": 0}).astype({"turn": answers["turn"].dtype})
    )
    others["overruled"] = others["overruled"].eq(True) & (others["choice"] == others["judged"])
    return pd.concat([answers, others.filter(list(answers.columns))], ignore_index=True)


def _in_context(results: Results, answers: pd.DataFrame, kinds: Kinds) -> pd.DataFrame:
    games = on_screen(results, kinds)[
        ["session_id", "site", "trainer", "date", "pack_id", "everyone_answers"]
    ]
    titles = results.rules[["session_id", "rule", "title"]]
    return answers.merge(titles, on=["session_id", "rule"]).merge(games, on="session_id")
