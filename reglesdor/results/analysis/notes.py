"""Do the field notes get an answer?"""

from datetime import date
from typing import NamedTuple

import pandas as pd

from reglesdor.results.result_set import Results, read_period
from reglesdor.store.follow_ups import CLOSED


class NotesSummary(NamedTuple):
    notes: int
    open: int
    overdue: int  # of the open ones
    urgent: int  # of the open ones
    replied: int
    median_days: float | None  # from the session to the first reply, among those that have one


def notes_to_follow(results: Results, on: str | date | None = None) -> pd.DataFrame:
    """Every note with its `site` and `date`, and whether it is `open` and `overdue` on that day, or today.

    Open ones come first: the urgent, then the overdue, then the oldest. One that has no status is open.
    """
    day = read_period(on or date.today()).end_time.normalize()
    notes = results.notes.merge(results.sessions[["session_id", "site", "date"]], on="session_id")
    notes["open"] = ~notes["status"].isin([each.value for each in CLOSED])
    notes["overdue"] = notes["open"] & (notes["due"] < day)
    notes["pressing"] = notes["open"] & notes["urgent"].fillna(False).astype(bool)
    order = ["open", "pressing", "overdue", "date"]
    notes = notes.sort_values(order, ascending=[False, False, False, True], kind="stable")
    return notes.drop(columns="pressing").reset_index(drop=True)


def notes_summary(results: Results, on: str | date | None = None) -> NotesSummary:
    """Statuses are the latest known: `on` only says which dates have passed."""
    notes = notes_to_follow(results, on)
    days = (notes["replied"] - notes["date"]).dropna().dt.days.clip(lower=0)
    return NotesSummary(
        notes=len(notes),
        open=int(notes["open"].sum()),
        overdue=int(notes["overdue"].sum()),
        urgent=int((notes["open"] & notes["urgent"]).sum()),
        replied=len(days),
        median_days=float(days.median()) if len(days) else None,
    )
