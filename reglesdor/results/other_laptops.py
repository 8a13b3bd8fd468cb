"""Reads the other laptops' sessions in the shared folder, for the suggestion. Each file is read once."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from reglesdor import jobs, site_history
from reglesdor.errors import UserError
from reglesdor.files.disk import MB, read_file
from reglesdor.results.deposits import unzipped
from reglesdor.results.schema import GameRows
from reglesdor.site_history import GROUP_KINDS, Held, SharedFile
from reglesdor.store import Setting, Store

_MAX_BYTES = 50 * MB


def refresh(data_folder: Path, results: Path) -> None:
    """It reports nothing: a file that cannot be read is its sender's to mend, and the report names it."""
    with Store(data_folder, read_only=True) as store:
        code = store.setting(Setting.LAPTOP)
    before = site_history.kept(data_folder)
    found = {}
    for path in results.rglob("[!.~]*.zip"):
        if code and f"-{code}-" in path.name:
            continue
        jobs.progressed()
        with suppress(OSError, UserError):  # replaced meanwhile, or on its way: it is tried again next time
            place, status = path.relative_to(results).as_posix(), path.stat()
            stamp = f"{status.st_size} {status.st_mtime_ns}"
            if place in before and before[place].stamp == stamp:
                found[place] = before[place]
            else:
                found[place] = SharedFile(stamp, list(_sessions(read_file(path, _MAX_BYTES), path.name)))
    if found != before:
        site_history.keep(data_folder, found)


def _sessions(data: bytes, name: str) -> Iterator[Held]:
    with suppress(UserError):  # it is not read again until it changes
        batch = unzipped(data, name)
        yield from (Held(row.session_id, row.revision) for row in batch.withdrawn)
        for game in batch.games:
            if game.session.kind in GROUP_KINDS and not game.session.synthetic:
                yield _held(game)


def _held(game: GameRows) -> Held:
    rules = []
    for row in game.rules:
        verdicts = [each.correct for each in game.responses if each.rule == row.rule and each.attempt == 1]
        rules.append((row.rule, row.title, row.explained, sum(verdicts), len(verdicts)))
    session = game.session
    day = session.date.date().isoformat()
    return Held(session.session_id, session.revision, session.pack_id, session.site, day, tuple(rules))
