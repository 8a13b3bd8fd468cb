"""Whether the committee's figures find what was planted, and how often their 95 % intervals hold the truth.

python -m benchmarks.intervals [--runs 400] [--companies 20] [--seed 500000]
"""

import argparse
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd

from reglesdor import Results, Store
from reglesdor.results import analysis, demo
from reglesdor.results.demo import site_name
from reglesdor.results.stats import wilson
from tests.results.made_up_rooms import YEARS, Sample, World

RISE, RECALLED = demo.RATES, 0.3
WORLDS = {
    "10 at 1 site, nothing planted": World(10, 1),
    "10 at 1 site, planted": World(10, 1, RISE, RECALLED),
    "40 at 40 sites, planted": World(40, 40, RISE, RECALLED),
    "40 at 5 sites, teams all copy": World(40, 5, following=1),
    "40 at 5 sites, one team answers": World(40, 5, everyone_answers=False),
    "250 at 40 sites, nothing planted": World(250, 40),
    "250 at 40 sites, planted": World(250, 40, RISE, RECALLED),
    "250 at 40 sites, easier pack": World(250, 40, new_pack=True),
    "250 at 40 sites, other mix of sites": World(250, 40, new_mix=True),
}
LARGE = 250  # games a year, from which intervals must not be too wide either, and what is planted is found
LEAST, MOST = 0.94, 0.97  # a miss is a coverage that is surely outside
POWER = 0.95
SHUFFLES = 20  # of each company's dates, after which there is no change to find
WIDTHS = 0.85, 1.15  # of the engine's intervals, over the fast generator's


def judged(table: pd.DataFrame, column: str, truth: Sequence[float] | np.ndarray) -> pd.DataFrame:
    """The rows that have an interval. The last one of `table` is for all rules."""
    table = table.assign(
        overall=table["rule"].isna(),
        error=table[column] - truth,
        covered=(table["low"] <= truth) & (table["high"] >= truth),
        found=table["low"] > 0,
        width=table["high"] - table["low"],
    )
    return table.dropna(subset="width")


def too_narrow(covered: Iterable[bool]) -> bool:
    flags = list(covered)
    return not wilson(sum(flags), len(flags), 0.99)[1] >= LEAST


def fast(name: str, world: World, seeds: range) -> Iterator[str]:
    changes, gains, raw = [], [], []
    for seed in seeds:
        sample = Sample(world, seed)
        changes.append(judged(analysis.compare_periods(sample.results, *YEARS), "change", sample.change))
        if not world.new_pack:  # whose rules have a row for each numbering
            gains.append(judged(analysis.learning(sample.results, overall=True), "gain", sample.gain))
        answers = sample.results.answers
        raw.append(answers["correct"].groupby(answers["session_id"] % 2).mean().diff().iloc[-1])
    cells = [name, f"{100 * np.mean(raw):+.1f}"]
    for column, tables in (("change", changes), ("gain", gains)):
        if not tables:
            cells += [""] * 4
            continue
        rows = pd.concat(tables)
        rules, overall = rows[~rows["overall"]], rows[rows["overall"]]
        shares = overall["covered"].mean(), rules["covered"].mean(), overall["found"].mean()
        estimate = f"{100 * overall[column].mean():+.1f} ± {50 * overall['width'].mean():.1f}"
        cells += [estimate, *(f"{100 * share:.1f}" for share in shares)]
        if too_narrow(overall["covered"]) or too_narrow(rules["covered"]):
            yield f"{name}: the intervals of the {column} are too narrow"
        if world.games >= LARGE and wilson(rules["covered"].sum(), len(rules), 0.99)[0] > MOST:
            yield f"{name}: the intervals of the {column} are too wide"
        if world.games >= LARGE and world.recalled and overall["found"].mean() < POWER:
            yield f"{name}: the {column} is often missed"
    print("|", " | ".join(cells), "|", flush=True)


def with_engine(seeds: range) -> Iterator[str]:
    """The demonstration's company, played again by the real engine."""
    rise, changes, gains, nothing = RISE[1] - RISE[0], [], [], []
    # The faulty card is as hard in both years. It is one of its rule's six, and of the pack's 48.
    rises = [rise * (1 - (rule == demo.FAULTY_CARD[0]) / 6) for rule in range(1, 9)] + [rise * (1 - 1 / 48)]
    for seed in seeds:
        made_up = demo.Company(date(int(YEARS[1]), 12, 31), seed)
        with tempfile.TemporaryDirectory() as folder, Store(folder) as store:
            with store.database.transaction():
                made_up.play(store, demo.GAMES)
            results = Results.from_store(store)
            yield from (f"company {seed}: {miss}" for miss in counted(results, made_up, store))
        changes.append(judged(analysis.compare_periods(results, *YEARS), "change", rises))
        gains.append(judged(analysis.learning(results, overall=True), "gain", [demo.COMPANY_GAIN] * 9))
        rng = np.random.default_rng(seed)
        for _shuffle in range(SHUFFLES):
            sessions = results.sessions.assign(date=rng.permutation(results.sessions["date"]))
            table = analysis.compare_periods(replace(results, sessions=sessions), *YEARS)
            nothing.append(judged(table, "change", [0] * 9))
    for overall_row, rows in pd.concat(nothing).groupby("overall"):
        which = "all rules" if overall_row else "a rule"
        print(f"Engine, dates shuffled, {which}: {rows['covered'].mean():.1%} of {len(rows)} hold 0.")
        if too_narrow(rows["covered"]):
            yield f"the engine's games, with their dates shuffled, show a change for {which}"
    alike = Sample(World(round(results.answers["session_id"].nunique() / 2), 40, RISE, RECALLED), seeds[0])
    references = (
        analysis.compare_periods(alike.results, *YEARS),
        analysis.learning(alike.results, overall=True),
    )
    for column, tables, reference in zip(("change", "gain"), (changes, gains), references, strict=True):
        rows = pd.concat(tables)
        overall, ratio = (
            rows[rows["overall"]],
            rows["width"].mean() / (reference["high"] - reference["low"]).mean(),
        )
        print(
            f"Engine, {column}: {overall['before'].mean():.1%} to {overall['after'].mean():.1%}; "
            f"found {overall['found'].sum()} times in {len(overall)}; {rows['covered'].sum()} intervals in "
            f"{len(rows)} hold the truth; {ratio:.2f} times as wide as the fast generator's."
        )
        if too_narrow(rows["covered"]) or not overall["found"].all() or not WIDTHS[0] < ratio < WIDTHS[1]:
            yield f"the engine's {column} is not as planted, or not as the fast generator has it"


def counted(results: Results, made_up: demo.Company, store: Store) -> Iterator[str]:
    """The figures that are counts must be exact."""
    records = [store.record(key) for key in store.session_ids()]
    people = dict.fromkeys((site.site for site in made_up.sites), 0)
    for record in records:
        people[record.site] += sum(filter(None, record.players)) or 1
    reached = analysis.reach(results, {site.site: site.headcount for site in made_up.sites}).set_index("site")
    silent = list(map(site_name, demo.SILENT_SITES))
    if reached["people"].to_dict() != people or reached.loc[silent, "sessions"].any():
        yield "reach"
    notes = sorted((record.site, note.rule, note.text) for record in records for note in record.notes)
    listed = analysis.field_notes(results)[["site", "rule", "text"]].itertuples(index=False)
    if not notes or sorted(map(tuple, listed)) != notes:
        yield "field notes"
    table = analysis.editions(results)
    astray = table.loc[table["overdue"] | (table["status"] == "variant"), ["site", "status"]]
    since = {record.site for record in records if record.started_at.date() > made_up.second_edition_day}
    planted = {site_name(demo.OLD_EDITION_SITE): "old", site_name(demo.VARIANT_SITE): "variant"}
    if dict(astray.to_numpy()) != {site: status for site, status in planted.items() if site in since}:
        yield "editions"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=400, help="samples from the fast generator, for each row")
    parser.add_argument("--companies", type=int, default=20, help="samples from the real engine")
    parser.add_argument("--seed", type=int, default=500_000)
    options = parser.parse_args()
    figures = "Covers, all | Covers, a rule | Found"
    print(f"| Games a year | Raw change | Change | {figures} | Gain | {figures} |\n|---|{'--:|' * 9}")
    misses: list[str] = []
    for number, (name, world) in enumerate(WORLDS.items()):
        first = options.seed + number * options.runs
        misses += fast(name, world, range(first, first + options.runs))
    misses += with_engine(range(options.seed, options.seed + options.companies))
    print("\n".join(f"MISSED: {miss}" for miss in misses) or "No miss.")
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main())
