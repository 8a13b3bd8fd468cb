from pathlib import Path

import psutil
from playwright.sync_api import expect

from reglesdor import Store, load_results
from reglesdor.store import Setting
from tests.browser.harness import button, press
from tests.results.games import short_game


def test_uploads_are_merged_with_local_games_mapped_filtered_and_downloaded(store, visit, server, tmp_path):
    short_game(store, site="St-Denis").results().to_excel(tmp_path / "ici.xlsx")
    with Store(tmp_path / "ailleurs") as other:
        short_game(other, site="saint denis").results().to_excel(tmp_path / "denis.xlsx")
        short_game(other, site="<b>x</b>").results().to_csv(tmp_path)
    (tmp_path / "abîmé.xlsx").write_bytes(b"PK\x03\x04")
    page = visit(tab="results")
    button(page, "Afficher le rapport").click()
    report = page.frame_locator("iframe").locator("header")
    expect(report).to_contain_text("1 partie")

    page.locator("input[type=file]").set_input_files([*tmp_path.glob("*.xlsx"), *tmp_path.glob("*.csv")])
    expect(report).to_contain_text("3 parties")
    expect(page.locator(".rd-problem")).to_contain_text("abîmé.xlsx Fichier endommagé")
    button(page, "Réunir", exact=True).click()
    expect(page.get_by_text("est peut-être")).to_have_count(0)
    press(page, "Réunir des sites")
    expect(button(page, "Séparer")).to_be_visible()
    expect(page.get_by_label("Site", exact=True).locator("option")).to_have_text(
        ["Tous", "<b>x</b>", "St-Denis"]
    )
    page.get_by_label("Site", exact=True).select_option(label="St-Denis")
    expect(report).to_contain_text("2 parties")

    with page.expect_download() as html:
        button(page, "Télécharger le rapport").click()
    assert "sélection : St-Denis" in Path(html.value.path()).read_text(encoding="utf-8")
    with page.expect_download() as workbook:
        button(page, "Télécharger les données").click()
    workbook.value.save_as(tmp_path / "fusion.xlsx")
    assert load_results(tmp_path / "fusion.xlsx").sessions["site"].tolist() == ["St-Denis"] * 2

    page.reload()
    button(page, "Afficher le rapport").click()
    expect(page.get_by_text("3 fichiers ajoutés, 1 fichier refusé")).to_be_visible()
    page.locator(".rd-analysis-files > *", has_text="denis.xlsx").get_by_role("button").click()
    expect(report).to_contain_text("2 parties")
    assert store.setting(Setting.SITE_NAMES) == {"saint denis": "St-Denis"}
    for kernel in server.kernels():
        if hasattr(kernel, "memory_maps"):
            assert [each.path for each in kernel.memory_maps() if "/pandas/" in each.path] == []
    workers = [
        child
        for kernel in server.kernels()
        for child in kernel.children()
        if "reglesdor.jobs" in child.cmdline()
    ]
    press(page, "Jouer", exact=True)
    assert workers and not psutil.wait_procs(workers, 30)[1]


def test_with_no_game_the_screen_says_what_to_do(visit):
    page = visit(tab="results")
    button(page, "Afficher le rapport").click()
    expect(page.get_by_text("Aucune séance à analyser.")).to_be_visible()
    expect(button(page, "Télécharger le rapport")).to_have_count(0)
