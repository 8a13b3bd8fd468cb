"""« Parties »: this laptop's sessions, to reopen, correct or export, and what was sent of them."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from ipywidgets import Box, Widget
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.game import Kind, Talk
from reglesdor.i18n import _, formatting, labels, ngettext
from reglesdor.session import Session
from reglesdor.sharing.folders import shared_folder
from reglesdor.sharing.status import FolderStatus, status
from reglesdor.store import DamagedGame, draft
from reglesdor.ui import exports, field_notes, widgets
from reglesdor.ui.background import sync_soon, syncing
from reglesdor.ui.field_notes import FieldNotes
from reglesdor.ui.markup import join, paragraph, pawn
from reglesdor.ui.play.views import story
from reglesdor.ui.screens import backups
from reglesdor.ui.screens.attendance import open_names
from reglesdor.ui.screens.setup_fields import name_field, site_field
from reglesdor.ui.window import Window

_LISTED = 3


def _sending(window: Window) -> Widget:
    job, text, notes = syncing(window), widgets.html(classes="rd-grow"), widgets.column()
    button = window.button(_("Déposer maintenant"), lambda: None if job.running else job.soon())
    box = widgets.column(widgets.row(text, button, classes="rd-middle"), notes, classes="rd-sheet rd-sending")
    notice, review = widgets.html(classes="rd-grow"), widgets.column()

    opened: field_notes.Review | None = None

    def settled() -> None:
        sync_soon(window)
        show()

    def open_review() -> None:
        nonlocal opened
        opened = field_notes.Review(window, lambda: field_notes.waiting_notes(window), settled)
        widgets.replace(review, [opened.widget])
        widgets.show(read, False)

    def show() -> None:
        try:
            folders = status(window.store)
            waiting = len(field_notes.waiting_notes(window)) if shared_folder(window.store) else 0
        except UserError as error:
            widgets.set_html(text, str(error))
            return
        widgets.set_html(text, join(_folder_lines(each, job.running) for each in folders.values()))
        widgets.set_html(notice, _waiting_notes(waiting))
        button.description = _("Copie en cours…") if job.running else _("Déposer maintenant")
        button.disabled = job.running
        widgets.show(notes, bool(waiting))
        widgets.show(box, bool(folders))
        widgets.show(read, opened is None or waiting != len(opened.left))

    read = window.button(_("Relire"), open_review, "rd-small")
    notes.children = widgets.row(notice, read, classes="rd-middle"), review
    show()
    job.watch(box, show)
    return box


def _waiting_notes(count: int) -> Markup:
    message = ngettext(
        "{n} remontée attend votre relecture pour être déposée : elle nomme peut-être quelqu’un.",
        "{n} remontées attendent votre relecture pour être déposées : elles nomment peut-être quelqu’un.",
        count,
    )
    return Markup("<section class='rd-waiting'>{}</section>").format(paragraph(message.format(n=count)))


def _folder_lines(folder: FolderStatus, running: bool) -> Markup:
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


_PAGE = 10


def _games(window: Window) -> Widget:
    games = widgets.column(classes="rd-games")

    def turn_to(offset: int) -> None:
        ids = window.store.session_ids(limit=_PAGE + 1, offset=offset, set_aside=True)
        pages = [
            window.button(label, partial(turn_to, target), "rd-small")
            for label, target, exists in (
                (_("Plus récentes"), offset - _PAGE, offset > 0),
                (_("Plus anciennes"), offset + _PAGE, len(ids) > _PAGE),
            )
            if exists
        ]
        widgets.replace(games, [*(_line(window, each) for each in ids[:_PAGE]), widgets.row(*pages)])

    title = widgets.html(Markup("<h2>{}</h2>").format(_("Les parties de cet ordinateur")), "rd-grow")
    cardboard = window.button(_("Noter une séance"), partial(_open_cardboard, window, None))
    if not window.store.session_ids(limit=1, set_aside=True):
        empty = widgets.html(_("Aucune partie pour l’instant."), "rd-sheet")
        return widgets.column(widgets.row(title, cardboard, classes="rd-middle"), empty, games)
    turn_to(0)
    emphasis = "" if shared_folder(window.store) else "rd-main"  # or else results leave by themselves
    excel = window.button(_("Exporter tout (Excel)"), partial(exports.download, window, "xlsx"), emphasis)
    csv = window.button(_("Tout en CSV"), partial(exports.download, window, "csv"), "rd-small")
    other_formats = window.folded(_("Autre format d’export"), widgets.row(csv))
    return widgets.column(widgets.row(title, cardboard, excel, classes="rd-middle"), games, other_formats)


def announce_change(window: Window) -> None:
    again = _("Si cette partie a déjà été envoyée, envoyez « Exporter tout » à nouveau.")
    window.notify(_("C’est enregistré.") + ("" if shared_folder(window.store) else f" {again}"))
    sync_soon(window)


def _open_cardboard(window: Window, corrected: str | None) -> None:
    window.remember(corrected=corrected)
    window.open_tab("cardboard")


def _line(window: Window, session_id: str) -> Widget:
    try:
        session = Session.open(window.store, session_id)
    except DamagedGame as error:
        return widgets.html(str(error), "rd-problem")
    line = widgets.column()
    _show(window, line, session)
    return line


def covered(session: Session) -> str:
    game = session.game
    count, total = sum(game.explained(rule.number) for rule in game.rules), len(game.rules)
    text = ngettext("{n} règle abordée sur {total}", "{n} règles abordées sur {total}", count)
    return text.format(n=count, total=total)


def _head_count(session: Session) -> str:
    reported = session.game.reported
    if reported is None or not (count := reported.head_count):
        return ""
    return ngettext("{n} personne", "{n} personnes", count).format(n=count)


def _state(session: Session) -> str:
    if (kind := session.record.setup.kind) != Kind.SCREEN:
        progress = covered(session) if session.game.outcome else _("En cours")
        return " · ".join(filter(None, (_(labels.KINDS[kind]), _head_count(session), progress)))
    return story.result(session)[0] if session.game.outcome else _("Partie en cours")


def _summary(session: Session) -> Markup:
    record, game = session.record, session.game
    teams = join(
        Markup("<li>{}{} <b>{}</b></li>").format(
            pawn(seat), name, "" if score is None else formatting.signed(score)
        )
        for seat, (name, score) in enumerate(zip(session.teams, game.known_scores, strict=True))
    )
    return Markup("<p><b>{}</b><br>{}</p><div><p>{}</p><ul>{}</ul></div>").format(
        record.when,
        " · ".join(filter(None, (record.site, record.trainer))),
        _("Mise de côté : ne compte pas dans les résultats") if record.set_aside else _state(session),
        teams,
    )


def _actions(window: Window, line: Box, session: Session) -> Iterator[Widget]:
    """Those that every line has come last, so that they line up."""
    record, kind, link = session.record, session.record.setup.kind, "rd-small rd-quiet"
    if (kind == Kind.SCREEN or isinstance(session.game, Talk)) and not record.set_aside:
        label = _("Rouvrir") if session.game.outcome else _("Reprendre")
        classes = link if session.game.outcome else "rd-small"
        yield window.button(label, partial(window.open_game, session), classes)
    if session.notes or (session.game.outcome and not record.set_aside):
        label = _("Remontées ({n})").format(n=len(session.notes)) if session.notes else _("Remontées")
        yield window.button(label, partial(_show_notes, window, line, session), link)
    if record.set_aside:
        count_again = partial(_set_aside, window, line, session, False)
        yield window.button(_("Remettre dans les résultats"), count_again, "rd-small")
        return
    yield window.button(_("Noms"), partial(open_names, window, session.id), link)
    if record.setup.on_paper:
        yield window.button(_("Corriger"), partial(_open_cardboard, window, session.id), link)
    else:
        yield window.button(_("Corriger"), partial(_correct, window, line, session), link)
    yield window.button(_("Exporter"), partial(exports.download, window, "xlsx", record), "rd-small")


def _show(window: Window, line: Box, session: Session) -> None:
    record = session.record
    row = widgets.row(
        widgets.html(_summary(session), "rd-game rd-grow"),
        widgets.row(*_actions(window, line, session), classes="rd-game-actions"),
        classes=f"rd-sheet rd-middle {'rd-set-aside' if record.set_aside else ''}",
    )
    widgets.replace(line, [row])


def _show_notes(window: Window, line: Box, session: Session) -> None:
    session.refresh()
    before = session.notes

    def close() -> None:
        (_show if session.notes == before else _changed)(window, line, session)

    widgets.replace(line, [FieldNotes(window, session, close).widget])


def _set_aside(window: Window, line: Box, session: Session, aside: bool) -> None:
    session.set_aside(aside)
    _changed(window, line, session)


def _changed(window: Window, line: Box, session: Session) -> None:
    _show(window, line, session)
    announce_change(window)


def _correct(window: Window, line: Box, session: Session) -> None:
    session.refresh()
    record = session.record
    site = site_field(window, record.site, "rd-grow")
    trainer = widgets.text_field(_("Animateur"), record.trainer, "rd-grow")
    teams = [name_field(window, seat, name) for seat, name in enumerate(record.teams)]

    def save() -> None:
        session.refresh()
        now = session.record
        if (now.site, now.trainer, now.teams) != (record.site, record.trainer, record.teams):
            _correct(window, line, session)  # saving could bring an erased name back
            raise UserError(_("Ces noms viennent d’être modifiés ailleurs. Refaites votre correction."))
        session.correct(teams=[field.value for field in teams], site=site.value, trainer=trainer.value)
        draft.correct(window.store, session.id, "site", record.site, session.record.site)
        draft.correct(window.store, session.id, "trainer", record.trainer, session.record.trainer)
        _changed(window, line, session)

    title = {
        Kind.INDIVIDUAL: _("Corriger l’accueil du {moment}"),
        Kind.REFRESHER: _("Corriger le rappel à distance du {moment}"),
        Kind.TALK: _("Corriger le quart d’heure du {moment}"),
    }.get(record.setup.kind, _("Corriger la partie du {moment}"))
    aside = partial(_set_aside, window, line, session, True)
    buttons = widgets.row(
        window.button(_("C’était un essai : mettre de côté"), aside, "rd-danger rd-leftmost"),
        window.button(_("Ne rien changer"), partial(_show, window, line, session)),
        window.button(_("Enregistrer"), save, "rd-main"),
    )
    heading = widgets.html(Markup("<h3>{}</h3>").format(title.format(moment=record.when)))
    form = heading, widgets.row(site, trainer), *([widgets.row(*teams)] if teams else []), buttons
    widgets.replace(line, [widgets.column(*form, classes="rd-sheet rd-correction")])


def build(window: Window) -> Widget:
    listed = widgets.column(_games(window))
    backup = backups.section(window, lambda: widgets.replace(listed, [_games(window)]))
    return widgets.column(_sending(window), backup, listed)
