import compileall
import os
import shutil
from contextlib import suppress
from functools import partial
from urllib.parse import urljoin

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from reglesdor.server.launch import HELLO_PATH
from tests.browser.harness import CHECKOUT, PATIENCE_MS, Server, ready, with_any_chromium

VIEWPORT = {"width": 1280, "height": 720}
SCREEN = {"viewport": VIEWPORT, "reduced_motion": "reduce"}
KEPT_FILES = ("access.key", "server.port", "serveur.log", "cache")  # a board takes seconds to draw
expect.set_options(timeout=PATIENCE_MS / 2)


def faults_of(profile):
    """A list that gathers the script errors, and the requests beyond loopback, which all fail."""
    faults, local = [], ("http://127.0.0.1:", "blob:", "data:")
    profile.on("weberror", lambda failure: faults.append(f"{failure.error.message} {failure.error.stack}"))
    profile.on("requestfailed", lambda request: request.url.startswith(local) or faults.append(request.url))
    return faults


@pytest.fixture(scope="package")
def profile(tmp_path_factory):
    """On disk, where Chromium keeps the scripts that it has compiled."""
    # Or, with PYTHONDONTWRITEBYTECODE, each kernel would compile the package.
    compileall.compile_dir(CHECKOUT / "reglesdor", quiet=1)
    with sync_playwright() as playwright:
        folder = tmp_path_factory.mktemp("profile")
        opened = with_any_chromium(partial(playwright.chromium.launch_persistent_context, folder, **SCREEN))
        if opened is None:
            reason = "no Chromium, Chrome or Edge: install one, or run `playwright install chromium`"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        opened.set_default_timeout(PATIENCE_MS)
        opened.faults = faults_of(opened)
        yield opened
        opened.close()


@pytest.fixture
def context(profile):
    """The browser, with no cookie and nothing stored. Its first tab outlives the test. A fault fails it."""
    yield profile
    kept, *others = profile.pages
    origins = {urljoin(page.url, "/") for page in profile.pages if page.url.startswith("http")}
    for page in others:
        page.close()
    if kept.url.startswith("http"):
        kept.unroute_all()
        with suppress(Error):  # the test stopped the server
            kept.goto(urljoin(kept.url, HELLO_PATH))  # on the same site, to keep its process
        kept.set_viewport_size(VIEWPORT)
        kept.emulate_media(reduced_motion="reduce")
    devtools = profile.new_cdp_session(kept)
    for origin in origins:
        devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "local_storage"})
    devtools.detach()
    profile.clear_cookies()
    faults, profile.faults[:] = list(profile.faults), []
    assert faults == []


@pytest.fixture(scope="package")
def shared_server(profile, tmp_path_factory):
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
        if path.name not in KEPT_FILES:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert logged == ""


@pytest.fixture
def server(shared_server):
    """Serves the same data folder as the `store` fixture."""
    return shared_server


@pytest.fixture
def visit(server, context):
    """`visit()` opens the dashboard in a new window; `visit(tab="packs")` opens it on that tab.

    The first goes to the tab that has already run Voilà's scripts. A test that closes a page, or adds a
    script or a listener to it, brings its own: `visit(context.new_page())`.
    """
    warm = context.pages[:1]

    def open_page(page=None, **query):
        page = page or (warm.pop() if warm else context.new_page())
        page.goto(server.url + "".join(f"&{name}={value}" for name, value in query.items()))
        return ready(page)

    return open_page
