"""When the job starts, and what « Parties » says of it."""

import shutil
from datetime import date

import pytest

from reglesdor.content.editions import Editions
from reglesdor.exchange import exchange
from reglesdor.people import erasure
from reglesdor.ui import app, background
from reglesdor.ui.play.showing import Showing
from tests.backup.games import ALI, finished
from tests.sharing.laptops import text_in
from tests.support import FakeClock, make_pack, started


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    monkeypatch.setattr(app, "_POLL_SECONDS", 0)
    for name in ("QUIET_SECONDS", "QUIET_IN_DEBRIEF_SECONDS", "RETRY_SECONDS"):
        monkeypatch.setattr(background, name, 0)


def turn(screen):
    for _each in range(6):
        screen.wait(0.001)


def running(screen):
    turn(screen)
    return [job for job in screen.jobs if getattr(job[0], "func", None) is exchange and not job[1].done()]


def finish(screen):
    ((task, future),) = running(screen)
    future.set_result(task())
    turn(screen)


def test_a_trainer_on_her_own_sees_nothing_and_nothing_runs(dashboard, store):
    finished(store)
    screen = dashboard(tab="history")
    assert not running(screen) and "Dossier" not in screen.text and not (store.folder / "sync").exists()
    assert all(
        "rd-hidden" in each._dom_classes for each in screen.widgets() if "rd-sending" in each._dom_classes
    )


def test_it_runs_at_the_start_and_after_each_change_that_matters(dashboard, store, company):
    company.connect(store)
    game, screen = finished(store), dashboard(tab="history")
    assert "1 partie en attente" in screen.text
    finish(screen)
    assert "1 partie déposée, rien en attente" in screen.text and "1 liste de noms déposée" in screen.text
    Showing().write(store)
    assert not running(screen)
    game.correct(site="Lyon")
    finish(screen)
    erasure.erase(screen.app.window.store, [ALI])
    finish(screen)
    assert "lyon" in text_in(company.shared) and "benali" not in text_in(company.names)
    assert not running(screen)
    screen.press("Déposer maintenant"), screen.press("Déposer maintenant")
    finish(screen)
    assert not running(screen) and screen.said == []


def test_a_change_made_while_it_runs_is_sent_next(dashboard, store, company):
    company.connect(store)
    screen = dashboard(tab="history")
    ((task, future),) = running(screen)
    outcome, game = task(), finished(store)
    assert len(running(screen)) == 1
    future.set_result(outcome)
    finish(screen)
    assert company.ids() == {game.id}


def test_no_window_starts_it_during_play_and_the_closing_screen_does(dashboard, store, company):
    company.connect(store)
    office, game = dashboard(tab="packs"), started(store, clock=FakeClock(9e9))
    Showing(game.id).write(store)
    console, projector = dashboard(), dashboard(view="projector")
    game.roll(1)
    assert not running(office) and not running(console)
    game.stop()
    finish(console)
    game.hand_out_booklets()
    finish(console)
    assert list(company.results().sessions["booklets"]) == [True] and not running(projector)


def test_a_game_left_unfinished_on_the_screen_does_not_hold_up_the_others(dashboard, store, company):
    company.connect(store)
    earlier, left = finished(store), started(store)
    left.roll(1), left.pause(), Showing(left.id).write(store)
    finish(dashboard())
    assert company.ids() == {earlier.id, left.id}


def test_quitting_says_when_games_could_not_be_sent(dashboard, store, company, monkeypatch):
    monkeypatch.setenv("VOILA_REQUEST_URL", "http://127.0.0.1/")
    company.connect(store), finished(store)
    screen, asked = dashboard(), []
    screen.app.window.confirm = lambda question, *_answer: asked.append(question)
    screen.press("Quitter le jeu"), shutil.rmtree(company.shared), finish(screen)
    screen.press("Quitter le jeu")
    assert ["pas pu être déposées" in question for question in asked] == [False, True]


def test_a_failure_is_explained_in_parties_only_and_tried_again(dashboard, store, company):
    company.connect(store), finished(store), shutil.rmtree(company.shared)
    screen = dashboard(tab="history")
    finish(screen)
    assert "1 partie en attente" in screen.text and "introuvable" in screen.text
    assert screen.said == [] and screen.app.window.shell.busy == "" and running(screen)


def test_notes_that_wait_are_counted_marked_and_settled_in_parties(dashboard, store, company):
    company.connect(store)
    game = finished(store)
    game.add_note(1, "Ali <b>glisse</b>"), game.add_note(1, "Léa freine")
    screen = dashboard(tab="history")
    assert "2 remontées attendent" in screen.text and "glisse" not in screen.text
    screen.press("Relire")
    assert "<mark>Ali</mark> &lt;b&gt;glisse" in screen.text
    screen.press("Cela ne nomme personne"), screen.press("Corriger")
    next(each for each in screen.widgets() if getattr(each, "value", "") == "Léa freine").value = "On freine"
    screen.press("Enregistrer"), finish(screen)
    assert set(company.results().notes["text"]) == {"Ali <b>glisse</b>", "On freine"}


def test_an_edition_that_arrives_is_offered_at_set_up(dashboard, store, company, monkeypatch):
    monkeypatch.setattr("reglesdor.ui.screens.setup._LOOK_SECONDS", 0.001)
    office = company.laptop()
    Editions(office.folder).publish(make_pack(2), date(2026, 3, 1)), office.sync()
    company.connect(store)
    screen = dashboard()
    finish(screen)
    screen.wait(0.05)
    screen.press("Commencer la partie")
    assert store.record(Showing.read(store).session).setup.pack.edition.number == 1
