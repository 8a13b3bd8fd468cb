"""What the dashboard runs in a subprocess. Importing this module loads no pandas."""

from __future__ import annotations

import pickle
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.i18n import _, formatting, labels
from reglesdor.paths import StrPath
from reglesdor.results.sites import site_key
from reglesdor.store import Setting, Store
from reglesdor.text import fold, tidy

if TYPE_CHECKING:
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


# A warm worker is asked about the same games again and again.
_last: tuple[Merged, Results] | None = None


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
    from reglesdor.results.report import report_html

    merged = merged or _read(Path(folder), shared)
    results = _reopen(merged).map_sites(site_names)
    games = results.sessions
    packs = dict(zip(games["pack_id"], games["pack"], strict=True))
    months = sorted(games["date"].dt.to_period("M").unique())
    played, listed = set(games["site"].unique()), set(results.site_list["site"])
    options = {
        "since": [(formatting.month(month.start_time), str(month)) for month in months],
        "site": [(labels.site(site), site) for site in sorted(played | listed, key=_in_a_menu)],
        "trainer": [(name, name) for name in _trainers(games["trainer"])],
        "pack": [(title, key) for key, title in sorted(packs.items())],
    }
    options["until"] = options["since"]
    shown = {name: {value: label for label, value in choices} for name, choices in options.items()}
    kept = {name: value for name, value in filters.items() if value in shown[name]}
    named = {name: shown[name][value] for name, value in kept.items()}
    names = [named[name] for name in ("site", "trainer", "pack") if name in named]
    scope = labels.scope(named.get("since"), named.get("until"), names)
    others = {name: value for name, value in kept.items() if name != "site"}
    every_site = results.filter(**others) if others else results
    chosen = results.filter(**kept) if "site" in kept else every_site
    return Overview(
        merged=merged,
        games=len(games),
        silent=listed - played,
        similar=results.similar_sites(),
        options=options,
        filters=kept,
        scope=scope,
        html=report_html(chosen, scope, among=every_site),
    )


def merged_workbook(
    merged: Merged, site_names: Mapping[str, str], filters: Mapping[str, str], scope: str
) -> bytes:
    from reglesdor.results.export.workbook import workbook_bytes

    return workbook_bytes(_reopen(merged).map_sites(site_names).filter(**filters), scope)


def _trainers(names: Iterable[str]) -> list[str]:
    """Each under her commonest spelling, or else the one with capitals."""
    from reglesdor.results.result_set import trainer_key

    counts, usual = Counter(filter(None, names)), dict[str, str]()
    for name in sorted(counts, key=lambda name: (-counts[name], not name.istitle(), name)):
        usual.setdefault(trainer_key(name), name)
    return [usual[key] for key in sorted(usual)]


def _in_a_menu(name: str) -> tuple[str, str]:
    """Évry among the E's, and « Dépôt 2 » before « Dépôt 10 »."""
    return " ".join(word.zfill(9) if word.isdecimal() else word for word in fold(name).split()), name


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
    _last = Merged(tables, problems, refused, started, unreached), results
    return _last[0]


def _reopen(merged: Merged) -> Results:
    from reglesdor.results.result_set import Results

    global _last
    if not _last or _last[0] != merged:
        _last = None
        tables = {name: pickle.loads(zlib.decompress(data)) for name, data in merged.tables.items()}
        _last = merged, Results(**tables)
    return _last[1]
