"""A data folder that fails says what to do, and nothing in it is overwritten."""

import os
import shutil

import psutil
import pytest
from playwright.sync_api import expect

from reglesdor import Store
from reglesdor.paths import data_folder
from tests.browser.games import on_screen, on_screen_now, scores
from tests.browser.harness import REGLESDOR, Server, button, press, ready
from tests.support import started


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs a file size limit on another process")
def test_a_full_disk_refuses_the_action_which_works_once_there_is_room(visit, server, store):
    on_screen(store).roll(1)
    page = visit()
    expect(page.get_by_alt_text("Plateau de jeu")).to_be_visible()
    (kernel,) = server.kernels()
    kernel.rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))
    press(page, "Bonne réponse")
    expect(page.locator(".rd-failed")).to_contain_text("Libérez de la place")
    assert scores(page) == [0, 0]
    kernel.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    press(page, "Bonne réponse")
    assert scores(page) == list(on_screen_now(store).game.scores) == [5, 0]


@pytest.mark.skipif(os.name == "nt", reason="a folder's mode bits mean nothing on Windows")
def test_a_read_only_folder_says_what_to_do(context):
    as_root = os.geteuid() == 0
    if as_root and not shutil.which("setpriv"):
        pytest.skip("root ignores permissions, and setpriv is not there to change that")
    data_folder().mkdir(mode=0o555)
    prefix = ["setpriv", "--bounding-set=-dac_override"] if as_root else []
    with Server(data_folder(), command=[*prefix, *REGLESDOR]) as server:
        page = context.new_page()
        page.goto(server.url)
        expect(ready(page).locator(".rd-stopped")).to_contain_text("Retirez sa protection en écriture")
        data_folder().chmod(0o755)
        press(page, "Réessayer")
        expect(button(page, "Commencer la partie")).to_be_visible()


@pytest.mark.parametrize(("offset", "advice"), [(0, "est endommagé"), (60, "Mettez le jeu à jour")])
def test_a_damaged_or_newer_database_is_explained_and_left_alone(visit, offset, advice):
    with Store() as store:
        started(store)
    with store.database.path.open("r+b") as file:
        file.seek(offset)  # the magic string, or the format version
        file.write(b"\0\0\0\x63")
    before = store.database.path.read_bytes()
    expect(visit().locator(".rd-stopped")).to_contain_text(advice)
    assert store.database.path.read_bytes() == before


def test_one_bad_game_does_not_hide_the_others(visit, store):
    started(store, ["Sains", "Saufs"])
    bad = on_screen(store)
    store.database.execute("UPDATE events SET data = '{' WHERE session = ?", (bad.id,))
    page = visit()
    press(page, "Plus tard")  # a repair is offered first
    expect(page.locator(".rd-problem:visible")).to_contain_text("est illisible")
    press(page, "Parties")
    expect(page.locator(".rd-games")).to_contain_text("Sains")
    expect(page.locator(".rd-games .rd-problem")).to_contain_text(bad.record.when)
