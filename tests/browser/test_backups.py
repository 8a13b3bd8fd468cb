"""« Restaurer », with a backup that travels to the kernel in pieces."""

from random import Random

from playwright.sync_api import expect

from reglesdor import Store
from reglesdor.backup import bundle
from tests.browser.harness import button, press
from tests.support import started


def test_a_large_backup_says_that_it_is_being_read_and_arrives_whole(visit, store, tmp_path):
    with Store(tmp_path / "ancien") as old:
        game = started(old)
    film = Random(1).randbytes(41_000_000)  # which no zip makes smaller
    (old.folder / "film.bin").write_bytes(film)
    (backup := tmp_path / f"ancien{bundle.SUFFIX}").write_bytes(bundle.save(old.folder))
    page = visit(tab="history")
    page.locator("input[type=file]").set_input_files(backup)
    expect(button(page, "Lecture…")).to_be_disabled()
    press(page, "Non, l’autre reste en service")
    expect(page.locator(".rd-restored")).to_contain_text("1 autre fichier")
    expect(button(page, "Restaurer", exact=True)).to_be_enabled()
    assert store.record(game.id).teams == game.teams
    assert (store.folder / "film.bin").read_bytes() == film
