"""Export, load and report at a large operator's yearly number of games, and at ten times it.

python benchmarks/scale.py [--games 2000] [--rounds 3]

Each group of steps has a fresh process. Times are processor time. Even that drifts on a shared machine, so
the smaller size and the pandas loop are run in turn, several times, and the medians are kept.
"""

import argparse
import multiprocessing
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reglesdor import Store

MAX_GROWTH = 12
MAX_MEGABYTES = 1000
MIN_SPEED_UP = 2
SITES = 40
NOTE_SHARE = 0.3
DISTINCT_WORKBOOKS = 100
ONE_GAME_FILES = "Load one workbook a game"
BASELINE = "baseline"

Steps = Callable[[Path, int], Iterator[str]]  # yields the name of each step once it is done; "" is not timed
Figures = dict[str, tuple[float, float]]  # step: seconds, and the process's peak megabytes by then


def play(store: "Store", games: int) -> None:
    """Two years at forty sites. Every team answers, and no two field notes are the same."""
    from reglesdor.results.demo import Players, demo_pack, fill, planted
    from reglesdor.store import notes

    players, pack = Players(rng := Random(1)), demo_pack()
    with store.database.transaction():
        for number in range(games):
            day = date(2026, 12, 31) - timedelta(days=rng.randrange(730))
            record, log = players.game(pack, rng.randrange(SITES), day, rng.randint(2, 4), planted(pack))
            fill(store, [(record, log)])
            if rng.random() < NOTE_SHARE:
                text = (
                    f"Au quai {number}, le marquage au sol est effacé et les piétons coupent entre les bus."
                )
                notes.add(store, record.id, rng.choice(pack.rules).number, text)


def prepare(folder: Path, games: int) -> Iterator[str]:
    from reglesdor import Results, Store

    (folder / "many").mkdir(parents=True)
    with Store(folder) as store:
        play(store, games)
        # Writing each workbook afresh would take longer than everything that is measured.
        for number, key in enumerate(store.session_ids(limit=DISTINCT_WORKBOOKS)):
            Results.from_store(store, [key]).to_excel(folder / "one.xlsx")
            with zipfile.ZipFile(folder / "one.xlsx") as source:
                parts = {name: source.read(name) for name in source.namelist()}
            for copy in range(number, games, DISTINCT_WORKBOOKS):
                with zipfile.ZipFile(folder / "many" / f"{copy}.xlsx", "w", zipfile.ZIP_DEFLATED) as out:
                    for name, content in parts.items():
                        out.writestr(name, content.replace(key.encode(), f"demo-{copy:027x}".encode()))
    yield ""


def export(folder: Path, games: int) -> Iterator[str]:
    from reglesdor import Results, Store

    yield ""
    with Store(folder, read_only=True) as store:
        results = Results.from_store(store)
    assert len(results.sessions) == games
    yield "Export: replay the games"
    results.to_csv(folder / "csv")
    yield "Export: write CSV"
    results.to_excel(folder / "all.xlsx")
    yield "Export: write the workbook"


def _load(path: Path, games: int, step: str, report: bool = False) -> Iterator[str]:
    from reglesdor import load_results
    from reglesdor.results.report import report_html

    yield ""
    results = load_results(path, progress=False)
    assert len(results.sessions) == games and results.problems.empty
    yield step
    if report:
        report_html(results)
        yield "Report, after that load"


def load_workbook(folder: Path, games: int) -> Iterator[str]:
    return _load(folder / "all.xlsx", games, "Load one workbook")


def load_csv(folder: Path, games: int) -> Iterator[str]:
    return _load(folder / "csv", games, "Load CSV")


def load_many(folder: Path, games: int) -> Iterator[str]:
    return _load(folder / "many", games, ONE_GAME_FILES, report=True)


def results_screen(folder: Path, games: int) -> Iterator[str]:
    from reglesdor import Store
    from reglesdor.results.screen_jobs import Query, overview

    Store(laptop := folder / "head office").close()
    yield ""
    assert overview(Query(laptop, shared=folder / "csv")).games == games
    yield "« Résultats »: read that CSV, and report"


def read_excel_loop(folder: Path, games: int) -> Iterator[str]:
    """Each file is opened once, and only the sheets that `load_results` reads are read."""
    import pandas as pd

    from reglesdor.results.schema import TABLES

    yield ""
    books = []
    for path in (folder / "many").iterdir():
        with pd.ExcelFile(path, engine="calamine") as file:
            books.append(
                pd.read_excel(file, sheet_name=[name for name in TABLES if name in file.sheet_names])
            )
    tables = {name: pd.concat([book[name] for book in books if name in book]) for name in TABLES}
    assert len(tables["sessions"]) == games
    yield BASELINE


def _peak_megabytes() -> float:
    if sys.platform == "win32":
        import psutil

        return float(psutil.Process().memory_info().peak_wset) / 1e6
    import resource

    return (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    )


def _time(steps: Steps, folder: Path, games: int) -> Figures:
    figures, start = {}, time.process_time()
    for name in steps(folder, games):
        if name:
            figures[name] = time.process_time() - start, _peak_megabytes()
        start = time.process_time()
    return figures


def measure(folder: Path, games: int, *groups: Steps) -> Figures:
    figures: Figures = {}
    for steps in groups:
        print(f"{games} games: {steps.__name__}", file=sys.stderr, flush=True)
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            figures |= pool.apply(_time, (steps, folder, games))
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="the smaller size")
    parser.add_argument("--rounds", type=int, default=3, help="how often the smaller size is run")
    arguments = parser.parse_args()
    games, groups = arguments.games, (export, load_workbook, load_csv, results_screen, load_many)
    with tempfile.TemporaryDirectory() as scratch:
        measure(folder := Path(scratch, "small"), games, prepare)
        rounds = [measure(folder, games, *groups, read_excel_loop) for _round in range(arguments.rounds)]
        large = measure(Path(scratch, "large"), 10 * games, prepare, *groups)
    small = {step: median(figures[step][0] for figures in rounds) for step in rounds[0]}
    print(f"| Step | {games:,} games | {10 * games:,} games | Growth | Peak memory |\n|---|--:|--:|--:|--:|")
    missed = []
    for step, (seconds, peak) in large.items():
        growth = seconds / small[step]
        print(f"| {step} | {small[step]:.1f} s | {seconds:.1f} s | {growth:.1f}× | {peak:.0f} MB |")
        if growth > MAX_GROWTH or peak > MAX_MEGABYTES:
            missed.append(step)
    speed_up = small[BASELINE] / small[ONE_GAME_FILES]
    print(
        f"\nReading the same sheets of the {games:,} workbooks with `pandas.read_excel` (calamine) took "
        f"{small[BASELINE]:.1f} s: `load_results` is {speed_up:.1f} times faster.\n"
    )
    if speed_up < MIN_SPEED_UP:
        missed.append("speed-up")
    print(f"Missed: {', '.join(missed)}" if missed else "Every target is met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
