"""A database that is damaged, newer, somebody else's or in use."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from reglesdor import Session, Store
from reglesdor.store import DamagedGame, StoreError, database, migrations
from tests.support import make_board, make_pack, started


@pytest.fixture
def path():
    """A closed database that holds one game."""
    with Store() as store:
        started(store).roll(1)
    return store.database.path


def run(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


def assert_refused_and_untouched(path, message):
    before = path.read_bytes()
    for read_only in (False, True):
        with pytest.raises(StoreError, match=message) as refusal:
            Store(read_only=read_only)
        assert str(path) in str(refusal.value)
        assert path.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"Ceci n'est pas une base. " * 100,
        lambda data: Random(1).randbytes(len(data)),
        lambda data: bytes(len(data)),
        lambda data: data[: len(data) // 2],
        lambda data: data[:100] + b"\xff" * 3996 + data[4096:],
        lambda data: data.replace(b"CREATE TABLE events", b"CREATE TABLE ev\0\0\0\0"),
    ],
    ids=["text", "noise", "zeros", "cut short", "first page", "schema"],
)
def test_a_damaged_database_is_refused_and_left_byte_for_byte(path, damage):
    path.write_bytes(damage(path.read_bytes()))
    assert_refused_and_untouched(path, r"endommagé.*sauvegarde")


def test_a_database_from_a_newer_version_is_refused_and_left_byte_for_byte(path):
    run(path, f"PRAGMA user_version = {migrations.FORMAT_VERSION + 1}")
    assert_refused_and_untouched(path, r"plus récente.*à jour")


def test_another_programs_database_is_not_taken_over(path):
    path.unlink()
    run(path, "CREATE TABLE recipes (name); PRAGMA user_version = 7")
    assert_refused_and_untouched(path, "endommagé")


def test_the_empty_file_left_by_a_kill_at_the_first_start_becomes_a_database(path):
    path.write_bytes(b"")
    with Store() as store:
        assert [started(store).id] == store.session_ids()


def test_a_data_folder_that_is_a_file_is_refused(path):
    with pytest.raises(StoreError, match="--data"):
        Store(path)


def test_reading_a_folder_without_games_says_so_and_creates_nothing(tmp_path):
    with pytest.raises(StoreError, match="Aucune partie"):
        Store(tmp_path / "ailleurs", read_only=True)
    assert not (tmp_path / "ailleurs").exists()


def test_a_read_only_store_reads_but_never_writes(path):
    with Store(read_only=True) as store:
        session = Session.open(store, *store.session_ids())
        with pytest.raises(StoreError):
            session.stop()
        assert session.game.phase == "question"


def test_a_database_held_by_another_program_says_so_and_works_once_released(path, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.05)
    with Store() as store:
        session = started(store)
        with closing(sqlite3.connect(path)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(StoreError, match="autre programme"):
                session.roll(2)
        session.roll(3)
        assert session.game.positions == (3, 0)


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE events SET data = '{' WHERE session = ?",
        "UPDATE events SET data = CAST(x'ff' AS TEXT) WHERE session = ?",
        "UPDATE events SET kind = 'teleported' WHERE session = ?",
        "UPDATE events SET at = 'noon' WHERE number = 1 AND session = ?",
        """UPDATE events SET data = '{"die": 9}' WHERE number = 3 AND session = ?""",
        """UPDATE events SET data = '{"correct": "no"}' WHERE number = 4 AND session = ?""",
        "DELETE FROM events WHERE number = 2 AND session = ?",
        "DELETE FROM teams WHERE session = ?",
        "DELETE FROM teams WHERE seat = 1 AND session = ?",
        "UPDATE sessions SET options = 'null' WHERE id = ?",
        "UPDATE sessions SET options = json_set(options, '$.deal[2][0]', 9) WHERE id = ?",
        "UPDATE sessions SET started_at = 1e300 WHERE id = ?",
        "UPDATE sessions SET rules_version = 99 WHERE id = ?",
        "UPDATE contents SET body = replace(body, 'Juste', 'Jaste') "
        "WHERE hash = (SELECT pack FROM sessions WHERE id = ?)",
    ],
)
def test_one_bad_game_does_not_hide_the_others(store, sql):
    first, bad, last = started(store), started(store, pack=make_pack(rules=3)), started(store)
    bad.roll(1)
    bad.answer(correct=True)
    store.database.execute(sql, (bad.id,))
    assert set(store.session_ids()) == {first.id, bad.id, last.id}
    with pytest.raises(DamagedGame, match=r"Une partie \(.+\) est illisible"):
        Session.open(store, bad.id)
    for good in (first, last):
        assert Session.open(store, good.id).game == good.game


def test_a_page_lost_in_the_middle_of_the_file_costs_only_the_games_on_it():
    with Store() as store:
        store.database.execute("PRAGMA synchronous = OFF")
        sessions = [started(store, board=make_board("z" * 78)) for _ in range(20)]
        for session in sessions * 20:
            session.roll(1)
    data = bytearray(store.database.path.read_bytes())
    page = data.rindex(b"rolled") // 4096 * 4096
    data[page : page + 4096] = bytes(4096)
    store.database.path.write_bytes(data)
    lost = 0
    with Store() as store:
        for session in sessions:
            try:
                assert Session.open(store, session.id).game == session.game
            except DamagedGame:
                lost += 1
    assert 1 <= lost <= 5


def test_an_unknown_game_is_named(store):
    with pytest.raises(DamagedGame, match="abc n’existe pas"):
        Session.open(store, "abc")
