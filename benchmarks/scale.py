"""Export, load and report at a large operator's yearly number of games, and at ten times it.

python benchmarks/scale.py [--games 2000]

Each group of steps has a fresh process. Times are processor time, so that a busy machine bends no ratio.
"""

import argparse
import multiprocessing
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path

MAX_GROWTH = 12
MAX_MEGABYTES = 1000
MIN_SPEED_UP = 8
DISTINCT_WORKBOOKS = 100
ONE_GAME_FILES = "load one workbook a game"

Steps = Callable[[Path, int], Iterator[str]]  # yields the name of each step once it is done; "" is not timed
Figures = dict[str, tuple[float, float]]  # step: seconds, and the process's peak megabytes by then


def prepare(folder: Path, games: int) -> Iterator[str]:
    from reglesdor import Results, Store
    from reglesdor.results import demo

    (folder / "many").mkdir(parents=True)
    with Store(folder) as store:
        demo.fill(store, demo.demo_games(games, seed=1, last_day=date(2026, 12, 31)))
        # Writing each workbook afresh would take longer than everything that is measured.
        for number, key in enumerate(store.session_ids(limit=DISTINCT_WORKBOOKS)):
            Results.from_store(store, [key]).to_excel(folder / "one.xlsx")
            with zipfile.ZipFile(folder / "one.xlsx") as source:
                parts = {name: source.read(name) for name in source.namelist()}
            for copy in range(number, games, DISTINCT_WORKBOOKS):
                with zipfile.ZipFile(
                    folder / "many" / f"{copy}.xlsx", "w", zipfile.ZIP_DEFLATED, True, 1
                ) as out:
                    for name, content in parts.items():
                        out.writestr(name, content.replace(key.encode(), f"demo-{copy:027x}".encode()))
    yield ""


def export(folder: Path, games: int) -> Iterator[str]:
    from reglesdor import Results, Store

    yield ""
    with Store(folder, read_only=True) as store:
        results = Results.from_store(store)
    assert len(results.sessions) == games
    yield "export: replay the games"
    results.to_csv(folder / "csv")
    yield "export: write CSV"
    results.to_excel(folder / "all.xlsx")
    yield "export: write the workbook"


def _load(path: Path, games: int, step: str, report: bool = False) -> Iterator[str]:
    from reglesdor import load_results
    from reglesdor.results.report import report_html

    yield ""
    results = load_results(path, progress=False)
    assert len(results.sessions) == games and results.problems.empty
    yield step
    if report:
        report_html(results)
        yield "report"


def load_workbook(folder: Path, games: int) -> Iterator[str]:
    return _load(folder / "all.xlsx", games, "load one workbook")


def load_csv(folder: Path, games: int) -> Iterator[str]:
    return _load(folder / "csv", games, "load CSV")


def load_many(folder: Path, games: int) -> Iterator[str]:
    return _load(folder / "many", games, ONE_GAME_FILES, report=True)


def read_excel_loop(folder: Path, games: int) -> Iterator[str]:
    import pandas as pd

    from reglesdor.results.schema import TABLES

    yield ""
    paths = (folder / "many").iterdir()
    names = [name for name in TABLES if name != "notes"]  # the demonstration has none
    books = [pd.read_excel(path, sheet_name=names, engine="openpyxl") for path in paths]
    tables = {name: pd.concat([book[name] for book in books]) for name in names}
    assert len(tables["sessions"]) == games
    yield "baseline"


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
    games = parser.parse_args().games
    groups = (prepare, export, load_workbook, load_csv, load_many)
    with tempfile.TemporaryDirectory() as scratch:
        small = measure(Path(scratch, "small"), games, *groups, read_excel_loop)
        large = measure(Path(scratch, "large"), 10 * games, *groups)
    print(f"| Step | {games:,} games | {10 * games:,} games | Growth | Peak memory |\n|---|--:|--:|--:|--:|")
    missed = []
    for step, (seconds, peak) in large.items():
        growth = seconds / small[step][0]
        print(f"| {step} | {small[step][0]:.1f} s | {seconds:.1f} s | {growth:.1f}× | {peak:.0f} MB |")
        if growth > MAX_GROWTH or peak > MAX_MEGABYTES:
            missed.append(step)
    speed_up = small["baseline"][0] / small[ONE_GAME_FILES][0]
    print(
        f"\npandas.read_excel loop: {small['baseline'][0]:.1f} s; load_results is {speed_up:.1f} times faster"
    )
    if speed_up < MIN_SPEED_UP:
        missed.append("speed-up")
    print(f"Missed: {', '.join(missed)}" if missed else "Every target is met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
