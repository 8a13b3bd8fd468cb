"""The dashboard beside a bare one-button Voilà notebook and a full matplotlib redraw, in one run.

python -m benchmarks.dashboard        from the checkout, with the test extra; exits 1 if a target is missed
python -m benchmarks.dashboard --quick    only clicks and page loads, with no game stored
"""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from statistics import median, quantiles

import psutil
from playwright.sync_api import BrowserContext, Page, sync_playwright

from reglesdor import Session, Store
from reglesdor.results import demo
from reglesdor.ui.play.showing import Showing
from tests.browser.harness import (
    CHECKOUT,
    VOILA,
    Server,
    launch_browser,
    note_any_answer,
    open_projector,
    press,
)

CLICK_RATIO, PAGE_LOAD_RATIO = 3, 1.4  # the targets, over the bare notebook
LOADS = 7
CLICKS = 60
GAMES = 20
STORED = 5000
SETTLE_SECONDS = 45  # Chromium collects its garbage once, about half a minute after the last activity
IDLE_SECONDS = 30
PAUSE_MS = 400  # between two timed clicks
NEXT = ".rd-bar .rd-last"

BARE = """
import ipywidgets as w
button, label = w.Button(description="Go"), w.HTML("0")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
w.VBox([button, label])
"""
REDRAW = """
import io, itertools, ipywidgets as w
from reglesdor import load_board
from reglesdor.drawing.board import board_figure
boards = itertools.cycle([load_board(teams=3), load_board(teams=4)])
def redraw(_):
    board_figure(next(boards)).savefig(file := io.BytesIO(), format="png")
    image.value = file.getvalue()
button, image = w.Button(description="Go"), w.Image()
button.on_click(redraw)
w.VBox([button, image])
"""


def baseline(folder: Path, name: str, source: str) -> Server:
    """Served with our own voila.json, so that only what the notebook does differs."""
    notebook = json.loads((CHECKOUT / "notebooks" / "session.ipynb").read_text(encoding="utf-8"))
    notebook["cells"][0]["source"] = source
    (path := folder / f"{name}.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    return Server(folder / name, str(path), command=VOILA, cwd=CHECKOUT)


def load(context: BrowserContext, url: str, label: str) -> tuple[Page, float]:
    page = context.new_page()
    page.goto(url, wait_until="commit")
    return page, page.evaluate("label => probe.usable(label)", label)


def close(page: Page) -> None:
    page.goto("about:blank")
    page.wait_for_timeout(1500)  # for its kernel to exit
    page.close()


def load_times(context: BrowserContext, targets: dict[str, tuple[str, str]]) -> dict[str, float]:
    times: dict[str, list[float]] = {name: [] for name in targets}
    for _ in range(LOADS + 1):  # in turns, so that a slow minute falls on all alike
        for name, (url, label) in targets.items():
            page, elapsed = load(context, url, label)
            times[name].append(elapsed)
            close(page)
    return {name: median(each[1:]) for name, each in times.items()}


def click(page: Page, selector: str, watched: str, pause: float = PAUSE_MS) -> tuple[float, float]:
    page.wait_for_timeout(pause)
    start, end = page.evaluate("([selector, watched]) => probe.click(selector, watched)", [selector, watched])
    return start, end


def turns(page: Page) -> Iterator[bool]:
    """Keeps a game on screen, for ever. Yields True when it had to start a new one."""
    while True:
        page.wait_for_timeout(30)
        if over := page.locator(".rd-podium").count() > 0:
            press(page, "Accueil")
        if over or not page.locator(".rd-stage").count():
            press(page, "Commencer la partie")
            page.locator(NEXT).wait_for()
            page.get_by_alt_text("Plateau de jeu").wait_for()
        note_any_answer(page)
        while page.locator(".rd-recall").count():  # these pages leave the watched status line as it is
            press(page, "Continuer")
        yield over


def click_times(bare: Page, page: Page) -> tuple[list[float], list[float]]:
    pairs = []
    for _turn, _new in zip(range(CLICKS), turns(page), strict=False):
        ours = click(page, NEXT, ".rd-status")
        page.wait_for_timeout(1100)  # the move's animation would slow the baseline down
        pairs.append((click(bare, "button.widget-button", ".widget-html"), ours))
    floor, ours_ms = ([end - start for start, end in each] for each in zip(*pairs, strict=True))
    return floor, ours_ms


def sync_ms(folder: Path) -> float:
    """What waiting for the disk adds to a save."""
    times: dict[str, list[float]] = {"FULL": [], "OFF": []}
    with Store(folder) as store:
        session = Session.start(store, ["Bleus", "Rouges"])
        for mode in [*times] * 20:
            store.database.execute(f"PRAGMA synchronous = {mode}")
            time.sleep(PAUSE_MS / 1000)
            start = time.perf_counter()
            session.add_time(1)
            times[mode].append(time.perf_counter() - start)
    return 1000 * (median(times["FULL"]) - median(times["OFF"]))


def projector_p95(page: Page, room: Page) -> float:
    delays: list[float] = []
    for _turn, new in zip(range(CLICKS), turns(page), strict=False):
        room.wait_for_timeout(2000 if new else PAUSE_MS)
        room.evaluate("() => { window.followed = probe.change('.rd-status'); }")
        start, _end = click(page, NEXT, ".rd-status", pause=0)
        delays.append(room.evaluate("followed") - start)
    return quantiles(delays, n=20)[-1]


def start_clock(page: Page) -> None:
    for _new in turns(page):
        if page.get_by_role("timer").inner_text() != "15:00":
            return
        click(page, NEXT, ".rd-status")


def idle_percent(page: Page, server: Server) -> float:
    """Server, kernel and the whole browser together."""
    page.wait_for_timeout(SETTLE_SECONDS * 1000)
    browser = [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name().lower()]
    processes = [server.process, *server.kernels(), *browser]
    before = sum(sum(each.cpu_times()[:2]) for each in processes)
    time.sleep(IDLE_SECONDS)
    return 100 * (sum(sum(each.cpu_times()[:2]) for each in processes) - before) / IDLE_SECONDS


def megabytes_by_game(page: Page, server: Server) -> list[float]:
    (kernel,) = server.kernels()
    sizes: list[float] = []
    for new in turns(page):
        if new:
            sizes.append(kernel.memory_info().rss / 1e6)
        if len(sizes) > GAMES:
            break
        click(page, NEXT, ".rd-status", pause=0)
    return sizes


def measure(
    context: BrowserContext, bare: Server, server: Server, quick: bool
) -> Iterator[tuple[str, float, float | None]]:
    """Yields a name, a figure and the limit that it must stay under."""
    with Store(server.folder) as store:
        Showing().write(store)
    loads = load_times(context, {"bare": (bare.url, "Go"), "ours": (server.url, "Commencer la partie")})
    yield "page load, bare notebook (ms)", loads["bare"], None
    yield "page load to set-up / bare", loads["ours"] / loads["bare"], PAGE_LOAD_RATIO

    page, floor_page = load(context, server.url, "Commencer la partie")[0], load(context, bare.url, "Go")[0]
    floor, ours = click_times(floor_page, page)
    close(floor_page)
    yield "click, bare button (ms)", median(floor), None
    yield "click with its save / bare", median(ours) / median(floor), CLICK_RATIO
    yield "the same, p90 / p90", quantiles(ours, n=10)[-1] / quantiles(floor, n=10)[-1], None
    if quick:
        close(page)
    else:
        yield from measure_at_length(page, server)
    loads = load_times(context, {"bare": (bare.url, "Go"), "ours": (server.url, "Projecteur")})
    yield "page load into a game / bare", loads["ours"] / loads["bare"], PAGE_LOAD_RATIO


def measure_at_length(page: Page, server: Server) -> Iterator[tuple[str, float, float | None]]:
    start_clock(page)
    yield "idle console (% of a core)", idle_percent(page, server), 2
    sizes = megabytes_by_game(page, server)
    yield f"kernel after {GAMES} more games (MB)", sizes[-1], 150
    yield "its growth over them (MB)", sizes[-1] - sizes[0], 2

    room = open_projector(page)
    yield "projector follows, p95 (ms)", projector_p95(page, room), 150
    start_clock(page)
    close(page)
    yield "idle projector (% of a core)", idle_percent(room, server), 2
    close(room)


def main() -> int:
    missed, quick = 0, "--quick" in sys.argv
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright, ExitStack() as stack:
        folder = Path(scratch)
        if (browser := launch_browser(playwright)) is None:
            sys.exit("The benchmark needs Chromium, Chrome or Edge.")
        context = browser.new_context(viewport={"width": 1280, "height": 720})
        context.add_init_script(path=Path(__file__).with_name("browser_probes.js"))
        bare = stack.enter_context(baseline(folder, "bare", BARE))
        with baseline(folder, "redraw", REDRAW) as redraw:
            pages = {".widget-html": bare, ".widget-vbox": redraw}
            medians = []
            for watched, server in pages.items():
                page = load(context, server.url, "Go")[0]
                clicks = [click(page, "button.widget-button", watched) for _ in range(15)]
                medians.append(median(end - start for start, end in clicks))
                close(page)
            print(f"full matplotlib redraw / bare: {medians[1] / medians[0]:.1f}")
        print(f"the disk's sync (ms): {sync_ms(folder / 'synced'):.2f}")
        for games in (0,) if quick else (0, STORED):
            with Store(folder / str(games)) as store:
                demo.fill(store, demo.demo_games(games, seed=1, last_day=date.today()))
            print(f"\n{games} games stored")
            with Server(store.folder) as server:
                for name, figure, limit in measure(context, bare, server, quick):
                    target = "" if limit is None else f"at most {limit}"
                    if limit is not None and figure > limit:
                        missed += 1
                        target += "  MISSED"
                    print(f"  {name:36}{figure:9.2f}   {target}", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
