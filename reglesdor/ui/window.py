"""One browser window, as the screens see it: its store, its messages, and work done for it."""

import asyncio
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

import anywidget
import ipywidgets
import traitlets

from reglesdor.errors import UserError
from reglesdor.i18n import _, labels, language
from reglesdor.jobs import JobRunner, in_subprocess
from reglesdor.paths import ERROR_LOG
from reglesdor.session import Session
from reglesdor.store import Store
from reglesdor.ui import assets, widgets
from reglesdor.ui.markup import prose

if TYPE_CHECKING:
    from reglesdor.content.library import Library

MAX_UPLOAD_BYTES = 100_000_000  # voila.json lets a message be somewhat larger. A single file may be more
Files = list[tuple[str, bytes]]
_Result = TypeVar("_Result")


class _Shell(anywidget.AnyWidget):
    _esm = assets.script("static/shell.js")
    _css = assets.stylesheet()
    words = traitlets.Dict().tag(sync=True)
    busy = traitlets.Unicode().tag(sync=True)
    query = traitlets.Dict().tag(sync=True)


class _Upload(anywidget.AnyWidget):
    _esm = assets.script("static/upload.js")
    options = traitlets.Dict().tag(sync=True)


class Navigation(Protocol):
    def open_game(self, session: Session) -> None: ...
    def open_tab(self, name: str) -> None: ...
    def switch_language(self, code: str) -> None: ...


class _Job(NamedTuple):
    future: Future[Any]
    screen: ipywidgets.Widget
    busy: str
    abandoned: str


class Window:
    def __init__(
        self,
        folder: Path,
        open_store: Callable[[], Store],
        start_job: JobRunner,
        navigation: Navigation,
        *,
        read_only: bool = False,
    ) -> None:
        """The store is opened on first use, so that the window is there to say why that failed."""
        self.folder = folder
        self.open_game = navigation.open_game
        self.open_tab = navigation.open_tab
        self.switch_language = navigation.switch_language
        self.read_only = read_only
        self.last_seen = float("-inf")  # when the page last gave a sign of life, on time.monotonic()
        self.shell = widgets.make(_Shell, "rd-shell")
        self.shell.on_msg(self._receive)
        self._open_store, self._start_job = open_store, start_job
        self._loop, self._thread = asyncio.get_running_loop(), threading.current_thread()
        self._lock = threading.RLock()  # JupyterLab delivers widget messages on threads of their own
        self._jobs: dict[object, _Job] = {}
        self._confirmed: Callable[[], object] | None = None
        # A change made while the page is still building its widgets never reaches it, so timers wait for it.
        self._held: list[tuple[float, Callable[[], object]]] | None = []
        self.translate()

    @cached_property
    def store(self) -> Store:
        return self._open_store()

    def close(self) -> None:
        self.shell.close()
        if "store" in vars(self):
            self.store.close()

    def close_store(self) -> None:
        """The next use opens it again."""
        if "store" in vars(self):
            vars(self).pop("store").close()

    @cached_property
    def library(self) -> "Library":
        from reglesdor.content.library import Library

        return Library(self.folder)

    def translate(self) -> None:
        self.shell.words = {
            "language": language(),
            "title": labels.game_title(),
            "close": _("Fermer"),
            "no": _("Non, revenir"),
            "lost": _("Le jeu ne répond plus. Tout ce qui a été joué est enregistré."),
            "restart": _("Relancez le jeu par son raccourci, puis cliquez sur « Reprendre »."),
            "closed": _("Le jeu est fermé. Tout est enregistré : vous pouvez fermer cette fenêtre."),
            "notClosed": _("Le jeu n’a pas pu être arrêté. Fermez simplement cette fenêtre."),
            "resume": _("Reprendre"),
            "fullScreen": _("Glissez cette fenêtre sur le projecteur, puis cliquez pour le plein écran."),
            "follows": self.read_only,
        }

    def guard(self, action: Callable[..., object]) -> Callable[..., None]:
        """ipywidgets swallows what a callback raises. This shows it instead."""

        def guarded(*arguments: Any) -> None:
            with self._lock:
                try:
                    action(*arguments)
                except Exception as error:
                    self.notify(self.explain(error), error=True)

        return guarded

    def explain(self, error: Exception) -> str:
        if isinstance(error, UserError):
            return str(error)
        log = self.folder / ERROR_LOG
        if not self.read_only:
            with suppress(OSError), log.open("a", encoding="utf-8") as file:
                print(datetime.now().astimezone(), *traceback.format_exception(error), file=file)
        message = _("Cette action n’a pas abouti. Vos parties sont enregistrées. Le détail est dans {path}.")
        return message.format(path=log)

    def button(self, label: str, on_click: Callable[[], object], classes: str = "") -> ipywidgets.Button:
        """Classes: rd-main (one a screen), rd-quiet, rd-danger, rd-small, rd-selected, and rd-repeatable
        where a second quick click is meant."""
        button = widgets.make(ipywidgets.Button, f"rd-button {classes}", description=label, tooltip="")
        button.on_click(self.guard(lambda _button: on_click()))
        return button

    def folded(
        self, label: str, *children: ipywidgets.Widget, classes: str = "", opened: bool = False
    ) -> ipywidgets.Box:
        """What few people need, behind one button. It is still in the page, so it keeps no secret."""
        content = widgets.column(*children, classes="rd-hidden")

        def toggle() -> None:
            opening = "rd-hidden" in content._dom_classes
            widgets.show(content, opening)
            widgets.set_class(button, "rd-unfolded", opening)

        button = self.button(label, toggle, "rd-quiet rd-small rd-fold")
        if opened:
            toggle()
        return widgets.column(button, content, classes=f"rd-folded {classes}")

    def on_change(self, field: ipywidgets.Widget, changed: Callable[[Any], object]) -> None:
        field.observe(self.guard(lambda change: changed(change["new"])), "value")

    def upload(
        self,
        label: str,
        on_files: Callable[[Files], object],
        *,
        accept: str = "",
        multiple: bool = False,
        max_bytes: int = MAX_UPLOAD_BYTES,
    ) -> ipywidgets.Widget:
        """A button that picks files. The browser refuses, before sending, more than `max_bytes` in all."""
        pieces: list[memoryview] = []  # the beginning of a file that is too large for one message

        def receive(_widget: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
            if "piece" in message:
                pieces[message["piece"] :] = buffers
                return
            picker.send({"type": "received"})
            names, beginning = ", ".join(message["names"][:3]), b"".join(pieces[: message.get("pieces", 0)])
            pieces.clear()
            if message["problem"] == "size":
                text = _("{name} : l’envoi dépasse la limite de {limit} Mo. Rien n’a été importé.")
                raise UserError(text.format(name=names, limit=round(max_bytes / 1e6)))
            if message["problem"]:
                text = _(
                    "{name} : lecture impossible. Fermez ce fichier dans l’autre programme, puis réessayez."
                )
                raise UserError(text.format(name=names))
            on_files(list(zip(message["names"], (beginning + each for each in buffers), strict=True)))

        options = {"label": label, "accept": accept, "multiple": multiple, "limit": max_bytes}
        options["sending"] = _("Lecture…")
        picker = widgets.make(_Upload, "rd-upload", options=options)
        picker.on_msg(self.guard(receive))
        return picker

    def notify(self, text: str, *, error: bool = False) -> None:
        """A passing message. An error stays until it is closed, or until the next click."""
        self.shell.send({"type": "notify", "text": text, "error": error})

    def confirm(self, question: str, yes: str, on_yes: Callable[[], object]) -> None:
        self._confirmed = on_yes
        self.shell.send({"type": "confirm", "text": prose(question), "yes": yes})

    def download(self, name: str, data: bytes) -> None:
        self.shell.send({"type": "download", "name": name}, [data])

    def quit(self) -> None:
        """The page asks the server to stop, as it holds the right to."""
        self.shell.send({"type": "quit"})

    def remember(self, **query: str | None) -> None:
        """Put these in the page's address, so that a reload finds them. None removes one."""
        self.shell.query = self.shell.query | query

    def recall(self, name: str) -> str:
        return self.shell.query.get(name) or ""

    def later(self, seconds: float, action: Callable[[], object]) -> None:
        """Nothing is called once the window is closed."""
        due = self.guard(lambda: self.shell.comm and action())
        with self._lock:
            if self._held is not None:
                self._held.append((seconds, action))
            elif threading.current_thread() is self._thread:  # half the wake-ups, which matters when polling
                self._loop.call_later(seconds, due)
            else:
                self._loop.call_soon_threadsafe(self._loop.call_later, seconds, due)

    def run(
        self,
        task: Callable[[], _Result],
        then: Callable[[_Result], object],
        *,
        screen: ipywidgets.Widget,
        key: object = None,
        busy: str = "",
        failed: Callable[[str], object] | None = None,
        abandoned: str = "",
        runner: JobRunner | None = None,
    ) -> None:
        """Do `task` in another process, then call `then(result)` here, or `failed(message)`.

        The job ends with `screen`, and `abandoned` is then said. It replaces a running job of the same `key`,
        by default that screen's. `busy` is shown meanwhile. A task whose module loads pandas, matplotlib or
        reportlab goes through `ui.tasks`. `runner` replaces the fresh process, but not a test's runner.
        """
        key = key or screen
        self.cancel(key)
        start = runner if runner and self._start_job is in_subprocess else self._start_job
        job = self._jobs[key] = _Job(start(task), screen, busy, abandoned)
        screen.observe(self._screen_closed, "comm")
        self._show_busy()

        def finish() -> None:
            if self._jobs.get(key) is not job:
                return
            self.cancel(key)
            error = job.future.exception()
            if failed and isinstance(error, Exception):
                failed(self.explain(error))
            else:
                then(job.future.result())

        job.future.add_done_callback(lambda _future: self.later(0, finish))

    def prepare_download(
        self,
        name: str,
        task: Callable[[], bytes | tuple[bytes, str]],
        busy: str,
        runner: JobRunner | None = None,
    ) -> None:
        """The file arrives whichever screen is open by then. The task may add a warning to its bytes."""

        def deliver(made: bytes | tuple[bytes, str]) -> None:
            data, warning = (made, "") if isinstance(made, bytes) else made
            self.download(name, data)
            arrived = _("{name} est dans vos téléchargements.").format(name=name)
            self.notify(warning or arrived, error=bool(warning))

        self.run(task, deliver, screen=self.shell, key=name, busy=busy, runner=runner)

    def cancel(self, key: object) -> None:
        if key in self._jobs:
            self._jobs.pop(key).future.cancel()
            self._show_busy()

    def _screen_closed(self, change: dict[str, Any]) -> None:
        for key, job in list(self._jobs.items()):
            if job.screen is change["owner"]:
                self.cancel(key)
                if job.abandoned:
                    self.notify(job.abandoned, error=True)

    def _show_busy(self) -> None:
        self.shell.busy = next((job.busy for job in self._jobs.values() if job.busy), "")

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        self.last_seen = time.monotonic()
        with self._lock:
            held, self._held = self._held or [], None
        for timer in held:
            self.later(*timer)
        if message["type"] == "ping":
            self.shell.send({"type": "pong"})
        elif message["type"] == "confirmed" and self._confirmed:
            confirmed, self._confirmed = self._confirmed, None
            self.guard(confirmed)()
