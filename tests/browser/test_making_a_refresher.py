import zipfile

from playwright.sync_api import expect

from reglesdor import load_pack
from tests.browser.harness import button, press


def test_the_ticked_rules_download_as_a_page_or_as_a_package(visit):
    rules = load_pack().rules
    page = visit(tab="refresher")
    press(page, "Télécharger la page")
    expect(page.get_by_text("Cochez au moins une règle à revoir.")).to_be_visible()
    for number in (1, 4):
        page.locator(".rd-theme-ticks input").nth(number - 1).check()
    with page.expect_download() as single:
        press(page, "Télécharger la page")
    with page.expect_download() as package:
        button(page, "Télécharger le module SCORM").click()
    assert single.value.suggested_filename == "rappel-regles-1-4.html"
    with zipfile.ZipFile(package.value.path()) as archive:
        assert "Règles 1, 4" in archive.read("imsmanifest.xml").decode()
    page.set_content(single.value.path().read_text(encoding="utf-8"))
    shown = " ".join(page.locator("body").text_content().split())
    assert [rule.number for rule in rules if rule.title.replace("'", "’") in shown] == [1, 4]
