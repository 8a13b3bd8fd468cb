"""Notes and team names that may name somebody, with the words in doubt marked, for the trainer to settle."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from ipywidgets import Box, Widget
from markupsafe import Markup

from reglesdor.attendance.mentions import Mention
from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.session import Session
from reglesdor.store import doubts, notes
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, prose
from reglesdor.ui.window import Window

_SHOWN = 10


def marked(text: str, words: Collection[str]) -> Markup:
    pieces = doubts.pieces(prose(text), words)
    return join(Markup("<mark>{}</mark>").format(piece) if doubtful else piece for piece, doubtful in pieces)


def waiting_notes(window: Window) -> list[Mention]:
    waiting = notes.waiting(window.store)
    return [Mention(note.session, note.text, frozenset(note.doubts.split()), note.id) for note in waiting]


class Review:
    """`find` gives what is left to look at, and is asked again after each answer, before `settled`."""

    def __init__(
        self, window: Window, find: Callable[[], Sequence[Mention]], settled: Callable[[], object]
    ) -> None:
        self._window, self._find, self._settled = window, find, settled
        self._kept: set[Mention] = set()
        self.widget = widgets.column(classes="rd-doubts")
        self.left: list[Mention] = []
        self._show()

    def _show(self) -> None:
        self.left = [each for each in self._find() if each not in self._kept]
        lines = list(map(self._line, self.left[:_SHOWN]))
        if more := self.left[_SHOWN:]:
            lines.append(widgets.html(_("Encore à voir ensuite : {n}").format(n=len(more)), "rd-muted"))
        widgets.replace(self.widget, lines)

    def _line(self, mention: Mention) -> Widget:
        window, line = self._window, widgets.row(classes="rd-middle rd-doubt")
        kind = _("Remontée terrain") if mention.note else _("Nom d’équipe")
        text = Markup("<p>{}</p><p class='rd-muted'>{} · {}</p>").format(
            marked(mention.text, mention.words), kind, window.store.describe(mention.session)
        )
        line.children = (
            widgets.html(text, "rd-grow"),
            window.button(_("Corriger"), partial(self._edit, line, mention), "rd-small"),
            window.button(_("Cela ne nomme personne"), partial(self._keep, mention), "rd-small"),
        )
        return line

    def _edit(self, line: Box, mention: Mention) -> None:
        window = self._window
        if mention.note:
            field = widgets.text_area(_("Remontée terrain"), mention.text, "rd-grow", rows=2)
        else:
            field = widgets.text_field(_("Nom d’équipe"), mention.text, "rd-grow")
        buttons = [
            window.button(_("Enregistrer"), lambda: self._correct(mention, field.value), "rd-small rd-main"),
            window.button(_("Ne rien changer"), self._show, "rd-small"),
        ]
        if mention.note:
            question, delete = (
                _("Supprimer cette remontée ? C’est définitif."),
                partial(self._delete, mention),
            )
            ask = partial(window.confirm, question, _("Oui, supprimer"), delete)
            buttons.append(window.button(_("Supprimer"), ask, "rd-small rd-danger"))
        widgets.replace(line, [field, *buttons])

    def _correct(self, mention: Mention, text: str) -> None:
        session = self._session(mention)
        if mention.note:
            session.correct_note(mention.note, text)
        else:
            session.correct(
                teams=[text if n == mention.seat else name for n, name in enumerate(session.teams)]
            )
        self._done()

    def _delete(self, mention: Mention) -> None:
        self._session(mention).delete_note(mention.note)
        self._done()

    def _keep(self, mention: Mention) -> None:
        self._session(mention)
        if mention.note:
            notes.confirm(self._window.store, mention.session, mention.note, mention.words)
        self._kept.add(mention)
        self._done()

    def _session(self, mention: Mention) -> Session:
        if mention not in self._find():  # saving could bring an erased name back
            self._done()
            raise UserError(_("Ce texte vient d’être modifié ailleurs."))
        return Session.open(self._window.store, mention.session)

    def _done(self) -> None:
        self._show()
        self._settled()
