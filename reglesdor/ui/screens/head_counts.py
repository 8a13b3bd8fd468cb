"""How many play in each team: one click a team, or one for all. A count that nobody gave is missing."""

from collections.abc import Callable, Sequence

import ipywidgets

from reglesdor.game.play import TEAM_SIZES
from reglesdor.i18n import _
from reglesdor.ui import widgets
from reglesdor.ui.window import Window

_NOT_GIVEN = 0  # ipywidgets takes None for "no button is down"


def _field(label: str, count: int | None) -> ipywidgets.ToggleButtons:
    return widgets.make(
        ipywidgets.ToggleButtons,
        "rd-head-count",
        description=label,
        options=[("?", _NOT_GIVEN), *((str(size), size) for size in TEAM_SIZES)],
        value=count or _NOT_GIVEN,
    )


class HeadCounts:
    """A field for each seat, and `for_all`, which sets those of the teams that play."""

    def __init__(self, window: Window, counts: Sequence[int | None], changed: Callable[[], None]) -> None:
        self._changed, self._teams, self._busy = changed, len(counts), False
        self.fields = [_field(_("Joueurs (facultatif)"), count) for count in counts]
        self.for_all = _field(_("Autant dans chaque équipe"), None)
        for field in self.fields:
            window.on_change(field, lambda _count: self._give({}))
        window.on_change(self.for_all, self._give_to_all)

    @property
    def given(self) -> list[int | None]:
        """For every seat, even one that does not play."""
        return [field.value or None for field in self.fields]

    def show(self, teams: int, named: Sequence[int] = ()) -> None:
        """A team with names counts them. Once they are gone, so is that count."""
        self._teams, counts = teams, {}
        for seat, field in enumerate(self.fields):
            names = named[seat] if seat < len(named) else _NOT_GIVEN
            if names or field.disabled:
                counts[seat] = names
            field.disabled = bool(names)
        self.for_all.disabled = all(field.disabled for field in self.fields[:teams])
        self._set(counts)

    def _give_to_all(self, count: int) -> None:
        self._give({seat: count for seat in range(self._teams) if not self.fields[seat].disabled})

    def _give(self, counts: dict[int, int]) -> None:
        if not self._busy:
            self._set(counts)
            self._changed()

    def _set(self, counts: dict[int, int]) -> None:
        self._busy = True
        try:
            for seat, count in counts.items():
                self.fields[seat].value = count
            shown = {field.value for field in self.fields[: self._teams]}
            self.for_all.value = shown.pop() if len(shown) == 1 else None
        finally:
            self._busy = False
