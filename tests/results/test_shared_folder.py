"""A shared folder, read as it is."""

import shutil
from dataclasses import replace
from datetime import date

import pandas as pd
import pytest

from reglesdor import Results, UserError, load_pack, load_results
from reglesdor.cli import main
from reglesdor.content.editions import Editions, file_name
from reglesdor.content.formats.archive import write_archive
from reglesdor.results import discovery
from reglesdor.results.screen_jobs import export_bytes
from reglesdor.sharing import layout
from tests.results.games import assert_same, reasons, short_game

LIST = "Site;Effectif\nSaint-Denis;1 200\nLyon;80\nMarseille;\n"
KINDS = {".xlsx": "xlsx", ".zip": "csv"}


@pytest.fixture
def shared(tmp_path):
    (folder := tmp_path / "Sécurité" / "Jeu partagé").mkdir(parents=True)
    layout.prepare(folder)
    (folder / "sites.csv").write_text(LIST, encoding="utf-8")
    return folder


def send(store, shared, name="pc.xlsx"):
    path = shared / layout.RESULTS / name
    path.write_bytes(export_bytes(store.folder, None, KINDS[path.suffix]))
    return path


def publish(store, shared):
    pack = Editions(store.folder).publish(load_pack(), date(2026, 2, 1))
    (shared / layout.EDITIONS / file_name(pack)).write_bytes(write_archive(pack))
    return pack


def listed(results):
    return {site: None if pd.isna(count) else count for site, count in results.site_list.to_numpy()}


@pytest.mark.parametrize("given", ["itself", "parent", "zip", "no marker", "from inside"])
def test_it_is_read_whole_and_its_litter_is_no_problem(store, shared, tmp_path, monkeypatch, given):
    short_game(store, site="Lyon")
    sent, pack = send(store, shared), publish(store, shared)
    shutil.copy(sent, sent.with_name("pc (copie en conflit de Zoé).xlsx"))
    shutil.copy(shared / "sites.csv", shared / "sites-PC-LYON.csv")
    shutil.copy(shared / "editions" / file_name(pack), shared / "editions" / "copie (1).reglesdor")
    litter = "desktop.ini", "Thumbs.db", ".DS_Store", ".0123456789ab.tmp", "~$sites.xlsx", ".849C9593-D756"
    for folder in ("", "editions", "resultats", "$RECYCLE.BIN", layout.FORMER_LISTS):
        (shared / folder).mkdir(exist_ok=True)
        for name in litter:
            (shared / folder / name).write_bytes(b"x")
    (shared / layout.FORMER_LISTS / "sites.csv").write_text("Site\nBrest", encoding="utf-8")
    if given == "no marker":
        (shared / layout.MARKER).unlink()
    monkeypatch.chdir(shared)
    if given == "zip":
        results = load_results(shutil.make_archive(tmp_path / "envoi", "zip", shared.parent))
    else:
        results = load_results({"parent": shared.parent, "from inside": "."}.get(given, shared))
    assert reasons(results) == {}
    assert_same(results, Results.from_store(store))
    assert listed(results) == {"Saint-Denis": 1200, "Lyon": 80, "Marseille": None}
    row = [pack.id, pack.title, 1, "2026-02-01", pack.fingerprint, False]
    assert results.editions.to_numpy().tolist() == [row]


@pytest.mark.parametrize("suffix", KINDS)
def test_files_on_their_way_are_listed_once_in_plain_words(store, shared, suffix):
    short_game(store)
    data = send(store, shared, f"pc{suffix}").read_bytes()
    half = data[: len(data) // 2]
    broken = {"vide": b"", "coupé": half, "zéros": bytes(len(data)), "à moitié": half + bytes(len(half))}
    broken["troué"] = data[:600] + bytes(600) + data[1200:]
    for name, content in broken.items():
        (shared / "resultats" / f"{name}{suffix}").write_bytes(content)
    (shared / "editions" / "e.reglesdor").write_bytes(half)
    (shared / "sites.csv").write_bytes(bytes(40))
    results = load_results(shared)
    assert len(results.sessions) == 1 and len(results.problems) == 7
    assert all("synchronisation" in reason for reason in results.problems["reason"])


def test_an_edition_that_was_tampered_with_is_listed_and_not_counted(store, shared):
    changed = replace(publish(store, shared), title="Autre")
    (shared / "editions" / "autre.reglesdor").write_bytes(write_archive(changed))
    results = load_results(shared)
    assert len(results.editions) == 1 and list(reasons(results)) == ["autre.reglesdor"]


@pytest.mark.parametrize("suffix", KINDS)
@pytest.mark.parametrize("times", [1, 3, 50])
def test_a_file_replaced_while_we_read_is_looked_for_again(store, shared, monkeypatch, suffix, times):
    short_game(store)
    send(store, shared, f"pc-0{suffix}")
    read_file, done = discovery.read_file, []

    def replaced_first(path, limit):
        if path.suffix == suffix and len(done) < times:
            done.append(path.rename(path.with_stem(f"pc-{len(done) + 1}")))
        return read_file(path, limit)

    monkeypatch.setattr(discovery, "read_file", replaced_first)
    results = load_results(shared)
    lost = times > discovery.MAX_LOOKS
    assert len(results.sessions) == (not lost)
    assert ["remplacé pendant" in reason for reason in results.problems["reason"]] == [True] * lost


def test_a_folder_that_goes_away_while_we_read_is_reported(store, shared, monkeypatch):
    short_game(store)
    send(store, shared)
    read_file = discovery.read_file

    def unplugged(path, limit):
        shutil.rmtree(shared, ignore_errors=True)
        return read_file(path, limit)

    monkeypatch.setattr(discovery, "read_file", unplugged)
    with pytest.raises(UserError, match="Lecture impossible"):
        load_results(shared)


def test_a_list_and_no_result_yet_loads_but_nothing_at_all_does_not(shared):
    (shared / layout.MARKER).unlink()
    results = load_results(shared)
    assert results.sessions.empty and len(results.site_list) == 3
    (shared / "sites.csv").unlink()
    with pytest.raises(UserError, match="Aucun export"):
        load_results(shared)


def test_an_export_called_sites_in_an_ordinary_folder_is_still_an_export(store, tmp_path):
    (inbox := tmp_path / "reçus").mkdir()
    short_game(store).results().to_excel(inbox / "sites.xlsx")
    short_game(store).results().to_excel(inbox / "lyon.xlsx")
    assert len(load_results(inbox).sessions) == 2
    (inbox / "lyon.xlsx").unlink()
    assert len(load_results(inbox).sessions) == len(load_results(inbox / "sites.xlsx").sessions) == 1


def test_a_second_list_that_differs_is_named(shared):
    (shared / "sites (1).csv").write_text("Site\nBrest", encoding="utf-8")
    results = load_results(shared)
    assert "Brest" not in listed(results) and "sites.csv fait foi" in reasons(results)["sites (1).csv"]


def test_games_count_under_the_listed_spelling_and_this_is_said(store, shared):
    for site in ("st denis", "Saint-Denis", "Marseile", "Brest"):
        short_game(store, site=site, trainer=site)
    send(store, shared)
    results = load_results(shared)
    assert sorted(results.sessions["site"]) == ["Brest", "Marseile", "Saint-Denis", "Saint-Denis"]
    assert results.respelled == {"st denis": "Saint-Denis"} and "'st denis' counts as" in repr(results)
    assert results.similar_sites() == {"Marseile": "Marseille"}
    one = results.filter(site="St-Denis")
    assert len(one.sessions) == 2 and listed(one) == {"Saint-Denis": 1200}
    assert listed(results.filter(trainer="st denis")) == {"Saint-Denis": 1200}
    assert len(results.filter(since="2030").site_list) == 3

    regions = results.map_sites({"Saint-Denis": "Nord", "Lyon": "Nord", "Marseile": "marseille"})
    assert listed(regions) == {"Nord": 1280, "Marseille": None}
    assert sorted(regions.sessions["site"]) == ["Brest", "Marseille", "Nord", "Nord"]
    assert listed(results.map_sites({"Lyon": "Marseille"}))["Marseille"] is None


def test_a_merged_workbook_does_not_contradict_the_files_that_it_came_from(store, shared, tmp_path):
    short_game(store, site="st denis")
    send(store, shared)
    load_results(shared).to_excel(tmp_path / "tout.xlsx")
    results = load_results(shared, tmp_path / "tout.xlsx")
    assert (list(results.sessions["site"]), reasons(results)) == (["Saint-Denis"], {})


def test_two_listed_sites_stay_two(store, shared):
    (shared / "sites.csv").write_text("Site\nDépôt de Lyon\nAgence de Lyon\nValence\nTalence", "utf-8")
    for site in ("Dépôt de Lyon", "agence de lyon", "Lyon", "Talence", *["Valence"] * 5):
        short_game(store, site=site)
    send(store, shared)
    results = load_results(shared)
    assert results.respelled == {"agence de lyon": "Agence de Lyon"}
    assert list(results.similar_sites()) == ["Lyon"]


def test_the_command_reads_the_folder_or_a_list_given_apart(store, shared, tmp_path, capsys):
    short_game(store, site="st denis")
    send(store, shared)
    out = ["-o", str(tmp_path / "rapport.html")]
    assert main(["report", str(shared), *out, "--map-site", "st denis=Saint-Denis"]) == 0
    assert "« st denis » est compté sous « Saint-Denis »" in capsys.readouterr().err
    assert main(["report", str(shared), *out, "--site", "Lyon"]) == 0
    assert main(["report", str(shared), *out, "--site", "Brest"]) != 0
    capsys.readouterr()

    (other := shared / "effectifs.csv").write_text("Site\nST DENIS\nTotal", encoding="utf-8")
    for files in ([str(shared)], []):
        assert main(["report", *files, *out, "--sites", str(other)]) == 0
        said = capsys.readouterr().err
        assert "sous « ST DENIS »" in said and "total" in said and len(said.splitlines()) == 5
    assert main(["report", *out, "--sites", "absent.xlsx"]) != 0
