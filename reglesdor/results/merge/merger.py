"""Merging the exports of many laptops."""

import gc
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike

from reglesdor.errors import UserError
from reglesdor.files.disk import MB
from reglesdor.files.problems import Problem
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.results.merge.discovery import Export, Finder
from reglesdor.results.merge.export_reader import read_export
from reglesdor.results.result_set import Results, assemble
from reglesdor.results.schema import Batch, GameRows, WithdrawnRow

Progress = Callable[[int, int], None]  # exports read, exports in all

_LISTED = 20


def load_results(*files_or_folders: StrPath | Iterable[StrPath], progress: Progress | bool = True) -> Results:
    """Every game of the exports found in these files, folders and zips, once, at its latest revision.

    What could not be used is in `.problems`; if nothing could, UserError says why. A long load shows its
    progress on stderr, unless `progress` is False or a function of (exports read, exports in all).
    """
    paths = [
        p for given in files_or_folders for p in ([given] if isinstance(given, str | PathLike) else given)
    ]
    merger, finder = Merger(), Finder()
    finder.add_paths(paths)
    merger.read(finder, progress)
    if not merger.exports_read:
        lines = [f"- {problem}" for problem in merger.problems]
        more = ["- …"] if len(lines) > _LISTED else []
        title = _("Aucun export utilisable dans : {paths}").format(paths=", ".join(map(str, paths[:5])))
        raise UserError("\n".join([title, *lines[:_LISTED], *more]))
    return merger.results()


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Named rows hold no cycle, but the garbage collector would walk millions of them again and again."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


class Merger:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.exports_read = 0
        self._latest: dict[str, tuple[GameRows, str]] = {}
        self._withdrawn: dict[str, WithdrawnRow] = {}

    @_collector_paused()
    def read(self, finder: Finder, progress: Progress | bool) -> None:
        exports = finder.exports
        report = _printer(exports) if progress is True else progress
        self.problems += finder.problems
        for done, export in enumerate(exports):
            if report:
                report(done, len(exports))
            try:
                batch = read_export(export)
            except UserError as error:
                self.problems += [Problem.in_file(file.name, error) for file in export.files]
                continue
            self.exports_read += bool(batch.games or batch.withdrawn or not batch.problems)
            self.add(batch, export.source)
        if report:
            report(len(exports), len(exports))

    def add(self, batch: Batch, source: str) -> None:
        self.problems += batch.problems
        for row in batch.withdrawn:
            if row.revision > self._withdrawn.setdefault(row.session_id, row).revision:
                self._withdrawn[row.session_id] = row
        for game in batch.games:
            session = game.session
            kept, kept_source = self._latest.setdefault(session.session_id, (game, source))
            lead = session.revision - kept.session.revision
            disputed = lead == 0 and kept is not game and _essence(kept) != _essence(game)
            if lead > 0 or (lead == 0 and not disputed and game.defaulted < kept.defaulted):
                self._latest[session.session_id] = game, source
            elif disputed:
                message = _(
                    "La partie {id} a un autre site ou d’autres réponses dans {other}, à la même révision. "
                    "C’est cette autre copie qui est retenue."
                )
                self.problems.append(
                    Problem(source, message.format(id=session.session_id, other=kept_source))
                )

    @_collector_paused()
    def results(self) -> Results:
        games, withdrawn = [], dict(self._withdrawn)
        for key, (game, _source) in self._latest.items():
            if key not in withdrawn or game.session.revision > withdrawn[key].revision:
                games.append(game)
                withdrawn.pop(key, None)  # put back since
        return assemble(Batch(games, list(withdrawn.values()), sorted(set(self.problems))))


def _essence(game: GameRows) -> object:
    return game.session.site, [answer.correct for answer in game.answers]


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
