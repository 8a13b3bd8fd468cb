"""Forms that are being filled. They may hold names, so they do not last, and no backup has them."""

import time
from enum import StrEnum
from typing import Any

from reglesdor.store.games import Store
from reglesdor.store.settings import Setting

LIFETIME_SECONDS = 12 * 3600


class Form(StrEnum):
    """By their key in the one setting that holds them all."""

    SETUP = "fields"
    CARDBOARD = "cardboard"
    CORRECTION = "correction"  # of a game on cardboard
    WELCOME = "welcome"


def save(store: Store, fields: dict[str, Any], form: Form = Form.SETUP) -> None:
    with store.database.transaction():
        others = {} if expired(store) else store.setting(Setting.SETUP_DRAFT, {})
        store.set_setting(Setting.SETUP_DRAFT, others | {"at": time.time(), form: fields})


def read(store: Store, form: Form = Form.SETUP) -> dict[str, Any]:
    return dict(store.setting(Setting.SETUP_DRAFT, {}).get(form, {}))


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


def offer_next_time(store: Store, site: str, trainer: str) -> None:
    """Only where no game has said otherwise: noting another depot's session must not move the next game."""
    last = store.setting(Setting.SETUP, {})
    usual = {"site": last.get("site") or site, "trainer": last.get("trainer") or trainer}
    store.set_setting(Setting.SETUP, last | usual)


def drop(store: Store, form: Form = Form.SETUP) -> None:
    """The other forms stay, unless they have expired."""
    with store.database.transaction():
        kept = {key: value for key, value in store.setting(Setting.SETUP_DRAFT, {}).items() if key != form}
        if kept.keys() - {"at"} and not expired(store):
            store.set_setting(Setting.SETUP_DRAFT, kept)
        else:
            store.drop_setting(Setting.SETUP_DRAFT)


def drop_offscreen(store: Store) -> None:
    for form in (Form.CARDBOARD, Form.CORRECTION, Form.WELCOME):
        drop(store, form)
