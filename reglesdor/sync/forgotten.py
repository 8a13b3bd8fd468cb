"""Erasures and the retention period, for games that are in a file but no longer in the database."""

import math
from datetime import UTC, date, datetime, time

from reglesdor.attendance import erasing
from reglesdor.attendance.erased import Erased
from reglesdor.store import Setting, Store, names
from reglesdor.sync.ledger import checksum


class Forgotten:
    def __init__(self, store: Store) -> None:
        self.people = Erased(store)
        self._cutoff = self._since = -math.inf
        if months := erasing.retention_months(store):
            believed = store.setting(Setting.CLOCK_TRUSTED)  # a wrong clock must not erase everything
            self._cutoff, self._since = erasing.expired_span(store, months, believed)
        self.checksum = checksum((sum(map(len, names.erased(store).values())), self._cutoff, self._since))

    def expired(self, day: date) -> bool:
        return self._since <= datetime.combine(day, time(), UTC).timestamp() < self._cutoff
