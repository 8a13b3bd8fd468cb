from datetime import date

import pdfplumber

from reglesdor.content.editions import Editions
from tests.browser.harness import button
from tests.support import make_pack


def test_head_office_gives_the_address_that_the_poster_carries(visit):
    Editions().publish(make_pack(), date(2026, 3, 2))
    page = visit(tab="printing")
    page.get_by_label("Adresse du rappel").fill("https://intra.example/revision")
    button(page, "Enregistrer l’adresse").click()
    page.get_by_text("portent maintenant le code QR").wait_for()
    with page.expect_download() as poster:
        button(page, "Affiche A3").click()
    with pdfplumber.open(poster.value.path()) as document:
        assert "https://intra.example/revision" in document.pages[0].extract_text()
