"""The fields that every session's form has: its site, and its teams."""

import re
from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import partial
from typing import Any

import ipywidgets
import traitlets
from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.game.play import PLAYER_COUNTS, TEAM_COUNTS
from reglesdor.i18n import _, labels, ngettext
from reglesdor.inputs import MAX_TEAM_NAME
from reglesdor.people.person import Person
from reglesdor.people.records import Participant
from reglesdor.sharing.site_list import kept
from reglesdor.site_names import listed_spellings
from reglesdor.store import Record
from reglesdor.text import fold, tidy
from reglesdor.ui import widgets
from reglesdor.ui.markup import pawn, prose
from reglesdor.ui.screens.head_counts import HeadCounts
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


def fields_of(record: Record, present: Sequence[Participant]) -> dict[str, Any]:
    """The form that would start this game again."""
    seats = list(zip(record.teams, record.players, strict=True))
    people = [[each.person for each in present if each.seat == seat] for seat in range(len(seats))]
    return _fields(len(seats), seats, people if any(people) else ())


def _fields(
    count: int, seats: Sequence[tuple[str, int | None]], people: Sequence[Sequence[Person]]
) -> dict[str, Any]:
    """A default name is not kept, so that it follows the language."""
    defaults = labels.default_team_names()
    padded = [*seats, *[("", None)] * len(defaults)]
    return {
        "teams": count,
        "seats": [
            ("" if name == default else name, players)
            for (name, players), default in zip(padded, defaults, strict=False)
        ],
        "people": [[astuple(each) for each in team] for team in people],
    }


def name_field(window: Window, seat: int, name: str) -> Widget:
    """Its label says at once when the name is too long."""
    label = _("Nom de l’équipe {number}").format(number=seat + 1)
    field = widgets.text_field(label, name, "rd-grow")

    def check(text: str) -> None:
        too_long = len(tidy(text)) > MAX_TEAM_NAME
        warning = _("{label} : {n} caractères au plus").format(label=label, n=MAX_TEAM_NAME)
        field.description = warning if too_long else label
        widgets.set_class(field, "rd-too-long", too_long)

    window.on_change(field, check)
    return field


class TeamsSheet:
    def __init__(
        self,
        window: Window,
        saved: dict[str, Any],
        changed: Callable[[], None],
        ask_names: Callable[[], None],
    ) -> None:
        self._window, self._changed = window, changed
        self._counts = {
            count: window.button(labels.teams(count), partial(self._choose, count), "rd-small")
            for count in TEAM_COUNTS
        }
        defaults = labels.default_team_names()
        seats = saved.get("seats", [("", None)] * len(defaults))
        self._names = [
            name_field(window, seat, name or defaults[seat]) for seat, (name, _n) in enumerate(seats)
        ]
        self._heads = HeadCounts(window, [players for _name, players in seats], self._counted)
        self._rows = [
            widgets.row(widgets.html(pawn(seat)), name, self._heads.fields[seat], classes="rd-seat")
            for seat, name in enumerate(self._names)
        ]
        self._roster = window.button("", ask_names, "rd-quiet rd-small rd-leftmost")
        footer = widgets.row(self._roster, self._heads.for_all, classes="rd-all-teams")
        title = widgets.html(Markup("<h2>{}</h2>").format(prose(_("Qui joue ?"))), "rd-grow")
        header = widgets.row(title, *self._counts.values(), classes="rd-middle")
        self._caveat = widgets.html(classes="rd-note")
        self.widget = widgets.column(header, *self._rows, footer, self._caveat, classes="rd-sheet rd-grow")
        people = [[Person(*each) for each in team] for team in saved.get("people", ())]
        self._show(saved.get("teams", max(TEAM_COUNTS)), people)
        for field in self._names:
            window.on_change(field, lambda _value: changed())

    @property
    def names(self) -> list[str]:
        return [field.value for field in self._names[: self.count]]

    @property
    def players(self) -> list[int | None]:
        return self._heads.given[: self.count]

    def saved(self) -> dict[str, Any]:
        seats = [(name.value, players) for name, players in zip(self._names, self._heads.given, strict=True)]
        return _fields(self.count, seats, self.people)

    def take(self, people: Sequence[Sequence[Person]]) -> None:
        self._show(len(people), people)
        self._changed()

    def _choose(self, count: int) -> None:
        def apply() -> None:
            self._show(count, ())
            self._changed()

        if not self.people:
            apply()
        elif count != self.count:
            question = _("Changer le nombre d’équipes efface les participants notés. Continuer ?")
            self._window.confirm(question, _("Oui, changer"), apply)

    def _counted(self) -> None:
        self._show_caveat()
        self._changed()

    def _show_caveat(self) -> None:
        large = any(players > max(PLAYER_COUNTS) for players in self.players if players)
        widgets.set_html(self._caveat, labels.large_teams_notice() if large else "")
        widgets.show(self._caveat, large)

    def _show(self, count: int, people: Sequence[Sequence[Person]]) -> None:
        self.count, self.people = count, people if any(people) else ()
        for each, button in self._counts.items():
            widgets.set_class(button, "rd-selected", each == count)
        for seat, row in enumerate(self._rows):
            widgets.show(row, seat < count)
        self._heads.show(count, list(map(len, people)))
        self._show_caveat()
        heads = sum(map(len, people))
        noted = ngettext("✓ {n} participant noté", "✓ {n} participants notés", heads).format(n=heads)
        self._roster.description = noted if heads else _("Noter les participants (facultatif)")
