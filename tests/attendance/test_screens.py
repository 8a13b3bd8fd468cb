from ipywidgets import Dropdown, Text, Textarea

from reglesdor.attendance import records
from reglesdor.attendance.export import export_attendance
from reglesdor.attendance.person import Person
from reglesdor.store import draft
from reglesdor.ui.office.attendance.people_table import PeopleTable
from tests.attendance.test_matching import JEAN, played
from tests.ui.test_screens import dashboard  # noqa: F401

REVEAL = "afficher les noms"


def fields(screen, kind, label):
    return [each for each in screen.widgets() if isinstance(each, kind) and each.description == label]


def paste(screen, text):
    fields(screen, Textarea, "Liste des participants")[0].value = text
    screen.press("Ajouter à la liste")


def upload(screen, index, name, data):
    picker = [each for each in screen.widgets() if "rd-upload" in each._dom_classes][index]
    picker._handle_custom_msg({"names": [name], "problem": ""}, [memoryview(data)])


def test_a_latecomer_joins_the_eleven_who_were_noted(dashboard, store):  # noqa: F811
    screen = dashboard()
    screen.press("Noter les participants")
    screen.press(REVEAL)
    paste(screen, "Bonjour,\n" + "\n".join(f"Zoé Petit-{c} 00{n}" for n, c in enumerate("ABCDEF")))
    assert "Bonjour" in screen.text and "<b>6 personnes" in screen.text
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
    assert draft.read(store)["people"] == [*before[:3], [*before[3], ["Wei Li", ""]]]
    assert "Petit" not in screen.text and not screen.said


def test_a_likely_duplicate_is_asked_about_before_it_is_saved(dashboard, store):  # noqa: F811
    session = played(store, [[martin := Person("MARTIN Pierre", "00312")], []])
    screen = dashboard(tab="attendance")
    screen.press(REVEAL)
    for answer, added in (("Oui, la même", []), ("Non, une autre", [(Person("Pierre Martin"), None)])):
        paste(screen, "Pierre Martin")
        assert records.participants(store, session.id) == [(martin, 0)]
        screen.press(answer)
        assert records.participants(store, session.id) == [(martin, 0), *added]


def test_unknown_headings_are_mapped_once_and_the_list_lasts_as_long_as_the_page(dashboard, store):  # noqa: F811
    def opened():
        screen = dashboard(tab="attendance")
        screen.press(REVEAL)
        screen.press("Export et absents")
        return screen

    played(store, [[JEAN], []], site="")
    screen, staff = opened(), "Qui;Où\nJean Dupont;Lyon\nLéa Roy;Nice".encode()
    upload(screen, 0, "rh.csv", staff)
    assert "quelle colonne" in screen.text
    fields(screen, Dropdown, "Colonne A")[0].value = "full"
    screen.press("Comparer aux présences")
    screen.press("Effacement")
    screen.press("Export et absents")
    assert [each.status for each in screen.jobs[-1][0]().findings] == ["absent", "present"]
    screen = opened()
    assert "rh.csv" not in screen.text
    upload(screen, 0, "avril.csv", staff)
    assert fields(screen, Dropdown, "Colonne A")[0].value == "full"


def test_added_files_stay_until_each_is_removed(dashboard, store):  # noqa: F811
    screen = dashboard(tab="attendance")
    screen.press(REVEAL)
    screen.press("Export et absents")
    for name in ("lyon", "nice"):
        played(store, [[JEAN], []])
        upload(screen, 1, f"{name}.xlsx", export_attendance(store.folder)[0])
    screen = dashboard(tab="attendance")
    screen.press(REVEAL)
    screen.press("Export et absents")
    screen.press("Retirer")
    assert "lyon" not in screen.text and "nice" in screen.text


def test_a_latecomers_number_typed_after_her_name_goes_to_its_column(dashboard):  # noqa: F811
    table = PeopleTable(dashboard(tab="history").app.window, [])
    table._lines[-1].name.value = "Zoé Tardy 00999"
    assert [each.person for each in table.present] == [Person("Zoé Tardy", "00999")]
