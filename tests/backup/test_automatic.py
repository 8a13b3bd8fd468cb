"""Checksums, the automatic backups, and repair."""

import os
import pathlib
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import datetime
from random import Random
from unittest.mock import Mock

import pytest

from reglesdor import Results, Session, Store, UserError
from reglesdor.backup import automatic, repair
from reglesdor.files.disk import scratch_folder
from reglesdor.people import erasure, records, retention
from reglesdor.people.attendance_export import local_attendance
from reglesdor.server.launch import finish_up
from reglesdor.store import DamagedGame, Setting, StoreError, backups
from tests.backup.games import ALI, LEA, anywhere, finished, flip_last_event, named
from tests.support import started

FORGETTING = [
    lambda store: erasure.erase(store, [ALI]),
    lambda store: (retention.purge(store, 1, now=2e9), erasure.scrub(store))[1],
]


def back_up_on(store, *moment):
    with backups.live_copy(store) as copy:
        backups.add(store.folder, backups.verified_bytes(copy), datetime(*moment))


def change_bytes(store, right, wrong):
    data = store.database.path.read_bytes()
    assert right in data
    store.database.path.write_bytes(data.replace(right, wrong))


def zero_first_page_of(store, name):
    with closing(sqlite3.connect(store.database.path)) as connection:
        ((page,),) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (name,))
    with store.database.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def everything(store):
    sessions = [Session.open(store, key) for key in store.session_ids(set_aside=True)]
    return [(each.record, each.game, named(store, each)) for each in sessions]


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


def test_quitting_leaves_even_an_unfinished_game_in_the_file_and_in_a_backup(store, tmp_path):
    session = started(store)
    finish_up(store.folder).wait()
    with (
        file_alone(store, tmp_path / "copie") as copy,
        backups.scratch_copy(backups.dated(store.folder)[0].path) as saved,
    ):
        assert copy.session_ids() == saved.session_ids() == [session.id]
    assert finish_up(store.folder) is None


def test_one_backup_a_day_is_kept_for_five_days_whatever_the_clock_said(store):
    finished(store)
    back_up_on(store, 2031, 1, 1)
    for day in range(1, 7):
        for hour in (9, 17):
            back_up_on(store, 2026, 3, day, hour)
    kept = [(each.made.day, each.made.hour) for each in backups.dated(store.folder)]
    assert kept == [(6, 17), (5, 17), (4, 17), (3, 17), (2, 17)]


def test_a_backup_is_due_after_each_session_correction_and_choice_and_not_otherwise(store):
    assert not automatic.is_due(store)
    session = finished(store)
    for change in (
        lambda: finished(store),
        lambda: session.correct(site="Sète"),
        lambda: session.debrief(1),
        lambda: store.set_setting(Setting.LANGUAGE, "en"),
    ):
        change()
        assert automatic.is_due(store) and automatic.check_and_back_up(store.folder)
        store.set_setting(Setting.SHOWING, {"at": time.time()})
        assert not automatic.is_due(store)


def test_the_job_creates_nothing_where_the_data_has_gone(tmp_path):
    assert automatic.check_and_back_up(tmp_path / "parti") and not (tmp_path / "parti").exists()


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_only_the_owner_reads_the_database_and_its_backups(store):
    finished(store)
    automatic.check_and_back_up(store.folder)
    assert {each.stat().st_mode & 0o777 for each in store.folder.glob("*.sqlite*")} == {0o600}
    store.database.path.chmod(0o644)
    Store().close()
    assert store.database.path.stat().st_mode & 0o777 == 0o600


def test_no_flipped_bit_is_shown_as_true():
    with Store() as store:
        session = finished(store, site="Sète", trainer="Claire Roux")
        session.add_note(1, "Le quai glisse.")
        finished(store).set_aside()
        truth = everything(store)
    sound, rng, noticed = store.database.path.read_bytes(), Random(1), 0
    pack = range(sound.index(b'{"example"'), len(sound))
    places = [n for n in range(4096, len(sound)) if sound[n] and (n not in pack or n % 40 == 0)]
    for place in rng.sample(places, 150):
        damaged = bytearray(sound)
        damaged[place] ^= 1 << rng.randrange(8)
        store.database.path.write_bytes(damaged)
        with suppress(StoreError), Store(read_only=True) as again:
            noticed += 1
            shown = everything(again)
            assert shown == truth or (not again.is_sound() and all(each in truth for each in shown))
            noticed -= shown == truth
    assert noticed > 75


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (b"Benali00731", b"Benali00730"),
        ("Sète".encode(), "Sèté".encode()[:5]),
        (b"Le quai", b"Le quoi"),
        (b"Claire", b"Clairo"),
        (b'"die":6', b'"die":5'),
        (b'"die":6', b'"dia":6'),
        (b"Explication 1", b"Explicatiom 1"),
    ],
)
def test_a_changed_value_is_neither_exported_nor_backed_up_and_the_backup_mends_it(right, wrong):
    with Store() as store:
        session = finished(store, site="Sète", trainer="Claire Roux")
        session.add_note(1, "Le quai glisse.")
        automatic.check_and_back_up(store.folder)
        store.set_setting(Setting.SHARED_FOLDER, "S:/Jeu")
        truth = everything(store)
    good = backups.dated(store.folder)[0].path.read_bytes()
    change_bytes(store, right, wrong)
    with Store() as store:
        assert Results.from_store(store).sessions.empty and not local_attendance(store.folder).rows
    assert not automatic.check_and_back_up(store.folder)
    assert backups.dated(store.folder)[0].path.read_bytes() == good
    assert repair.repair(store.folder).lost == []
    with Store() as store:
        assert everything(store) == truth and store.setting(Setting.SHARED_FOLDER) == "S:/Jeu"


@pytest.mark.parametrize("offset", [0, 15, 16, 31, 32])
@pytest.mark.parametrize("bit", [1, 128])
def test_a_flipped_bit_in_a_key_is_reported_and_reaches_no_backup(offset, bit):
    with Store() as store:
        session = finished(store)
    flip_last_event(store.database.path, session, offset, bit)
    with Store() as store, pytest.raises(DamagedGame):
        Session.open(store, session.id)
    assert not automatic.check_and_back_up(store.folder) and not backups.dated(store.folder)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [(b"CREATE TABLE teams", b"CREATE \xd4ABLE teams"), (b"players INTEGER", b"qlayers INTEGER")],
)
def test_a_damaged_schema_is_called_damage(right, wrong):
    with Store() as store:
        finished(store)
    change_bytes(store, right, wrong)
    assert not automatic.check_and_back_up(store.folder)


def test_a_correction_does_not_make_a_damaged_session_pass_for_sound():
    with Store() as store:
        session = finished(store)
    change_bytes(store, b"Benali00731", b"Benali00730")
    with Store() as store:
        with pytest.raises(DamagedGame):
            store.set_aside(session.id, True)
        erasure.erase(store, [LEA])
        assert not store.is_sound() and not anywhere(store.folder, "Sahin")


@pytest.mark.parametrize(
    "index",
    ["participants_by_session", "notes_by_session", "sessions_by_date", "sqlite_autoindex_sessions_1"],
)
def test_a_damaged_index_loses_nothing_of_what_was_done_since_the_backup(index):
    with Store() as store:
        early = finished(store, people=((), ()), trainer="Claire Roux")
        automatic.check_and_back_up(store.folder)
        records.set_participants(store, early.id, [[ALI], [LEA]])
        early.set_aside(), finished(store).add_note(1, "Le quai glisse."), finished(store)
        truth = everything(store)
    zero_first_page_of(store, index)
    assert not automatic.check_and_back_up(store.folder)
    assert repair.repair(store.folder)[:3] == (3, 3, [])
    with Store() as store:
        assert everything(store) == truth


@pytest.mark.parametrize("table", ["participants", "trainers", "events"])
def test_a_lost_table_comes_back_from_the_backup_and_each_loss_is_named(table):
    with Store() as store:
        finished(store, trainer="Claire Roux", site="Brest")
        corrected = finished(store, trainer="Claire Roux", site="Lion")
        automatic.check_and_back_up(store.folder)
        truth = everything(store)
        corrected.correct(site="Lyon"), finished(store, trainer="Claire Roux", site="Sète")
    zero_first_page_of(store, table)
    when = corrected.record.when
    assert repair.repair(store.folder).lost == [
        f"{when} · Lion : ce qui a été joué ou corrigé depuis la sauvegarde est perdu.",
        f"{when} · Sète : cette partie est perdue.",
    ]
    with Store() as store:
        assert everything(store) == truth


def test_a_repair_joins_the_backup_and_the_later_games_and_an_open_window_follows():
    with Store() as store:
        early = finished(store)
        automatic.check_and_back_up(store.folder)
        late = started(store)
    flip_last_event(store.database.path, early)
    damaged = store.database.path.read_bytes()
    with Store(read_only=True) as projector:
        done = repair.repair(store.folder)
        assert (done.games, done.salvaged, done.lost, done.kept.read_bytes()) == (2, 1, [], damaged)
        assert [Session.open(projector, each.id).game for each in (early, late)] == [early.game, late.game]
        assert projector.is_sound()


def test_a_repair_passes_over_a_bad_backup_and_leaves_no_stale_log():
    with Store() as store:
        path, session = store.database.path, finished(store)
        for day in (1, 2):
            back_up_on(store, 2026, 3, day)
        started(store)
        log = path.with_name(f"{path.name}-wal")
        stale = log.read_bytes()
    for each in (path, backups.dated(store.folder)[0].path):
        each.write_bytes(b"illisible" * 999)
    log.write_bytes(stale)
    assert repair.last_good(store.folder).made.day == 1
    done = repair.repair(store.folder)
    assert done.kept.with_name(f"{done.kept.name}-wal").read_bytes() == stale
    with Store() as store:
        assert store.is_sound() and Session.open(store, session.id).game == session.game


def test_with_no_backup_a_repair_names_what_is_lost_and_erasing_removes_the_damaged_file():
    with Store() as store:
        lost = finished(store, site="Sète")
        started(store)
    flip_last_event(store.database.path, lost)
    assert repair.repair(store.folder)[:3] == (
        1,
        1,
        [f"{lost.record.when} · Sète : cette partie est perdue."],
    )
    assert anywhere(store.folder, "Benali")
    with Store() as store:
        erasure.erase(store, [ALI])
    assert not anywhere(store.folder, "Benali")


@pytest.mark.parametrize("lose", [pathlib.Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_database_that_is_gone_or_empty_does_not_pass_for_a_new_one(lose):
    with Store() as store:
        finished(store), automatic.check_and_back_up(store.folder)
        truth = everything(store)
    lose(store.database.path)
    with pytest.raises(StoreError, match="réparer"):
        Store()
    assert "depuis la sauvegarde" in repair.repair(store.folder).lost[0]
    with Store() as store:
        assert everything(store) == truth


def test_an_older_file_put_in_place_of_the_database_replaces_no_backup_and_is_completed():
    with Store() as store:
        first = finished(store)
        older = store.database.path.read_bytes()
        first.correct(site="Lyon"), finished(store), automatic.check_and_back_up(store.folder)
        truth = everything(store)
    store.database.path.write_bytes(older)
    with Store() as store:
        since = finished(store)
    assert not automatic.check_and_back_up(store.folder) and repair.repair(store.folder).lost == []
    with Store() as store:
        assert everything(store)[1:] == truth and store.exists(since.id)
    assert automatic.check_and_back_up(store.folder)


def test_a_game_dropped_before_its_first_move_is_no_loss_and_its_names_leave_the_backups(store):
    finished(store, people=((), ()))
    unplayed = started(store)
    records.set_participants(store, unplayed.id, [[ALI], []])
    back_up_on(store, 2026, 3, 1)
    assert unplayed.drop_if_unplayed() and automatic.check_and_back_up(store.folder)
    assert not anywhere(store.folder, "Benali")


@pytest.mark.parametrize("forget", FORGETTING)
def test_forgetting_scrubs_every_backup_and_keeps_them_all(store, forget):
    for day in range(1, 6):
        finished(store, teams=("Les Benali", "Rouges")), back_up_on(store, 2026, 3, day)
    assert forget(store)[1:] == (5, [])
    assert not anywhere(store.folder, "Benali") and not erasure.is_due(store)
    for games, backup in enumerate(reversed(backups.dated(store.folder)), 1):
        with backups.scratch_copy(backup.path) as copy:
            assert copy.is_sound() and len(copy.session_ids()) == games


@pytest.mark.parametrize("forget", FORGETTING)
def test_forgetting_in_a_damaged_database_leaves_the_game_repairable(forget):
    with Store() as store:
        session = finished(store)
        automatic.check_and_back_up(store.folder)
    flip_last_event(store.database.path, session)
    with Store() as store:
        forget(store)
        assert not anywhere(store.folder, "Benali")
    assert repair.repair(store.folder).lost == []
    with Store() as store:
        assert Session.open(store, session.id).game == session.game and ALI not in named(store, session)


def test_a_backup_that_is_held_is_reported_kept_and_scrubbed_next_time(store, monkeypatch):
    finished(store), back_up_on(store, 2026, 3, 1)
    with monkeypatch.context() as held:
        held.setattr(shutil, "copyfile", Mock(side_effect=OSError(16, "occupé", "la sauvegarde")))
        assert erasure.erase(store, [ALI]).unreached == ["la sauvegarde : accès impossible (occupé)."]
    assert anywhere(store.folder, "Benali") and automatic.is_due(store)
    assert automatic.check_and_back_up(store.folder) and not anywhere(store.folder, "Benali")
    assert len(backups.dated(store.folder)) == 2


def test_a_backup_that_cannot_be_written_is_not_said_to_be_made(store, monkeypatch):
    finished(store)
    monkeypatch.setattr(pathlib.Path, "replace", Mock(side_effect=OSError(28, "plein")))
    with pytest.raises(UserError, match="plein"):
        automatic.check_and_back_up(store.folder)
    assert automatic.is_due(store)


def test_the_scratch_copy_of_a_killed_job_goes_but_not_one_in_use(store):
    with scratch_folder() as old, scratch_folder() as busy:
        os.utime(old, (0, 0))
        retention.apply(store)
        assert not pathlib.Path(old).exists() and pathlib.Path(busy).exists()


def test_a_repair_of_an_older_file_brings_no_erased_name_back():
    with Store() as store:
        session = finished(store)
        older = store.database.path.read_bytes()
        finished(store), automatic.check_and_back_up(store.folder), erasure.erase(store, [ALI])
    store.database.path.write_bytes(older)
    repair.repair(store.folder).kept.unlink()
    with Store() as store:
        assert named(store, session) == [LEA] and not anywhere(store.folder, "Benali")


def test_a_game_that_was_backed_up_then_undone_and_left_is_no_damage(store):
    session = started(store, clock=time.time)
    session.roll(1), automatic.check_and_back_up(store.folder), session.undo(), session.drop_if_unplayed()
    assert automatic.check_and_back_up(store.folder) and store.session_ids() == []


def test_the_games_of_a_lost_page_are_counted_less_those_that_the_backup_holds():
    with Store() as store:
        finished(store), finished(store), automatic.check_and_back_up(store.folder), finished(store)
    zero_first_page_of(store, "sessions")
    (loss,) = repair.repair(store.folder).lost
    assert loss.startswith("1 partie jouée depuis la sauvegarde")
