"""What « Résultats » runs in another process. Importing this loads no pandas."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.i18n import language
from reglesdor.paths import StrPath
from reglesdor.store import Store

if TYPE_CHECKING:
    from reglesdor.results.result_set import Results
    from reglesdor.results.sources import Selector


class Reading(NamedTuple):
    """One reading of the games. The worker keeps them, so that changing a filter reads no file again."""

    at: datetime
    problems: list[Problem]
    refused: set[str]  # the names of the added files that gave nothing
    unreached: str  # why the shared folder was not read


class Query(NamedTuple):
    """What the results screen asks for. With no `reading`, or one that is no longer held, all is read."""

    folder: Path
    shared: Path | None = None
    reading: Reading | None = None
    site_names: Mapping[str, str] = {}
    filters: Mapping[str, str] = {}


class Overview(NamedTuple):
    """What the results screen shows."""

    reading: Reading
    games: int
    silent: set[str]  # the listed sites that have no game
    similar: dict[str, str]  # spellings of a site, each with the usual one
    options: dict[str, list[tuple[str, str]]]  # each filter's labels and values
    filters: dict[str, str]  # those that still apply
    scope: str  # the same, in words
    html: str


class _Opened:
    def __init__(self, reading: Reading, results: Results) -> None:
        self.reading, self.results = reading, results
        self._selectors: dict[object, Selector] = {}

    def selector(self, site_names: Mapping[str, str]) -> Selector:
        from reglesdor.results.sources import Selector

        if (key := (language(), *site_names.items())) not in self._selectors:
            self._selectors = {key: Selector(self.results, site_names)}
        return self._selectors[key]


_last: _Opened | None = None  # a warm worker is asked about the same games again and again


def export_bytes(folder: StrPath, session_ids: Sequence[str] | None, kind: str) -> bytes:
    """These games, or all, as a workbook ("xlsx") or as a zip of CSV files ("csv")."""
    from reglesdor.results.export import zip_bytes
    from reglesdor.results.result_set import Results
    from reglesdor.results.workbook import workbook_bytes

    with Store(folder, read_only=True) as store:
        results = Results.from_store(store, session_ids)
    if results.sessions.empty and results.withdrawn.empty and len(results.problems):
        raise UserError(results.problems["reason"].iloc[0])
    return {"xlsx": workbook_bytes, "csv": zip_bytes}[kind](results)


def overview(query: Query) -> Overview:
    """The report on the laptop's games, its added files and the shared folder."""
    import pandas as pd

    # Arrow's strings are slower for a report's many small operations, and each row holds its own copy.
    with pd.option_context("mode.string_storage", "python"):
        opened = _open(query)
        selector = opened.selector(query.site_names)
        games, selection = len(selector.results.sessions), selector.select(query.filters)
    return Overview(opened.reading, games, selector.silent, selector.similar, selector.options, *selection)


def merged_workbook(query: Query, scope: str) -> bytes:
    from reglesdor.results.workbook import workbook_bytes

    results = _open(query).selector(query.site_names).results
    return workbook_bytes(results.filter(**query.filters), scope)


def _open(query: Query) -> _Opened:
    global _last
    if not _last or _last.reading != query.reading:
        _last = None  # two sets of games need not be in memory at once
        _last = _read(query.folder, query.shared)
    return _last


def _read(folder: Path, shared: Path | None) -> _Opened:
    from reglesdor.results.sources import gather

    started = datetime.now()
    results, refused, unreached = gather(folder, shared)
    inside = f"{shared.as_posix()}/" if shared else ""
    problems = [
        Problem(source.removeprefix(inside), reason)
        for source, reason in results.problems.to_numpy()
        if not (unreached and f"{source}/" == inside)  # which has its own line on the screen
    ]
    return _Opened(Reading(started, problems, refused, unreached), results)
