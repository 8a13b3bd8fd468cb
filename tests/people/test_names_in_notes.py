"""A note should name nobody. One that may, waits for the trainer: the game never rewrites it for her."""

import time

import pytest

from reglesdor import Results, Session, Store
from reglesdor.backup import automatic, bundle
from reglesdor.backup.restoration import restore
from reglesdor.people import added_attendance, erasure, mentions, records, retention
from reglesdor.people.attendance_export import export_attendance
from reglesdor.people.erased import Erased
from reglesdor.people.person import Person
from reglesdor.store import doubts
from tests.backup.games import ALI, LEA, anywhere, finished


def marked(store, session):
    record = store.record(session.id)
    return [
        "".join(
            f"<{piece}>" if doubt else piece
            for piece, doubt in doubts.pieces(text, record.doubts.get(key, ()))
        )
        for key, _rule, text in record.notes
    ]


@pytest.mark.parametrize("entered", ["before", "after"])
@pytest.mark.parametrize(
    ("person", "expected"),
    [
        (ALI, "Le bus d’<Ali Benali> a glissé"),
        (ALI, "<BENALI> parle de qualité"),
        (ALI, "Matricule <00731>, ligne 731"),
        (ALI, "Vu par <TeamBenali>, <lesbenali> et <Ali2>"),
        (ALI, "Selon <Ben Ali>"),
        (Person("Zoé N’Diaye"), "Vu par <zoe> <ndiaye> et <N'Diaye>."),
        (Person("Yann Le Bihan", "A-4471"), "<Lebihan> (<A-4471>) a vu le quai"),
        (Person("Marc Lacour"), "La marche, dans la cour"),
        (Person("Luc Petit"), "Le <petit> atelier"),
    ],
)
def test_a_word_of_a_name_known_from_any_game_is_marked(store, person, expected, entered):
    session, written = finished(store, people=((), ())), expected.replace("<", "").replace(">", "")
    if entered == "after":
        session.add_note(1, written)
    finished(store, people=((person,), ()))
    if entered == "before":
        session.add_note(1, written)
    assert marked(store, session) == [expected]
    assert Session.open(store, session.id).revision == session.revision


def test_erasing_rewrites_no_note_releases_none_and_shows_her_what_is_left(store):
    session = finished(store, teams=("Les Benali", "Rouges"))
    other = finished(store, teams=("Bleus", "Fans d’Ali"), people=((), (LEA,)))
    note, _plain = other.add_note(1, "Benali téléphone"), other.add_note(1, "Le quai glisse")
    erasure.erase(store, [ALI])
    assert store.record(session.id).teams == ("Bleus", "Rouges")
    assert marked(store, other) == ["<Benali> téléphone", "Le quai glisse"]
    assert [each.text for each in mentions.mentions_of(store, [ALI])] == [note.text, "Fans d’Ali"]
    other.correct_note(note.id, "Benali téléphone au volant")
    assert marked(store, other)[0] == "<Benali> téléphone au volant"
    other.correct_note(note.id, "On téléphone au volant")
    automatic.check_and_back_up(store.folder)
    assert other.waiting_notes == () and not anywhere(store.folder, "enali")


def test_a_confirmed_word_waits_no_more_but_another_name_does(store):
    session = finished(store, people=((Person("Luc Petit"),), ()))
    note, revision = session.add_note(1, "La porte du petit atelier"), session.revision
    session.confirm_note(note.id)
    finished(store, people=((Person("Zoé Petit"),), ()))
    assert marked(store, session) == [note.text] and session.revision == revision
    finished(store, people=((Person("Eva Porte"),), ()))
    assert marked(store, session) == ["La <porte> du petit atelier"]


def test_only_the_end_of_the_period_blanks_a_word_and_only_one_still_in_doubt(store, tmp_path):
    people = [[Person("Marc Petit")], [Person("Luc Pont")]]
    session = finished(store, teams=("Bande à Marco", "Rouges"), people=people)
    session.confirm_note(session.add_note(1, "Le petit pont").id)
    session.add_note(2, "Selon Marc, le quai glisse")
    automatic.check_and_back_up(store.folder)
    retention.purge(store, 1, now=session.record.started_at.timestamp() + 90 * 86400), erasure.scrub(store)
    results = Results.from_store(store)
    assert list(results.notes["text"]) == ["Le petit pont", "Selon […], le quai glisse"]
    assert list(results.teams["team"]) == ["Bleus", "Rouges"]
    assert not anywhere(store.folder, "Marc") and not anywhere(store.folder, "marc")


def test_waiting_and_confirming_travel_with_a_backup(store, tmp_path):
    session = finished(store)
    first, second = session.add_note(1, "Ali glisse"), session.add_note(1, "Léa freine")
    with Store(tmp_path / "autre poste") as other:
        restore(other.folder, bundle.save(store.folder), "poste")
        erasure.erase(store, [ALI]), session.confirm_note(second.id)
        assert not any(
            "deux ordinateurs" in line for line in restore(other.folder, bundle.save(store.folder), "").left
        )
        assert Session.open(other, session.id).waiting_notes == (first,)


def test_somebody_who_never_played_is_found_and_erasing_makes_her_notes_wait(store):
    session = finished(store)
    session.add_note(1, "M. Zorglub roule trop vite")
    ((known,),) = mentions.search(store, "Monsieur zorglub")
    assert known == (Person("zorglub"), 0, False) and mentions.search(store, "fantasio") == []
    assert erasure.erase(store, [known.person]).sessions == 0
    assert marked(store, session) == ["M. <Zorglub> roule trop vite"]


def test_two_spellings_under_one_number_are_offered_together_and_a_namesake_apart(store):
    spellings, namesake = (
        [Person("Zoe Kervella", "4711"), Person("KERVELA Z.", "04711")],
        Person("Zoe Kervella", "5"),
    )
    for person in (*spellings, namesake):
        records.set_participants(store, finished(store).id, [[person], []])
    found = mentions.search(store, "kervella")
    assert [[each.person for each in group] for group in found] == [spellings, [namesake]]


def test_a_name_entered_today_blanks_nothing_in_an_expired_note(store):
    old = finished(store, people=((), ()), clock=lambda: time.time() - 200 * 86400)
    old.add_note(1, "La porte du petit atelier")
    retention.set_months(store, 6), finished(store, people=((Person("Jean Porte"),), ()), clock=time.time)
    assert retention.apply(store) == 0 and marked(store, old) == ["La <porte> du petit atelier"]
    retention.purge(store, 6, now=time.time() + 200 * 86400)
    assert marked(store, old) == ["La […] du petit atelier"]


def test_a_namesake_whom_she_did_not_choose_is_spared_everywhere(store, tmp_path):
    namesake = Person("Jean Martin", "5555")
    with Store(tmp_path / "autre poste") as other:
        finished(other, people=((namesake,), ()))
        added_attendance.add(store.folder, [("a.xlsx", export_attendance(other.folder)[0])], Erased(store))
    finished(store, people=((Person("Jean Martin"),), ())), erasure.erase(store, [Person("Jean Martin")])
    assert [row.person for row in added_attendance.rows(store.folder)] == [namesake]
