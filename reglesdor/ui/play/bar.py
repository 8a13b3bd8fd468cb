"""The row of buttons. They are made once and relabelled, so an action opens no new widget."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import ipywidgets

from reglesdor.game.play import DIE_FACES
from reglesdor.i18n import _
from reglesdor.ui import widgets
from reglesdor.ui.window import Window


class Action(NamedTuple):
    label: str
    run: Callable[[], object]
    classes: str = ""  # rd-key-x gives it the key x
    enabled: bool = True


class Actions(NamedTuple):
    main: Action
    others: Sequence[Action] = ()
    tools: Sequence[Action] = ()
    real_die: Callable[[int], object] | None = None


class ActionBar:
    def __init__(self, window: Window, perform: Callable[[Callable[[], object]], None]) -> None:
        self._perform = perform
        self._bound: dict[ipywidgets.Button, Action | None] = {}
        self._real_die: Callable[[int], object] | None = None
        self._tools = [self._slot(window) for _index in range(4)]
        self._others = [self._slot(window) for _index in range(3)]
        self._main = self._slot(window)
        faces = [
            window.button(str(face), partial(self._roll, face), f"rd-once rd-small rd-face rd-key-{face}")
            for face in DIE_FACES
        ]
        self._dice = widgets.row(widgets.html(_("Vrai dé :"), "rd-muted"), *faces, classes="rd-dice")
        tools = widgets.row(*self._tools, classes="rd-bar-tools rd-grow")
        self.widget = widgets.row(tools, *self._others, self._dice, self._main, classes="rd-bar")

    def _slot(self, window: Window) -> ipywidgets.Button:
        def clicked() -> None:
            if (action := self._bound[button]) and action.enabled:
                self._perform(action.run)

        button = window.button("", clicked, "rd-hidden")
        return button

    def _roll(self, face: int) -> None:
        if self._real_die:
            self._perform(partial(self._real_die, face))

    def show(self, actions: Actions) -> None:
        self._fill([self._main], [actions.main], "rd-last")
        self._fill(self._others, actions.others, "rd-other")
        self._fill(self._tools, actions.tools, "rd-small")
        self._real_die = actions.real_die
        widgets.show(self._dice, actions.real_die is not None)

    def _fill(self, slots: list[ipywidgets.Button], actions: Sequence[Action], classes: str) -> None:
        for index, button in enumerate(slots):
            action = self._bound[button] = actions[index] if index < len(actions) else None
            with button.hold_sync():
                button.description = action.label if action else ""
                button.disabled = action is not None and not action.enabled
                names = f"rd-button rd-once {classes} {action.classes}" if action else "rd-hidden"
                button._dom_classes = tuple(names.split())
