"""« Résultats » with a shared folder."""

import re
import threading
import time
from datetime import date
from pathlib import Path

import pytest
from ipywidgets import Dropdown

from reglesdor import Store
from reglesdor.content.editions import Editions, file_name
from reglesdor.results import discovery, screen_jobs, sources
from reglesdor.results.added_files import shelf
from reglesdor.results.report import report_html
from reglesdor.sharing import layout, site_list
from reglesdor.sharing.site_list import Site
from reglesdor.store import Setting
from tests.results.games import short_game
from tests.support import make_pack

SITES = [Site("Dépôt 10", 40), Site("Dépôt 2"), Site("Évry", 12), Site("Sète", 80)]


@pytest.fixture
def shared(store, tmp_path):
    """Head office's list and one edition, and no game yet."""
    (folder := tmp_path / "Règles d’or").mkdir()
    layout.prepare(folder)
    (folder / "sites.csv").write_bytes(site_list.site_list_bytes(SITES, ".csv"))
    office = Editions(tmp_path / "siège")
    name = file_name(office.publish(make_pack(), date(2026, 1, 5)))
    (folder / layout.EDITIONS / name).write_bytes((office.folder / name).read_bytes())
    store.set_setting(Setting.SHARED_FOLDER, str(folder))
    return folder


def deposit(shared, site):
    with Store(shared.parent / site) as other:
        short_game(other, site=site)
    data = screen_jobs.export_bytes(other.folder, None, "csv")
    (shared / layout.RESULTS / f"{site}.zip").write_bytes(data)
    return data


def finish(page):
    task, future = page.jobs[-1]
    future.set_result(view := task())
    page.wait(0.05)
    return view


def opened(dashboard):
    page = dashboard(tab="results")
    page.press("Afficher le rapport")
    return page, finish(page)


def menu(page, label):
    return next(each for each in page.widgets() if isinstance(each, Dropdown) and each.description == label)


def test_a_game_counts_once_wherever_it_is_and_a_new_one_comes_on_request(store, shared, dashboard):
    short_game(store, site="Sète")
    (shared / layout.RESULTS / "ici.zip").write_bytes(screen_jobs.export_bytes(store.folder, None, "csv"))
    shelf(store.folder).add("évry.zip", deposit(shared, "Évry"))
    (shared / layout.RESULTS / "vide.zip").touch()
    page, view = opened(dashboard)
    assert (view.games, view.reading.refused) == (2, set())
    assert "Dossier partagé lu le" in page.text and "<b>resultats/vide.zip</b>" in page.text
    deposit(shared, "Dépôt 2")
    (sites := menu(page, "Site")).value = "Sète"
    assert finish(page).games == 2 and menu(page, "Site") is sites
    page.press("Actualiser")
    assert finish(page).games == 3 and menu(page, "Site").value == "Sète"


def test_a_site_that_never_played_can_be_chosen_even_before_any_game(shared, dashboard):
    page, _view = opened(dashboard)
    assert "<iframe" in page.text
    assert [label for label, _site in menu(page, "Site").options][1:] == [
        f"{site} (aucune séance)" for site in ("Dépôt 10", "Dépôt 2", "Évry", "Sète")
    ]
    menu(page, "Site").value = "Évry"
    assert "sélection : Évry<" in finish(page).html


def test_the_list_and_the_editions_reach_the_report_through_filters_and_renaming(store, shared, monkeypatch):
    deposit(shared, "Cette")
    seen = []
    monkeypatch.setattr("reglesdor.results.report.report_html", lambda chosen, *_a, **_k: seen.append(chosen))
    merged = screen_jobs.overview(screen_jobs.Query(store.folder, shared)).reading
    screen_jobs.overview(screen_jobs.Query(store.folder, shared, merged, {"Cette": "Sète"}, {"site": "Sète"}))
    assert [len(each.site_list) for each in seen] == [4, 1]
    assert seen[1].site_list.to_numpy().tolist() == [["Sète", 80]]
    assert (seen[1].sessions["site"].tolist(), seen[1].editions["edition"].tolist()) == (["Sète"], [1])


def test_a_restarted_worker_gives_the_same_report_and_a_joined_site_a_new_one(store, shared, monkeypatch):
    deposit(shared, "Cette")
    first = screen_jobs.overview(screen_jobs.Query(store.folder, shared, None, {}, {"site": "Sète"}))
    assert (
        screen_jobs.overview(
            screen_jobs.Query(store.folder, shared, first.reading, {"Cette": "Sète"}, first.filters)
        ).html
        != first.html
    )
    monkeypatch.setattr(screen_jobs, "_last", None)
    assert (
        screen_jobs.overview(screen_jobs.Query(store.folder, shared, first.reading, {}, first.filters)).html
        == first.html
    )


@pytest.mark.parametrize("fault", ["absent", "empty", "listing hangs", "file hangs"])
def test_without_the_folder_page_one_says_so_and_blames_no_site(store, shared, monkeypatch, fault):
    short_game(store, site="Sète")
    deposit(shared, "Évry")
    site_list.keep(store.folder, SITES[2:])
    Editions(store.folder).publish(make_pack(), date(2026, 1, 5))
    released, iterdir = threading.Event(), Path.iterdir
    monkeypatch.setattr("reglesdor.jobs.DEADLINE_SECONDS", 0.3)
    if fault in ("absent", "empty"):
        shared.rename(shared.with_name("ailleurs"))
        if fault == "empty":
            shared.mkdir()
    elif fault == "file hangs":
        monkeypatch.setattr(discovery, "read_file", lambda *_arguments: released.wait() and b"")
    else:
        monkeypatch.setattr(Path, "iterdir", lambda at: (at != shared or released.wait()) and iterdir(at))
    try:
        results, _refused, unreached = sources.gather(store.folder, shared)
    finally:
        released.set()
    assert {"absent": "introuvable", "empty": "est vide"}.get(fault, "ne répond pas") in unreached
    assert results.sessions["site"].tolist() == ["Sète"]
    first_page = report_html(results).partition("</section>")[0]
    assert "Dossier partagé non lu" in first_page
    assert not re.search("Évry|Aucune séance|Programmer|même édition", first_page)
    assert "les séances des autres ordinateurs manquent" in results.problems["reason"].item()


def test_a_slow_folder_is_read_to_its_end(store, shared, monkeypatch):
    data, read = deposit(shared, "Évry"), discovery.read_file
    for number in range(15):
        (shared / layout.RESULTS / f"{number}.zip").write_bytes(data)
    monkeypatch.setattr("reglesdor.jobs.DEADLINE_SECONDS", 0.6)
    monkeypatch.setattr(discovery, "read_file", lambda *arguments: time.sleep(0.08) or read(*arguments))
    results, _refused, unreached = sources.gather(store.folder, shared)
    assert (len(results.sessions), unreached) == (1, "")


def test_the_screen_speaks_of_an_absent_folder_only_if_one_is_chosen(store, tmp_path, dashboard):
    short_game(store)
    site_list.keep(store.folder, SITES)
    page, view = opened(dashboard)
    assert "partagé" not in page.text and not view.silent
    store.set_setting(Setting.SHARED_FOLDER, str(tmp_path / "clé USB"))
    page, view = opened(dashboard)
    assert "Le dossier partagé est introuvable" in page.text and (view.games, view.reading.problems) == (
        1,
        [],
    )


def test_with_no_game_here_an_unread_folder_is_not_an_empty_company(store, tmp_path, dashboard):
    site_list.keep(store.folder, SITES)
    store.set_setting(Setting.SHARED_FOLDER, str(tmp_path / "clé USB"))
    page, view = opened(dashboard)
    assert "<iframe" in page.text and "Dossier partagé non lu" in view.html
    assert "Aucune séance" not in view.html and "(aucune séance)" not in str(menu(page, "Site").options)


def test_an_end_of_the_period_that_is_crossed_follows_the_other(store, dashboard):
    for month in ("01", "02", "03"):
        short_game(store, when=f"2025-{month}-05T09:30:00+01:00")
    page, _view = opened(dashboard)
    menu(page, "Jusqu’à").value = "2025-01"
    menu(page, "Depuis").value = "2025-02"
    view = finish(page)
    assert view.filters == {"since": "2025-02", "until": "2025-02"}
    assert menu(page, "Jusqu’à").value == "2025-02" and "1 partie le 5" in view.html


def test_going_back_to_every_site_says_so_in_the_menu(store, dashboard):
    short_game(store)
    page, _view = opened(dashboard)
    menu(page, "Site").value = "Évry"
    menu(page, "Site").index = 0
    assert (finish(page).filters, menu(page, "Site").label) == ({}, "Tous")
