"""What has been put in the shared folder, and what is waiting. Nothing, if no folder is chosen."""

from datetime import datetime

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.i18n import _, formatting, ngettext
from reglesdor.sync.status import RESULTS, FolderStatus, status
from reglesdor.ui import widgets
from reglesdor.ui.markup import join
from reglesdor.ui.syncing import syncing
from reglesdor.ui.window import Window

_LISTED = 3


def section(window: Window) -> Widget:
    job, text = syncing(window), widgets.html(classes="rd-grow")
    button = window.button(_("Déposer maintenant"), lambda: None if job.running else job.soon())
    box = widgets.row(text, button, classes="rd-sheet rd-middle rd-sending")

    def show() -> None:
        try:
            folders = status(window.store)
        except UserError as error:
            widgets.set_html(text, str(error))
            return
        widgets.set_html(text, join(_lines(part, each, job.running) for part, each in folders.items()))
        button.description = _("Copie en cours…") if job.running else _("Déposer maintenant")
        button.disabled = job.running
        widgets.show(box, bool(folders))

    show()
    job.watch(box, show)
    return box


def _lines(part: str, folder: FolderStatus, running: bool) -> Markup:
    waits = bool(folder.waiting or folder.editions_waiting)
    why = folder.problems[:_LISTED] + ["…"] * (len(folder.problems) > _LISTED)
    if waits and why:
        why.append(_("Rien n’est perdu : le jeu réessaiera tout seul."))
    elif waits and not running:
        why.append(_("Le jeu s’en charge tout seul, dès qu’aucune partie n’est en cours."))
    when = ""
    if folder.tried:
        words = _("Dernier essai le {moment}") if folder.problems else _("Vérifié le {moment}")
        when = words.format(moment=formatting.moment(datetime.fromtimestamp(folder.tried)))
    details = [Markup("<p>{}</p>").format(" ".join(why))] if why else []
    if folder.problems:
        details.append(Markup("<p class='rd-muted'>{}</p>").format(folder.folder))
    return Markup(
        "<section class='{}' role='status'><p><b>{}</b> {} <span class='rd-muted'>{}</span></p>{}</section>"
    ).format(
        "rd-waiting" if waits or folder.problems else "rd-sent",
        _("Dossier partagé :") if part == RESULTS else _("Dossier des présences :"),
        _counts(part, folder),
        when,
        join(details),
    )


def _counts(part: str, folder: FolderStatus) -> str:
    if part == RESULTS:
        sent = ngettext("{n} partie déposée", "{n} parties déposées", folder.sent)
        waiting = ngettext("{n} partie en attente", "{n} parties en attente", folder.waiting)
    else:
        sent = ngettext("{n} liste de noms déposée", "{n} listes de noms déposées", folder.sent)
        waiting = ngettext("{n} liste en attente", "{n} listes en attente", folder.waiting)
    editions = ngettext("{n} édition en attente", "{n} éditions en attente", folder.editions_waiting)
    counts = (sent, folder.sent), (waiting, folder.waiting), (editions, folder.editions_waiting)
    said = [words.format(n=n) for words, n in counts if n]
    if not folder.waiting and not folder.editions_waiting:
        said.append(_("rien en attente"))
    return ", ".join(said) + "."
