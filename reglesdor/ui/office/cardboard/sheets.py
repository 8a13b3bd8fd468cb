"""The form's two halves: the teams with their points, and the rules covered."""

from collections.abc import Callable, Collection
from functools import partial

from ipywidgets import Checkbox
from markupsafe import Markup

from reglesdor.game import Pack
from reglesdor.game.play import PLAYER_COUNTS, TEAM_COUNTS, TEAM_SIZES
from reglesdor.i18n import _, labels
from reglesdor.ui import widgets
from reglesdor.ui.markup import pawn, prose
from reglesdor.ui.office.cardboard.entry import Fields
from reglesdor.ui.office.setup.teams import name_field
from reglesdor.ui.window import Window


class Teams:
    def __init__(self, window: Window, saved: Fields, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._counts = {
            count: window.button(labels.teams(count), partial(self._choose, count), "rd-small")
            for count in TEAM_COUNTS
        }
        sizes = [(str(size), size) for size in TEAM_SIZES]
        blank = [(name, max(PLAYER_COUNTS), "") for name in labels.default_team_names()]
        seats = saved.get("seats", [])
        self._seats = [
            (
                name_field(window, seat, name),
                widgets.dropdown(_("Joueurs"), sizes, players),
                widgets.text_field(_("Points"), points),
            )
            for seat, (name, players, points) in enumerate([*seats, *blank[len(seats) :]])
        ]
        self._rows = [
            widgets.row(widgets.html(pawn(seat)), *fields, classes="rd-seat")
            for seat, fields in enumerate(self._seats)
        ]
        for field in (field for seat in self._seats for field in seat):
            window.on_change(field, lambda _value: changed())
        title = widgets.html(Markup("<h3>{}</h3>").format(_("Les équipes")), "rd-grow")
        header = widgets.row(title, *self._counts.values(), classes="rd-middle")
        self.widget = widgets.column(header, *self._rows, classes="rd-sheet rd-grow")
        self._show(saved.get("teams", max(TEAM_COUNTS)))

    @property
    def players(self) -> int:
        return sum(players.value for _name, players, _points in self._seats[: self._count])

    def typed(self) -> Fields:
        return {"teams": self._count, "seats": [[field.value for field in seat] for seat in self._seats]}

    def _choose(self, count: int) -> None:
        self._show(count)
        self._changed()

    def _show(self, count: int) -> None:
        self._count = count
        for each, button in self._counts.items():
            widgets.set_class(button, "rd-selected", each == count)
        for seat, row in enumerate(self._rows):
            widgets.show(row, seat < count)


class Rules:
    """None is ticked at first: a rule counts as covered only if she says so."""

    def __init__(self, window: Window, changed: Callable[[], None]) -> None:
        self._window, self._changed = window, changed
        self._boxes: list[Checkbox] = []
        self._list = widgets.column(classes="rd-covered")
        title = widgets.html(Markup("<h3>{}</h3>").format(_("Les règles abordées")), "rd-grow")
        header = widgets.row(
            title, window.button(_("Tout cocher"), self._tick_all, "rd-small"), classes="rd-middle"
        )
        self.widget = widgets.column(header, self._list, classes="rd-sheet rd-grow")

    @property
    def ticked(self) -> list[int]:
        return [number for number, box in enumerate(self._boxes, 1) if box.value]

    def show(self, pack: Pack, ticked: Collection[int], caveat: str) -> None:
        self._boxes = [
            widgets.checkbox(prose(f"{rule.number}. {rule.title}"), rule.number in ticked)
            for rule in pack.rules
        ]
        for box in self._boxes:
            self._window.on_change(box, lambda _value: self._changed())
        said = " ".join(filter(None, (labels.example_notice() if pack.example else "", caveat)))
        notice = [widgets.html(said, "rd-note")] if said else []
        widgets.replace(self._list, [*self._boxes, *notice])

    def _tick_all(self) -> None:
        for box in self._boxes:
            box.value = True
