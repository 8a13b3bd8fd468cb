import re
import shutil
import subprocess
import zipfile
from contextlib import suppress
from datetime import date, datetime
from random import Random

import openpyxl
import pytest

from reglesdor import Results, UserError, load_results
from reglesdor.results import discovery
from reglesdor.results.export_reader import read_export
from reglesdor.results.screen_jobs import export_bytes
from reglesdor.site_names import similar_sites
from tests.results.games import assert_same, reasons, rewrite_csv, set_cell, short_game


@pytest.fixture
def inbox(tmp_path):
    (folder := tmp_path / "reçus").mkdir()
    return folder


@pytest.fixture
def two_games(store):
    first = short_game(store, ("007", "=1+1"), when="2026-03-05T09:30:00+01:00")
    return Results.from_sessions([first, short_game(store, when="2026-07-14T16:00:00+02:00", site="Nîmes")])


def test_each_game_counts_once_at_its_latest_revision_whatever_the_order(store, inbox):
    session = short_game(store)
    session.results().to_excel(inbox / "a ancien.xlsx")
    session.results().to_csv(inbox / "z ancien")
    session.hand_out_booklets()
    session.results().to_csv(inbox / "m" / "récent")
    short_game(store).results().to_excel(inbox / "autre.XLSX")
    with zipfile.ZipFile(inbox / "envoi.zip", "w") as archive:
        archive.write(inbox / "a ancien.xlsx", "Évry/a.xlsx")
        archive.writestr("cumul.zip", export_bytes(store.folder, None, "csv"))
    for paths in ([inbox], [inbox, inbox / "m"], sorted(inbox.iterdir(), reverse=True)):
        results = load_results(*paths)
        assert_same(Results.from_store(store), results)
        assert results.problems.empty


def test_every_unusable_file_is_listed_with_its_cause(two_games, inbox):
    two_games.to_excel(inbox / "bon.xlsx")
    (inbox / "coupé.xlsx").write_bytes((inbox / "bon.xlsx").read_bytes()[:5000])
    openpyxl.Workbook().save(inbox / "budget.xlsx")
    for name in ("~$bon.xlsx", "photo.jpg", "faux.zip", "reglesdor.sqlite", "vide.xlsx"):
        (inbox / name).write_bytes(b"")
    (inbox / "teams.csv").write_text("a;b\n", encoding="utf-8")
    results = load_results(inbox)
    assert_same(two_games, results)
    expected = {
        "coupé.xlsx": "endommagé",
        "budget.xlsx": "pas un export",
        "~$bon.xlsx": "verrouillage",
        "photo.jpg": "pas un export",
        "faux.zip": "endommagé",
        "reglesdor.sqlite": "exportez",
        "vide.xlsx": "pas un export",
        "teams.csv": "il manque sessions",
    }
    assert reasons(results).keys() == expected.keys()
    assert [name for name, cause in expected.items() if cause not in reasons(results)[name]] == []
    assert "photo.jpg" in repr(results)


def test_nothing_usable_is_an_error_that_says_why(two_games, inbox):
    with pytest.raises(UserError, match="introuvable"):
        load_results(inbox / "absent")
    two_games.to_csv(inbox)
    rewrite_csv(inbox / "sessions.csv", set_cell("format_version", "2"))
    (inbox / "turns.csv").unlink()
    with pytest.raises(UserError, match="version plus récente"):
        load_results(inbox)


def as_french_excel(rows):
    def cell(text):
        if re.match(r"\d{4}-\d\d-\d\d", text):
            return f"{datetime.fromisoformat(text):%d/%m/%Y %H:%M}"
        return {"TRUE": "VRAI", "FALSE": "FAUX"}.get(text, text)

    return [[cell(text) for text in row] for row in rows]


@pytest.mark.parametrize(
    ("change", "options"),
    [
        (as_french_excel, {"encoding": "cp1252"}),
        (as_french_excel, {"encoding": "utf-16", "delimiter": "\t"}),
        (lambda rows: [[c.replace("12,5", "12.5") for c in row] for row in rows], {"delimiter": ","}),
        (lambda rows: [rows[0], *rows[:0:-1]], {"lineterminator": "\r"}),
        (lambda rows: [["Site", *rows[0][::-1]], *(["vu", *row[::-1]] for row in rows[1:])], {}),
        (lambda rows: [["Résultats, mars"], [], [n.upper() for n in rows[0]], [], *rows[1:], [""] * 3], {}),
        (lambda rows: rows + rows, {}),
        (lambda rows: [[c.replace("Évry", "E\u0301vry\u00a0") for c in row] for row in rows], {}),
    ],
    ids=[
        "french-excel",
        "unicode-text",
        "english",
        "sorted",
        "added-column",
        "title",
        "pasted-twice",
        "retyped",
    ],
)
def test_csv_files_as_people_save_them(two_games, inbox, change, options):
    two_games.to_csv(inbox)
    for path in inbox.iterdir():
        rewrite_csv(path, change, **options)
    results = load_results(inbox)
    assert_same(two_games, results)
    assert results.problems.empty


def test_csv_exports_side_by_side_are_told_apart_and_one_file_stands_for_its_export(two_games, inbox):
    for site, suffix in (("Évry", ""), ("Nîmes", " (1)")):
        two_games.filter(site=site).to_csv(inbox / "new")
        for path in list((inbox / "new").iterdir()):
            path.rename(inbox / f"{path.stem}{suffix}.csv")
    assert_same(two_games, load_results(inbox))
    assert_same(two_games.filter(site="Nîmes"), load_results(inbox / "answers (1).csv"))


def test_a_workbook_sorted_and_added_to(two_games, inbox):
    two_games.to_excel(inbox / "a.xlsx")
    book = openpyxl.load_workbook(inbox / "a.xlsx")
    for cell in book["sessions"]["E"][1:]:
        cell.value = datetime.fromisoformat(cell.value).replace(tzinfo=None)
    for name in two_games.tables.keys() - {"notes"}:
        rows = list(book[name].values)
        del book[name]
        sheet = book.create_sheet(name.title())
        for row in ([], [None, "note", *rows[0]], *([None, "vu", *row] for row in rows[:0:-1])):
            sheet.append(row)
        for cell in (cell for row in sheet for cell in row if cell.data_type == "f"):
            cell.data_type = "s"  # openpyxl takes the team named =1+1 for a formula
    book.save(inbox / "a.xlsx")
    assert_same(two_games, load_results(inbox))


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_files_saved_again_by_libreoffice(two_games, tmp_path):
    def convert(kind, folder, *files):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [
            "soffice",
            profile,
            "--headless",
            "--convert-to",
            kind,
            "--outdir",
            tmp_path / folder,
            *files,
        ]
        subprocess.run(command, check=True, capture_output=True, timeout=180)
        assert_same(two_games, load_results(tmp_path / folder))

    two_games.to_excel(tmp_path / "a.xlsx")
    two_games.to_csv(tmp_path / "csv")
    convert("xlsx", "xlsx", tmp_path / "a.xlsx")
    convert("ods", "ods", tmp_path / "a.xlsx")
    french = "--infilter=CSV:59,34,76,1,,1036,false,true"  # with dates and booleans detected
    convert("csv:Text - txt - csv (StarCalc):44,34,1", "again", french, *(tmp_path / "csv").iterdir())


@pytest.mark.parametrize(
    ("table", "change", "cause"),
    [
        ("answers", set_cell("correct", "bof"), "answers.csv, ligne 2, colonne correct : la valeur « bof »"),
        ("teams", set_cell("points", "1,5"), "colonne points"),
        ("sessions", set_cell("started_at", "31/02/2026 10:00"), "colonne started_at"),
        ("sessions", set_cell("utc_offset", "9999"), "utc_offset"),
        ("turns", lambda rows: [rows[0], *rows[2:]], "turns : 3 au lieu de 4"),
        ("teams", lambda rows: [*rows, [*rows[1][:2], "Autre", *rows[1][3:]]], "se contredisent"),
        ("sessions", lambda rows: [rows[0], *rows[2:]], "pas dans sessions"),
        ("answers", set_cell("rule", "12"), "règle absente"),
    ],
)
def test_a_spoilt_game_is_listed_and_the_others_load(two_games, inbox, table, change, cause):
    two_games.to_csv(inbox)
    rewrite_csv(inbox / f"{table}.csv", change)
    results = load_results(inbox)
    assert_same(two_games.filter(site="Nîmes"), results)
    assert cause in reasons(results)["sessions.csv"]


def test_two_different_copies_at_one_revision_are_pointed_out(two_games, inbox):
    two_games.to_excel(inbox / "a.xlsx")
    two_games.to_csv(inbox)
    rewrite_csv(inbox / "sessions.csv", set_cell("site", "Corbeil"))
    (reason,) = load_results(inbox).problems["reason"]
    assert reason.startswith("Partie du ") and "se contredisent" in reason


def test_limits_are_refused_before_reading(two_games, inbox, monkeypatch):
    two_games.to_excel(inbox / "a.xlsx")
    book = openpyxl.load_workbook(inbox / "a.xlsx")
    book["teams"]["XFD1048576"] = "oups"
    book.save(inbox / "loin.xlsx")
    with zipfile.ZipFile(inbox / "gros.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("turns.csv", bytes(2_000_000))
    monkeypatch.setattr(discovery, "MAX_UNPACKED", 1_000_000)
    found = reasons(load_results(inbox))
    assert "loin du tableau" in found["loin.xlsx"] and "décompressée" in found["gros.zip"]


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_damage_anywhere_gives_the_game_or_a_message(store, kind):
    short_game(store)
    data, rng, refused = export_bytes(store.folder, None, kind), Random(1), 0
    for _ in range(150):
        spoilt = bytearray(data)
        spoilt[rng.randrange(len(data))] = rng.randrange(256)
        refused += 1
        with suppress(UserError):
            finder = discovery.Finder()
            finder.add_bytes("a.xlsx" if kind == "xlsx" else "a.zip", bytes(spoilt))
            refused -= any(read_export(export)[0] for export in finder.exports)
    assert 50 < refused < 150


def test_progress_is_reported(two_games, inbox, capsys):
    two_games.to_excel(inbox / "a.xlsx")
    two_games.to_csv(inbox)
    seen = []
    load_results(inbox, progress=lambda *step: seen.append(step))
    assert seen == [(0, 2), (1, 2), (2, 2)]
    assert capsys.readouterr().err == ""


def test_made_up_games_never_mix_with_real_ones(two_games, year, inbox):
    two_games.to_csv(inbox / "vrai")
    year.filter(until="2026-01").to_csv(inbox / "démo")
    results = load_results(inbox)
    assert_same(two_games, results)
    assert "fictives" in reasons(results)["reglesdor demo"]


def test_spellings_of_one_site_are_pointed_out():
    alike = ["St-Denis", "saint denis", "Dépôt de Saint-Denis", "Saint-Dennis"]
    others = [
        "Lyon",
        "Lyon Centre",
        "Marseille 2",
        "Marseille 3",
        "Lyon Est",
        "Lyon Ouest",
        "Nantes",
        "Mantes",
    ]
    others += ["Toulouse A", "Toulouse B", "Saint-Dizier", ""]
    assert similar_sites(["Saint-Denis"] * 5 + alike + others) == dict.fromkeys(alike, "Saint-Denis")
    assert similar_sites(["Valence", "Talence"] * 15 + ["Paris XII"] * 9 + ["Paris XIII"]) == {}


def test_filters_and_site_mapping(two_games):
    def sites(results):
        assert set(results.answers["session_id"]) == set(results.sessions["session_id"])
        return results.sessions["site"].tolist()

    assert sites(two_games.filter(until="05/03/2026")) == ["Évry"]
    assert sites(two_games.filter(since=date(2026, 3, 6))) == ["Nîmes"]
    assert sites(two_games.filter(since="2026-07", until="2026")) == ["Nîmes"]
    assert sites(two_games.filter(trainer=["Zoé", "Ali"], pack="Pack d’essai")) == ["Évry", "Nîmes"]
    assert sites(two_games.filter(pack="autre")) == []
    assert sites(two_games.map_sites({"Nîmes": "Évry"}).filter(site="Évry")) == ["Évry", "Évry"]
    assert sites(two_games) == ["Évry", "Nîmes"]
    with pytest.raises(UserError, match="pas une date"):
        two_games.filter(since="03/26")
