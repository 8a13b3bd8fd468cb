"""The workbook, as Excel and Power BI see it."""

from datetime import datetime

import openpyxl
import pytest

from reglesdor import Results, load_results
from reglesdor.offscreen import record_cardboard
from reglesdor.results import analysis, workbook
from tests.results.games import held_talk, short_game
from tests.support import make_pack

FLAT = "Toutes_les_réponses"


def saved(results, tmp_path):
    results.to_excel(tmp_path / "a.xlsx")
    return openpyxl.load_workbook(tmp_path / "a.xlsx")


def test_every_answer_is_in_one_excel_table_that_loading_ignores(store, tmp_path):
    short_game(store, site="=1+1")
    held_talk(store, site="007")
    results = Results.from_store(store)
    sheet = saved(results, tmp_path)[FLAT]
    header, *cells = sheet.values
    rows = [dict(zip(header, row, strict=True)) for row in cells]
    assert len(rows) == len(results.responses) + len(results.closing)
    assert sheet.tables[FLAT].ref == f"A1:M{len(rows) + 1}"
    assert {(row["Site"], row["Type de séance"], row["Moment"]) for row in rows} == {
        ("=1+1", "Partie à l’écran", "En jeu"),
        ("=1+1", "Partie à l’écran", "Manche finale"),
        ("007", "Quart d’heure sécurité", "Thème"),
    }
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert all(row["Titre de la règle"] == f"Titre {row['Règle']}" for row in rows)
    assert all(isinstance(row["Date"], datetime) and row["Question"] for row in rows)
    talked = {(row["Équipe"], row["Bonne réponse"]) for row in rows if row["Site"] == "007"}
    assert talked == {("Bleus", 1), ("Rouges", 0)}
    loaded = load_results(tmp_path / "a.xlsx")
    assert loaded.problems.empty and loaded.responses.equals(results.responses)


def test_a_selection_keeps_the_cards_that_only_a_talk_asked(store, tmp_path):
    held_talk(store)
    Results.from_store(store).filter(site="Sète").to_excel(tmp_path / "a.xlsx")
    assert load_results(tmp_path / "a.xlsx").sessions["kind"].tolist() == ["talk"]


def test_a_workbook_too_large_for_memory_names_the_range(store, tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "_STREAM_FROM", 0)
    book = saved(short_game(store).results(), tmp_path)
    assert book.defined_names[FLAT].value == f"'{FLAT}'!$A$1:$M${book[FLAT].max_row}"


def test_the_summarys_rates_are_numbers(store, tmp_path):
    short_game(store)
    short_game(store)
    results = Results.from_store(store)
    rule = analysis.by_rule(results).iloc[0]
    row = next(row for row in saved(results, tmp_path)["Résumé"].rows if row[0].value == "1. Titre 1")
    expected = rule[["rate", "correct", "n", "low", "high"]].tolist()
    assert [cell.value for cell in row[1:6]] == pytest.approx(expected) and row[1].number_format == "0%"


def test_one_talk_is_summed_up_with_its_answers(store):
    summary = workbook.summarise(held_talk(store).results())
    assert "Quart d’heure sécurité" in summary.lines and "dé" not in " ".join(summary.lines).split()
    assert summary.sections[-1][2][0][:2] == ("2. Titre 2", 0.5)


def test_the_summary_lists_a_team_without_the_score_that_nobody_noted(store):
    short_game(store)
    record_cardboard(
        store, ["A", "B"], [None, 3], pack=make_pack(), rules=[1], started_at=datetime(2026, 4, 1)
    )
    _title, _header, (newest, _other) = workbook.summarise(Results.from_store(store)).sections[-1]
    assert newest[-1] == "A, B (3)"
