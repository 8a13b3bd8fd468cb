"""Editions, between the shared folder and this laptop."""

from pathlib import Path

from reglesdor.content import limits
from reglesdor.content.editions import Editions, file_name
from reglesdor.content.formats.archive import SUFFIX
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file, remove_file, write_file
from reglesdor.i18n import _
from reglesdor.sharing.layout import EDITIONS, make_folder
from reglesdor.sync.ledger import FOLDER, read_json, write_json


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
