"""A game, its debrief and its closing round, by the labels of the buttons."""

from itertools import product

import pytest

from reglesdor import Session
from reglesdor.ui import rehearsal
from reglesdor.ui.play.showing import Showing
from reglesdor.ui.play.views import guidance
from tests.support import FakeClock, make_board, make_pack, started
from tests.ui.play.trainer import Trainer

EXPLAINED = "Continuer : règle expliquée"


@pytest.fixture
def seat(store):
    def trainer(squares="?" * 60, **options):
        clock = FakeClock()
        return Trainer(store, started(store, clock=clock, board=make_board(squares), **options), clock)

    return trainer


@pytest.fixture
def stopped(seat):
    trainer = seat(pack=make_pack(3))
    trainer.press("Arrêter")
    trainer.confirm()
    return trainer


def test_a_click_delivered_twice_acts_once(seat):
    trainer = seat()
    click = trainer.aim("Lancer le dé")
    click()
    click()
    assert (len(trainer.session.game.moves), trainer.session.game.answers) == (1, ())


@pytest.mark.parametrize("label", ["Pause", "Lancer le dé", "+ 1 min", "Annuler"])
@pytest.mark.parametrize("noticed", [True, False])
def test_a_click_as_time_runs_out_is_dropped(seat, label, noticed):
    trainer = seat("z" * 60, duration=3)
    trainer.press("1")
    click = trainer.aim(label)
    trainer.clock.now += 3
    if noticed:
        trainer.wait(1)
    click()
    game = trainer.session.game
    assert (game.outcome.termination, len(game.moves), trainer.at, trainer.asked) == (
        "time_up",
        1,
        ("podium", 0),
        [],
    )


def test_a_verdict_given_as_time_runs_out_counts(seat):
    trainer = seat(duration=3)
    trainer.press("1")
    click = trainer.aim("Bonne réponse")
    trainer.wait(4)
    click()
    assert trainer.session.game.scores == (5, 0)


def test_going_back_too_often_changes_nothing_and_reopening_asks_first(seat):
    trainer = seat("2zzzzzzzzz")
    trainer.press("6", "1", "5", "Continuer : débriefing")
    won = trainer.session.game
    trainer.press(*["Retour"] * 4)
    assert (trainer.at, trainer.session.game) == (("podium", 0), won)
    assert not any("rd-key-z" in offer.classes for offer in trainer.controller.offers if offer.enabled)

    trainer.press("Annuler le dernier coup")
    assert trainer.session.game == won
    assert "le 5 au dé de l’équipe « Bleus »" in trainer.asked[0][0]
    trainer.confirm()
    assert trainer.session.game.outcome is None


def test_a_confirmation_given_after_the_game_has_moved_on_does_nothing(seat):
    trainer = seat("z" * 60, duration=3)
    trainer.press("1", "Arrêter")
    trainer.wait(4)
    trainer.confirm()
    assert (trainer.session.game.outcome.termination, len(trainer.said)) == ("time_up", 1)


@pytest.mark.parametrize("one_team", [True, False])
def test_a_tick_taken_back_means_not_asked(stopped, one_team):
    stopped.press("Manche finale")
    if one_team:
        stopped.note({1: 0})
        stopped.note({1: None})
    else:
        stopped.press("Toutes ont juste", "Tout décocher")
    stopped.press("Passer", "Aucune n’a juste")
    closing = stopped.session.results().closing
    assert closing[["rule", "correct"]].to_numpy().tolist() == [[2, False], [2, False]]


def test_ticks_sent_faster_than_the_screen_follows_all_count_once(stopped):
    stopped.press("Manche finale")
    first, second = stopped.aim_in_grid(0, 0), stopped.aim_in_grid(1, 0)
    for click in (first, first, second):
        click()
    assert stopped.session.game.debrief.closing_answer(1).correct == (True, True)


def test_each_rule_comes_once_and_a_skipped_one_can_be_reached(stopped):
    stopped.press("Continuer : débriefing", EXPLAINED, "Passer sans expliquer", EXPLAINED)
    assert stopped.at == ("wrap_up", 0)
    stopped.press("Manche finale", "Passer", "Passer", "Passer")
    assert stopped.at == ("debrief", 2)
    stopped.press("Passer sans expliquer")
    assert stopped.at == ("wrap_up", 0)
    stopped.press("Reste à expliquer", EXPLAINED)
    assert (stopped.at, stopped.session.game.debrief.rules) == (("wrap_up", 0), {1, 2, 3})
    stopped.press("Livrets remis", "Remontée terrain", "Exporter (Excel)", "Groupe suivant")
    assert (stopped.noting, stopped.exported, stopped.left) == (0, 1, True)


def test_the_closing_round_resumes_at_the_first_card_not_asked(stopped):
    stopped.press(
        "Manche finale", "Bleus", "Voir la réponse", "Continuer", "Retour", "Retour", "Manche finale"
    )
    assert stopped.at == ("closing", 2)


@pytest.mark.parametrize(("die", "right"), list(product((1, 2, 3), (True, False))))
def test_a_rehearsal_gives_every_tip(store, die, right):
    session = rehearsal.start(store)
    session.roll(6)
    session.roll(1)
    tips = ""
    while not session.game.outcome:
        tips += (tip := guidance.tip(session.game, Showing(session.id)))
        assert "vrai dé" not in tip or session.game.phase == "roll"
        if session.game.card:
            session.answer(right)
        else:
            session.proceed() if session.game.phase == "explanation" else session.roll(die)
    assert [
        word for word in ("chronomètre", "vrai dé", "télécommande", "Pause", "Projecteur") if word not in tips
    ] == []


def test_what_another_window_played_makes_a_click_stale(store, seat):
    trainer = seat("1" * 60)
    click = trainer.aim("Lancer le dé")
    Session.open(store, trainer.session.id, clock=trainer.clock).roll(1)
    trainer.controller.follow(trainer.controller.showing)
    click()
    assert len(trainer.session.game.moves) == 1
