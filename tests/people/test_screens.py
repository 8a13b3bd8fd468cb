import threading

import pytest
from ipywidgets import Button, Checkbox, Dropdown, Text, Textarea

from reglesdor import Store, jobs
from reglesdor.people import erasure, records
from reglesdor.people.attendance_export import export_attendance
from reglesdor.people.person import Person
from reglesdor.store import Setting, draft, names
from reglesdor.ui.screens import staff_check
from reglesdor.ui.screens.people_table import PeopleTable
from tests.people.test_loading import send, three_kinds
from tests.people.test_matching import JEAN, LEA, played
from tests.people.test_totals import STAFF

REVEAL = "afficher les noms"


def fields(screen, kind, label):
    return [each for each in screen.widgets() if isinstance(each, kind) and each.description == label]


def paste(screen, text):
    fields(screen, Textarea, "Liste des participants")[0].value = text
    screen.press("Ajouter à la liste")


def upload(screen, index, name, data):
    picker = [each for each in screen.widgets() if "rd-upload" in each._dom_classes][index]
    picker._handle_custom_msg({"names": [name], "problem": ""}, [memoryview(data)])


def test_a_latecomer_joins_the_eleven_who_were_noted(dashboard, store):
    screen = dashboard()
    screen.press("Noter les participants")
    screen.press(REVEAL)
    paste(screen, "\n".join(f"Zoé Petit-{c} 00{n}" for n, c in enumerate("ABCDEF")))
    assert "<b>6 personnes" in screen.text
    paste(screen, "\n".join(f"Ali Roy-{c}\t01{n}" for n, c in enumerate("ABCDE")))
    screen.press("Former les équipes")
    screen.press("Garder ces équipes")
    before = draft.read(store)["people"]
    screen.press("11 participants notés")
    assert "Petit" not in screen.text
    screen.press(REVEAL)
    assert "<b>11 personnes" in screen.text
    fields(screen, Text, "Nom")[-1].value = "Wei Li"
    screen.press("Garder ces équipes")
    assert draft.read(store)["people"] == [*before[:3], [*before[3], ["Wei Li", "", ""]]]
    assert "Petit" not in screen.text and not screen.said


def test_a_likely_duplicate_is_saved_until_she_says_that_it_is_the_same_person(dashboard, store):
    session = played(store, [[martin := Person("MARTIN Pierre", "00312")], []])
    screen = dashboard(tab="attendance")
    screen.press(REVEAL)
    for answer, added in (("Oui, la même", []), ("Non, une autre", [(Person("Pierre Martin"), None)])):
        paste(screen, "Pierre Martin")
        assert records.participants(store, session.id) == [(martin, 0), (Person("Pierre Martin"), None)]
        screen.press(answer)
        assert records.participants(store, session.id) == [(martin, 0), *added]


def test_an_email_enters_only_those_whom_she_ticks(dashboard, store):
    session, screen = played(store, [[], []]), dashboard(tab="attendance")
    screen.press(REVEAL)
    paste(screen, "Présents :\nLina Corbel (intérim)\nAbsents :\nMaud Ferrand")
    assert "0 ligne cochée sur 4" in screen.text and not records.participants(store, session.id)
    fields(screen, Checkbox, "Présent : Lina Corbel")[0].value = True
    screen.press("Ajouter les lignes cochées")
    assert names.participants(store, session.id) == [("Lina Corbel", "", None, "intérim")]


def test_rows_with_no_headings_are_mapped_and_keep_her_ticks(dashboard, store):
    session, screen = played(store, [[], []]), dashboard(tab="attendance")
    screen.press(REVEAL)
    paste(screen, "CORBEL\tLina\tCariste\nVAUTRIN\tOscar\tLaveur")
    screen.press("Non, il n’y a pas de titres")
    screen.press("Tout cocher")
    assert fields(screen, Button, "Ajouter les lignes cochées")[0].disabled
    assert not records.participants(store, session.id)
    fields(screen, Dropdown, "Colonne A")[0].value = "last"
    fields(screen, Dropdown, "Colonne B")[0].value = "first"
    screen.press("Ajouter les lignes cochées")
    assert [each.name for each in names.participants(store, session.id)] == ["CORBEL Lina", "VAUTRIN Oscar"]


def test_the_crew_of_this_site_is_searched_ticked_and_unticked(dashboard, store):
    played(store, [[JEAN], [LEA]], site="Brest")
    table = PeopleTable(dashboard(tab="history").app.window, [], site="BREST")
    search, offered, _more = table._met.widget.children
    assert len(offered.children) == 2
    search.value = "dupon"
    (box,) = offered.children
    box.value = True
    assert table.present == [(JEAN, None)]
    box.value = False
    assert table.present == []


def test_unknown_headings_are_mapped_once_and_the_list_lasts_as_long_as_the_page(dashboard, store):
    def opened():
        screen = dashboard(tab="attendance")
        screen.press(REVEAL)
        screen.press("Export et absents")
        return screen

    played(store, [[JEAN], []], site="")
    screen, staff = opened(), "Qui;Où\nJean Dupont;Lyon\nLéa Roy;Nice".encode()
    upload(screen, 0, "rh.csv", staff)
    screen.press("Oui, ce sont les titres")
    assert "quelle colonne" in screen.text
    fields(screen, Dropdown, "Colonne A")[0].value = "full"
    screen.press("Comparer aux présences")
    screen.press("Masquer les noms")
    screen.press(REVEAL)
    assert [each.status for each in screen.jobs[-1][0]().findings] == ["absent", "present"]
    screen = opened()
    assert "rh.csv" not in screen.text
    upload(screen, 0, "avril.csv", staff)
    assert fields(screen, Dropdown, "Colonne A")[0].value == "full"


def test_added_files_stay_until_each_is_removed(dashboard, store):
    screen = dashboard(tab="attendance")
    screen.press(REVEAL)
    screen.press("Export et absents")
    for name in ("lyon", "nice"):
        played(store, [[JEAN], []])
        upload(screen, 1, f"{name}.xlsx", export_attendance(store.folder)[0])
    screen = dashboard(tab="attendance")
    screen.press(REVEAL)
    screen.press("Export et absents")
    fields(screen, Button, "Retirer")[-2].click()
    assert "lyon" not in screen.text and "nice" in screen.text


def test_a_latecomers_number_typed_after_her_name_goes_to_its_column(dashboard):
    table = PeopleTable(dashboard(tab="history").app.window, [])
    table._lines[-1].name.value = "Zoé Tardy 00999"
    assert [each.person for each in table.present] == [Person("Zoé Tardy", "00999")]


def compared(screen):
    screen.press(REVEAL)
    upload(screen, 0, "rh.csv", STAFF)
    assert "aussi ces colonnes : Métier, Situation, status." in screen.text.replace("\xa0", " ")
    screen.press("Comparer aux présences")
    return screen


def comparisons(screen):
    return [job for job in screen.jobs if getattr(job[0], "func", None) is staff_check._checked]


def finish(screen):
    task, future = comparisons(screen)[-1]
    future.set_result(task())
    screen.wait()


def test_the_names_folder_is_read_by_itself_less_those_erased_here(dashboard, store, tmp_path):
    with Store(tmp_path / "ailleurs") as other:
        three_kinds(other)
        store.set_setting(Setting.NAMES_FOLDER, str(send(other, tmp_path / "noms" / "a.xlsx").parent))
    erasure.erase(store, [JEAN])
    finish(screen := compared(dashboard(tab="attendance")))
    assert "2 personnes venues sur 6" in screen.text and "Brest" in screen.text
    screen.press("Venu (2)")
    assert "Accueil individuel" in screen.text and "DUPONT" not in screen.text


def test_another_column_reaches_the_page_only_when_asked_for(dashboard, store):
    played(store, [[JEAN], []])
    finish(screen := compared(dashboard(tab="attendance")))
    screen.press("Venu (1)")
    assert "Chauffeur" not in screen.text
    fields(screen, Dropdown, "Autre colonne de la liste")[0].value = "Métier"
    assert "Chauffeur" in screen.text and "Marié" not in screen.text
    screen.press("Pas encore venu")
    fields(screen, Dropdown, "Site")[0].value = "Brest"
    assert "Cariste" in screen.text and "BLANC" in screen.text and "PETIT" not in screen.text


@pytest.mark.parametrize("hangs", [True, False])
def test_an_unread_names_folder_is_announced(dashboard, store, tmp_path, monkeypatch, hangs):
    played(store, [[JEAN], []])
    store.set_setting(Setting.NAMES_FOLDER, str(tmp_path / "absent"))
    released = threading.Event()
    if hangs:
        monkeypatch.setattr(jobs, "DEADLINE_SECONDS", 0.1)
        monkeypatch.setattr(staff_check, "_read_names_folder", lambda _folder: released.wait())
    finish(screen := compared(dashboard(tab="attendance")))
    released.set()
    assert "Bilan incomplet" in screen.text and "1 personne venue sur 6" in screen.text
    assert ("ne répond pas" in screen.text) == hangs


def test_an_erased_name_leaves_the_whole_page(dashboard, store):
    played(store, [[JEAN], [LEA]])
    finish(screen := compared(dashboard(tab="attendance")))
    fields(screen, Text, "Nom ou matricule")[0].value = "dupont"
    screen.press("Effacer")
    screen.app.window.shell._handle_custom_msg({"type": "confirmed"}, [])
    task, future = screen.jobs[-1]
    future.set_result(task()), screen.wait(), finish(screen)
    assert "1 partie, dont les équipes" in screen.text and "À vérifier vous-même" in screen.text
    assert JEAN.name not in screen.text and LEA.name in screen.text
    assert "1 personne venue sur 6" in screen.text
