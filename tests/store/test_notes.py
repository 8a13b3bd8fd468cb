"""Field notes: written, corrected and deleted outside the events."""

import pytest

from reglesdor import IllegalMove, Session, Store
from reglesdor.backup import automatic
from reglesdor.session import MAX_NOTE
from tests.backup.games import anywhere, finished
from tests.support import started


def test_each_change_is_stored_and_raises_the_revision_once(store):
    session = finished(store)
    session.refresh()
    revision = session.revision
    first, second = session.add_note(3, " Carrefour\ndangereux "), session.add_note(1, "Quai glissant")
    assert (first.rule, first.text) == (3, "Carrefour dangereux")
    session.correct_note(first.id, "Carrefour masqué", rule=2)
    session.correct_note(first.id, "Carrefour masqué")
    assert [note[1:] for note in session.notes] == [(2, "Carrefour masqué"), (1, "Quai glissant")]
    session.delete_note(first.id)
    session.delete_note(first.id)
    reopened = Session.open(store, session.id)
    assert (reopened.notes, reopened.revision) == ((second,), revision + 4)
    with pytest.raises(IllegalMove, match="supprimée"):
        session.correct_note(first.id, "Trop tard")


@pytest.mark.parametrize(
    ("rule", "text"), [(0, "a"), (9, "a"), (True, "a"), (1, " "), (1, "x" * (MAX_NOTE + 1))]
)
def test_a_refused_note_changes_nothing(store, rule, text):
    session = started(store)
    with pytest.raises(IllegalMove):
        session.add_note(rule, text)
    assert store.record(session.id) == session.record


@pytest.mark.parametrize("change", [Session.delete_note, lambda s, note: s.correct_note(note, "Un collègue")])
def test_the_old_text_leaves_the_file_and_its_backups(store, change):
    session = finished(store)
    note = session.add_note(1, "Zorglub a glissé")
    automatic.check_and_back_up(store.folder)
    change(session, note.id)
    automatic.check_and_back_up(store.folder)
    assert not anywhere(store.folder, "Zorglub")


def test_a_game_with_a_note_is_not_dropped_but_can_be_deleted(store):
    session = started(store)
    session.add_note(1, "Quai glissant")
    assert not session.drop_if_unplayed()
    store.delete(session.id)
    assert store.database.execute("SELECT * FROM notes") == []


def test_an_older_database_is_read_as_having_none(format_1_file):
    with Store(read_only=True) as old:
        assert {Session.open(old, each).notes for each in old.session_ids()} == {()}
