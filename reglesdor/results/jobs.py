"""What the dashboard runs in a subprocess. Importing this module loads no pandas."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from reglesdor.attendance.erased import Erased
from reglesdor.attendance.person import Person
from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.i18n import _, formatting, labels
from reglesdor.paths import StrPath
from reglesdor.results.added_files import shelf
from reglesdor.results.sites import site_key
from reglesdor.store import Setting, Store
from reglesdor.text import tidy

if TYPE_CHECKING:
    from reglesdor.results.result_set import Results

TIP_GAMES = 200


class Merged(NamedTuple):
    """Everything that was read. The screen keeps it, so that changing a filter reads no file again."""

    tables: bytes  # a small zip of CSV files
    problems: list[Problem]
    refused: set[str]  # the names of the added files that gave nothing


class Overview(NamedTuple):
    """What the results screen shows."""

    merged: Merged
    games: int
    similar: dict[str, str]  # spellings of a site, each with the usual one
    options: dict[str, list[tuple[str, str]]]  # each filter's labels and values
    filters: dict[str, str]  # those that still apply
    scope: str  # the same, in words
    html: str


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
    folder: StrPath, merged: Merged | None, site_names: Mapping[str, str], filters: Mapping[str, str]
) -> Overview:
    """The report on what the last call `merged`, or else on a data folder's games and added files."""
    from reglesdor.results.report import report_html

    everything, merged = (_reopen(merged), merged) if merged else _read(folder)
    results = everything.map_sites(site_names)
    games = results.sessions
    packs = dict(zip(games["pack_id"], games["pack"], strict=True))
    months = sorted(games["date"].dt.to_period("M").unique())
    options = {
        "since": [(formatting.month(month.start_time), str(month)) for month in months],
        "site": [(labels.site(site), site) for site in sorted(set(games["site"]), key=str.casefold)],
        "trainer": [(name, name) for name in _trainers(games["trainer"])],
        "pack": [(title, key) for key, title in sorted(packs.items())],
    }
    options["until"] = options["since"]
    shown = {name: {value: label for label, value in choices} for name, choices in options.items()}
    kept = {name: value for name, value in filters.items() if value in shown[name]}
    named = {name: shown[name][value] for name, value in kept.items()}
    names = [named[name] for name in ("site", "trainer", "pack") if name in named]
    scope = labels.scope(named.get("since"), named.get("until"), names)
    every_site = results.filter(**{name: value for name, value in kept.items() if name != "site"})
    return Overview(
        merged=merged,
        games=len(games),
        similar=results.similar_sites(),
        options=options,
        filters=kept,
        scope=scope,
        html=report_html(results.filter(**kept), scope, among=every_site),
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


def _read(folder: StrPath) -> tuple[Results, Merged]:
    from reglesdor.results.export.table_files import zip_bytes
    from reglesdor.results.merge.discovery import File, Finder
    from reglesdor.results.merge.merger import Merger
    from reglesdor.results.result_set import stored_games

    merger, finder, added = Merger(), Finder(), shelf(folder)
    erased: Container[Person] = ()
    try:
        with Store(folder, read_only=True) as store:
            erased = Erased(store)
            batch = stored_games(store)
        unread = [Problem(_("cet ordinateur"), problem.reason) for problem in batch.problems]
        merger.add(batch._replace(problems=unread), _("cet ordinateur"))
    except UserError as error:
        merger.problems.append(Problem(_("cet ordinateur"), str(error)))
    files = added.files()
    for file in files:
        finder.add(File(file.name, file.size, partial(added.read, file.key)))
    merger.read(finder, progress=False)
    results = _without_trainers(merger.results(), erased)
    refused = {file.name for file in files} - {name.partition("/")[0] for name in merger.files_used}
    problems = [Problem(*row) for row in results.problems.to_numpy()]
    return results, Merged(zip_bytes(results), problems, refused)


def _without_trainers(results: Results, erased: Container[Person]) -> Results:
    """An added file stays as it came, but shows no trainer who was erased on this laptop."""
    games = results.sessions
    gone = games["trainer"].isin([name for name in set(games["trainer"]) if Person(name) in erased])
    hidden = games.assign(trainer=games["trainer"].mask(gone, ""), names_erased=games["names_erased"] | gone)
    return replace(results, sessions=hidden)


def _reopen(merged: Merged) -> Results:
    from reglesdor.results.merge.discovery import Finder
    from reglesdor.results.merge.merger import Merger

    merger, finder = Merger(), Finder()
    merger.problems += merged.problems
    finder.add_bytes(_("parties déjà chargées") + ".zip", merged.tables)
    merger.read(finder, progress=False)
    return merger.results()
