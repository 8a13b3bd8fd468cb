"""In the print kit's tab: where head office gives the address that the booklet and the poster carry."""

from ipywidgets import Widget

from reglesdor.i18n import _
from reglesdor.ui import widgets
from reglesdor.ui.background import sync_soon
from reglesdor.ui.window import Window


def address_row(window: Window, pack: Widget) -> Widget:
    """`pack` is the menu of packs. Only head office sees the row."""
    library, editions = window.library, window.library.editions
    label = _("Adresse du rappel en ligne, pour le code QR du livret et de l’affiche")
    field = widgets.text_field(label, classes="rd-grow", placeholder="https://…")

    def show(key: str) -> None:
        field.value = editions.refresher_address(library.pack(key).id)

    def save() -> None:
        editions.give_refresher_address(library.pack(pack.value).id, field.value)
        sync_soon(window)
        show(pack.value)
        if field.value:
            window.notify(_("Le livret et l’affiche de ce contenu portent maintenant le code QR."))
        else:
            window.notify(_("Le livret et l’affiche de ce contenu ne portent pas de code QR."))

    show(pack.value)
    window.on_change(pack, show)
    row = widgets.row(field, window.button(_("Enregistrer l’adresse"), save), classes="rd-sheet")
    widgets.show(row, editions.is_head_office)
    return row
