"""A lone trainer sets the month's theme, and prints its talk."""

from datetime import date

import pdfplumber
from PIL import Image
from playwright.sync_api import expect

from reglesdor import load_pack, themes
from tests.browser.harness import press


def test_a_theme_with_a_photo_is_set_and_printed(visit, store, tmp_path):
    exif = Image.Exif()
    exif[0x010F] = "Téléphone de Paul".encode()
    Image.new("RGB", (1600, 1000), "teal").save(photo := tmp_path / "photo.jpg", exif=exif)
    page = visit(tab="themes")
    page.get_by_role("button", name="Choisir").first.click()
    page.get_by_role("checkbox").nth(1).check()
    page.get_by_role("checkbox").nth(3).check()
    page.locator("textarea").fill("Un bus a reculé <sans> guide.")
    page.locator("input[type=file]").set_input_files(photo)
    expect(page.get_by_alt_text("Photo du récit")).to_be_visible()
    press(page, "Enregistrer")
    expect(page.get_by_text("Avec un récit")).to_be_visible()
    theme = themes.theme_of(store.folder, load_pack(), date.today())
    assert theme.rules == (2, 4)
    assert b"Paul" in photo.read_bytes() and b"Paul" not in theme.story.picture.data

    press(page, "Imprimer")
    with page.expect_download(timeout=60_000) as download:
        press(page, "Quart d’heure sécurité (PDF)")
    with pdfplumber.open(download.value.path()) as pdf:
        assert "Un bus a reculé <sans> guide." in pdf.pages[0].extract_text()
