import io
from datetime import date
from random import Random

import openpyxl
import pytest

from reglesdor.cli import main
from reglesdor.people.attendance_file import Presence
from reglesdor.people.matching import compare
from reglesdor.people.person import Person
from reglesdor.people.staff import read_staff
from reglesdor.people.staff_report import Status
from tests.people.test_matching import JEAN, played


def workbook(**sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "Effectif au 1er mars\r\n\r\nN° matricule;NOM;PRENOM;Dépôt\r\n045;Müller;Léa;Lyon\r\n;;;\r\n".encode(
            "cp1252"
        ),
        "Site\tNom complet\tMatricule RH\nLyon\tMüller\u00a0Léa \t'045\n".encode("utf-16"),
        'Last name,First name,Employee ID,Location\nMüller,Léa,="045",Lyon\nTotal,,,\n'.encode("utf-8-sig"),
        workbook(
            Lyon=[
                ["Nom de naissance", "Nom d'usage", "Prénom", "Mle", "Site"],
                *[["Roy", "Müller", "Léa", "045", "Lyon"]] * 2,
            ]
        ),
        "Identifiant unique*;Premier prénom*;Nom de famille*;Site\n045;Léa;Müller;Lyon".encode(),
        "Collaborateur;Nom et prénom du responsable;Mle;Site\nMüller Léa;Paul Chef;045;Lyon".encode(),
        "Nom Prénom N+1;Matricule manager;Nom du collaborateur;Prénom;Matricule;Libellé établissement\n"
        "Paul Chef;001;Müller;Léa;045;Lyon".encode(),
        "Salarié;Salarié depuis;Nom;Prénom;Mle;Agence\noui;mars;Müller;Léa;045;Lyon".encode(),
    ],
    ids=["cp1252", "utf-16", "english", "xlsx", "starred", "manager", "n+1", "role"],
)
def test_staff_lists_as_people_save_them(data):
    listed = read_staff(data, "liste")
    assert [each[:2] for each in listed.employees] == [(Person("Müller Léa", "045"), "Lyon")]
    assert not listed.layouts[0].undecided


def test_every_sheet_of_a_staff_list_is_read_or_reported():
    data = workbook(
        Lyon=[["Nom", "Matricule"], ["A B", 12.0]], Nice=[["Nom"], ["C D"], ["C D"]], Notes=[["rien"]]
    )
    listed = read_staff(data, "liste.xlsx")
    assert [str(each.person) for each in listed.employees] == ["A B (12)", "C D", "C D"]
    assert [each.place for each in listed.tally.left_out] == ["liste.xlsx [Notes], ligne 1"]


@pytest.mark.parametrize("seed", range(30))
def test_every_row_is_used_or_listed(seed):
    rng, titles = Random(seed), "Nom;Matricule;Site"
    odd = ["Total;;", ";;Lyon", "x" * 99, titles, "Léa Roy;1;", "Ali Ben;;", ";7;", ";;", "", "-;-;"]
    rows = [*["Effectif de mars"] * rng.randrange(3), titles, *rng.choices(odd, k=rng.randrange(30))]
    listed = read_staff("\n".join(rows).encode(), "liste.csv")
    read, used, left_out, headings = listed.tally
    assert used == len(listed.employees) == rows.count("Ali Ben;;") + ("Léa Roy;1;" in rows)
    assert read == sum(bool(row.strip(";")) for row in rows) == used + headings + len({*left_out})


@pytest.mark.parametrize(
    ("text", "said", "flags"),
    [
        ("Nom;Nom\nPaul Chef;Jean Dupont", "--column last=B", ["last=B"]),
        ("Qui;Où\nJean Dupont;Lyon", "--column headings=1", ["full=Qui"]),
        ("00123;Jean Dupont", "--column full=A", ["number=A", "full=B"]),
        ("Nom;Identifiant badge\nJean Dupont;9", "--column number=B", ["number=-"]),
        ("Nom;Identifiant badge\nJean Dupont;9", "--column ignore=B", ["ignore=B"]),
    ],
)
def test_the_command_refuses_to_guess_and_takes_named_columns(store, tmp_path, capsys, text, said, flags):
    played(store, [[JEAN], []], site="")
    (staff := tmp_path / "liste.csv").write_text(text, encoding="utf-8")
    command = ["attendance", str(out := tmp_path / "bilan.csv"), "--staff", str(staff)]
    assert main(command) == 1 and said in capsys.readouterr().err
    assert main([*command, *(f"--column={flag}" for flag in flags)]) == 0
    assert "Colonnes lues" in capsys.readouterr().err
    assert "Venu;Jean Dupont" in out.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "person"),
    [
        ("Nom;Prénom;Matricule\nTotal;Eric;457\nTotal;;1\n", Person("Total Eric", "457")),
        ("Agent;Dépôt\nM. DUPONT Jean (00123);Lyon\n", Person("DUPONT Jean", "00123")),
        ("Agent;Dépôt\nM. DUPONT;Lyon\n", Person("M. DUPONT")),
    ],
)
def test_a_name_is_told_from_what_surrounds_it(text, person):
    assert [each.person for each in read_staff(text.encode(), "rh.csv").employees] == [person]


def test_totals_and_footers_are_listed_whichever_column_they_start_in():
    lines = ["7;ROY;Noé;Lyon", "Sous-total;3;;", "Total général;9;;", "Édité le 05/12/2026;;;", ";Page 1/3;;"]
    listed = read_staff("\n".join(["Matricule;Nom;Prénom;Site", *lines]).encode("cp1252"), "rh.csv")
    assert [each.person.name for each in listed.employees] == ["ROY Noé"]
    assert len(listed.tally.left_out) == 4


def test_a_first_name_inside_the_surname_and_a_site_spelt_otherwise_raise_no_doubt():
    lines = ["777;BEN ALI;Ali;SAINT-DENIS", "8;DUPONT Jean;Jean;SAINT-DENIS", "9;ROY;Noé;St-Denis"]
    listed = read_staff("\n".join(["Matricule;Nom;Prénom;Site", *lines]).encode(), "rh.csv")
    came = [
        Presence(name, number, date(2026, 3, 1), "St Denis", "", "", 8, 8, "game", 1)
        for name, number in (("Ali Ben Ali", "777"), ("Jean Dupont", ""), ("Noé Roy", ""))
    ]
    assert [(each.person.name, each.site, each.status) for each in compare(listed.employees, came)] == [
        (name, "SAINT-DENIS", Status.PRESENT) for name in ("BEN ALI Ali", "DUPONT Jean", "ROY Noé")
    ]
