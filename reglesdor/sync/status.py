"""What has been deposited and what is waiting, from this laptop's own files alone."""

import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from reglesdor.results.schema import SYNTHETIC_PREFIX
from reglesdor.sharing import receive
from reglesdor.store import Store
from reglesdor.store.revisions import Revision, revisions
from reglesdor.sync.folders import names_folder, shared_folder
from reglesdor.sync.ledger import FOLDER, Ledger, read_json, write_json

RESULTS, NAMES = "results", "names"
DEADLINE_SECONDS = 120  # of one exchange


class FolderStatus(NamedTuple):
    folder: Path
    sent: int
    waiting: int
    editions_waiting: int
    problems: list[str]  # of the last attempt
    tried: float | None  # when that was


def games_for(store: Store, part: str) -> list[Revision]:
    """Attendance also has a row for a game whose names may have been taken out."""
    real = (game for game in revisions(store) if not game.id.startswith(SYNTHETIC_PREFIX))
    return [game for game in real if part == RESULTS or game.people or game.edits]


def folders(store: Store) -> dict[str, Path]:
    chosen = {RESULTS: shared_folder(store), NAMES: names_folder(store)}
    return {part: folder for part, folder in chosen.items() if folder}


def status(store: Store) -> dict[str, FolderStatus]:
    """Of the folders that are chosen."""
    return {part: _status(store, part, folder) for part, folder in folders(store).items()}


def record_attempt(data_folder: Path, part: str, folder: Path, problems: list[str]) -> None:
    write_json(_attempt_file(data_folder, part), [str(folder), time.time(), problems])


def _attempt_file(data_folder: Path, part: str) -> Path:
    return data_folder / FOLDER / f"{part}-attempt.json"


def _status(store: Store, part: str, folder: Path) -> FolderStatus:
    ledger = Ledger.read(store.folder, part)
    marks = ledger.sent() if ledger.folder == str(folder) else {}
    games = [game for game in games_for(store, part) if ledger.unplayed.get(game.id) != game.events]
    sent = [
        game
        for game in games
        if game.id in marks and marks[game.id][:3] == (game.events, game.edits, game.people)
    ]
    problems, tried = [], None
    with suppress(TypeError, ValueError):
        place, moment, said = read_json(_attempt_file(store.folder, part))
        if place == str(folder):
            problems, tried = list(said), float(moment)
    return FolderStatus(
        folder,
        sum(part == RESULTS or game.people > 0 for game in sent),
        len(games) - len(sent),
        receive.waiting(store.folder) if part == RESULTS else 0,
        problems,
        tried,
    )
