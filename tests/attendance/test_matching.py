import io
import zipfile
from datetime import date
from itertools import permutations

import openpyxl
import pytest

from reglesdor import Store, UserError
from reglesdor.attendance import records
from reglesdor.attendance.export import Presence, export_attendance, local_attendance, read_attendance
from reglesdor.attendance.matching import Status, check_staff, compare
from reglesdor.attendance.person import Person
from reglesdor.attendance.staff import Employee, read_staff
from reglesdor.cli import main
from tests.support import FakeClock, started

JEAN, LEA, ODD = Person("Jean Dupont", "00123"), Person("Léa Şahin", "045"), Person("=1+1", "1E5")
STAFF = "Matricule;Nom;Prénom\n123;DUPONT;Jean\n45;SAHIN;Lea\n77;ROY;Paul\n".encode()


def played(store, teams, **options):
    session = started(store, **options)
    session.stop()
    session.debrief(1)
    records.set_participants(store, session.id, teams)
    return session


def workbook(**sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def person(text):
    return Person(*text.split("#"))


@pytest.mark.parametrize(
    ("staff", "came", "expected"),
    [
        (["DUPONT Jean", "ROY Paul"], ["Jean Dupont"], "present absent"),
        (
            ["WISNIEWSKI LUKASZ", "NDIAYE JEAN ERIC"],
            ["Łukasz Wiśniewski", "Jean-Éric N’Diaye"],
            "present present",
        ),
        (["DUPONT Jean#123"], ["Jean Dupont#00123"], "present"),
        (["DUPONT Jean#123"], ["#00123"], "present"),
        (["DUPONT Jean#123"], ["Dupont#123"], "present"),
        (["MARTIN Jean#1", "MARTIN Jean#2"], ["Jean Martin#2"], "absent present"),
        (["MARTIN Jean#1", "MARTIN Jean#2"], ["Jean Martin"], "doubtful doubtful"),
        (["MARTIN Jean#1", "MARTIN Jean#2"], ["Jean Martin#1", "Jean Martin"], "present doubtful"),
        (["MARTIN Thomas", "THOMAS Martin"], ["Thomas Martin"], "doubtful doubtful"),
        (["MARTIN Jean"], ["Jean Martin#1", "Jean Martin#2"], "doubtful"),
        (["MARTIN Jean"], ["Jean Martin#01", "Jean Martin#1"], "present"),
        (["MARTIN Jean#1"], ["Jean Martin#9"], "doubtful"),
        (["DUPONT Jean#1", "ROY Jean#2"], ["Jean Dupont#2"], "doubtful doubtful"),
        (["DUPONT Jean#1", "ROY Jean#2"], ["Jean#2"], "absent present"),
        (["DUPONT Jean#007", "ROY Paul#7"], ["Jean Dupont#7"], "present absent"),
        (["DUPONT Jean#007", "ROY Paul#7"], ["#7"], "doubtful doubtful"),
        (["DUPONT Jean", "DURAND Jean"], ["Jean Dupond"], "doubtful absent"),
        (["DUPONT Jean", "DUPONT Marie"], ["J. Dupont"], "doubtful absent"),
        (["DUPONT"], ["Dupont"], "doubtful"),
        (["DUPONT Jean Pierre"], ["Jean Dupont"], "doubtful"),
        (["DUPONT Jean#1"], ["Zoé Petit"], "absent unlisted"),
        (["#1"], ["Zoé Petit"], "absent unlisted"),
    ],
)
def test_a_match_is_either_sure_or_reported(staff, came, expected):
    employees = [Employee(person(text), str(index)) for index, text in enumerate(staff)]
    rows = [
        Presence(p.name, p.staff_number, date(2026, 3, 1), "x", "", "", 8, 8, "a", 1)
        for p in map(person, came)
    ]
    findings = sorted(compare(employees, rows), key=lambda finding: finding.site)
    assert " ".join(finding.status for finding in findings) == expected
    assert all(finding.detail for finding in findings if finding.status == Status.DOUBTFUL)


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
    ],
    ids=["cp1252", "utf-16", "english", "xlsx"],
)
def test_staff_lists_as_people_save_them(data):
    assert read_staff(data, "liste").employees == [(Person("Müller Léa", "045"), "Lyon")]


def test_every_sheet_of_a_staff_list_is_read_or_reported():
    data = workbook(
        Lyon=[["Nom", "Matricule"], ["A B", 12.0]], Nice=[["Nom"], ["C D"], ["C D"]], Notes=[["rien"]]
    )
    employees, notes = read_staff(data, "liste.xlsx")
    assert [str(each.person) for each in employees] == ["A B (12)", "C D", "C D"]
    assert [note.place for note in notes] == ["liste.xlsx [Notes]"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Jean;Dupont", "ligne de titres"),
        ("Nom;Matricule;Nom\nA;1;B", "A et C"),
        ("Nom\n" + "x" * 99, "ligne 2"),
    ],
)
def test_an_unusable_staff_list_is_explained(text, cause):
    with pytest.raises(UserError, match=cause):
        read_staff(text.encode(), "liste.csv")


@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
def test_the_export_reads_back_the_same(store, suffix):
    played(store, [[JEAN, ODD], [LEA]], site="<r>x</r>", trainer="007")
    data, written = export_attendance(store.folder, suffix)
    assert {row.person for row in written.rows} == {JEAN, LEA, ODD}
    assert (written.rows[0].rules_covered, written.rows[0].rules) == (1, 8)
    assert read_attendance([("a", data), ("again", data)]) == written


def test_the_workbook_holds_text_and_nothing_about_teams(store):
    played(store, [[JEAN], [ODD]])
    sheet = openpyxl.load_workbook(io.BytesIO(export_attendance(store.folder)[0])).active
    assert [(cell.value, cell.data_type) for cell in (sheet["A2"], sheet["B3"])] == [
        ("=1+1", "s"),
        ("00123", "s"),
    ]
    assert not {"Bleus", "seat", "team", "points"} & {cell for row in sheet.values for cell in row}


def test_the_ordinary_export_names_no_participant(store, tmp_path):
    played(store, [[JEAN], [LEA]])
    assert main(["export", str(tmp_path / "scores.xlsx")]) == 0
    with zipfile.ZipFile(tmp_path / "scores.xlsx") as book:
        content = b"".join(map(book.read, book.namelist()))
    assert b"Bleus" in content
    assert b"Dupont" not in content


def test_several_laptops_are_merged_at_their_latest_revision(tmp_path):
    with Store(tmp_path / "lyon") as lyon, Store(tmp_path / "nice") as nice:
        session = played(lyon, [[JEAN], [Person("Paul Roy")]])
        stale = export_attendance(lyon.folder)[0]
        records.set_participants(lyon, session.id, [[JEAN], []])
        played(nice, [[LEA], []])
        files = [export_attendance(lyon.folder)[0], stale, export_attendance(nice.folder, ".csv")[0], STAFF]
    check = check_staff(None, ("liste", STAFF), [(f"f{n}", data) for n, data in enumerate(files)])
    assert [(f.status, f.person.name) for f in check.findings] == [
        ("absent", "ROY Paul"),
        ("present", "DUPONT Jean"),
        ("present", "SAHIN Lea"),
    ]
    assert len(check.notes) == 1
    assert check.notes[0].place == "f3"


def test_an_export_saved_again_by_french_excel_still_counts(store):
    played(store, [[JEAN], [LEA]])
    data, written = export_attendance(store.folder, ".csv")
    day = written.rows[0].date
    text = data.decode("utf-8-sig").replace(str(day), f"{day:%d/%m/%Y}").replace("'0", "").replace("Ş", "S")
    exports = [("a.csv", f"{text}Total;;;;;;2;16;;10;2".encode("cp1252"))]
    check = check_staff(store.folder / "rh", ("liste", STAFF), exports)
    assert (len(check.having(Status.PRESENT)), check.notes) == (2, [])


def test_an_export_from_a_later_version_is_refused():
    rows, notes, _withdrawn = read_attendance([("futur.csv", b"who;attendance_format\nJean;2\n")])
    assert rows == []
    assert "plus récente" in notes[0].reason


@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
def test_a_game_set_aside_is_withdrawn_from_earlier_exports_until_it_is_put_back(store, suffix):
    def came(*exports):
        orders = [read_attendance([("a", data) for data in order]) for order in permutations(exports)]
        assert not any(found.notes for found in orders)
        (names,) = {tuple(row.name for row in found.rows) for found in orders}
        return names

    session = played(store, [[JEAN], []])
    before = export_attendance(store.folder, suffix)[0]
    session.set_aside(True)
    aside, written = export_attendance(store.folder, suffix)
    assert written.rows == [] and [row.name for row in written.withdrawn] == [""]
    assert came(before, aside) == ()
    played(store, [[LEA], []])
    check = check_staff(store.folder, ("liste", STAFF), [("avant", before)])
    assert [f.status for f in check.findings] == ["absent", "absent", "present"]
    session.set_aside(False)
    assert came(before, aside, export_attendance(store.folder, suffix)[0]) == (JEAN.name, LEA.name)


def test_older_and_later_exports_of_one_format_merge(store):
    session = played(store, [[JEAN], []])
    header, row = export_attendance(store.folder, ".csv")[0].decode("utf-8-sig").splitlines()
    older = f"{header.removesuffix(';withdrawn')}\n{row.removesuffix(';FALSE')}".encode()
    later = f"{header};shift\n{row};night".encode()
    assert b"withdrawn" not in older
    assert read_attendance([("a", older), ("b", later)]) == local_attendance(store.folder)
    session.correct(site="Sète")
    merged = read_attendance([("c", export_attendance(store.folder)[0]), ("a", older)])
    assert [row.site for row in merged.rows] == ["Sète"]


def test_a_game_where_nothing_was_taught_proves_nothing(store):
    records.set_participants(store, started(store).id, [[JEAN], []])
    assert [f.person.name for f in check_staff(None, ("liste", STAFF)).having(Status.DOUBTFUL)] == [
        "DUPONT Jean"
    ]


def test_the_command_exports_then_checks_since_a_date(store, tmp_path):
    played(store, [[JEAN], []], clock=FakeClock(1_700_000_000))
    played(store, [[LEA], []])
    (exports := tmp_path / "reçus").mkdir()
    (staff := tmp_path / "liste.csv").write_bytes(STAFF)
    assert main(["attendance", str(exports / "lyon.xlsx")]) == 0
    out = tmp_path / "bilan.csv"
    options = [
        "--staff",
        str(staff),
        "--with",
        str(exports),
        "--since",
        "01/01/2026",
        "--data",
        str(tmp_path / "rh"),
    ]
    assert main(["attendance", str(out), *options]) == 0
    lines = [line.split(";")[:2] for line in out.read_text(encoding="utf-8-sig").splitlines()[1:]]
    assert lines == [
        ["Pas encore venu", "DUPONT Jean"],
        ["Pas encore venu", "ROY Paul"],
        ["Venu", "SAHIN Lea"],
    ]


def test_the_command_never_overwrites_the_staff_list(tmp_path, capsys):
    (staff := tmp_path / "liste.csv").write_bytes(STAFF)
    assert main(["attendance", str(staff), "--staff", str(staff)]) == 1
    assert staff.read_bytes() == STAFF
    assert "autre nom" in capsys.readouterr().err
