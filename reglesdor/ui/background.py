"""When the laptop backs up and exchanges with the shared folders: in a job, and never during play."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from ipywidgets import Widget

from reglesdor.backup import automatic
from reglesdor.errors import UserError
from reglesdor.people import erasure
from reglesdor.session import Session
from reglesdor.sharing import status
from reglesdor.store import DamagedGame, names
from reglesdor.ui.play.showing import Showing
from reglesdor.ui.window import Window

QUIET_SECONDS = 3  # after the last change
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
        elif erasure.is_due(
            self._window.store
        ):  # some place is out of reach: its own writes must not restart it
            self._writes = self._window.store.database.write_count()


RETRY_SECONDS = 30  # doubled at each failure
REST_SECONDS = 5 * 60  # an edition may arrive, or a file vanish
ABANDONED_SECONDS = 30 * 60  # a game left unfinished on the screen must not hold up the others for ever

_by_window = WeakValueDictionary[Window, "Syncing"]()


def syncing(window: Window) -> "Syncing":
    return _by_window[window]


def sync_soon(window: Window) -> None:
    """A change in the database is noticed anyway: this skips the wait. A new edition is not."""
    syncing(window).soon()


def _being_played(session: Session) -> bool:
    last_action = session.log[-1].at if session.log else session.record.started_at.timestamp()
    return not session.game.outcome and time.time() - last_action < ABANDONED_SECONDS


class Syncing:
    def __init__(self, window: Window) -> None:
        self._window = window
        self.running = False
        self._due, self._retry = 0.0, float(RETRY_SECONDS)
        self._writes: object = None
        self._state: object = None  # all that is worth sending; None while no folder is chosen
        self._watchers: dict[Widget, Callable[[], object]] = {}
        _by_window[window] = self

    def watch(self, widget: Widget, changed: Callable[[], object]) -> None:
        """For as long as `widget` is open."""
        self._watchers = {each: call for each, call in self._watchers.items() if each.comm} | {
            widget: changed
        }

    def soon(self) -> None:
        self._due, self._retry = 0, RETRY_SECONDS

    def stop(self) -> None:
        """The job reads the database, which a repair is about to replace."""
        self._window.cancel(self)
        self.running, self._due, self._writes = False, 0, None

    def tick(self, on_screen: Session | None) -> None:
        """Whatever goes wrong here can wait, and is no news for the room."""
        if on_screen and _being_played(on_screen):
            return
        with suppress(UserError, OSError):
            now = time.monotonic()
            self._notice_changes(now + (QUIET_IN_DEBRIEF_SECONDS if on_screen else QUIET_SECONDS))
            if self._state and not self.running and now >= self._due:
                self._start(now)

    def _notice_changes(self, due: float) -> None:
        store = self._window.store
        writes = store.database.write_count()
        if writes == self._writes:
            return
        first, self._writes, state = self._writes is None, writes, None
        if folders := status.folders(store):
            state = folders, store.states(), names.erased(store)
        if state != self._state:
            self._state = state
            if not first and self._due:
                self._due = due
            self._tell()

    def _start(self, now: float) -> None:
        from reglesdor.exchange import exchange  # a laptop on its own never loads it

        self._due = now + RETRY_SECONDS
        if self._game_in_play():
            return
        task, shell = partial(exchange, self._window.folder), self._window.shell
        self._window.run(
            task, self._finished, screen=shell, key=self, failed=lambda _why: self._finished(False)
        )
        self.running, self._due = True, math.inf
        self._tell()

    def _game_in_play(self) -> bool:
        """In another window."""
        store = self._window.store
        with suppress(DamagedGame):
            if shown := Showing.read(store).session:
                return _being_played(Session.open(store, shown))
        return False

    def _finished(self, complete: bool) -> None:
        wait = REST_SECONDS if complete else self._retry
        self._retry = RETRY_SECONDS if complete else min(2 * self._retry, REST_SECONDS)
        self.running, self._due = False, min(self._due, time.monotonic() + wait)
        self._tell()

    def _tell(self) -> None:
        for widget, changed in self._watchers.items():
            if widget.comm:
                changed()
