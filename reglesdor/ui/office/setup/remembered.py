"""The choices of the last game, and what to say when its pack or board can no longer be chosen."""

from typing import Any

from reglesdor.content.library import SHIPPED, Entry, Library
from reglesdor.i18n import _
from reglesdor.store import Setting, Store, draft
from reglesdor.ui.window import Window


def last_choices(window: Window) -> dict[str, Any]:
    return stored_choices(window.store)


def stored_choices(store: Store) -> dict[str, Any]:
    """Those of the last game, and over them what was typed since."""
    choices: dict[str, Any] = store.setting(Setting.SETUP, {}) | draft.read(store)
    if choices.get("pack", "").startswith(SHIPPED):
        del choices["pack"]  # the example follows the screen's language
    return choices


def remember_pack(store: Store, key: str) -> None:
    """For the next game."""
    store.set_setting(Setting.SETUP, store.setting(Setting.SETUP, {}) | {"pack": key})
    if typed := draft.read(store):
        draft.save(store, typed | {"pack": key})


def unavailable_pack(library: Library, key: str) -> str:
    if library.editions.is_withdrawn(key):
        return _("Le siège a retiré l’édition choisie la dernière fois.")
    message = _("Le contenu choisi la dernière fois {why}. Un autre le remplace ici : voyez Plus › Contenus.")
    return message.format(why=_why(key, library.packs(drafts=True)))


def unavailable_board(library: Library, key: str | None, offered: set[str]) -> list[str]:
    """A sentence, if the remembered board is not among the `offered` keys."""
    if not key or key in offered:
        return []
    message = _("Le plateau choisi la dernière fois {why}. Un autre le remplace ici : voyez Plus › Plateaux.")
    return [message.format(why=_why(key, library.boards()))]


def _why(key: str, entries: list[Entry]) -> str:
    entry = next((each for each in entries if each.key == key), None)
    if entry is None:
        return _("n’est plus sur cet ordinateur")
    why = _("(« {title} ») est illisible") if entry.problem else _("(« {title} ») est à compléter")
    return why.format(title=entry.title)
