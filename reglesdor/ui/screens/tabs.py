"""What surrounds every screen: a trainer's three tabs, a menu for the rest, and the footer."""

from contextlib import suppress
from datetime import date
from functools import partial
from importlib import import_module, metadata

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.i18n import N_, _, labels
from reglesdor.sharing.status import status
from reglesdor.ui import assets, tasks, widgets
from reglesdor.ui.window import Window

# Screens go by their name in the address, which is also their module's. A test opens each.
TABS = {"setup": N_("Jouer"), "history": N_("Parties"), "printing": N_("Imprimer")}
MENU = {
    N_("Animer"): {
        "rules": (N_("Règle du jeu"), N_("Le déroulement d’une partie, et les touches")),
        "attendance": (N_("Présences"), N_("Qui est venu, et qui reste à former")),
    },
    N_("Préparer"): {
        "packs": (N_("Contenus"), N_("Vos règles et vos cartes")),
        "themes": (N_("Thèmes du mois"), N_("L’année des quarts d’heure sécurité")),
        "refresher": (N_("Rappel à distance"), N_("Cinq minutes sur un téléphone ou un LMS")),
        "boards": (N_("Plateaux"), N_("Dessiner un autre parcours")),
    },
    N_("Suivre"): {
        "results": (N_("Résultats"), N_("Le rapport sur toutes les parties")),
        "follow_up": (N_("Remontées"), N_("Répondre à ce que dit le terrain")),
        "sharing": (N_("Dossier partagé"), N_("Relier plusieurs dépôts au siège")),
    },
}
_UNDER = {"cardboard": "history", "talk": "setup", "welcome": "setup"}  # opened by a button of that tab
_IN_MENU = {name: label for group in MENU.values() for name, (label, _hint) in group.items()}
SCREENS = (*TABS, *_IN_MENU, *_UNDER)


class Tabs:
    def __init__(self, window: Window, first: str, problem: str = "") -> None:
        self._window = window
        self._buttons = {
            name: window.button(_(label), partial(self._open, name), "rd-tab") for name, label in TABS.items()
        }
        self._more = window.button("", self._toggle_menu, "rd-tab rd-more rd-fold")
        self._menu = widgets.column(classes="rd-menu-layer")
        title = widgets.html(Markup("<h1>{}</h1>").format(labels.game_title()), "rd-brand")
        self._page = widgets.column(classes="rd-page")
        self.widget = widgets.column(
            widgets.row(title, *self._buttons.values(), self._more, classes="rd-tabs"),
            self._menu,
            self._page,
            footer(window),
            classes="rd-office",
        )
        self._open(first if first in SCREENS else "setup", problem)

    def _toggle_menu(self) -> None:
        self._show_menu(not self._menu.children)

    def _show_menu(self, shown: bool) -> None:
        widgets.set_class(self._more, "rd-unfolded", shown)
        widgets.replace(self._menu, self._menu_parts() if shown else [])

    def _menu_parts(self) -> list[Widget]:
        window, lines = self._window, []
        for title, group in MENU.items():
            lines.append(widgets.html(_(title), "rd-menu-title"))
            for name, (label, hint) in group.items():
                choice = window.button(_(label), partial(self._open, name))
                lines.append(
                    widgets.column(choice, widgets.html(_(hint), "rd-muted"), classes="rd-menu-item")
                )
        outside = window.button(_("Fermer le menu"), self._toggle_menu, "rd-menu-outside")
        return [widgets.column(*lines, classes="rd-menu"), outside]

    def _open(self, name: str, problem: str = "") -> None:
        self._show_menu(False)
        for each, button in self._buttons.items():
            widgets.set_class(button, "rd-current", each == _UNDER.get(name, name))
        widgets.set_class(self._more, "rd-current", name in _IN_MENU)
        self._more.description = _("Plus") + (" · " + _(_IN_MENU[name]) if name in _IN_MENU else "")
        self._window.remember(tab=None if name == "setup" else name)
        screen = []
        try:
            screen = [import_module(f"{__package__}.{name}").build(self._window)]
        except Exception as error:  # one broken screen must not take the others with it
            problem = self._window.explain(error)
        widgets.replace(self._page, [widgets.html(problem, "rd-problem"), *screen] if problem else screen)


def footer(window: Window) -> Widget:
    def save_diagnostic() -> None:
        name = f"reglesdor-diagnostic-{date.today()}.txt"
        window.prepare_download(name, partial(tasks.diagnostic, window.folder), _("Diagnostic en cours…"))

    about = _("Version {version} · Vos données : {folder}")
    parts = [
        widgets.html(about.format(version=metadata.version("reglesdor"), folder=window.folder), "rd-grow"),
        window.button(_("Fichier de diagnostic"), save_diagnostic, "rd-quiet rd-small"),
    ]
    if assets.under_voila():
        parts.append(window.button(_("Quitter le jeu"), partial(_ask_to_quit, window), "rd-small"))
    return widgets.row(*parts, classes="rd-footer")


def _ask_to_quit(window: Window) -> None:
    question = _("Quitter le jeu ? Tout est enregistré.")
    with suppress(UserError):  # the way out is also on the screen of a database that will not open
        if any(each.waiting and each.problems for each in status(window.store).values()):
            question += " " + _(
                "Certaines parties n’ont pas pu être déposées : le jeu réessaiera à son ouverture."
            )
    window.confirm(question, _("Oui, quitter"), window.quit)
