"""The role of head office: its file in the shared folder, claiming it, inheriting it, and losing it."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from pathlib import Path

from reglesdor import site_history, themes
from reglesdor.content.statement import (
    MAX_BYTES,
    ROLE_FILE,
    SEEN_FILE,
    Role,
    Statement,
    parse_role,
    parse_statement,
    read_role,
    read_seen,
    save,
    to_bytes,
)
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file, remove_file, write_file
from reglesdor.i18n import _, formatting
from reglesdor.sharing import layout, site_list

STATE_FILE = ROLE_FILE


def inherit(data_folder: Path, saved: bytes) -> bool:
    """This laptop replaces the one whose `STATE_FILE` is `saved`. False if that one was not head office."""
    role = parse_role(saved)
    if not (role and role.held):
        return False
    save(data_folder, Role(role.statement.claimed(date.today())))
    return True


def leave_folder(data_folder: Path) -> None:
    """A depot forgets what the folder told it. Head office keeps its list of sites for the next one."""
    remove_file(data_folder / SEEN_FILE)
    site_history.keep(data_folder, {})
    role = read_role(data_folder)
    if not (role and role.held):
        site_list.keep(data_folder, [])
        themes.forget_received(data_folder)


def holder_name(statement: Statement) -> str:
    text = _("l’ordinateur {name}, depuis le {day}")
    return text.format(name=statement.holder, day=formatting.short_day(date.fromisoformat(statement.since)))


def loss_notice(data_folder: Path) -> str:
    """For a laptop that was head office, until she has read it."""
    role, seen = read_role(data_folder), read_seen(data_folder)
    if not role or role.held or role.told:
        return ""
    if seen and seen.statement:
        text = _("Cet ordinateur ne peut plus publier : le siège est désormais {holder}.")
        return text.format(holder=holder_name(seen.statement))
    return _("Cet ordinateur n’est pas le siège de ce dossier partagé. Il ne peut plus publier.")


def acknowledge_loss(data_folder: Path) -> None:
    if role := read_role(data_folder):
        save(data_folder, replace(role, told=True))


def believed(statements: Iterable[Statement]) -> Statement | None:
    return max(statements, key=lambda each: each.rank, default=None)


def read_statement(data_folder: Path, shared: Path, problems: list[str]) -> Statement | None:
    """The folder's. If it is missing, on its way or put back as it was, the one last seen there stands."""
    readable = []
    for path in _statement_paths(shared):
        try:
            readable.append(parse_statement(read_file(path, MAX_BYTES), path.name))
        except UserError as error:
            problems.append(str(error))
    found, seen = believed(readable), read_seen(data_folder)
    known = seen.statement if seen and seen.folder == str(shared) else None
    return known if known and (not found or known.continues(found)) else found


def write_statement(shared: Path, statement: Statement) -> None:
    """Conflicted copies go, since it has just been weighed against them."""
    target, data, paths = shared / layout.STATEMENT, to_bytes(statement), _statement_paths(shared)
    if target not in paths or read_file(target, MAX_BYTES) != data:
        write_file(target, data)
    for path in paths:
        if path != target:
            remove_file(path)


def _statement_paths(shared: Path) -> list[Path]:
    return [path for path in shared.iterdir() if layout.is_statement(path.name) and path.is_file()]


def settle_role(data_folder: Path, found: Statement | None, has_editions: bool) -> Statement | None:
    """Weighs this laptop's role against the folder. Returns its statement if it is head office there."""
    role = read_role(data_folder)
    if not role:
        return None
    own = role.statement
    # The role follows head office to a new folder, but not to one where others have already published.
    held = own.supersedes(found) if found else role.held and not has_editions
    seen = read_seen(data_folder)
    first_exchange = not (seen and seen.statement and seen.statement.claims == own.claims)
    if held and found and first_exchange and not own.continues(found):
        own = _catching_up(own, found)
    if (own, held) != (role.statement, role.held):  # a window may be publishing meanwhile
        save(data_folder, Role(own, held))
    return own if held else None


def _catching_up(own: Statement, former: Statement) -> Statement:
    """With what the laptop that this one replaces did after its backup."""
    withdrawn = tuple(dict.fromkeys(former.withdrawn + own.withdrawn))
    editions = tuple(name for name in dict.fromkeys(former.editions + own.editions) if name not in withdrawn)
    both = replace(own, changes=tuple(dict.fromkeys(former.changes + own.changes)))
    return both.changed(editions=editions, withdrawn=withdrawn, in_force=former.in_force or own.in_force)
