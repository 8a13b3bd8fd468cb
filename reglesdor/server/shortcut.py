"""A launcher on the desktop, in each system's own plain-text form."""

import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from reglesdor.files.disk import write_file
from reglesdor.i18n import labels
from reglesdor.paths import data_folder


def create(folder: Path | None = None, platform: str = sys.platform) -> Path:
    command = [sys.executable, "-P", "-m", "reglesdor", "--data", str(data_folder())]
    if language := os.environ.get("REGLESDOR_LANG"):
        command += ["--lang", language]
    title = labels.game_title()
    suffix, form = {"win32": (".cmd", _batch), "darwin": (".command", _script)}.get(
        platform, (".desktop", _entry)
    )
    folder = folder or platformdirs.user_desktop_path()
    path = folder / (title + suffix)
    with suppress(OSError):  # write_file says what is wrong
        folder.mkdir(parents=True, exist_ok=True)
    write_file(path, form(command, title).encode())
    path.chmod(0o755)
    return path


def _batch(command: list[str], title: str) -> str:
    # cmd reads the lines after `chcp` as UTF-8, and expands % even between quotes.
    line = " ".join('"{}"'.format(re.sub(r"(\\+)$", r"\1\1", part).replace("%", "%%")) for part in command)
    return "\r\n".join(["@echo off", "chcp 65001 >nul", f"title {title}", line, "if errorlevel 1 pause", ""])


def _script(command: list[str], _title: str) -> str:
    return f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n'


def _entry(command: list[str], title: str) -> str:
    def quoted(part: str) -> str:
        # Once for the command line, and once more for the file's own syntax.
        return '"{}"'.format(re.sub(r'(["`$\\])', r"\\\1", part).replace("\\", "\\\\").replace("%", "%%"))

    fields = {"Type": "Application", "Name": title, "Exec": " ".join(map(quoted, command))}
    fields |= {"Icon": "applications-games", "Terminal": "true"}
    return "[Desktop Entry]\n" + "".join(f"{key}={value}\n" for key, value in fields.items())
