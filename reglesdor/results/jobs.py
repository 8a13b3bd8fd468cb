"""What the dashboard runs in a subprocess. Importing this module loads no pandas."""

from __future__ import annotations

import pickle
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import fields
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.i18n import _, language
from reglesdor.paths import StrPath
from reglesdor.results.sites import site_key
from reglesdor.store import Setting, Store
from reglesdor.text import tidy

if TYPE_CHECKING:
    from reglesdor.results.browsing import Browser
    from reglesdor.results.result_set import Results

TIP_GAMES = 200


class Merged(NamedTuple):
    """Everything that was read. The screen keeps it, so that changing a filter reads no file again."""

    tables: dict[str, bytes]  # pickled, so that the kernel can hold them without pandas
    problems: list[Problem]
    refused: set[str]  # the names of the added files that gave nothing
    read_at: datetime
    unreached: str  # why the shared folder was not read


class Overview(NamedTuple):
    """What the results screen shows."""

    merged: Merged
    games: int
    silent: set[str]  # the listed sites that have no game
    similar: dict[str, str]  # spellings of a site, each with the usual one
    options: dict[str, list[tuple[str, str]]]  # each filter's labels and values
    filters: dict[str, str]  # those that still apply
    scope: str  # the same, in words
    html: str


class _Opened:
    def __init__(self, merged: Merged, results: Results) -> None:
        self.merged, self.results = merged, results
        self._browsers: dict[object, Browser] = {}

    def browser(self, site_names: Mapping[str, str]) -> Browser:
        from reglesdor.results.browsing import Browser

        if (key := (language(), *site_names.items())) not in self._browsers:
            self._browsers = {key: Browser(self.results.map_sites(site_names))}
        return self._browsers[key]


_last: _Opened | None = None  # a warm worker is asked about the same games again and again


def export_bytes(folder: StrPath, session_ids: Sequence[str] | None, kind: str) -> bytes:
    """These games, or all, as a workbook ("xlsx") or as a zip of CSV files ("csv")."""
    from reglesdor.results.export.table_files import zip_bytes
    from reglesdor.results.export.workbook import workbook_bytes
    from reglesdor.results.result_set import Results

    with Store(folder, read_only=True) as store:
        results = Results.from_store(store, session_ids)
    if results.sessions.empty and results.withdrawn.empty and len(results.problems):
        raise UserError(results.problems["reason"].iloc[0])
    return {"xlsx": workbook_bytes, "csv": zip_bytes}[kind](results)


def site_tip(folder: StrPath, site: str, pack_id: str) -> list[str]:
    """Which rules this site tends to miss, from its latest games here. Never empty."""
    from reglesdor.results.report import advice
    from reglesdor.results.result_set import Results

    if not tidy(site):
        return [_("Indiquez d’abord le site.")]
    with Store(folder, read_only=True) as store:
        games, names = store.sites(), store.setting(Setting.SITE_NAMES, {})
        wanted = site_key(names.get(tidy(site), site))
        spellings = {name for name in set(dict(games).values()) if site_key(names.get(name, name)) == wanted}
        ids = [key for key, name in games if name in spellings][:TIP_GAMES]
        return advice.site_tip(Results.from_store(store, ids).filter(pack=pack_id))


def overview(
    folder: StrPath,
    merged: Merged | None,
    site_names: Mapping[str, str],
    filters: Mapping[str, str],
    shared: Path | None = None,
) -> Overview:
    """The report on what the last call `merged`, or else on the laptop's games and files, and `shared`."""
    import pandas as pd

    # Arrow's strings are slower for a report's many small operations, and each row holds its own copy.
    with pd.option_context("mode.string_storage", "python"):
        merged = merged or _read(Path(folder), shared)
        browser = _reopen(merged).browser(site_names)
        games, selection = len(browser.results.sessions), browser.select(filters)
    return Overview(merged, games, browser.silent, browser.similar, browser.options, *selection)


def merged_workbook(
    merged: Merged, site_names: Mapping[str, str], filters: Mapping[str, str], scope: str
) -> bytes:
    from reglesdor.results.export.workbook import workbook_bytes

    return workbook_bytes(_reopen(merged).results.map_sites(site_names).filter(**filters), scope)


def _read(folder: Path, shared: Path | None) -> Merged:
    from reglesdor.results.gathering import gather

    global _last
    _last, started = None, datetime.now()
    results, refused, unreached = gather(folder, shared)
    inside = f"{shared.as_posix()}/" if shared else ""
    problems = [
        Problem(source.removeprefix(inside), reason)
        for source, reason in results.problems.to_numpy()
        if not (unreached and f"{source}/" == inside)  # which has its own line on the screen
    ]
    # One at a time, as pickling copies what it is given.
    tables = {
        each.name: zlib.compress(pickle.dumps(getattr(results, each.name), pickle.HIGHEST_PROTOCOL), 1)
        for each in fields(results)
    }
    _last = _Opened(Merged(tables, problems, refused, started, unreached), results)
    return _last.merged


def _reopen(merged: Merged) -> _Opened:
    from reglesdor.results.result_set import Results

    global _last
    if not _last or _last.merged != merged:
        _last = None
        tables = {name: pickle.loads(zlib.decompress(data)) for name, data in merged.tables.items()}
        _last = _Opened(merged, Results(**tables))
    return _last
