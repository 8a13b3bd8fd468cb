"""Past games: reopen, correct, set aside or export them."""

from functools import partial

from ipywidgets import Box, Widget
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.i18n import _, formatting
from reglesdor.session import Session
from reglesdor.store import DamagedGame, draft
from reglesdor.ui import exports, widgets
from reglesdor.ui.field_notes import FieldNotes
from reglesdor.ui.markup import join, pawn
from reglesdor.ui.office.setup.teams import name_field
from reglesdor.ui.play.views import story
from reglesdor.ui.window import Window

_PAGE = 10


def section(window: Window) -> Widget:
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
    if not window.store.session_ids(limit=1, set_aside=True):
        return widgets.column(
            widgets.row(title), widgets.html(_("Aucune partie pour l’instant."), "rd-sheet"), games
        )
    turn_to(0)
    everything = (
        window.button(_("Tout en CSV"), partial(exports.download, window, "csv")),
        window.button(_("Exporter tout (Excel)"), partial(exports.download, window, "xlsx"), "rd-main"),
    )
    return widgets.column(widgets.row(title, *everything, classes="rd-middle"), games)


def _line(window: Window, session_id: str) -> Widget:
    try:
        session = Session.open(window.store, session_id)
    except DamagedGame as error:
        return widgets.html(str(error), "rd-problem")
    line = widgets.column()
    _show(window, line, session)
    return line


def _summary(session: Session) -> Markup:
    record, game = session.record, session.game
    teams = join(
        Markup("<li>{}{} <b>{}</b></li>").format(pawn(seat), name, formatting.signed(game.scores[seat]))
        for seat, name in enumerate(session.teams)
    )
    state = story.result(session)[0] if game.outcome else _("Partie en cours")
    return Markup("<p><b>{}</b><br>{}</p><div><p>{}</p><ul>{}</ul></div>").format(
        formatting.moment(record.started_at),
        " · ".join(filter(None, (record.site, record.trainer))),
        _("Mise de côté : ne compte pas dans les résultats") if record.set_aside else state,
        teams,
    )


def _show(window: Window, line: Box, session: Session) -> None:
    record = session.record
    if record.set_aside:
        actions = {_("Remettre dans les résultats"): partial(_set_aside, window, line, session, False)}
    else:
        actions = {
            _("Corriger"): partial(_correct, window, line, session),
            _("Rouvrir") if session.game.outcome else _("Reprendre"): partial(window.open_game, session),
            _("Exporter"): partial(exports.download, window, "xlsx", record),
        }
    if session.notes or (session.game.outcome and not record.set_aside):
        label = _("Remontées ({n})").format(n=len(session.notes)) if session.notes else _("Remontées")
        actions = {label: partial(_show_notes, window, line, session)} | actions
    row = widgets.row(
        widgets.html(_summary(session), "rd-game rd-grow"),
        *(window.button(label, action, "rd-small") for label, action in actions.items()),
        classes="rd-sheet rd-middle" + " rd-set-aside" * record.set_aside,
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
    window.notify(
        _("C’est enregistré. Si cette partie a déjà été envoyée, envoyez « Exporter tout » à nouveau.")
    )


def _correct(window: Window, line: Box, session: Session) -> None:
    session.refresh()
    record = session.record
    site = widgets.text_field(_("Site"), record.site, "rd-grow")
    trainer = widgets.text_field(_("Animateur"), record.trainer, "rd-grow")
    teams = [name_field(window, seat, name) for seat, name in enumerate(record.teams)]

    def save() -> None:
        session.refresh()
        now = session.record
        if (now.site, now.trainer, now.teams) != (record.site, record.trainer, record.teams):
            _correct(window, line, session)  # saving could bring an erased name back
            raise UserError(_("Ces noms viennent d’être modifiés ailleurs. Refaites votre correction."))
        session.correct(teams=[field.value for field in teams], site=site.value, trainer=trainer.value)
        draft.correct(window.store, "site", record.site, session.record.site)
        draft.correct(window.store, "trainer", record.trainer, session.record.trainer)
        _changed(window, line, session)

    title = _("Corriger la partie du {moment}").format(moment=formatting.moment(record.started_at))
    aside = partial(_set_aside, window, line, session, True)
    buttons = widgets.row(
        window.button(_("C’était un essai : mettre de côté"), aside, "rd-danger rd-leftmost"),
        window.button(_("Ne rien changer"), partial(_show, window, line, session)),
        window.button(_("Enregistrer"), save, "rd-main"),
    )
    heading = widgets.html(Markup("<h3>{}</h3>").format(title))
    form = heading, widgets.row(site, trainer), widgets.row(*teams), buttons
    widgets.replace(line, [widgets.column(*form, classes="rd-sheet rd-correction")])
