"""A filtered report, and the results screen's files."""

import io
import re
from dataclasses import replace

import openpyxl
import pytest

from reglesdor import Results, Store, UserError, site_names
from reglesdor.people import erasure
from reglesdor.people.person import Person
from reglesdor.results import report, screen_jobs
from reglesdor.results.added_files import shelf
from reglesdor.results.result_set import with_site_list
from reglesdor.sharing.site_list import Site
from reglesdor.ui.screens.results import _Screen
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
    assert "2 parties" not in html and "1 séance arrêtée avant d’avoir commencé" in html


def test_a_trainers_spellings_are_one_choice_which_the_workbook_names(store):
    for trainer in ("ines roux", "Inès Roux", "Ali"):
        short_game(store, trainer=trainer)
    view = screen_jobs.overview(screen_jobs.Query(store.folder, None, None, {}, {"trainer": "Inès Roux"}))
    assert [name for name, _value in view.options["trainer"]] == ["Ali", "Inès Roux"]
    book = openpyxl.load_workbook(
        io.BytesIO(
            screen_jobs.merged_workbook(
                screen_jobs.Query(store.folder, None, view.reading, {}, view.filters), view.scope
            )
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
        screen.add([("parties.zip", screen_jobs.export_bytes(tmp_path / site, None, "csv"))])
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
    compared, compare = [], site_names._one_slip_apart
    monkeypatch.setattr(site_names, "_one_slip_apart", lambda *pair: compared.append(pair) or compare(*pair))
    names = [f"Entrepôt {n}" for n in range(300)] * 5 + [f"Atelier {n}" for n in range(300)]
    assert site_names.similar_sites([*names, "Entrpôt 7"]) == {"Entrpôt 7": "Entrepôt 7"}
    assert len(compared) == 1


def test_an_added_file_shows_no_trainer_who_was_erased_here(store, tmp_path):
    with Store(tmp_path / "autre") as other:
        for trainer in ("Inès Roux", "Zoé Petit"):
            finished(other, trainer=trainer)
    shelf(store.folder).add("autre.zip", screen_jobs.export_bytes(other.folder, None, "csv"))
    erasure.erase(store, [Person("ROUX Ines")])
    assert screen_jobs.overview(screen_jobs.Query(store.folder)).options["trainer"] == [
        ("Zoé Petit", "Zoé Petit")
    ]


def test_a_period_cannot_end_before_it_begins(year):
    with pytest.raises(UserError, match="finit avant de commencer"):
        year.filter(since="2026-04", until="2026-03")


def test_a_mistyped_site_is_named_and_a_listed_one_that_never_played_is_not(store, recwarn):
    results = with_site_list(short_game(store).results(), [Site("Évry"), Site("Sète")])
    assert results.filter(site="sete").sessions.empty and not recwarn
    with pytest.warns(UserWarning, match="« Ivry ». Sites présents : Sète, Évry"):
        assert len(results.filter(site=["Évry", "Ivry"]).sessions) == 1
    with pytest.warns(UserWarning, match="« Ivry »"):
        results.map_sites({"Ivry": "Évry"})


def test_a_game_dated_by_a_wrong_clock_counts_is_listed_and_sets_no_period(store):
    for site, year in (("Lyon", 2025), ("Nantes", 2001), ("Brest", 2136)):
        short_game(store, site=site, when=f"{year}-03-05T12:00:00+01:00")
    spellings = [Site(name, 50) for name in ("Lyon", "Nantes", "Brest")]
    html = report.report_html(with_site_list(Results.from_store(store), spellings))
    above, _title, listed = html.partition("Dates improbables")
    assert (
        re.search(r"3 parties le 5\smars\s2025<", above) and "2 séances portent une date improbable" in above
    )
    assert not re.search("2001|2136|Aucune séance", above)
    assert re.search(r"Nantes.*2001.*Brest.*2136", listed, re.DOTALL)
    assert [
        month for _label, month in screen_jobs.overview(screen_jobs.Query(store.folder)).options["since"]
    ] == ["2025-03"]


def test_a_quote_names_its_site_and_its_rule(store):
    short_game(store, site="Sète")
    (session := short_game(store)).add_note(1, "Le parc est mal éclairé.")
    title = session.results().rules["title"].iloc[0]
    (source,) = re.findall(r'</q> <span class="aside">(.*?)<', report.report_html(Results.from_store(store)))
    assert source == f"Évry · 05/03/2026 · ouverte · règle 1, «\u00a0{title}\u00a0»"
