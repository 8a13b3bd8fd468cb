import os

import pytest
from playwright.sync_api import expect

from reglesdor.sharing import layout
from tests.browser.games import on_screen
from tests.browser.harness import press, ready
from tests.packaging.machines import wait_until
from tests.sharing import laptops

company = laptops.company


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_game_is_played_while_the_folder_hangs_and_is_sent_afterwards(visit, store, company):
    company.connect(store)
    os.mkfifo(pipe := company.shared / f"{layout.SITE_LIST}.csv")
    page = visit(tab="history")
    with pipe.open("wb"):  # returns once the job has opened it, and keeps the job waiting for its bytes
        expect(page.get_by_role("button", name="Copie en cours")).to_be_disabled()
        game = on_screen(store)
        page.reload()
        press(ready(page), "Lancer le dé")
        game.refresh()
        assert game.game.moves
        pipe.unlink()
    game.stop()
    wait_until(company.files)
    assert company.ids() == {game.id}
