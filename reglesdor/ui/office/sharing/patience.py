"""Work on a folder that may hang."""

from collections.abc import Callable
from typing import TypeVar

from ipywidgets import Widget

from reglesdor.i18n import _
from reglesdor.ui.window import Window

DEADLINE_SECONDS = 30

_Result = TypeVar("_Result")


class FolderJob:
    """One at a time, in another process. It is ended at the deadline, or with `screen`."""

    def __init__(self, window: Window, screen: Widget) -> None:
        self._window, self._screen = window, screen
        self._running: object = None

    @property
    def running(self) -> bool:
        return self._running is not None

    def run(
        self,
        task: Callable[[], _Result],
        then: Callable[[_Result], object],
        failed: Callable[[str], object],
        *,
        busy: str = "",
        abandoned: str = "",
    ) -> None:
        ticket = self._running = object()

        def done(result: _Result) -> None:
            self._running = None
            then(result)

        def fail(why: str) -> None:
            self.cancel()
            failed(why)

        def give_up() -> None:
            if self._running is ticket and self._screen.comm:
                fail(_("Le dossier ne répond pas. Vérifiez le réseau ou OneDrive, puis réessayez."))

        self._window.run(
            task, done, screen=self._screen, key=self, busy=busy, failed=fail, abandoned=abandoned
        )
        self._window.later(DEADLINE_SECONDS, give_up)

    def cancel(self) -> None:
        self._running = None
        self._window.cancel(self)
