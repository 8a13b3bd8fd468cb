"""When the database is checked and backed up: soon after each change, in a job, and never during play."""

import time
from collections.abc import Callable
from functools import partial

from reglesdor.backup import automatic
from reglesdor.ui.window import Window

QUIET_SECONDS = 5  # after the last change
QUIET_IN_DEBRIEF_SECONDS = 20  # where each click is a change
_LOOK_SECONDS = 300  # the day may have changed, or a full disk have been emptied


class Upkeep:
    def __init__(self, window: Window, damaged: Callable[[], object]) -> None:
        self._window, self._damaged = window, damaged
        self._writes: object = None
        self._next_look = 0.0
        self._suspected = self._running = self._stopped = False

    def stop(self) -> None:
        self._stopped = True
        self._window.cancel(self)

    def tick(self, *, in_debrief: bool) -> None:
        if self._stopped or self._running:
            return
        store, now = self._window.store, time.monotonic()
        if (writes := store.database.write_count()) != self._writes:
            self._writes = writes
            self._next_look = now + (QUIET_IN_DEBRIEF_SECONDS if in_debrief else QUIET_SECONDS)
        alarm = store.database.damage_seen and not self._suspected
        if not alarm and now < self._next_look:
            return
        self._suspected |= alarm
        self._next_look = now + _LOOK_SECONDS
        if alarm or automatic.is_due(store):
            self._running = True
            task = partial(automatic.check_and_back_up, store.folder)
            self._window.run(
                task,
                self._checked,
                screen=self._window.shell,
                key=self,
                failed=lambda _why: self._checked(True),
            )

    def _checked(self, sound: bool) -> None:
        self._running = False
        if not sound:
            self.stop()
            self._damaged()
