"""Exports of one game at several revisions, and from several versions, merge the same in any order."""

from itertools import permutations

import pytest

from reglesdor import Results, load_results
from reglesdor.results import screen_jobs
from reglesdor.results.added_files import shelf
from reglesdor.results.schema import TABLES
from tests.results.games import assert_same, reasons, rewrite_csv, set_cell, short_game


@pytest.fixture(params=["xlsx", "zip"])
def export(request, tmp_path):
    def write(results):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.{request.param}"
        (results.to_excel if request.param == "xlsx" else results.to_csv)(path)
        return path

    return write


def assert_merged(expected, *paths):
    for order in permutations(paths):
        merged = load_results(*order)
        assert_same(expected, merged)
        assert merged.problems.empty and merged.withdrawn.equals(expected.withdrawn)


def test_a_game_set_aside_is_in_no_table(store):
    kept, mistake = short_game(store), short_game(store)
    mistake.set_aside(True)
    for results in (Results.from_store(store), Results.from_sessions([kept, mistake])):
        assert_same(kept.results(), results)
        assert results.withdrawn["session_id"].tolist() == [mistake.id]
    assert all(frame.empty for frame in mistake.results().tables.values())


def test_a_later_export_withdraws_a_game_until_it_is_put_back(store, export):
    kept, mistake = short_game(store), short_game(store)
    before = export(Results.from_store(store))
    mistake.set_aside(True)
    without = Results.from_store(store)
    alone = export(mistake.results())
    assert_merged(without, before, export(without))
    assert_merged(without, before, alone)
    passed_on = export(load_results(before, alone).filter(site=kept.record.site))
    assert_merged(without, before, passed_on)
    mistake.set_aside(False)
    assert_merged(Results.from_store(store), before, passed_on, export(mistake.results()))


def test_a_laptop_whose_only_game_is_set_aside_withdraws_it_from_the_dashboard(store):
    session = short_game(store)
    before = [("avant.xlsx", screen_jobs.export_bytes(store.folder, None, "xlsx"))]
    session.set_aside(True)
    after = [("après.zip", screen_jobs.export_bytes(store.folder, None, "csv"))]
    for name, data in before + after:
        shelf(store.folder).add(name, data)
        view = screen_jobs.overview(screen_jobs.Query(store.folder))
        assert (view.games, view.reading.problems, view.reading.refused) == (0, [], set())


def test_corrected_names_win(store, export):
    session = short_game(store)
    before = export(session.results())
    session.correct(teams=["Verts", "Rouges"], site="Sète", trainer="Ali")
    corrected = session.results()
    assert corrected.sessions[["site", "trainer"]].to_numpy().tolist() == [["Sète", "Ali"]]
    assert corrected.teams["team"].tolist() == ["Verts", "Rouges"]
    assert_merged(corrected, before, export(corrected))


def test_a_column_and_a_table_added_later_are_optional(store, tmp_path, monkeypatch):
    def without(name):
        return lambda rows: [
            [c for c, title in zip(row, rows[0], strict=True) if title != name] for row in rows
        ]

    results, old, new = short_game(store).results(), tmp_path / "old", tmp_path / "new"
    results.to_csv(old)
    results.to_csv(new)
    (old / "closing.csv").unlink()
    rewrite_csv(old / "sessions.csv", without("closing_count"))
    rewrite_csv(old / "answers.csv", without("seconds"))
    assert "closing_count" in reasons(load_results(old, new))["sessions.csv"]
    # As if the first format had had none of the three.
    monkeypatch.setattr(TABLES["closing"], "optional", True)
    monkeypatch.setattr(TABLES["sessions"], "defaults", {"closing_count": 0})
    monkeypatch.setattr(TABLES["answers"], "defaults", {"seconds": -1.0})
    alone = load_results(old)
    assert alone.problems.empty and alone.closing.empty and alone.answers["seconds"].tolist() == [-1] * 3
    assert_merged(results, old, new)
    rewrite_csv(new / "answers.csv", set_cell("seconds", "", row=2))
    assert load_results(new).answers["seconds"].tolist() == [12.5, -1, 0]


def test_a_withdrawal_from_an_incompatible_version_is_called_that_and_not_applied(store, tmp_path):
    session = short_game(store)
    (before := session.results()).to_csv(tmp_path / "a")
    session.set_aside(True)
    session.results().to_csv(tmp_path / "b")
    rewrite_csv(tmp_path / "b" / "withdrawn.csv", set_cell("format_version", "2"))
    merged = load_results(tmp_path / "a", tmp_path / "b")
    assert_same(before, merged)
    assert "version plus récente" in reasons(merged)["withdrawn.csv"]
