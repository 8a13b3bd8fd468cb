"""Finding exports, editions and the list of sites among files, folders and zips.

Whatever is passed over, and that a person may miss, is listed.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from typing import NamedTuple
from zipfile import is_zipfile

from reglesdor.content import limits
from reglesdor.content.editions import file_name, read_edition
from reglesdor.content.formats.archive import SUFFIX
from reglesdor.content.statement import MAX_BYTES, Statement, parse_statement
from reglesdor.errors import UserError
from reglesdor.files.disk import MB, check_size, read_file
from reglesdor.files.problems import Problem
from reglesdor.files.zips import Zip
from reglesdor.i18n import _
from reglesdor.jobs import progressed
from reglesdor.paths import StrPath
from reglesdor.results.schema import FILE_TABLES, EditionRow
from reglesdor.sharing import head_office, layout, posts
from reglesdor.sharing.site_list import LIMITS, Site, another_list, read_site_list, site_list_names
from reglesdor.store.database import FILE_NAME
from reglesdor.store.follow_ups import Post


class File(NamedTuple):
    name: str  # as the user would find it, with "/" between folders and inside a zip
    size: int
    read: Callable[[], bytes]

    @property
    def base_name(self) -> str:
        return self.name.rpartition("/")[2]


class Vanished(UserError):
    """It was there when its folder was listed: its laptop has probably replaced it since."""


_LITTER = re.compile(
    r"desktop\.ini|thumbs\.db|\.ds_store|\.[0-9a-f]{12}\.tmp"
    r"|\$recycle\.bin|system volume information|\.trash.*",
    re.IGNORECASE,
)
# Locks, and the files that OneDrive, Dropbox or macOS hide. An .icloud one stands for a file that is missing.
_HIDDEN = re.compile(r"(?:^|/)(?:\.(?!.*\.icloud$)|~\$|__MACOSX/)|\.tmp$", re.IGNORECASE)
_CHECKED = 20 * MB  # unpacked; a gap in a larger file is found when it is read
_ZIPS = (".zip", ".xlsx", ".xlsm", ".ods", SUFFIX)


def is_litter(name: str) -> bool:
    """A file or a folder that nobody put there, and that deserves no mention."""
    return bool(_LITTER.fullmatch(name))


class SharedFolders:
    """Takes head office's files out of those that were found, in any shared folder among them."""

    def __init__(self) -> None:
        self._roots: set[str] = set()  # "" or ending in "/"
        self._lists: list[File] = []
        self._editions: list[File] = []
        self._statements: list[File] = []
        self._posts: list[File] = []

    def others(self, files: Sequence[File]) -> Iterator[File]:
        self._roots |= _roots(files)
        roots = sorted(self._roots, key=len, reverse=True)
        for file in files:
            root = next((root for root in roots if file.name.startswith(root)), None)
            if root is None:
                yield file
                continue
            inside = file.name.removeprefix(root)
            folder = inside.partition("/")[0].lower() if "/" in inside else ""
            file = file._replace(read=partial(_whole, file.name, file.read))
            if layout.is_statement(inside):
                self._statements.append(file)
            elif posts.laptop_of(inside):
                self._posts.append(file)
            if _HIDDEN.search(inside) or layout.is_marker(inside) or folder == layout.FORMER_LISTS:
                continue
            if not folder and site_list_names([inside]):
                self._lists.append(file)
            elif folder == layout.EDITIONS and inside.lower().endswith(SUFFIX):
                self._editions.append(file)
            else:
                yield file

    def _statement(self, problems: list[Problem]) -> Statement | None:
        readable = []
        for file in self._statements:
            try:
                check_size(file.size, file.name, MAX_BYTES)
                readable.append(parse_statement(file.read(), file.name))
            except Vanished:
                continue
            except UserError as error:
                problems.append(Problem.in_file(file.name, error))
        return head_office.believed(readable)

    def follow_ups(self, problems: list[Problem]) -> list[Post]:
        readable = []
        for file in self._posts:
            try:
                check_size(file.size, file.name, posts.MAX_BYTES)
                readable.append(posts.parse(file.read(), file.name))
            except Vanished:
                continue
            except UserError as error:
                problems.append(Problem.in_file(file.name, error))
        return readable

    def editions(self, problems: list[Problem]) -> set[EditionRow]:
        """Only those that a laptop would accept. Their pictures are not decoded."""
        rows, statement = set(), self._statement(problems)
        for file in self._editions:
            try:
                check_size(file.size, file.name, limits.FILE)
                pack = read_edition(file.read(), file.name)
            except Vanished:
                continue
            except UserError as error:
                problems.append(Problem.in_file(file.name, error))
                continue
            assert pack.edition
            if not statement or file_name(pack) in statement.editions:
                in_force = statement is not None and statement.in_force == pack.id
                rows.add(EditionRow(pack.id, pack.title, *pack.edition, in_force))
            elif file_name(pack) not in statement.withdrawn:
                message = _("Le siège n’a pas publié cette édition de « {title} » : elle ne compte pas.")
                problems.append(Problem(file.name, message.format(title=pack.title)))
        return rows

    def sites(self, problems: list[Problem]) -> list[Site]:
        """From the file that the laptops read. Any other that says something else is listed."""
        ranks = site_list_names(file.base_name for file in self._lists)
        self._lists.sort(key=lambda file: (file.name.count("/"), ranks.index(file.base_name), file.name))
        chosen, sites = "", list[Site]()
        for file in self._lists:
            try:
                check_size(file.size, file.name, LIMITS.size)
                found = read_site_list(file.read(), file.name)
                read, remarks = found.sites, found.problems
            except Vanished:
                continue
            except UserError as error:
                read, remarks = [], [Problem.in_file(file.name, error)]
            if not chosen:
                chosen, sites = file.name, read
                problems += remarks
            elif not read or set(read) != set(sites):
                problems.append(another_list(file.name, chosen))
        return sites


def _roots(files: Sequence[File]) -> set[str]:
    """Told by the marker or, if somebody deleted it, by what else only a shared folder holds."""
    roots = set()
    for file in files:
        base = file.base_name
        folder = file.name.removesuffix(base)
        if layout.is_marker(base):
            roots.add(folder)
        elif base.lower().endswith(SUFFIX) and f"/{folder}".lower().endswith(f"/{layout.EDITIONS}/"):
            roots.add(folder[: -len(layout.EDITIONS) - 1])
        elif base.rpartition(".")[0].lower() == layout.SITE_LIST and _is_the_list(file, files):
            roots.add(folder)
    return roots


def _is_the_list(file: File, files: Sequence[File]) -> bool:
    """Beside the results' folder or, before any result, alone. Anybody may call an export « sites »."""
    folder = file.name.removesuffix(file.base_name)
    inside = [each.name.removeprefix(folder) for each in files if each.name.startswith(folder)]
    lists = site_list_names(inside)
    others = [name.lower() for name in inside if name not in lists and not _HIDDEN.search(name)]
    if others or not lists or len(inside) < len(files):
        return bool(lists) and any(name.startswith(f"{layout.RESULTS}/") for name in others)
    try:
        check_size(file.size, file.name, LIMITS.size)
        return all(each.sheet != "sessions" for each in read_site_list(file.read(), file.name).layouts)
    except UserError:
        return False


def _whole(name: str, read: Callable[[], bytes]) -> bytes:
    """A file on its way is empty, or cut short, or has its full size and holds zeros."""
    data = read()
    zipped = name.lower().endswith(_ZIPS) and b"PK\x03\x04".startswith(data[:4])
    if (zipped and _has_gaps(data, name)) or not data[:64].strip(b"\0") or not data[-64:].strip(b"\0"):
        message = _("Fichier vide ou incomplet : sa synchronisation n’est sans doute pas terminée.")
        raise UserError(message)
    return data


def _has_gaps(data: bytes, name: str) -> bool:
    """A sound zip seldom holds a run of zeros, so few are unpacked here."""
    if not is_zipfile(BytesIO(data)):
        return True
    if bytes(512) not in data:
        return False
    try:
        archive = Zip(data, name)
        if sum(archive.sizes.values()) <= _CHECKED:
            for member in archive.sizes:
                archive.read(member)
    except UserError:
        return True
    return False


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
