"""Other laptops' attendance exports, kept in the data folder until they are removed.

They are written again as CSV, so that they hold nothing that erasing cannot reach.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from datetime import UTC, datetime, time
from pathlib import Path, PurePosixPath

from reglesdor.attendance.person import Person
from reglesdor.attendance.presences import Presence, file_bytes, read_rows, without_erased
from reglesdor.errors import UserError
from reglesdor.files.kept_files import KeptFile, KeptFiles

FOLDER = "added-attendance"


def kept(folder: Path) -> KeptFiles:
    return KeptFiles(folder / FOLDER)


def add(folder: Path, files: Sequence[tuple[str, bytes]], erased: Container[Person]) -> list[str]:
    """Returns what there is to say: a file that was refused, or names that were not taken."""
    said: list[str] = []
    for name, data in files:
        try:
            allowed, notes = without_erased(name, read_rows(name, data), erased)
            kept(folder).add(f"{PurePosixPath(name).stem}.csv", file_bytes(allowed, ".csv"))
            said += map(str, notes)
        except UserError as error:
            said.append(str(error))
    return said


def contents(folder: Path) -> list[tuple[str, bytes]]:
    shelf = kept(folder)
    return [(file.name, shelf.read(file.key)) for file in shelf.files()]


def rows(folder: Path) -> list[Presence]:
    return [row for _file, held in _read(folder) for row in held or () if not row.withdrawn]


def games_before(folder: Path, cutoff: float, since: float) -> int:
    return len(_expired(folder, cutoff, since))


def forget(folder: Path, people: Sequence[Person]) -> None:
    trainers = {person.name for person in people if not person.staff_number}

    def without(row: Presence) -> Presence:
        if row.person in people:
            return row.emptied()
        return row._replace(trainer="") if row.trainer in trainers else row

    _rewrite(folder, without)


def forget_before(folder: Path, cutoff: float, since: float) -> set[str]:
    """Returns the games that lost their names."""
    games = _expired(folder, cutoff, since)
    _rewrite(folder, lambda row: row.emptied() if row.session_id in games else row)
    return games


def _expired(folder: Path, cutoff: float, since: float) -> set[str]:
    return {
        row.session_id
        for row in rows(folder)
        if since <= datetime.combine(row.date, time(), UTC).timestamp() < cutoff
    }


def _read(folder: Path) -> Iterator[tuple[KeptFile, list[Presence] | None]]:
    for file in kept(folder).files():
        try:
            yield file, read_rows(file.name, kept(folder).read(file.key))
        except UserError:
            yield file, None


def _rewrite(folder: Path, change: Callable[[Presence], Presence]) -> None:
    for file, before in _read(folder):
        if before is None:  # damaged: it counts for nothing, and may hold any name
            kept(folder).remove(file.key)
        elif (after := list(dict.fromkeys(map(change, before)))) != before:
            kept(folder).replace(file.key, file_bytes(after, ".csv"))
