"""« Quart d’heure sécurité » and « Accueil individuel », from their forms to « Parties »."""

import time

import pytest

from reglesdor import Session
from reglesdor.content.library import Library
from reglesdor.game import Kind
from reglesdor.people import erasure
from reglesdor.people.records import participants
from reglesdor.store import Setting, draft
from reglesdor.ui.play.showing import Showing
from tests.backup.games import ALI
from tests.browser.games import secret_pack
from tests.support import make_pack
from tests.ui.offscreen_support import fields, fill

STORY = "Un bus a reculé sans guide."


@pytest.fixture(autouse=True)
def three_rules(store):
    key = Library(store.folder).save_pack(make_pack(rules=3))
    store.set_setting(Setting.SETUP, {"pack": key, "site": "Sète"})


@pytest.fixture
def welcome(dashboard):
    screen = dashboard(tab="welcome")
    fill(screen, "Nom et prénom", ALI.name)
    fill(screen, "Matricule", ALI.staff_number)
    screen.press("Commencer l’accueil")
    return screen


def command(screen, *verbs):
    console = screen.app._play
    for verb in verbs:
        console._receive({"verb": verb, "value": None, "revision": console.widget.revision})


def panel(screen):
    screen.app._follow()
    return screen.app._play.widget.panel


def latest(store):
    return Session.open(store, store.session_ids()[0])


def test_two_clicks_start_the_suggested_talk(dashboard, store):
    screen = dashboard()
    screen.press("Quart d’heure sécurité")
    assert "Titre 1" in screen.text
    screen.press("Commencer le quart d’heure")
    record = latest(store).record
    assert (record.setup.kind, record.setup.rules, record.site) == (Kind.TALK, (1,), "Sète")


def test_her_own_rules_outlive_a_change_of_site(dashboard, store):
    screen = dashboard(tab="talk")
    fields(screen, "3. Titre 3")[0].value = True
    fill(screen, "Site", "Agde")
    screen.press("1 équipe")
    screen.press("Commencer le quart d’heure")
    record = latest(store).record
    assert (record.setup.rules, record.site, len(record.teams)) == ((1, 3), "Agde", 1)


def test_a_talk_has_as_many_teams_as_the_last_one(dashboard, store):
    past = Session.start_talk(store, ["Tous"], pack=make_pack(rules=3))
    past.stop()
    dashboard(tab="talk").press("Commencer le quart d’heure")
    assert latest(store).id != past.id and len(latest(store).teams) == 1


def test_a_talk_left_at_once_is_dropped_and_leaves_the_games_form_alone(dashboard, store):
    screen = dashboard(tab="talk")
    screen.press("1 équipe")
    screen.press("Commencer le quart d’heure")
    command(screen, "leave")
    assert not store.session_ids(set_aside=True)
    screen.press("Commencer la partie")
    assert len(latest(store).teams) == 4


def prepare_a_story(dashboard):
    screen = dashboard(tab="talk")
    fill(screen, "Ce qui s’est passé", STORY)
    fields(screen, "3. Titre 3")[0].value = True
    fill(screen, "Site", "Agde")
    screen.press("2 équipes")
    return screen


def story_in(screen):
    return fields(screen, "Ce qui s’est passé")[0].value


def test_a_story_outlives_a_reload_with_what_it_was_written_for_and_is_told_once(dashboard, store):
    prepare_a_story(dashboard)
    screen = dashboard(tab="talk")
    screen.press("Commencer le quart d’heure")
    record = latest(store).record
    assert (record.story.text, record.setup.rules, record.site, len(record.teams)) == (
        STORY,
        (1, 3),
        "Agde",
        2,
    )
    command(screen, "proceed", "leave")
    assert story_in(dashboard(tab="talk")) == ""


def test_a_talk_left_on_its_story_gives_it_back_to_correct(dashboard):
    screen = prepare_a_story(dashboard)
    screen.press("Commencer le quart d’heure")
    command(screen, "leave")
    assert story_in(dashboard(tab="talk")) == STORY


@pytest.mark.parametrize(
    "forget",
    [
        lambda store: erasure.erase(store, [ALI]),
        lambda store: draft.drop_expired(store, time.time() + draft.LIFETIME_SECONDS + 60),
    ],
    ids=["erased", "expired"],
)
def test_a_story_being_written_does_not_last(dashboard, store, forget):
    prepare_a_story(dashboard)
    assert story_in(dashboard(tab="talk")) == STORY
    forget(store)
    assert story_in(dashboard(tab="talk")) == ""


def test_a_lone_teams_verdict_reveals_an_open_card_at_once(dashboard, store):
    talk = Session.start_talk(store, ["Tous"], pack=secret_pack(), rules=[1])
    Showing(talk.id).write(store)
    screen = dashboard()
    command(screen, "right")
    assert "ANSWER1" in panel(screen) and latest(store).game.scores == (1,)


def test_a_field_note_taken_between_two_cards_does_not_show_the_rules_title(dashboard, store):
    talk = Session.start_talk(store, ["Tous"], pack=secret_pack(), rules=[1])
    Showing(talk.id).write(store)
    screen = dashboard()
    command(screen, "right")
    console = screen.app._play
    (offer,) = (each for each in console._controller.offers if each.label == "Remontée terrain")
    console._controller.submit(offer.command, console.widget.revision)
    (rules,) = fields(screen, "À propos de")
    assert "Règle 1" in str(rules.options) and "TITLE1" not in str(rules.options)


def test_the_room_sees_nothing_of_a_welcome_before_its_step(welcome, dashboard, store):
    room = dashboard(view="projector")
    assert "Question 1." in panel(room)
    assert not any(secret in panel(room) for secret in ("rd-right-answer", "Titre", "Explication"))
    command(welcome, "reveal")
    assert "rd-right-answer" in panel(room) and "Titre" not in panel(room)
    assert "Benali" not in room.text
    assert [each.person for each in participants(store, latest(store).id)] == [ALI]
    assert latest(store).game.judged[0].responses == ()


def test_a_welcome_is_resumed_and_corrected_from_its_line(welcome, store):
    command(welcome, "reveal", "proceed")
    assert "Titre 1" in panel(welcome)
    command(welcome, "proceed", "leave")
    welcome.press("Parties")
    assert "Accueil individuel · En cours" in welcome.text
    welcome.press("Corriger")
    fill(welcome, "Site", "Agde")
    welcome.press("Enregistrer")
    welcome.press("Reprendre")
    game = latest(store).game
    assert (latest(store).record.site, game.paused, game.explained(1)) == ("Agde", True, True)
    assert "rd-talk" in welcome.app._play.widget.fixed["classes"]


def test_a_welcome_that_covered_no_rule_does_not_count(welcome, store):
    command(welcome, "reveal", "leave")
    assert not store.session_ids()


def test_a_welcome_names_one_person(welcome):
    command(welcome, "reveal", "proceed", "proceed", "leave")
    for label in ("Parties", "Noms", "afficher les noms"):
        welcome.press(label)
    fill(welcome, "Liste des participants", "Lea Sahin")
    welcome.press("Ajouter à la liste")
    assert "qu’une personne" in welcome.text


def test_the_notice_says_when_names_leave_the_laptop(dashboard, store):
    assert "envoyés" not in dashboard(tab="welcome").text
    store.set_setting(Setting.NAMES_FOLDER, "S:/RH")
    assert "envoyés" in dashboard(tab="welcome").text
