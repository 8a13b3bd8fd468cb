"""The games of « Résultats » under one set of site names: what each filter offers, and the reports."""

from collections import Counter
from collections.abc import Iterable, Mapping

from reglesdor.i18n import formatting, labels
from reglesdor.results import report
from reglesdor.results.result_set import Results, known_sites, misdated, trainer_key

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
        return report.report_html(chosen, scope, among=every_site)


def _trainers(names: Iterable[str]) -> list[str]:
    """Each under her commonest spelling, or else the one with capitals."""
    counts, usual = Counter(filter(None, names)), dict[str, str]()
    for name in sorted(counts, key=lambda name: (-counts[name], not name.istitle(), name)):
        usual.setdefault(trainer_key(name), name)
    return [usual[key] for key in sorted(usual)]
