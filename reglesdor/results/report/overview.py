"""The work behind the dashboard's results screen. It runs in a subprocess, and returns plain values."""

from collections.abc import Mapping, Sequence
from typing import Any

from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.i18n import _, formatting, labels
from reglesdor.paths import StrPath
from reglesdor.results.export.table_files import zip_bytes
from reglesdor.results.export.workbook import workbook_bytes
from reglesdor.results.merge.discovery import Finder
from reglesdor.results.merge.merger import Merger
from reglesdor.results.report import report_html
from reglesdor.results.result_set import Results, stored_games
from reglesdor.store import Store


def overview(
    folder: StrPath | None,
    merged: bytes,
    uploads: Sequence[tuple[str, bytes]],
    problems: Sequence[tuple[str, str]],
    site_names: Mapping[str, str],
    filters: Mapping[str, str | None],
) -> dict[str, Any]:
    """The report on a data folder's games, those `merged` by the last call, and new uploads.

    The screen keeps `merged`, a small zip of CSV files, so that changing a filter reads no upload again.
    """
    everything = _merge(folder, merged, uploads, problems)
    results = everything.map_sites(site_names)
    games = results.sessions
    packs = dict(zip(games["pack_id"], games["pack"], strict=True))
    months = sorted(games["date"].dt.to_period("M").unique())
    options = {
        "since": [(formatting.month(month.start_time), str(month)) for month in months],
        "site": [(labels.site(site), site) for site in sorted(set(games["site"]), key=str.casefold)],
        "trainer": [(name, name) for name in sorted(set(games["trainer"]) - {""}, key=str.casefold)],
        "pack": [(title, key) for key, title in sorted(packs.items())],
    }
    options["until"] = options["since"]
    shown = {name: {value: label for label, value in choices} for name, choices in options.items()}
    kept = {name: value for name, value in filters.items() if value is not None and value in shown[name]}
    named = {name: shown[name][value] for name, value in kept.items()}
    names = [named[name] for name in ("site", "trainer", "pack") if name in named]
    return {
        "merged": zip_bytes(everything) if folder or uploads else merged,
        "games": len(games),
        "problems": [tuple(row) for row in results.problems.to_numpy()],
        "similar": results.similar_sites(),
        "options": options,
        "filters": kept,
        "html": report_html(
            results.filter(**kept),
            labels.scope(named.get("since"), named.get("until"), names),
            among=results.filter(
                **{name: value for name, value in kept.items() if name not in ("site", "trainer")}
            ),
        ),
    }


def merged_workbook(merged: bytes, site_names: Mapping[str, str], filters: Mapping[str, str]) -> bytes:
    return workbook_bytes(_merge(None, merged, (), ()).map_sites(site_names).filter(**filters))


def _merge(
    folder: StrPath | None,
    merged: bytes,
    uploads: Sequence[tuple[str, bytes]],
    problems: Sequence[tuple[str, str]],
) -> Results:
    merger = Merger()
    merger.problems += [Problem(*problem) for problem in problems]
    if folder:
        try:
            with Store(folder, read_only=True) as store:
                games, unreadable = stored_games(store)
            merger.add(games, _("cet ordinateur"))
            merger.problems += unreadable
        except UserError as error:
            merger.problems.append(Problem(_("cet ordinateur"), str(error)))
    for files in ([(_("parties déjà chargées") + ".zip", merged)] if merged else [], uploads):
        finder = Finder()
        for name, data in files:
            finder.add_bytes(name, data)
        merger.read(finder, progress=False)
    return merger.results()
