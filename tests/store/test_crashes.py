"""Real processes that are killed, run out of disk, or may not write."""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from pathlib import Path
from random import Random
from threading import Barrier, Timer

import pytest

from reglesdor import Session, Store
from reglesdor.game import Game
from reglesdor.store import StoreError
from reglesdor.store.database import FILE_NAME
from tests.support import started

WRITER = [sys.executable, "-m", "tests.store.writer"]
CHECKOUT = Path(__file__).parents[2]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and file size limits")


def assert_nothing_acknowledged_is_lost(output):
    last_by_game = {line.split()[0]: line for line in output.decode().splitlines()}
    assert last_by_game
    with Store() as store:
        for session_id, line in last_by_game.items():
            revision, events = int(line.split()[1]), store.events(session_id)
            assert revision <= len(events) <= revision + 1
            game = reduce(Game.apply, events[:revision], Game.start(store.record(session_id).setup))
            assert line == f"{session_id} {revision} {game.positions} {game.scores}"


def test_100_kills_at_random_moments_lose_no_acknowledged_action():
    rng = Random(1)
    for _ in range(100):
        with subprocess.Popen(WRITER, stdout=subprocess.PIPE, cwd=CHECKOUT) as writer:
            first = writer.stdout.readline()
            time.sleep(rng.uniform(0, 0.03))
            writer.kill()
            output = first + writer.stdout.read()
        assert writer.returncode != 3
        assert_nothing_acknowledged_is_lost(output)
    with Store() as store:
        assert store.database.execute("PRAGMA integrity_check") == [("ok",)]
        assert {len(Session.open(store, each).teams) for each in store.session_ids()} == {4}


@posix_only
def test_a_write_that_the_system_refuses_says_so_and_loses_nothing():
    writer = subprocess.run([*WRITER, "--small-disk"], capture_output=True, cwd=CHECKOUT, timeout=60)
    assert (writer.returncode, writer.stderr.decode()[:19]) == (3, "Le disque est plein")
    assert_nothing_acknowledged_is_lost(writer.stdout)


def test_on_a_full_disk_the_action_does_not_show_and_can_be_repeated_once_there_is_room(store):
    session = started(store)
    store.database.execute("PRAGMA max_page_count = 1")  # no more than it has
    with pytest.raises(StoreError, match="Libérez de la place"):
        for _ in range(1000):
            before = session.game
            session.add_time(1)
    assert session.game == before == Session.open(store, session.id).game
    with pytest.raises(StoreError, match="Libérez de la place"):
        for _ in range(1000):
            games = store.session_ids()
            started(store)
    assert all(Session.open(store, each).teams for each in {*games, *store.session_ids()})
    store.database.execute("PRAGMA max_page_count = 100000")
    session.add_time(1)
    assert Session.open(store, session.id).game.clock.allowed == before.clock.allowed + 1


@posix_only
@pytest.mark.parametrize("used", [False, True], ids=["empty", "with games"])
def test_a_read_only_folder_says_what_to_do_and_is_left_as_it_was(monkeypatch, used):
    # Not under tmp_path, which only its owner may enter.
    with tempfile.TemporaryDirectory() as name:
        monkeypatch.setenv("REGLESDOR_DATA", name)
        if used:
            with Store() as store:
                started(store)
        folder = Path(name)
        before = {path: path.read_bytes() for path in folder.iterdir()}
        for path in (*before, folder):
            path.chmod(0o555)
        writer = subprocess.run([*WRITER, "--unprivileged"], capture_output=True, cwd=CHECKOUT, timeout=60)
        assert writer.returncode == 3, writer.stderr
        assert f"dossier {name}. Retirez sa protection en écriture" in writer.stderr.decode()
        assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_windows_that_open_together_on_a_new_folder_all_get_a_store(tmp_path):
    windows = 4
    together = Barrier(windows)

    def open_window(folder):
        together.wait(timeout=10)
        with Store(folder) as store:
            return started(store).id

    with ThreadPoolExecutor(windows) as pool:
        for attempt in range(25):
            ids = list(pool.map(open_window, [tmp_path / str(attempt)] * windows))
            with Store(tmp_path / str(attempt)) as store:
                assert sorted(store.session_ids()) == sorted(ids)


def test_a_new_store_waits_for_the_window_that_is_creating_the_file(tmp_path):
    other = sqlite3.connect(tmp_path / FILE_NAME, check_same_thread=False)
    other.execute("BEGIN IMMEDIATE")
    Timer(0.2, other.close).start()
    with Store(tmp_path) as store:
        assert store.database.execute("PRAGMA journal_mode") == [("wal",)]
