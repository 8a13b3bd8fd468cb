"""Everything that « Résultats » counts, and what its filters offer of it."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reglesdor.content.editions import Editions
from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.i18n import _, formatting, labels
from reglesdor.jobs import with_deadline
from reglesdor.people.erased import Erased
from reglesdor.people.person import Person
from reglesdor.results import report
from reglesdor.results.added_files import shelf
from reglesdor.results.dataframes import frame_of
from reglesdor.results.discovery import File, Finder
from reglesdor.results.load import Merger
from reglesdor.results.result_set import Results, known_sites, misdated, stored_games, trainer_key
from reglesdor.results.schema import EDITIONS, EditionRow
from reglesdor.sharing import layout, site_list
from reglesdor.store import Store
from reglesdor.store.follow_ups import every_post

KEPT_REPORTS = 50


class Selector:
    def __init__(self, results: Results, site_names: Mapping[str, str]) -> None:
        known = known_sites(results)  # a remembered name may come from a file that was removed since
        results = results.map_sites({old: new for old, new in site_names.items() if old in known})
        self.results = results
        games = results.sessions
        named = games.sort_values("variant", ascending=False, kind="stable")  # the last one names the pack
        packs = dict(zip(named["pack_id"], named["pack"], strict=True))
        months = sorted(games.loc[~misdated(games), "date"].dt.to_period("M").unique())
        played, listed = set(games["site"].unique()), set(results.site_list["site"])
        self.silent, self.similar = listed - played, results.similar_sites()
        self.options = {
            "since": [(formatting.month(month.start_time), str(month)) for month in months],
            "site": [(labels.site(site), site) for site in sorted(played | listed, key=labels.site_order)],
            "trainer": [(name, name) for name in _trainers(games["trainer"])],
            "pack": [(title, key) for key, title in sorted(packs.items())],
        }
        self.options["until"] = self.options["since"]
        self._reports: dict[frozenset[tuple[str, str]], str] = {}  # the last one seen comes last

    def select(self, filters: Mapping[str, str]) -> tuple[dict[str, str], str, str]:
        """The filters that still apply, the same in words, and their report."""
        shown = {name: {value: label for label, value in choices} for name, choices in self.options.items()}
        kept = {name: value for name, value in filters.items() if value in shown[name]}
        named = {name: shown[name][value] for name, value in kept.items()}
        names = [named[name] for name in ("site", "trainer", "pack") if name in named]
        scope, key = labels.scope(named.get("since"), named.get("until"), names), frozenset(kept.items())
        self._reports[key] = self._reports.pop(key, "") or self._report(kept, scope)
        if len(self._reports) > KEPT_REPORTS:
            del self._reports[next(iter(self._reports))]
        return kept, scope, self._reports[key]

    def _report(self, filters: dict[str, str], scope: str) -> str:
        others = {name: value for name, value in filters.items() if name != "site"}
        every_site = self.results.filter(**others) if others else self.results
        chosen = self.results.filter(**filters) if "site" in filters else every_site
        return report.report_html(chosen, scope, among=every_site, history=self.results)


def _trainers(names: Iterable[str]) -> list[str]:
    """Each under her commonest spelling, or else the one with capitals."""
    counts, usual = Counter(filter(None, names)), dict[str, str]()
    for name in sorted(counts, key=lambda name: (-counts[name], not name.istitle(), name)):
        usual.setdefault(trainer_key(name), name)
    return [usual[key] for key in sorted(usual)]


class Gathered(NamedTuple):
    results: Results
    refused: set[str]  # the names of the added files that gave nothing
    unreached: str  # why the shared folder was not read


def gather(folder: Path, shared: Path | None) -> Gathered:
    """Each game once. Where the shared folder lacks its site list or editions, the laptop's copies serve."""
    merger, unreached = Merger(), ""
    if shared:
        try:
            merger = with_deadline(partial(_read_shared, shared))
        except UserError as error:
            unreached = str(error)
            # In the report too, which may be sent on as the whole company's.
            left_out = _("Dossier partagé non lu : les séances des autres ordinateurs manquent à ce rapport.")
            merger.problems.append(Problem(shared.as_posix(), left_out))
        merger.sites = merger.sites or site_list.kept(folder)
    erased = _add_own_games(merger, folder)
    finder, added = Finder(), shelf(folder)
    files = added.files()
    for file in files:
        finder.add(File(file.name, file.size, partial(added.read, file.key)))
    merger.read(finder, progress=False)
    results = _without_trainers(merger.results(), erased)
    if unreached:  # the list has settled the spellings, but cannot tell who has not played
        results = replace(results, site_list=results.site_list[:0], shared_folder_unread=True)
    elif shared and results.editions.empty:
        packs = Editions(folder).all()
        rows = [EditionRow(pack.id, pack.title, *pack.edition) for pack in packs if pack.edition]
        results = replace(results, editions=frame_of(EDITIONS, rows))
    refused = {file.name for file in files} - {name.partition("/")[0] for name in merger.files_used}
    return Gathered(results, refused, unreached)


def _add_own_games(merger: Merger, folder: Path) -> Container[Person]:
    """Returns the people who were erased here."""
    erased: Container[Person] = ()
    try:
        with Store(folder, read_only=True) as store:
            erased = Erased(store)
            batch = stored_games(store)
            merger.posts += every_post(store)
        unread = [Problem(_("cet ordinateur"), problem.reason) for problem in batch.problems]
        merger.add(batch._replace(problems=unread), _("cet ordinateur"))
    except UserError as error:
        merger.problems.append(Problem(_("cet ordinateur"), str(error)))
    return erased


def _without_trainers(results: Results, erased: Container[Person]) -> Results:
    """Another laptop's file stays as it came, but shows no trainer who was erased on this one."""
    games = results.sessions
    gone = games["trainer"].isin([name for name in set(games["trainer"]) if Person(name) in erased])
    hidden = games.assign(trainer=games["trainer"].mask(gone, ""), names_erased=games["names_erased"] | gone)
    return replace(results, sessions=hidden)


def _read_shared(shared: Path) -> Merger:
    try:
        next(shared.iterdir(), None)
    except OSError:
        raise UserError(_("Le dossier partagé est introuvable ou inaccessible.")) from None
    merger, finder = Merger(), Finder()
    finder.add_paths([shared])
    merger.read(finder, progress=False)
    if not merger.files_used and not (shared / layout.MARKER).is_file():  # as where no drive is mounted
        raise UserError(_("Le dossier partagé est vide : le lecteur n’est sans doute pas connecté."))
    return merger
