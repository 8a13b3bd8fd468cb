"""« Noter une séance »: a talk on paper, and what nobody counted."""

from datetime import datetime

import pytest

from reglesdor import UserError, load_pack, load_results
from reglesdor.game import Kind
from reglesdor.offscreen import check_head_count, record_cardboard, record_refresher
from reglesdor.people import records, retention
from reglesdor.people.attendance_export import local_attendance, session_rows
from reglesdor.people.person import Person
from reglesdor.printing.sign_in_sheet import attendance_pdf
from tests.ui.offscreen_support import fill
from tests.ui.test_cardboard import filled, only, paste


def a_talk(dashboard):
    screen = dashboard(tab="history")
    screen.press("Noter une séance")
    screen.press("Quart d’heure sécurité")
    fill(screen, "4.", True)
    return screen


def test_a_talk_needs_only_its_rule_and_invents_nothing(dashboard, store):
    a_talk(dashboard).press("Enregistrer la séance")
    results = only(store).results()
    assert list(results.sessions["kind"]) == ["talk"]
    assert results.sessions[["players", "played_seconds"]].isna().all(axis=None)
    assert results.teams.empty
    assert results.rules[["rule", "explained"]].to_numpy().tolist() == [[4, True]]
    assert attendance_pdf(store.folder, only(store).id).startswith(b"%PDF")


def test_the_list_gives_a_head_count_only_where_there_is_one(dashboard, store):
    record_refresher(store, load_pack(), [1, 4], datetime.now().astimezone(), "Lyon", 3)
    screen = a_talk(dashboard)
    screen.press("Enregistrer la séance")
    assert "Rappel à distance · 3 personnes · 2 règles abordées" in screen.text
    assert "Quart d’heure sécurité · 1 règle abordée" in screen.text


def test_a_talk_keeps_its_length_and_head_count_and_is_corrected(dashboard, store):
    screen = a_talk(dashboard)
    fill(screen, "Durée", "20 min")
    fill(screen, "Présents", "2")
    paste(screen)
    screen.press("Enregistrer la séance")
    first = only(store).id
    assert [row.seconds for row in session_rows(store, first)] == [1200, 1200]
    screen.press("Corriger")
    fill(screen, "Durée", "15")
    screen.press("Enregistrer la séance")
    sessions = only(store).results().sessions
    assert sessions[["session_id", "played_seconds", "players"]].to_numpy().tolist() == [[first, 900, 2]]


@pytest.mark.parametrize(("writer", "name"), [("to_excel", "a.xlsx"), ("to_csv", "tables")])
def test_a_score_that_nobody_gave_is_missing_and_ranks_nobody(dashboard, store, tmp_path, writer, name):
    screen = dashboard(tab="history")
    screen.press("Noter une séance")
    filled(screen, points=("-3", "")).press("Enregistrer la séance")
    getattr(only(store).results(), writer)(tmp_path / name)
    teams = load_results(tmp_path / name).teams
    assert teams["points"].dropna().to_dict() == {0: -3}
    assert list(teams["rank"].isna()) == [True, True]


def test_a_head_count_cannot_be_less_than_the_teams_or_the_names():
    for players, named in (((3, 3), 0), ((), 6)):
        with pytest.raises(UserError, match="en donnent 6"):
            check_head_count(5, players, named)


def test_the_retention_period_reaches_a_talk_whose_day_was_typed(store):
    about = {"pack": load_pack(), "started_at": datetime(2022, 3, 2).astimezone(), "trainer": "Anne Vidal"}
    talk = record_cardboard(store, [], [], rules=[4], kind=Kind.TALK, **about)
    records.set_participants(store, talk.id, [], [Person("Paul Roy")])
    retention.set_months(store, 12)
    assert local_attendance(store.folder).rows == []
    assert store.record(talk.id).trainer == ""
