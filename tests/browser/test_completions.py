"""An LMS's download, given in « Présences »."""

from datetime import date

from playwright.sync_api import expect

from reglesdor.people.attendance_export import local_attendance
from reglesdor.people.rules_told import covered_titles
from tests.browser.harness import button, press


def give(visit, text):
    page = visit(tab="attendance")
    press(page, "afficher les noms")
    press(page, "Rappels à distance")
    with page.expect_file_chooser() as chooser:
        button(page, "Choisir le fichier de la plateforme").click()
    chooser.value.set_files({"name": "cours.csv", "mimeType": "text/csv", "buffer": text.encode()})
    return page


def record(page):
    page.get_by_role("checkbox").nth(3).check()
    button(page, "Ajouter aux présences").dblclick()
    expect(page.get_by_text("1 présence ajoutée.")).to_be_visible()
    return [(row.name, row.date, *covered_titles(row.covered)) for row in local_attendance().rows]


def test_a_moodle_file_asks_only_for_its_activity_and_rules(store, visit):
    page = give(
        visit,
        ",Adresse de courriel,Accueil,,Rappel,\n"
        "Luc Petit,,Terminé,2025-03-04 10:00:00,Pas terminé,\n"
        "Inès <b>Roy,,Terminé,2025-03-04 10:00:00,Terminé,2025-03-05 10:00:00\n",
    )
    page.get_by_label("Quelle activité est le rappel").select_option(label="Rappel")
    expect(page.get_by_text("1 rappel terminé, le 5 mars 2025")).to_be_visible()
    assert record(page) == [("Inès <b>Roy", date(2025, 3, 5), 4)]


def test_a_moodle_file_saved_again_by_an_american_spreadsheet_is_asked_about(store, visit):
    page = give(visit, ",Email address,Refresher,\nAnn Lee,,Completed,3/4/2025 10:00\n")
    page.get_by_label("est-ce le jour ou le mois").select_option(label="Le mois, comme aux États-Unis")
    assert record(page) == [("Ann Lee", date(2025, 3, 4), 4)]


def test_dates_that_read_two_ways_wait_for_an_answer(store, visit):
    page = give(visit, "Learner,Completion date\nAnn Lee,03/04/2025\n")
    order = page.get_by_label("est-ce le jour ou le mois")
    expect(order).to_be_visible()
    expect(button(page, "Continuer")).to_be_disabled()
    order.select_option(label="Le mois, comme aux États-Unis")
    press(page, "Continuer")
    assert record(page) == [("Ann Lee", date(2025, 3, 4), 4)]
