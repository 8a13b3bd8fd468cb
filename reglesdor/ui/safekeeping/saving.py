"""« Sauvegarder » and « Restaurer », above the list of games."""

from collections.abc import Callable
from datetime import date
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.backup import bundle, restoring
from reglesdor.i18n import _, formatting
from reglesdor.store import backups
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, paragraph, prose
from reglesdor.ui.syncing import sync_soon
from reglesdor.ui.window import Files, Window


def section(window: Window, restored: Callable[[], object]) -> Widget:
    outcome = widgets.column()

    def save() -> None:
        name = f"reglesdor-{date.today()}{bundle.SUFFIX}"
        window.prepare_download(name, partial(bundle.save, window.folder), _("Sauvegarde en cours…"))

    def show(report: restoring.Report) -> None:
        sync_soon(window)
        if outcome.comm:
            widgets.replace(outcome, [widgets.html(_report(report), "rd-restored")])
            restored()
        else:
            window.notify(_("La restauration est terminée."))

    def restore(name: str, data: bytes, take_over: bool) -> None:
        widgets.replace(outcome, [])
        task = partial(restoring.restore, window.folder, data, name, take_over=take_over)
        # It outlives the tab: stopped half way, it would leave games without their packs.
        window.run(task, show, screen=window.shell, key="restore", busy=_("Restauration en cours…"))

    def ask(files: Files) -> None:
        ((name, data),) = files
        bundle.Bundle(data, name)  # what is no backup is refused before any question
        question = _("Cet ordinateur remplace-t-il celui qui a fait cette sauvegarde ?")
        meaning = _(
            "Dans les deux cas, ses parties et ses contenus s’ajoutent aux vôtres. S’il le remplace, il "
            "reprend aussi ses réglages, ses dossiers partagés, les fichiers qu’il y a déposés et, s’il "
            "l’avait, le rôle du siège."
        )
        text = (
            Markup("<h3>{}</h3>").format(prose(question)) + paragraph(name, "rd-muted") + paragraph(meaning)
        )
        answers = widgets.row(
            window.button(_("Oui, il le remplace"), partial(restore, name, data, True)),
            window.button(_("Non, l’autre reste en service"), partial(restore, name, data, False)),
            window.button(_("Ne rien restaurer"), partial(widgets.replace, outcome, []), "rd-quiet"),
        )
        widgets.replace(outcome, [widgets.column(widgets.html(text), answers, classes="rd-take-over")])

    words = _(
        "Un seul fichier pour vos parties, contenus, plateaux et réglages. Il contient les noms saisis."
    )
    text = paragraph(words)
    for last in backups.dated(window.folder)[:1]:
        status = _("Dernière sauvegarde automatique sur cet ordinateur : {moment}.")
        text += paragraph(status.format(moment=formatting.moment(last.made)), "rd-muted")
    line = widgets.row(
        widgets.html(text, "rd-grow"),
        window.button(_("Sauvegarder"), save),
        window.upload(_("Restaurer"), ask, max_bytes=bundle.MAX_BYTES),
        classes="rd-middle",
    )
    return widgets.column(line, outcome, classes="rd-sheet rd-saving")


def _report(report: restoring.Report) -> Markup:
    return join(
        Markup("<section role='status'><h3>{}</h3><ul>{}</ul></section>").format(
            title, join(Markup("<li>{}</li>").format(line.removesuffix(".")) for line in lines)
        )
        for title, lines in report.sections
    )
