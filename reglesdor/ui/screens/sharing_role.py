"""Reading the shared folder from a screen, who is head office there, and claiming that role."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content import limits
from reglesdor.content.statement import Statement
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file
from reglesdor.files.problems import Problem
from reglesdor.i18n import _
from reglesdor.jobs import progressed, with_deadline
from reglesdor.results.discovery import File, SharedFolders, is_litter
from reglesdor.results.schema import EditionRow
from reglesdor.sharing import head_office, layout, receive
from reglesdor.sharing.site_list import Site, site_list_paths
from reglesdor.ui import widgets
from reglesdor.ui.background import syncing
from reglesdor.ui.window import Window

_Result = TypeVar("_Result")


class Survey(NamedTuple):
    prepared: bool
    statement: Statement | None
    sites: list[Site]
    site_problems: list[Problem]
    editions: list[EditionRow]  # newest first
    edition_problems: list[Problem]


def survey(data_folder: Path, shared: Path) -> Survey:
    """As the report will read them."""
    statement = head_office.read_statement(data_folder, shared, [])
    paths = [path for path in shared.iterdir() if layout.is_statement(path.name)]
    paths += [*site_list_paths(shared), *sorted((shared / layout.EDITIONS).glob("*"))]
    files = [_file(path, shared) for path in paths if path.is_file() and not is_litter(path.name)]
    prepared = (shared / layout.MARKER).is_file()
    folder, site_problems, edition_problems = SharedFolders(), list[Problem](), list[Problem]()
    for stray in folder.others([File(layout.MARKER, 0, bytes), *files]):
        edition_problems.append(Problem(stray.name, _("Ce n’est pas une édition : utilisez « Publier ».")))
    editions = sorted(folder.editions(edition_problems), key=lambda e: (e.edition_date, e.edition, e))
    return Survey(
        prepared, statement, folder.sites(site_problems), site_problems, editions[::-1], edition_problems
    )


def _file(path: Path, shared: Path) -> File:
    name = path.relative_to(shared).as_posix().encode(errors="replace").decode()
    return File(name, path.stat().st_size, partial(_read, path))


def _read(path: Path) -> bytes:
    progressed()
    return read_file(path, limits.FILE)


def on_folder(task: Callable[..., _Result], *arguments: object) -> Callable[[], _Result]:
    """A task for `Window.run`, given up if the folder stops answering."""
    return partial(with_deadline, partial(_reaching, task, *arguments))


def _reaching(task: Callable[..., _Result], *arguments: object) -> _Result:
    try:
        return task(*arguments)
    except OSError as error:
        raise UserError(_("Le dossier est hors d’atteinte ({cause}).").format(cause=error.strerror)) from None


def loss_notices(window: Window) -> list[Widget]:
    """One for a laptop that was head office, until she has read it."""
    text = head_office.loss_notice(window.folder)
    if not text:
        return []

    def read() -> None:
        head_office.acknowledge_loss(window.folder)
        widgets.show(notice, False)

    button = window.button(_("J’ai compris"), read, "rd-small")
    notice = widgets.row(widgets.html(text, "rd-grow"), button, classes="rd-problem rd-middle")
    return [notice]


class RoleSheet:
    def __init__(self, window: Window, shared: Path | None, changed: Callable[[], object]) -> None:
        self._window, self._shared, self._changed = window, shared, changed
        self._editions = window.library.editions
        self.widget = widgets.column()
        self.show(self._editions.statement, reached=shared is None)

    @property
    def belongs_to_another(self) -> bool:
        return self._statement is not None and not self._editions.is_head_office

    def show(self, statement: Statement | None, *, reached: bool) -> None:
        """The role can only be claimed in a folder that has just been read, so that the warning is true."""
        self._statement, line = statement, list[Widget]()
        ask = partial(offer_role, self._window, self._shared, statement, self._changed)
        if self._editions.is_head_office:
            title = _("Cet ordinateur est le siège.")
            detail = _("Lui seul publie, choisit le contenu en vigueur et retire une édition.")
        elif statement:
            title = _("Le siège est {holder}.").format(holder=head_office.holder_name(statement))
            detail = _("Cet ordinateur reçoit ses éditions et ses sites.")
            line.append(self._window.button(_("Reprendre ce rôle"), ask, "rd-small rd-quiet"))
        else:
            title = _("Ce dossier n’a pas encore de siège.") if self._shared else _("Êtes-vous le siège ?")
            detail = _("Un seul ordinateur publie les éditions et dit laquelle est en vigueur.")
            line.append(self._window.button(_("Devenir le siège"), ask, "rd-small"))
        text = widgets.html(Markup("<b>{}</b> {}").format(title, detail), "rd-grow")
        sheet = widgets.row(text, *(line if reached else []), classes="rd-sheet rd-middle rd-role")
        widgets.replace(self.widget, [*loss_notices(self._window), sheet])


def offer_role(
    window: Window, shared: Path | None, holder: Statement | None, changed: Callable[[], object]
) -> None:
    """Asks, and claims the role if she agrees. `changed` is called whether or not that succeeds."""
    editions = window.library.editions

    def claim() -> None:
        if not shared:
            editions.claim_alone(date.today())
            claimed([])
            return
        syncing(window).stop()  # it would weigh the role against the folder as it was
        task, busy = on_folder(receive.claim, window.folder, shared, holder), _("Vérification du dossier…")
        window.run(task, claimed, screen=window.shell, key=receive.claim, busy=busy, failed=refused)

    def claimed(_left_undone: list[str]) -> None:
        window.notify(
            _("Cet ordinateur est le siège. Dans « Contenus », mettez en vigueur le bon contenu.")
            if editions.current() and not editions.in_force()
            else _("Cet ordinateur est le siège.")
        )
        changed()

    def refused(why: str) -> None:
        window.notify(why, error=True)
        changed()

    if holder:
        question = _(
            "Le siège est {holder}. Si vous prenez sa place, il ne pourra plus publier et en sera "
            "averti. Tous les dépôts suivront cet ordinateur-ci. Ne le faites qu’avec l’accord du siège."
        )
        window.confirm(
            question.format(holder=head_office.holder_name(holder)), _("Oui, prendre sa place"), claim
        )
    else:
        question = _(
            "Cet ordinateur est-il celui du siège ? Il sera le seul à publier, et tous les dépôts "
            "joueront ce qu’il met en vigueur."
        )
        window.confirm(question, _("Oui, c’est le siège"), claim)


def preparing_question(folder: Path, entries: int = 0) -> str:
    question = _(
        "« {name} » n’est pas encore un dossier partagé du jeu. Le préparer ? "
        "Si le siège l’a déjà fait, attendez plutôt la fin de la synchronisation."
    ).format(name=folder.name or folder)
    crowded = _("Il n’est pas vide : rien n’y sera modifié, mais mieux vaut un dossier à part.")
    return f"{question} {crowded}" if entries else question
