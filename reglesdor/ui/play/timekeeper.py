"""Keeps the countdown true when the laptop sleeps, its clock is changed, or no page is open."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from reglesdor.session import Session

_GAP_SECONDS = 5  # between two looks that normally come half a second apart
_SET_BACK_SECONDS = 1
_MARK_SECONDS = 2
_RELOAD_SECONDS = 20
_LONG_ABSENCE_SECONDS = 180


class Timekeeper:
    def __init__(self, session: Session, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self._session, self._clock = session, clock
        # Its date is when a page last showed a running clock. In the database, that would wake every window.
        self._mark = folder / "clock.seen"
        self._marked = float("-inf")
        self._looked: float | None = None
        self._offered_for = session.game
        # The time that was left when the last page closed, if the trainer should be offered it.
        self.offer = self._left_before_absence()

    def _left_before_absence(self) -> float | None:
        state, now = self._session.game.clock, self._clock()
        seen = state.since
        with suppress(OSError):
            if seen < (marked := self._mark.stat().st_mtime) <= now:
                seen = marked
        left = state.remaining(seen)
        absent = now - seen >= min(max(left, _RELOAD_SECONDS), _LONG_ABSENCE_SECONDS)
        return left if state.running and left > 0 and absent else None

    def accept_offer(self) -> None:
        if self.offer is not None:
            self._session.restore_clock(self.offer)
        self.offer = None

    def decline_offer(self) -> None:
        self.offer = None
        self._session.check_clock()

    def forget_offer_if_played_on(self) -> None:
        if self._session.game is not self._offered_for:
            self.offer = None

    def look(self, *, watched: bool) -> bool:
        """Call it often, and before every action. True if it had to put the countdown back."""
        session, now = self._session, self._clock()
        # The first look notices only a clock that was set back while the page was closed.
        before = max(now, session.game.clock.since) if self._looked is None else self._looked
        self._looked = now
        self.forget_offer_if_played_on()
        if self.offer is not None:
            return False
        if not -_SET_BACK_SECONDS < now - before < _GAP_SECONDS:
            revision = session.revision
            session.refresh()
            left = session.game.clock.remaining(before)
            # If another window went on playing, only this one stood still.
            if session.revision == revision and session.game.clock.running and left > 0:
                session.restore_clock(left)
                return True
        if watched:  # a kernel that outlives its page must not end the game behind the trainer's back
            session.check_clock()
            self._leave_mark(now)
        return False

    def _leave_mark(self, now: float) -> None:
        if self._session.game.clock.running and abs(now - self._marked) >= _MARK_SECONDS:
            self._marked = now
            with suppress(OSError):
                self._mark.touch()
                os.utime(self._mark, (now, now))
