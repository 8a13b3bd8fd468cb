import os
import pathlib
import shutil
import uuid
from contextlib import suppress
from datetime import datetime
from unittest.mock import Mock

import pytest

from reglesdor import Session, Store
from reglesdor.attendance import erasing, records
from reglesdor.backup import automatic, bundle, repair, restoring
from reglesdor.files.scratch import scratch_folder
from reglesdor.store import DamagedGame, Setting, StoreError, backups, integrity
from tests.backup.games import ALI, LEA, anywhere, finished, flip_last_event, named
from tests.support import started


def file_alone(store, folder):
    folder.mkdir()
    shutil.copy(store.database.path, folder)
    return Store(folder)


def test_the_file_alone_holds_a_game_once_it_ends_and_after_its_debrief(store, tmp_path):
    session = finished(store)
    with file_alone(store, tmp_path / "fin") as copy:
        assert Session.open(copy, session.id).game == session.game
    session.debrief(1)
    with file_alone(store, tmp_path / "débrief") as copy:
        assert Session.open(copy, session.id).game == session.game


def test_a_clean_stop_leaves_even_an_unfinished_game_in_the_file(store, tmp_path):
    session = started(store)
    automatic.settle(store.folder)
    with file_alone(store, tmp_path / "copie") as copy:
        assert copy.session_ids() == [session.id]


def test_one_backup_a_day_is_kept_for_five_days_whatever_the_clock_said(store):
    finished(store)
    backups.write_dated(store.database.path, datetime(2031, 1, 1))
    for day in range(1, 7):
        for hour in (9, 17):
            backups.write_dated(store.database.path, datetime(2026, 3, day, hour))
    kept = [(each.made.day, each.made.hour) for each in backups.dated(store.database.path)]
    assert kept == [(6, 17), (5, 17), (4, 17), (3, 17), (2, 17)]
    assert len(backups.existing(store.database.path, "auto")) == 5


def test_a_backup_is_due_only_after_a_change(store):
    finished(store)
    assert automatic.is_due(store.folder) and automatic.check_and_back_up(store.folder)
    assert not automatic.is_due(store.folder)
    finished(store)
    assert automatic.is_due(store.folder) and not automatic.is_due(store.folder, rest_seconds=300)


def test_the_job_creates_nothing_where_the_data_has_gone(tmp_path):
    assert automatic.check_and_back_up(tmp_path / "parti") and not (tmp_path / "parti").exists()


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_only_the_owner_reads_the_database_and_its_backups(store):
    finished(store)
    automatic.check_and_back_up(store.folder)
    assert {each.stat().st_mode & 0o777 for each in store.folder.iterdir()} == {0o600}
    store.database.path.chmod(0o644)
    Store().close()
    assert store.database.path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("offset", [0, 15, 16, 31, 32])
@pytest.mark.parametrize("bit", [1, 8, 128])
def test_a_flipped_bit_in_a_key_is_reported_and_reaches_no_backup(offset, bit):
    with Store() as store:
        session = finished(store)
    flip_last_event(store.database.path, session, offset, bit)
    with Store() as store, suppress(DamagedGame):  # a key that only got smaller may still be read
        assert Session.open(store, session.id).game == session.game
    assert not automatic.check_and_back_up(store.folder) and not automatic.latest(store.folder)


@pytest.mark.parametrize("later", [0, 4])
@pytest.mark.parametrize(("offset", "bit"), [(0, 1), (0, 2), (0, 64), (31, 1)])
def test_a_flipped_key_is_found_among_games_stored_before_and_after_it(later, offset, bit, monkeypatch):
    starts = ("1", "4", "6", "9", "55", "54", "56", "57", "7")
    ids = (uuid.UUID(start.ljust(32, str(number))) for number, start in enumerate(starts, 1))
    monkeypatch.setattr(uuid, "uuid4", lambda: next(ids))
    monkeypatch.setattr(integrity, "_ROWS_PAST_A_GAME", 5)
    with Store() as store:
        others, session = [started(store) for _ in range(4)], finished(store)
    flip_last_event(store.database.path, session, offset, bit)
    with Store() as store:
        others += [started(store) for _ in range(later)]
        assert Session.open(store, others[0].id).game == others[0].game
        for each in (session, *others):
            with suppress(DamagedGame):  # whole or refused: the misplaced row may hide a neighbour's too
                assert Session.open(store, each.id).game == each.game


@pytest.mark.parametrize(
    ("right", "wrong"),
    [(b"CREATE TABLE teams", b"CREATE \xd4ABLE teams"), (b"players INTEGER", b"qlayers INTEGER")],
)
def test_a_damaged_schema_is_called_damage(right, wrong):
    with Store() as store:
        session = finished(store)
    store.database.path.write_bytes(store.database.path.read_bytes().replace(right, wrong))
    with pytest.raises(StoreError, match=r"endommagé|illisible"), Store() as again:
        Session.open(again, session.id)
    assert not automatic.check_and_back_up(store.folder)


@pytest.mark.parametrize(
    ("right", "wrong", "later_game_survives"),
    [
        (b"Explication 1", b"Explicatiom 1", True),
        (b'"die":6', b'"die":7', False),
        (b'"die":6', b'"dia":6', False),
    ],
)
def test_a_changed_value_is_damage_too_and_the_backup_mends_it(right, wrong, later_game_survives):
    with Store() as store:
        early = finished(store)
        automatic.check_and_back_up(store.folder)
        late = finished(store)
        store.set_setting(Setting.SHARED_FOLDER, "S:/Jeu")
    store.database.path.write_bytes(store.database.path.read_bytes().replace(right, wrong))
    assert not automatic.check_and_back_up(store.folder)
    repair.repair(store.folder)
    with Store() as store:
        assert store.setting(Setting.SHARED_FOLDER) == "S:/Jeu"
        assert Session.open(store, early.id).game == early.game
        assert store.exists(late.id) == later_game_survives


def test_a_repair_joins_the_backup_and_the_later_games_and_an_open_window_follows():
    with Store() as store:
        early = finished(store)
        automatic.check_and_back_up(store.folder)
        late = started(store)
    flip_last_event(store.database.path, early)
    damaged = store.database.path.read_bytes()
    with Store(read_only=True) as projector:
        done = repair.repair(store.folder)
        assert (done.games, done.salvaged, done.lost, done.kept.read_bytes()) == (2, 1, 0, damaged)
        assert [Session.open(projector, each.id).game for each in (early, late)] == [early.game, late.game]
        assert projector.database.is_sound()


def test_a_repair_passes_over_a_bad_backup_and_leaves_no_stale_log():
    with Store() as store:
        path, session = store.database.path, finished(store)
        for day in (1, 2):
            backups.write_dated(path, datetime(2026, 3, day))
        started(store)
        log = path.with_name(f"{path.name}-wal")
        stale = log.read_bytes()
    for each in (path, backups.dated(path)[0].path):
        each.write_bytes(b"illisible" * 999)
    log.write_bytes(stale)
    assert repair.last_good(store.folder).made.day == 1
    done = repair.repair(store.folder)
    assert done.kept.with_name(f"{done.kept.name}-wal").read_bytes() == stale
    with Store() as store:
        assert store.database.is_sound() and Session.open(store, session.id).game == session.game


@pytest.mark.parametrize("last_digit", "01")  # the damaged key sorts after the game's, or before
def test_with_no_backup_a_repair_counts_what_is_lost_and_erasing_removes_the_damaged_file(
    last_digit, monkeypatch
):
    ids = (uuid.UUID(first * 31 + last_digit) for first in "abc")
    monkeypatch.setattr(uuid, "uuid4", lambda: next(ids))
    with Store() as store:
        lost = finished(store)
        started(store)
    flip_last_event(store.database.path, lost)
    assert repair.repair(store.folder)[:3] == (1, 1, 1)
    assert anywhere(store.folder, "Benali")
    with Store() as store:
        erasing.erase(store, [ALI])
    assert not anywhere(store.folder, "Benali")


@pytest.mark.parametrize(
    "forget", [lambda store: erasing.erase(store, [ALI]), lambda store: erasing.purge(store, 1, now=2e9)]
)
def test_forgetting_reaches_the_backups_and_leaves_a_good_one(store, forget):
    finished(store)
    for day in (1, 2):
        backups.write_dated(store.database.path, datetime(2026, 3, day))
    forget(store)
    assert not anywhere(store.folder, "Benali") and not anywhere(store.folder, "benali")
    assert repair.last_good(store.folder)


def test_erasing_in_a_damaged_database_spares_the_backup_until_the_repair_finishes_it():
    with Store() as store:
        session = finished(store)
        automatic.check_and_back_up(store.folder)
    flip_last_event(store.database.path, session)
    with Store() as store, pytest.raises(StoreError, match="endommagé"):
        erasing.erase(store, [ALI])
    repair.repair(store.folder).kept.unlink()
    with Store() as store:
        erasing.purge_expired(store)
        assert named(store, session) == [LEA] and not anywhere(store.folder, "Benali")


def test_the_games_of_a_deleted_database_come_back_from_the_backup():
    with Store() as store:
        session = finished(store)
        automatic.check_and_back_up(store.folder)
    store.database.path.unlink()
    restoring.restore_automatic(store.folder, automatic.latest(store.folder).path)
    with Store() as store:
        assert store.session_ids() == [session.id]


def test_a_backup_that_alone_holds_some_games_outlives_corrections_and_purges():
    with Store() as store:
        first = finished(store)
        saved = bundle.save(store.folder)[0]
        later = finished(store)
        automatic.check_and_back_up(store.folder)
        assert not backups.with_lost_games(store.database.path)
    store.database.path.unlink()
    restoring.restore(store.folder, saved, "poste")
    with Store() as store:
        records.set_participants(store, first.id, [[ALI], []])
        erasing.purge_expired(store)
        erasing.purge(store, 12)
        (last_copy,) = backups.with_lost_games(store.database.path)
        restoring.restore_automatic(store.folder, last_copy)
        assert store.exists(later.id) and not backups.with_lost_games(store.database.path)


def test_a_game_dropped_before_its_first_move_is_not_lost(store):
    finished(store)
    unplayed = started(store)
    unplayed.roll(1)
    unplayed.undo()
    automatic.check_and_back_up(store.folder)
    store.delete(unplayed.id)
    assert automatic.latest(store.folder) and not backups.with_lost_games(store.database.path)


def test_an_interrupted_erasure_still_removes_the_damaged_file(store, monkeypatch):
    finished(store)
    damaged = store.folder / "reglesdor.sqlite.damaged-2026-01-01-10h00"
    damaged.write_text(ALI.name, "utf-8")
    with monkeypatch.context() as held, pytest.raises(StoreError, match="reprendra"):
        held.setattr(type(damaged), "unlink", Mock(side_effect=OSError(16, "busy")))
        erasing.erase(store, [ALI])
    erasing.purge_expired(store)
    assert not damaged.exists()


def test_the_scratch_copy_of_a_killed_job_goes_but_not_one_in_use(store):
    with scratch_folder() as old, scratch_folder() as busy:
        os.utime(old, (0, 0))
        erasing.purge_expired(store)
        assert not pathlib.Path(old).exists() and pathlib.Path(busy).exists()


def test_a_repair_counts_a_game_that_goes_back_to_the_middle():
    with Store() as store:
        session = started(store)
        session.roll(1)
        automatic.check_and_back_up(store.folder)
        session.answer(True)
        session.stop()
    flip_last_event(store.database.path, session, offset=32)
    assert repair.repair(store.folder).lost == 1
