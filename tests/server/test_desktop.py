"""The game as its icon starts it."""

import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from reglesdor.paths import data_folder
from reglesdor.server import desktop, launch
from tests.browser.harness import Server

CHECKOUT = Path(__file__).parents[2]
DESKTOP = [sys.executable, "-m", "reglesdor.server.desktop"]


def serving():
    """The processes that were started for this test's data folder."""
    return [
        each
        for each in psutil.process_iter(["cmdline", "cwd"])
        if "--serve" in (each.info["cmdline"] or ()) and each.info["cwd"] == str(data_folder())
    ]


def test_a_second_double_click_finds_the_game_and_quitting_leaves_no_process(monkeypatch):
    monkeypatch.setenv("REGLESDOR_NO_BROWSER", "1")
    try:
        subprocess.run(DESKTOP, check=True, cwd=CHECKOUT)
        first = serving()
        subprocess.run(DESKTOP, check=True, cwd=CHECKOUT)
        assert first and serving() == first
        subprocess.run([*DESKTOP, "--quit"], check=True, cwd=CHECKOUT)
        assert psutil.wait_procs(first, 20)[1] == []
    finally:
        for process in serving():
            process.kill()
    assert not (data_folder() / "server.port").exists()
    key = (data_folder() / "access.key").read_text(encoding="ascii")
    assert key not in (data_folder() / "serveur.log").read_text(encoding="utf-8")


def test_the_server_starts_without_the_grammar_that_is_most_of_voilas_import(tmp_path):
    (tmp_path / "rfc3987_syntax.py").write_text("raise SystemExit('imported')", encoding="utf-8")
    with Server(data_folder(), env={"PYTHONPATH": str(tmp_path)}, cwd=CHECKOUT) as server:
        assert server.process.poll() is None


@pytest.fixture
def told(monkeypatch):
    messages = []
    monkeypatch.setattr(desktop, "_tell", messages.append)
    launch.token.cache_clear()
    return messages


def test_a_server_that_dies_names_its_log(told, tmp_path, monkeypatch):
    (tmp_path / "voila.py").write_text("raise ImportError('blocked by policy')", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}{os.pathsep}{CHECKOUT}")
    assert desktop.main([]) == desktop.TOLD
    log = data_folder() / "serveur.log"
    assert str(log) in told[0] and "blocked by policy" in log.read_text(encoding="utf-8")


def test_a_folder_that_cannot_be_written_is_named(told):
    data_folder().write_bytes(b"")
    assert desktop.main([]) == desktop.TOLD
    assert f"écrire dans le dossier {data_folder()}" in told[0]


def test_it_stops_only_after_a_whole_run_of_looks_with_no_page():
    pages, stops = [], []
    watch = desktop.IdleWatch(pages.pop, lambda: stops.append(1))
    for is_open in [*[False] * (desktop.IDLE_LOOKS - 1), True] * 2 + [False] * desktop.IDLE_LOOKS:
        assert not stops
        pages.append(is_open)
        watch.look()
    assert stops
