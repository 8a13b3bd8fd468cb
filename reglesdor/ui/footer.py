"""Under every tab: the version, where the data is, a file for support, and the way out."""

from contextlib import suppress
from datetime import date
from functools import partial
from importlib import metadata

from ipywidgets import Widget

from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.sync.status import status
from reglesdor.ui import assets, tasks, widgets
from reglesdor.ui.window import Window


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
