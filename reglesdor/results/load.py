"""Merging the exports of many laptops."""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from reglesdor.errors import UserError
from reglesdor.files.choices import Choices, given_columns
from reglesdor.files.disk import MB
from reglesdor.files.problems import Problem
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.results.copies import Copy, reconcile
from reglesdor.results.dataframes import frame_of
from reglesdor.results.discovery import Export, Finder, Vanished, flattened, listing
from reglesdor.results.export_reader import forget_cells, read_export
from reglesdor.results.followed_notes import follow
from reglesdor.results.result_set import Results, assemble, with_site_list
from reglesdor.results.schema import EDITIONS, Batch, EditionRow, GameRows, WithdrawnRow
from reglesdor.sharing.site_list import SITES, Site, given_site_list
from reglesdor.store.follow_ups import Post

Progress = Callable[[int, int], None]  # exports read, exports in all

_LISTED = 20


def load_results(
    *files_or_folders: StrPath | Iterable[StrPath],
    progress: Progress | bool = True,
    sites: StrPath | None = None,
    columns: Mapping[str, str | int] | None = None,
    encoding: str = "",
) -> Results:
    """Every game of the exports found in these files, folders and zips, once, at its latest revision.

    A shared folder also gives its editions and its list of sites; `sites` names a list to use instead,
    whose `columns` ({"site": "Nom"}) and `encoding` can be given.
    What could not be used is in `.problems`; if nothing could, UserError says why. A long load shows its
    progress on stderr, unless `progress` is False or a function of (exports read, exports in all).
    """
    paths = flattened(files_or_folders)
    merger, finder = Merger(), Finder()
    if sites is not None:
        merger.use_site_list(sites, given_columns(columns, SITES, encoding))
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
        self.posts: list[Post] = []
        self._editions: set[EditionRow] = set()
        self._copies: dict[str, list[Copy]] = {}  # those that differ

    def use_site_list(self, path: StrPath, choices: Choices) -> None:
        """Instead of a shared folder's, if it comes before `read`."""
        found = given_site_list(path, choices)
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
        self.posts += finder.shared.follow_ups(self.problems)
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
        every: list[GameRows | WithdrawnRow] = [*batch.games, *batch.withdrawn]
        for copy in (Copy(held, source, from_csv) for held in every):
            copies = self._copies.setdefault(copy.row.session_id, [])
            for place, known in enumerate(copies):
                if known.row == copy.row and known.content == copy.content:
                    if (from_csv, source) < (known.from_csv, known.source):
                        copies[place] = copy
                    break
            else:
                copies.append(copy)

    def results(self) -> Results:
        games, withdrawn = [], []
        conflicts: dict[Problem, str] = {}  # each with its game's site
        for copies in self._copies.values():
            kept, disputes = reconcile(copies)
            conflicts |= disputes
            if isinstance(kept, GameRows):
                games.append(kept)
            else:
                withdrawn.append(kept)
        follow(games, self.posts)
        merged = assemble(Batch(games, withdrawn, sorted({*self.problems, *conflicts})))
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
