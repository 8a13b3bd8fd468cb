"""Which screen a window shows, and the loop that keeps it in step with the other windows."""

import os
from contextlib import suppress
from functools import partial
from urllib.parse import parse_qsl

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.game import Talk
from reglesdor.i18n import LANGUAGES, _, language, set_language
from reglesdor.jobs import JobRunner, in_subprocess
from reglesdor.paths import data_folder
from reglesdor.people import retention
from reglesdor.session import Session
from reglesdor.store import Setting, Store, StoreError
from reglesdor.store.database import DamagedDatabase
from reglesdor.ui import field_notes, widgets
from reglesdor.ui.background import Syncing, Upkeep
from reglesdor.ui.play.showing import Showing
from reglesdor.ui.play.stage import Console, Projector, welcome
from reglesdor.ui.screens.setup import drop_unplayed
from reglesdor.ui.screens.tabs import Tabs, footer
from reglesdor.ui.talk.stage import TalkConsole, TalkProjector
from reglesdor.ui.window import Window

_POLL_SECONDS = 0.5
_UNATTENDED_POLL_SECONDS = 0.08  # for a projector that no console opened, and so none may alert
_RETRY_SECONDS = 2  # after a failure, so that a full disk is not reported many times a second


def dashboard() -> Widget:
    """The whole dashboard, for Voilà or JupyterLab. `?view=projector` in the address gives the room's."""
    return App(dict(parse_qsl(os.environ.get("QUERY_STRING", "")))).widget


class App:
    def __init__(self, query: dict[str, str], start_job: JobRunner = in_subprocess) -> None:
        self._projector = query.get("view") == "projector"
        unattended = self._projector and "console" not in query
        self._interval = _UNATTENDED_POLL_SECONDS if unattended else _POLL_SECONDS
        self._language = query.get("lang") or os.environ.get("REGLESDOR_LANG")
        set_language(self._language or "fr")
        folder = data_folder()
        open_store = partial(Store, folder, read_only=self._projector)
        self.window = Window(folder, open_store, start_job, self, read_only=self._projector)
        self.window.remember(**{name: value for name, value in query.items() if name != "token"})
        self._body = widgets.column(classes="rd-body")
        self.widget = widgets.column(self.window.shell, self._body, classes="rd")
        self._play: Console | Projector | None = None
        self._version: int | None = None  # None until the store has opened
        self._syncing = Syncing(self.window)
        self._start()
        self.window.later(0, self._poll)
        self.window.shell.on_msg(self.window.guard(self._alerted))
        self.widget.observe(self._close, "comm")

    def open_game(self, session: Session) -> None:
        session.refresh()
        showing = Showing(session.id)
        showing.write(self.window.store)
        self._show_game(session, showing)

    def open_tab(self, name: str) -> None:
        self.window.remember(tab=name)
        self._show_office()

    def switch_language(self, code: str) -> None:
        self.window.store.set_setting(Setting.LANGUAGE, code)
        self.window.remember(lang=code)
        self._speak(code)
        self._show_office()

    def _close(self, _change: object) -> None:
        widgets.replace(self._body, [])
        self.window.close()

    def _start(self) -> None:
        self._upkeep = Upkeep(self.window, self._found_damage)
        self._damaged = False  # found by the check, and the trainer has not been asked yet
        try:
            store = self.window.store
            version = store.outside_version()
            if self._projector:
                self._speak(store.setting(Setting.CONSOLE_LANGUAGE))
            else:
                self._speak(self._language or store.setting(Setting.LANGUAGE))
                retention.apply(store)
            self._show(Showing.read(store))
            self._version = version
            if not self._projector and not self._play:
                self._ask_about_the_clock()
        except Exception as error:
            if isinstance(error, DamagedDatabase) and not self._projector:
                self._offer_repair(can_wait=False)
            else:
                self._show_problem(self.window.explain(error))

    def _ask_about_the_clock(self) -> None:
        if doubt := retention.doubt(self.window.store):
            from reglesdor.ui.screens import backups

            self._display(backups.clock(self.window, doubt, self._show_office))

    def _found_damage(self) -> None:
        self._damaged = True
        if not self._play:  # the room's game comes first
            self._offer_repair(can_wait=True)

    def _offer_repair(self, *, can_wait: bool) -> None:
        from reglesdor.ui.screens import backups

        def carry_on() -> None:
            self._start()
            self._upkeep.stop()

        self._syncing.stop()
        self._version, self._damaged = None, False  # nothing reads the database meanwhile
        self._display(backups.damage(self.window, self._start, carry_on if can_wait else None))

    def _speak(self, code: str | None) -> None:
        set_language(code if code in LANGUAGES else "fr")
        self.window.translate()
        if not self._projector and self.window.store.setting(Setting.CONSOLE_LANGUAGE, "fr") != language():
            with suppress(StoreError):
                self.window.store.set_setting(Setting.CONSOLE_LANGUAGE, language())

    def _poll(self) -> None:
        delay = float(_RETRY_SECONDS)
        try:
            if self._version is not None:
                self._follow()
                if isinstance(self._play, Console):
                    self._play.tick()
                if not self._projector and (not self._play or self._play.session.game.outcome):
                    self._upkeep.tick(in_debrief=bool(self._play))
                if not self._projector:
                    self._syncing.tick(self._play.session if self._play else None)
                delay = self._interval
            elif self._projector:
                self._start()
        except DamagedDatabase:
            if self._projector:
                raise
            self._offer_repair(can_wait=False)
        finally:
            self.window.later(delay, self._poll)

    def _alerted(self, _shell: object, message: dict[str, str], _buffers: object) -> None:
        if message["type"] == "look" and self._version is not None:
            self._follow()

    def _follow(self) -> None:
        store = self.window.store
        if (version := store.outside_version()) == self._version:
            return
        self._version, showing = version, Showing.read(store)
        if self._projector and store.setting(Setting.CONSOLE_LANGUAGE, "fr") != language():
            self._speak(store.setting(Setting.CONSOLE_LANGUAGE))
            self._show(showing)
        elif self._play and self._play.session.id == showing.session:
            self._play.follow(showing)
        elif self._play or self._projector:  # a trainer who is editing a pack is left in peace
            self._show(showing)

    def _show(self, showing: Showing) -> None:
        try:
            session = Session.open(self.window.store, showing.session) if showing.session else None
            if session and not showing.left_over(session.game):
                self._show_game(session, showing)
            elif session and not self._projector:
                self._leave_game(session)
            else:
                self._show_office()
        except Exception as error:  # one bad game must not bar the way to the next
            self._show_office(self.window.explain(error))

    def _show_game(self, session: Session, showing: Showing) -> None:
        play: Console | Projector
        is_talk = isinstance(session.game, Talk)
        if self._projector:
            play = (TalkProjector if is_talk else Projector)(self.window, session, showing)
            self._display(play.widget)
        else:
            play = (TalkConsole if is_talk else Console)(self.window, session, showing, self._leave_game)
            self.window.remember(tab=None)
            self._display(play.field_notes, play.widget)
            field_notes.reopen_after_reload(self.window, play.field_notes, session.id)
        self._play = play

    def _leave_game(self, session: Session) -> None:
        try:
            with self.window.store.database.transaction():  # no window may look for a game that has gone
                Showing().write(self.window.store)
                drop_unplayed(self.window.store, session)
                self.window.store.database.settle()
        finally:
            if self._damaged:
                self._offer_repair(can_wait=True)
            else:
                self._show_office()

    def _show_office(self, problem: str = "") -> None:
        if self._projector:
            self._display(widgets.html(welcome(), "rd-grow"))
        else:
            self._display(Tabs(self.window, self.window.recall("tab"), problem).widget)

    def _show_problem(self, message: str) -> None:
        text = Markup('<div role="alert"><h1>{}</h1><p>{}</p></div>').format(
            _("Le jeu ne peut pas démarrer"), message
        )
        retry = [] if self._projector else [self.window.button(_("Réessayer"), self._start, "rd-main")]
        support = [] if self._projector else [footer(self.window)]
        self._display(widgets.column(widgets.html(text), *retry, *support, classes="rd-sheet rd-stopped"))

    def _display(self, *screen: Widget) -> None:
        self._play = None
        widgets.replace(self._body, screen)
