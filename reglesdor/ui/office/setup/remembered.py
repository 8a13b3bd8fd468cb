"""The pack and board of the last game, when they can no longer be chosen."""

from collections.abc import Mapping
from typing import Any

from reglesdor.content.library import Entry, Library
from reglesdor.i18n import _


def unavailable(library: Library, last: Mapping[str, Any], offered: set[str]) -> list[str]:
    """A sentence for each remembered choice that is not among the `offered` keys."""
    said = []
    if (key := last.get("pack")) and key not in offered:
        message = _(
            "Le contenu choisi la dernière fois {why}. Un autre le remplace ici : voyez l’onglet Contenus."
        )
        said.append(message.format(why=_why(key, library.packs(drafts=True))))
    if (key := last.get("board")) and key not in offered:
        message = _(
            "Le plateau choisi la dernière fois {why}. Un autre le remplace ici : voyez l’onglet Plateaux."
        )
        said.append(message.format(why=_why(key, library.boards())))
    return said


def _why(key: str, entries: list[Entry]) -> str:
    entry = next((each for each in entries if each.key == key), None)
    if entry is None:
        return _("n’est plus sur cet ordinateur")
    why = _("(« {title} ») est illisible") if entry.problem else _("(« {title} ») est à compléter")
    return why.format(title=entry.title)
