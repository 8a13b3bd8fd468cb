"""What has been put in the shared folder, and what is waiting. Nothing, if no folder is chosen."""

from datetime import datetime

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.i18n import _, formatting, ngettext
from reglesdor.sync.folders import shared_folder
from reglesdor.sync.status import FolderStatus, status
from reglesdor.ui import doubtful_words, widgets
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.syncing import syncing
from reglesdor.ui.window import Window

_LISTED = 3


def section(window: Window) -> Widget:
    job, text, notes = syncing(window), widgets.html(classes="rd-grow"), widgets.column()
    button = window.button(_("Déposer maintenant"), lambda: None if job.running else job.soon())
    box = widgets.column(widgets.row(text, button, classes="rd-middle"), notes, classes="rd-sheet rd-sending")
    notice, review = widgets.html(classes="rd-grow"), widgets.column()

    def open_review() -> None:
        found = doubtful_words.Review(window, lambda: doubtful_words.waiting_notes(window), show)
        widgets.replace(review, [found.widget])
        widgets.show(read, False)

    def show() -> None:
        try:
            folders = status(window.store)
            waiting = len(doubtful_words.waiting_notes(window)) if shared_folder(window.store) else 0
        except UserError as error:
            widgets.set_html(text, str(error))
            return
        widgets.set_html(text, join(_lines(each, job.running) for each in folders.values()))
        widgets.set_html(notice, _waiting_notes(waiting))
        button.description = _("Copie en cours…") if job.running else _("Déposer maintenant")
        button.disabled = job.running
        widgets.show(notes, bool(waiting))
        widgets.show(box, bool(folders))
        if not waiting:
            widgets.show(read, True)

    read = window.button(_("Relire"), open_review, "rd-small")
    notes.children = widgets.row(notice, read, classes="rd-middle"), review
    show()
    job.watch(box, show)
    return box


def _waiting_notes(count: int) -> Markup:
    message = ngettext(
        "{n} remontée attend votre relecture : un de ses mots est peut-être le nom de quelqu’un.",
        "{n} remontées attendent votre relecture : un de leurs mots est peut-être le nom de quelqu’un.",
        count,
    )
    return Markup("<section class='rd-waiting'>{}</section>").format(paragraph(message.format(n=count)))


def _lines(folder: FolderStatus, running: bool) -> Markup:
    why = folder.problems[:_LISTED]
    if folder.problems[_LISTED:]:
        why.append("…")
    if folder.is_behind and why:
        why.append(_("Rien n’est perdu : le jeu réessaiera tout seul."))
    elif folder.is_behind and not running:
        why.append(_("Le jeu s’en charge tout seul, dès qu’aucune partie n’est en cours."))
    when = ""
    if folder.tried:
        words = _("Dernier essai le {moment}") if folder.problems else _("Vérifié le {moment}")
        when = words.format(moment=formatting.moment(datetime.fromtimestamp(folder.tried)))
    details = [Markup("<p>{}</p>").format(" ".join(why))] if why else []
    if folder.problems:
        details.append(Markup("<p class='rd-muted'>{}</p>").format(folder.folder))
    state = "rd-waiting" if folder.is_behind or folder.problems else "rd-sent"
    return Markup(
        "<section class='{}' role='status'><p><b>{}</b> {} <span class='rd-muted'>{}</span></p>{}</section>"
    ).format(state, folder.title, folder.counts, when, join(details))
