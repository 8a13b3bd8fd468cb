"""Copies of one game: a fork is listed, one history is not, and an erased name stays erased."""

import sqlite3
from contextlib import closing
from itertools import permutations
from random import Random

import pytest

from reglesdor import IllegalMove, Results, Session, Store, load_results
from reglesdor.people.erasure import erase
from reglesdor.people.person import Person
from reglesdor.store.database import FILE_NAME
from tests.released.test_stored_data import restore_data_folder
from tests.results.games import assert_same, rewrite_csv, set_cell, short_game
from tests.support import FakeClock, make_board, started


@pytest.fixture
def fork(store, tmp_path):
    """The same game, in a copy of its data folder."""
    stores = []

    def copy(session):
        (folder := tmp_path / f"copie {len(stores)}").mkdir()
        with (
            closing(sqlite3.connect(store.database.path)) as source,
            closing(sqlite3.connect(folder / FILE_NAME)) as target,
        ):
            source.backup(target)
        stores.append(Store(folder))
        return Session.open(stores[-1], session.id, clock=session._clock)

    yield copy
    for each in stores:
        each.close()


@pytest.fixture(params=["today", "format 5", "first release"])
def export(request, tmp_path):
    def write(session):
        session.refresh()
        session.results().to_csv(folder := tmp_path / f"export {len(list(tmp_path.iterdir()))}")
        if request.param == "first release":
            rewrite_csv(folder / "sessions.csv", lambda rows: [r[: rows[0].index("history")] for r in rows])
        if request.param == "format 5":
            rewrite_csv(
                folder / "sessions.csv", lambda rows: [r[: rows[0].index("corrections")] for r in rows]
            )
        return folder

    return write


def merged(*paths):
    """Each order is tried under the same names, since a folder is read by name."""
    found = []
    for order in permutations(paths):
        moved = [path.rename(path.with_name(f"ordre {n}")) for n, path in enumerate(order)]
        found.append(load_results(*moved))
        for path, origin in zip(moved, order, strict=True):
            path.rename(origin)
        assert_same(found[0], found[-1])
        assert len(found[0].problems) == len(found[-1].problems)
    return found[0]


def begun(store):
    return started(store, trainer="Zoé", board=make_board("?" * 40), clock=FakeClock())


def act(session, rng):
    actions = [session.undo, session.overrule, session.proceed, session.pause, session.resume]
    actions += [lambda: session.roll(rng.randint(1, 3)), lambda: session.answer(rng.random() < 0.5)] * 3
    actions.append(lambda: session.correct(site=f"Dépôt {rng.random()}"))
    while True:
        try:
            return rng.choice(actions)()
        except IllegalMove:
            continue


@pytest.mark.parametrize("seed", range(2))
def test_one_history_raises_no_alarm(store, export, seed):
    session, rng, exports = begun(store), Random(seed), []
    for _ in range(25):
        act(session, rng)
        exports.append(export(session))
        if len(exports) > 1:
            assert load_results(*exports[-2:]).problems.empty
    erase(store, [Person("Zoé")])
    results = load_results(*exports, export(session))
    assert results.problems.empty and results.sessions["trainer"].tolist() == [""]


@pytest.mark.parametrize("seed", range(2))
def test_any_order_gives_the_same_result(store, fork, export, seed):
    session, rng = begun(store), Random(seed)
    copies = [fork(session), fork(session), session]
    for copy in copies:
        for _ in range(rng.choice([5, 5, 6])):
            act(copy, rng)
    assert len(merged(*map(export, copies)).sessions) == 1


@pytest.mark.parametrize("lead", [0, 1])
@pytest.mark.parametrize("export", ["today", "format 5"], indirect=True)
def test_a_fork_is_listed_whatever_the_revisions(store, fork, export, lead):
    other = fork(session := begun(store))
    for copy, die in ((session, 1), (other, 2)):
        copy.roll(die)
        copy.answer(True)
    if lead:
        other.stop()
    (reason,) = merged(export(session), export(other)).problems["reason"]
    assert "se contredisent" in reason and session.id not in reason


def test_a_conflict_is_listed_for_its_own_site_only(store, fork, export):
    other = fork(session := short_game(store, site="Cette"))
    session.answer_closing(4, [True, True])
    other.answer_closing(4, [False, True])
    results = merged(export(session), export(other), export(short_game(store, site="Lyon")))
    results = results.map_sites({"Cette": "Sète"})
    assert [len(results.filter(site=site).problems) for site in ("Sète", "Lyon")] == [1, 0]


def test_other_closing_verdicts_or_a_retyped_date_are_listed(store, fork, export):
    other = fork(session := short_game(store))
    retyped = export(session)
    rewrite_csv(retyped / "sessions.csv", set_cell("started_at", "06/03/2026 09:30"))
    assert len(merged(export(session), retyped).problems) == 1
    session.answer_closing(4, [True, True])
    other.answer_closing(4, [True, False])
    assert len(merged(export(session), export(other)).problems) == 1


@pytest.mark.parametrize("corrections", [0, 1, 3])
@pytest.mark.parametrize("export", ["today"], indirect=True)
def test_an_erased_name_never_comes_back(store, fork, export, tmp_path, corrections):
    other = fork(session := short_game(store, ("Team Zoé", "Rouges")))
    erase(store, [Person("Zoé")])
    for number in range(corrections):
        other.correct(site=f"Sète {number}")
    merged(export(session), export(other)).to_csv(passed_on := tmp_path / "fusion")
    other.correct(site="Nîmes")
    for results in (load_results(passed_on), merged(passed_on, export(other))):
        assert results.sessions["trainer"].tolist() == [""]
        assert results.teams["team"].tolist() == ["Bleus", "Rouges"]


@pytest.mark.parametrize("export", ["format 5", "first release"], indirect=True)
def test_an_earlier_release_s_erasure_which_was_a_correction_still_applies(store, fork, export):
    session = short_game(store, ("Team Zoé", "Rouges"))
    note, other = session.add_note(1, "Zoé a vu * tomber"), fork(session)
    (
        session.correct(teams=["Équipe 1", "Rouges"], trainer=""),
        session.correct_note(note.id, "[…] a vu * tomber"),
    )
    for number in range(3):
        other.correct(site=f"Sète {number}")
    results = merged(export(session), export(other))
    assert results.sessions[["site", "trainer"]].to_numpy().tolist() == [["Sète 2", ""]]
    assert results.teams["team"].tolist() == ["Bleus", "Rouges"]
    assert "Zoé" not in "".join(results.notes["text"])


def test_a_merged_workbook_with_renamed_sites_contradicts_nothing_when_it_is_added_again(store, tmp_path):
    (results := short_game(store).results()).to_excel(tmp_path / "dépôt.xlsx")
    results.map_sites({"Évry": "Évry-Courcouronnes"}).to_excel(tmp_path / "fusion.xlsx")
    again = load_results(tmp_path / "dépôt.xlsx", tmp_path / "fusion.xlsx")
    assert again.problems.empty and again.sessions["site"].tolist() == ["Évry"]


def test_a_trainer_entered_afterwards_is_not_taken_for_an_erased_one(store, tmp_path):
    (session := short_game(store, trainer="")).results().to_csv(tmp_path / "a")
    session.correct(trainer="Ali")
    session.results().to_csv(tmp_path / "b")
    results = merged(tmp_path / "a", tmp_path / "b")
    assert results.problems.empty and results.sessions["trainer"].tolist() == ["Ali"]


def test_a_stored_game_keeps_its_history_from_release_to_release(tmp_path):
    with Store(restore_data_folder(tmp_path / "hier")) as store:
        assert Results.from_store(store).sessions["history"][0].endswith("0b5966a2d1dd")
