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


def drop(store: Store) -> None:
    store.drop_setting(Setting.SETUP_DRAFT)
