"""SQLite: games as lists of events, and the names that go with them."""

from reglesdor.store.database import Conflict, NoDatabase, StoreError
from reglesdor.store.games import DamagedGame, Note, Record, Store
from reglesdor.store.settings import Setting

__all__ = ["Conflict", "DamagedGame", "NoDatabase", "Note", "Record", "Setting", "Store", "StoreError"]
