"""« Qui était là ? », over a talk's last screen: a head count, or names. The projector never shows it."""

from ipywidgets import Box
from markupsafe import Markup

from reglesdor.i18n import _
from reglesdor.session import Session
from reglesdor.ui import widgets
from reglesdor.ui.background import sync_soon
from reglesdor.ui.markup import pawn, prose
from reglesdor.ui.screens.attendance import Names
from reglesdor.ui.screens.cardboard_entry import read_head_count
from reglesdor.ui.screens.roster import privacy_notice
from reglesdor.ui.window import Window


class WhoCame:
    """It fills `box` until it is closed. Each entry is saved at once."""

    def __init__(self, window: Window, box: Box, session: Session) -> None:
        self._window, self._box, self._session = window, box, session
        self._names: Names | None = None
        self._fields = [
            widgets.text_field(_("Présents"), str(count or ""), continuous_update=False)
            for count in session.record.players
        ]
        for field in self._fields:
            window.on_change(field, lambda _typed: window.store.recount(session.id, self._counts()))
        teams = [
            widgets.row(widgets.html(pawn(seat)), widgets.html(name, "rd-grow"), field, classes="rd-seat")
            for seat, (name, field) in enumerate(zip(session.teams, self._fields, strict=True))
        ]
        by_name = window.button(_("Noter plutôt les noms"), self._warn, "rd-quiet")
        self._body = widgets.column(*teams, widgets.row(by_name))
        title = widgets.html(Markup("<h2>{}</h2>").format(prose(_("Qui était là ?"))), "rd-grow")
        header = widgets.row(title, window.button(_("Fermer"), self._close, "rd-main rd-close"))
        sheet = widgets.column(header, self._body, classes="rd-sheet rd-who-came")
        widgets.replace(box, [widgets.column(sheet, classes="rd-over-game")])

    def _counts(self) -> list[int | None]:
        return [read_head_count(field.value) for field in self._fields]

    def _warn(self) -> None:
        widgets.replace(self._body, [privacy_notice(self._window, self._show_names)])

    def _show_names(self) -> None:
        self._names = Names(self._window, self._session.record)
        widgets.replace(self._body, [self._names.widget])

    def _close(self) -> None:
        if self._names is None:
            self._counts()  # one that cannot be read was not saved: say so, and stay open
        if self._names is None or self._names.all_saved():
            widgets.replace(self._box, [])
            self._session.refresh()
            sync_soon(self._window)
