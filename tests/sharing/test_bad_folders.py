"""A folder that is away, hangs, is read-only or half-synced, and what comes from it."""

import errno
import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pytest

from reglesdor import jobs
from reglesdor.content.editions import Editions
from reglesdor.server.launch import finish_up
from reglesdor.sharing import folders, layout, receive, send, site_list
from reglesdor.sharing.site_list import Site
from reglesdor.store import Setting
from tests.sharing.laptops import files_in
from tests.support import make_pack


def publish(company):
    office = company.laptop()
    pack = Editions(office.folder).publish(make_pack(2), date(2026, 3, 1))
    assert office.status().editions_waiting == 1
    office.sync()
    assert office.status().editions_waiting == 0
    return pack, *files_in(company.shared / layout.EDITIONS)


def test_an_absent_folder_is_not_created_and_everything_waits_for_it(company):
    laptop = company.laptop()
    game = laptop.play()
    shutil.rmtree(company.shared), company.names.rmdir()
    assert not laptop.sync()
    assert not company.shared.exists() and not company.names.exists()
    (why,) = laptop.status().problems
    assert "introuvable" in why and laptop.status().waiting == laptop.status("names").waiting == 1
    company.shared.mkdir(), company.names.mkdir()  # a mount point, or somebody else's stick
    assert not laptop.sync() and not any(company.shared.iterdir())
    assert layout.MARKER in laptop.status().problems[0]
    layout.prepare(company.shared)
    assert laptop.sync() and company.ids() == {game.id} and not laptop.status().problems


def test_a_read_only_folder_keeps_its_files_and_still_gives_its_editions(company, monkeypatch):
    pack, _file = publish(company)
    laptop, opened = company.laptop(), Path.open
    laptop.play(), laptop.sync(), shutil.rmtree(laptop.folder / "editions")
    before, second = company.files(), laptop.play()

    def refuse(path, mode="r", *more, **options):
        if "w" in mode and path.is_relative_to(company.shared):
            raise PermissionError(errno.EACCES, "Permission denied")
        return opened(path, mode, *more, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        assert not laptop.sync()
    assert company.files() == before and Editions(laptop.folder).all() == [pack]
    assert (laptop.status().sent, laptop.status().waiting) == (1, 1)
    assert "lecture seule" in laptop.status().problems[0]
    assert laptop.sync() and second.id in company.ids()


def test_a_write_that_hangs_holds_up_neither_a_game_nor_the_other_folder(company, monkeypatch):
    laptop, write, released = company.laptop(), send.write_file, threading.Event()
    first = laptop.play()

    def hang(path, data):
        if path.is_relative_to(company.shared):
            released.wait()
        write(path, data)

    monkeypatch.setattr(send, "write_file", hang)
    try:
        with monkeypatch.context() as patch:
            patch.setattr(jobs, "DEADLINE_SECONDS", 0.5)
            while not laptop.status("names").sent:
                assert not laptop.sync()
        assert "ne répond pas" in laptop.status().problems[0] and laptop.status().waiting == 1
        second = laptop.play()
    finally:
        released.set()
    assert laptop.sync()
    assert company.ids() == {first.id, second.id} and len(company.files()) == 1


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_files_that_would_never_finish_opening_are_not_opened(company):
    laptop = company.laptop()
    game = laptop.play()
    laptop.sync()
    (own,) = company.files()
    own.unlink()
    for path in (own, company.shared / layout.EDITIONS / "bloquée.reglesdor"):
        os.mkfifo(path)
    assert laptop.sync() and company.ids() == {game.id}


def test_two_windows_write_one_file(company):
    laptop = company.laptop()
    laptop.play()
    with ThreadPoolExecutor() as windows:
        assert all(each.result() for each in [windows.submit(laptop.sync) for _window in range(3)])
    assert len(company.files()) == len(files_in(company.names)) == 1


def test_an_edition_is_received_once_it_is_whole_and_then_never_read_again(company, monkeypatch):
    pack, file = publish(company)
    laptop, data = company.laptop(), file.read_bytes()
    file.write_bytes(data[:200])
    assert not laptop.sync() and file.name in laptop.status().problems[0]
    file.write_bytes(data)
    file.with_stem(f"{file.stem} (conflicted copy)").write_bytes(data)
    assert laptop.sync() and Editions(laptop.folder).all() == [pack]
    monkeypatch.delattr(receive, "read_file")
    assert laptop.sync()


def test_an_edition_that_was_damaged_on_the_laptop_is_received_again(company):
    pack, _file = publish(company)
    laptop = company.laptop()
    laptop.sync()
    (held,) = Editions(laptop.folder).paths()
    held.write_bytes(bytes(100))
    assert laptop.sync() and Editions(laptop.folder).all() == [pack]


def test_an_edition_published_while_the_folder_is_away_waits_for_it(company):
    office = company.laptop()
    Editions(office.folder).publish(make_pack(2), date(2026, 3, 1))
    (company.shared / layout.MARKER).unlink()
    assert not office.sync() and office.status().editions_waiting == 1


def test_the_list_of_sites_outlives_a_half_synced_file_and_an_absent_folder(company):
    laptop, file, sites = company.laptop(), company.shared / "sites.xlsx", [Site("Sète", 40), Site("Lyon")]
    file.write_bytes(data := site_list.site_list_bytes(sites, ".xlsx"))
    assert laptop.sync() and site_list.kept(laptop.folder) == sites
    file.write_bytes(data[:300])
    assert not laptop.sync() and "sites.xlsx" in laptop.status().problems[0]
    shutil.rmtree(company.shared)
    assert not laptop.sync() and site_list.kept(laptop.folder) == sites


def test_the_list_of_sites_goes_only_once_it_has_been_missing_for_a_day(company, monkeypatch):
    laptop, file, sites = company.laptop(), company.shared / "sites.csv", [Site("Sète", 40)]
    start = time.time()
    for hours, there, offered in [(0, 1, 1), (1, 0, 1), (2, 1, 1), (30, 0, 1), (31, 0, 1), (55, 0, 0)]:
        monkeypatch.setattr(time, "time", lambda hours=hours: start + 3600 * hours)
        file.write_bytes(site_list.site_list_bytes(sites, ".csv")) if there else file.unlink(missing_ok=True)
        assert laptop.sync() and site_list.kept(laptop.folder) == sites * offered


def test_an_old_file_that_cannot_be_read_holds_up_no_new_game(company, monkeypatch):
    laptop, open_file = company.laptop(), Path.open
    games = [laptop.play(3)]
    laptop.sync()
    (old,) = company.files()
    os.utime(old, (1e9, 1e9))

    def fail(path, *given, **options):
        if path == old:
            raise OSError(errno.EIO, "Le fournisseur de fichiers cloud n’est pas en cours d’exécution")
        return open_file(path, *given, **options)

    monkeypatch.setattr(Path, "open", fail)
    games.append(laptop.play(4))
    assert laptop.sync() and company.ids() == {game.id for game in games} and not old.exists()


def test_another_folder_gets_everything(company, tmp_path):
    laptop = company.laptop()
    game = laptop.play()
    laptop.sync()
    company.shared = tmp_path / "nouveau"
    company.shared.mkdir(), layout.prepare(company.shared), company.connect(laptop.store)
    assert (laptop.status().sent, laptop.status().waiting, laptop.status().tried) == (0, 1, None)
    assert laptop.sync() and company.ids() == {game.id}


def test_quitting_sends_what_waits_and_otherwise_starts_nothing(company, tmp_path):
    laptop = company.laptop()
    game = laptop.play()
    assert finish_up(laptop.folder).wait() == 0 and company.ids() == {game.id}
    assert finish_up(laptop.folder) is None and finish_up(tmp_path / "jamais joué") is None


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_the_installers_preset_gives_way_to_the_users_choice(store, tmp_path, monkeypatch, encoding):
    assert folders.shared_folder(store) is None
    preset = tmp_path / "Dossiers.ini"
    monkeypatch.setenv(folders.PRESET_VARIABLE, str(preset))
    assert folders.shared_folder(store) is None
    monkeypatch.setenv("OneDrive", str(tmp_path / "OneDrive - Société"))
    text = '[dossiers]\r\n; noms=ancien\r\nPartage = "%OneDrive%/Sécurité à 100%"\r\nnoms=Présences\r\n'
    preset.write_bytes(text.encode(encoding))
    assert folders.shared_folder(store) == tmp_path / "OneDrive - Société" / "Sécurité à 100%"
    assert folders.names_folder(store) == tmp_path / "Présences"
    monkeypatch.delenv("OneDrive")
    assert folders.shared_folder(store) == Path("%OneDrive%/Sécurité à 100%")
    store.set_setting(Setting.SHARED_FOLDER, str(tmp_path)), store.set_setting(Setting.NAMES_FOLDER, "")
    assert (folders.shared_folder(store), folders.names_folder(store)) == (tmp_path, None)
