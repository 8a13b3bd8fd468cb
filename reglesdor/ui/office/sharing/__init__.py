"""« Dossier partagé »: the two folders, and what head office has put in the first."""

from ipywidgets import Widget

from reglesdor.sync.folders import shared_folder
from reglesdor.ui import widgets
from reglesdor.ui.office.history.sending import section
from reglesdor.ui.office.sharing.contents import Contents
from reglesdor.ui.office.sharing.folder_sheets import NamesSheet, SharedSheet
from reglesdor.ui.office.sharing.role import RoleSheet
from reglesdor.ui.window import Window


def build(window: Window) -> Widget:
    page = widgets.column(classes="rd-sharing")

    def show() -> None:
        if not page.comm:  # a claim outlives the screen
            return
        shared = shared_folder(window.store)
        sheets = SharedSheet(window, show).widget, NamesSheet(window, show).widget
        checking = widgets.column(classes="rd-stand-in")  # while it holds anything, it hides the rest
        parts = [checking, widgets.row(*sheets, classes="rd-halves"), section(window)]
        if shared:
            parts.append(Contents(window, shared, checking).widget)
        elif window.library.editions.paths():  # they travel by e-mail
            parts.append(RoleSheet(window, None, show).widget)
        widgets.replace(page, parts)

    show()
    return page
