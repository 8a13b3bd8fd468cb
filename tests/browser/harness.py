"""A real server and a real Chromium, for the tests and the benchmark."""

import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil
from playwright.sync_api import Browser, Error, Locator, Page, Playwright

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
_OFFLINE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]  # as in a depot
PATIENCE_MS = 30_000
REGLESDOR = (sys.executable, "-m", "reglesdor")
VOILA = (sys.executable, "-m", "voila")
CHECKOUT = Path(__file__).parents[2]
# While « Révéler » waits for an answer, this finds a button that gives one for every team.
ANY_ANSWER = ".rd-play:has(.rd-reason) :is(.rd-choice, [data-verb=all_right])"
_Launched = TypeVar("_Launched")


def launch_browser(playwright: Playwright) -> Browser | None:
    return with_any_chromium(playwright.chromium.launch)


def with_any_chromium(launch: Callable[..., _Launched]) -> _Launched | None:
    """The system's Chromium, Chrome or Edge, or else Playwright's own. None if there is none."""
    installed = filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser")))
    candidates: list[dict[str, Any]] = [{"executable_path": path} for path in installed]
    for options in (*candidates, {"channel": "chrome"}, {"channel": "msedge"}, {}):
        with suppress(Error):
            return launch(args=_QUIET + _OFFLINE, **options)
    return None


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    """`reglesdor`, or another `command`, serving one data folder on loopback."""

    def __init__(
        self, folder: Path, *arguments: str, command: Sequence[str] = REGLESDOR, port: int = 0, **popen: Any
    ) -> None:
        self.folder = folder
        self.port = port or free_port()
        self._line = [*command, f"--port={self.port}", "--no-browser", *arguments]
        self._popen = popen | {"env": os.environ | {"REGLESDOR_DATA": str(folder)} | popen.get("env", {})}
        self.start()

    def start(self) -> None:
        self.process = psutil.Popen(
            self._line, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", **self._popen
        )
        assert self.process.stdout is not None
        said = ""
        for line in self.process.stdout:
            said += line
            if found := re.search(r"http://\S+", line):
                self.url = found[0]
                threading.Thread(target=self.process.stdout.read, daemon=True).start()
                return
        raise RuntimeError(f"the server printed no address:\n{said}")

    def kernels(self) -> list[psutil.Process]:
        found = []
        for child in self.process.children(recursive=True):
            with suppress(psutil.Error):
                if "ipykernel_launcher" in child.cmdline():
                    found.append(child)
        return found

    def shut_kernels_down(self) -> None:
        """As their pages would. A kernel that was killed instead would be started again."""
        kernels, token = self.kernels(), self.url.partition("token=")[2].partition("&")[0]
        for kernel in kernels:
            with suppress(psutil.Error), closing(HTTPConnection("127.0.0.1", self.port)) as connection:
                (name,) = re.findall(r"kernel-([0-9a-f-]{36})", " ".join(kernel.cmdline())) or [""]
                connection.request("POST", f"/voila/api/shutdown/{name}?token={token}")
                connection.getresponse()
        psutil.wait_procs(kernels, PATIENCE_MS / 1000)

    def kill(self) -> None:
        with suppress(psutil.Error):
            for process in [self.process, *self.process.children(recursive=True)]:
                with suppress(psutil.Error):
                    process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.kill()


def ready(page: Page) -> Page:
    page.locator(".rd-ready .rd-body > :not(:empty)").first.wait_for(state="attached", timeout=PATIENCE_MS)
    settle(page)
    return page


def button(page: Page, name: str, **options: Any) -> Locator:
    return page.get_by_role("button", name=name, **options)


_SETTLE = """async (patience) => {
  for (const _ of [1, 2]) {  // the first answer may be to a ping sent before the click
    const answered = new Promise((resolve, reject) => {
      addEventListener("rd-answered", resolve, { once: true });
      setTimeout(reject, patience, "the kernel does not answer");
    });
    dispatchEvent(new Event("rd-wake"));
    await answered;
  }
  await new Promise((resolve) => (requestAnimationFrame(resolve), setTimeout(resolve, 200)));
  const root = document.querySelector(".rd");
  delete root.dataset.heldUntil;
  root.removeAttribute("aria-disabled");
}"""


def settle(page: Page) -> None:
    """Wait until the kernel has answered, then lift the guard against double clicks, to save its wait."""
    page.evaluate(_SETTLE, PATIENCE_MS)


def open_projector(console: Page) -> Page:
    with console.context.expect_page() as opened:
        press(console, "Projecteur")
    return ready(opened.value)


def note_any_answer(page: Page) -> None:
    """If need be, so that the yellow button can be pressed."""
    if page.locator(ANY_ANSWER).count():
        page.locator(ANY_ANSWER).first.click()
        settle(page)


def answer_card(page: Page, *, right: bool = True) -> None:
    """Where every team answers: all of them give the first choice or, on an open card, the verdict."""
    if button(page, "Toutes ont répondu").count():
        press(page, "Toutes ont répondu")
        page.keyboard.press("o" if right else "n")
        settle(page)
    else:
        page.locator(".rd-choice").first.click()
        settle(page)
    press(page, "Révéler")


def press(page: Page, name: str, **options: Any) -> None:
    button(page, name, **options).click()
    settle(page)
