"""The print kit's tab."""

from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content.unfinished import unexplained
from reglesdor.i18n import _, ngettext
from reglesdor.printing import kit
from reglesdor.printing.deck import spare_count
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.screens.pack_choice import PackChoice, last_choices, standing, unavailable_board
from reglesdor.ui.screens.refresher_address import address_row
from reglesdor.ui.screens.talk_printing import talk_row
from reglesdor.ui.window import Window


def build(window: Window) -> Widget:
    library, last = window.library, last_choices(window)
    packs = PackChoice(library, last)
    entries = [entry for entry in library.boards() if entry.playable]
    shipped = tuple(entry.key for entry in entries if entry.shipped)
    boards = [(_("Les plateaux fournis, un par page"), shipped), *((e.title, (e.key,)) for e in entries)]
    pack = widgets.dropdown(_("Contenu"), packs.options, packs.key, "rd-grow")
    board = widgets.dropdown(_("Plateau"), boards, (last.get("board"),), "rd-grow")
    missing = packs.problems + unavailable_board(library, last.get("board"), {entry.key for entry in entries})
    notice = widgets.html(classes="rd-note")
    all_cards = widgets.checkbox("")

    def describe(key: str) -> None:
        chosen = library.pack(key)
        spares = spare_count(chosen)
        all_cards.description = ngettext(
            "Ajouter {n} carte de réserve aux piles de trois",
            "Ajouter les {n} cartes de réserve aux piles de trois",
            spares,
        ).format(n=spares)
        widgets.show(all_cards, spares > 0)
        edition, official = standing(library, key)
        said = list(filter(None, ["" if official else edition, library.caveat(key), unexplained(chosen)]))
        widgets.set_html(notice, join(map(paragraph, said)))
        widgets.show(notice, bool(said))

    describe(pack.value)
    window.on_change(pack, describe)

    def download(key: str | None, name: str) -> None:
        chosen, on_paper = library.pack(pack.value), [library.board(each) for each in board.value]
        refresher = library.editions.refresher_address(chosen.id)
        task = partial(kit.download, key, chosen, on_paper, all_cards.value, refresher)
        window.prepare_download(name, task, _("Mise en page…"))

    def tile(key: str, document: kit.Document) -> Widget:
        fetch = window.button(
            f"{document.title} (PDF)", partial(download, key, document.file_name), "rd-small"
        )
        words = widgets.column(
            widgets.row(fetch), widgets.html(document.advice, "rd-muted"), classes="rd-grow"
        )
        return widgets.row(
            widgets.html(classes=f"rd-print-icon rd-print-{key}"), words, classes="rd-sheet rd-top"
        )

    title = Markup("<h2>{}</h2><p class='rd-muted'>{}</p>").format(
        _("Le kit à imprimer"), _("Le livret que chacun emporte, et tout le jeu pour une salle sans écran.")
    )
    everything = window.button(
        _("Télécharger tout le kit"), partial(download, None, _("kit-a-imprimer.zip")), "rd-main"
    )
    tiles = (tile(key, document) for key, document in kit.documents().items())
    return widgets.column(
        widgets.html(title),
        widgets.row(pack, board, everything),
        all_cards,
        *(widgets.html(text, "rd-problem") for text in missing),
        notice,
        widgets.row(*tiles, classes="rd-print-tiles"),
        talk_row(window, pack),
        address_row(window, pack),
    )
