"""The life of one installation, in order. packaging/windows/check.py runs it; the everyday suite does not."""

import os
import shutil
import tempfile
import zipfile
from pathlib import Path

import pdfplumber
import pytest
from playwright.sync_api import expect, sync_playwright

from reglesdor import Results, Session, Store, load_attendance, load_results
from reglesdor.content.formats.archive import write_archive
from reglesdor.people import records
from reglesdor.people.person import Person
from reglesdor.printing import kit as printing
from reglesdor.sharing.layout import prepare
from reglesdor.store import Setting
from tests.browser.conftest import SCREEN, faults_of
from tests.browser.games import scores
from tests.browser.harness import button, launch_browser, note_any_answer, open_projector, press, ready
from tests.packaging.firefox import NEXT_STEPS, Firefox
from tests.packaging.machines import UNINSTALL_KEY, machine, wait_until
from tests.released.test_stored_data import FILES, assert_whole, restore_data_folder
from tests.support import make_pack

INSTALLER, PORTABLE = Path(os.environ["REGLESDOR_INSTALLER"]), Path(os.environ["REGLESDOR_PORTABLE"])
LAUNCHER, PROGRAM = "Lancer le jeu.exe", "reglesdor-programme"
SHARED, NAMES = "Sécurité/Règles d'or", "Présences à Łódź"
PACK, PACK_FILE = make_pack(2), "Règles du dépôt.reglesdor"


@pytest.fixture(scope="module")
def windows():
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        machine(Path(scratch).resolve()) as started,
    ):
        shutil.copy(INSTALLER, started.root)
        yield started


@pytest.fixture(scope="module")
def home(windows):
    return windows.root / "Hélène Dupré" / "Règles d’or"


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        profile = launch_browser(playwright).new_context(**SCREEN)
        faults = faults_of(profile)
        profile.set_default_timeout(90_000)
        yield profile.new_page()
        assert faults == []


def install(windows, folder, *options):
    # NSIS wants /D last and unquoted, even with spaces.
    return windows.run(
        windows.root / INSTALLER.name, "/S", *options, *f"/D={windows.spell(folder)}".split(" ")
    )


def address(data):
    port, token = ((data / name).read_text(encoding="ascii") for name in ("server.port", "access.key"))
    return f"http://127.0.0.1:{int(port)}/?token={token}"


def servers(windows, folder):
    return [process.pid for process in windows.processes(folder) if "--serve" in process.info["cmdline"]]


def download(page, name, folder):
    with page.expect_download() as started:
        button(page, name, exact=True).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def assert_no_error_logged(data):
    for log in data.glob("*.log"):
        assert "Traceback" not in (text := log.read_text(encoding="utf-8", errors="replace")), text


def test_a_missing_pack_is_refused_before_anything_is_written(windows, home):
    assert install(windows, home, "/PACK=absent.reglesdor") == 3
    assert not home.exists()


def test_it_installs_silently(windows, home):
    (windows.root / PACK_FILE).write_bytes(write_archive(PACK))
    windows.env["OneDrive"] = windows.spell(windows.root)
    for name in (SHARED, NAMES):
        (windows.root / name).mkdir(parents=True)
    prepare(windows.root / SHARED)
    folders = (
        "/SHARED=%OneDrive%\\" + SHARED.replace("/", "\\"),
        f"/NAMES={windows.spell(windows.root / NAMES)}",
    )
    assert install(windows, home, *folders, f"/PACK={PACK_FILE}") == 0
    presets = (home / "Dossiers.ini").read_text(encoding="utf-16").splitlines()[1:]
    assert [line.partition("=")[2] for line in presets] == [option.partition("=")[2] for option in folders]
    assert all(shortcut.exists() for shortcut in windows.shortcuts)
    assert INSTALLER.name.split("-")[1] in windows.output(
        "reg", "query", UNINSTALL_KEY, "/v", "DisplayVersion"
    )
    assert "pandas" in (home / PROGRAM / "LICENCES.txt").read_text(encoding="utf-8")


def test_two_double_clicks_start_one_game_even_where_scripts_are_registered_as_text(windows, home, page):
    with windows.scripts_registered_as_text():
        guess = "import mimetypes; print(mimetypes.guess_type('a.js'))"
        assert "text/plain" in windows.output(home / PROGRAM / "python.exe", "-c", guess)
        clicks = [windows.double_click(shortcut) for shortcut in windows.shortcuts]
        assert [click.wait(200) for click in clicks] == [0, 0]
        wait_until(lambda: not any(LAUNCHER in each.info["cmdline"][0] for each in windows.processes(home)))
        (server,) = servers(windows, home)
        page.goto(address(windows.data))
        ready(page)
    assert windows.run(home / LAUNCHER) == 0
    assert servers(windows, home) == [server]


def test_a_whole_game_with_the_preloaded_pack_and_the_projector_is_exported(windows, page, tmp_path):
    page.get_by_label("Nom de l’équipe 1").fill("Dépôt de Łódź")
    press(page, "Commencer la partie")
    projector = open_projector(page)
    final = None
    for _ in range(500):
        if final is None and page.locator(".rd-podium").count():
            expect(projector.locator(".rd-podium h2")).to_have_text(
                page.locator(".rd-podium h2").text_content()
            )
            final = scores(projector)
        note_any_answer(page)
        press(page, step := next(name for name in NEXT_STEPS if button(page, name).count()))
        if step == "Livrets remis":
            break
    projector.close()
    workbook = download(page, "Exporter (Excel)", tmp_path)
    for label in ("Groupe suivant", "Parties", "Autre format d’export"):
        press(page, label)
    for results in map(load_results, (workbook, download(page, "Tout en CSV", tmp_path))):
        assert "Dépôt de Łódź" in list(results.teams["team"])
        assert list(results.teams["points"]) == final


def test_it_prints_the_kit(windows, page, tmp_path):
    page.goto(f"{address(windows.data)}&tab=printing")
    with zipfile.ZipFile(download(ready(page), "Télécharger tout le kit", tmp_path)) as kit:
        assert kit.namelist() == [document.file_name for document in printing.documents().values()]
        for name in kit.namelist():
            with pdfplumber.open(kit.extract(name, tmp_path)) as document:
                assert document.pages[0].chars


def test_it_wrote_nothing_in_its_own_folder_nor_in_jupyters(windows, home):
    """So that IT can install it under Program Files, and the roaming profile can be out of reach."""
    installed = max(path.stat().st_mtime for path in windows.shortcuts)  # the installer's last files
    assert [path for path in home.rglob("*") if path.is_file() and path.stat().st_mtime > installed] == []
    assert not (windows.data.parents[1] / "Roaming/jupyter").exists()


def test_an_upgrade_that_cannot_be_written_leaves_the_game_running(windows, home, page):
    (obstacle := home / "reglesdor-nouveau").touch()
    assert install(windows, home) == 4
    obstacle.unlink(missing_ok=True)
    page.reload()
    ready(page)


def test_quitting_leaves_no_process(windows, home, page):
    assert len(windows.processes(home)) >= 2  # the server and a kernel
    press(page, "Quitter le jeu")
    button(page, "Oui, quitter").click()
    wait_until(lambda: not windows.processes(home))
    page.goto("about:blank")
    assert_no_error_logged(windows.data)
    with Store(windows.data, read_only=True) as store:
        assert Session.open(store, *store.session_ids()).game.pack == PACK


def test_the_game_is_in_the_preset_folder_and_later_names_go_to_the_other(windows, home):
    with Store(windows.data) as store:
        assert store.setting(Setting.SHARED_FOLDER) is None
        (game,) = store.session_ids()
        assert list(load_results(windows.root / SHARED).sessions["session_id"]) == [game]
        teams = [[Person("Ali Benali")], *([] for _team in store.record(game).teams[1:])]
        records.set_participants(store, game, teams)
    assert windows.run(home / LAUNCHER) == 0
    assert windows.run(home / PROGRAM / "python.exe", "-m", "reglesdor.server.desktop", "--quit") == 0
    wait_until(lambda: any((windows.root / NAMES).rglob("*.xlsx")))  # no page was opened: sent on quitting
    wait_until(lambda: not windows.processes(home))
    assert list(load_attendance(windows.root / NAMES)["name"]) == ["Ali Benali"]
    assert windows.script(home, "sync") == 0


def test_installing_over_a_running_game_keeps_the_first_releases_data(windows, home, page, tmp_path):
    shutil.rmtree(windows.data)
    restore_data_folder(windows.data)
    (stale := home / PROGRAM / "stale.txt").touch()
    assert windows.run(home / LAUNCHER) == 0
    page.goto(address(windows.data))
    ready(page)
    before = windows.processes(home)
    stuck = windows.spawn(home / PROGRAM / "pythonw.exe", "-c", "import time; time.sleep(900)")
    shutil.copytree(home / PROGRAM, other := windows.root / "autre", ignore=shutil.ignore_patterns("site-*"))
    bystander = windows.spawn(other / "pythonw.exe", "-c", "import time; time.sleep(900)")

    assert windows.run(windows.root / INSTALLER.name, "/S") == 0  # it finds the folder by itself
    assert before and not windows.processes(home)
    assert stuck.poll() is not None and bystander.poll() is None
    bystander.kill()
    assert not stale.exists()
    assert [path.name for path in home.glob("reglesdor-*")] == [PROGRAM]
    assert (home / "Contenus fournis" / PACK_FILE).exists()

    page.goto("about:blank")
    assert windows.run(home / LAUNCHER) == 0
    page.goto(address(windows.data))
    ready(page)
    export = windows.root / "après.zip"
    assert windows.script(home, "export", export) == 0
    assert_whole(load_results(export))
    assert windows.script(home, "check", "absent.reglesdor") == 1
    saved = windows.root / "clé é.reglesdor-sauvegarde"
    assert windows.script(home, "backup", saved) == windows.script(home, "restore", saved, "--take-over") == 0
    for name in ("packs/pack.reglesdor", "packs/unfinished-pack.draft", "boards/board.toml"):
        assert (windows.data / name).read_bytes() == (FILES / Path(name).name).read_bytes()


def test_uninstalling_ends_the_game_and_removes_only_its_own_files(windows, home, page):
    (home / "mes notes.txt").touch()
    assert windows.run(home / "Désinstaller le jeu.exe", "/S") == 0  # it goes on from a copy of itself
    wait_until(lambda: windows.run("reg", "query", UNINSTALL_KEY) != 0, 180)
    page.goto("about:blank")
    assert not windows.processes(home)
    assert {path.name for path in home.iterdir()} == {"mes notes.txt", "Contenus fournis", "Dossiers.ini"}
    assert not any(shortcut.exists() for shortcut in windows.shortcuts)
    with Store(windows.data) as store:
        assert_whole(Results.from_store(store))
    shutil.rmtree(windows.data)


def test_the_portable_form_plays_a_whole_game_in_firefox_and_keeps_its_data_beside_it(windows, tmp_path):
    shutil.unpack_archive(PORTABLE, stick := windows.root / "Clé USB")
    assert windows.run(stick / LAUNCHER) == 0
    firefox = Firefox(tmp_path)
    with firefox.driver:
        firefox.open(address(stick / "Données"))
        podium = firefox.play()
        firefox.press("Exporter (Excel)")
        wait_until(lambda: any(map(zipfile.is_zipfile, tmp_path.glob("*.xlsx"))))
        for name in ("Groupe suivant", "Quitter le jeu", "Oui, quitter"):
            firefox.settle()
            firefox.press(name)
        wait_until(lambda: not windows.processes(stick))
    with Store(stick / "Données") as store:
        game = Session.open(store, *store.session_ids()).game
    teams = load_results(*tmp_path.glob("*.xlsx")).teams
    assert list(teams["points"]) == list(game.scores)
    assert teams["team"].iloc[game.outcome.winners[0]] in podium
    export = windows.root / "clé.zip"
    assert windows.script(stick, "export", export) == 0
    assert list(load_results(export).teams["points"]) == list(game.scores)
    assert_no_error_logged(stick / "Données")
    assert not windows.data.exists()
