"""The packs to offer for a session or for printing, and the one to preselect."""

from collections.abc import Mapping
from typing import Any

from ipywidgets import Dropdown

from reglesdor.content.editing import VARIANT_MARK
from reglesdor.content.editions import Listed, edition_name
from reglesdor.content.library import Entry, Library
from reglesdor.i18n import _, language
from reglesdor.ui import widgets
from reglesdor.ui.office.setup.remembered import last_choices, unavailable_pack
from reglesdor.ui.window import Window


def pack_field(window: Window, classes: str = "") -> Dropdown:
    """Its value is a key for `window.library.pack`."""
    return PackChoice(window.library, last_choices(window)).field(classes)


class PackChoice:
    """`last` holds the key last chosen, under "pack", and what `seen` was then, under "editions"."""

    def __init__(self, library: Library, last: Mapping[str, Any]) -> None:
        self._library, editions = library, library.editions
        self.current = editions.current()
        self.seen = {each.pack_id: each.key for each in self.current}
        self._entries = [entry for entry in library.packs() if entry.pack]
        self.options = self._options()
        self.problems = [damaged_notice(name) for name in editions.damaged()]
        offered, wanted = [key for _label, key in self.options], last.get("pack")
        usual, seen = self._usual(wanted), last.get("editions", {})
        self.key: str = wanted if wanted in offered else offered[0]
        if usual and (wanted not in offered or seen.get(usual.pack_id) != usual.key):
            self.key = usual.key
        known = {entry.key for entry in self._entries} | {each.key for each in editions.listed()}
        if wanted and wanted not in known:
            self.problems.append(unavailable_pack(library, wanted))

    def field(self, classes: str = "") -> Dropdown:
        return widgets.dropdown(_("Règles et cartes"), self.options, self.key, classes)

    def _options(self) -> list[tuple[str, str]]:
        if not self.current:
            return [(self._label(entry), entry.key) for entry in self._entries]
        published = {each.edition.fingerprint for each in self.current}
        own = [
            entry
            for entry in self._entries
            if not entry.shipped and entry.pack and entry.pack.fingerprint not in published
        ]
        # One step back stays on offer: cardboard printed from it is still on the depots' shelves.
        previous = [old for each in self.current for old in self._library.editions.before(each)[:1]]
        return [
            *((_named(_("Édition {n} · {title}"), each), each.key) for each in self.current),
            *((self._label(entry), entry.key) for entry in own),
            *((_named(_("Ancienne édition {n} · {title}"), each), each.key) for each in previous),
        ]

    def _label(self, entry: Entry) -> str:
        """What tells it from the edition comes first, where a narrow menu cannot cut it off."""
        assert entry.pack
        if entry.pack.variant:
            return _("Variante · {title}").format(title=VARIANT_MARK.sub("", entry.title).strip())
        if entry.pack.edition:
            return _("Copie d’une édition · {title}").format(title=entry.title)
        if entry.pack.id in self.seen:
            return _("Non publié · {title}").format(title=entry.title)
        return entry.title

    def _pack_of(self, key: str | None) -> tuple[str, str]:
        """Its id and its language."""
        known = {each.key: (each.pack_id, each.language) for each in self._library.editions.listed()}
        known |= {each.key: (each.pack.id, each.pack.language) for each in self._entries if each.pack}
        return known.get(key or "", ("", language()))

    def _usual(self, wanted: str | None) -> Listed | None:
        """The edition of the pack that she plays, else of the first published.

        Anybody can publish, so another pack displaces nothing but an example.
        """
        played, spoken = self._pack_of(wanted)
        return min(
            self.current,
            key=lambda each: (each.language != spoken, each.example, each.pack_id != played),
            default=None,
        )


def standing(library: Library, key: str) -> tuple[str, bool]:
    """Which edition or variant this is, in one line, and whether it is the one that should be played."""
    pack = library.pack(key)
    current = library.editions.current_of(pack.id)
    if not pack.edition:
        text = _("Version de travail, non publiée. Les dépôts jouent l’édition {n}.")
        return (text.format(n=current.edition.number), False) if current else ("", True)
    name = edition_name(pack.edition, pack.variant)
    if pack.variant:
        return _("{edition} : les résultats le diront.").format(edition=name), False
    if current and current.edition != pack.edition:
        text = _("{edition}, remplacée par l’édition {n}.")
        return text.format(edition=name, n=current.edition.number), False
    if current and library.editions.rivalled(current):
        text = _("{edition}. Deux éditions portent ce numéro : prévenez le siège.")
        return text.format(edition=name), False
    return _("{edition}, en vigueur.").format(edition=name), True


def damaged_notice(name: str) -> str:
    message = _("Une édition est illisible sur cet ordinateur ({name}). Importez de nouveau son fichier.")
    return message.format(name=name)


def _named(template: str, each: Listed) -> str:
    return template.format(n=each.edition.number, title=each.title)
