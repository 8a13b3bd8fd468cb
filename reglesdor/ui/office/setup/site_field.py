"""Where a session takes place: a menu of head office's sites, or free text if there is no list."""

import re
from collections.abc import Sequence

import ipywidgets
import traitlets

from reglesdor.i18n import _
from reglesdor.sharing.site_list import kept
from reglesdor.sharing.spellings import listed_spellings
from reglesdor.text import fold
from reglesdor.ui import widgets
from reglesdor.ui.window import Window

_OTHER = "\n"  # no site has this name


def site_field(window: Window, value: str, classes: str = "") -> ipywidgets.Widget:
    """Its `.value` is the site, and can be set and observed. One that is not on the list stays as typed."""
    names = sorted((each.site for each in kept(window.folder)), key=_in_order)
    if not names:
        return widgets.text_field(_("Site"), value, classes)
    field = widgets.make(_SiteMenu, f"rd-row rd-site {classes}")
    field.offer(names, value)
    return field


def _in_order(site: str) -> str:
    """« Dépôt 2 » before « Dépôt 10 »."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), fold(site))


class _SiteMenu(ipywidgets.Box):  # type: ignore[misc]
    value = traitlets.Unicode()

    def offer(self, names: Sequence[str], site: str) -> None:
        self._names, self._busy = names, False
        options = [(_("Choisissez un site"), ""), *zip(names, names, strict=True), (_("Autre site…"), _OTHER)]
        self._menu = widgets.dropdown(_("Site"), options)
        self._typed = widgets.text_field(_("Nom du site"), classes="rd-hidden")
        self.children = self._menu, self._typed
        for part in self.children:
            part.observe(self._chosen, "value")
        self.observe(self._assigned, "value")
        self.value = listed_spellings([site], names).get(site, site)

    def _chosen(self, _change: object) -> None:
        other = self._menu.value == _OTHER
        widgets.show(self._typed, other)
        if not self._busy:
            self._busy = True
            try:
                self.value = self._typed.value if other else self._menu.value
            finally:
                self._busy = False

    def _assigned(self, _change: object) -> None:
        if not self._busy:
            self._busy = True
            listed = not self.value or self.value in self._names
            self._typed.value = "" if listed else self.value
            self._menu.value = self.value if listed else _OTHER
            self._busy = False
