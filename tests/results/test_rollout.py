"""Reach, editions and field notes, and the demonstration that has them all."""

from dataclasses import replace
from datetime import date, datetime

import pandas as pd
import pytest

from reglesdor import Results, Store, UserError, load_attendance, load_results, match_staff
from reglesdor.game import Edition
from reglesdor.offscreen import record_cardboard
from reglesdor.results import analysis, demo
from reglesdor.results.dataframes import frame_of
from reglesdor.results.findings import findings
from reglesdor.results.schema import EDITIONS, EditionRow
from reglesdor.sharing import site_list
from reglesdor.sharing.folders import PRESET_VARIABLE, names_folder, shared_folder
from tests.results.games import short_game
from tests.support import TEAMS, make_pack, record_individual, started

HEADCOUNTS = {"Saint-Denis": 20, "Sète": 50, "Lyon": None}


@pytest.fixture
def results(store):
    about = {"pack": make_pack(), "rules": [1], "started_at": datetime(2026, 7, 4, 12)}
    short_game(store, site="St-Denis", players=[3, 2])
    short_game(store, site="Saint-Denis", when="2026-04-01T10:00Z")
    record_cardboard(store, TEAMS[:2], [1, 2], site="Saint-Denis", players=[2, 2], **about)
    record_individual(store, site="Hors liste", **about | {"pack": replace(make_pack(), id="autre")})
    short_game(store, site="Lyon")
    started(store, site="Sète", players=[4, 4]).stop()  # a false start
    return Results.from_store(store)


def test_reach_counts_every_kind_and_shows_silent_and_unlisted_sites(results):
    table = analysis.reach(results, HEADCOUNTS).set_index("site")
    counts = table[["sessions", "people", "uncounted", "screen", "cardboard", "individual", "listed"]]
    assert dict(zip(table.index, counts.to_numpy().tolist(), strict=True)) == {
        "Hors liste": [1, 1, 0, 0, 0, 1, False],
        "Lyon": [1, pd.NA, 1, 1, 0, 0, True],
        "Saint-Denis": [3, 9, 1, 2, 1, 0, True],
        "Sète": [0, 0, 0, 0, 0, 0, True],
    }
    assert table["share"].dropna().to_dict() == {"Sète": 0}
    assert table["share_at_least"].dropna().to_dict() == {"Saint-Denis": 0.45, "Sète": 0}
    assert table.loc["Saint-Denis", "last_session"] == pd.Timestamp("2026-07-04")
    assert pd.isna(table.loc["Sète", "last_session"])
    assert pd.isna(analysis.reach(results, {"Lyon": 30}).set_index("site").loc["Lyon", "share"])
    assert analysis.reach(results)["site"].tolist() == ["Hors liste", "Lyon", "Saint-Denis", "St-Denis"]


def test_a_site_list_may_come_in_any_form(results, tmp_path):
    expected = analysis.reach(results, HEADCOUNTS)
    french = pd.DataFrame({"Dépôt": list(HEADCOUNTS), "Effectif": list(HEADCOUNTS.values())})
    french.to_csv(path := tmp_path / "sites é.csv", sep=";", index=False, encoding="cp1252")
    english = french.set_axis(["site", "headcount"], axis=1)
    indexed = english.set_index("site")
    for sites in (path, str(path), french, english, english.convert_dtypes(), indexed, indexed["headcount"]):
        pd.testing.assert_frame_equal(analysis.reach(results, sites), expected)
    for names in (list(HEADCOUNTS), english["site"]):
        assert analysis.reach(results, names)["listed"].equals(expected["listed"])


@pytest.mark.parametrize(
    ("sites", "expected"),
    [
        (["Lyon; Est", "Sète, port"], {"Lyon; Est": 0, "Sète, port": 0}),
        (pd.Series([101, 102]), {"101": 0, "102": 0}),
        (pd.Series({"Lyon": 10, "Sète": None}, dtype=object), {"Lyon": 10, "Sète": 0}),
    ],
)
def test_names_and_head_counts_are_not_mistaken_for_each_other(results, sites, expected):
    listed = analysis.reach(results, sites).query("listed")
    assert listed.set_index("site")["headcount"].fillna(0).to_dict() == expected


def test_a_bad_site_list_is_never_passed_over(results, tmp_path):
    with pytest.warns(UserWarning, match="« beaucoup » n’est pas un effectif"):
        analysis.reach(results, {"Lyon": "beaucoup", "Sète": 3})
    with pytest.raises(UserError, match="absent"):
        analysis.reach(results, tmp_path / "absent.xlsx")
    with pytest.raises(TypeError, match="head count"):
        analysis.reach(results, [("Lyon", 10)])


def test_sessions_with_no_screen_add_no_row_to_a_success_table(results):
    assert "Hors liste" not in {*analysis.by_site(results)["site"], *analysis.rule_by_site(results)["site"]}
    assert (
        set(analysis.by_rule(results)["pack_id"]) == set(analysis.learning(results)["pack_id"]) == {"essai"}
    )
    assert analysis.by_month(results.filter(until="2026-08"))["month"].max() == pd.Timestamp("2026-04-01")
    assert findings(results.filter(site="Hors liste")).empty


def edition(number, day, cards):
    pack = make_pack(cards=cards)
    return replace(pack, edition=Edition(number, day, pack.fingerprint))


def test_editions_tell_a_site_that_lags_from_one_that_has_not_played(store):
    first, second = edition(1, "2026-01-05", 3), edition(2, "2026-03-10", 4)
    played = {
        "à jour": [(first, "03-20"), (second, "04-01")],
        "en retard": [(first, "02-01"), (first, "03-11")],
        "en sommeil": [(first, "03-10")],
        "variante": [(replace(second, title="Variante"), "04-01")],
        "exemple": [(second, "04-01"), (replace(make_pack(), id="exemple"), "05-01")],
    }
    short_game(store, site="avant", when="2026-01-01T10:00Z")
    assert analysis.editions(Results.from_store(store)).empty
    for site, games in played.items():
        for pack, day in games:
            short_game(store, site=site, pack=pack, when=f"2026-{day}T10:00Z")
    results = Results.from_store(store)
    table = analysis.editions(results)
    assert table[["site", "status", "overdue", "latest", "old_sessions"]].to_numpy().tolist() == [
        ["avant", "no edition", False, True, 0],
        ["en retard", "old", True, True, 1],
        ["en sommeil", "old", False, True, 0],
        ["exemple", "current", False, False, 0],
        ["exemple", "no edition", False, True, 0],
        ["variante", "variant", False, True, 0],
        ["à jour", "current", False, True, 1],
    ]
    assert not table["clash"].any() and table["variant_sessions"].sum() == 1

    unplayed = [
        EditionRow("essai", "", 2, "2026-03-10", "autre"),
        EditionRow("essai", "", 3, "2026-06-01", "f"),
    ]
    row = analysis.editions(replace(results, editions=frame_of(EDITIONS, unplayed))).iloc[-1]
    assert row[["status", "newest", "overdue", "clash"]].tolist() == ["old", 3, False, True]


def test_field_notes_bear_their_site_day_and_rule(store):
    short_game(store, site="Sète").add_note(2, "=Le quai est sombre")
    short_game(store, site="Lyon")
    notes = analysis.field_notes(Results.from_store(store))
    assert notes[["site", "date", "rule", "title", "text"]].to_numpy().tolist() == [
        ["Sète", pd.Timestamp("2026-03-05"), 2, "Titre 2", "=Le quai est sombre"]
    ]


def test_the_demonstration_has_an_answer_to_each_question(tmp_path, monkeypatch):
    (tmp_path / "dossiers.txt").write_text("partage=vrai\nnoms=vrais noms", encoding="utf-8")
    monkeypatch.setenv(PRESET_VARIABLE, str(tmp_path / "dossiers.txt"))
    with Store(folder := tmp_path / "démo") as store:  # as an earlier version left it
        demo.fill(store, demo.demo_games(3, 1, date(2026, 1, 1)))
    monkeypatch.setattr(demo, "_last_day", lambda _today: date(2025, 12, 31))  # the draws depend on it
    demo.write_demo(folder, count=200)
    results = load_results(folder / demo.SHARED)
    assert (
        results.problems.empty
        and not results.similar_sites()
        and (results.sessions["kind"] != "talk").sum() == 200
    )
    reach = analysis.reach(results)
    assert len(reach) == 40 and reach["listed"].all() and (reach["sessions"] == 0).sum() >= 3
    year = results.sessions["date"].max().year
    change = analysis.compare_periods(results, year - 1, year).iloc[-1]
    assert change["low"] > 0 and change["change"] == pytest.approx(0.11, abs=0.07)
    assert analysis.learning(results, overall=True)["low"].iloc[-1] > 0
    for kinds in ("screen", ["screen", "talk"]):
        later = analysis.retention(results, (0, 91), kinds=kinds).iloc[1]
        assert later["change_low"] < -0.10 < later["change_high"] < 0
    assert "Les règles s’oublient" in (folder / demo.REPORT).read_text(encoding="utf-8")
    editions = analysis.editions(results)
    assert (editions["overdue"].sum(), (editions["status"] == "variant").sum()) == (1, 1)
    assert len(analysis.field_notes(results)) and results.sessions["kind"].nunique() == 4
    talks = results.sessions[results.sessions["kind"] == "talk"]
    assert talks["site"].nunique() == 6 and reach["talk"].sum() == len(talks) > 55
    assert results.notes["told"].notna().any() and results.notes["reply"].isna().any()

    attendance = load_attendance(folder / demo.NAMES)
    staff = match_staff(attendance, folder / demo.STAFF)
    assert len(attendance) == reach["people"].sum() > (staff["status"] == "present").sum()
    assert set(staff["status"]) == {"present", "absent"} and staff["Métier"].nunique() == 4
    assert len(staff) == reach["headcount"].sum() and len(site_list.kept(folder)) == demo.SITE_COUNT
    with Store(folder) as store:
        assert (shared_folder(store), names_folder(store)) == (folder / demo.SHARED, folder / demo.NAMES)
