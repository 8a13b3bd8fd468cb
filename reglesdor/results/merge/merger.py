"""Merging the exports of many laptops."""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from reglesdor.errors import UserError
from reglesdor.files.disk import MB
from reglesdor.files.problems import Problem
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.results.dataframes import frame_of
from reglesdor.results.merge.copies import Copy, content, reconcile
from reglesdor.results.merge.discovery import Export, Finder, flattened, listing
from reglesdor.results.merge.export_reader import forget_cells, read_export
from reglesdor.results.merge.found_files import Vanished
from reglesdor.results.named_rows import game_label
from reglesdor.results.result_set import Results, assemble, with_site_list
from reglesdor.results.schema import EDITIONS, Batch, EditionRow, WithdrawnRow
from reglesdor.sharing.site_list import Site, load_site_list
from reglesdor.sharing.spellings import listed_spellings

Progress = Callable[[int, int], None]  # exports read, exports in all

_LISTED = 20


def load_results(
    *files_or_folders: StrPath | Iterable[StrPath],
    progress: Progress | bool = True,
    sites: StrPath | None = None,
) -> Results:
    """Every game of the exports found in these files, folders and zips, once, at its latest revision.

    A shared folder also gives its editions and its list of sites; `sites` names a list to use instead.
    What could not be used is in `.problems`; if nothing could, UserError says why. A long load shows its
    progress on stderr, unless `progress` is False or a function of (exports read, exports in all).
    """
    paths = flattened(files_or_folders)
    merger, finder = Merger(), Finder()
    if sites is not None:
        merger.use_site_list(sites)
        finder.pass_over(sites)
    finder.add_paths(paths)
    merger.read(finder, progress)
    if not merger.files_used and (sites is not None or not merger.sites):
        title = _("Aucun export utilisable dans : {paths}").format(paths=", ".join(map(str, paths[:5])))
        raise UserError(listing(title, merger.problems, _LISTED))
    return merger.results()


class Merger:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.files_used: set[str] = set()
        self.sites: list[Site] = []
        self._editions: set[EditionRow] = set()
        self._copies: dict[str, list[Copy]] = {}  # those that differ
        self._withdrawn: dict[str, WithdrawnRow] = {}

    def use_site_list(self, path: StrPath) -> None:
        """Instead of a shared folder's, if it comes before `read`."""
        found = load_site_list(path)
        self.sites = found.sites
        self.problems += found.problems

    def read(self, finder: Finder, progress: Progress | bool) -> None:
        report = _printer(finder.exports) if progress is True else progress
        exports, done = deque(finder.exports), 0
        while exports or (exports := deque(finder.look_again())):
            if report:
                report(done, done + len(exports))
            self._read(exports.popleft())
            done += 1
        forget_cells()
        self.problems += finder.problems
        self._editions |= finder.shared.editions(self.problems)
        self.sites = self.sites or finder.shared.sites(self.problems)
        if report:
            report(done, done)

    def _read(self, export: Export) -> None:
        try:
            batch = read_export(export)
        except UserError as error:
            # The finder looks for what replaced it. A lone CSV file leaves the rest of its export unread.
            if not (isinstance(error, Vanished) and export.workbook):
                self.problems += [Problem.in_file(file.name, error) for file in export.files]
            return
        if batch.games or batch.withdrawn or not batch.problems:
            self.files_used.update(file.name for file in export.files)
        self.add(batch, export.source, from_csv=export.workbook is None)

    def add(self, batch: Batch, source: str, from_csv: bool = False) -> None:
        self.problems += batch.problems
        for row in batch.withdrawn:
            self._withdrawn[row.session_id] = max(row, self._withdrawn.get(row.session_id, row))
        for game in batch.games:
            copies = self._copies.setdefault(game.session.session_id, [])
            for place, known in enumerate(copies):
                if known.game.session == game.session and content(known.game) == content(game):
                    if (from_csv, source) < (known.from_csv, known.source):
                        copies[place] = Copy(known.game, source, from_csv)
                    break
            else:
                copies.append(Copy(game, source, from_csv))

    def _spelled_alike(self, copies: list[Copy]) -> list[Copy]:
        """A merged workbook bears the listed spelling, and does not contradict the laptop's file for that."""
        spellings = {copy.game.session.site for copy in copies}
        if len(spellings) == 1:
            return copies
        listed, alike = listed_spellings(spellings, [each.site for each in self.sites]), []
        for copy in copies:
            session = copy.game.session
            session = session._replace(site=listed.get(session.site, session.site))
            alike.append(copy._replace(game=replace(copy.game, session=session)))
        return alike

    def results(self) -> Results:
        games, withdrawn = [], dict(self._withdrawn)
        conflicts: dict[Problem, str] = {}  # each with its game's site
        for key, copies in self._copies.items():
            game, disputes = reconcile(self._spelled_alike(copies))
            lead = game.session.revision - withdrawn[key].revision if key in withdrawn else 1
            if lead > 0:
                games.append(game)
                conflicts |= dict.fromkeys(disputes, game.session.site)
                withdrawn.pop(key, None)  # put back since
            elif lead == 0:  # setting aside raises the revision, so this copy went another way
                message = _("{game} : une autre copie a été mise de côté. La partie ne compte pas.")
                source = min(c.source for c in copies if c.game.session.revision == game.session.revision)
                conflicts[Problem(source, message.format(game=game_label(game.session)))] = game.session.site
        merged = assemble(Batch(games, list(withdrawn.values()), sorted({*self.problems, *conflicts})))
        merged = replace(merged, problem_sites=conflicts)
        editions = sorted(self._editions, key=lambda row: (row.pack_id, row.edition, row))
        return with_site_list(replace(merged, editions=frame_of(EDITIONS, editions)), self.sites)


def _printer(exports: Sequence[Export]) -> Progress:
    """Silent for a load of under a second."""
    large = any(file.size > 3 * MB for export in exports for file in export.files)
    due, shown = time.monotonic() + (0 if large else 1), False

    def show(done: int, total: int) -> None:
        nonlocal due, shown
        if shown if done == total else time.monotonic() >= due:
            due, shown = time.monotonic() + 0.5, True
            text = _("Lecture des exports : {done} sur {total}").format(done=done, total=total)
            print(f"\r{text}", end="\n" if done == total else "", file=sys.stderr, flush=True)

    return show
