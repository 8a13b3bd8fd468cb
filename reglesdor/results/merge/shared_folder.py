"""What a shared folder holds beside exports: head office's editions and sites, and the litter of syncing."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import BytesIO
from zipfile import is_zipfile

from reglesdor.content import limits
from reglesdor.content.editions import file_name, read_edition
from reglesdor.content.formats.archive import SUFFIX
from reglesdor.content.statement import MAX_BYTES, Statement, parse_statement
from reglesdor.errors import UserError
from reglesdor.files.disk import MB, check_size
from reglesdor.files.problems import Problem
from reglesdor.files.zips import Zip
from reglesdor.i18n import _
from reglesdor.results.merge.found_files import File, Vanished
from reglesdor.results.schema import EditionRow
from reglesdor.sharing import head_office, layout
from reglesdor.sharing.site_list import LIMITS, Site, another_list, read_site_list, site_list_names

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
