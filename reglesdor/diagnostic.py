"""A file for support. It is built from allowed fields, and names nobody: no message, no user's path."""

import platform
import re
import shutil
import sqlite3
from collections.abc import Iterator
from datetime import datetime
from importlib import metadata
from pathlib import Path

from reglesdor.content.library import Library
from reglesdor.files.disk import hazard
from reglesdor.paths import ERROR_LOG, SERVER_LOG
from reglesdor.store import Store, StoreError

_LOGGED_LINES = 400
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")
_FRAME = re.compile(r'\s*File ".*?([\w-]+)[/\\]([\w.-]+\.py)", (line \d+, in [\w<>]+)')
_KIND = re.compile(r"(?:\w+\.)*[A-Z]\w*(?:Error|Exception|Conflict)(?=:|$)")


def diagnostic(folder: Path) -> bytes:
    sections = {"System": _system(folder), "Data": _data(folder)}
    sections |= {name: _errors(folder / name) for name in (ERROR_LOG, SERVER_LOG)}
    sections["Packages"] = iter(sorted(f"{each.name}=={each.version}" for each in metadata.distributions()))
    return "\n".join("\n".join([f"## {title}", *lines, ""]) for title, lines in sections.items()).encode()


def _system(folder: Path) -> Iterator[str]:
    yield f"reglesdor {metadata.version('reglesdor')}, {datetime.now().astimezone():%Y-%m-%d %H:%M %z}"
    yield f"{platform.platform()}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    yield f"data folder: {hazard(folder) or 'local'}, {len(str(folder))} characters"


def _data(folder: Path) -> Iterator[str]:
    try:
        yield f"free space: {shutil.disk_usage(folder).free // 10**6} MB"
        packs = [each for each in Library(folder).packs(drafts=True) if not each.shipped]
        yield f"packs: {len(packs)}, of which unreadable: {sum(bool(each.problem) for each in packs)}"
        with Store(folder, read_only=True) as store:
            yield f"database: {store.database.path.stat().st_size} bytes, {len(store.session_ids())} games"
            yield f"integrity: {'ok' if store.is_sound() else 'damaged'}"
    except (StoreError, OSError) as error:
        yield f"unreadable: {type(error).__name__}, {getattr(error.__cause__, 'sqlite_errorname', '')}"


def _errors(log: Path) -> Iterator[str]:
    """When, where in the code, and of which kind. The text of an error may quote what somebody typed."""
    try:
        lines = log.read_text(encoding="utf-8", errors="replace").splitlines()[-_LOGGED_LINES:]
    except OSError:
        return
    for line in lines:
        if frame := _FRAME.match(line):
            yield "    {}/{}, {}".format(*frame.groups())
        elif found := _MOMENT.match(line) or _KIND.match(line):
            yield found[0]
