"""Keeps the countdown true when the laptop sleeps, its clock is changed, or no page is open."""

import time
from collections.abc import Callable

from reglesdor.session import Session

_GAP_SECONDS = 5  # between two looks that normally come half a second apart
_SET_BACK_SECONDS = 1
_LONG_ABSENCE_SECONDS = 180


class Timekeeper:
    def __init__(self, session: Session, clock: Callable[[], float] = time.time) -> None:
        self._session = session
        self._clock = clock
        state, now = session.game.clock, clock()
        left = state.allowed - state.elapsed
        # The time left at the last action, when the trainer should be offered it.
        self.offer = (
            left
            if state.running and left > 0 and now - state.since >= min(left, _LONG_ABSENCE_SECONDS)
            else None
        )
        self._revision = session.revision
        self._looked: float | None = None

    def accept_offer(self) -> None:
        if self.offer is not None:
            self._session.restore_clock(self.offer)
        self.offer = None

    def decline_offer(self) -> None:
        self.offer = None
        self._session.check_clock()

    def look(self, *, watched: bool) -> bool:
        """Call it often, and before every action. True if it had to put the countdown back."""
        session, now = self._session, self._clock()
        # The first look notices only a clock that was set back while the page was closed.
        before = max(now, session.game.clock.since) if self._looked is None else self._looked
        self._looked = now
        if self.offer is not None and session.revision == self._revision:
            return False
        self.offer = None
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
        return False
