"""A note should name nobody. When one does, erasing reaches it."""

import pytest

from reglesdor import Store
from reglesdor.attendance import erasing, mentions
from reglesdor.attendance.person import Person
from reglesdor.backup import bundle
from reglesdor.backup.restoring import restore
from tests.backup.games import ALI, LEA, anywhere, finished


def texts(store, session):
    return [note.text for note in store.notes(session.id)]


@pytest.mark.parametrize(
    ("person", "written", "left"),
    [
        (ALI, "Le bus d’Ali Benali a glissé", "Le bus d’[…] a glissé"),
        (ALI, "BENALI ali, puis Ali", "[…], puis […]"),
        (ALI, "Matricule 00731, ligne 731", "Matricule […], ligne 731"),
        (ALI, "Ali parle de qualité", "Ali parle de qualité"),  # another Ali: he was not in this game
        (Person("Zoé N’Diaye"), "Vu par zoe ndiaye et Zoé N'Diaye.", "Vu par […] et […]."),
        (Person("Yann Le Bihan"), "Yann Lebihan a vu le quai", "[…] a vu le quai"),
    ],
)
def test_a_whole_name_leaves_the_notes_of_any_game_and_no_restore_brings_it_back(
    store, tmp_path, person, written, left
):
    session = finished(store, people=((), (LEA,)))
    session.add_note(1, written)
    saved = bundle.save(store.folder)[0]
    erasing.erase(store, [person])
    assert texts(store, session) == [left]
    assert (store.record(session.id).edits > session.record.edits) == (left != written)
    restore(store.folder, saved, "poste.zip")
    assert texts(store, session) == [left]
    store.delete(session.id)
    restore(store.folder, saved, "poste.zip")
    assert texts(store, session) == [left]


def test_in_her_own_game_a_first_name_is_enough(store):
    session = finished(store)
    session.add_note(1, "Léa signale un angle mort")
    assert mentions.notes_naming(store, LEA) == ["Léa signale un angle mort"]
    erasing.erase(store, [LEA])
    assert texts(store, session) == ["[…] signale un angle mort"]


def test_somebody_who_never_played_is_found_and_leaves_every_byte(store, tmp_path):
    session = finished(store)
    session.add_note(1, "M. Zorglub roule trop vite")
    store.database.back_up()
    with Store(tmp_path / "autre poste") as other:
        restore(other.folder, bundle.save(store.folder)[0], "poste.zip")
        (known,) = mentions.search(store, "Monsieur zorglub")
        assert known == (Person("zorglub"), 0, False)
        erasing.erase(store, [known.person])
        assert not anywhere(store.folder, "Zorglub") and mentions.search(store, "zorglub") == []
        restore(other.folder, bundle.save(store.folder)[0], "poste.zip")
        assert texts(other, session) == ["M. […] roule trop vite"]
