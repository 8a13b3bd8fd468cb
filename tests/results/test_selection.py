"""A filtered report, and the results screen's files."""

import io
from dataclasses import replace

import openpyxl

from reglesdor import Results, Store
from reglesdor.attendance import erasing
from reglesdor.attendance.person import Person
from reglesdor.results import jobs, report, sites
from reglesdor.results.added_files import shelf
from reglesdor.ui.office.results import _Screen
from tests.backup.games import finished
from tests.results.games import short_game
from tests.support import started


def test_a_trainer_is_not_quoted_with_the_games_of_others(year):
    games = year.sessions
    hers = games.index == games.index[games["site"] == "Dépôt fictif Est"][0]
    year = replace(year, sessions=games.assign(trainer=games["trainer"].mask(hers, "Inès")))
    assert "Accompagner le site" not in report.report_html(year.filter(trainer="Inès"), among=year)
    html = report.report_html(year.filter(site="Dépôt fictif Est"), among=year)
    assert "Accompagner le site" in html and "hors de la sélection" in html


def test_a_game_stopped_before_any_move_does_not_count(store):
    short_game(store)
    started(store).stop()
    html = report.report_html(Results.from_store(store))
    assert "2 parties" not in html and "1 partie arrêtée avant le premier déplacement" in html


def test_a_trainers_spellings_are_one_choice_which_the_workbook_names(store):
    for trainer in ("ines roux", "Inès Roux", "Ali"):
        short_game(store, trainer=trainer)
    view = jobs.overview(jobs.Query(store.folder, None, None, {}, {"trainer": "Inès Roux"}))
    assert [name for name, _value in view.options["trainer"]] == ["Ali", "Inès Roux"]
    book = openpyxl.load_workbook(
        io.BytesIO(
            jobs.merged_workbook(jobs.Query(store.folder, None, view.reading, {}, view.filters), view.scope)
        )
    )
    assert book["sessions"].max_row == 3
    assert "Sélection : Inès Roux" in [cell.value for cell in book["Résumé"]["A"]]


def test_files_of_one_name_both_count_and_stay_until_removed(store, dashboard, tmp_path):
    def finish(page):
        task, future = page.jobs[-1]
        future.set_result(task())
        page.wait(0.05)

    page = dashboard(tab="results")
    screen = _Screen(page.app.window)
    for site in ("Sète", "Cette"):
        with Store(tmp_path / site) as other:
            short_game(other, site=site)
        screen.add([("parties.zip", jobs.export_bytes(tmp_path / site, None, "csv"))])
    screen.add([("notes.xlsx", b"rien")])
    screen.filter("site", "Cette")
    screen.join("Cette", "Sète")
    finish(page)
    assert screen.filters == {"site": "Sète"} and "2 parties" in screen.html

    page = dashboard(tab="results")
    page.press("Afficher le rapport")
    finish(page)
    assert "2 fichiers ajoutés, 1 fichier refusé" in page.text and "<b>Refusé</b> notes.xlsx" in page.text
    page.press("Retirer")
    assert [file.name for file in shelf(store.folder).files()] == ["parties.zip", "parties (2).zip"]


def test_sites_are_not_compared_two_by_two(monkeypatch):
    compared, compare = [], sites._one_slip_apart
    monkeypatch.setattr(sites, "_one_slip_apart", lambda *pair: compared.append(pair) or compare(*pair))
    names = [f"Entrepôt {n}" for n in range(300)] * 5 + [f"Atelier {n}" for n in range(300)]
    assert sites.similar_sites([*names, "Entrpôt 7"]) == {"Entrpôt 7": "Entrepôt 7"}
    assert len(compared) == 1


def test_an_added_file_shows_no_trainer_who_was_erased_here(store, tmp_path):
    with Store(tmp_path / "autre") as other:
        for trainer in ("Inès Roux", "Zoé Petit"):
            finished(other, trainer=trainer)
    shelf(store.folder).add("autre.zip", jobs.export_bytes(other.folder, None, "csv"))
    erasing.erase(store, [Person("ROUX Ines")])
    assert jobs.overview(jobs.Query(store.folder)).options["trainer"] == [("Zoé Petit", "Zoé Petit")]
