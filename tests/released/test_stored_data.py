"""What format 1 stored opens whole."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from reglesdor import Results, Session, Store, load_board, load_pack, load_results
from reglesdor.cli import main
from reglesdor.results import analysis, findings
from tests.released import internals, snapshots
from tests.released.snapshots import assert_holds

FILES = Path(__file__).with_name("format-1")
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))


def restore_data_folder(folder):
    for kind, name in (
        ("packs", "pack.reglesdor"),
        ("packs", "unfinished-pack.draft"),
        ("boards", "board.toml"),
    ):
        (folder / kind).mkdir(parents=True, exist_ok=True)
        shutil.copy(FILES / name, folder / kind)
    with closing(sqlite3.connect(folder / "reglesdor.sqlite")) as connection:
        connection.executescript((FILES / "database.sql").read_text(encoding="utf-8"))
    return folder


@pytest.fixture
def folder(tmp_path):
    return restore_data_folder(tmp_path / "données d’hier")


def assert_whole(results):
    assert results.problems.empty
    for name, expected in EXPECTED["tables"].items():
        assert_holds(getattr(results, name), expected)


def csv_records(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=";"))


@pytest.mark.parametrize("open_store", [Store, internals.open_read_only])
def test_the_database_gives_the_same_games(folder, open_store):
    with open_store(folder) as store:
        assert_whole(Results.from_store(store))
        for session_id in store.session_ids():
            assert snapshots.pack(Session.open(store, session_id).game.pack) == EXPECTED["pack"]


def test_its_unfinished_game_can_be_played_on(folder):
    with Store(folder) as store:
        session = Session.open(store, store.session_ids()[0], clock=lambda: 1_776_110_000)
        assert session.game.outcome is None
        session.stop()
        assert Session.open(store, session.id).game.outcome.termination == "stopped"


def test_it_gives_the_same_attendance(folder, tmp_path):
    assert main(["--data", str(folder), "attendance", str(tmp_path / "out.csv")]) == 0
    released = csv_records(FILES / "attendance.csv")
    kept = released[0].keys() - {"attendance_format"}
    assert [{name: row[name] for name in kept} for row in csv_records(tmp_path / "out.csv")] == [
        {name: row[name] for name in kept} for row in released
    ]


@pytest.mark.parametrize("name", ["results.xlsx", "results.zip"])
def test_an_export_gives_the_same_tables(name):
    assert_whole(load_results(FILES / name))


@pytest.mark.parametrize("name", ["new.xlsx", "new.zip"])
def test_an_old_export_merges_with_a_new_one_of_the_same_games(folder, tmp_path, name):
    assert main(["--data", str(folder), "export", str(tmp_path / name)]) == 0
    assert_whole(load_results(FILES / "results.xlsx", tmp_path / name))
    assert_whole(load_results(tmp_path / name, FILES / "results.zip"))


@pytest.mark.parametrize("name", EXPECTED["analysis"])
def test_the_analysis_of_those_games_is_the_same(name):
    function = getattr(analysis, name, None) or getattr(findings, name)
    assert_holds(function(load_results(FILES / "results.zip")), EXPECTED["analysis"][name])


@pytest.mark.parametrize("name", ["attendance.xlsx", "attendance.csv"])
def test_an_attendance_export_is_checked_against_a_staff_list(tmp_path, name):
    staff, out = tmp_path / "staff.csv", tmp_path / "out.csv"
    staff.write_text(
        "Matricule;Nom;Prénom\n00312;MARTIN;Léa\nA-77;N’DIAYE;Awa\n8;SIMON;Luc\n", encoding="utf-8"
    )
    assert main(["attendance", str(out), "--staff", str(staff), "--with", str(FILES / name)]) == 0
    assert {row["Nom"]: row["Situation"] for row in csv_records(out) if row["Nom"]} == {
        "MARTIN Léa": "Venu",
        "N’DIAYE Awa": "Venu",
        "SIMON Luc": "Pas encore venu",
    } | dict.fromkeys(["BLANC Éric", "Łukasz Nowak", "PETIT Zoé", "ROY Noé"], "Venu, hors liste")


@pytest.mark.parametrize("name", ["pack.reglesdor", "pack.xlsx"])
def test_a_pack_keeps_its_texts_pictures_and_wordings(name):
    assert snapshots.pack(load_pack(FILES / name)) == EXPECTED["pack"]


def test_a_board_keeps_its_squares():
    board = load_board(FILES / "board.toml")
    assert board.name == "Boucle d’été"
    assert " ".join(board.squares) == (
        "start question plus_one question accident question rest question plus_two question question rest "
        "question question finish"
    )
