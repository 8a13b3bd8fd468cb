"""Work on a folder that may hang: how a screen starts it, and the reading of head office's files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from reglesdor.content import limits
from reglesdor.content.statement import Statement
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file
from reglesdor.files.problems import Problem
from reglesdor.i18n import _
from reglesdor.jobs import progressed, with_deadline
from reglesdor.results.merge.found_files import File
from reglesdor.results.merge.shared_folder import SharedFolders, is_litter
from reglesdor.results.schema import EditionRow
from reglesdor.sharing import head_office, layout
from reglesdor.sharing.site_list import Site, site_list_paths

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
