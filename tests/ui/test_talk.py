"""« Quart d’heure sécurité » and « Accueil individuel », from their forms to « Parties »."""

import pytest

from reglesdor import Session
from reglesdor.content.library import Library
from reglesdor.game import Kind
from reglesdor.people.records import participants
from reglesdor.store import Setting
from tests.backup.games import ALI
from tests.support import make_pack
from tests.ui.offscreen_support import fields, fill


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
