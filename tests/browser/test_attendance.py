import io

import openpyxl
import pdfplumber
import pytest
from playwright.sync_api import expect

from reglesdor import Session
from reglesdor.people import erasure, mentions, records
from reglesdor.people.person import Person
from tests.browser.harness import button
from tests.support import FakeClock, started

LUKASZ, LEA = Person("Łukasz <b>Roy</b>", "00731"), Person("Léa Şahin", "00942")
REVEAL = "afficher les noms"


@pytest.fixture
def session(store):
    played = started(store, clock=FakeClock(1_700_000_000))
    played.stop()
    played.debrief(1)
    records.set_participants(store, played.id, [[LUKASZ], [LEA]])
    return played


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return io.BytesIO(download.value.path().read_bytes())


def test_names_reach_the_page_only_after_the_notice_and_can_be_corrected(session, store, context, visit):
    page, frames = context.new_page(), []
    page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    visit(page, tab="attendance")
    expect(page.get_by_text("coupez d’abord l’image")).to_be_visible()
    assert "00731" not in f"{frames}{page.content()}"
    button(page, REVEAL).click()
    names, numbers = (
        page.get_by_placeholder("Nom", exact=True),
        page.get_by_placeholder("Matricule", exact=True),
    )
    expect(names.first).to_have_value(LUKASZ.name)
    assert "00731" in str(frames)

    names.nth(2).fill("Ali Benali")
    numbers.nth(2).fill("007")
    page.locator(".rd-people-line select").nth(2).select_option(index=1)
    page.get_by_label("Liste des participants").fill("Zoé Petit\t012\nLéa Şahin\t00942")
    button(page, "Ajouter à la liste").click()
    button(page, "Oui, la même").click()
    expect(page.get_by_text("4 personnes enregistrées")).to_be_visible()
    late, onlooker = (Person("Ali Benali", "007"), 0), (Person("Zoé Petit", "012"), None)
    assert records.participants(store, session.id) == [(LUKASZ, 0), late, (LEA, 1), onlooker]
    assert Session.open(store, session.id).record.players == (2, 1)
    assert (
        "Ali Benali 007" in pdfplumber.open(downloaded(page, "Feuille de présence")).pages[0].extract_text()
    )

    erasure.erase(store, [LEA])
    names.first.fill("Łukasz Roy")
    page.keyboard.press("Tab")
    expect(page.get_by_text("modifiés ailleurs")).to_be_visible()
    assert mentions.search(store, "sahin") == []
    button(page, "Masquer les noms").click()
    expect(names).to_have_count(0)


def test_export_staff_list_erasing_and_retention(session, store, visit):
    page = visit(tab="attendance")
    button(page, REVEAL).click()
    button(page, "Export et absents").click()
    sheet = openpyxl.load_workbook(downloaded(page, "Télécharger les présences")).active
    assert {cell.value for cell in sheet["B"]} == {"staff_number", "00731", "00942"}
    staff = "Matricule;Nom;Prénom\r\n942;SAHIN;Léa\r\n12;<i>DURAND;Noé\r\n".encode("utf-8-sig")
    page.locator("input[type=file]").first.set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": staff}
    )
    button(page, "Comparer aux présences").click()
    expect(page.get_by_role("cell", name="<i>DURAND Noé")).to_be_visible()
    summary = openpyxl.load_workbook(downloaded(page, "Télécharger le bilan")).active
    assert [cell.value for cell in summary["A"]][1:] == ["Pas encore venu", "Venu, hors liste", "Venu"]

    button(page, "Effacement").click()
    page.get_by_label("Nom ou matricule").fill("sahin")
    page.keyboard.press("Enter")
    button(page, "Effacer", exact=True).click()
    button(page, "Oui, effacer").click()
    expect(page.get_by_text("1 partie, dont les équipes sont renommées d’après leur couleur")).to_be_visible()
    assert records.participants(store, session.id) == [(LUKASZ, 0)]
    page.get_by_label("Nombre de mois").fill("6")
    button(page, "Appliquer").click()
    button(page, "Oui, effacer").click()
    expect(page.get_by_text("les noms de plus de 6 mois")).to_be_visible()
    expect(page.get_by_text("À vérifier vous-même")).to_have_count(2)
    assert records.named_sessions(store) == []


def test_a_pasted_list_becomes_the_teams_of_the_next_game(store, visit):
    page = visit()
    button(page, "Noter les participants").click()
    button(page, REVEAL).click()
    page.get_by_label("Liste des participants").fill(
        "\n".join(f"Zoé Petit-{c}\t00{n}" for n, c in enumerate("ABCDEFG"))
    )
    button(page, "Former les équipes").click()
    expect(page.locator(".rd-lineup ul")).to_have_count(3)
    button(page.locator(".rd-roster"), "4 équipes").click()
    expect(page.locator(".rd-lineup ul")).to_have_count(4)
    button(page, "Garder ces équipes").click()
    expect(page.get_by_text("Petit-")).to_have_count(0)
    button(page, "Commencer la partie").click()
    expect(button(page, "Lancer le dé")).to_be_visible()
    (session_id,) = records.named_sessions(store)
    assert {each.person.staff_number for each in records.participants(store, session_id)} == {
        f"00{n}" for n in range(7)
    }
    assert store.record(session_id).players == (2, 2, 2, 1)
    assert "Petit-" not in page.content()


def test_a_menu_mends_the_accents_of_a_staff_list(session, visit):
    page = visit(tab="attendance")
    button(page, REVEAL).click()
    button(page, "Export et absents").click()
    staff = {"name": "a.csv", "mimeType": "text/csv", "buffer": "NOM;PRENOM\nLEFÈVRE;JEAN\n".encode("cp850")}
    page.locator("input[type=file]").first.set_input_files(staff)
    menu = page.locator(".rd-encoding option:checked")
    expect(menu).to_have_text("Windows (cp1252)")
    page.locator(".rd-encoding select").select_option(index=0)
    expect(page.locator(".rd-columns")).to_contain_text("LEFÈVRE")
    button(page, "Comparer aux présences").click()
    expect(page.get_by_role("cell", name="LEFÈVRE JEAN")).to_be_visible()
    button(page, "Vérifier la lecture").click()
    expect(menu).to_have_text("DOS (cp850)")
