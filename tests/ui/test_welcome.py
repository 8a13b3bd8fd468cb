"""« Accueil individuel »."""

from dataclasses import replace

import pytest

from reglesdor import Session, load_pack
from reglesdor.content.library import Library
from reglesdor.game import Card
from reglesdor.store import Setting
from reglesdor.ui.screens import welcome
from reglesdor.ui.screens.welcome import Progress
from tests.backup.games import ALI, named
from tests.support import make_pack
from tests.ui.offscreen_support import buttons, fields, fill


@pytest.fixture
def begun(dashboard, store):
    store.set_setting(
        Setting.SETUP, {"pack": Library(store.folder).save_pack(make_pack(rules=3)), "site": "Sète"}
    )
    screen = dashboard(tab="welcome")
    fill(screen, "Nom et prénom", ALI.name)
    fill(screen, "Matricule", ALI.staff_number)
    screen.press("Commencer l’accueil")
    return screen


def through_a_rule(screen):
    screen.press("Voir la réponse")
    screen.press("Voir la règle")


def covered(store):
    return [Session.open(store, each).game.debrief.rules for each in store.session_ids()]


def test_nothing_is_in_the_page_before_its_step(begun):
    assert "Question 1." in begun.text
    assert not any(secret in begun.text for secret in ("rd-right-answer", "Titre", "Explication", "Benali"))
    begun.press("Voir la réponse")
    assert "rd-right-answer" in begun.text and "Titre" not in begun.text
    begun.press("Voir la règle")
    assert "Titre 1" in begun.text and "Explication 1" in begun.text and "Titre 2" not in begun.text


def test_only_the_rules_really_shown_count_and_no_answer(begun, store):
    through_a_rule(begun)
    assert covered(store) == [{1}]
    begun.press("Règle suivante")
    begun.press("Voir la réponse")
    begun.press("Passer cette règle")
    begun.press("Retour")
    assert "Question 2." in begun.text and "rd-right-answer" not in begun.text
    begun.press("Passer cette règle")
    through_a_rule(begun)
    begun.press("Voir le bilan")
    assert "2 règles abordées sur 3" in begun.text
    begun.press("Terminer")
    session = Session.open(store, store.session_ids()[0])
    assert covered(store) == [{1, 3}] and named(store, session) == [ALI] and session.record.site == "Sète"
    assert session.results().responses.empty
    assert fields(begun, "Nom et prénom")[0].value == "" and "Reprendre cet accueil" not in buttons(begun)


def test_a_reload_finds_the_same_card_and_a_new_window_asks(begun, dashboard, store):
    through_a_rule(begun)
    begun.press("Règle suivante")
    assert dashboard(**begun.app.window.shell.query).text == begun.text
    other = dashboard(tab="welcome")
    assert "Question" not in other.text
    other.press("Reprendre cet accueil")
    through_a_rule(other)
    begun.press("Passer cette règle")  # aimed at a step that the other window has left
    assert "Titre 2" in begun.text and covered(store) == [{1, 2}]


def test_a_second_click_on_the_same_button_moves_nothing(begun, store):
    reveal = buttons(begun)["Voir la réponse"]
    reveal.click()
    reveal.click()
    assert Progress.read(store).place == 1 and not covered(store)


def test_a_false_start_records_nothing_and_stopping_can_be_taken_back(begun, store):
    assert buttons(begun)["Retour"].disabled
    question = begun.text
    begun.press("Arrêter ici")
    begun.press("Retour")
    assert begun.text == question
    begun.press("Arrêter ici")
    assert "ne sera pas enregistré" in begun.text
    begun.press("Terminer")
    assert not store.session_ids(set_aside=True) and not store.setting(Setting.WELCOME_DRAFT)


def test_an_open_card_hides_its_answer_and_speaks_to_one_person(begun, store):
    rule = replace(make_pack().rule(1), cards=(Card("c", "Qui prévenir ?", "<La régulation>"),))
    pack, progress = replace(make_pack(), rules=(rule,)), Progress.read(store)
    asked, answered = (welcome.step(pack, replace(progress, place=place)) for place in (0, 1))
    assert "régulation" not in asked and "concertez" not in asked and "&lt;La régulation" in answered


def test_the_notice_says_when_names_leave_the_laptop(dashboard, store):
    assert "envoyés" not in dashboard(tab="welcome").text
    store.set_setting(Setting.NAMES_FOLDER, "S:/RH")
    assert "envoyés" in dashboard(tab="welcome").text


def test_cards_and_choices_are_dealt(begun, store):
    progress, pack = Progress.read(store), load_pack()
    cards, orders = zip(*(replace(progress, seed=str(n)).card(pack) for n in range(40)), strict=True)
    assert set(cards) == set(pack.rule(1).cards) and {order[0] for order in orders if order} >= {0, 1, 2}


def test_its_line_is_corrected_and_names_one_person(begun, dashboard, store):
    through_a_rule(begun)
    screen = dashboard(tab="history")
    assert "Accueil individuel · 1 règle abordée sur 3" in screen.text and "Rouvrir" not in buttons(screen)
    screen.press("Corriger")
    fill(screen, "Site", "Agde")
    screen.press("Enregistrer")
    assert store.sites()[0][1] == "Agde"
    screen.press("Noms")
    screen.press("afficher les noms")
    fill(screen, "Liste des participants", "Lea Sahin")
    screen.press("Ajouter à la liste")
    assert "qu’une personne" in screen.text


def test_the_projector_follows_each_step_and_names_nobody(begun, dashboard):
    room = dashboard(view="projector")

    def shown():
        room.app._follow()
        return room.text

    assert "Question 1." in shown()
    assert not any(secret in shown() for secret in ("rd-right-answer", "Titre", "Benali", ALI.staff_number))
    through_a_rule(begun)
    assert "Titre 1" in shown()
    begun.press("Arrêter ici")
    assert "1 règle abordée sur 3" in shown()
    begun.press("Terminer")
    assert "Installez-vous" in shown()


def test_a_welcome_that_was_left_is_no_longer_projected(begun, dashboard):
    dashboard()
    assert "Installez-vous" in dashboard(view="projector").text
