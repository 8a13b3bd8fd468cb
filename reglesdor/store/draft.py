"""Forms that are being filled. They may hold names, so they do not last, and no backup has them."""

import time
from typing import Any

from reglesdor.store.games import Store
from reglesdor.store.settings import Scope, Setting, settings_of

LIFETIME_SECONDS = 12 * 3600


def save(store: Store, fields: dict[str, Any], form: Setting = Setting.SETUP_DRAFT) -> None:
    store.set_setting(form, {"at": time.time(), "fields": fields})


def read(store: Store, form: Setting = Setting.SETUP_DRAFT) -> dict[str, Any]:
    return dict(store.setting(form, {}).get("fields", {}))


def drop(store: Store, form: Setting = Setting.SETUP_DRAFT) -> None:
    store.drop_setting(form)


def drop_expired(store: Store, now: float | None = None) -> None:
    for form in settings_of(Scope.FORM):
        if (saved := store.setting(form)) and abs((now or time.time()) - saved["at"]) > LIFETIME_SECONDS:
            drop(store, form)
            store.note_deleted_text()


def correct(store: Store, session_id: str, field: str, wrong: str, right: str) -> None:
    """The form remembers the last site and trainer: a corrected one must not greet the next group."""
    if store.session_ids(limit=1) != [session_id]:  # an earlier game may well have been played elsewhere
        return
    last, typed = store.setting(Setting.SETUP, {}), read(store)
    if last.get(field) == wrong != right:
        store.set_setting(Setting.SETUP, last | {field: right})
    if typed.get(field) == wrong != right:
        save(store, typed | {field: right})


def offer_next_time(store: Store, site: str, trainer: str) -> None:
    """Only where no game has said otherwise: noting another depot's session must not move the next game."""
    last = store.setting(Setting.SETUP, {})
    usual = {"site": last.get("site") or site, "trainer": last.get("trainer") or trainer}
    store.set_setting(Setting.SETUP, last | usual)
