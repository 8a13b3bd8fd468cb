"""What the dashboard runs in a subprocess. Importing this module loads no pandas."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.i18n import _, formatting, labels
from reglesdor.paths import StrPath
from reglesdor.results.sites import site_key
from reglesdor.store import Setting, Store
from reglesdor.text import tidy

if TYPE_CHECKING:
    from reglesdor.results.result_set import Results

TIP_GAMES = 200


class Overview(NamedTuple):
    """What the results screen shows."""

    merged: bytes
    games: int
    problems: list[Problem]
    similar: dict[str, str]  # spellings of a site, each with the usual one
    options: dict[str, list[tuple[str, str]]]  # each filter's labels and values
    filters: dict[str, str]  # those that still apply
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
    folder: StrPath | None,
    merged: bytes,
    uploads: Sequence[tuple[str, bytes]],
    problems: Sequence[Problem],
    site_names: Mapping[str, str],
    filters: Mapping[str, str | None],
) -> Overview:
    """The report on a data folder's games, those `merged` by the last call, and new uploads.

    The screen keeps `merged`, a small zip of CSV files, so that changing a filter reads no upload again.
    """
    from reglesdor.results.export.table_files import zip_bytes
    from reglesdor.results.report import report_html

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
    return Overview(
        merged=zip_bytes(everything) if folder or uploads else merged,
        games=len(games),
        problems=[Problem(*row) for row in results.problems.to_numpy()],
        similar=results.similar_sites(),
        options=options,
        filters=kept,
        html=report_html(
            results.filter(**kept),
            labels.scope(named.get("since"), named.get("until"), names),
            among=results.filter(
                **{name: value for name, value in kept.items() if name not in ("site", "trainer")}
            ),
        ),
    )


def merged_workbook(merged: bytes, site_names: Mapping[str, str], filters: Mapping[str, str]) -> bytes:
    from reglesdor.results.export.workbook import workbook_bytes

    return workbook_bytes(_merge(None, merged, (), ()).map_sites(site_names).filter(**filters))


def _merge(
    folder: StrPath | None,
    merged: bytes,
    uploads: Sequence[tuple[str, bytes]],
    problems: Sequence[Problem],
) -> Results:
    from reglesdor.results.merge.discovery import Finder
    from reglesdor.results.merge.merger import Merger
    from reglesdor.results.result_set import stored_games

    merger = Merger()
    merger.problems += problems
    if folder:
        try:
            with Store(folder, read_only=True) as store:
                merger.add(stored_games(store), _("cet ordinateur"))
        except UserError as error:
            merger.problems.append(Problem(_("cet ordinateur"), str(error)))
    for files in ([(_("parties déjà chargées") + ".zip", merged)] if merged else [], uploads):
        finder = Finder()
        for name, data in files:
            finder.add_bytes(name, data)
        merger.read(finder, progress=False)
    return merger.results()
