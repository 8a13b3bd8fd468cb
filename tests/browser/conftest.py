import compileall
import os
import shutil
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import CHECKOUT, PATIENCE_MS, Server, launch_browser, ready

VIEWPORT = {"width": 1280, "height": 720}
expect.set_options(timeout=PATIENCE_MS / 2)


@pytest.fixture(scope="package")
def browser():
    compileall.compile_dir(
        CHECKOUT / "reglesdor", quiet=1
    )  # or, with PYTHONDONTWRITEBYTECODE, each kernel would
    with sync_playwright() as playwright:
        launched = launch_browser(playwright)
        if launched is None:
            reason = "no Chromium, Chrome or Edge: install one, or run `playwright install chromium`"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        yield launched
        launched.close()


def new_profile(browser):
    """Its `faults` are the script errors, and the requests beyond loopback. Any fails the test."""
    faults = []
    opened = browser.new_context(viewport=VIEWPORT, reduced_motion="reduce")
    opened.set_default_timeout(PATIENCE_MS)
    opened.on("weberror", lambda failure: faults.append(f"{failure.error.message} {failure.error.stack}"))
    local = ("http://127.0.0.1:", "blob:", "data:")
    opened.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
    opened.faults = faults
    return opened


@pytest.fixture
def context(browser):
    """A browser profile of the test's own."""
    opened = new_profile(browser)
    yield opened
    opened.close()
    assert opened.faults == []


@pytest.fixture(scope="package")
def kept_tab(browser):
    return new_profile(browser).new_page()


@pytest.fixture
def warm_tab(kept_tab):
    """A tab that has already compiled Voilà's scripts, which halves a page load."""
    yield kept_tab
    profile = kept_tab.context
    for page in profile.pages[1:]:
        page.close()
    if kept_tab.url != "about:blank":
        kept_tab.unroute_all()
        kept_tab.evaluate("localStorage.clear()")
        kept_tab.route("**/empty", lambda route: route.fulfill(body=""), times=1)
        kept_tab.goto(urljoin(kept_tab.url, "/empty"))  # on the same site, to keep its process
    kept_tab.set_viewport_size(VIEWPORT)
    kept_tab.emulate_media(reduced_motion="reduce")
    faults, profile.faults[:] = list(profile.faults), []
    assert faults == []


@pytest.fixture(scope="package")
def shared_server(browser, tmp_path_factory):
    """Starting one takes longer than most tests, so they take turns on it."""
    folder = tmp_path_factory.mktemp("served") / "données du dépôt"
    with Server(folder, env={"REGLESDOR_LANG": ""}) as running:
        yield running


@pytest.fixture(autouse=True)
def served_folder(isolated, request, monkeypatch):
    """A test that uses the shared server has its data folder, emptied. An unexpected exception fails it."""
    if "server" not in request.fixturenames:
        yield
        return
    server = request.getfixturevalue("shared_server")
    monkeypatch.setenv("REGLESDOR_DATA", str(server.folder))
    yield
    if server.process.poll() is not None:
        server.start()
    server.shut_kernels_down()
    log = server.folder / "erreurs.log"
    logged = log.read_text(encoding="utf-8") if log.exists() else ""
    for path in server.folder.iterdir():
        if path.name not in ("access.key", "server.port", "serveur.log"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert logged == ""


@pytest.fixture
def server(shared_server):
    """Serves the same data folder as the `store` fixture."""
    return shared_server


@pytest.fixture
def visit(server, request):
    """`visit()` opens the dashboard in a new page; `visit(tab="packs")` opens it on that tab."""
    tabs = [] if "context" in request.fixturenames else [request.getfixturevalue("warm_tab")]
    profile = tabs[0].context if tabs else request.getfixturevalue("context")

    def open_page(**query):
        page = tabs.pop() if tabs else profile.new_page()
        page.goto(server.url + "".join(f"&{name}={value}" for name, value in query.items()))
        return ready(page)

    return open_page
