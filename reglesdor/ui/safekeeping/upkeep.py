"""When the database is checked and backed up: in another process, seldom, and never during play."""

import time
from collections.abc import Callable
from functools import partial

from reglesdor.backup import automatic
from reglesdor.ui.window import Window

SOON_SECONDS = 5
_LOOK_SECONDS = 30
_REST_SECONDS = 300  # a debrief changes the file at each click


class Upkeep:
    def __init__(self, window: Window, damaged: Callable[[], object]) -> None:
        self._window, self._damaged = window, damaged
        self._last_run = float("-inf")
        self._suspected = self._stopped = False
        self.soon()

    def soon(self) -> None:
        """On opening, and on leaving a game."""
        self._next_look, self._rest = time.monotonic() + SOON_SECONDS, 0

    def stop(self) -> None:
        self._stopped = True
        self._window.cancel(self)

    def tick(self) -> None:
        store, now = self._window.store, time.monotonic()
        alarm = store.database.damage_seen and not self._suspected
        if self._stopped or not (alarm or now >= self._next_look):
            return
        rest, self._rest, self._next_look = self._rest, _REST_SECONDS, now + _LOOK_SECONDS
        self._suspected |= alarm
        due = now - self._last_run >= rest and automatic.is_due(store.folder, rest)
        if alarm or (due and store.session_ids(limit=1, set_aside=True)):
            self._last_run = now
            task = partial(automatic.check_and_back_up, store.folder)
            self._window.run(
                task, self._checked, screen=self._window.shell, key=self, failed=lambda _why: None
            )

    def _checked(self, sound: bool) -> None:
        if not sound:
            self.stop()
            self._damaged()
