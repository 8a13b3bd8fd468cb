"""« Remontée terrain »: what people say about a rule, and the words of it that may name somebody."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from ipywidgets import Box, Widget
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.people.mentions import Mention
from reglesdor.session import MAX_NOTE, Session
from reglesdor.store import Note, Setting, Store, StoreError, doubts, draft, notes
from reglesdor.text import tidy
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, paragraph, prose, token
from reglesdor.ui.window import Window

_SHOWN = 10
_NO_RULE = 0  # in the menu, where None would be no choice at all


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


DRAWN_SECONDS = 0.2  # a field that is not on the page yet cannot take the focus


def _unsaved(store: Store, session_id: str) -> dict[str, Any]:
    typed = draft.read(store, Setting.NOTE_DRAFT)
    return typed if typed.get("session") == session_id else {}


def reopen_after_reload(window: Window, box: Box, session_id: str) -> None:
    if window.recall("note") == session_id and (typed := _unsaved(window.store, session_id)):
        open_over_game(window, box, session_id, typed["opened_on"])


def open_over_game(window: Window, box: Box, session_id: str, rule: int | None) -> None:
    """While `box` holds the sheet, it covers the game and has the keyboard."""

    def close() -> None:
        window.remember(note=None)
        widgets.replace(box, [])

    window.remember(note=session_id)
    sheet = FieldNotes(window, Session.open(window.store, session_id), close, rule)
    widgets.replace(box, [widgets.column(sheet.widget, classes="rd-over-game")])


class FieldNotes:
    """One game's notes, under the form that adds or corrects one. Closing saves what is in the form."""

    def __init__(
        self, window: Window, session: Session, on_close: Callable[[], object], rule: int | None = None
    ) -> None:
        self._window, self._session, self._on_close = window, session, on_close
        self._corrected: Note | None = None
        session.refresh()
        self._opened_on = rule or _NO_RULE
        options = [(_("Aucune règle en particulier"), _NO_RULE)]
        for each in session.game.pack.rules:
            label = _("Règle {number}").format(number=each.number)
            seen = each.number == rule or session.game.explained(each.number)  # a title gives answers away
            options.append((f"{label} · {each.title}" if seen else label, each.number))
        self._rule = widgets.dropdown(_("À propos de"), options, rule)
        example = _("Un carrefour dangereux, un presque-accident, une consigne difficile à tenir…")
        self._text = widgets.text_area("", rows=3, placeholder=example)
        self._urgent = widgets.checkbox(_("Urgent : à traiter en premier"))
        self._save = window.button("", self._store, "rd-main")
        self._cancel = window.button(_("Ne rien changer"), partial(self._edit, None))
        self._list = widgets.column()
        reminder = Markup("<b>{}</b> {}").format(
            _("Ne nommez personne."),
            prose(_("Notez le lieu et les faits, pas qui a parlé : ce texte part avec les résultats.")),
        )
        reminder += Markup("<br><b>{}</b> {}").format(
            _("Un danger se signale tout de suite au responsable."),
            _("Ce formulaire n’est pas un canal d’alerte."),
        )
        self.widget = widgets.column(
            widgets.row(
                widgets.html(Markup("<h2>{}</h2>").format(_("Remontée terrain")), "rd-grow"),
                window.button(_("Fermer"), self._close, "rd-close"),
                classes="rd-middle",
            ),
            widgets.html(reminder, "rd-note"),
            self._rule,
            self._text,
            widgets.row(self._save, self._cancel, self._urgent, classes="rd-middle"),
            self._list,
            classes="rd-sheet rd-field-notes",
        )
        self._restore()
        for field in (self._rule, self._text, self._urgent):
            window.on_change(field, lambda _value: self._keep_draft())
        window.on_change(self._text, lambda _text: self._count())

    def _restore(self) -> None:
        """What was typed before a reload, unless it corrects a note that has changed since."""
        typed = _unsaved(self._window.store, self._session.id)
        corrected = Note(*typed["corrected"]) if typed.get("corrected") else None
        if typed and corrected in (None, *self._session.notes):
            self._edit(corrected)
            self._rule.value, self._text.value = typed["rule"], typed["text"]
            self._urgent.value = typed.get("urgent", False)
            self._count()
        else:
            self._edit(None)

    def _keep_draft(self) -> None:
        store, session_id = self._window.store, self._session.id
        typed = {"rule": self._rule.value, "text": self._text.value, "corrected": self._corrected}
        typed["urgent"] = self._urgent.value
        with suppress(StoreError):  # saving the note will say what is wrong
            if tidy(self._text.value):
                about = {"session": session_id, "opened_on": self._opened_on}
                draft.save(store, typed | about, Setting.NOTE_DRAFT)
            elif _unsaved(store, session_id):
                draft.drop(store, Setting.NOTE_DRAFT)

    def _count(self) -> None:
        length = len(tidy(self._text.value))
        label = _("Ce qui a été dit ({n} caractères sur {limit})")
        self._text.description = label.format(n=length, limit=MAX_NOTE)
        widgets.set_class(self._text, "rd-too-long", length > MAX_NOTE)

    def _edit(self, note: Note | None) -> None:
        self._corrected = note
        self._text.value = note.text if note else ""
        self._rule.value = (note.rule or _NO_RULE) if note else self._opened_on
        self._urgent.value = note is not None and self._is_urgent(note)
        self._save.description = _("Enregistrer la correction") if note else _("Enregistrer la remontée")
        widgets.show(self._cancel, note is not None)
        self._count()
        self._show_list()
        self._window.later(DRAWN_SECONDS, lambda: self._text.comm and self._text.focus())

    def _is_urgent(self, note: Note) -> bool:
        return any(row.urgent for row in self._session.record.note_rows if row.id == note.id)

    def _show_list(self) -> None:
        widgets.replace(self._list, [self._line(note) for note in reversed(self._session.notes)])

    def _line(self, note: Note) -> Widget:
        question = _("Supprimer cette remontée ? C’est définitif.")
        delete = partial(self._window.confirm, question, _("Oui, supprimer"), partial(self._delete, note))
        words = self._session.record.doubts.get(note.id, ())
        text, confirm = marked(note.text, words), []
        if self._is_urgent(note):
            text = Markup('<b class="rd-follow-tag rd-pressing">{}</b>').format(_("Urgent")) + text
        if words:
            text += paragraph(
                _("Ce qui est surligné est peut-être un nom : la remontée attend votre relecture."),
                "rd-muted",
            )
            confirm = [
                self._window.button(_("Cela ne nomme personne"), partial(self._confirm, note), "rd-small")
            ]
        subject = token(self._session.game.pack.rule(note.rule)) if note.rule else ""
        return widgets.row(
            widgets.html(subject, "rd-note-rule"),
            widgets.html(text, "rd-grow"),
            *confirm,
            self._window.button(_("Corriger"), partial(self._correct, note.id), "rd-small"),
            self._window.button(_("Supprimer"), delete, "rd-small rd-danger"),
            classes=f"rd-middle rd-field-note {'rd-being-corrected' if note == self._corrected else ''}",
        )

    def _confirm(self, note: Note) -> None:
        self._session.confirm_note(note.id)
        self._show_list()

    def _store(self) -> None:
        self._session.refresh()
        rule = self._rule.value or None
        if self._corrected is None:
            added = self._session.add_note(rule, self._text.value)
            self._mark(added)
        elif self._corrected in self._session.notes:
            self._session.correct_note(self._corrected.id, self._text.value, rule=rule)
            self._mark(self._corrected)
        else:  # saving could bring an erased name back
            self._edit(None)
            raise UserError(_("Cette remontée vient d’être modifiée ailleurs. Refaites votre correction."))
        self._edit(None)

    def _mark(self, note: Note) -> None:
        notes.mark_urgent(self._window.store, self._session.id, note.id, self._urgent.value)
        self._session.refresh()

    def _store_what_is_typed(self) -> None:
        if tidy(self._text.value):
            self._store()

    def _correct(self, note_id: str) -> None:
        self._store_what_is_typed()
        self._edit(next((note for note in self._session.notes if note.id == note_id), None))

    def _delete(self, note: Note) -> None:
        self._session.delete_note(note.id)
        if self._corrected and self._corrected.id == note.id:
            self._edit(None)
        else:
            self._show_list()

    def _close(self) -> None:
        if tidy(self._text.value):
            waiting = len(self._session.waiting_notes)
            self._store()
            if len(self._session.waiting_notes) > waiting:  # she sees why, and can settle it at once
                return
            self._window.notify(_("La remontée est enregistrée."))
        self._on_close()
