"""A head count or a note's rule that nobody gave is missing, from the form to the report."""

import pandas as pd
import pytest

from reglesdor import Session, load_results
from reglesdor.people import erasure, records
from reglesdor.people.person import Person
from reglesdor.results import Results, analysis
from reglesdor.results.report import notes, reach
from reglesdor.store import Setting, draft
from reglesdor.ui.field_notes import FieldNotes
from reglesdor.ui.screens.setup_fields import TeamsSheet
from tests.backup.games import ALI, LEA, anywhere, finished
from tests.support import started
from tests.ui.offscreen_support import fields, fill


def latest(store):
    return Session.open(store, store.session_ids()[0])


def test_counts_left_alone_are_missing(dashboard, store):
    screen = dashboard()
    fill(screen, "Site", "Sète")
    dashboard().press("Commencer la partie")
    assert latest(store).record.players == (None,) * 4


def test_one_click_counts_every_team_and_not_the_next_group(dashboard, store):
    screen = dashboard()
    screen.press("3 équipes")
    fill(screen, "Autant dans chaque équipe", 2)
    fill(screen, "Joueurs", 4)
    assert fields(screen, "Autant dans chaque équipe")[0].value is None
    screen = dashboard()
    screen.press("Commencer la partie")
    session = latest(store)
    assert session.record.players == (4, 2, 2)
    session.stop()
    session.debrief(1)
    screen.app._leave_game(Session.open(screen.app.window.store, session.id))
    screen.press("Commencer la partie")
    assert latest(store).id != session.id and latest(store).record.players == (None,) * 3


def test_a_count_made_of_names_goes_with_them(dashboard):
    sheet = TeamsSheet(dashboard().app.window, {}, lambda: None, lambda: None)
    sheet.take([[ALI, LEA], [Person("Zoé")]])
    assert sheet.players == [2, 1]
    sheet.take([[], []])
    assert sheet.players == [None, None]


@pytest.mark.parametrize(("people", "players"), [([], None), ([ALI], None), ([ALI, LEA], 2)])
def test_cardboard_counts_its_names_if_they_fill_the_teams(dashboard, store, people, players):
    screen = dashboard(tab="cardboard")
    screen.press("2 équipes")
    fill(screen, "Points", "1", "2")
    fill(screen, "2.", True)
    assert "Participants non comptés" in screen.text
    screen.press("Enregistrer la séance")
    records.set_participants(store, latest(store).id, [(), ()], people)
    erasure.erase(store, [ALI])
    results = Results.from_store(store)
    assert results.teams["players"].isna().all()
    assert results.sessions["players"].tolist() == [players or pd.NA]


def test_reach_never_takes_a_missing_count_for_nobody(store):
    for site, players in (("Lyon", [2, 3]), ("Lyon", None), ("Sète", None)):
        session = started(store, site=site, players=players)
        session.roll(1)
        session.stop()
    results = Results.from_store(store)
    table = analysis.reach(results, {"Lyon": 10, "Sète": 10})
    assert (table["people"].tolist(), table["uncounted"].tolist()) == ([5, pd.NA], [1, 1])
    assert table["share"].isna().all() and table["share_at_least"].dropna().tolist() == [0.5]
    said = repr(reach.answer(results, None, {}, {}, False))
    assert "Au moins 5 participations en 3 séances" in said and "manque pour 2 séances" in said


@pytest.mark.parametrize("name", ["export.xlsx", "csv"])
@pytest.mark.parametrize("rules", [[None, 1, None, 2], [None] * 4])
def test_a_note_about_no_rule_is_exported_and_reported(store, tmp_path, name, rules):
    for site in ("Lyon", "Sète"):
        session = finished(store, site=site)
        for number, rule in enumerate(rules):
            session.add_note(rule, f"Quai {number}")
    results = Results.from_store(store)
    (results.to_excel if name.endswith("xlsx") else results.to_csv)(tmp_path / name)
    read = load_results(tmp_path / name)
    pd.testing.assert_frame_equal(read.notes, results.notes)
    listed = analysis.field_notes(read)
    assert (len(listed), listed["rule"].isna().sum()) == (8, 2 * rules.count(None))
    said = repr(notes.answer(read))
    assert "8 remontées" in said and "Sans règle" in said and "<NA>" not in said and "nan" not in said


def sheet_of(dashboard, session, rule=None):
    return FieldNotes(dashboard().app.window, session, lambda: None, rule)


def test_an_unsaved_note_is_found_again_and_saved_with_no_rule(dashboard, store):
    session = finished(store)
    sheet_of(dashboard, session, 0)._text.value = "Quai glissant"
    assert sheet_of(dashboard, finished(store))._text.value == ""
    sheet_of(dashboard, session, 2)._close()
    assert [(note.rule, note.text) for note in session.notes] == [(None, "Quai glissant")]
    assert draft.read(store, Setting.NOTE_DRAFT) == {}


def test_an_unsaved_correction_stays_a_correction(dashboard, store):
    session = finished(store)
    note, sheet = session.add_note(1, "Quai"), sheet_of(dashboard, session)
    sheet._correct(note.id)
    sheet._rule.value, sheet._text.value = 0, "Quai glissant"
    sheet_of(dashboard, session)._close()
    assert session.notes == ((note.id, None, "Quai glissant"),)


def test_erasing_somebody_drops_the_unsaved_note(dashboard, store):
    session = finished(store)
    sheet_of(dashboard, session)._text.value = f"{ALI.name} a glissé"
    erasure.erase(store, [ALI])
    assert sheet_of(dashboard, session)._text.value == ""
    assert not anywhere(store.folder, "Benali")
