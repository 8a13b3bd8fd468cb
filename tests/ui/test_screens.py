"""Every tab and its jobs, with no browser and no other process."""

from pathlib import Path

import pytest

from reglesdor import UserError
from reglesdor.ui import screens
from reglesdor.ui.play.showing import Showing
from reglesdor.ui.screens.tabs import SCREENS
from tests.support import started


def test_every_screen_has_a_tab():
    paths = Path(screens.__file__).parent.glob("*.py")
    assert {path.stem for path in paths if "\ndef build(" in path.read_text(encoding="utf-8")} == set(SCREENS)


@pytest.mark.parametrize("tab", SCREENS)
def test_a_tab_opens_and_its_jobs_end_with_it(dashboard, store, tab):
    started(store).roll(1)
    screen = dashboard(tab=tab)
    assert screen.app.window.recall("tab") == ("" if tab == "setup" else tab)
    screen.press("Plus")
    screen.press("Règle du jeu")
    assert all(future.cancelled() for _task, future in screen.jobs)
    assert (screen.said, screen.app.window.shell.busy) == ([], "")


def test_leaving_during_an_import_says_that_nothing_was_imported(dashboard):
    screen = dashboard(tab="packs")
    picker = next(each for each in screen.widgets() if "rd-upload" in each._dom_classes)
    picker._handle_custom_msg({"names": ["quiz.csv"], "problem": ""}, [memoryview(b"?")])
    screen.press("Jouer")
    assert screen.jobs[0][1].cancelled()
    assert screen.said[0].startswith("quiz.csv n’a pas été importé")


def test_an_export_arrives_even_if_its_screen_was_left(dashboard, store):
    started(store).roll(1)
    screen = dashboard(tab="history")
    screen.press("Tout en CSV")
    screen.press("Jouer")
    ((task, future),) = screen.jobs
    future.set_result(task())
    screen.wait()
    assert screen.said[0].endswith(".zip est dans vos téléchargements.")


def test_a_report_that_failed_says_so_and_can_be_tried_again(dashboard):
    screen = dashboard(tab="results")
    screen.press("Afficher le rapport")
    screen.jobs[0][1].set_exception(UserError("Disque absent."))
    screen.wait()
    assert "Disque absent." in screen.text and "Analyse des séances" not in screen.text
    screen.press("Réessayer")
    assert len(screen.jobs) == 2


def test_a_closed_dashboard_stops_polling(dashboard):
    screen, looks = dashboard(view="projector"), []
    screen.app.window.store.outside_version = lambda: looks.append(1) or 0
    screen.wait(0.1)
    screen.app.widget.close()
    before = len(looks)
    screen.wait(0.2)
    assert len(looks) == before > 0


def test_every_team_answers_until_the_box_is_unticked_which_is_remembered(dashboard, store):
    def box(screen):
        return next(each for each in screen.widgets() if "Toutes les" in getattr(each, "description", ""))

    for offered, chosen in ((True, True), (True, False), (False, False)):
        screen = dashboard(tab="setup")
        assert box(screen).value == offered
        box(screen).value = chosen
        screen.press("Commencer la partie")
        assert store.record(Showing.read(store).session).setup.everyone_answers == chosen
        Showing().write(store)
