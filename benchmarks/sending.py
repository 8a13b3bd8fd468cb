"""What sending one more session costs, with ten times the history. It exits 1 above the target.

Each exchange is a new process, as the dashboard starts it, with both folders chosen.
"""

import statistics
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from reglesdor import Session, Store
from reglesdor.people import records
from reglesdor.people.person import Person
from reglesdor.sharing import layout
from reglesdor.store import Setting

HISTORIES = 200, 2000  # sessions, over the same two years
ROUNDS = 5
TARGET = 1.5
_LAST_DAY = datetime(2026, 6, 28, tzinfo=UTC)
_EXCHANGE = (
    "import sys, pathlib, reglesdor.exchange as e; sys.exit(not e.exchange(pathlib.Path(sys.argv[1])))"
)


def play(store: Store, rng: Random, day: datetime) -> None:
    session = Session.start(store, ["Bleus", "Rouges"], site="Lyon", rng=rng, clock=day.timestamp)
    people = [Person(f"Fictif {number}", str(number)) for number in rng.sample(range(1000, 1400), 8)]
    records.set_participants(store, session.id, [people[:4], people[4:]])
    while not session.game.outcome:
        if session.game.card:
            session.answer(rng.random() < 0.7)
        elif session.game.phase == "explanation":
            session.proceed()
        else:
            session.roll()


def exchange(folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", _EXCHANGE, folder], check=True)
    return time.perf_counter() - start


def prepare(root: Path, sessions: int) -> Path:
    shared, names, rng = root / "shared", root / "names", Random(1)
    shared.mkdir(parents=True)
    names.mkdir()
    layout.prepare(shared)
    with Store(root / "laptop") as store, store.database.transaction():
        store.set_setting(Setting.SHARED_FOLDER, str(shared))
        store.set_setting(Setting.NAMES_FOLDER, str(names))
        for number in range(sessions):
            play(store, rng, _LAST_DAY - timedelta(days=730 * number // sessions))
    exchange(store.folder)
    return store.folder


def main() -> int:
    with TemporaryDirectory() as scratch:
        laptops = {sessions: prepare(Path(scratch, str(sessions)), sessions) for sessions in HISTORIES}
        times = {sessions: list[tuple[float, float]]() for sessions in HISTORIES}
        for seed in range(ROUNDS):
            for sessions, folder in laptops.items():
                with Store(folder) as store:
                    play(store, Random(seed), _LAST_DAY)
                times[sessions].append((exchange(folder), exchange(folder)))
    medians = [list(map(statistics.median, zip(*times[sessions], strict=True))) for sessions in HISTORIES]
    for sessions, (sending, idle) in zip(HISTORIES, medians, strict=True):
        print(f"{sessions} sessions: {sending:.2f} s to send one more, {idle:.2f} s with nothing to send")
    ratio = medians[1][0] / medians[0][0]
    print(f"ratio {ratio:.2f}, for a target of {TARGET}")
    return int(ratio > TARGET)


if __name__ == "__main__":
    sys.exit(main())
