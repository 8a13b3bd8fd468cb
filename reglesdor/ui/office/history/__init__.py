"""« Parties »: this laptop's games, and their backup."""

from ipywidgets import Widget

from reglesdor.ui import widgets
from reglesdor.ui.office.history import games
from reglesdor.ui.safekeeping import saving
from reglesdor.ui.window import Window


def build(window: Window) -> Widget:
    listed = widgets.column(games.section(window))
    backup = saving.section(window, lambda: widgets.replace(listed, [games.section(window)]))
    return widgets.column(backup, listed)
