"""Setting a game up, sharing it between windows, and playing it from plain Python."""

import subprocess
import sys
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest

from reglesdor import Conflict, IllegalMove, Session, Store, load_board
from tests.support import TEAMS, FakeClock, started


@pytest.mark.parametrize(
    ("teams", "message"),
    [
        (["Bleus", "BLEUS"], "équipes 1 et 2 portent le même nom"),
        (["A", "Les Verts", " les\u00a0 verts "], "équipes 2 et 3 portent le même nom"),
        (["Les Verts", "LesVerts"], "même nom"),
        (["Étoile", "E\u0301toile"], "même nom"),
        (["A", " \u200b"], "Donnez un nom à l’équipe 2"),
        (["A" * 31, "B"], "équipe 1 dépasse 30"),
        ("AB", "2 à 4 équipes"),
    ],
)
def test_unusable_team_names_are_refused_and_nothing_is_stored(store, teams, message):
    with pytest.raises(IllegalMove, match=message):
        Session.start(store, teams)
    assert store.session_ids() == []


@pytest.mark.parametrize(
    "options",
    [{"duration": 0}, {"duration": 14_401}, {"duration": np.nan}, {"site": "x" * 81}, {"trainer": "x" * 81}],
)
def test_unusable_options_are_refused(store, options):
    with pytest.raises(IllegalMove):
        Session.start(store, TEAMS, **options)


@pytest.mark.parametrize(
    "teams", [("=1+1", "NA", "007", "<b>x</b>"), ("$a$", "'); DROP TABLE teams;--", "Łódź 🚌")]
)
def test_names_come_back_exactly(store, teams):
    session = Session.start(store, teams, site=teams[1], trainer=teams[2])
    record = Session.open(store, session.id).record
    assert (record.teams, record.site, record.trainer) == (teams, teams[1], teams[2])


@pytest.mark.parametrize("count", [2, 3, 4])
def test_default_board_is_the_one_for_that_many_teams(store, count):
    assert Session.start(store, TEAMS[:count]).game.board == load_board(teams=count)


@pytest.mark.parametrize(
    "given", [{}, {"correct": "non"}, {"choice": 3}, {"choice": -1}, {"choice": 1.0, "correct": True}]
)
def test_an_answer_needs_a_true_verdict_or_a_choice_of_the_card(store, given):
    session = started(store)
    session.roll(1)
    with pytest.raises(IllegalMove):
        session.answer(**given)
    assert session.game.phase == "question"


def test_numbers_out_of_numpy_are_stored_as_plain_ones(store):
    session = started(store, players=np.array([2, 3]), duration=np.int64(600))
    session.roll(np.int64(4))
    session.answer(np.True_, choice=np.int64(1))
    session.add_time(np.int64(60))
    reopened = Session.open(store, session.id)
    assert (reopened.game, reopened.record.players) == (session.game, (2, 3))


def test_same_seed_gives_the_same_game_under_another_id_whatever_was_refused(store):
    def play(try_to_cheat):
        session = started(store, rng=Random(7))
        for _ in range(6):
            session.roll()
            if try_to_cheat:
                with pytest.raises(IllegalMove):
                    session.roll()
            session.answer(correct=True)
            session.proceed()
        return session

    first, second = play(False), play(True)
    assert first.game == second.game
    assert first.id != second.id


def test_of_two_windows_acting_at_once_one_wins_and_the_other_catches_up(store):
    first = started(store, clock=(clock := FakeClock()))
    with Store() as other:
        second = Session.open(other, first.id, clock=clock)
        first.roll(2)
        with pytest.raises(Conflict, match="autre fenêtre"):
            second.roll(5)
        assert (second.game, second.game.positions) == (first.game, (2, 0))
        second.answer(correct=True)
    first.refresh()
    assert first.game.scores == (5, 0)


@pytest.mark.parametrize(("added", "phase"), [(0, "over"), (30, "over"), (300, "roll")])
def test_two_windows_may_both_check_the_clock(store, added, phase):
    first = started(store, clock=(clock := FakeClock()))
    first.roll(1)
    first.answer(correct=False)
    second = Session.open(store, first.id, clock=clock)
    if added:
        first.add_time(added)
    clock.now += 1000
    if not added:
        first.check_clock()
    second.check_clock()
    assert second.game.phase == phase


def test_refresh_sees_a_name_changed_in_the_store(store):
    session = started(store)
    revision = session.revision
    store.relabel(session.id, ["Équipe 1", "Rouges"], "", "")
    session.refresh()
    assert (session.teams, session.revision) == (("Équipe 1", "Rouges"), revision + 1)


def test_opening_writes_nothing_even_when_the_time_is_up(store):
    session = started(store, clock=(clock := FakeClock()))
    session.roll(1)
    clock.now += 86_400
    with Store() as other:
        version = store.outside_version()
        reopened = Session.open(other, session.id, clock=clock)
        assert (reopened.game, store.outside_version()) == (session.game, version)
        reopened.check_clock()
        assert store.outside_version() != version


def test_a_whole_game_in_plain_python_loads_no_heavy_library():
    script = """
import sys
from reglesdor import Session, Store
session = Session.start(Store(), ["Bleus", "Rouges"])
steps = {"question": lambda: session.answer(correct=True), "explanation": session.proceed}
while not session.game.outcome:
    steps.get(session.game.phase, session.roll)()
print(sorted({"pandas", "numpy", "matplotlib", "ipywidgets", "anywidget"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_a_game_displays_in_a_notebook_as_the_board_with_its_pawns(store):
    from IPython.core.formatters import DisplayFormatter

    session = started(store)
    before = DisplayFormatter().format(session.game)[0]["image/svg+xml"]
    session.roll(3)
    shown = DisplayFormatter().format(session.game)[0]
    drawing = ElementTree.fromstring(shown["image/svg+xml"])
    pawns = [ElementTree.tostring(pawn) for pawn in drawing[-1]]
    assert len(pawns) == 2
    assert pawns[0] != ElementTree.tostring(ElementTree.fromstring(before)[-1][0])
    assert "positions (3, 0)" in shown["text/plain"]
