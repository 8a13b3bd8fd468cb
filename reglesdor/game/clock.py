"""The countdown, computed from the times of the events."""

from typing import NamedTuple


class Clock(NamedTuple):
    allowed: float  # the duration, plus any time added
    elapsed: float = 0.0  # as of `since`
    since: float = 0.0  # time of the last event
    started: bool = False
    running: bool = False
    paused: bool = False
    expired: bool = False
    pauses: int = 0
    restored: float = 0.0  # seconds given back after interruptions

    def elapsed_at(self, now: float) -> float:
        # A computer clock that was set back must not add time.
        passed = max(0.0, now - self.since) if self.running else 0.0
        return min(self.allowed, self.elapsed + passed)

    def at(self, now: float) -> "Clock":
        return self._replace(elapsed=self.elapsed_at(now), since=now)

    def remaining(self, now: float) -> float:
        return self.allowed - self.elapsed_at(now)
