"""The jobs that read and write head office's files in the shared folder."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reglesdor.content import limits
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file, remove_file, write_file
from reglesdor.files.problems import Problem
from reglesdor.i18n import _
from reglesdor.results.merge.found_files import File
from reglesdor.results.merge.shared_folder import SharedFolders, is_litter
from reglesdor.results.schema import EditionRow
from reglesdor.sharing import layout
from reglesdor.sharing.site_list import Site, site_list_bytes, site_list_paths


class Survey(NamedTuple):
    prepared: bool
    sites: list[Site]
    site_problems: list[Problem]
    editions: list[EditionRow]  # newest first
    edition_problems: list[Problem]


def survey(shared: Path) -> Survey:
    """As the report will read them."""
    try:
        paths = [*site_list_paths(shared), *sorted((shared / layout.EDITIONS).glob("*"))]
        files = [_file(path, shared) for path in paths if path.is_file() and not is_litter(path.name)]
        prepared = (shared / layout.MARKER).is_file()
    except OSError as error:
        raise _out_of_reach(error) from None
    folder, site_problems, edition_problems = SharedFolders(), list[Problem](), list[Problem]()
    for stray in folder.others([File(layout.MARKER, 0, bytes), *files]):
        edition_problems.append(Problem(stray.name, _("Ce n’est pas une édition : utilisez « Publier ».")))
    editions = sorted(folder.editions(edition_problems), key=lambda e: (e.edition_date, e.edition, e))
    return Survey(prepared, folder.sites(site_problems), site_problems, editions[::-1], edition_problems)


def _file(path: Path, shared: Path) -> File:
    name = path.relative_to(shared).as_posix().encode(errors="replace").decode()
    return File(name, path.stat().st_size, partial(read_file, path, limits.FILE))


def put_site_list(shared: Path, sites: Sequence[Site]) -> None:
    """As it was checked, so that every laptop reads it alike. The lists that it replaces are kept aside."""
    try:
        former = site_list_paths(shared)
    except OSError as error:
        raise _out_of_reach(error) from None
    moment = datetime.now().strftime("%Y-%m-%d %Hh%Mm%S")
    for path in former:
        layout.make_folder(shared / layout.FORMER_LISTS)
        write_file(shared / layout.FORMER_LISTS / f"{moment} {path.name}", read_file(path, limits.FILE))
    name = f"{layout.SITE_LIST}.xlsx"
    # « Sites.xlsx » is that very file on Windows, and another one elsewhere.
    target = next((path for path in former if path.name.lower() == name), shared / name)
    write_file(target, site_list_bytes(sites, ".xlsx"))
    for path in former:
        if path != target:
            remove_file(path)


def _out_of_reach(error: OSError) -> UserError:
    return UserError(_("Le dossier est hors d’atteinte ({cause}).").format(cause=error.strerror))
