"""« Sauvegarder » and « Restaurer », above the list of games."""

from collections.abc import Callable
from datetime import date
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.backup import automatic, bundle, restoring
from reglesdor.i18n import _, formatting
from reglesdor.store import backups
from reglesdor.ui import widgets
from reglesdor.ui.markup import join
from reglesdor.ui.window import Files, Window


def section(window: Window, restored: Callable[[], object]) -> Widget:
    outcome, last = widgets.column(), automatic.latest(window.folder)

    def save() -> None:
        name = f"reglesdor-{date.today()}{bundle.SUFFIX}"
        window.prepare_download(name, partial(bundle.save, window.folder), _("Sauvegarde en cours…"))

    def show(report: restoring.Report) -> None:
        if outcome.comm:
            widgets.replace(outcome, [widgets.html(_report(report), "rd-restored")])
            restored()
        else:
            window.notify(_("La restauration est terminée."))

    def run(task: Callable[[], restoring.Report]) -> None:
        # It outlives the tab: stopped half way, it would leave games without their packs.
        window.run(task, show, screen=window.shell, key="restore", busy=_("Restauration en cours…"))

    def received(files: Files) -> None:
        ((name, data),) = files
        run(partial(restoring.restore, window.folder, data, name))

    words = _(
        "Un seul fichier pour vos parties, contenus, plateaux et réglages. Il contient les noms saisis."
    )
    status = _("Dernière sauvegarde automatique sur cet ordinateur : {moment}.")
    text = Markup("<p>{}</p><p class='rd-muted'>{}</p>").format(
        words, status.format(moment=formatting.moment(last.made)) if last else ""
    )
    actions = [
        window.button(_("Sauvegarder"), save),
        window.upload(_("Restaurer"), received, max_bytes=bundle.MAX_BYTES),
    ]
    if lost := backups.with_lost_games(window.store.database.path):
        recover = partial(run, partial(restoring.restore_automatic, window.folder, lost[0]))
        actions.append(window.button(_("Retrouver mes parties"), recover, "rd-main"))
    line = widgets.row(widgets.html(text, "rd-grow"), *actions, classes="rd-middle")
    return widgets.column(line, outcome, classes="rd-sheet rd-saving")


def _report(report: restoring.Report) -> Markup:
    parts = (
        (_("Ajouté"), report.added or [_("Rien de nouveau.")]),
        (_("Non repris"), report.left),
    )
    return join(
        Markup("<section role='status'><h3>{}</h3><ul>{}</ul></section>").format(
            title, join(Markup("<li>{}</li>").format(line.removesuffix(".")) for line in lines)
        )
        for title, lines in parts
        if lines
    )
