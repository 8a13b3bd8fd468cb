"""A program that follows the user docs of a release keeps working. What they do not show is not held here."""

import inspect
import json
from pathlib import Path
from random import Random

import pandas as pd
import pytest
from matplotlib.figure import Figure

from reglesdor import (
    Conflict,
    IllegalMove,
    Results,
    Session,
    Store,
    UserError,
    load_attendance,
    load_board,
    load_pack,
    load_results,
    match_staff,
)
from reglesdor.cli import main
from reglesdor.drawing import charts
from reglesdor.results import analysis
from reglesdor.results.demo import GAMES, write_demo
from reglesdor.results.findings import cards_to_review, findings
from reglesdor.ui.app import dashboard
from tests.released.company import FILES

HERE = Path(__file__).parent
PACK, BOARD, RESULTS = (str(HERE / "format-1" / name) for name in ("pack.xlsx", "board.toml", "results.zip"))
OPTIONS = {
    "": "--data --lang --port --no-browser",
    "attendance": "--staff --with --since --column --force",
    "check": "--json --column",
    "demo": "",
    "export": "--parquet --force",
    "print": "--pack --board --teams --all-cards --only cards board-a3",
    "report": "-o --since --until --site --trainer --pack --map-site --sites --force",
    "shortcut": "",
    "simulate": "--pack --teams --games --seed --minutes --roll-seconds --question-seconds "
    "--explanation-seconds --success --everyone-answers --json",
}
SUCCESS = "n correct rate low high small"
CHARTED = {
    "reach": "site sessions people last_session headcount share uncounted screen cardboard individual listed",
    "learning": "rule title n before after gain low high same_cards",
    "by_rule": SUCCESS,
    "by_card": SUCCESS,
    "by_month": SUCCESS,
    "rule_by_site": SUCCESS,
    "by_site": f"{SUCCESS} others",
    "by_attempt": "",
    "wrong_choices": "",
    "play_and_closing": "",
    "coverage": "",
    "points_by_site": "",
    "score_spread": "",
}
COLUMNS = CHARTED | {
    "field_notes": "site date rule title text",
    "editions": "site pack last_session edition newest status overdue "
    "old_sessions variant_sessions latest clash",
    "trials": "",
}


@pytest.fixture(scope="module")
def results():
    return load_results(FILES / "shared")


def missing(columns, table):
    return set(columns.split()) - set(table.columns)


def test_refusals_are_user_errors(tmp_path):
    assert issubclass(Conflict, UserError) and issubclass(IllegalMove, UserError)
    (empty := tmp_path / "vide.toml").touch()
    for load in (load_pack, load_board, load_results):
        with pytest.raises(UserError):
            load(empty)


def test_the_shipped_pack_and_boards_are_the_defaults(tmp_path):
    assert load_board(path=None) == load_board(teams=3) != load_board(teams=2)
    with Store(folder=tmp_path) as store:
        assert Session.start(store, ["Bleus", "Rouges"]).game.pack == load_pack(path=None)


@pytest.mark.parametrize("command", OPTIONS)
def test_a_command_keeps_its_options(command, capsys):
    with pytest.raises(SystemExit) as stop:
        main([*command.split(), "--data", "ailleurs", "--lang", "en", "--help"])
    shown = capsys.readouterr().out.translate(str.maketrans("[]{},", "     ")).split()
    assert (stop.value.code, set(OPTIONS[command].split()) - set(shown)) == (0, set())


def test_check_keeps_its_json(capsys):
    assert main(["check", PACK, "--json"]) == 0
    said = json.loads(capsys.readouterr().out)
    assert (said["playable"], said["problems"], len(said["cards"])) == (True, [], 12)
    card = {"rule": 1, "question": "Le gilet est facultatif, cas 1.", "answer": "Faux"}
    assert said["cards"][1].items() >= (card | {"choices": ["Vrai", "Faux"]}).items()


def test_check_gives_an_editions_stamp(capsys):
    assert main(["check", str(min(FILES.glob("shared/editions/*"))), "--json"]) == 0
    stamp = {"number": 1, "date": "2025-09-01", "fingerprint": "f7e70e5dd6e9c", "variant": False}
    assert json.loads(capsys.readouterr().out)["edition"].items() >= stamp.items()


def test_simulate_keeps_its_json(capsys):
    assert main(["simulate", BOARD, "--pack", PACK, "--teams", "2", "--games", "20", "--json"]) == 0
    said = json.loads(capsys.readouterr().out)
    assert said["format"] == 1 and said["assumptions"]
    (forecast,) = said["forecasts"]
    assert (forecast["teams"], forecast["games"], forecast["rules"]) == (2, 20, 3)
    means = {"rules_discovered", "rules_answered", "questions", "minutes", "team_without_question"}
    assert means <= forecast.keys()
    assert sum(forecast["endings"].values()) == pytest.approx(1)


def test_report_takes_its_filters(tmp_path):
    out = tmp_path / "rapport.html"
    line = ["report", RESULTS, "-o", str(out), "--since", "2026-03", "--map-site", "Sète=Cette"]
    assert main([*line, "--site", "Cette"]) == 0
    assert "2 parties" in out.read_text(encoding="utf-8")


def test_a_game_is_played_by_the_same_calls(tmp_path, monkeypatch):
    monkeypatch.setenv("REGLESDOR_DATA", str(tmp_path))
    options = {"pack": load_pack(PACK), "board": load_board(BOARD), "rng": Random(1), "clock": lambda: 2e9}
    with Store() as store:
        session = Session.start(store, ["Bleus", "Rouges"], site="Sète", players=[2, 3], **options)
        for die in (6, 1, 1):
            session.roll(die=die)
        game = session.game
        assert (game.phase, game.current_team, game.positions, game.rule) == ("question", 0, (1, 0), 1)
        with pytest.raises(IllegalMove):
            session.roll()
        late = Session.open(store, session.id, clock=options["clock"])
        session.answer(True)
        with pytest.raises(Conflict):
            late.answer(False)
        session.overrule()
        assert session.game.scores == (0, 0)
        session.undo()
        session.answer(correct=True)
        session.proceed()
        session.pause()
        session.resume()
        session.add_time(seconds=60)
        session.restore_clock(remaining=100)
        session.check_clock()
        assert session.remaining == 100
        session.stop()
        session.answer_closing(2, [True, False])
        session.debrief(rule=2)
        session.hand_out_booklets()
        late.refresh()
        assert (late.game.scores, late.game.outcome.termination) == ((5, 0), "stopped")
        assert session.results().closing["correct"].tolist() == [True, False]
        assert store.session_ids() == [session.id]
    assert (tmp_path / "reglesdor.sqlite").is_file()


def test_every_team_answers_by_the_same_calls(store):
    options = {"duration": 600, "pause_during_explanations": True, "times_played": {}, "trainer": "Claire"}
    session = Session.start(
        store, ["Bleus", "Rouges", "Verts"], everyone_answers=True, rng=Random(1), **options
    )
    while not session.game.card:
        session.roll()
    card, playing = session.game.card, session.game.current_team
    right = card.choices.index(card.answer)
    first, second = (seat for seat in range(3) if seat != playing)
    session.respond(first, False)
    session.respond(first, choice=right)
    session.respond(seat=second, correct=True)
    session.respond(second)
    session.answer(choice=right)
    responses = session.results().responses.set_index("seat")
    assert responses["correct"].tolist() == [True, True] and sorted(responses["scored"]) == [False, True]
    session.stop()
    session.answer_closing(1, [True, False, None], choices=[None, None, None])
    assert session.results().closing["correct"].tolist() == [True, False]
    session.withdraw_closing(rule=1)
    assert session.results().closing.empty


def test_a_game_is_corrected_by_the_same_calls(store):
    rehearsal = Session.start(store, ["Bleus", "Rouges"], rehearsal=True)
    session = Session.start(store, ["Bleus", "Rouges"])
    session.correct(teams=["Lynx", "Castors"], site="Brest", trainer="Claire")
    session.add_note(rule=1, text="Quai glissant")
    session.add_note(2, "Portail masqué")
    first, second = session.notes
    session.correct_note(first.id, text="Quai verglacé")
    session.delete_note(second.id)
    found = Results.from_store(store)
    assert found.sessions[["session_id", "site", "trainer"]].values.tolist() == [
        [session.id, "Brest", "Claire"]
    ]
    assert (list(found.teams["team"]), list(found.notes["text"])) == (["Lynx", "Castors"], ["Quai verglacé"])
    session.set_aside(aside=True)
    assert set(store.session_ids(set_aside=True)) - {rehearsal.id} == {session.id}
    assert session.id not in store.session_ids()
    assert list(Results.from_store(store).withdrawn["session_id"]) == [session.id]


def test_results_are_filtered_and_renamed(results):
    assert len(results.filter(since="2026-01").sessions) == 9
    assert (
        len(results.filter(site="Siège").sessions)
        == len(results.filter(trainer="Hélène Dumas").sessions)
        == 1
    )
    assert set(results.map_sites({"Siège": "Paris"}).sessions["site"]) == {"Lyon", "Paris"}
    assert results.similar_sites() == results.respelled == {}


def test_a_list_of_sites_can_be_given(results):
    own = load_results(FILES / "exports" / "results.zip", sites=FILES / "shared" / "sites.xlsx")
    assert list(own.site_list["site"]) == ["Lyon", "Sète", "Siège", "Brest"]
    reach = analysis.reach(results, sites={"Lyon": 100}).set_index("site")
    assert reach["headcount"]["Lyon"] == 100 and not reach["listed"]["Siège"]


def test_results_are_written_in_every_form(results, tmp_path):
    results.to_excel(tmp_path / "out.xlsx")
    results.to_csv(tmp_path / "out")
    results.to_csv(tmp_path / "out.zip")
    for name in ("out.xlsx", "out", "out.zip"):
        pd.testing.assert_frame_equal(load_results(tmp_path / name).responses, results.responses)
    pytest.importorskip("pyarrow")
    results.to_parquet(tmp_path / "parquet")
    assert len(pd.read_parquet(tmp_path / "parquet" / "responses.parquet")) == len(results.responses)


@pytest.mark.parametrize("name", COLUMNS)
def test_an_analysis_keeps_its_columns_and_its_chart(results, name):
    table = getattr(analysis, name)(results)
    assert len(table) and not missing(COLUMNS[name], table)
    if name in CHARTED:
        ax = Figure().subplots()
        assert getattr(charts, name)(table, ax=ax) is ax.figure and ax.has_data()


@pytest.mark.parametrize("name", ["by_rule", "by_card", "by_site", "by_month", "rule_by_site"])
def test_a_success_rate_counts_the_evidence_that_is_asked_for(results, name):
    rate = getattr(analysis, name)
    assert rate(results, evidence="closing")["n"].sum() == len(results.closing)
    assert rate(results)["n"].sum() + rate(results, evidence="later")["n"].sum() == len(results.responses)


def test_periods_are_compared(results):
    table = analysis.compare_periods(results, "2025", ("2026-01", "2026-06-30"), evidence="first")
    assert not missing("rule title before after change low high n_before n_after left_out", table)
    assert table["rule"].isna().tolist() == [False, False, False, True]
    assert isinstance(charts.compare_periods(table), Figure)


def test_learning_adds_a_last_row_for_all_rules(results):
    by_rule, overall = analysis.learning(results, overall=False), analysis.learning(results, overall=True)
    assert overall["n"].tolist() == [*by_rule["n"], by_rule["n"].sum()]


def test_findings_keep_their_columns(results):
    assert not missing("kind evidence", findings(results))
    assert not missing("rule question n rate reason", cards_to_review(results))


def test_attendance_is_matched_with_a_staff_list(tmp_path):
    rows = "Matricule;Nom;Prénom;Métier\n00312;MARTIN;Léa;Conduite\n8;SIMON;Jean;Atelier\n"
    (staff_file := tmp_path / "personnel.csv").write_text(rows, encoding="utf-8")
    attendance = load_attendance(FILES / "names")
    staff = match_staff(attendance, staff_file)
    listed = staff[staff["status"] != "unlisted"]
    assert dict(zip(listed["Métier"], listed["status"], strict=True)) == {
        "Conduite": "present",
        "Atelier": "absent",
    }
    assert len(attendance.attrs["problems"]) == len(staff.attrs["problems"]) == 0


def test_the_notebooks_keep_their_calls(tmp_path):
    notebook = json.loads((HERE.parents[1] / "notebooks" / "session.ipynb").read_text(encoding="utf-8"))
    assert "dashboard()" in "".join(notebook["cells"][-1]["source"])
    assert inspect.signature(dashboard).bind().args == ()
    assert inspect.signature(write_demo).bind(tmp_path, GAMES).args == (tmp_path, 600)
