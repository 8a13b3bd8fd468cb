"""The rules page."""

from ipywidgets import Widget

from reglesdor.ui import kit
from reglesdor.ui.views.help import rules_of_play
from reglesdor.ui.window import Window


def build(window: Window) -> Widget:
    return kit.html(rules_of_play(), "rd-rules")
