import csv
import io
import zipfile
from datetime import date

import openpyxl
import pandas as pd
import pytest

from reglesdor import UserError, load_attendance, match_staff
from reglesdor.cli import main
from reglesdor.people import erasure
from reglesdor.people.attendance_file import Presence
from reglesdor.people.matching import check_staff, compare
from reglesdor.people.staff import Employee, read_staff
from reglesdor.people.staff_report import Reached, report_bytes
from tests.people.test_loading import RELEASED, send, three_kinds
from tests.people.test_matching import JEAN, person, played

STAFF = """Matricule;Nom;Prénom;Site;Métier;Situation;status
123;DUPONT;Jean;Sète;Chauffeur;Marié;CDI
45;SAHIN;Lea;SETE;=1+1;;CDI
77;ROY;Paul;Lyon;007;;CDD
78;PETIT;Zoé;Sète;Cariste;;CDI
79;BLANC;Éric;Brest;Cariste;;CDI
80;NOIR;Anne;;Cariste;;CDI
""".encode()
TOTALS = [
    ("Brest", 1, 0, 0, 1, 0),
    ("Lyon", 1, 1, 0, 0, 1),
    ("Sète", 3, 2, 1, 0, pytest.approx(2 / 3)),
    ("Site non précisé", 1, 0, 0, 1, 0),
    ("Toute la liste", 6, 3, 1, 2, 0.5),
]


@pytest.fixture
def staff(store, tmp_path):
    """Jean came twice, and not at his own site; Zoé's name is misspelt; Wei is not on the list."""
    three_kinds(store)
    played(store, [[JEAN, person("Zoé Petitt")], [person("Wei Li")]], site="Sète")
    (path := tmp_path / "personnel.csv").write_bytes(STAFF)
    return path


def test_the_workbook_counts_each_person_once_at_their_own_site(staff):
    book = openpyxl.load_workbook(io.BytesIO(report_bytes(check_staff(None, read_staff(STAFF, "liste")))))
    assert list(book["Par site"].values)[1:6] == TOTALS
    header, *rows = book.active.values
    assert header[6:] == (
        "Type de séance",
        "Règles abordées",
        "Règles en tout",
        "Métier",
        "Situation (liste)",
        "status",
    )
    cells = {row[1]: row[6:10] for row in rows}
    assert cells["ROY Paul"] == ("Accueil individuel", 8, 8, "007")
    assert cells["SAHIN Lea"] == ("Partie sur carton", 3, 8, "=1+1")
    assert cells["BLANC Éric"] == (None, None, None, "Cariste")


def test_pandas_gives_the_same(staff, store, tmp_path):
    attendance = load_attendance(send(store, tmp_path / "a.xlsx"))
    found = match_staff(attendance, staff)
    assert pd.crosstab(found["site"], found["status"]).loc["Sète"].to_dict() == {
        "absent": 0, "doubtful": 1, "unlisted": 1, "present": 2
    }  # fmt: skip
    paul = found.set_index("name").loc["ROY Paul"]
    assert list(paul[["kind", "rules_covered", "Métier", "status (liste)"]]) == [
        "individual",
        8,
        "007",
        "CDD",
    ]
    assert paul["last_session"] == pd.Timestamp("2026-03-02")
    assert set(match_staff(attendance[attendance["date"] < "2000"], staff)["status"]) == {"absent"}


def test_pandas_is_told_how_to_designate_a_column(tmp_path):
    attendance = load_attendance(RELEASED / "attendance.csv")
    (staff := tmp_path / "liste.csv").write_text("Qui;Où\nLéa Martin;Sète\n", encoding="utf-8")
    with pytest.raises(UserError, match=r'columns={"full": "A"}'):
        match_staff(attendance, staff)
    with pytest.raises(UserError, match="« nom » n’est pas parmi"):
        match_staff(attendance, staff, {"nom": "Qui"})
    with pytest.raises(UserError, match="load_attendance"):
        match_staff(staff, attendance)
    found = match_staff(attendance, staff, {"full": "Qui"})
    assert found.loc[found["status"] == "present", "Où"].tolist() == ["Sète"]


def test_a_short_reminder_does_not_hide_a_full_session():
    full = Presence("Jean Dupont", "123", date(2026, 1, 5), "Lyon", "", "", 8, 8, "a", 1)
    short = full._replace(name="DUPONT Jean", date=date(2026, 6, 1), rules_covered=2, kind="cardboard")
    (finding,) = compare([Employee(JEAN, "Lyon")], [short, full])
    assert finding.reached == Reached(date(2026, 6, 1), "cardboard", 8, 8)


def test_other_columns_are_aligned_across_sheets_and_none_is_lost():
    book, data = openpyxl.Workbook(), io.BytesIO()
    sheets = {
        "Lyon": [
            ["Nom complet", "Métier", "Date (entrée)", "Métier", None],
            ["Ali Roy", "a", date(2020, 2, 1), "b", 7],
        ],
        "Nice": [["METIER", "Nom complet"], ["c", "Léa Blanc"]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    listed = read_staff(data.getvalue(), "liste.xlsx")
    assert listed.other_columns == [
        "Métier",
        "Date (entrée)",
        "Métier (2)",
        "Colonne E",
        "Feuille de la liste",
    ]
    assert [[each.others.get(column) for column in listed.other_columns] for each in listed.employees] == [
        ["a", "01/02/2020", "b", "7", "Lyon"],
        ["c", None, None, None, "Nice"],
    ]


def test_the_command_reads_a_folder_with_zips_and_prints_the_totals(staff, store, tmp_path, capsys):
    (folder := tmp_path / "noms").mkdir()
    with zipfile.ZipFile(folder / "reçus.zip", "w") as archive:
        archive.write(send(store, tmp_path / "a.xlsx"), "a.xlsx")
    (folder / "coupé.xlsx").write_bytes(b"PK\x03\x04")
    staff = staff.rename(folder / staff.name)
    out = folder / "bilan.csv"
    for _again in range(2):
        options = ["--staff", str(staff), "--with", str(folder), "--data", str(tmp_path / "rh")]
        assert main(["attendance", str(out), *options]) == 0
    assert ["Sète", "3", "2", "1", "0", "67", "%"] in map(str.split, capsys.readouterr().out.splitlines())
    rows = csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines(), delimiter=";")
    (note,) = (row["Précision"] for row in rows if row["Situation"] == "Remarque")
    assert "coupé.xlsx" in note


@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
@pytest.mark.parametrize("compared", [True, False])
def test_an_annotated_file_is_replaced_only_by_force(staff, tmp_path, capsys, suffix, compared):
    out = tmp_path / f"sortie{suffix}"
    command = ["attendance", str(out), *(["--staff", str(staff)] if compared else [])]
    assert [main(command), main(command)] == [0, 0]
    if suffix == ".xlsx":
        book = openpyxl.load_workbook(out)
        book.active["B2"].fill = openpyxl.styles.PatternFill("solid", fgColor="FFFF00")
        book.save(out)
    elif compared:
        out.write_bytes(out.read_bytes().replace(b"Cariste", b"Cariste (parti)"))
    else:
        out.write_bytes(out.read_bytes().replace(b"\r\n", b";vu\r\n"))
    annotated = out.read_bytes()
    assert main(command) == 1
    assert out.read_bytes() == annotated and "annoté" in capsys.readouterr().err
    assert main([*command, "--force"]) == 0


@pytest.mark.parametrize(("name", "status"), [("attendance.xlsx", 1), ("attendance.csv", 0)])
def test_an_unsealed_workbook_of_an_earlier_release_needs_force_once(staff, tmp_path, name, status):
    (out := tmp_path / name).write_bytes((RELEASED / name).read_bytes())
    line = ["attendance", str(out)]
    assert [main(line), main([*line, "--force"]), main(line)] == [status, 0, 0]


def test_a_heading_of_the_list_is_no_formula_and_a_huge_cell_breaks_nothing(staff):
    listed = read_staff(f"Matricule;Nom;Prénom;=1+1\n123;DUPONT;Jean;{'x' * 40_000}\n".encode(), "liste")
    check = check_staff(None, listed)
    assert b";'=1+1;" in report_bytes(check, ".csv")
    sheet = openpyxl.load_workbook(io.BytesIO(report_bytes(check))).active
    assert (sheet["J1"].value, sheet["J1"].data_type) == ("=1+1", "s")


def test_who_was_erased_and_came_again_is_not_lost_to_this_laptops_own_export(staff, store, tmp_path):
    erasure.erase(store, [JEAN])
    played(store, [[JEAN], [person("Wei Li")]], site="Sète")
    own = [("a.xlsx", send(store, tmp_path / "a.xlsx").read_bytes())]
    listed = read_staff(STAFF, "liste")
    assert check_staff(None, listed, own) == check_staff(None, listed)
