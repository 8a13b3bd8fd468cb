"""Retakes docs/screenshot.png: python -m tests.browser.screenshot"""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from reglesdor import Store, load_board, load_pack
from tests.browser.games import on_screen
from tests.browser.harness import CHECKOUT, Server, launch_browser, ready
from tests.support import TEAMS

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Store(folder) as store, sync_playwright() as playwright:
        session = on_screen(store, TEAMS, pack=load_pack(), board=load_board(teams=4))
        for die in (6, 4, 3, 5, 5, 6, 2, 4, 6, 2):
            session.roll(die)
            if session.game.card:
                session.answer(len(session.game.answers) != 2)
            if session.game.phase == "explanation":
                session.proceed()
        session.restore_clock(7 * 60 + 45)
        with Server(Path(folder)) as server:
            page = launch_browser(playwright).new_page(viewport={"width": 1280, "height": 720})
            page.goto(server.url)
            ready(page).get_by_alt_text("Plateau de jeu").wait_for()
            page.screenshot(path=CHECKOUT / "docs" / "screenshot.png")
