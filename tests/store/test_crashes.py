"""Real processes that are killed, run out of disk, or may not write."""

import os
import sqlite3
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
from reglesdor.paths import data_folder
from reglesdor.store import StoreError
from reglesdor.store.database import FILE_NAME
from tests.store import writer
from tests.support import started

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and file size limits")


def assert_nothing_acknowledged_is_lost(reports):
    last_by_game = {session_id: state for session_id, *state in reports}
    assert last_by_game
    with Store() as store:
        for session_id, (revision, positions, scores) in last_by_game.items():
            events = store.events(session_id)
            assert revision <= len(events) <= revision + 1
            game = reduce(Game.apply, events[:revision], Game.start(store.record(session_id).setup))
            assert (game.positions, game.scores) == (positions, scores)


def test_100_kills_at_random_moments_lose_no_acknowledged_action(processes):
    rng = Random(1)
    for _ in range(100):
        with writer.running(processes, writer.play, data_folder()) as (process, reports):
            first = next(reports)
            time.sleep(rng.uniform(0, 0.03))
            assert process.is_alive()
            process.kill()
            assert_nothing_acknowledged_is_lost([first, *reports])
    with Store() as store:
        assert store.database.execute("PRAGMA integrity_check") == [("ok",)]
        assert {len(Session.open(store, each).teams) for each in store.session_ids()} == {4}


@posix_only
def test_a_write_that_the_system_refuses_says_so_and_loses_nothing(processes):
    *reports, refusal = writer.reported(processes, writer.play, data_folder(), file_size=300_000)
    assert refusal.startswith("Le disque est plein")
    assert_nothing_acknowledged_is_lost(reports)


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
def test_a_read_only_folder_says_what_to_do_and_is_left_as_it_was(monkeypatch, processes, used):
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
        (refusal,) = writer.reported(processes, writer.play, name, unprivileged=True)
        assert f"dossier {name}. Retirez sa protection en écriture" in refusal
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
