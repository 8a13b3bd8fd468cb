import json
from functools import reduce
from random import Random

import pytest

from reglesdor import load_board, load_pack
from reglesdor.cli import main
from reglesdor.content.formats.toml_files import write_board
from reglesdor.game import Game, Setup, Square
from reglesdor.game.play import shuffle
from reglesdor.game.simulation import Assumptions, forecast, play_game
from tests.support import make_board, make_pack


@pytest.mark.parametrize("teams", [2, 3, 4])
def test_shipped_board_meets_its_targets(teams):
    board = load_board(teams=teams)
    result = forecast(board, load_pack(), teams, 1000, Random(teams), Assumptions(8, 30, 45, 0.7))
    assert result.rules_discovered >= 7.0
    assert result.team_without_question <= 0.03
    assert result.endings["finish"] >= 0.12
    assert set(board.squares) == set(Square)


def test_a_board_with_few_questions_teaches_little():
    result = forecast(make_board("zzzz?" * 6), make_pack(), 2, 300, Random(1))
    assert 2 < result.rules_discovered < 3.5


@pytest.mark.parametrize(
    ("success", "ending", "discovered", "questions", "seconds"),
    [
        (1, "all_rules", 8, 8, 8 * (8 + 30 + 45)),
        # A pile takes 3 × 38 + 45 + 2 × 15 = 189 s. Time runs out while the fifth is explained.
        (0, "time_up", 0, 15, 5 * 189),
    ],
)
def test_forecast_equals_the_sums_done_by_hand(success, ending, discovered, questions, seconds):
    result = forecast(make_board("?" * 78), make_pack(), 4, 20, Random(1), Assumptions(success=success))
    assert (result.rules_discovered, result.questions, result.endings[ending]) == (discovered, questions, 1)
    assert (result.minutes, result.team_without_question) == (pytest.approx(seconds / 60), 0)


def test_on_a_board_without_questions_every_game_leaves_a_team_out():
    result = forecast(make_board("z" * 10), make_pack(), 2, 50, Random(1))
    assert (result.team_without_question, result.rules_discovered, result.endings["finish"]) == (1, 0, 1)


def test_a_simulated_game_replays_from_its_events_and_takes_its_chances_by_rule():
    rng, pack = Random(3), make_pack()
    setup = Setup(3, pack, make_board(), shuffle(pack, rng))
    game, log = play_game(setup, rng, success=lambda rule, card: float(rule != 2), start=1000)
    assert reduce(Game.apply, log, Game.start(setup)) == game
    assert log[0].at == 1000
    assert [answer.rule for answer in game.answers if not answer.correct] == [2, 2, 2]
    assert all((a.card.choices[a.choice] == a.card.answer) == a.correct for a in game.answers)


def simulate(capsys, *arguments):
    assert main(["simulate", "--games", "40", *map(str, arguments)]) == 0
    return capsys.readouterr().out


def test_command_prints_a_table_with_its_assumptions(capsys):
    text = simulate(capsys, "--success", "0,5")
    assert text.split()[:6] == ["2", "équipes", "3", "équipes", "4", "équipes"]
    assert "8 s par lancer" in text
    assert "50 % de bonnes réponses" in " ".join(text.split())


def test_command_plays_a_board_file_under_the_given_assumptions(capsys, tmp_path):
    (path := tmp_path / "mon plateau.toml").write_bytes(write_board(make_board("?" * 78)))
    timings = ["--roll-seconds=10", "--question-seconds=20", "--explanation-seconds=30", "--minutes=5"]
    printed = simulate(capsys, path, "--teams=3", "--success=1", "--json", *timings)
    (result,) = json.loads(printed)["forecasts"]
    assert (result["teams"], result["rules_discovered"], result["endings"]["time_up"]) == (3, 5, 1)


def test_command_repeats_itself_for_a_seed(capsys):
    assert simulate(capsys, "--seed", 5) == simulate(capsys, "--seed", 5) != simulate(capsys, "--seed", 6)


@pytest.mark.parametrize("option", ["--games=0", "--games=2.5", "--success=70", "--roll-seconds=nan"])
def test_command_refuses_a_number_out_of_range(capsys, option):
    with pytest.raises(SystemExit):
        main(["simulate", option])
    assert "est attendu" in capsys.readouterr().err


def test_command_names_a_board_file_that_it_cannot_read(capsys, tmp_path):
    assert main(["simulate", str(tmp_path / "absent.toml")]) == 1
    assert "absent.toml" in capsys.readouterr().err


def test_a_team_answers_on_nearly_every_rule_only_when_every_team_answers():
    board, pack = load_board(teams=4), make_pack()
    alone, together = (
        forecast(board, pack, 4, 200, Random(1), Assumptions(8, 40, 35, everyone_answers=everyone))
        for everyone in (False, True)
    )
    assert alone.rules_answered < 3 and together.rules_answered >= 7.4
