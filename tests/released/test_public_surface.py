"""A program written for the first release keeps working."""

import json
from pathlib import Path
from random import Random

import pytest

import reglesdor
from reglesdor import Conflict, IllegalMove, Session, Store, UserError, load_board, load_pack
from reglesdor.cli import main
from tests.released import snapshots

HERE = Path(__file__).parent
CALLS = json.loads((HERE / "calls.json").read_text(encoding="utf-8"))
PACK, BOARD, RESULTS = (str(HERE / "format-1" / name) for name in ("pack.xlsx", "board.toml", "results.zip"))
FLAGS = {
    "": "--data --lang --port --no-browser",
    "attendance": "--staff --with --since",
    "check": "--json",
    "demo": "FOLDER",
    "export": "--parquet",
    "print": "--pack --board --teams --only booklet booklet-folded board-a3 board-a4 cards pieces answers "
    "scores attendance",
    "report": "-o --output --since --until --site --trainer --pack --map-site",
    "shortcut": "-h",
    "simulate": "--pack --teams --games --seed --minutes --roll-seconds --question-seconds "
    "--explanation-seconds --success --json",
}


def test_the_package_keeps_its_names():
    names = "Conflict IllegalMove Results Session Store UserError load_board load_pack load_results"
    assert set(names.split()) <= set(reglesdor.__all__)
    assert issubclass(Conflict, UserError)
    assert issubclass(IllegalMove, UserError) and issubclass(IllegalMove, ValueError)


@pytest.mark.parametrize("name", CALLS)
def test_a_call_keeps_its_arguments_and_asks_for_no_new_one(name):
    released, today = CALLS[name], snapshots.parameters(name)
    positional = [each for each in released if each[1] == "POSITIONAL_OR_KEYWORD"]
    assert today[: len(positional)] == positional
    assert [each for each in released if each not in today] == []
    assert [each for each in today if each not in released and each[2] == "required"] == []


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit) as stop:
        main([*command.split(), "--help"])
    shown = capsys.readouterr().out.translate(str.maketrans("[]{},", "     ")).split()
    assert (stop.value.code, set(FLAGS[command].split()) - set(shown)) == (0, set())


def test_check_keeps_its_json(capsys):
    assert main(["check", PACK, "--json"]) == 0
    said = json.loads(capsys.readouterr().out)
    assert (said["playable"], said["problems"], len(said["cards"])) == (True, [], 12)
    card = {"rule": 1, "question": "Le gilet est facultatif, cas 1.", "answer": "Faux"}
    assert said["cards"][1].items() >= (card | {"choices": ["Vrai", "Faux"]}).items()


def test_simulate_keeps_its_json(capsys):
    assert main(["simulate", BOARD, "--pack", PACK, "--teams", "2", "--games", "20", "--json"]) == 0
    said = json.loads(capsys.readouterr().out)
    assumed = {"roll_seconds": 8, "question_seconds": 30, "explanation_seconds": 45, "minutes": 15, "seed": 1}
    assert said["format"] == 1 and said["assumptions"].items() >= assumed.items()
    (forecast,) = said["forecasts"]
    assert (forecast["teams"], forecast["games"], forecast["rules"]) == (2, 20, 3)
    assert {"rules_discovered", "questions", "minutes", "team_without_question"} <= forecast.keys()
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
            session.roll(die)
        game = session.game
        assert (game.phase, game.current_team, game.positions, game.rule) == ("question", 0, (1, 0), 1)
        with pytest.raises(IllegalMove):
            session.roll()
        late = Session.open(store, session.id, clock=options["clock"])
        session.answer(True, choice=0 if game.card.choices else None)
        with pytest.raises(Conflict):
            late.answer(False)
        session.overrule()
        assert session.game.scores == (0, 0)
        session.undo()
        session.answer(correct=True)
        session.proceed()
        session.pause()
        session.resume()
        session.add_time(60)
        session.restore_clock(100)
        session.check_clock()
        assert session.remaining == 100
        session.stop()
        session.answer_closing(2, [True, False])
        session.debrief(2)
        session.hand_out_booklets()
        late.refresh()
        assert (late.game.scores, late.game.outcome.termination) == ((5, 0), "stopped")
        assert session.results().closing["correct"].tolist() == [True, False]
        assert store.session_ids() == [session.id]
    assert (tmp_path / "reglesdor.sqlite").is_file()


def test_the_notebook_still_opens_the_dashboard():
    notebook = json.loads((HERE.parents[1] / "notebooks" / "session.ipynb").read_text(encoding="utf-8"))
    assert "dashboard()" in "".join(notebook["cells"][-1]["source"])
