"""The set-up form before its game starts. It may hold names, so it does not last."""

import time
from typing import Any

from reglesdor.store.games import Store
from reglesdor.store.settings import Setting

LIFETIME_SECONDS = 12 * 3600


def save(store: Store, fields: dict[str, Any]) -> None:
    store.set_setting(Setting.SETUP_DRAFT, {"at": time.time(), "fields": fields})


def read(store: Store) -> dict[str, Any]:
    return dict(store.setting(Setting.SETUP_DRAFT, {}).get("fields", {}))


def expired(store: Store, now: float | None = None) -> bool:
    saved = store.setting(Setting.SETUP_DRAFT)
    return bool(saved) and abs((now or time.time()) - saved["at"]) > LIFETIME_SECONDS


def correct(store: Store, field: str, wrong: str, right: str) -> None:
    """The form remembers the last site and trainer: a corrected one must not greet the next group."""
    last, typed = store.setting(Setting.SETUP, {}), read(store)
    if last.get(field) == wrong != right:
        store.set_setting(Setting.SETUP, last | {field: right})
    if typed.get(field) == wrong != right:
        save(store, typed | {field: right})


def drop(store: Store) -> None:
    store.drop_setting(Setting.SETUP_DRAFT)
