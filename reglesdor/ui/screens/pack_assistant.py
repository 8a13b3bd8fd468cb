"""« Préparer avec un assistant »: a request to copy, then its answer to paste and to review."""

from collections.abc import Callable
from functools import partial

import anywidget
import traitlets
from markupsafe import Markup

from reglesdor.content import limits
from reglesdor.content.assistant import ANSWER, read_answer, request
from reglesdor.content.editing import Editing, with_cards
from reglesdor.errors import UserError
from reglesdor.game import Card
from reglesdor.i18n import _, ngettext
from reglesdor.ui import assets, widgets
from reglesdor.ui.markup import join
from reglesdor.ui.screens.pack_page import Page, heading
from reglesdor.ui.table_review import Review


class _CopyButton(anywidget.AnyWidget):
    _esm = assets.script("static/copy_button.js")
    options = traitlets.Dict().tag(sync=True)


class Assistant:
    def __init__(self, page: Page, editing: Editing, back: Callable[[], None]) -> None:
        """`back` opens the editor again."""
        self._page, self._window, self._editing, self._back = page, page.window, editing, back
        self._pasted = ""
        self._ask()

    def _ask(self) -> None:
        window, text = self._window, request(self._editing.pack)
        words = {
            "label": _("Copier la demande"),
            "text": text,
            "done": _("Demande copiée."),
            "refused": _("Le navigateur refuse : sélectionnez le texte ci-dessus, puis Ctrl+C."),
        }
        answer = widgets.text_area(
            _("2. Collez ici le tableau qu’il vous rend"),
            self._pasted,
            rows=13,
            placeholder=_(
                "Chaque carte sera marquée « à relire » : elle ne sera pas jouée avant votre accord."
            ),
        )
        asking = widgets.column(
            widgets.text_area(_("1. Donnez cette demande à l’assistant"), text, rows=13),
            widgets.make(_CopyButton, "rd-copy", options=words),
            classes="rd-grow",
        )
        read = window.button(_("Lire la réponse"), lambda: self._review(answer.value), "rd-main")
        remark = _(
            "Le jeu n’envoie rien. La demande contient vos règles : "
            "ne la donnez qu’à un assistant que votre entreprise autorise."
        )
        back = window.button(_("Retour aux cartes"), self._back)
        self._page.show(
            widgets.row(heading(_("Préparer avec un assistant"), remark), back, classes="rd-middle"),
            widgets.row(
                asking,
                widgets.column(answer, widgets.row(read), classes="rd-grow"),
                classes="rd-sheet rd-top rd-assistant",
            ),
        )

    def _review(self, text: str) -> None:
        if not text.strip():
            raise UserError(_("Collez d’abord la réponse de l’assistant."))
        if len(text) > limits.BOOKLET:
            raise UserError(_("Cette réponse est trop longue : collez-la en plusieurs fois."))
        self._pasted, name = text, _("Réponse collée")

        def read() -> None:
            rows, piles = read_answer(text, name, self._editing.pack, review.choices)
            count = len(rows.records)
            label = ngettext("Ajouter {n} carte à relire", "Ajouter {n} cartes à relire", count).format(
                n=count
            )
            obstacle = "" if count else _("Aucune ligne n’est retenue.")
            add = partial(self._add, piles)
            review.show(rows.layouts, rows.tally, label, add, details=_as_read(piles), obstacle=obstacle)

        review = Review(
            self._window, ANSWER, name, read, [self._window.button(_("Corriger le texte"), self._ask)]
        )
        read()
        self._page.show(review.widget)

    def _add(self, piles: list[list[Card]]) -> None:
        self._editing.pack = with_cards(self._editing.pack, piles)
        self._editing.save()
        self._back()


def _as_read(piles: list[list[Card]]) -> Markup:
    row = Markup("<tr><td>{}</td><td>{}</td><td><b>{}</b></td></tr>")
    rows = join(row.format(n, card.question, card.answer) for n, pile in enumerate(piles, 1) for card in pile)
    head = join(
        Markup("<th>{}</th>").format(each) for each in (_("Règle"), _("Question"), _("Bonne réponse"))
    )
    return Markup('<table class="rd-table"><tr>{}</tr>{}</table>').format(head, rows) if rows else Markup()
