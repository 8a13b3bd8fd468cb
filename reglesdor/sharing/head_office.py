"""The role of head office: claiming it, inheriting it, and learning that it is lost."""

from datetime import date
from pathlib import Path

from reglesdor.content.statement import ROLE_FILE, Role, parse_role, save

STATE_FILE = ROLE_FILE


def inherit(data_folder: Path, saved: bytes) -> bool:
    """This laptop replaces the one whose `STATE_FILE` is `saved`. False if that one was not head office."""
    role = parse_role(saved)
    if not (role and role.held):
        return False
    save(data_folder, Role(role.statement.claimed(date.today())))
    return True
