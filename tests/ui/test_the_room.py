"""Large groups, field notes and the least played cards, from the dashboard."""

import re
from random import Random

import pytest
from ipywidgets import Dropdown, Textarea, ToggleButtons

from reglesdor import Session, UserError, load_results
from reglesdor.content import load_pack
from reglesdor.people.person import Person
from reglesdor.people.records import Participant
from reglesdor.printing.sign_in_sheet import attendance_pdf
from reglesdor.site_history import times_played
from reglesdor.ui.screens.roster import _seated
from tests.backup.games import finished
from tests.support import TEAMS, make_pack, started


def field(screen, kind, label=""):
    return next(each for each in screen.widgets() if isinstance(each, kind) and label in each.description)


def test_set_up_says_when_a_team_goes_beyond_the_printed_rule(dashboard, store):
    screen = dashboard()
    assert "règle imprimée" not in screen.text
    field(screen, ToggleButtons, "Joueurs").value = 8
    assert "règle imprimée" in screen.text and "règle imprimée" in dashboard().text
    screen.press("Commencer la partie")
    assert store.record(store.session_ids()[0]).players == (8, None, None, None)


def test_a_latecomer_joins_the_smallest_team_and_nobody_moves():
    present, late = [Participant(Person(f"P{n}"), n % 2) for n in range(16)], Participant(Person("Zoé"), None)
    teams = _seated([*present[:7], late], "AB")
    assert [[each.name for each in team] for team in teams] == [
        ["P0", "P2", "P4", "P6"],
        ["P1", "P3", "P5", "Zoé"],
    ]
    with pytest.raises(UserError, match="déjà 8 joueurs"):
        _seated([*present, late], "AB")


def test_a_note_is_added_corrected_and_deleted_from_past_games(dashboard, store):
    session, screen = finished(store), dashboard(tab="history")
    screen.press("Remontées")
    field(screen, Dropdown, "propos").value, field(screen, Textarea).value = 3, "<b>Quai</b>"
    screen.press("Fermer")  # which loses nothing
    screen.press("Remontées (1)")
    assert "&lt;b&gt;Quai" in screen.text and "Ne nommez personne" in screen.text
    screen.press("Corriger")
    field(screen, Textarea).value = "x" * 501
    screen.press("Fermer")
    assert "500 caractères" in screen.said[-1]
    field(screen, Textarea).value = "Quai glissant"
    screen.press("Enregistrer la correction")
    assert [note[1:] for note in store.record(session.id).notes] == [(3, "Quai glissant")]
    screen.press("Supprimer")
    screen.app.window.shell._handle_custom_msg({"type": "confirmed"}, [])
    assert store.record(session.id).notes == ()


def test_only_this_sites_games_with_this_pack_count(store):
    here = finished(store, site="St-Denis")
    here.answer_closing(2, [True, False])
    finished(store, site="Lyon")
    finished(store, site="St-Denis", pack=load_pack())
    finished(store, site="St-Denis").set_aside()
    seen = here.game.answers[0].card.id, here.game.closing_card(2).id
    assert times_played(store, "Dépôt de Saint-Denis", "essai") == dict.fromkeys(seen, 1)


def test_the_least_played_come_first_and_equals_at_random(store):
    pack, played = make_pack(rules=1, cards=4), {"r1c1": 2, "r1c3": 1}
    games = (started(store, pack=pack, times_played=played, rng=Random(seed)).game for seed in range(8))
    assert {game.setup.deal[0] for game in games} == {(1, 3, 2, 0), (3, 1, 2, 0)}


def test_the_dashboard_deals_last_what_was_just_played(dashboard, store):
    earlier = started(store, pack=load_pack())
    for _rule in range(7):
        earlier.roll(1)
        earlier.answer(True)
        earlier.proceed()
    earlier.stop()
    dashboard().press("Commencer la partie")
    setup = Session.open(store, store.session_ids()[0]).game.setup
    assert [setup.cards(rule)[-1] for rule in range(1, 8)] == [each.card for each in earlier.game.answers]


def test_thirty_two_people_sign_on_two_pages_and_are_exported(store, tmp_path):
    session = finished(store, TEAMS, people=[()] * 4, players=[8] * 4)
    assert len(re.findall(rb"/Type /Page\b", attendance_pdf(store.folder, session.id))) == 2
    session.results().to_excel(tmp_path / "export.xlsx")
    assert list(load_results(tmp_path / "export.xlsx").sessions.players) == [32]
