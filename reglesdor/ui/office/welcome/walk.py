"""The screen of a welcome under way: what each step shows and offers."""

from collections.abc import Callable
from functools import partial

import anywidget
import traitlets
from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.game import Pack
from reglesdor.i18n import _
from reglesdor.session import Session
from reglesdor.store import Setting, draft
from reglesdor.ui import assets, widgets
from reglesdor.ui.office.welcome import views
from reglesdor.ui.office.welcome.progress import Progress, Step
from reglesdor.ui.syncing import sync_soon
from reglesdor.ui.window import Window


class _Slide(anywidget.AnyWidget):
    _esm = assets.script("office/static/welcome.js")
    value = traitlets.Unicode().tag(sync=True)


def pack_of(window: Window, progress: Progress) -> Pack:
    """Once it is recorded, a welcome keeps its pack, whatever edition arrives."""
    if progress.session:
        return window.store.record(progress.session).setup.pack
    return window.library.pack(progress.pack)


class Walk:
    def __init__(self, window: Window, progress: Progress, on_end: Callable[[], object]) -> None:
        self._window, self._progress, self._on_end = window, progress, on_end
        self._pack = pack_of(window, progress)
        self._end = len(self._pack.rules) * len(Step)
        self._stopping = False  # she asked to stop early, and can still go back
        self._slide = widgets.make(_Slide, "rd-slide")
        self._bar = widgets.row(classes="rd-bar")
        self.widget = widgets.column(self._slide, self._bar, classes="rd-induction")
        self._show()

    def _covered(self) -> frozenset[int]:
        session = self._progress.session
        return Session.open(self._window.store, session).game.debrief.rules if session else frozenset()

    def _show(self) -> None:
        progress, covered = self._progress, self._covered()
        over = self._stopping or progress.place >= self._end
        panel = views.summary(self._pack, covered) if over else views.step(self._pack, progress)
        top = views.top_bar(self._pack, 0 if over else progress.rule, covered)
        self._slide.value = str(top + Markup('<div class="rd-panel">{}</div>').format(panel))
        widgets.replace(self._bar, self._last_buttons(covered) if over else self._buttons(covered))

    def _button(self, label: str, action: Callable[[], object], classes: str = "rd-small") -> Widget:
        """It acts only on the step that it was made for, which another window may have left."""
        aimed_at = self._progress, self._stopping

        def press() -> None:
            stored = Progress.read(self._window.store)
            if stored is None or stored.seed != self._progress.seed:
                self._on_end()
            elif (stored, self._stopping) == aimed_at:
                action()
            else:
                self._progress = stored
                self._show()

        return self._window.button(label, press, f"{classes} rd-once")

    def _back(self, covered: frozenset[int]) -> Widget:
        progress = self._progress
        place = progress.place - 1
        if progress.step == Step.QUESTION and progress.rule - 1 not in covered:
            place = progress.place - len(Step)  # a skipped rule starts again from its question
        button = self._button(_("Retour"), partial(self._go, progress.place if self._stopping else place))
        button.disabled = not progress.place and not self._stopping
        return button

    def _buttons(self, covered: frozenset[int]) -> list[Widget]:
        progress = self._progress
        skip = self._button(_("Passer cette règle"), partial(self._go, progress.rule * len(Step)))
        skip.disabled = progress.step == Step.LESSON
        tools = self._back(covered), skip, self._button(_("Arrêter ici"), self._stop)
        last = progress.rule == len(self._pack.rules)
        label = (
            _("Voir la réponse"),
            _("Voir la règle"),
            _("Voir le bilan") if last else _("Règle suivante"),
        )
        onward = self._button(label[progress.step], partial(self._go, progress.place + 1), "rd-main rd-last")
        return [widgets.row(*tools, classes="rd-bar-tools"), onward]

    def _last_buttons(self, covered: frozenset[int]) -> list[Widget]:
        finish = self._button(_("Terminer"), self._finish, "rd-main rd-last")
        return [widgets.row(self._back(covered), classes="rd-bar-tools"), finish]

    def _go(self, place: int) -> None:
        self._progress = self._progress.go(self._window.store, self._pack, place)
        self._stopping = False
        self._show()

    def _stop(self) -> None:
        self._stopping = True
        self._show()

    def _finish(self) -> None:
        draft.drop(self._window.store, Setting.WELCOME_DRAFT)
        self._on_end()
        if self._progress.session:
            self._window.notify(_("L’accueil est enregistré. Il figure dans « Parties »."))
            sync_soon(self._window)
