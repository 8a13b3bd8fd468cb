"""Every team's answers, and field notes: in the tables, through files and merges, and in the analysis."""

from dataclasses import replace

import openpyxl
import pandas as pd
import pytest

from reglesdor import load_results
from reglesdor.results import analysis
from reglesdor.results.stats import tally, wilson
from tests.released.test_stored_data import FILES
from tests.results.games import assert_same, reasons, rewrite_csv
from tests.support import make_board, started

LATER_COLUMNS = ("everyone_answers", "response_count", "note_count")


@pytest.fixture
def session(store):
    """On one card, the scoring team is wrong, one team is right, one is wrong and one shows nothing."""
    session = started(store, ("A", "B", "C", "D"), board=make_board("?" * 12), everyone_answers=True)
    session.roll(1)
    session.respond(2, choice=1)
    session.respond(1, choice=0)
    session.answer(choice=1)
    session.stop()
    session.answer_closing(3, [True, False, None, None], choices=[0, 1, None, None])
    return session


def test_each_team_that_answered_has_a_row_and_answers_keeps_one(session):
    results = session.results()
    rows = results.responses[["seat", "correct", "scored"]].to_numpy().tolist()
    assert rows == [[0, False, True], [1, True, False], [2, False, False]]
    assert len(results.answers) == 1 and results.sessions["everyone_answers"].tolist() == [True]
    card = session.game.debrief.closing[0].card
    assert results.closing["choice"].tolist() == list(card.choices[:2])
    assert analysis.by_rule(results).loc[0, ["n", "correct"]].tolist() == [3, 1]
    assert analysis.wrong_choices(results)[["picks", "n"]].to_numpy().tolist() == [[2, 3], [1, 2]]


@pytest.mark.parametrize("name", ["a.xlsx", "a.zip", "a"])
def test_responses_and_notes_come_back_from_a_file(session, tmp_path, name):
    for text in ("=Carrefour ; « Gare »", "007", "007"):
        session.add_note(2, text)
    results = session.results()
    (results.to_excel if name.endswith("xlsx") else results.to_csv)(tmp_path / name)
    loaded = load_results(tmp_path / name)
    assert_same(results, loaded)
    assert loaded.problems.empty and loaded.notes["text"].tolist() == ["007", "=Carrefour ; « Gare »"]
    elsewhere = loaded.filter(site="Ailleurs")
    assert elsewhere.responses.empty and elsewhere.notes.empty


def test_a_lost_response_is_reported(session, tmp_path):
    session.results().to_csv(tmp_path / "a")
    session.results().to_csv(tmp_path / "b")
    rewrite_csv(tmp_path / "a" / "responses.csv", lambda rows: rows[:-1])
    assert (
        "responses : 2 au lieu de 3" in reasons(load_results(tmp_path / "a", tmp_path / "b"))["sessions.csv"]
    )


def test_an_old_export_has_its_answers_as_responses_and_is_still_recognised():
    results = load_results(FILES / "results.zip")
    shared = list(results.responses.columns.drop(["scored", "recall"]))
    assert len(results.answers) and results.responses["scored"].all()
    pd.testing.assert_frame_equal(results.responses[shared], results.answers[shared])


def test_a_copy_that_went_through_an_earlier_version_yields_to_the_full_one(session, tmp_path):
    def without(*names):
        return lambda rows: [[c for c, n in zip(row, rows[0], strict=True) if n not in names] for row in rows]

    session.add_note(1, "Carrefour")
    for name in ("old", "new"):
        session.results().to_csv(tmp_path / name)
    for table in ("responses", "notes"):
        (tmp_path / "old" / f"{table}.csv").unlink()
    rewrite_csv(tmp_path / "old" / "sessions.csv", without(*LATER_COLUMNS))
    rewrite_csv(tmp_path / "old" / "closing.csv", without("choice"))
    merged = load_results(tmp_path / "old", tmp_path / "new")
    assert_same(session.results(), merged)
    assert merged.problems.empty


def test_a_corrected_or_deleted_note_does_not_come_back(session, tmp_path):
    note = session.add_note(1, "Paul a glissé")
    session.results().to_excel(tmp_path / "1.xlsx")
    session.results().to_csv(tmp_path / "csv")
    session.correct_note(note.id, "Sol glissant")
    session.results().to_excel(tmp_path / "2.xlsx")
    assert load_results(tmp_path.glob("*.xlsx")).notes["text"].tolist() == ["Sol glissant"]
    session.delete_note(note.id)
    session.results().to_csv(tmp_path / "csv")
    merged = load_results(*tmp_path.glob("*.xlsx"), tmp_path / "csv")
    assert merged.notes.empty and merged.problems.empty and not (tmp_path / "csv" / "notes.csv").exists()


def test_somebodys_own_notes_are_not_taken_for_the_table(session, tmp_path):
    results = session.results()
    results.to_csv(tmp_path / "a")
    for name in ("notes.txt", "mes notes.txt"):
        (tmp_path / "a" / name).write_text("Relancer Lyon", encoding="utf-8")
    results.to_excel(tmp_path / "a.xlsx")
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    book.create_sheet("Notes").append(["Relancer Lyon"])
    book.save(tmp_path / "a.xlsx")
    assert_same(results, load_results(tmp_path / "a.xlsx"))
    assert_same(results, loaded := load_results(tmp_path / "a"))
    assert ["pas un export" in reason for reason in reasons(loaded).values()] == [True, True]


def rooms(*verdicts):
    rows = [(game, correct == "1") for game, room in enumerate(verdicts) for correct in room]
    frame = pd.DataFrame(rows, columns=["session_id", "correct"])
    return frame.assign(rule=1, wording="w", everyone_answers=True)


@pytest.mark.parametrize(
    ("verdicts", "effect"),
    # The third: 1 pair in 3 disagrees within a room, and 2 in 3 between rooms, so r = 1/2.
    [(("111", "000"), 3), (("10", "01"), 1), (("11", "00", "10"), 1.5), (("101",), 3), (("1", "0"), 1)],
)
def test_the_design_effect_by_hand(verdicts, effect):
    assert tally(rooms(*verdicts), ["rule"])["effect"].tolist() == pytest.approx([effect])


def test_teams_that_all_copy_the_scoring_one_add_nothing_to_an_interval(year):
    alone = replace(year, responses=year.responses[year.responses["scored"]])
    copies = [alone.responses.assign(scored=False)] * 3
    copied = analysis.by_rule(replace(year, responses=pd.concat([alone.responses, *copies])))
    single, real = analysis.by_rule(alone), analysis.by_rule(year)
    assert copied["n"].tolist() == (4 * single["n"]).tolist()
    pd.testing.assert_frame_equal(copied[["low", "high"]], single[["low", "high"]])
    low, high = wilson(real["correct"], real["n"])
    assert (real["high"] - real["low"] > 1.1 * (high - low)).all()


def test_the_closing_round_plays_no_part_in_the_intervals_by_attempt(year):
    without = replace(year, closing=year.closing[:0])
    pd.testing.assert_frame_equal(analysis.by_attempt(year), analysis.by_attempt(without))


@pytest.mark.parametrize("name", ["trials", "by_card", "by_site", "rule_by_site", "wrong_choices"])
def test_text_that_is_coded_for_speed_comes_out_as_text(year, name):
    assert getattr(analysis, name)(year).select_dtypes(["category", "O"], exclude="str").columns.empty
