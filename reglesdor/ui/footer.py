"""Under every tab: the version, where the data is, a file for support, and the way out."""

from datetime import date
from functools import partial
from importlib import metadata

from ipywidgets import Widget

from reglesdor.i18n import _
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
        question = _("Quitter le jeu ? Tout est enregistré.")
        ask = partial(window.confirm, question, _("Oui, quitter"), window.quit)
        parts.append(window.button(_("Quitter le jeu"), ask, "rd-small"))
    return widgets.row(*parts, classes="rd-footer")
