"""The theme set for each month, by head office or by a lone trainer.

A theme is one file, which is never changed: a later one for the same month and pack replaces it.
So folders are brought level by their names alone, and a restore cannot bring back a replaced theme.
"""

import base64
import json
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from reglesdor.content.pictures import read_picture
from reglesdor.content.statement import read_role, read_seen
from reglesdor.content.tidying import digest
from reglesdor.errors import UserError
from reglesdor.files.disk import MB, read_file, remove_file, write_file
from reglesdor.game import Pack
from reglesdor.game.plan import THEME_SIZES
from reglesdor.game.talk import Story
from reglesdor.i18n import _

OWN, RECEIVED = "themes", "sync/themes"  # in the data folder
MAX_RULES = max(THEME_SIZES)
MAX_BYTES = MB
_NAME = re.compile(r"(?P<slot>\d{4}-\d\d-[0-9a-f]+)-(?P<serial>\d{15})\.json")


@dataclass(frozen=True)
class Theme:
    rules: tuple[int, ...]
    story: Story | None = None


def is_head_office(data_folder: Path) -> bool:
    role = read_role(data_folder)
    return bool(role and role.held)


def may_set(data_folder: Path) -> bool:
    """Unless another laptop is head office."""
    seen = read_seen(data_folder)
    return is_head_office(data_folder) or not (seen and seen.statement)


def theme_of(data_folder: Path, pack: Pack, month: date) -> Theme | None:
    """None also if its file is damaged, or if it names a rule that this edition lacks."""
    folders = [data_folder / RECEIVED]
    if may_set(data_folder):
        folders.append(data_folder / OWN)
    if path := latest(*folders).get(_slot(pack, month)):
        with suppress(UserError):
            theme = parse(read_file(path, MAX_BYTES), path.name)
            if theme.rules and max(theme.rules) <= len(pack.rules):
                return theme
    return None


def set_theme(data_folder: Path, pack: Pack, month: date, theme: Theme) -> None:
    if not 1 <= len(theme.rules) <= MAX_RULES or not set(theme.rules) <= {rule.number for rule in pack.rules}:
        raise UserError(_("Choisissez une à trois règles pour ce thème."))
    _write(data_folder, _slot(pack, month), theme)


def clear_theme(data_folder: Path, pack: Pack, month: date) -> None:
    """A theme of no rule takes its place, so that the other laptops hear of it."""
    _write(data_folder, _slot(pack, month), Theme(()))


def drop_stories(data_folder: Path, before: date) -> None:
    """Those of the earlier months, which no screen shows any more. A depot follows head office."""
    if not may_set(data_folder):
        return
    for slot, path in latest(data_folder / RECEIVED, data_folder / OWN).items():
        if slot < f"{before:%Y-%m}":
            try:
                theme = parse(read_file(path, MAX_BYTES), path.name)
            except UserError:
                continue
            if theme.story:
                _write(data_folder, slot, Theme(theme.rules))


def public_bytes(path: Path) -> bytes:
    """A story that was written before this laptop became head office stays on it, as its form said."""
    parse(data := read_file(path, MAX_BYTES), path.name)
    fields = json.loads(data)
    return data if fields.get("shared") else json.dumps(fields | {"story": "", "photo": ""}).encode()


def parse(data: bytes, name: str) -> Theme:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        fields = json.loads(data)
        rules, text, photo = tuple(fields["rules"]), fields["story"], base64.b64decode(fields["photo"])
        numbered = all(type(rule) is int and rule > 0 for rule in rules)
        if numbered and len(set(rules)) == len(rules) <= MAX_RULES and isinstance(text, str):
            picture = read_picture(photo, name) if photo else None
            return Theme(rules, Story(text, picture) if text or picture else None)
    raise UserError(_("{name} : ce thème du mois est illisible.").format(name=name))


def files(*folders: Path) -> list[Path]:
    """Of one month and pack, the oldest comes first."""
    paths = (path for folder in folders for path in folder.glob("*.json") if _NAME.fullmatch(path.name))
    return sorted(paths, key=lambda path: path.name)


def latest(*folders: Path) -> dict[str, Path]:
    """By month and pack."""
    return {path.name.rpartition("-")[0]: path for path in files(*folders)}


def remove_replaced(folder: Path, *others: Path) -> None:
    """What a later file replaces, there or in the `others`: a story that was taken back must not linger."""
    standing = {path.name for path in latest(folder, *others).values()}
    _remove(path for path in files(folder) if path.name not in standing)


def keep_latest(data_folder: Path) -> None:
    """A depot's own themes stay, for the day that it leaves the shared folder."""
    own, received = data_folder / OWN, data_folder / RECEIVED
    if may_set(data_folder):
        remove_replaced(own, received)
        remove_replaced(received, own)
    else:
        remove_replaced(own)
        remove_replaced(received)


def forget_received(data_folder: Path) -> None:
    _remove(files(data_folder / RECEIVED))


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        remove_file(path)


def _slot(pack: Pack, month: date) -> str:
    return f"{month:%Y-%m}-{digest(pack.id.encode())}"


def _write(data_folder: Path, slot: str, theme: Theme) -> None:
    if not may_set(data_folder):
        raise UserError(_("Seul le siège choisit les thèmes du mois."))
    own, received = data_folder / OWN, data_folder / RECEIVED
    serial = time.time_ns() // 1_000_000
    if former := latest(own, received).get(slot):  # whose laptop's clock may have been ahead
        serial = max(serial, int(former.stem.rpartition("-")[2]) + 1)
    story = theme.story or Story("", None)
    photo = base64.b64encode(story.picture.data if story.picture else b"").decode()
    shared = is_head_office(data_folder)
    fields = {"rules": sorted(set(theme.rules)), "story": story.text, "photo": photo, "shared": shared}
    with suppress(OSError):  # write_file says what is wrong
        own.mkdir(parents=True, exist_ok=True)
    write_file(own / f"{slot}-{serial:015}.json", json.dumps(fields).encode())
    keep_latest(data_folder)
