"""Starting the server, and who may talk to it."""

import os
import shutil
import socket
import sys
import time
from http.client import HTTPConnection

import psutil
import pytest
from playwright.sync_api import expect

from reglesdor.paths import data_folder
from tests.browser.harness import CHECKOUT, VOILA, Server, button, press, ready


def starts_a_game(context, server):
    page = context.new_page()
    page.goto(server.url)
    press(ready(page), "Commencer la partie")
    press(page, "Lancer le dé")
    expect(page.locator(".rd-status")).to_contain_text("Le plus fort commence !")
    expect(page.get_by_alt_text("Plateau de jeu")).to_be_visible()
    assert "token" not in page.url
    return page


def test_plain_voila_serves_the_same_game_from_the_checkout(context):
    with Server(data_folder(), "notebooks/session.ipynb", command=VOILA, cwd=CHECKOUT) as server:
        assert "token=" in server.url
        starts_a_game(context, server)


def test_the_installed_wheel_serves_the_same_game(context, tmp_path):
    command = os.environ.get("REGLESDOR_INSTALLED")
    if not command:
        pytest.skip(".ci/run builds and installs the wheel, and names its command in REGLESDOR_INSTALLED")
    with Server(data_folder(), command=[command], cwd=tmp_path) as server:
        page = starts_a_game(context, server)
        press(page, "Arrêter")
        press(page, "Oui, arrêter")
        with page.expect_download():
            press(page, "Exporter")
        assert str(CHECKOUT) not in server.kernels()[0].cwd()


def test_it_listens_on_loopback_only_behind_a_token(server, context):
    listening = [
        each.laddr.ip for each in server.process.net_connections() if each.status == psutil.CONN_LISTEN
    ]
    assert listening == ["127.0.0.1"]
    page = context.new_page()
    for query in ("", "?token=wrong"):
        assert page.goto(f"http://127.0.0.1:{server.port}/{query}").status == 403
        expect(page.get_by_role("main")).to_contain_text("lancez-le par son raccourci")
    assert server.kernels() == []

    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", server.url.split(str(server.port), 1)[1], headers={"Host": "depot.example"})
    assert connection.getresponse().status == 403
    connection.close()

    page.goto(server.url)
    assert ready(page).goto(f"http://127.0.0.1:{server.port}/voila/files/analysis.ipynb").status == 403


def test_a_launch_or_a_reload_renews_a_login_cookie_that_is_about_to_expire(visit, context):
    def login_cookie():
        return next(each for each in context.cookies() if each["name"].startswith("username"))

    page = visit()
    for come_back in (lambda: visit(page), page.reload):
        context.add_cookies([login_cookie() | {"expires": time.time() + 600}])
        come_back()
        ready(page)
        assert login_cookie()["expires"] > time.time() + 29 * 86_400


def test_it_neither_reads_nor_writes_jupyters_folders_in_the_users_profile(context, tmp_path):
    theirs = tmp_path / "profil" / "jupyter"
    (theirs / "labconfig").mkdir(parents=True)
    (theirs / "labconfig" / "page_config.json").write_text("unreadable", encoding="utf-8")
    before = set(theirs.rglob("*"))
    env = dict.fromkeys(("JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR"), str(theirs))
    with Server(data_folder(), env=env, cwd=CHECKOUT) as server:
        starts_a_game(context, server)
    assert set(theirs.rglob("*")) == before
    assert not (data_folder() / "jupyter").exists()


def test_it_opens_pages_and_quits_after_the_temporary_folder_is_cleaned(context, tmp_path):
    def clean():
        (folder,) = temporary.glob("voila_*")
        shutil.rmtree(folder)

    (temporary := tmp_path / "Temp").mkdir()
    with Server(data_folder(), env={"TMPDIR": str(temporary)}, cwd=CHECKOUT) as server:
        clean()
        page = context.new_page()
        page.goto(server.url)
        press(ready(page), "Quitter le jeu")
        kernels = server.kernels()
        clean()
        button(page, "Oui, quitter").click()
        assert server.process.wait(20) == 0
        assert len(kernels) == 1 and psutil.wait_procs(kernels, 10)[1] == []


def test_a_taken_port_gives_a_page_on_another(context):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        with Server(data_folder(), port=port) as server:
            assert f":{port}/" not in server.url
            starts_a_game(context, server)


def test_a_second_launch_points_to_the_first(server, context):
    with Server(data_folder(), "--lang", "en", port=server.port) as second:
        assert second.process.wait() == 0
        assert second.url == f"{server.url}&lang=en"
        page = context.new_page()
        page.goto(second.url)
        expect(button(ready(page), "Start the game")).to_be_visible()


@pytest.mark.skipif(os.name == "nt", reason="runs the macOS launcher, a shell script")
def test_the_shortcut_starts_the_game_on_the_same_data(context, store, tmp_path):
    from reglesdor.server import shortcut

    script = shortcut.create(tmp_path / "Bureau d’été", "darwin")
    assert sys.executable in script.read_text(encoding="utf-8")
    with Server(tmp_path / "ailleurs", command=[str(script)]) as server:
        starts_a_game(context, server)
    assert len(store.session_ids()) == 1


def test_quitting_stops_the_server_and_its_kernels_and_tells_every_window(visit, server):
    stranger = HTTPConnection("127.0.0.1", server.port)
    stranger.request("POST", "/reglesdor/quit")
    assert stranger.getresponse().status == 403
    stranger.close()
    page, room = visit(), visit(view="projector")
    expect(page.locator(".rd-footer")).to_contain_text(str(server.folder))
    with page.expect_download() as download:
        press(page, "Fichier de diagnostic")
    assert "integrity: ok" in download.value.path().read_text(encoding="utf-8")
    kernels = server.kernels()
    press(page, "Quitter le jeu")
    button(page, "Oui, quitter").click()
    for each in (page, room):
        expect(each.get_by_role("main")).to_contain_text("Le jeu est fermé")
    assert server.process.wait(20) == 0
    assert len(kernels) == 2 and psutil.wait_procs(kernels, 10)[1] == []


HASTY_DESKTOP = """
from reglesdor.server import desktop, launch
import sys
desktop.LOOK_SECONDS, desktop.IDLE_LOOKS, launch.DEFAULT_PORT = 0.2, 10, int(sys.argv[1].partition("=")[2])
watch = desktop._stop_when_idle
def announce(voila):
    print(launch.address(voila.port), flush=True)
    def once_connected():  # however slowly the page loads
        connected = any(kernel["connections"] for kernel in voila.kernel_manager.list_kernels())
        watch(voila) if connected else voila.ioloop.call_later(0.1, once_connected)
    once_connected()
desktop._stop_when_idle = announce
desktop.main(["--serve"])
"""


def test_started_from_the_icon_it_outlives_no_page_and_runs_no_start_up_script(context, tmp_path):
    startup = tmp_path / "ipython" / "profile_default" / "startup"
    startup.mkdir(parents=True)
    (startup / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')", encoding="utf-8")
    env = {"IPYTHONDIR": str(tmp_path / "ipython"), "PYTHONSTARTUP": str(startup / "mine.py")}
    page = context.new_page()
    with Server(
        data_folder(), command=[sys.executable, "-c", HASTY_DESKTOP], env=env, cwd=CHECKOUT
    ) as server:
        page.goto(server.url)
        ready(page).wait_for_timeout(3000)
        assert server.process.poll() is None
        page.close()
        assert server.process.wait(30) == 0
    assert not (tmp_path / "ran").exists()
