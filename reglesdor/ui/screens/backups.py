"""The screens about the data itself: « Sauvegarder », « Restaurer », repair, and a doubtful clock."""

from collections.abc import Callable
from datetime import date
from functools import partial

from ipywidgets import Box, Widget
from markupsafe import Markup

from reglesdor.backup import bundle, repair, restoration
from reglesdor.i18n import _, formatting, ngettext
from reglesdor.people import retention
from reglesdor.store import backups
from reglesdor.ui import widgets
from reglesdor.ui.background import sync_soon
from reglesdor.ui.markup import join, paragraph, prose
from reglesdor.ui.screens.tabs import footer
from reglesdor.ui.window import Files, Window


def section(window: Window, restored: Callable[[], object]) -> Widget:
    outcome = widgets.column()

    def save() -> None:
        name = f"reglesdor-{date.today()}{bundle.SUFFIX}"
        window.prepare_download(name, partial(bundle.save, window.folder), _("Sauvegarde en cours…"))

    def show(report: restoration.Report) -> None:
        sync_soon(window)
        if outcome.comm:
            widgets.replace(outcome, [widgets.html(_report(report), "rd-restored")])
            restored()
        else:
            window.notify(_("La restauration est terminée."))

    def restore(name: str, data: bytes, take_over: bool) -> None:
        widgets.replace(outcome, [])
        task = partial(restoration.restore, window.folder, data, name, take_over=take_over)
        # It outlives the tab: stopped half way, it would leave games without their packs.
        window.run(task, show, screen=window.shell, key="restore", busy=_("Restauration en cours…"))

    def ask(files: Files) -> None:
        ((name, data),) = files
        bundle.Bundle(data, name)  # what is no backup is refused before any question
        question = _("Cet ordinateur remplace-t-il celui qui a fait cette sauvegarde ?")
        meaning = _(
            "Dans les deux cas, les parties et les contenus de la sauvegarde s’ajoutent aux vôtres. Avec "
            "« Oui », vous reprenez aussi les réglages de l’ancien ordinateur, ses dossiers partagés, ses "
            "fichiers déposés et, s’il l’avait, le rôle du siège."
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


def _report(report: restoration.Report) -> Markup:
    return join(
        Markup("<section role='status'><h3>{}</h3><ul>{}</ul></section>").format(
            title, join(Markup("<li>{}</li>").format(prose(line.removesuffix("."))) for line in lines)
        )
        for title, lines in report.sections
    )


_LOSSES_SHOWN = 8


def _text(title: str, *paragraphs: str) -> Widget:
    body = join(paragraph(each) for each in paragraphs if each)
    return widgets.html(Markup('<div role="alert"><h1>{}</h1>{}</div>').format(title, body))


def damage(window: Window, restart: Callable[[], object], carry_on: Callable[[], object] | None) -> Widget:
    """Without `carry_on`, the database does not open at all."""
    title = _("Le fichier des parties est endommagé")
    sheet = widgets.column(_text(title), classes="rd-sheet rd-stopped")

    def start() -> None:
        window.close_store()
        task, busy = partial(repair.repair, window.folder), _("Réparation en cours…")
        widgets.replace(sheet, [_text(title, busy)])
        done = partial(_repaired, window, sheet, restart)
        window.run(task, done, screen=sheet, failed=lambda why: ask(why, _("Réparer")))

    def ask(proposal: str, verb: str) -> None:
        kept = _("Le fichier endommagé sera gardé de côté. Vos contenus et vos plateaux ne sont pas touchés.")
        other = (_("Plus tard"), carry_on) if carry_on else (_("Réessayer"), restart)
        buttons = widgets.row(window.button(verb, start, "rd-main"), window.button(*other))
        widgets.replace(sheet, [_text(title, proposal, kept), buttons, footer(window)])

    def offer(backup: backups.Backup | None) -> None:
        if backup:
            proposal = _(
                "Le jeu peut repartir de la sauvegarde automatique du {moment}, et y ajouter les parties "
                "plus récentes qui sont intactes."
            ).format(moment=formatting.moment(backup.made).replace(" ", "\N{NO-BREAK SPACE}"))
        else:
            proposal = _(
                "Il n’y a pas de sauvegarde automatique utilisable. Le jeu peut repartir d’un fichier neuf, "
                "avec les parties qui sont intactes. Si vous avez une sauvegarde, restaurez-la "
                "ensuite dans « Parties »."
            )
        ask(proposal, _("Réparer"))

    search, busy = partial(repair.last_good, window.folder), _("Recherche d’une sauvegarde…")
    window.run(search, offer, screen=sheet, busy=busy, failed=lambda why: ask(why, _("Réparer")))
    return sheet


def _repaired(window: Window, sheet: Box, restart: Callable[[], object], done: repair.Repaired) -> None:
    lines = [
        ngettext("{n} partie est disponible.", "{n} parties sont disponibles.", done.games).format(
            n=done.games
        )
    ]
    if done.salvaged:
        message = ngettext(
            "{n} a été récupérée dans le fichier endommagé.",
            "{n} ont été récupérées dans le fichier endommagé.",
            done.salvaged,
        )
        lines.append(message.format(n=done.salvaged))
    shown, more = done.lost[:_LOSSES_SHOWN], len(done.lost[_LOSSES_SHOWN:])
    if more:
        shown.append(
            _("Et {n} autres : la liste entière est dans {name}.").format(n=more, name=repair.LOSSES)
        )
    kept = _("Le fichier endommagé est gardé dans le dossier de vos données, sous le nom {name}.")
    text = _text(
        _("Le jeu est réparé"),
        " ".join(lines),
        *(shown or [_("Rien n’est perdu.")]),
        kept.format(name=done.kept.name) if done.kept else "",
    )
    sheet.add_class("rd-mended")
    widgets.replace(sheet, [text, window.button(_("Continuer"), restart, "rd-main")])


def clock(window: Window, doubt: retention.Doubt, then: Callable[[], object]) -> Widget:
    def answer(action: Callable[[], object]) -> None:
        try:
            action()
        finally:
            then()

    keep, believe = (
        partial(each, window.store) for each in (retention.keep_misdated, retention.believe_clock)
    )
    if doubt.games:
        stake = ngettext(
            "Si cette date est juste, les noms d’une partie dépassent la durée de conservation. "
            "Leur effacement est définitif.",
            "Si cette date est juste, les noms de {n} parties dépassent la durée de conservation. "
            "Leur effacement est définitif.",
            doubt.games,
        ).format(n=doubt.games)
        buttons = widgets.row(
            window.button(_("Ne rien effacer"), partial(answer, keep), "rd-main"),
            window.button(_("La date est juste : effacer ces noms"), partial(answer, believe), "rd-danger"),
        )
    else:
        stake = _("Les parties que vous jouerez porteront la date de l’ordinateur.")
        buttons = widgets.row(
            window.button(_("Elle est fausse : continuer quand même"), then),
            window.button(_("La date est juste"), partial(answer, believe)),
        )
    advice = _("Si l’horloge de l’ordinateur est fausse, faites-la corriger.")
    text = _text(_("Cette date est-elle juste ?"), doubt.reason, stake, advice)
    return widgets.column(text, buttons, classes="rd-sheet rd-stopped rd-asking")
