"""Sessions with no screen, and later corrections, through a backup."""

from datetime import datetime

import pytest

from reglesdor import Session
from reglesdor.attendance import erasing, records
from reglesdor.backup import automatic, repair
from reglesdor.session.offscreen import correct_cardboard, record_cardboard, record_individual
from reglesdor.store import Setting, Store, backups, draft
from tests.backup.games import ALI, finished, named
from tests.backup.test_restoring import carry
from tests.support import TEAMS, make_pack, started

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
    assert not carry(store, other).left and other.notes(session.id) == (first, second)
    Session.open(other, session.id).delete_note(first.id)
    for text in ("Un", "Deux"):
        session.add_note(3, text)
    assert "modifiées" in carry(store, other).left[0] and other.notes(session.id) == (second,)


def test_a_repair_keeps_a_date_corrected_since_the_backup():
    with Store() as store:
        session = on_cardboard(store)
        welcome = record_individual(store, pack=make_pack(), **ABOUT)
        automatic.check_and_back_up(store.folder)
        redated(store, session, 9)
    assert repair.repair(store.folder)[:3] == (2, 1, 0)
    with Store() as store:
        assert store.record(session.id).when == "09/03/2026" and store.exists(welcome.id)


def test_a_welcome_is_erased_here_and_there_and_still_counts(store, other):
    welcome = record_individual(store, pack=make_pack(), **ABOUT)
    records.set_participants(store, welcome.id, (), [ALI])
    carry(store, other)
    assert named(other, welcome) == [ALI] and not welcome.drop_if_unplayed()
    erasing.erase(store, [ALI])
    carry(store, other)
    assert named(other, welcome) == [] and other.session_ids() == [welcome.id]


def hesitant(store):
    session = started(store)
    for _slip in range(2):
        session.roll(1)
        session.undo()
    session.roll(1)
    session.answer(True)
    return session


@pytest.mark.parametrize("make", [on_cardboard, hesitant])
def test_a_lost_session_with_few_answers_is_offered_for_recovery(store, make):
    session = make(store)
    automatic.check_and_back_up(store.folder)
    store.delete(session.id)
    assert backups.with_lost_games(store.database.path)


def test_an_old_game_on_cardboard_expires_without_blaming_the_clock(store):
    about = ABOUT | {"started_at": datetime(2024, 6, 4, 12), "trainer": "Nadia"}
    old = record_cardboard(store, TEAMS[:2], [1, 2], pack=make_pack(), **about)
    erasing.set_retention_months(store, 12)
    assert erasing.doubt(store) is None
    misdated = started(store, trainer="Marc", clock=lambda: datetime(2010, 1, 1).timestamp())
    assert erasing.doubt(store).reason.startswith("1 partie")
    erasing.keep_misdated(store)
    assert erasing.purge_expired(store) == 1
    assert [store.record(each.id).trainer for each in (old, misdated)] == ["", "Marc"]


@pytest.mark.parametrize("form", [each for each in Setting if each.endswith("_draft")])
def test_no_backup_holds_a_form_being_filled(store, form):
    on_cardboard(store)
    draft.save(store, {"name": ALI.name}, form)
    automatic.check_and_back_up(store.folder)
    assert b"Benali" not in automatic.latest(store.folder).path.read_bytes()
