"""The header and its tabs."""

from functools import partial
from importlib import import_module

from markupsafe import Markup

from reglesdor.i18n import N_, _, labels
from reglesdor.ui import widgets
from reglesdor.ui.footer import footer
from reglesdor.ui.window import Window

# By their name in the address, which is also their module's. A test opens each.
SCREENS = {
    "setup": N_("Jouer"),
    "history": N_("Parties"),
    "packs": N_("Contenus"),
    "boards": N_("Plateaux"),
    "printing": N_("Imprimer"),
    "attendance": N_("Présences"),
    "results": N_("Résultats"),
    "cardboard": N_("Partie sur carton"),
    "welcome": N_("Accueil individuel"),
    "sharing": N_("Dossier partagé"),
    "rules": N_("Règle du jeu"),
}
_FORMER_NAMES = {"analysis": "results"}


class Tabs:
    def __init__(self, window: Window, first: str, problem: str = "") -> None:
        self._window = window
        self._buttons = {
            name: window.button(_(label), partial(self._open, name), "rd-tab")
            for name, label in SCREENS.items()
        }
        title = widgets.html(Markup("<h1>{}</h1>").format(labels.game_title()), "rd-brand rd-grow")
        self._page = widgets.column(classes="rd-page")
        self.widget = widgets.column(
            widgets.row(title, *self._buttons.values(), classes="rd-tabs"),
            self._page,
            footer(window),
            classes="rd-office",
        )
        self._open(first if first in SCREENS else _FORMER_NAMES.get(first, "setup"), problem)

    def _open(self, name: str, problem: str = "") -> None:
        for each, button in self._buttons.items():
            widgets.set_class(button, "rd-current", each == name)
        self._window.remember(tab=None if name == "setup" else name)
        screen = []
        try:
            screen = [import_module(f"{__package__}.{name}").build(self._window)]
        except Exception as error:  # one broken screen must not take the others with it
            problem = self._window.explain(error)
        widgets.replace(self._page, [widgets.html(problem, "rd-problem"), *screen] if problem else screen)
