"""« Parties »: this laptop's games, what was sent of them, and their backup."""

from ipywidgets import Widget

from reglesdor.ui import widgets
from reglesdor.ui.office.history import games, sending
from reglesdor.ui.safekeeping import saving
from reglesdor.ui.window import Window


def build(window: Window) -> Widget:
    listed = widgets.column(games.section(window))
    backup = saving.section(window, lambda: widgets.replace(listed, [games.section(window)]))
    return widgets.column(sending.section(window), backup, listed)
