"""What head office puts in the shared folder, and every laptop takes: the role, editions and sites."""

import time
from contextlib import suppress
from datetime import date
from pathlib import Path

from reglesdor import jobs
from reglesdor.content import limits
from reglesdor.content.editions import Editions
from reglesdor.content.formats.archive import SUFFIX
from reglesdor.content.statement import Seen, Statement, read_role, read_seen, save
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file, remove_file, write_file
from reglesdor.i18n import _
from reglesdor.sharing import head_office, layout, posts, site_list

_SITES_MISSING = "sync/sites-missing.txt"  # when an exchange first found no list
_MISSING_SECONDS = 24 * 3600  # until then, the list of sites is taken to be on its way rather than removed


def exchange(data_folder: Path, shared: Path) -> list[str]:
    """Returns what was left undone. The caller has checked the folder's marker."""
    return _with_head_office(data_folder, shared) + posts.exchange(data_folder, shared)


def _with_head_office(data_folder: Path, shared: Path) -> list[str]:
    unreadable: list[str] = []
    found = head_office.read_statement(data_folder, shared, unreadable)
    own = head_office.settle_role(data_folder, found, has_editions=bool(_editions_in(shared)))
    if own:  # it writes over an unreadable statement
        problems = _receive_editions(data_folder, shared, None) + _receive_sites(data_folder, shared, True)
        try:
            _send(data_folder, shared, own)
            found = own
        except UserError as error:
            problems.append(str(error))
    elif unreadable and not found:  # somebody is head office, and nothing says yet which editions are theirs
        return unreadable + _receive_sites(data_folder, shared, False)
    else:
        problems = _receive_editions(data_folder, shared, found) + _receive_sites(data_folder, shared, False)
    save(data_folder, Seen(str(shared), found, tuple(path.name for path in _editions_in(shared))))
    return problems + _lacking(data_folder)


def waiting(data_folder: Path) -> int:
    """The editions that head office has yet to put in the folder. A withdrawal or a choice counts as one."""
    role, seen = read_role(data_folder), read_seen(data_folder) or Seen("", None)
    if not (role and role.held):
        return 0
    unsent = set(role.statement.editions) - set(seen.editions)
    return len(unsent) or int(seen.statement != role.statement)


def claim(data_folder: Path, shared: Path, replacing: Statement | None) -> list[str]:
    """Makes this laptop head office. `replacing` is the holder that she was warned about, if any."""
    found = head_office.read_statement(data_folder, shared, [])
    if found and not (replacing and replacing.claims == found.claims):
        message = _("Rien n’a changé : le siège de ce dossier est {holder}.")
        raise UserError(message.format(holder=head_office.holder_name(found)))
    _receive_editions(data_folder, shared, found)
    editions = Editions(data_folder)
    statement = (found or editions.founding_statement()).claimed(date.today())
    head_office.write_statement(shared, statement)  # first: a folder that is read-only gives no role
    editions.state(statement)
    return exchange(data_folder, shared)


def _editions_in(shared: Path) -> list[Path]:
    return sorted(path for path in (shared / layout.EDITIONS).glob(f"[!.~]*{SUFFIX}") if path.is_file())


def _send(data_folder: Path, shared: Path, own: Statement) -> None:
    """The statement comes after the editions that it names, and before those that it withdraws go."""
    folder, held = shared / layout.EDITIONS, Editions(data_folder).sound_paths()
    for path in held:
        jobs.progressed()
        target = folder / path.name
        if path.name in own.editions and not (target.is_file() and _size(target) == _size(path)):
            layout.make_folder(folder)
            write_file(target, read_file(path, limits.FILE))
    head_office.write_statement(shared, own)
    for path in _editions_in(shared):
        if path.name in own.withdrawn:
            remove_file(path)
    if (sites := site_list.kept(data_folder)) and not site_list.site_list_paths(shared):
        site_list.put_site_list(shared, sites)


def _size(path: Path) -> int:
    return path.stat().st_size


def _receive_editions(data_folder: Path, shared: Path, only: Statement | None) -> list[str]:
    """Returns why some could not be taken. They are tried again next time: they may be on their way."""
    editions, problems = Editions(data_folder), []
    held = {path.name for path in editions.sound_paths()}
    for path in _editions_in(shared):
        jobs.progressed()
        if path.name in held or (only and path.name not in only.editions):
            continue
        try:
            editions.add(read_file(path, limits.FILE), path.name)
        except UserError as error:
            message = _("Une édition n’a pas été reçue : son transfert est peut-être en cours. {problem}")
            problems.append(message.format(problem=error))
    return problems


def _lacking(data_folder: Path) -> list[str]:
    """The latest editions that head office names, and that are neither here nor in the folder."""
    seen, awaited = read_seen(data_folder), Editions(data_folder).awaited()
    message = _("L’édition {name}, annoncée par le siège, n’est pas encore dans le dossier partagé.")
    return [message.format(name=name) for name in awaited if seen and name not in seen.editions]


def _receive_sites(data_folder: Path, shared: Path, is_head_office: bool) -> list[str]:
    path, stamp = site_list.find_site_list(shared), data_folder / _SITES_MISSING
    if path:
        try:
            site_list.keep(data_folder, site_list.load_site_list(path).sites)
        except UserError as error:
            return [_("La liste des sites n’a pas été mise à jour. {problem}").format(problem=error)]
    if path or is_head_office or not site_list.kept(data_folder):
        remove_file(stamp)
    elif abs(time.time() - _missing_since(stamp)) > _MISSING_SECONDS:
        site_list.keep(data_folder, [])
    return []


def _missing_since(stamp: Path) -> float:
    with suppress(UserError, ValueError):
        return float(read_file(stamp, limits.FILE))
    layout.make_folder(stamp.parent)
    write_file(stamp, str(now := time.time()).encode())
    return now
