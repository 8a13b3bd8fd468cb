"""Finding exports among files, folders and zips. Whatever is passed over is listed."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, check_size, read_file
from reglesdor.files.problems import Problem
from reglesdor.files.zips import Zip
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.results.schema import FILE_TABLES
from reglesdor.store.database import FILE_NAME

MAX_FILE = 300 * MB
MAX_UNPACKED = 2000 * MB
MAX_ZIP_DEPTH = 3

_WORKBOOKS = (".xlsx", ".xlsm", ".ods", ".xls")
_TABLE_FILE = re.compile(rf"(.*)(?<![a-z])({'|'.join(FILE_TABLES)})(?![a-z])(.*)\.(?:csv|tsv|txt)")


class File(NamedTuple):
    name: str  # as the user would find it, with "/" between folders and inside a zip
    size: int
    read: Callable[[], bytes]

    @property
    def base_name(self) -> str:
        return self.name.rpartition("/")[2]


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


def _csv_place(name: str) -> tuple[tuple[str, str, str], str] | None:
    """A CSV file's export and table: `lyon answers (1).csv` goes with `lyon teams (1).csv`."""
    folder, _slash, base = name.rpartition("/")
    found = _TABLE_FILE.fullmatch(base.lower())
    return ((folder, found[1], found[3]), found[2]) if found else None


class Finder:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._seen: set[object] = set()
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
            for file in self._walk(path):
                self.add(file)
            if (place := _csv_place(path.as_posix())) and path.is_file():  # one table stands for its export
                for sibling in sorted(path.parent.glob("*.*")):
                    if (other := _csv_place(sibling.as_posix())) and other[0] == place[0]:
                        for file in self._walk(sibling):
                            self.add(file)

    def add_bytes(self, name: str, data: bytes) -> None:
        self.add(File(name, len(data), lambda: data))

    def add(self, file: File, depth: int = 0) -> None:
        base = file.base_name.lower()
        if base.startswith(("~$", ".~lock.")):
            self._skip(file.name, _("Fichier de verrouillage d’un tableur : il ne contient aucun résultat."))
        elif base.startswith("._"):
            self._skip(file.name, not_an_export())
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

    def _skip(self, name: str, reason: str) -> None:
        self.problems.append(Problem(name, reason))

    def _walk(self, path: Path) -> Iterator[File]:
        # A name that is not valid Unicode would fit in no table and no report.
        name = path.as_posix().encode(errors="replace").decode()
        try:
            status = path.stat()
            # A file named twice, or a link that leads back, is visited once.
            place = path.resolve() if path.is_dir() else (path.parent.absolute(), path.name)
            if place in self._seen:
                return
            self._seen.add(place)
            if path.is_dir():
                for child in sorted(path.iterdir()):
                    yield from self._walk(child)
            elif path.is_file():
                yield File(name, status.st_size, partial(read_file, path, MAX_FILE))
            else:
                self._skip(name, not_an_export())
        except OSError as error:
            self._skip(name, _("Lecture impossible ({cause}).").format(cause=error.strerror))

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
        except UserError as error:
            self.problems.append(Problem.in_file(file.name, error))
            return
        for member, size in sorted(archive.sizes.items()):
            name = f"{file.name}/" + member.replace("\\", "/")
            self.add(File(name, size, partial(_extract, archive, member, name)), depth)


def _extract(archive: Zip, member: str, name: str) -> bytes:
    check_size(archive.sizes[member], name, MAX_FILE)
    return archive.read(member, name)
