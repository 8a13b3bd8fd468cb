"""Every team answers: what the grid records, and what each window is told of it."""

import re
from dataclasses import replace
from itertools import product

import pytest

from reglesdor.ui import rehearsal
from reglesdor.ui.play.offers import Situation
from reglesdor.ui.play.views import scene
from tests.browser.games import secret_pack
from tests.support import TEAMS, FakeClock, started
from tests.ui.play.trainer import Trainer, dealt_pack

RIGHT, WRONG, WORSE = 0, 1, 2  # the choices of dealt_pack


@pytest.fixture
def seat(store):
    def trainer(pack=None, everyone_answers=True):
        clock, pack = FakeClock(), pack or dealt_pack(4)
        session = started(store, TEAMS, clock=clock, pack=pack, everyone_answers=everyone_answers)
        session.roll(1)
        return Trainer(store, session, clock)

    return trainer


def window(trainer, **viewer):
    controller = trainer.controller
    return scene.regions(trainer.session, controller.situation, scene.Viewer(controller.offers, **viewer))


def projector(trainer):
    session = trainer.session
    now = Situation(session.game, trainer.controller.showing, session.teams)
    return scene.regions(session, now, scene.Viewer())


def stop(trainer):
    trainer.press("Arrêter")
    trainer.confirm()


def test_clicks_aimed_at_one_screen_all_count_and_only_the_playing_team_scores(seat):
    trainer = seat()
    shown = [(1, WRONG), (1, RIGHT), (2, WORSE), (2, WORSE), (3, RIGHT), (3, None)]
    for click in [
        *(trainer.aim_in_grid(*each) for each in shown),
        trainer.aim("Faux"),
        trainer.aim("Révéler"),
    ]:
        click()
    game = trainer.session.game
    given = [(each.seat, each.correct, each.choice) for each in game.responses(game.answers[0])]
    assert given == [(0, False, WRONG), (1, True, RIGHT), (2, False, WORSE)]
    assert game.scores == (0, 0, 0, 0)


def test_a_late_click_does_not_land_on_the_next_card(seat):
    trainer = seat()
    late = trainer.aim_in_grid(2, RIGHT)
    trainer.press("Faux", "Révéler", "1")
    late()
    assert trainer.session.game.pending_responses == ()


def test_the_grid_comes_with_the_option_which_a_rehearsal_has(seat, store):
    assert window(seat())["grid"].count("rd-grid-team") == 4
    assert window(seat())["grid"].count("data-playing") == 1
    assert window(seat(everyone_answers=False))["grid"].count("rd-grid-team") == 1
    assert rehearsal.start(store).game.setup.everyone_answers


def test_a_response_neither_hides_the_answer_nor_replays_the_roll(seat):
    trainer = seat(secret_pack())
    trainer.press("Toutes ont répondu", "Voir la réponse")
    before = trainer.session.game
    trainer.note({1: True})
    assert "ANSWER1" in window(trainer)["panel"]
    assert trainer.session.game.pending_responses and scene.cue(before, trainer.session.game) == {}


@pytest.mark.parametrize("closing", [False, True])
def test_only_the_console_is_told_who_is_right_on_an_open_card(seat, closing):
    trainer = seat(secret_pack())
    if closing:
        stop(trainer)
        trainer.press("Continuer : manche finale")
    trainer.press("Toutes ont répondu")
    screens = []
    for verdict in (True, False):
        trainer.note({1: verdict})
        screens.append(
            (window(trainer), window(trainer, notes=True), projector(trainer), window(trainer, secrets=True))
        )
    assert [right == wrong for right, wrong in zip(*screens, strict=True)] == [True, True, True, False]
    assert "noté" in window(trainer)["grid"]


@pytest.mark.parametrize("viewer", [{}, {"notes": True}])
def test_a_window_that_may_be_projected_looks_the_same_whoever_was_right(seat, viewer):
    trainer = seat(secret_pack())
    trainer.press("Toutes ont répondu")
    screens = []
    for verdicts in product((True, False), repeat=2):
        trainer.note(dict(enumerate(verdicts)))
        screens.append(window(trainer, **viewer))
    assert screens == screens[:1] * 4
    assert "all_right" not in screens[0]["bar"] and "all_right" in window(trainer, secrets=True)["bar"]


def test_a_letter_is_shown_without_its_verdict(seat):
    trainer = seat()
    trainer.note({1: RIGHT, 2: WRONG})
    grid, game = window(trainer)["grid"], trainer.session.game
    order = game.setup.choice_order(game.card)
    assert re.findall(r'aria-pressed="true" >(\w)', grid) == ["ABC"[order.index(n)] for n in (RIGHT, WRONG)]
    assert not set(grid) & set("✓✕")


def test_after_a_miss_the_room_is_told_why_it_sees_no_answer(seat):
    trainer = seat()
    trainer.answer("Faux")
    assert "La solution reste cachée tant qu’on cherche" in projector(trainer)["status"]


def test_a_closed_rule_shows_each_card_with_its_reason_and_what_each_team_said(seat):
    trainer = seat()
    trainer.note({1: RIGHT, 2: WORSE, 3: WRONG})
    trainer.press("Faux", "Révéler", "1")
    assert "Raison" not in str(projector(trainer))
    trainer.answer("Juste")
    for answer, marks in zip(trainer.session.game.answers, (["✓", "✕", "✕"], ["✓"]), strict=True):
        panel = projector(trainer)["panel"]
        assert answer.card.explanation in panel and re.findall('<li data-mark="(.)"', panel) == marks
        trainer.press("Continuer")
    assert "Titre 1" in projector(trainer)["panel"]


def test_a_verdict_is_not_overruled_from_the_page_of_another_card(seat):
    trainer = seat(secret_pack())
    trainer.press("Toutes ont répondu", "Aucune n’a juste", "Révéler", "1")
    trainer.press("Toutes ont répondu", "Toutes ont juste", "Révéler")
    assert "Inverser le verdict" not in trainer.labels
    trainer.press("Continuer")
    assert "Inverser le verdict" in trainer.labels


def noted(trainer):
    return [shown.choice for shown in trainer.controller.situation.asked.shown.values()]


def test_a_choice_notes_every_team_but_those_corrected_and_judges_nothing(seat):
    trainer = seat()
    assert (trainer.yellow().enabled, trainer.yellow().reason) == (False, "Cliquez d’abord sur un choix")
    trainer.note({2: WORSE})
    assert trainer.yellow().reason == "Notez l’équipe qui joue"
    trainer.press("Faux", "Juste")
    assert (noted(trainer), trainer.session.game.answers) == ([RIGHT, RIGHT, WORSE, RIGHT], ())


def test_a_slip_is_undone_and_corrected_for_that_team_alone(seat):
    trainer = seat()
    trainer.note({3: RIGHT})
    trainer.answer("Faux")
    assert "Inverser le verdict" not in trainer.labels
    trainer.press("Annuler")
    assert noted(trainer) == [WRONG, WRONG, WRONG, RIGHT]
    trainer.note({0: RIGHT})
    trainer.press("Révéler")
    assert list(trainer.session.results().responses["correct"]) == [True, False, False, True]


def test_accepting_another_answer_says_that_it_counts_for_all_who_gave_it(seat):
    trainer = seat()
    trainer.note({3: WORSE})
    trainer.answer("Faux")
    trainer.press("Accepter la réponse")
    assert "toutes les équipes" in trainer.asked[0][0] and trainer.session.game.scores[0] == 0
    trainer.confirm()
    assert list(trainer.session.results().responses["correct"]) == [True, True, True, False]


@pytest.mark.parametrize(("shown", "points"), [(RIGHT, 5), (None, 0)])
def test_the_playing_team_can_be_noted_alone_and_misses_if_it_shows_nothing(seat, shown, points):
    trainer = seat()
    trainer.note({0: shown})
    trainer.press("Révéler")
    game = trainer.session.game
    assert (game.scores[0], len(game.responses(game.answers[0]))) == (points, 1)


def test_on_an_open_card_nothing_can_be_ticked_or_shown_unawares_until_all_have_spoken(seat):
    trainer = seat(secret_pack())
    assert "Bleus d’abord" in projector(trainer)["status"]
    trainer.note({1: True})
    trainer.press("Voir la réponse")
    assert trainer.session.game.pending_responses == () and "ANSWER" not in str(window(trainer))
    assert "la salle verra" in trainer.asked[0][0]
    trainer.press("Toutes ont répondu", "Toutes ont juste", "Révéler")
    assert trainer.session.game.scores == (5, 0, 0, 0)


def test_the_closing_round_records_choices_and_a_silent_team_is_not_wrong(seat):
    trainer = seat()
    stop(trainer)
    trainer.press("Continuer : manche finale")
    trainer.note({0: RIGHT, 1: WORSE, 2: WRONG})
    answer = trainer.session.game.debrief.closing_answer(1)
    assert (answer.correct, answer.choices) == ((True, False, False, None), (RIGHT, WORSE, WRONG, None))
    assert projector(trainer)["grid"] == ""
    assert "Raison" not in str(projector(trainer))
    trainer.press("Révéler")
    assert answer.card.explanation in projector(trainer)["panel"]
    trainer.press("Retour", "Faux")
    assert noted(trainer) == [RIGHT, WORSE, WRONG, WRONG]


@pytest.mark.parametrize("verdict", [True, False])
def test_teams_left_blank_on_an_open_closing_card_are_questioned_whatever_was_noted(seat, verdict):
    pack = dealt_pack(1)
    cards = tuple(replace(card, choices=()) for card in pack.rule(1).cards)
    trainer = seat(replace(pack, rules=(replace(pack.rule(1), cards=cards),)))
    stop(trainer)
    trainer.press("Continuer : manche finale")
    trainer.press("Toutes ont répondu")
    trainer.note({0: verdict})
    trainer.press("Révéler")
    assert not trainer.controller.showing.revealed and "pas répondu" in trainer.asked[-1][0]
    trainer.confirm()
    assert trainer.controller.showing.revealed


def test_the_debrief_leaves_out_what_was_explained_and_starts_with_what_most_teams_missed(seat):
    trainer = seat()
    trainer.press("Faux", "Révéler", "1", "Juste", "Révéler")
    trainer.read_lesson()
    stop(trainer)
    trainer.press(
        "Continuer : manche finale", "Passer la carte", "Passer la carte", "Pire", "Finir la manche"
    )
    assert "étape 1 sur 3" in projector(trainer)["status"]
    visited = []
    for label in ["Continuer : règle expliquée"] * 3 + ["Retour"] * 4:
        visited.append(trainer.at[1])
        trainer.press(label)
    assert (visited, trainer.at) == ([3, 2, 4, 0, 4, 2, 3], ("podium", 0))
