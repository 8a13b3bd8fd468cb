"""The packs to offer for a session or for printing, those that IT supplied, and the one to preselect."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ipywidgets import Dropdown

from reglesdor.content import limits, load_pack
from reglesdor.content.editing import VARIANT_MARK, copy_of
from reglesdor.content.editions import Listed, edition_name, key_of
from reglesdor.content.formats.archive import write_archive
from reglesdor.content.library import SHIPPED, Entry, Library, told_apart
from reglesdor.content.tidying import digest
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file
from reglesdor.game import Pack
from reglesdor.i18n import _
from reglesdor.store import Setting, Store, draft
from reglesdor.ui import widgets
from reglesdor.ui.window import Window

_SUFFIXES = (".reglesdor", ".xlsx", ".ods", ".csv", ".toml")


def preload(store: Store, library: Library) -> list[str]:
    """Returns why a file could not be taken."""
    paths, problems = [], []
    with suppress(KeyError, OSError):
        # The newest last, so that it is the one chosen.
        paths = sorted(Path(os.environ["REGLESDOR_PRELOAD"]).iterdir(), key=os.path.getmtime)
    for path in paths:
        if path.suffix.lower() in _SUFFIXES and not path.name.startswith(("~$", ".")):
            try:
                _take(path, store, library)
            except UserError as error:
                message = _("Le contenu fourni par votre service informatique n’a pas été chargé. {problem}")
                problems.append(message.format(problem=error))
    return problems


def _take(path: Path, store: Store, library: Library) -> None:
    file = digest(read_file(path, limits.FILE))
    if file in store.setting(Setting.PRELOADED, {}):
        return
    pack = load_pack(path)
    if pack.edition and not pack.variant:
        library.editions.add(write_archive(pack), path.name)
        adopt_edition(store, library, pack)
        with store.database.transaction():
            store.set_setting(Setting.PRELOADED, store.setting(Setting.PRELOADED, {}) | {file: ["", ""]})
        return
    pack = library.editions.stamped(pack)
    with store.database.transaction():  # two windows may open together
        taken: dict[str, list[str]] = store.setting(Setting.PRELOADED, {})
        if file in taken:
            return
        key = None
        for earlier, own in library.own_packs().items():
            if own.id == pack.id and (own == pack or [earlier, _digest(own)] in taken.values()):
                key = earlier
            elif own.id == pack.id:  # the trainer's changes are kept, under another name
                library.save_pack(copy_of(own, library), earlier)
        key = library.save_pack(pack, key)
        store.set_setting(Setting.PRELOADED, taken | {file: [key, _digest(library.pack(key))]})
        remember_pack(store, key)


def _digest(pack: Pack) -> str:
    return digest(write_archive(pack))


IN_FORCE = ""  # in `seen`, beside the packs' ids


def pack_field(window: Window, classes: str = "") -> Dropdown:
    """Its value is a key for `window.library.pack`, or empty while it asks which pack is hers."""
    menu = PackChoice(window.library, last_choices(window)).menu()
    return widgets.dropdown(_("Règles et cartes"), *menu, classes)


def adopt_edition(store: Store, library: Library, edition: Pack) -> bool:
    """Bringing its file says which pack is hers, if she had none. True if the next game will play it."""
    if PackChoice(library, stored_choices(store)).undecided:
        remember_pack(store, key_of(edition))
    return PackChoice(library, stored_choices(store)).key == key_of(edition)


def adopt_finished(store: Store, library: Library, key: str) -> bool:
    """Select a pack that she has just finished, unless editions decide. True if the next game plays it.

    One that still has something to complete only takes the place of the shipped example.
    """
    entry = next((each for each in library.packs() if each.key == key), None)
    if not entry or not entry.pack or library.editions.in_force():
        return False
    if entry.pack.edition or library.editions.current_of(entry.pack.id):
        return False
    if not entry.draft or not stored_choices(store).get("pack"):
        remember_pack(store, key)
    return stored_choices(store).get("pack") == key


class PackChoice:
    """`last` holds the key last chosen, under "pack", and what `seen` was then, under "editions"."""

    def __init__(self, library: Library, last: Mapping[str, Any]) -> None:
        self._library, editions = library, library.editions
        self.current, self.in_force = editions.current(), editions.in_force()
        self.seen = {each.pack_id: each.key for each in self.current}
        if self.in_force:
            self.seen[IN_FORCE] = self.in_force.key
        self._entries = [entry for entry in library.packs() if entry.pack]
        labels, keys = zip(*self._options(), strict=True)
        self.options = list(zip(told_apart(labels), keys, strict=True))
        wanted = last.get("pack")
        chosen = self._preselected(wanted, last.get("editions", {}))
        self.undecided = chosen is None and bool(self.current)  # nothing says which published pack is hers
        self.key: str = chosen or self.options[0][1]
        self.problems = [damaged_notice(name) for name in editions.damaged()]
        known = {each.key for each in editions.listed() + editions.unconfirmed()}
        known |= {entry.key for entry in self._entries}
        if wanted and wanted not in known:
            self.problems.append(unavailable_pack(library, wanted))

    def _preselected(self, wanted: str | None, seen: Mapping[str, str]) -> str | None:
        """What is new since her last choice comes first: the pack in force, then her own pack's edition."""
        if self.in_force and seen.get(IN_FORCE) != self.in_force.key:
            return self.in_force.key
        hers = self._library.editions.current_of(self._pack_id(wanted)) if wanted else None
        if hers and seen.get(hers.pack_id) != hers.key:
            return hers.key
        if wanted in [key for _label, key in self.options]:
            return wanted
        fallback = hers or self.in_force
        return fallback.key if fallback else None

    def _pack_id(self, key: str) -> str:
        """Empty for the shipped example, which is nobody's choice, and for a pack that is gone."""
        with suppress(UserError):
            return "" if key.startswith(SHIPPED) else self._library.pack(key).id
        return ""

    def menu(self) -> tuple[list[tuple[str, str]], str]:
        """The options and the one chosen, for a session that will be recorded."""
        if self.undecided:
            return [(_("Choisissez un contenu"), ""), *self.options], ""
        return self.options, self.key

    def _options(self) -> list[tuple[str, str]]:
        label = _("Édition {n} non confirmée · {title}")
        unconfirmed = [(_named(label, each), each.key) for each in self._library.editions.unconfirmed()]
        if not self.current:
            return [*((self._label(entry), entry.key) for entry in self._entries), *unconfirmed]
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
            *unconfirmed,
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


def standing(library: Library, key: str) -> tuple[str, bool]:
    """Which edition or variant this is, in one line, and whether it is the one that should be played."""
    pack, editions = library.pack(key), library.editions
    current, in_force = editions.current_of(pack.id), editions.in_force()
    if any(each.key == key for each in editions.unconfirmed()):
        return _("Le siège n’a pas confirmé cette édition dans le dossier partagé."), False
    if in_force and in_force.pack_id != pack.id:
        return _("Le contenu en vigueur est « {title} ».").format(title=in_force.title), False
    if not pack.edition:
        text = _("Version de travail, non publiée. Les dépôts jouent l’édition {n}.")
        return (text.format(n=current.edition.number), False) if current else ("", True)
    name = edition_name(pack.edition, pack.variant)
    if pack.variant:
        return _("{edition} : les résultats le diront.").format(edition=name), False
    if current and current.edition != pack.edition:
        text = _("{edition}, remplacée par l’édition {n}.")
        return text.format(edition=name, n=current.edition.number), False
    if editions.awaited(pack.id):
        return _("{edition}. La suivante est publiée, mais n’est pas encore arrivée.").format(
            edition=name
        ), False
    return (_("{edition}, en vigueur.").format(edition=name) if in_force else f"{name}."), True


def damaged_notice(name: str) -> str:
    message = _("Une édition est illisible sur cet ordinateur ({name}). Importez de nouveau son fichier.")
    return message.format(name=name)


def _named(template: str, each: Listed) -> str:
    return template.format(n=each.edition.number, title=each.title)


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
    return message.format(why=_why_unavailable(key, library.packs(drafts=True)))


def unavailable_board(library: Library, key: str | None, offered: set[str]) -> list[str]:
    """A sentence, if the remembered board is not among the `offered` keys."""
    if not key or key in offered:
        return []
    message = _("Le plateau choisi la dernière fois {why}. Un autre le remplace ici : voyez Plus › Plateaux.")
    return [message.format(why=_why_unavailable(key, library.boards()))]


def _why_unavailable(key: str, entries: list[Entry]) -> str:
    entry = next((each for each in entries if each.key == key), None)
    if entry is None:
        return _("n’est plus sur cet ordinateur")
    why = _("(« {title} ») est illisible") if entry.problem else _("(« {title} ») est à compléter")
    return why.format(title=entry.title)
