"""Backups, repair and the question about the clock, with no browser."""

import pytest

from reglesdor.backup import automatic, bundle
from reglesdor.people import retention
from reglesdor.store import Store
from reglesdor.ui import background
from reglesdor.ui.play.showing import Showing
from tests.backup.games import finished, named
from tests.support import FakeClock, started


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    monkeypatch.setattr(background, "QUIET_SECONDS", 0)


def finish_job(screen):
    screen.wait()
    task, future = screen.jobs.pop()
    future.set_result(task())
    screen.wait()


def test_a_backup_is_made_once_and_not_during_play(dashboard, store):
    Showing(started(store, clock=FakeClock(9e9)).id).write(store)
    playing = dashboard(tab="history")
    playing.wait()
    assert not any(task.func is automatic.check_and_back_up for task, _future in playing.jobs)
    Showing().write(store)
    finish_job(dashboard(tab="history"))
    again = dashboard(tab="history")
    again.wait()
    assert again.jobs == [] and "Dernière sauvegarde automatique" in again.text


def test_damage_found_in_the_background_is_repaired_in_one_click(dashboard, store):
    finished(store)
    automatic.check_and_back_up(store.folder)
    store.database.write("UPDATE events SET number = 99 WHERE kind = 'stopped'")
    screen = dashboard(tab="history")
    finish_job(screen)
    finish_job(screen)
    assert "sauvegarde automatique du" in screen.text
    screen.press("Réparer")
    finish_job(screen)
    assert "1 partie est disponible" in screen.text
    screen.press("Continuer")
    assert "Bleus" in screen.text and "illisible" not in screen.text


def test_a_restore_says_what_it_added_and_lists_it(dashboard, tmp_path):
    with Store(tmp_path / "autre") as other:
        finished(other, site="Sète")
    screen = dashboard(tab="history")
    picker = next(each for each in screen.widgets() if "rd-upload" in each._dom_classes)
    picker._handle_custom_msg({"names": ["x"], "problem": ""}, [memoryview(bundle.save(other.folder))])
    assert "remplace-t-il" in screen.text
    screen.press("Non, l’autre reste en service"), finish_job(screen)
    assert "<li>1 partie</li>" in screen.text and "Sète" in screen.text


@pytest.mark.parametrize(("answer", "kept"), [("Ne rien effacer", True), ("La date est juste", False)])
def test_an_unlikely_date_is_asked_about_before_any_purge(dashboard, store, answer, kept):
    retention.set_months(store, 12)
    session = finished(store, clock=FakeClock(946_800_000))
    screen = dashboard(tab="history")
    assert named(store, session)
    screen.press(answer)
    assert bool(named(store, session)) == kept and "Bleus" in dashboard(tab="history").text
