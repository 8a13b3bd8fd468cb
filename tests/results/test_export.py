import csv
import io
import subprocess
import sys
import time
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reglesdor import Results, UserError, load_results
from reglesdor.cli import main
from reglesdor.files.row_types import Column, guard, parser
from reglesdor.results import workbook
from reglesdor.results.schema import TABLES
from reglesdor.results.screen_jobs import export_bytes
from reglesdor.store import names
from tests.results.games import assert_same, short_game
from tests.support import started

AWKWARD = [
    ("=1+1", "NA", "007", "<b>x</b>"),
    ("$a$", "'x", "_x000D_", "<r>x</r>"),
    ("+33", "-1", "@a", "{=1}"),
    ("VRAI", "1/2", 'a;"b",c', "https://x.invalid"),
    ("''", "Łukasz 🚌", "1e3", "#N/A"),
]

WRITTEN = [name for name in TABLES if name != "notes"]  # for a game without any


def test_tables_hold_what_was_played(store):
    session = short_game(store, players=[2, 3])
    results = session.results()
    game = results.sessions.iloc[0]
    assert (game.session_id, game.revision, game.termination) == (session.id, 13, "stopped")
    assert (game.site, game.trainer, game.players, game.rules_discovered) == ("Évry", "Zoé", 5, 1)
    assert game.started_at == pd.Timestamp("2026-03-05T08:30:15Z")
    teams = results.teams[
        ["team", "points", "question_points", "square_points", "questions", "correct", "rank"]
    ]
    assert teams.to_numpy().tolist() == [["Bleus", -2, 0, -2, 1, 0, 2], ["Rouges", 5, 5, 0, 2, 1, 1]]
    assert not results.teams["winner"].any()
    answers = results.answers[["seat", "rule", "attempt", "correct", "seconds"]]
    assert answers.to_numpy().tolist() == [[0, 1, 1, False, 12.5], [1, 1, 2, True, 0], [1, 2, 1, False, 0]]
    assert results.answers["choice"].isna().tolist() == [False, True, True]
    assert results.rules["status"].tolist() == ["discovered", "open", *["not_reached"] * 6]
    assert results.rules["explained"].tolist()[:3] == [True, True, False]
    assert results.rules["explained_in_play"].tolist()[:3] == [True, False, False]
    assert results.turns["points"].tolist() == [0, 0, -2, 0]
    closing = results.closing[["rule", "seat", "correct", "explained"]]
    assert closing.to_numpy().tolist() == [[3, 0, True, False], [3, 1, False, False]]
    assert set(results.cards["wording"]) == {*results.answers["wording"], *results.closing["wording"]}


def test_undone_actions_and_rehearsals_are_not_counted_and_unfinished_games_are(store):
    session = started(store)
    session.roll(1)
    session.answer(True)
    session.undo()
    session.undo()
    rehearsal = started(store, rehearsal=True)
    assert rehearsal.results().sessions.empty
    results = Results.from_store(store, [session.id, rehearsal.id])
    assert results.sessions["termination"].isna().tolist() == [True]
    assert results.answers.empty and results.turns.empty


def test_a_damaged_game_is_listed_and_hides_no_other(store):
    bad, good = short_game(store), short_game(store)
    store.database.execute("UPDATE events SET data = '{' WHERE session = ? AND number = 4", (bad.id,))
    results = Results.from_store(store)
    assert results.sessions["session_id"].tolist() == [good.id]
    assert results.problems["source"].tolist() == [bad.id]
    with pytest.raises(UserError, match="illisible"):
        export_bytes(store.folder, [bad.id], "xlsx")


@pytest.mark.parametrize("streamed", [False, True])
def test_awkward_names_come_back_exactly_and_are_never_formulas(store, tmp_path, monkeypatch, streamed):
    monkeypatch.setattr(workbook, "_STREAM_FROM", 0 if streamed else 10**6)
    results = Results.from_sessions(
        short_game(store, names, site=names[0], trainer=names[2]) for names in AWKWARD
    )
    assert sorted(results.teams["team"]) == sorted(name for names in AWKWARD for name in names)
    results.to_excel(tmp_path / "a.xlsx")
    results.to_csv(tmp_path / "csv")
    assert_same(results, load_results(tmp_path / "a.xlsx"))
    assert_same(results, load_results(tmp_path / "csv"))
    cells = [cell for sheet in openpyxl.load_workbook(tmp_path / "a.xlsx") for row in sheet for cell in row]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)
    with (tmp_path / "csv" / "teams.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not any(row["team"].startswith(tuple("=+-@")) for row in csv.DictReader(file, delimiter=";"))


@given(st.text() | st.text("'=+-0 1e/a"))
def test_any_text_survives_the_csv_guard(text):
    assert parser(Column("question", "text", ""), True)(guard(text)) == text


def test_empty_results_keep_their_types(store, tmp_path):
    empty = Results.from_store(store)
    empty.to_excel(tmp_path / "a.xlsx")
    assert_same(empty, load_results(tmp_path / "a.xlsx"))
    for name, frame in short_game(store).results().tables.items():
        assert frame.dtypes.to_dict() == empty.tables[name].dtypes.to_dict()


def test_workbook_opens_on_a_french_summary_and_ends_on_the_dictionary(store, tmp_path):
    short_game(store).results().to_excel(tmp_path / "a.xlsx")
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert book.sheetnames == ["Résumé", "Toutes_les_réponses", *WRITTEN, "Dictionnaire"]
    summary = list(book["Résumé"].values)
    assert ("Rouges", 1, 5, 5, 0, "1 sur 2") in summary
    assert ("2. Titre 2", "Encore cherchée", "0 sur 1", "Au débriefing", "—", None) in summary
    described = {row[:2] for row in book["Dictionnaire"].values}
    assert described >= {(name, column) for name in WRITTEN for column in TABLES[name].names}


def test_a_table_longer_than_a_sheet_goes_on_in_the_next(store, tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 3)
    results = short_game(store).results()
    results.to_excel(tmp_path / "a.xlsx")
    assert {"rules_3", "turns_2"} <= set(openpyxl.load_workbook(tmp_path / "a.xlsx").sheetnames)
    assert_same(results, load_results(tmp_path / "a.xlsx"))


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs to change the time zone")
def test_games_keep_their_instant_and_local_day_across_time_zones(store, tmp_path):
    played = [
        ("CET-1CEST,M3.5.0,M10.5.0/3", "2026-10-25T02:30:00+02:00"),
        ("CET-1CEST,M3.5.0,M10.5.0/3", "2026-10-25T02:30:00+01:00"),  # the same hour, again
        ("AST4", "2026-10-31T22:00:00-04:00"),  # November in UTC
    ]
    with pytest.MonkeyPatch.context() as patch:
        for zone, when in played:
            patch.setenv("TZ", zone)
            time.tzset()
            short_game(store, when=when).results().to_excel(tmp_path / f"{when[-5:-3]}.xlsx")
    time.tzset()
    results = load_results(tmp_path.glob("*.xlsx"))
    assert results.sessions["started_at"].tolist() == [pd.Timestamp(when) for _zone, when in played]
    assert results.sessions["utc_offset"].tolist() == [120, 60, -240]
    assert len(results.filter(until="2026-10").sessions) == 3


def test_no_participant_is_named(store):
    session = short_game(store)
    names.replace_participants(store, session.id, [("Şahin Dupont", "004217", 0)])
    book = openpyxl.load_workbook(io.BytesIO(export_bytes(store.folder, None, "xlsx")))
    text = str([list(sheet.values) for sheet in book])
    assert "Rouges" in text and "Dupont" not in text and "004217" not in text


@pytest.mark.parametrize("out", ["résultats.xlsx", "résultats.zip", "dossier de résultats"])
def test_export_command(store, tmp_path, capsys, out):
    results = short_game(store).results()
    assert main(["export", str(tmp_path / out)]) == 0
    assert "1 partie" in capsys.readouterr().out
    assert_same(results, load_results(tmp_path / out))


def test_parquet_keeps_the_types(store, tmp_path):
    results = short_game(store).results()
    assert main(["export", "--parquet", str(tmp_path / "p")]) == 0
    assert_same(
        results, Results(**{name: pd.read_parquet(tmp_path / "p" / f"{name}.parquet") for name in WRITTEN})
    )


def test_export_command_explains_what_it_cannot_do(store, tmp_path, capsys):
    assert main(["export", str(tmp_path / "absent" / "a.xlsx")]) == 1
    assert "n’existe pas" in capsys.readouterr().err
    assert main(["export", str(tmp_path / "a.csv")]) == 1
    assert "plusieurs tables" in capsys.readouterr().err
    assert main(["export", str(tmp_path / "a.xlsx"), "--data", str(tmp_path / "faute")]) == 1
    assert "Aucune partie" in capsys.readouterr().err and not (tmp_path / "faute").exists()


def test_one_unwritable_file_leaves_the_whole_csv_export_as_it_was(store, tmp_path):
    (tmp_path / "turns.csv").mkdir()
    with pytest.raises(UserError, match=r"turns\.csv"):
        short_game(store).results().to_csv(tmp_path)
    assert not (tmp_path / "sessions.csv").exists()


def test_a_format_1_export_loads_for_ever():
    results = load_results(Path(__file__).with_name("format-1"))
    assert results.problems.empty
    assert results.teams[["team", "points"]].to_numpy().tolist() == [["=1+1", -2], ["007", 5]]
    assert results.sessions["started_at"].tolist() == [pd.Timestamp("2026-03-05T09:30:15+01:00")]
    assert results.answers["seconds"].tolist() == [12.5, 0, 0]
    assert results.closing["correct"].tolist() == [True, False]


def test_what_the_dashboard_imports_loads_no_pandas():
    code = "import sys, reglesdor.ui.screens.results; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
