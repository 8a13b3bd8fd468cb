"""Other laptops' attendance exports, kept in the data folder until they are removed.

They are written again as CSV, so that they hold nothing that erasing cannot reach.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from reglesdor.errors import UserError
from reglesdor.files.kept_files import KeptFile, KeptFiles
from reglesdor.people.attendance_file import IsGone, Presence, erased_note, file_bytes, read_rows, without
from reglesdor.people.erased import Erased

FOLDER = "added-attendance"


def kept(folder: Path) -> KeptFiles:
    return KeptFiles(folder / FOLDER)


def add(folder: Path, files: Sequence[tuple[str, bytes]], erased: Erased) -> list[str]:
    """Returns what there is to say: a file that was refused, or names that were not taken."""
    said: list[str] = []
    for name, data in files:
        try:
            allowed = without(read := read_rows(name, data), erased.covers)
            kept(folder).add(f"{PurePosixPath(name).stem}.csv", file_bytes(allowed, ".csv"))
            said += map(str, erased_note(name, read, allowed))
        except UserError as error:
            said.append(str(error))
    return said


def contents(folder: Path) -> list[tuple[str, bytes]]:
    shelf = kept(folder)
    return [(file.name, shelf.read(file.key)) for file in shelf.files()]


def rows(folder: Path) -> list[Presence]:
    return [row for _file, held in _read(folder) for row in held or () if not row.withdrawn]


def scrub(folder: Path, is_gone: IsGone) -> int:
    """Returns how many sessions lost a name. UserError if a file is out of reach."""
    changed: set[str] = set()
    for file, before in _read(folder):
        if before is None:  # damaged: it counts for nothing, and may hold any name
            kept(folder).remove(file.key)
        elif gone := set(before) - set(after := without(before, is_gone)):
            kept(folder).replace(file.key, file_bytes(after, ".csv"))
            changed |= {row.session_id for row in gone}
    return len(changed)


def _read(folder: Path) -> Iterator[tuple[KeptFile, list[Presence] | None]]:
    for file in kept(folder).files():
        data = kept(folder).read(file.key)  # a file that is held or forbidden is not a damaged one
        try:
            yield file, read_rows(file.name, data)
        except UserError:
            yield file, None
