"""The rules page."""

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.ui import widgets
from reglesdor.ui.play.views.guidance import rules_of_play
from reglesdor.ui.window import Window


def build(window: Window) -> Widget:
    return widgets.html(Markup('<div class="rd-rules" tabindex="0">{}</div>').format(rules_of_play()))
