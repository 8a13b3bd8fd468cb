"""Everything that « Résultats » counts: this laptop's games, the added files and the shared folder."""

from collections.abc import Container
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reglesdor.attendance.erased import Erased
from reglesdor.attendance.person import Person
from reglesdor.content.editions import Editions
from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.i18n import _
from reglesdor.jobs import with_deadline
from reglesdor.results.added_files import shelf
from reglesdor.results.dataframes import frame_of
from reglesdor.results.merge.discovery import File, Finder
from reglesdor.results.merge.merger import Merger
from reglesdor.results.result_set import Results, stored_games
from reglesdor.results.schema import EDITIONS, EditionRow
from reglesdor.sharing import layout, site_list
from reglesdor.store import Store


class Gathered(NamedTuple):
    results: Results
    refused: set[str]  # the names of the added files that gave nothing
    unreached: str  # why the shared folder was not read


def gather(folder: Path, shared: Path | None) -> Gathered:
    """Each game once. Where the shared folder lacks its site list or editions, the laptop's copies serve."""
    merger, unreached = Merger(), ""
    if shared:
        try:
            merger = with_deadline(partial(_read_shared, shared))
        except UserError as error:
            unreached = str(error)
            # In the report too, which may be sent on as the whole company's.
            left_out = _("Dossier partagé non lu : les parties des autres ordinateurs manquent à ce rapport.")
            merger.problems.append(Problem(shared.as_posix(), left_out))
        merger.sites = merger.sites or site_list.kept(folder)
    erased = _add_own_games(merger, folder)
    finder, added = Finder(), shelf(folder)
    files = added.files()
    for file in files:
        finder.add(File(file.name, file.size, partial(added.read, file.key)))
    merger.read(finder, progress=False)
    results = _without_trainers(merger.results(), erased)
    if unreached:  # the list has settled the spellings, but cannot tell who has not played
        results = replace(results, site_list=results.site_list[:0], shared_folder_unread=True)
    elif shared and results.editions.empty:
        packs = Editions(folder).all()
        rows = [EditionRow(pack.id, pack.title, *pack.edition) for pack in packs if pack.edition]
        results = replace(results, editions=frame_of(EDITIONS, rows))
    refused = {file.name for file in files} - {name.partition("/")[0] for name in merger.files_used}
    return Gathered(results, refused, unreached)


def _add_own_games(merger: Merger, folder: Path) -> Container[Person]:
    """Returns the people who were erased here."""
    erased: Container[Person] = ()
    try:
        with Store(folder, read_only=True) as store:
            erased = Erased(store)
            batch = stored_games(store)
        unread = [Problem(_("cet ordinateur"), problem.reason) for problem in batch.problems]
        merger.add(batch._replace(problems=unread), _("cet ordinateur"))
    except UserError as error:
        merger.problems.append(Problem(_("cet ordinateur"), str(error)))
    return erased


def _without_trainers(results: Results, erased: Container[Person]) -> Results:
    """Another laptop's file stays as it came, but shows no trainer who was erased on this one."""
    games = results.sessions
    gone = games["trainer"].isin([name for name in set(games["trainer"]) if Person(name) in erased])
    hidden = games.assign(trainer=games["trainer"].mask(gone, ""), names_erased=games["names_erased"] | gone)
    return replace(results, sessions=hidden)


def _read_shared(shared: Path) -> Merger:
    try:
        next(shared.iterdir(), None)
    except OSError:
        raise UserError(_("Le dossier partagé est introuvable ou inaccessible.")) from None
    merger, finder = Merger(), Finder()
    finder.add_paths([shared])
    merger.read(finder, progress=False)
    if not merger.files_used and not (shared / layout.MARKER).is_file():  # as where no drive is mounted
        raise UserError(_("Le dossier partagé est vide : le lecteur n’est sans doute pas connecté."))
    return merger
