"""« Remontées »: every field note in one list, and the form that gives one its follow-up."""

from datetime import date, datetime
from functools import partial

from ipywidgets import Box, Widget
from markupsafe import Markup

from reglesdor.content.statement import read_role
from reglesdor.errors import UserError
from reglesdor.i18n import N_, _, formatting, labels
from reglesdor.results.note_list import Listed, list_notes
from reglesdor.sharing.folders import shared_folder
from reglesdor.store import follow_ups
from reglesdor.store.follow_ups import CLOSED, FollowUp, Status
from reglesdor.ui import widgets
from reglesdor.ui.background import sync_soon
from reglesdor.ui.field_notes import marked
from reglesdor.ui.markup import NOTHING, join, paragraph
from reglesdor.ui.window import Window

_PAGE = 25
_STATUSES = {
    Status.OPEN.value: N_("À traiter"),
    Status.IN_PROGRESS.value: N_("En cours"),
    Status.DONE.value: N_("Fait"),
    Status.DECLINED.value: N_("Sans suite"),
}


def build(window: Window) -> Widget:
    return _Screen(window).root


def _day(iso: str) -> str:
    return formatting.short_day(date.fromisoformat(iso)) if iso else ""


def _typed_day(text: str) -> date | None:
    try:
        return datetime.strptime(text.strip(), "%d/%m/%Y").date() if text.strip() else None
    except ValueError:
        message = _("L’échéance « {text} » n’est pas une date. Écrivez par exemple 31/03/2027.")
        raise UserError(message.format(text=text[:40])) from None


def _is_overdue(record: FollowUp) -> bool:
    return record.status not in CLOSED and "" < record.due < date.today().isoformat()


def _tag(text: str, classes: str = "") -> Markup:
    return Markup('<b class="rd-follow-tag {}">{}</b>').format(classes, text)


class _Screen:
    def __init__(self, window: Window) -> None:
        self._window, self._shown = window, _PAGE
        self._notes: list[Listed] = []
        self._records: dict[str, FollowUp] = {}
        self._told: dict[tuple[str, int], str] = {}
        self._edited = ""
        shared, role = shared_folder(window.store), read_role(window.folder)
        self._may_reply = not shared or bool(role and role.held)
        about = (
            _("Votre réponse ouvrira la prochaine séance du site : « Vous avez dit, nous avons fait ».")
            if self._may_reply
            else _("Le siège répond aux remontées. Sa réponse ouvrira la prochaine séance du site.")
        )
        self._counts, self._notice = widgets.html(_("Lecture des remontées…")), widgets.column()
        self._list = widgets.column(classes="rd-follow-list")
        heading = Markup("<h2>{}</h2>").format(_("Remontées terrain")) + paragraph(about, "rd-muted")
        self.root = widgets.column(
            widgets.html(heading), self._notice, self._counts, self._list, classes="rd-sheet rd-follow"
        )
        window.run(partial(list_notes, window.folder, shared), self._read, screen=self.root)

    def _read(self, found: tuple[list[Listed], str]) -> None:
        self._notes, unreached = found
        if unreached:
            text = _("Les remontées des autres ordinateurs manquent ici. Leur suivi est conservé.")
            widgets.replace(self._notice, [widgets.html(f"{unreached} {text}", "rd-note")])
        self._show()

    def _record(self, note_id: str) -> FollowUp:
        return self._records.get(note_id, FollowUp())

    def _rank(self, note: Listed) -> tuple[bool, bool, bool, int]:
        """Of the open ones the oldest comes first, and of the closed ones the newest."""
        record = self._record(note.note_id)
        if record.status in CLOSED:
            return True, True, True, -note.day.toordinal()
        return False, not note.urgent, not _is_overdue(record), note.day.toordinal()

    def _show(self, edited: str = "", more: int = 0) -> None:
        store = self._window.store
        self._edited, self._shown = edited, self._shown + more
        self._records, self._told = (
            follow_ups.current(store),
            follow_ups.told_days(follow_ups.every_post(store)),
        )
        # A record outlives its note, and may hold a name to take out.
        gone = follow_ups.own(store).keys() - {note.note_id for note in self._notes}
        text = _("Cette remontée a été retirée ou corrigée par son site, ou son fichier est absent.")
        notes = sorted(self._notes, key=self._rank)
        notes += [Listed(key, "", date.min, None, text, False) for key in sorted(gone)]
        notes.sort(key=lambda note: not self._record(note.note_id).doubts)
        lines = list(map(self._line, notes[: self._shown]))
        if len(notes) > self._shown:
            button = self._window.button(_("Voir la suite"), partial(self._show, more=_PAGE), "rd-quiet")
            lines += [] if edited else [button]
        widgets.replace(self._list, lines)
        widgets.set_html(self._counts, self._summary())

    def _summary(self) -> Markup:
        if not self._notes:
            return paragraph(_("Aucune remontée pour l’instant. Elles se notent à la fin d’une séance."))
        waiting = [note for note in self._notes if self._record(note.note_id).status not in CLOSED]
        text = _("Ouvertes : {open} sur {all} · Urgentes : {urgent} · En retard : {overdue}").format(
            open=len(waiting),
            all=len(self._notes),
            urgent=sum(note.urgent for note in waiting),
            overdue=sum(_is_overdue(self._record(note.note_id)) for note in waiting),
        )
        return Markup("<b>{}</b>").format(text)

    def _described(self, note: Listed) -> Markup:
        record = self._record(note.note_id)
        tags = [_tag(_("Urgent"), "rd-pressing")] if note.urgent and record.status not in CLOSED else []
        if _is_overdue(record):
            tags.append(_tag(_("En retard"), "rd-late"))
        tags.append(_tag(_(_STATUSES[record.status])))
        facts = [labels.site(note.site), formatting.short_day(note.day)] if note.day > date.min else []
        if note.rule:
            facts.append(_("Règle {number}").format(number=note.rule))
        head = Markup('<p class="rd-muted">{} {}</p>').format(join(tags), " · ".join(facts))
        said = head + paragraph(note.text, "rd-follow-said")
        return said if note.note_id == self._edited else said + self._followed(note.note_id, record)

    def _followed(self, note_id: str, record: FollowUp) -> Markup:
        words = record.doubts.split()
        facts: list[str] = [marked(record.responsible, words)] if record.responsible else []
        if record.due:
            facts.append(_("Échéance : {day}").format(day=_day(record.due)))
        if words:
            facts.append(_("Ce qui est surligné est peut-être un nom : la réponse attend votre relecture."))
        elif told := self._told.get((note_id, record.reply_revision)):
            facts.append(_("Réponse dite au site le {day}").format(day=_day(told)))
        elif record.reply:
            facts.append(_("Réponse à dire à la prochaine séance"))
        reply = Markup('<p class="rd-follow-reply">{}</p>').format(marked(record.reply, words))
        details = Markup('<p class="rd-muted">{}</p>').format(Markup(" · ").join(facts))
        return (reply if record.reply else NOTHING) + details

    def _line(self, note: Listed) -> Box:
        window, key = self._window, note.note_id
        text, record = widgets.html(self._described(note), "rd-grow"), self._record(key)
        if key == self._edited:
            return widgets.column(text, *self._form(key, record), classes="rd-follow-line rd-follow-form")
        buttons = []
        if record.doubts and not self._edited:
            buttons.append(
                window.button(_("Cela ne nomme personne"), partial(self._confirm, key), "rd-small")
            )
        if (self._may_reply or record.doubts) and not self._edited:  # another form would drop what is typed
            label = _("Modifier") if record.revision else _("Répondre")
            buttons.append(window.button(label, partial(self._show, key), "rd-small"))
        return widgets.row(text, *buttons, classes="rd-middle rd-follow-line")

    def _form(self, note_id: str, record: FollowUp) -> list[Widget]:
        status = widgets.dropdown(
            _("État"), [(_(label), key) for key, label in _STATUSES.items()], record.status
        )
        example = _("Chef d’atelier, exploitation…")
        who = widgets.text_field(
            _("Fonction responsable"), record.responsible, "rd-grow", placeholder=example
        )
        due = widgets.text_field(_("Échéance (jour/mois/année)"), _day(record.due))
        label = _("Réponse au site. Ne nommez personne : tous les dépôts peuvent la lire.")
        reply = widgets.text_area(label, record.reply, rows=2)

        def save() -> None:
            store = self._window.store
            if self._edited != note_id:  # the second of two clicks
                return
            if follow_ups.current(store).get(note_id, FollowUp()) != record:  # it could bring a name back
                self._show()
                raise UserError(_("Ce texte vient d’être modifié ailleurs."))
            typed = {"status": status.value, "responsible": who.value, "reply": reply.value}
            follow_ups.follow_up(store, note_id, due=_typed_day(due.value), **typed)
            self._saved()

        buttons = widgets.row(
            self._window.button(_("Enregistrer"), save, "rd-main"),
            self._window.button(_("Ne rien changer"), self._show),
        )
        return [widgets.row(who, due, status), reply, buttons]

    def _confirm(self, note_id: str) -> None:
        follow_ups.confirm(self._window.store, note_id)
        self._saved()

    def _saved(self) -> None:
        sync_soon(self._window)
        self._show()
        self._window.notify(_("Le suivi est enregistré."))
