"""Set-up's ticks, for a pack with more rules than the board has piles."""

from collections.abc import Callable, Mapping, Sequence

from ipywidgets import Checkbox

from reglesdor.game import Pack
from reglesdor.game.play import PILES
from reglesdor.i18n import _
from reglesdor.ui import widgets
from reglesdor.ui.window import Window


class RuleTicks:
    """They show numbers: the room may see this screen, and a title gives answers away."""

    def __init__(
        self, window: Window, last: Mapping[str, Sequence[int]], changed: Callable[[], None]
    ) -> None:
        self._window, self._changed = window, changed
        self.by_pack = dict(last)  # what was last ticked, by pack id
        self._pack_id = ""
        self._ticks: dict[int, Checkbox] = {}
        self.widget = widgets.row(classes="rd-middle rd-rule-ticks")

    @property
    def rules(self) -> list[int] | None:
        """None where the whole pack is played without asking."""
        return [number for number, tick in self._ticks.items() if tick.value] if self._ticks else None

    def offer(self, pack: Pack | None) -> None:
        self._pack_id, rules = (pack.id, pack.rules) if pack and len(pack.rules) > PILES else ("", ())
        remembered = [number for number in self.by_pack.get(self._pack_id, ()) if number <= len(rules)]
        ticked = remembered or range(1, PILES + 1)
        self._ticks = {
            rule.number: widgets.checkbox(str(rule.number), rule.number in ticked) for rule in rules
        }
        for rule in rules:
            self._ticks[rule.number].tooltip = rule.title
            self._window.on_change(self._ticks[rule.number], lambda _value: self._remember())
        widgets.replace(
            self.widget, [widgets.html(_("Règles jouées")), *self._ticks.values()] if rules else []
        )
        widgets.show(self.widget, bool(rules))

    def _remember(self) -> None:
        self.by_pack[self._pack_id] = self.rules or []
        self._changed()
