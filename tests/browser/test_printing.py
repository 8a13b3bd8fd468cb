import io
import zipfile
from dataclasses import replace

import pdfplumber

from reglesdor.content.library import Library
from reglesdor.printing import kit as printing
from tests.browser.harness import button
from tests.support import make_board, make_pack


def test_the_chosen_pack_and_board_download_alone_or_as_a_kit(visit):
    Library().save_pack(replace(make_pack(2, 4), title="Règles de Łódź"))
    Library().save_board(make_board("?12xz" * 2))
    page = visit(tab="printing")
    page.get_by_label("Contenu", exact=True).select_option(label="Règles de Łódź")
    page.get_by_label("Plateau", exact=True).select_option(label="Essai")
    with page.expect_download() as board:
        button(page, "Plateau A3").click()
    (sheet,) = pdfplumber.open(board.value.path()).pages
    assert board.value.suggested_filename == "plateau-A3.pdf"
    assert {"Essai", "Łódź"} <= set(sheet.extract_text().split())
    page.get_by_label("Ajouter les 2 cartes de réserve").check()
    with page.expect_download() as everything:
        button(page, "Télécharger tout le kit").click()
    with zipfile.ZipFile(everything.value.path()) as kit:
        assert kit.namelist() == [document.file_name for document in printing.documents().values()]
        cards = pdfplumber.open(io.BytesIO(kit.read("cartes.pdf"))).pages
    assert "Carte 2.4" in cards[2].extract_text()
