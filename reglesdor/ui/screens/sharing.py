"""« Dossier partagé »: choosing, changing and leaving each of the two folders."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.sharing import head_office, layout
from reglesdor.sharing.folders import (
    Examined,
    candidates,
    check_apart,
    examine,
    names_exposed,
    names_folder,
    shared_folder,
    typed_path,
)
from reglesdor.store import Setting
from reglesdor.ui import widgets
from reglesdor.ui.background import sync_soon, syncing
from reglesdor.ui.screens.history import _sending
from reglesdor.ui.screens.sharing_contents import Contents
from reglesdor.ui.screens.sharing_role import RoleSheet, offer_role, on_folder, preparing_question
from reglesdor.ui.window import Window

_OFFERED = 4


class _Sheet(ABC):
    _setting: Setting

    def __init__(
        self, window: Window, changed: Callable[[], object], title: str, purpose: str, folder: Path | None
    ) -> None:
        self._window, self._changed, self._folder = window, changed, folder
        self._body = widgets.column(classes="rd-folder")
        heading = widgets.html(Markup("<h3>{}</h3><p>{}</p>").format(title, purpose), "rd-purpose")
        self.widget = widgets.column(heading, self._body, classes="rd-sheet rd-grow")
        self._rest()

    @abstractmethod
    def _examined(self, found: Examined) -> None:
        """Takes the folder, or says why not."""

    @abstractmethod
    def _parting_words(self) -> str: ...

    def _rest(self) -> None:
        self._window.cancel(self)
        button = self._window.button
        if self._folder:
            leave = partial(self._window.confirm, self._parting_words(), _("Oui, arrêter"), self._leave)
            line = [
                widgets.html(str(self._folder), "rd-path rd-grow"),
                button(_("Changer"), self._ask, "rd-small rd-quiet"),
                button(_("Arrêter"), leave, "rd-small rd-quiet rd-danger"),
            ]
        else:
            line = [button(_("Choisir un second dossier"), self._ask, "rd-small")]
        widgets.replace(self._body, [widgets.row(*line, classes="rd-middle")])

    def _ask(self, *, first: bool = False) -> None:
        """`first` is all that there is to do on this screen."""
        window = self._window
        self._field = widgets.text_field(_("Chemin du dossier"))
        self._field.on_msg(window.guard(self._key_pressed))
        self._problem, self._offers = widgets.html(classes="rd-problem rd-hidden"), widgets.column()
        buttons = [window.button(_("Utiliser ce dossier"), self._submit, "rd-main" if first else "")]
        buttons += [] if first else [window.button(_("Annuler"), self._rest, "rd-quiet")]
        how = _(
            "Dans l’Explorateur, faites Maj + clic droit sur le dossier, puis « Copier en tant que chemin », "
            "et collez ici."
        )
        parts = self._field, widgets.html(how, "rd-muted"), self._problem, widgets.row(*buttons), self._offers
        widgets.replace(self._body, parts)

    def _key_pressed(self, _field: Widget, message: dict[str, str], _buffers: object) -> None:
        if message.get("event") == "submit":
            self._submit()

    def _submit(self) -> None:
        try:
            self._examine(typed_path(self._field.value))
        except UserError as error:
            self._window.cancel(self)
            self._say(str(error))

    def _examine(self, folder: Path) -> None:
        def examined(found: Examined) -> None:
            try:
                self._examined(found)
            except UserError as error:
                self._say(str(error))

        self._say("")
        self._run(on_folder(examine, folder, self._window.folder), examined)

    def _run(self, task: Callable[[], object], then: Callable[..., object]) -> None:
        abandoned = _("Le dossier n’a pas été choisi : sa vérification n’était pas terminée.")
        busy = _("Vérification du dossier…")
        self._window.run(
            task, then, screen=self.widget, key=self, busy=busy, failed=self._say, abandoned=abandoned
        )

    def _say(self, problem: str) -> None:
        widgets.set_html(self._problem, problem)
        widgets.show(self._problem, bool(problem))

    def _leave(self) -> None:
        self._use(None)

    def _use(self, folder: Path | None) -> None:
        if self._folder:
            syncing(self._window).stop()  # it would go on with the folder that she has just left
        # An empty setting also turns down the installer's preset.
        self._window.store.set_setting(self._setting, str(folder or ""))
        if folder != self._folder and self._setting is Setting.SHARED_FOLDER:
            head_office.leave_folder(self._window.folder)
        sync_soon(self._window)
        self._changed()


class SharedSheet(_Sheet):
    _setting = Setting.SHARED_FOLDER

    def __init__(self, window: Window, changed: Callable[[], object]) -> None:
        purpose = _(
            "Sur OneDrive, SharePoint, un lecteur réseau ou une clé USB. Le siège y met ses éditions et ses "
            "sites, chaque ordinateur y dépose ses résultats, et tous les animateurs peuvent le lire."
        )
        super().__init__(window, changed, _("Dossier partagé"), purpose, shared_folder(window.store))

    def _rest(self) -> None:
        if self._folder:
            super()._rest()
        else:
            self._ask(first=True)

    def _ask(self, *, first: bool = False) -> None:
        super()._ask(first=first)
        offer = partial(self._offer, _("Déjà préparé, et accessible depuis cet ordinateur :"))
        self._window.run(candidates, offer, screen=self._offers, failed=lambda _why: None)

    def _offer(self, title: str, folders: Sequence[Path]) -> None:
        self._window.cancel(self._offers)
        lines = [
            widgets.row(
                widgets.html(str(folder), "rd-path rd-grow"),
                self._window.button(_("Choisir"), partial(self._examine, folder), "rd-small"),
                classes="rd-middle",
            )
            for folder in folders[:_OFFERED]
        ]
        widgets.replace(self._offers, [widgets.html(title, "rd-note"), *lines] if lines else [])

    def _examined(self, found: Examined) -> None:
        if found.meant:
            self._offer(_("Ce n’est pas tout à fait le dossier partagé. Vouliez-vous dire :"), found.meant)
            return
        check_apart(found.folder, names_folder(self._window.store))
        if found.prepared:
            self._use(found.folder)
        else:
            prepare = on_folder(layout.prepare, found.folder)
            start = partial(self._run, prepare, lambda _none: self._prepared(found.folder))
            question = preparing_question(found.folder, found.entries)
            self._window.confirm(question, _("Oui, le préparer"), start)

    def _prepared(self, folder: Path) -> None:
        self._use(folder)
        if not self._window.library.editions.is_head_office:  # the role follows it to a new folder
            offer_role(self._window, folder, None, self._changed)

    def _parting_words(self) -> str:
        return _(
            "Ne plus utiliser le dossier partagé ? Vos parties restent ici, et ce qui a été déposé reste "
            "là-bas. Vos corrections et vos effacements n’y seront plus reportés."
        )


class NamesSheet(_Sheet):
    _setting = Setting.NAMES_FOLDER

    def __init__(self, window: Window, changed: Callable[[], object]) -> None:
        purpose = _(
            "Facultatif. Les noms des participants ne vont que dans ce second dossier : "
            "prenez-en un que les autres dépôts ne peuvent pas lire. "
            "Sans lui, ils restent sur cet ordinateur."
        )
        super().__init__(window, changed, _("Dossier des présences"), purpose, names_folder(window.store))

    def _examined(self, found: Examined) -> None:
        check_apart(shared_folder(self._window.store), found.folder)
        if found.prepared or any(not each.is_relative_to(found.folder) for each in found.meant):
            raise names_exposed()
        self._run(on_folder(layout.prepare_names, found.folder), lambda _none: self._use(found.folder))

    def _parting_words(self) -> str:
        return _(
            "Ne plus déposer les présences ? Les noms déjà déposés restent dans ce dossier, et vos "
            "effacements n’y seront plus reportés."
        )


def build(window: Window) -> Widget:
    page = widgets.column(classes="rd-sharing")

    def show() -> None:
        if not page.comm:  # a claim outlives the screen
            return
        shared = shared_folder(window.store)
        sheets = SharedSheet(window, show).widget, NamesSheet(window, show).widget
        checking = widgets.column(classes="rd-stand-in")  # while it holds anything, it hides the rest
        parts = [checking, widgets.row(*sheets, classes="rd-halves"), _sending(window)]
        if shared:
            parts.append(Contents(window, shared, checking).widget)
        elif window.library.editions.paths():  # they travel by e-mail
            parts.append(RoleSheet(window, None, show).widget)
        widgets.replace(page, parts)

    show()
    return page
