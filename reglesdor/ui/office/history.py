"""Past games: reopen one, or export them."""

from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.i18n import _, formatting
from reglesdor.session import Session
from reglesdor.store import DamagedGame
from reglesdor.ui import exports, widgets
from reglesdor.ui.markup import join, pawn
from reglesdor.ui.play.views import story
from reglesdor.ui.window import Window

_PAGE = 10


def build(window: Window) -> Widget:
    games = widgets.column(classes="rd-games")

    def turn_to(offset: int) -> None:
        ids = window.store.session_ids(limit=_PAGE + 1, offset=offset)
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
    where = widgets.html(_("Elles sont enregistrées dans {folder}.").format(folder=window.folder), "rd-muted")
    if not window.store.session_ids(limit=1):
        return widgets.column(
            widgets.row(title), widgets.html(_("Aucune partie pour l’instant."), "rd-sheet"), where, games
        )
    turn_to(0)
    everything = (
        window.button(_("Tout en CSV"), partial(exports.download, window, "csv")),
        window.button(_("Exporter tout (Excel)"), partial(exports.download, window, "xlsx"), "rd-main"),
    )
    return widgets.column(widgets.row(title, *everything, classes="rd-middle"), games, where)


def _line(window: Window, session_id: str) -> Widget:
    try:
        session = Session.open(window.store, session_id)
    except DamagedGame as error:
        return widgets.html(str(error), "rd-problem")
    record, game = session.record, session.game
    teams = join(
        Markup("<li>{}{} <b>{}</b></li>").format(pawn(seat), name, formatting.signed(game.scores[seat]))
        for seat, name in enumerate(session.teams)
    )
    summary = Markup("<p><b>{}</b><br>{}</p><div><p>{}</p><ul>{}</ul></div>").format(
        formatting.moment(record.started_at),
        " · ".join(filter(None, (record.site, record.trainer))),
        story.result(session)[0] if game.outcome else _("Partie en cours"),
        teams,
    )
    reopen = partial(window.open_game, session)
    return widgets.row(
        widgets.html(summary, "rd-game rd-grow"),
        window.button(_("Rouvrir") if game.outcome else _("Reprendre"), reopen, "rd-small"),
        window.button(_("Exporter"), partial(exports.download, window, "xlsx", record), "rd-small"),
        classes="rd-sheet rd-middle",
    )
