"""The job that lists every site's field notes for « Remontées ». Importing this loads no pandas."""

from datetime import date
from pathlib import Path
from typing import NamedTuple


class Listed(NamedTuple):
    note_id: str
    site: str
    day: date
    rule: int | None
    text: str
    urgent: bool


def list_notes(folder: Path, shared: Path | None) -> tuple[list[Listed], str]:
    """With why the shared folder was not read, if it was not."""
    import pandas as pd

    from reglesdor.results.analysis.notes import notes_to_follow
    from reglesdor.results.sources import gather

    results, _refused, unreached = gather(folder, shared)
    notes = notes_to_follow(results).fillna({"urgent": False})
    columns = notes[["note_id", "site", "date", "rule", "text", "urgent"]].itertuples(index=False, name=None)
    return [
        Listed(key, site, day.date(), None if pd.isna(rule) else int(rule), text, bool(urgent))
        for key, site, day, rule, text, urgent in columns
    ], unreached
