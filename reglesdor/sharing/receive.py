"""What head office puts in the shared folder, and each laptop takes from it."""

import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from reglesdor.content import limits
from reglesdor.content.editions import Editions, file_name
from reglesdor.content.formats.archive import SUFFIX
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file, remove_file, write_file
from reglesdor.i18n import _
from reglesdor.sharing import site_list
from reglesdor.sharing.layout import EDITIONS, make_folder

FOLDER = "sync"
_MISSING_SECONDS = 24 * 3600  # until then, the list of sites is taken to be on its way rather than withdrawn


def exchange(data_folder: Path, shared: Path) -> list[str]:
    """Returns what was left undone. The caller has checked the folder's marker."""
    problems = []
    try:
        send(data_folder, shared)
    except UserError as error:  # a folder that is read-only can still be read
        problems.append(str(error))
    return [*problems, *receive(data_folder, shared), *_receive_sites(data_folder, shared)]


def waiting(data_folder: Path) -> int:
    return len(outgoing(data_folder))


def read_json(file: Path) -> Any:
    with suppress(ValueError):
        return json.loads(read_file(file, limits.FILE)) if file.exists() else None
    return None


def write_json(file: Path, value: object) -> None:
    make_folder(file.parent)
    write_file(file, json.dumps(value).encode())


def outgoing(data_folder: Path) -> list[Path]:
    return _editions_in(Editions(data_folder).outgoing)


def send(data_folder: Path, shared: Path) -> None:
    for path in outgoing(data_folder):
        data, target = read_file(path, limits.FILE), shared / EDITIONS / path.name
        make_folder(target.parent)
        if not (target.is_file() and read_file(target, limits.FILE) == data):
            write_file(target, data)
        remove_file(path)


def receive(data_folder: Path, shared: Path) -> list[str]:
    """Returns why some could not be taken. They are tried again next time: they may be on their way."""
    editions, problems = Editions(data_folder), []
    memory = data_folder / FOLDER / "editions.json"
    # Renamed files and conflicted copies, each with the edition that it turned out to be.
    aliases = saved if isinstance(saved := read_json(memory), dict) else {}
    held = {path.name for path in editions.paths()} - set(editions.damaged())
    for path in _editions_in(shared / EDITIONS):
        if path.name in held or not path.is_file():
            continue
        found = path.stat()
        alias = f"{path.name}|{found.st_size}|{found.st_mtime_ns}"
        if aliases.get(alias) in held:
            continue
        try:
            aliases[alias] = file_name(editions.add(read_file(path, limits.FILE), path.name))
        except UserError as error:
            message = _("Une édition n’a pas été reçue : son transfert est peut-être en cours. {problem}")
            problems.append(message.format(problem=error))
    write_json(memory, aliases)
    return problems


def _editions_in(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"[!.~]*{SUFFIX}"))


def _receive_sites(data_folder: Path, shared: Path) -> list[str]:
    path = site_list.find_site_list(shared)
    try:
        found = path and site_list.read_site_list(read_file(path, site_list.LIMITS.size), path.name)
    except UserError as error:
        return [_("La liste des sites n’a pas été mise à jour. {problem}").format(problem=error)]
    memory, since = data_folder / FOLDER / "sites-missing.json", None
    if found and found.sites:
        site_list.keep(data_folder, found.sites)
    elif site_list.kept(data_folder):
        since = saved if isinstance(saved := read_json(memory), float) else time.time()
        if abs(time.time() - since) > _MISSING_SECONDS:
            site_list.keep(data_folder, [])
    write_json(memory, since)
    return []
