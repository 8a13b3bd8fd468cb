"""A game, its debrief and its closing round, by the labels of the buttons."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from reglesdor import Session
from reglesdor.store import Setting
from reglesdor.ui import rehearsal
from reglesdor.ui.play.showing import Face, Showing, Step
from reglesdor.ui.play.views import guidance
from tests.support import TEAMS, FakeClock, make_board, make_pack, started
from tests.ui.play.trainer import Trainer, dealt_pack

CLOSING = "Continuer : manche finale"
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


def closing_choices(trainer):
    return trainer.controller.situation.asked.card.choices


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
    trainer.press("6", "1", "5", "Passer la manche")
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
    stopped.press(CLOSING)
    if one_team:
        stopped.note({1: 0})
        stopped.note({1: None})
    else:
        stopped.press(closing_choices(stopped)[0], "Tout décocher")
    stopped.press("Passer la carte")
    stopped.press(closing_choices(stopped)[1])
    closing = stopped.session.results().closing
    assert closing[["rule", "correct"]].to_numpy().tolist() == [[2, False], [2, False]]


def test_ticks_sent_faster_than_the_screen_follows_all_count_once(stopped):
    stopped.press(CLOSING)
    first, second = stopped.aim_in_grid(0, 0), stopped.aim_in_grid(1, 0)
    for click in (first, first, second):
        click()
    assert stopped.session.game.debrief.closing_answer(1).correct == (True, True)


def test_each_rule_comes_once_and_a_skipped_one_can_be_reached(stopped):
    stopped.press("Passer la manche", EXPLAINED, "Passer sans expliquer", EXPLAINED)
    assert stopped.at == ("wrap_up", 0)
    stopped.press("Manche finale", *["Passer la carte"] * 3)
    assert stopped.at == ("debrief", 2)
    stopped.press("Passer sans expliquer")
    assert stopped.at == ("wrap_up", 0)
    stopped.press("Reste à expliquer", EXPLAINED)
    assert (stopped.at, stopped.session.game.debrief.rules) == (("wrap_up", 0), {1, 2, 3})
    stopped.press("Livrets remis", "Remontée terrain", "Exporter (Excel)", "Groupe suivant")
    assert (stopped.noting, stopped.exported, stopped.left) == (0, 1, True)


def test_the_closing_round_resumes_at_the_first_card_not_asked(stopped):
    stopped.press(CLOSING, "Bleus", "Révéler", "Continuer", "Retour", "Retour", CLOSING)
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


def test_one_click_rolls_the_opening_for_all_ties_included(store):
    class Dice(Random):
        faces = iter((5, 2, 5, 1, 3, 3, 1, 4))

        def choice(self, _faces):
            return next(self.faces)

    clock = FakeClock()
    session = Session.start(store, TEAMS, pack=make_pack(), board=make_board(), rng=Dice(), clock=clock)
    Trainer(store, session, clock).press("Lancer le dé")
    game = Session.open(store, session.id).game
    assert (game.phase, game.current_team, game.moves, len(session.log)) == ("roll", 2, (), 8)


@pytest.mark.parametrize("real_rolls", [(), ("3", "5")])
def test_one_click_takes_back_the_opening_that_one_click_rolled(store, real_rolls):
    clock = FakeClock()
    trainer = Trainer(store, Session.start(store, TEAMS, pack=make_pack(), clock=clock), clock)
    trainer.press(*real_rolls)
    before = trainer.session.game.play
    trainer.press("Lancer le dé", "Annuler")
    assert Session.open(store, trainer.session.id).game.play == before
    if real_rolls:
        trainer.press("Annuler")
        assert [roll.die for roll in trainer.session.game.play.opening_round] == [3]


def test_a_lesson_has_pages_which_a_reload_finds_again(seat, store):
    pack = dealt_pack(2)
    trainer = seat(
        pack=replace(pack, rules=tuple(replace(r, talking_points=("Et ici ?",)) for r in pack.rules))
    )
    trainer.press("1", "Mauvaise réponse", "1", "Bonne réponse", "Continuer", "Continuer", "Retour")
    assert (Showing.read(store).page, "À discuter" in trainer.labels) == (1, False)
    trainer.press("Continuer", "À discuter")
    assert Showing.read(store) == Showing(trainer.session.id, page=2, face=Face.TALKING_POINTS)
    trainer.press("Continuer")
    assert (trainer.session.game.rule, Showing.read(store)) == (2, Showing(trainer.session.id))


def test_what_an_earlier_version_was_showing_is_found_again(store):
    saved = {"session": "abc", "step": "closing", "rule": 3, "revealed": True, "since": 5.0}
    store.set_setting(Setting.SHOWING, saved)
    assert Showing.read(store) == Showing("abc", Step.CLOSING, 3, revealed=True)


def test_the_debrief_can_be_ended_and_the_house_asks_first(stopped):
    stopped.press("Passer la manche", "Accueil")
    assert not stopped.left and "Rouvrir" in stopped.asked[0][0]
    stopped.press("Finir le débriefing")
    assert (stopped.at, stopped.session.game.debrief.rules) == (("wrap_up", 0), set())


def ordinary_game(store, seed):
    """The clicks of four teams on the shipped board, each right four times in five, with 25 s a turn."""
    clock, room, clicks = FakeClock(), Random(seed), []
    store.database.execute("PRAGMA synchronous = OFF")
    session = Session.start(
        store, TEAMS, pack=dealt_pack(), everyone_answers=True, rng=Random(seed), clock=clock
    )
    trainer = Trainer(store, session, clock)
    while not trainer.left:
        yellow = trainer.yellow()
        if yellow.enabled:
            trainer.press(yellow.label)
            clicks.append(yellow.label)
            trainer.wait(25 if yellow.label == "Lancer le dé" else 0)
            continue
        assert yellow.reason
        raised = [0 if room.random() < 0.8 else room.choice((1, 2)) for _team in TEAMS]
        most = max(raised, key=raised.count)
        others = {seat: choice for seat, choice in enumerate(raised) if choice != most}
        trainer.press(trainer.controller.situation.asked.card.choices[most])
        trainer.note(others)
        clicks += ["note"] * (1 + len(others))
    game = session.game
    assert (len(game.debrief.closing), trainer.exported, game.debrief.booklets) == (8, 1, True)
    assert all(game.explained(rule) for rule in range(1, 9))
    assert clicks[-3:] == ["Livrets remis", "Exporter (Excel)", "Groupe suivant"]
    return len(clicks)


def test_the_yellow_button_leads_from_the_first_roll_to_the_export_in_about_a_hundred_clicks(store):
    counts = sorted(ordinary_game(store, seed) for seed in range(5))
    assert counts[2] <= 100


def test_what_another_window_played_makes_a_click_stale(store, seat):
    trainer = seat("1" * 60)
    click = trainer.aim("Lancer le dé")
    Session.open(store, trainer.session.id, clock=trainer.clock).roll(1)
    trainer.controller.follow(trainer.controller.showing)
    click()
    assert len(trainer.session.game.moves) == 1
