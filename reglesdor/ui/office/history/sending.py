"""What has been put in the shared folder, and what is waiting."""

from ipywidgets import Widget

from reglesdor.ui import widgets
from reglesdor.ui.window import Window


def section(window: Window) -> Widget:
    return widgets.column()
