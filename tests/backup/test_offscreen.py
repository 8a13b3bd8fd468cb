"""Sessions with no screen, and later corrections, through a backup."""

from datetime import datetime

import pytest

from reglesdor import Session
from reglesdor.backup import automatic, repair
from reglesdor.offscreen import correct_cardboard, record_cardboard
from reglesdor.people import erasure, records, retention
from reglesdor.store import Setting, Store, backups, draft
from tests.backup.games import ALI, finished, named
from tests.backup.test_restoring import carry
from tests.support import TEAMS, make_pack, record_individual, started

ABOUT = {"rules": [1], "started_at": datetime(2026, 3, 4, 12), "site": "Sète", "trainer": ""}


def on_cardboard(store):
    return record_cardboard(store, TEAMS[:2], [1, 2], pack=make_pack(), players=[2, 2], **ABOUT)


def redated(store, session, day):
    about = ABOUT | {"started_at": datetime(2026, 3, day, 12)}
    return correct_cardboard(store, session, TEAMS[:2], [day, 2], players=[3, 2], **about)


def test_each_restore_brings_the_latest_date_and_an_old_backup_does_not_undo_it(store, other, tmp_path):
    session = on_cardboard(store)
    carry(store, other)
    with Store(tmp_path / "ancien") as stale:
        for day in (5, 6):
            carry(store, stale)
            redated(store, session, day)
            assert not carry(store, other).left
        carry(stale, other)
    copy = Session.open(other, session.id)
    assert (copy.record, copy.game, copy.revision) == (session.record, session.game, session.revision)
    assert copy.record.when == "06/03/2026"


def test_a_second_restore_brings_later_notes_unless_the_game_was_changed_here(store, other):
    session = finished(store)
    first = session.add_note(1, "Quai glissant")
    carry(store, other)
    second = session.add_note(2, "Portail masqué")
    assert not carry(store, other).left and other.record(session.id).notes == (first, second)
    Session.open(other, session.id).delete_note(first.id)
    for text in ("Un", "Deux"):
        session.add_note(3, text)
    assert "deux ordinateurs" in carry(store, other).left[0] and other.record(session.id).notes == (second,)


def test_a_repair_keeps_a_date_corrected_since_the_backup():
    with Store() as store:
        session = on_cardboard(store)
        welcome = record_individual(store, pack=make_pack(), **ABOUT)
        automatic.check_and_back_up(store.folder)
        redated(store, session, 9)
    assert repair.repair(store.folder)[:3] == (2, 1, [])
    with Store() as store:
        assert store.record(session.id).when == "09/03/2026" and store.exists(welcome.id)


def test_a_welcome_is_erased_here_and_there_and_still_counts(store, other):
    welcome = record_individual(store, pack=make_pack(), **ABOUT)
    records.set_participants(store, welcome.id, (), [ALI])
    carry(store, other)
    assert named(other, welcome) == [ALI] and not welcome.drop_if_unplayed()
    erasure.erase(store, [ALI])
    carry(store, other)
    assert named(other, welcome) == [] and other.session_ids() == [welcome.id]


def test_the_copy_that_another_number_of_teams_sets_aside_keeps_no_name(store):
    about = ABOUT | {"trainer": "Claire Roux"}
    old = record_cardboard(store, ["Bande à Ali", "Rouges"], [1, 2], pack=make_pack(), **about)
    records.set_participants(store, old.id, [[], []], [ALI])
    note = old.add_note(1, "Ali glisse")
    new = correct_cardboard(store, old, TEAMS[:3], [1, 2, 3], players=[None] * 3, **about)
    assert new.waiting_notes == (note,) and named(store, old) == []
    assert (old.record.set_aside, old.notes, old.teams, old.record.trainer) == (True, (), TEAMS[:2], "")


def test_an_old_game_on_cardboard_expires_without_blaming_the_clock(store):
    about = ABOUT | {"started_at": datetime(2024, 6, 4, 12), "trainer": "Nadia"}
    old = record_cardboard(store, TEAMS[:2], [1, 2], pack=make_pack(), **about)
    retention.set_months(store, 12)
    assert retention.doubt(store) is None
    misdated = started(store, trainer="Marc", clock=lambda: datetime(2010, 1, 1).timestamp())
    assert retention.doubt(store).reason.startswith("1 partie")
    retention.keep_misdated(store)
    assert retention.apply(store) == 1
    assert [store.record(each.id).trainer for each in (old, misdated)] == ["", "Marc"]


@pytest.mark.parametrize("form", [each for each in Setting if each.endswith("_draft")])
def test_no_backup_holds_a_form_being_filled(store, form):
    on_cardboard(store)
    draft.save(store, {"name": ALI.name}, form)
    automatic.check_and_back_up(store.folder)
    assert b"Benali" not in backups.dated(store.folder)[0].path.read_bytes()
