"""What format 5 stored opens whole."""

import json
import sqlite3
import time
from contextlib import closing

import pytest

from reglesdor import Results, Session, Store, load_attendance, load_pack, load_results
from reglesdor.cli import main
from reglesdor.results import analysis
from reglesdor.store import Setting, draft, follow_ups
from tests.released import internals, snapshots
from tests.released.company import EXPECTED, GAMES
from tests.released.snapshots import assert_holds

DEPOT = EXPECTED["depot"]
LAPTOPS = pytest.mark.parametrize("laptop", ["depot", "head-office"])


def assert_whole(results, tables):
    assert results.problems.empty
    for name, expected in tables.items():
        assert_holds(getattr(results, name), expected)


def assert_same_games(store, expected):
    assert_whole(Results.from_store(store), expected["tables"])
    assert store.session_ids(set_aside=True) == expected["session_ids"]
    opened = {each: snapshots.session(Session.open(store, each)) for each in expected["session_ids"]}
    assert opened == expected["sessions"]


def attendance_of(folder):
    out = folder.with_suffix(".csv")
    assert main(["--data", str(folder), "attendance", str(out)]) == 0
    return load_attendance(out)


@LAPTOPS
@pytest.mark.parametrize("open_store", [Store, internals.open_read_only])
def test_a_data_folder_gives_the_same_games(company, laptop, open_store):
    with open_store(company.depot.with_name(laptop)) as store:
        assert_same_games(store, EXPECTED[laptop])


@LAPTOPS
def test_it_gives_the_same_attendance(company, laptop):
    assert_holds(attendance_of(company.depot.with_name(laptop)), EXPECTED[laptop]["attendance"])


@LAPTOPS
def test_it_keeps_its_packs_editions_boards_and_former_versions(company, laptop):
    assert internals.library(company.depot.with_name(laptop)) == EXPECTED[laptop]["library"]


@pytest.mark.parametrize("form", [Setting.SETUP_DRAFT, Setting.CARDBOARD_DRAFT])
def test_a_draft_keeps_all_but_its_default_head_counts(company, form):
    saved = {"at": time.time(), "fields": {"site": "Sète", "seats": [["Zoé", 3], ["", 2], ["", 3]]}}
    with closing(sqlite3.connect(company.depot / "reglesdor.sqlite")) as database, database:
        database.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (form, json.dumps(saved)))
    with Store(company.depot) as store:
        assert draft.read(store, form) == {"site": "Sète", "seats": [["Zoé", None], ["", 2], ["", None]]}


def test_it_keeps_its_settings(company):
    assert internals.settings(company.depot) == {
        "shared": company.shared,
        "names": company.names,
        "retention_months": 120,
        "site_names": {"Sete": "Sète"},
        "last_site": "Lyon",
        "sites": ["Lyon", "Sète", "Siège", "Brest"],
    }


def test_it_keeps_the_files_that_were_added(company, tmp_path):
    (tmp_path / "added.xlsx").write_bytes(internals.added_results(company.depot)["sete.xlsx"])
    assert list(load_results(tmp_path / "added.xlsx").sessions["session_id"]) == [GAMES["added"]]
    assert internals.added_attendance(company.depot) == [("Nora Klein", "00811"), ("Rémi Sauvage", "00810")]


def test_it_remembers_who_was_erased(company):
    assert internals.was_erased(company.depot, "Inès Carpentier", "00777")
    assert not internals.was_erased(company.depot, "Léa Martin", "00312")


def test_its_unfinished_game_can_be_played_on(company):
    with Store(company.depot) as store:
        session = Session.open(store, GAMES["unfinished"], clock=lambda: 1_781_595_100)
        assert session.game.outcome is None
        session.stop()
        assert Session.open(store, session.id).game.outcome.termination == "stopped"


def test_its_game_set_aside_can_be_put_back(company):
    with Store(company.depot) as store:
        assert GAMES["set_aside"] not in store.session_ids()
        Session.open(store, GAMES["set_aside"]).set_aside(False)
        assert GAMES["set_aside"] in set(Results.from_store(store).sessions["session_id"])


def test_its_automatic_backup_can_be_put_back_by_hand(company):
    (backup,) = company.depot.glob("*.backup")
    backup.replace(company.depot / "reglesdor.sqlite")
    with Store(company.depot) as store:
        assert_same_games(store, DEPOT)


def test_the_saved_file_is_restored_on_a_new_laptop(company, tmp_path):
    internals.restore(new := tmp_path / "portable neuf", company.saved)
    with Store(new) as store:
        assert_same_games(store, DEPOT)
    assert_holds(attendance_of(new), DEPOT["attendance"])
    assert internals.was_erased(new, "Inès Carpentier", "00777")
    restored, saved = internals.library(new), DEPOT["library"]
    assert restored["editions"] == saved["editions"]
    for kind in ("packs", "boards"):  # they may take new keys
        assert sorted(restored[kind].values()) == sorted(saved[kind].values())


def test_the_saved_file_changes_nothing_on_the_laptop_that_made_it(company):
    internals.restore(company.depot, company.saved)
    with Store(company.depot) as store:
        assert_same_games(store, DEPOT)
    assert internals.library(company.depot) == DEPOT["library"]


def test_the_shared_folder_gives_the_same_tables(company):
    assert_whole(load_results(company.shared), EXPECTED["shared"])


def test_its_editions_are_the_same_packs(company):
    editions = [snapshots.whole_pack(load_pack(path)) for path in sorted(company.shared.glob("editions/*"))]
    assert editions == DEPOT["library"]["editions"]


@pytest.mark.parametrize("name", EXPECTED["analysis"])
def test_its_analysis_is_the_same(company, name):
    table = getattr(analysis, name)(load_results(company.shared))
    if name == "reach":  # that release gave the share even where a session had no head count
        table["share"] = table["share_at_least"]
    assert_holds(table, EXPECTED["analysis"][name])


def test_the_folder_of_names_gives_the_same_attendance(company):
    assert_holds(load_attendance(company.names), EXPECTED["names"])


def test_the_laptops_go_on_sending_and_leave_nothing_twice(company):
    before = len(list(company.shared.rglob("*.zip"))), len(list(company.names.rglob("*.xlsx")))
    with Store(company.depot) as store:
        Session.open(store, GAMES["own_pack"]).correct(site="Brest")
    assert internals.send(company.depot) and internals.send(company.head_office)
    results, released = load_results(company.shared), EXPECTED["shared"]
    assert results.problems.empty
    assert list(results.sessions["session_id"]) == released["sessions"]["session_id"]["values"]
    assert list(results.filter(site="Brest").sessions["session_id"]) == [GAMES["own_pack"]]
    assert_holds(results.responses, released["responses"])
    assert list(load_attendance(company.names)["name"]) == EXPECTED["names"]["name"]["values"]
    assert (len(list(company.shared.rglob("*.zip"))), len(list(company.names.rglob("*.xlsx")))) == before


def test_a_reply_to_a_depot_that_has_not_upgraded_is_told_once_it_has(company):
    [note] = (
        load_results(company.shared).notes.query("text == 'Le quai 3 glisse quand il pleut.'").itertuples()
    )
    with Store(company.head_office) as store:
        follow_ups.follow_up(store, note.note_id, status="done", reply="Un tapis est posé.")
    assert internals.send(company.head_office) and internals.send(company.depot)
    with Store(company.depot) as store:
        [reply] = follow_ups.untold_replies(store, store.record(note.session_id).site)
    assert (reply.note_text, reply.reply_text) == (note.text, "Un tapis est posé.")


def test_what_was_withheld_from_the_shared_folder_stays_out_of_it(company):
    assert internals.send(company.depot)
    results = load_results(company.shared)
    sent = " ".join([*results.notes["text"], *results.teams["team"]])
    assert [name for name in ("Marc", "Yann", "Samir", "Inès") if name in sent] == []
    assert "Le quai 3 glisse quand il pleut." in sent


@pytest.mark.parametrize("name", ["results.xlsx", "results.zip"])
def test_an_export_gives_the_same_tables(company, name):
    assert_whole(load_results(company.exports / name), DEPOT["tables"])


@pytest.mark.parametrize("name", ["new.xlsx", "new.zip"])
def test_it_merges_with_a_new_export_of_the_same_games(company, tmp_path, name):
    assert main(["--data", str(company.depot), "export", str(tmp_path / name)]) == 0
    assert_whole(load_results(company.exports / "results.xlsx", tmp_path / name), DEPOT["tables"])


def test_it_merges_with_what_was_sent(company):
    merged = load_results(company.exports / "results.zip", company.shared)
    assert merged.problems.empty
    assert list(merged.sessions["session_id"]) == EXPECTED["shared"]["sessions"]["session_id"]["values"]


@pytest.mark.parametrize("name", ["attendance.xlsx", "attendance.csv"])
def test_an_attendance_export_gives_the_same_people(company, name):
    assert_holds(load_attendance(company.exports / name), DEPOT["attendance"])
