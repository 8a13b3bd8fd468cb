"""« Partie sur carton »: the form, its correction, and its line in « Parties »."""

import time
from datetime import date, datetime, timedelta

import pytest

from reglesdor import Session, UserError
from reglesdor.offscreen import record_cardboard
from reglesdor.people import erasure, records, retention
from reglesdor.store import Setting, draft
from reglesdor.ui.screens.cardboard_entry import read_day, read_points
from tests.backup.games import ALI, LEA, anywhere, named
from tests.support import TEAMS, make_pack, set_aside_ids, started
from tests.ui.offscreen_support import buttons, fields, fill, questions

TODAY = date(2026, 6, 15)
LAST_WEEK = date.today() - timedelta(7)


def filled(screen, day=LAST_WEEK, points=("12 pts", "-3")):
    screen.press("2 équipes")
    fill(screen, "Date", f"{day:%d/%m/%Y}")
    fill(screen, "Site", "Sète")
    fill(screen, "Joueurs", 1, 1)
    fill(screen, "Points", *points)
    fill(screen, "2.", True)
    return screen


def paste(screen, text="Ali Benali 00731\nLea Sahin 00942", keep=True):
    screen.press("Qui était là")
    screen.press("afficher les noms")
    fill(screen, "Liste des participants", text)
    if keep:
        screen.press("Garder cette liste")
        assert fields(screen, "Nom")[0].value  # what was entered is shown before it is kept
        screen.press("Garder cette liste")


def only(store):
    (session_id,) = store.session_ids()
    return Session.open(store, session_id)


@pytest.mark.parametrize("text", ["04/03/2026", "4/3/26", " 04.03.2026 ", "4-3-2026", "4 3 26", "2026-03-04"])
def test_a_day_is_read_in_french_order(text):
    assert read_day(text, TODAY) == date(2026, 3, 4)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "jour/mois/année"),
        ("4/3", "jour/mois/année"),
        ("4/3/202", "jour/mois/année"),
        ("03/25/2026", "n’existe pas"),
        ("29/02/2026", "n’existe pas"),
        ("1/1/0000", "n’existe pas"),
        ("16/06/2026", "futur"),
        ("14/06/2021", "5 ans"),
        ("04/03/0026", "5 ans"),
    ],
)
def test_a_doubtful_day_is_refused(text, why):
    with pytest.raises(UserError, match=why):
        read_day(text, TODAY)


def test_points_are_read_but_never_guessed():
    assert [read_points(each, "A") for each in ("0", "12 pts", "−4", "- 4", "+7", "1 Point")] == [
        0,
        12,
        -4,
        -4,
        7,
        1,
    ]
    assert read_points(" ", "Bleus") is None
    for text in ("12,5", "1 2", "douze", "10+2", "1000", "12-", "1O"):
        with pytest.raises(UserError, match="Bleus"):
            read_points(text, "Bleus")


def test_a_first_game_is_recorded_once_with_its_names(dashboard, store):
    screen = dashboard(tab="history")
    screen.press("Noter une séance")
    paste(filled(screen))
    assert "Benali" not in screen.text
    save = buttons(screen)["Enregistrer la séance"]
    save.click()
    save.click()
    session = only(store)
    assert (session.game.scores, session.game.debrief.rules) == ((12, -3), {2})
    assert (session.record.started_at.date(), session.record.site) == (LAST_WEEK, "Sète")
    assert named(store, session) == [ALI, LEA] and not store.setting(Setting.CARDBOARD_DRAFT)
    assert "Partie sur carton · 1 règle abordée sur 8" in screen.text and "12 h" not in screen.text
    assert "Rouvrir" not in buttons(screen)


def test_the_next_form_offers_her_site_but_another_depots_game_does_not_change_it(dashboard):
    for site in ("Sète", "Agde"):
        screen = filled(dashboard(tab="cardboard"))
        fill(screen, "Site", site)
        screen.press("Enregistrer")
        screen.press("Noter une séance")
        assert (fields(screen, "Site")[0].value, fields(screen, "Points")[0].value) == ("Sète", "")


def test_an_unreadable_score_stores_nothing(dashboard, store):
    screen = filled(dashboard(tab="cardboard"), points=("5", "douze"))
    screen.press("Enregistrer")
    assert "Rouges" in screen.said[-1] and not store.session_ids()


def test_what_is_typed_outlives_a_reload_and_a_game_but_not_a_night(dashboard, store):
    paste(filled(dashboard(tab="cardboard")), keep=False)
    dashboard(tab="setup").press("Commencer la partie")
    store.drop_setting(Setting.SHOWING)
    screen = dashboard(tab="cardboard")
    assert [each.value for each in fields(screen, "Points")[:2]] == ["12 pts", "-3"]
    screen.press("Enregistrer")
    assert "pas encore ajoutée" in screen.said[-1]
    store.set_setting(Setting.CARDBOARD_DRAFT, store.setting(Setting.CARDBOARD_DRAFT) | {"at": 0})
    retention.apply(store), erasure.scrub(store)
    assert not anywhere(store.folder, "Benali")


def test_erasing_somebody_reaches_the_unsaved_form(dashboard, store):
    paste(filled(dashboard(tab="cardboard")))
    assert "Benali" in str(draft.read(store, Setting.CARDBOARD_DRAFT))
    erasure.erase(store, [ALI])
    assert not anywhere(store.folder, "Benali")


def test_a_likely_duplicate_is_asked_about(dashboard, store):
    noon = datetime.fromisoformat(f"{LAST_WEEK} 09:00")
    record_cardboard(
        store, ["rouges", "BLEUS"], [-3, 12], pack=make_pack(), rules=[1], started_at=noon, site="SETE"
    )
    screen = filled(dashboard(tab="cardboard"))
    asked = questions(screen)
    screen.press("Enregistrer")
    assert "déjà enregistrée" in asked[0][0] and len(store.session_ids()) == 1
    asked[0][1]()
    filled(dashboard(tab="cardboard"), day=LAST_WEEK - timedelta(1)).press("Enregistrer")
    assert len(store.session_ids()) == 3


def test_the_head_count_never_contradicts_the_names(dashboard, store):
    screen = filled(dashboard(tab="cardboard"))
    asked = questions(screen)
    paste(screen, "Ali Benali\nLea Sahin\nZoé Tardy")
    screen.press("Enregistrer")
    assert "3 noms pour 2 joueurs" in screen.said[-1] and not store.session_ids()
    fill(screen, "Joueurs", 2, 2)
    screen.press("Enregistrer")
    assert "3 noms pour 4 joueurs" in asked[0][0]
    asked[0][1]()
    session = only(store)
    started(store, clock=lambda: datetime.now().timestamp())
    buttons(screen)["Noms"].click()
    screen.press("afficher les noms")
    fill(screen, "Liste des participants", "Marc Petit\nLuc Pont")
    screen.press("Ajouter à la liste")
    assert "5 noms pour 4 joueurs" in screen.text and len(named(store, session)) == 3


def test_past_the_retention_period_she_is_told_and_no_name_is_stored(dashboard, store):
    retention.set_months(store, 1)
    screen = filled(dashboard(tab="cardboard"), day=date.today() - timedelta(45))
    asked = questions(screen)
    fill(screen, "Animateur", "Nadia")
    paste(screen)
    screen.press("Enregistrer")
    assert "durée de conservation" in asked[0][0]
    asked[0][1]()
    assert (named(store, only(store)), only(store).record.trainer, only(store).record.players) == (
        [],
        "",
        (1, 1),
    )


def recorded(dashboard):
    screen = filled(dashboard(tab="cardboard"))
    paste(screen)
    screen.press("Enregistrer")
    return screen


def test_the_same_form_corrects_everything(dashboard, store):
    screen, before = recorded(dashboard), only(store)
    screen.press("Corriger")
    screen.press("Enregistrer")
    assert only(store).revision == before.revision
    screen.press("Corriger")
    filled(screen, day=date.today(), points=("1", "2"))
    screen = dashboard(tab="cardboard", corrected=before.id)
    fill(screen, "3.", True)
    screen.press("Enregistrer")
    after = only(store)
    assert (after.id, after.game.scores, after.game.debrief.rules) == (before.id, (1, 2), {2, 3})
    assert after.record.started_at.date() == date.today() and named(store, after) == [ALI, LEA]
    assert "Exporter tout" in screen.said[-1]
    store.set_setting(Setting.SHARED_FOLDER, "S:/partage")
    screen.press("Corriger")
    screen.press("Mettre de côté")
    assert screen.said[-1] == "C’est enregistré." and not store.session_ids()


def test_a_forgotten_team_replaces_the_game_with_its_names_and_notes(dashboard, store):
    screen, before = recorded(dashboard), only(store)
    before.add_note(1, "Quai glissant")
    asked = questions(screen)
    screen.press("Corriger")
    screen.press("3 équipes")
    fill(screen, "Points", "12", "-3", "8")
    fill(screen, "Joueurs", 1, 1, 3)
    screen.press("Enregistrer")
    asked[0][1]()
    after = only(store)
    assert (after.teams, after.notes[0].text, named(store, after)) == (TEAMS[:3], "Quai glissant", [ALI, LEA])
    assert set_aside_ids(store) == [before.id] and not named(store, before)


def test_an_open_correction_brings_no_erased_name_back(dashboard, store):
    screen = recorded(dashboard)
    screen.press("Corriger")
    erasure.erase(store, [ALI])
    screen.press("Enregistrer")
    assert "modifiée ailleurs" in screen.said[-1] and named(store, only(store)) == [LEA]


def test_pasted_rows_are_corrected_removed_and_given_an_employer(dashboard, store):
    screen = filled(dashboard(tab="cardboard"))
    paste(screen, "Nom\tMatricule\nAli Benal\t00731\nZoé Tardy\t00999\nLea Sahin\t00942", keep=False)
    screen.press("Ajouter à la liste")
    next(each for each in fields(screen, "Nom") if each.value == "Ali Benal").value = ALI.name
    [each for each in screen.widgets() if getattr(each, "description", "") == "Retirer"][1].click()
    fill(screen, "Employeur ou statut", "intérim")
    screen.press("Garder cette liste")
    screen.press("Enregistrer")
    present = [each.person for each in records.participants(store, only(store).id)]
    assert present == [ALI, LEA] and [each.employer for each in present] == ["intérim", ""]


@pytest.mark.parametrize("correcting", [False, True])
@pytest.mark.parametrize("saving", [False, True])
def test_a_form_left_open_stores_no_erased_name_again(dashboard, store, correcting, saving):
    if correcting:
        (screen := recorded(dashboard)).press("Corriger")
    else:
        paste(screen := filled(dashboard(tab="cardboard")))
    erasure.erase(store, [ALI])
    screen.press("Enregistrer") if saving else screen.press("Tout cocher")
    assert "modifiée ailleurs" in screen.said[-1] and not anywhere(store.folder, "Benali")


def test_a_second_window_neither_overwrites_the_form_nor_saves_it_again(dashboard, store):
    first, second = filled(dashboard(tab="cardboard")), dashboard(tab="cardboard")
    fill(second, "Points", "15")
    fill(first, "Animateur", "Nadia")
    assert "modifiée ailleurs" in first.said[-1] and fields(first, "Points")[0].value == "15"
    first.press("Enregistrer")
    fill(second, "Points", "16")
    second.press("Enregistrer")
    assert only(store).game.scores == (15, -3)


def test_a_game_set_aside_in_another_window_is_not_replaced_twice(dashboard, store):
    screen, before = recorded(dashboard), only(store)
    screen.press("Corriger")
    before.set_aside()
    screen.press("Enregistrer")
    assert "Remettre dans les résultats" in buttons(screen)


def test_a_correction_left_half_way_does_not_outlive_the_retention_period(dashboard, store):
    screen = filled(dashboard(tab="cardboard"), day=date.today() - timedelta(45))
    paste(screen)
    screen.press("Enregistrer")
    screen.press("Corriger")
    fill(screen, "Points", "4")
    retention.purge(store, 1)
    assert not anywhere(store.folder, "Benali")


def test_using_another_form_does_not_prolong_an_abandoned_one(dashboard, store, monkeypatch):
    paste(filled(dashboard(tab="cardboard")))
    later = time.time() + draft.LIFETIME_SECONDS - 60
    monkeypatch.setattr(time, "time", lambda: later)
    draft.save(store, {"site": "Agde"})
    retention.apply(store, later + 120), erasure.scrub(store)
    assert draft.read(store) and not anywhere(store.folder, "Benali")
