"""Changing a filter in « Résultats », beside a whole `reglesdor report` on the same games: the demo's.

python -m benchmarks.filtering [--demo FOLDER]     from the checkout, with the test extra

Each round runs the command, then changes every filter, so that both meet the same load on the machine.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from reglesdor.results import demo
from tests.browser.harness import REGLESDOR, Server, button, launch_browser, ready

ROUNDS = 5
PAUSE_MS = 700  # a person looks at the report before the next change

# From the menu's change until the new report's frame has loaded and the page has been painted.
CHANGE = """(menu, index) => new Promise((resolve, reject) => {
  const before = document.querySelector(".rd-report iframe")?.srcdoc, start = performance.now();
  const loaded = ({ target }) => {
    if (target.tagName !== "IFRAME" || target.srcdoc === before) return;
    document.removeEventListener("load", loaded, true);
    requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - start) / 1000)));
  };
  document.addEventListener("load", loaded, true);
  setTimeout(reject, 60000, "no new report");
  menu.selectedIndex = index;
  menu.dispatchEvent(new Event("change", { bubbles: true }));
})"""


def changes(turn: int) -> list[tuple[str, str, int]]:
    """Name, menu and choice. No selection comes twice, but for all the games."""
    return [
        ("One site", "Site", 1 + turn),
        ("Back to all", "Site", 0),
        ("Since a month", "Depuis", 2 + turn),
        ("And until a month", "Jusqu’à", 14 + turn),
        ("And one site", "Site", 8 + turn),
        ("", "Site", 0),
        ("", "Jusqu’à", 0),
        ("Back to all", "Depuis", 0),
        ("One trainer", "Animateur", 1 + turn),
        ("Back to all", "Animateur", 0),
    ]


def whole_report(folder: Path, output: Path) -> float:
    start = time.perf_counter()
    subprocess.run(
        [*REGLESDOR, "report", folder / demo.SHARED, "-o", output], check=True, capture_output=True
    )
    return time.perf_counter() - start


def change(page: Page, menu: str, index: int) -> float:
    page.wait_for_timeout(PAUSE_MS)
    seconds = page.get_by_label(menu, exact=True).evaluate(CHANGE, index)
    page.frame_locator(".rd-report iframe").locator("section.first").wait_for()
    return float(seconds)


def measure(folder: Path, output: Path, rounds: int) -> tuple[float, dict[str, float]]:
    commands, times = [], defaultdict(list)
    with Server(folder, "--lang=fr") as server, sync_playwright() as playwright:
        browser = launch_browser(playwright) or sys.exit("No Chromium, Chrome or Edge was found.")
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{server.url}&tab=results")
        button(ready(page), "Afficher le rapport").click()
        page.locator(".rd-report iframe").wait_for(timeout=120_000)
        for turn in range(rounds):
            page.wait_for_timeout(PAUSE_MS)
            commands.append(whole_report(folder, output))
            for name, menu, index in changes(turn):
                times[name].append(change(page, menu, index))
    return median(commands), {name: median(seconds) for name, seconds in times.items() if name}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--demo", type=Path, help="a folder made by `reglesdor demo`, to save making one")
    parser.add_argument("--rounds", type=int, default=ROUNDS, choices=range(1, ROUNDS + 1))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if not (folder := arguments.demo):
            demo.write_demo(folder := Path(scratch, "demo"))
        whole, times = measure(folder, Path(scratch, "rapport.html"), arguments.rounds)
    print(f"| Change of filter | Median | Of `reglesdor report` ({whole:.2f} s) |\n|---|--:|--:|")
    for name, seconds in times.items():
        print(f"| {name} | {seconds:.2f} s | {seconds / whole:.0%} |")


if __name__ == "__main__":
    main()
