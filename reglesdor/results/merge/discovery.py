"""Finding exports among files, folders and zips. Whatever a person may miss is listed."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, check_size, read_file
from reglesdor.files.problems import Problem
from reglesdor.files.zips import Zip
from reglesdor.i18n import _
from reglesdor.jobs import progressed
from reglesdor.paths import StrPath
from reglesdor.results.merge.found_files import File, Vanished
from reglesdor.results.merge.shared_folder import SharedFolders, is_litter
from reglesdor.results.schema import FILE_TABLES
from reglesdor.store.database import FILE_NAME

__all__ = ["MAX_FILE", "MAX_UNPACKED", "Export", "File", "Finder", "flattened", "listing", "not_an_export"]

MAX_FILE = 300 * MB
MAX_UNPACKED = 2000 * MB
MAX_ZIP_DEPTH = 3
MAX_LOOKS = 5  # at a folder whose files keep being replaced

_WORKBOOKS = (".xlsx", ".xlsm", ".ods", ".xls")
_TABLE_FILE = re.compile(rf"(.*)(?<![a-z])({'|'.join(FILE_TABLES)})(?![a-z])(.*)\.(?:csv|tsv|txt)")


class Export(NamedTuple):
    """A workbook, or the CSV files that were exported together, by table."""

    workbook: File | None
    tables: dict[str, File]

    @property
    def source(self) -> str:
        """The file to name in a message about one of its games."""
        return (self.workbook or self.tables["sessions"]).name

    @property
    def files(self) -> list[File]:
        return [self.workbook] if self.workbook else list(self.tables.values())


def not_an_export() -> str:
    return _("Ce n’est pas un export des résultats du jeu, en classeur ou en CSV.")


def flattened(given: Iterable[StrPath | Iterable[StrPath]]) -> list[StrPath]:
    return [path for each in given for path in ([each] if isinstance(each, str | os.PathLike) else each)]


def listing(title: str, problems: Sequence[Problem], most: int) -> str:
    more = ["- …"] if len(problems) > most else []
    return "\n".join([title, *(f"- {problem}" for problem in problems[:most]), *more])


def _csv_place(name: str) -> tuple[tuple[str, str, str], str] | None:
    """A CSV file's export and table: `lyon answers (1).csv` goes with `lyon teams (1).csv`."""
    folder, _slash, base = name.rpartition("/")
    found = _TABLE_FILE.fullmatch(base.lower())
    return ((folder, found[1], found[3]), found[2]) if found else None


class Finder:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.shared = SharedFolders()
        self._seen: set[tuple[Path, str]] = set()
        self._entered: set[Path] = set()
        self._changed: dict[Path, str] = {}  # the paths given, each with a file that vanished from it
        self._looks = 1
        self._workbooks: list[Export] = []
        self._csv: dict[object, Export] = {}
        self._unpacked = 0

    @property
    def exports(self) -> list[Export]:
        return [*self._workbooks, *self._csv.values()]

    def add_paths(self, paths: Iterable[StrPath]) -> None:
        for path in sorted(Path(path).expanduser() for path in paths):
            if not os.path.exists(path):  # noqa: PTH110  (Path.exists raises on a forbidden folder)
                raise UserError(_("{name} : fichier introuvable.").format(name=path))
            self._add_all(list(self._walk(path, path)))
            if (place := _csv_place(path.as_posix())) and path.is_file():  # one table stands for its export
                for sibling in sorted(path.parent.glob("*.*")):
                    if (other := _csv_place(sibling.as_posix())) and other[0] == place[0]:
                        for file in self._walk(sibling, sibling):
                            self.add(file)

    def pass_over(self, path: StrPath) -> None:
        """A file that is known to be something else."""
        self._seen.add((Path(path).expanduser().parent.absolute(), Path(path).name))

    def look_again(self) -> list[Export]:
        """The exports that came in the place of files that vanished. Call it until there is none."""
        known = self.exports
        while self._changed and len(self.exports) == len(known):
            changed, self._changed = self._changed, {}
            self._looks += 1
            self._entered.clear()
            for path, name in changed.items():
                if self._looks > MAX_LOOKS:
                    self._skip(name, _("Ce fichier a été remplacé pendant la lecture. Recommencez."))
                else:
                    self._add_all(list(self._walk(path, path)))
        before = set(map(id, known))
        return [export for export in self.exports if id(export) not in before]

    def add_bytes(self, name: str, data: bytes) -> None:
        self.add(File(name, len(data), lambda: data))

    def add(self, file: File, depth: int = 0) -> None:
        base = file.base_name.lower()
        if base.startswith("._"):  # macOS leaves one beside each file that it copies
            return
        if base.startswith(("~$", ".~lock.")):
            self._skip(file.name, _("Fichier de verrouillage d’un tableur : il ne contient aucun résultat."))
        elif base.endswith(_WORKBOOKS):
            self._workbooks.append(Export(file, {}))
        elif base.endswith(".zip"):
            self._unzip(file, depth + 1)
        elif place := _csv_place(file.name):
            export = self._csv.setdefault(place[0], Export(None, {}))
            if (first := export.tables.setdefault(place[1], file)) is not file:
                self._skip(file.name, _("Cette table a déjà été lue dans {name}.").format(name=first.name))
        elif base == FILE_NAME:
            self._skip(file.name, _("C’est la base d’un ordinateur : exportez d’abord ses parties."))
        else:
            self._skip(file.name, not_an_export())

    def _add_all(self, files: Sequence[File], depth: int = 0) -> None:
        for file in self.shared.others(files):
            self.add(file, depth)

    def _skip(self, name: str, reason: str) -> None:
        self.problems.append(Problem(name, reason))

    def _walk(self, path: Path, given: Path) -> Iterator[File]:
        progressed()
        # A name that is not valid Unicode would fit in no table and no report.
        name = path.as_posix().encode(errors="replace").decode()
        # A file named twice, or a link that leads back, is visited once.
        if (place := (path.parent.absolute(), path.name)) in self._seen:
            return
        try:
            status = path.stat()
            if S_ISDIR(status.st_mode):
                if (folder := path.resolve()) not in self._entered:
                    self._entered.add(folder)
                    for child in sorted(path.iterdir()):
                        if not is_litter(child.name):
                            yield from self._walk(child, given)
            elif S_ISREG(status.st_mode):
                self._seen.add(place)
                yield File(name, status.st_size, partial(self._read, path, given, name))
            else:
                self._skip(name, not_an_export())
        except OSError as error:
            if isinstance(error, FileNotFoundError) and path != given and not path.is_symlink():
                self._changed[given] = name
            else:
                self._skip(name, _("Lecture impossible ({cause}).").format(cause=error.strerror))

    def _read(self, path: Path, given: Path, name: str) -> bytes:
        progressed()
        try:
            return read_file(path, MAX_FILE)
        except UserError as error:
            if not isinstance(error.__context__, FileNotFoundError):
                raise
            self._seen.discard((path.parent.absolute(), path.name))
            self._changed[given] = name
            raise Vanished(str(error)) from None

    def _unzip(self, file: File, depth: int) -> None:
        try:
            archive = Zip(file.read(), file.name)
            size = sum(archive.sizes.values())
            self._unpacked = size + (self._unpacked if depth > 1 else 0)
            if depth > MAX_ZIP_DEPTH or self._unpacked > MAX_UNPACKED:
                message = _("Archive de plus de {limit} Mo une fois décompressée, ou trop imbriquée.")
                raise UserError(message.format(limit=MAX_UNPACKED // MB))
            if not archive.sizes:
                raise UserError(not_an_export())
        except Vanished:
            return
        except UserError as error:
            self.problems.append(Problem.in_file(file.name, error))
            return
        members = []
        for member, size in sorted(archive.sizes.items()):
            parts = member.replace("\\", "/").split("/")
            name = "/".join([file.name, *parts])
            if not any(map(is_litter, parts)):
                members.append(File(name, size, partial(_extract, archive, member, name)))
        self._add_all(members, depth)


def _extract(archive: Zip, member: str, name: str) -> bytes:
    check_size(archive.sizes[member], name, MAX_FILE)
    return archive.read(member, name)
