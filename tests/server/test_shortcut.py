import configparser
import shlex

import platformdirs

from reglesdor.cli import main
from reglesdor.server import shortcut


def test_the_windows_launcher_survives_accents_spaces_and_percent_signs(tmp_path, monkeypatch):
    monkeypatch.setenv("REGLESDOR_DATA", str(tmp_path / "100% dépôt & co"))
    lines = shortcut.create(tmp_path, "win32").read_bytes().split(b"\r\n")
    assert lines[:2] == [b"@echo off", b"chcp 65001 >nul"]
    assert lines[3].decode().endswith(f'"--data" "{tmp_path / "100%% dépôt & co"}"')


def test_the_linux_launcher_keeps_the_language(tmp_path, monkeypatch):
    monkeypatch.setenv("REGLESDOR_LANG", "en")
    entry = configparser.ConfigParser()
    entry.read(shortcut.create(tmp_path, "linux"), encoding="utf-8")
    assert shlex.split(entry["Desktop Entry"]["Exec"])[-2:] == ["--lang", "en"]


def test_the_command_puts_it_on_the_desktop_and_says_where(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(platformdirs, "user_desktop_path", lambda: tmp_path / "Bureau")
    assert main(["shortcut"]) == 0
    (launcher,) = (tmp_path / "Bureau").iterdir()
    assert str(launcher) in capsys.readouterr().out
