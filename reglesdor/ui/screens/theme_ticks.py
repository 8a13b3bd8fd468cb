"""A box to tick for each rule of a pack."""

from collections.abc import Callable, Collection

from reglesdor.game import Pack
from reglesdor.ui import widgets
from reglesdor.ui.markup import prose
from reglesdor.ui.window import Window


class ThemeTicks:
    def __init__(
        self, window: Window, pack: Pack, ticked: Collection[int], changed: Callable[[], object]
    ) -> None:
        self._boxes = {
            rule.number: widgets.checkbox(prose(f"{rule.number}. {rule.title}"), rule.number in ticked)
            for rule in pack.rules
        }
        for box in self._boxes.values():
            window.on_change(box, lambda _ticked: changed())
        self.widget = widgets.column(*self._boxes.values(), classes="rd-theme-ticks")

    @property
    def rules(self) -> list[int]:
        return [number for number, box in self._boxes.items() if box.value]
