import os

import pytest
from playwright.sync_api import expect, sync_playwright

from reglesdor.paths import data_folder
from tests.browser.harness import PATIENCE_MS, Server, launch_browser, ready

expect.set_options(timeout=PATIENCE_MS / 2)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        launched = launch_browser(playwright)
        if launched is None:
            reason = "no Chromium, Chrome or Edge: install one, or run `playwright install chromium`"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        yield launched
        launched.close()


@pytest.fixture
def context(browser):
    """One browser profile. A script error, or a request beyond loopback, fails the test."""
    faults = []
    opened = browser.new_context(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    opened.set_default_timeout(PATIENCE_MS)
    opened.on("weberror", lambda failure: faults.append(f"{failure.error.message} {failure.error.stack}"))
    local = ("http://127.0.0.1:", "blob:", "data:")
    opened.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
    opened.faults = faults
    yield opened
    opened.close()
    assert faults == []


@pytest.fixture
def server(browser):
    """Serves the same data folder as the `store` fixture. An unexpected exception fails the test."""
    with Server(data_folder()) as running:
        yield running
    log = data_folder() / "erreurs.log"
    assert not log.exists(), log.read_text(encoding="utf-8")


@pytest.fixture
def visit(server, context):
    """`visit()` opens the dashboard in a new page; `visit(tab="packs")` opens it on that tab."""

    def open_page(**query):
        page = context.new_page()
        page.goto(server.url + "".join(f"&{name}={value}" for name, value in query.items()))
        return ready(page)

    return open_page
