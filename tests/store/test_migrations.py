"""A database of format 1 meets this version: in good conditions, and in all the others."""

import os
import shutil
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from pathlib import Path
from threading import Barrier

import pytest

from reglesdor import Session, Store
from reglesdor.backup import automatic, repair
from reglesdor.cli import main
from reglesdor.people import erasure, mentions, records, retention
from reglesdor.store import Setting, StoreError, database, migrations
from tests.store import writer
from tests.support import set_aside_ids, started

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and file size limits")


def run(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0], list(connection.iterdump())


def games(path):
    with Store(path.parent, read_only=True) as store:
        return writer.everything(store)


def backup_of(path):
    return path.with_name("reglesdor.sqlite.format-1.backup")


def copies_beside(path):
    return sorted(path.parent.glob("*.format-*"))


def anywhere(path, text):
    return any(text.encode() in each.read_bytes() for each in path.parent.iterdir())


@pytest.fixture
def path(format_1_file):
    return format_1_file


def test_opening_migrates_after_a_backup_and_changes_no_game(path, tmp_path):
    before, played = dump(path), games(path)
    Store().close()
    assert (dump(path)[0], games(path), len(played[0])) == (migrations.FORMAT_VERSION, played, 3)
    assert copies_beside(path) == [backup_of(path)]
    assert dump(backup_of(path)) == before
    with Store(tmp_path / "neuf") as new:
        tables = "SELECT type, name FROM sqlite_master ORDER BY 1, 2"
        assert new.database.execute(tables) == run(path, tables)
        assert copies_beside(new.database.path) == []


def test_reading_writes_nothing(path, tmp_path):
    before = path.read_bytes()
    assert main(["export", str(tmp_path / "parties.xlsx")]) == 0
    assert main(["attendance", str(tmp_path / "présences.csv")]) == 0
    with Store(read_only=True) as store:
        assert set_aside_ids(store) == []
        with pytest.raises(StoreError):
            Session.open(store, "finished").set_aside()
    assert (path.read_bytes(), copies_beside(path)) == (before, [])


def test_a_projector_that_opened_before_the_migration_follows_after_it(path):
    with Store(read_only=True) as projector:
        assert "finished" in projector.session_ids()
        with Store() as console:
            Session.open(console, "finished").set_aside()
        assert set_aside_ids(projector) == ["finished"]


def test_a_kill_at_any_step_leaves_one_format_whole_and_the_next_opening_finishes(path, tmp_path, processes):
    before, played, formats = dump(path), games(path), set()
    steps = writer.reported(processes, writer.migrate, shutil.copytree(path.parent, tmp_path / "entier"))
    for count in range(steps.index("BEGIN IMMEDIATE"), len(steps) + 1):
        copy = shutil.copytree(path.parent, tmp_path / str(count)) / path.name
        with writer.running(processes, writer.migrate, copy.parent) as (process, reports):
            list(islice(reports, count))
            if count == len(steps):
                process.join()
        assert games(copy) == played
        formats.add(dump(copy)[0])
        Store(copy.parent).close()
        assert (games(copy), run(copy, "PRAGMA integrity_check")) == (played, [("ok",)])
        assert copies_beside(copy) == [backup_of(copy)]
        assert dump(backup_of(copy)) == before
    assert formats == {1, migrations.FORMAT_VERSION}


def test_a_migration_that_fails_half_way_changes_nothing(path, monkeypatch):
    before = dump(path)
    statements = [*migrations.statements_after(1), "DELETE FROM events", "DROP TABLE missing"]
    monkeypatch.setattr(migrations, "statements_after", lambda _version: statements)
    Store().close()
    assert dump(path) == before


@posix_only
def test_with_no_room_for_the_backup_the_games_show_and_nothing_is_migrated(path, processes):
    before, played = dump(path), games(path)
    room = path.stat().st_size - 4096
    shown, refusal = writer.reported(processes, writer.read_then_write, path.parent, file_size=room)
    assert (shown, dump(path), copies_beside(path)) == (played, before, [])
    assert "Libérez de la place" in refusal
    assert writer.reported(processes, writer.read_then_write, path.parent) == [played]


@posix_only
def test_a_disk_with_no_room_at_all_can_be_read(path, processes):
    before = path.read_bytes()
    (shown,) = writer.reported(processes, writer.read, path.parent, file_size=0)
    assert (shown, path.read_bytes()) == (games(path), before)


@posix_only
def test_a_full_disk_can_be_read_when_the_latest_game_is_only_in_the_log(store, tmp_path, processes):
    started(store)
    (full := tmp_path / "plein").mkdir()
    for name in ("reglesdor.sqlite", "reglesdor.sqlite-wal"):
        shutil.copy(store.folder / name, full)
    assert writer.reported(processes, writer.read, full, file_size=0) == [writer.everything(store)]
    assert games(full / "reglesdor.sqlite") == writer.everything(store)


@posix_only
def test_a_read_only_folder_can_be_read(path, processes):
    with tempfile.TemporaryDirectory() as name:  # not under tmp_path, which only its owner may enter
        copy = Path(shutil.copy(path, name))
        copy.chmod(0o444)
        copy.parent.chmod(0o555)
        assert writer.reported(processes, writer.read, name, unprivileged=True) == [games(path)]
        assert list(copy.parent.iterdir()) == [copy]


def test_windows_that_open_together_migrate_once(path, tmp_path):
    before, together = dump(path), Barrier(4)

    def open_window(folder):
        together.wait(timeout=10)
        with Store(folder) as store:
            return started(store).id

    with ThreadPoolExecutor(4) as pool:
        for attempt in range(5):
            copy = shutil.copytree(path.parent, tmp_path / str(attempt)) / path.name
            ids = set(pool.map(open_window, [copy.parent] * 4))
            assert ids < {record.id for record, _game, _revision in games(copy)[0]}
            assert dump(backup_of(copy)) == before


def test_a_window_of_the_old_version_delays_the_migration(path, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.05)
    with closing(sqlite3.connect(path, isolation_level=None)) as old:
        old.execute("BEGIN IMMEDIATE")
        old.execute("UPDATE sessions SET site = 'Sète' WHERE id = 'stopped'")
        with Store() as store:
            session = Session.open(store, "finished")
            with pytest.raises(StoreError, match="autre programme"):
                session.set_aside()
            old.execute("COMMIT")
            session.set_aside()
            assert ("Sète",) in run(backup_of(path), "SELECT site FROM sessions")


def test_an_open_window_writes_no_more_once_a_newer_version_has_migrated(store):
    session = started(store)
    run(store.database.path, f"PRAGMA user_version = {migrations.FORMAT_VERSION + 1}")
    before = dump(store.database.path)
    for write in (session.roll, session.set_aside, lambda: store.set_setting(Setting.LANGUAGE, "en")):
        with pytest.raises(StoreError, match="plus récente"):
            write()
    assert dump(store.database.path) == before


def correct_the_trainer(store):
    Session.open(store, "finished").correct(trainer="Dominique")


@pytest.mark.parametrize(
    "forget",
    [
        lambda store: erasure.erase(
            store, [each.person for group in mentions.search(store, "camille") for each in group]
        ),
        lambda store: (retention.purge(store, 1, now=2e9), erasure.scrub(store)),
        lambda store: (correct_the_trainer(store), automatic.check_and_back_up(store.folder)),
    ],
    ids=["erased", "purged", "corrected"],
)
def test_a_forgotten_name_stays_in_no_backup(path, forget):
    with Store() as store:
        assert b"Camille" in backup_of(path).read_bytes()
        forget(store)
        assert not anywhere(path, "Camille") and repair.last_good(store.folder)


def test_the_backup_lasts_a_month_while_no_name_goes(path):
    with Store() as store:
        started(store).drop_if_unplayed()
        retention.apply(store)
        assert records.participants(store, "finished") and backup_of(path).exists()
        os.utime(backup_of(path), (time.time() - 31 * 86400,) * 2)
        retention.apply(store)
    assert copies_beside(path) == []


def test_the_backup_holds_no_set_up_form(path):
    run(path, """INSERT INTO settings VALUES ('setup_draft', '{"at": 0, "fields": {"names": "Zorglub"}}')""")
    with Store() as store:
        assert backup_of(path).exists() and b"Zorglub" not in backup_of(path).read_bytes()
        retention.apply(store), erasure.scrub(store)
        assert not anywhere(path, "Zorglub")


def test_the_backup_survives_the_loss_of_the_database_and_repairs_it(path):
    played = games(path)
    Store().close()
    path.unlink()
    repair.repair(path.parent)
    assert games(path) == played
