import io
import zipfile
from datetime import date
from itertools import permutations
from pathlib import Path

import openpyxl
import pytest

from reglesdor import Store
from reglesdor.cli import main
from reglesdor.people import added_attendance, erasure, mentions, records, retention
from reglesdor.people.attendance_export import export_attendance, local_attendance
from reglesdor.people.attendance_file import Presence, file_bytes, read_attendance
from reglesdor.people.erased import Erased
from reglesdor.people.matching import Status, check_staff, compare
from reglesdor.people.person import Person
from reglesdor.people.staff import Employee, read_staff
from tests.support import FakeClock, started

JEAN, LEA, ODD = Person("Jean Dupont", "00123"), Person("Léa Şahin", "045"), Person("=1+1", "1E5")
STAFF = "Matricule;Nom;Prénom\n123;DUPONT;Jean\n45;SAHIN;Lea\n77;ROY;Paul\n".encode()


def played(store, teams, **options):
    session = started(store, **options)
    session.stop()
    session.debrief(1)
    records.set_participants(store, session.id, teams)
    return session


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
        (["BERNARD Jean-Luc#00601", "BERNARD Luc#00602"], ["Jean-Luc Bernard#00602"], "doubtful doubtful"),
        (["BERNARD Jean-Luc#00601", "BERNARD Luc#00602"], ["Luc Bernard#00601"], "doubtful doubtful"),
        (["BERNARD Luc#00602"], ["Jean-Luc Bernard#00602"], "doubtful"),
        (["GIRARD Anne-Marie"], ["Marie-Anne Girard"], "doubtful"),
        (["GIRARD Anne-Marie#1"], ["Marie-Anne Girard#1"], "doubtful"),
        (["LE BIHAN Gwenaëlle"], ["Gwenaelle Lebihan"], "present"),
        (["THIBAULT Philippe"], ["Filipe Tibo"], "doubtful"),
    ],
)
def test_a_match_is_either_sure_or_reported(staff, came, expected):
    employees = [Employee(person(text), "") for text in staff]
    rows = [
        Presence(p.name, p.staff_number, date(2026, 3, 1), "x", "", "", 8, 8, "a", 1)
        for p in map(person, came)
    ]
    order = {id(each.person): index for index, each in enumerate(employees)}
    findings = sorted(compare(employees, rows), key=lambda finding: order.get(id(finding.person), 9))
    assert " ".join(finding.status for finding in findings) == expected
    assert all(finding.detail for finding in findings if finding.status == Status.DOUBTFUL)


@pytest.mark.parametrize(
    ("came", "site", "status"),
    [
        ("Anne Girard", "Saint-Denis", "doubtful"),
        ("#7", "Saint-Denis", "doubtful"),
        ("Anne Girard", "Dépôt de LILLE", "present"),
        ("Anne Girard#7", "Saint-Denis", "present"),
        ("Anne Roy#7", "Lille", "present"),
        ("Anne Roy", "Lille", "doubtful"),
    ],
)
def test_one_clue_is_not_enough_at_another_site_or_under_a_birth_name(came, site, status):
    who = person(came)
    row = Presence(who.name, who.staff_number, date(2026, 3, 1), site, "", "", 8, 8, "a", 1)
    (finding,) = compare([Employee(Person("GIRARD Anne", "7"), "Lille", "ROY Anne")], [row])
    assert finding.status == status


def test_an_older_export_does_not_bring_back_the_last_name_of_a_game(store):
    session = played(store, [[JEAN], []])
    before = export_attendance(store.folder)[0]
    erasure.erase(store, [JEAN])
    after = export_attendance(store.folder)[0]
    assert read_attendance([("a", before), ("b", after)]).rows == []
    assert read_attendance([("a", before)], local_attendance(store.folder)).rows == []
    records.set_participants(store, session.id, [[], []], [LEA])
    assert [row.person for row in read_attendance([("b", after)], local_attendance(store.folder)).rows] == [
        LEA
    ]


def test_copies_of_one_revision_merge_the_same_in_any_order():
    jean = Presence(JEAN.name, "", date(2026, 3, 1), "Lyon", "", "", 8, 8, "a", 5)
    copies = [jean, jean._replace(name=LEA.name)], [jean._replace(date=date(2026, 3, 2))], [jean]
    files = [("a", file_bytes(rows, ".csv")) for rows in copies]
    first, *others = map(read_attendance, permutations(files))
    assert first.rows == [jean] and "copies diffèrent" in first.notes[0].reason
    assert others == [first] * 5


def test_added_files_are_reached_by_erasing_and_by_the_retention_period(store, tmp_path):
    def held():
        return b"".join(data for _name, data in added_attendance.contents(store.folder)).decode()

    with Store(tmp_path / "nice") as nice:
        played(nice, [[JEAN], [LEA]], clock=FakeClock(1_600_000_000))
        data = export_attendance(nice.folder)[0]
    (refusal,) = added_attendance.add(
        store.folder, [("nice.xlsx", data), ("liste.csv", STAFF), ("bis.xlsx", data)], Erased(store)
    )
    assert "liste.csv" in refusal and len(added_attendance.contents(store.folder)) == 1
    erasure.erase(store, [each.person for group in mentions.search(store, "dupont") for each in group])
    assert "Dupont" not in held() and LEA.name in held()
    assert [
        row.person for row in read_attendance([("a", data), *added_attendance.contents(store.folder)]).rows
    ] == [LEA]
    (said,) = added_attendance.add(store.folder, [("encore.xlsx", data)], Erased(store))
    assert "1 personne effacée" in said and "Dupont" not in held()
    check = check_staff(store.folder, read_staff(STAFF, "liste"), [("nice.xlsx", data)])
    assert [each.person.name for each in check.having(Status.PRESENT)] == ["SAHIN Lea"]
    assert retention.expired_games(store, 12) == retention.purge(store, 12) == 1
    assert LEA.name not in held()


def test_the_command_replaces_only_what_it_wrote_and_never_an_input(store, tmp_path):
    played(store, [[JEAN], []])
    (folder := tmp_path / "ex").mkdir()
    (staff := tmp_path / "liste.csv").write_bytes(STAFF)
    (mine := tmp_path / "notes.csv").write_bytes(b"a;b")
    export, check = folder / "a.xlsx", ["--staff", str(staff), "--with", str(folder)]
    assert [main(["attendance", str(export)]) for _ in range(2)] == [0, 0]
    before = export.read_bytes()
    assert main(["attendance", str(export), *check, "--force"]) == 1
    assert main(["attendance", str(mine)]) == 1
    assert (export.read_bytes(), mine.read_bytes()) == (before, b"a;b")
    assert main(["attendance", str(mine), "--force"]) == 0
    for language in ("en", "fr", "fr"):
        assert main(["attendance", str(folder / "bilan.csv"), *check, "--lang", language]) == 0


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
    check = check_staff(None, read_staff(STAFF, "liste"), [(f"f{n}", data) for n, data in enumerate(files)])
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
    check = check_staff(store.folder / "rh", read_staff(STAFF, "liste"), exports)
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
        (names,) = {tuple(sorted(row.name for row in found.rows)) for found in orders}
        return names

    session = played(store, [[JEAN], []])
    before = export_attendance(store.folder, suffix)[0]
    session.set_aside(True)
    aside, written = export_attendance(store.folder, suffix)
    assert written.rows == [] and [row.name for row in written.withdrawn] == [""]
    assert came(before, aside) == ()
    played(store, [[LEA], []])
    check = check_staff(store.folder, read_staff(STAFF, "liste"), [("avant", before)])
    assert [f.status for f in check.findings] == ["absent", "absent", "present"]
    session.set_aside(False)
    assert came(before, aside, export_attendance(store.folder, suffix)[0]) == (JEAN.name, LEA.name)


def test_older_and_later_exports_of_one_format_merge(store):
    session = played(store, [[JEAN], []])
    header, row = export_attendance(store.folder, ".csv")[0].decode("utf-8-sig").splitlines()
    older = "\n".join(";".join(line.split(";")[:11]) for line in (header, row)).encode()
    later = f"{header};shift\n{row};night".encode()
    assert b"withdrawn" not in older
    assert read_attendance([("a", older), ("b", later)]) == local_attendance(store.folder)
    session.correct(site="Sète")
    merged = read_attendance([("c", export_attendance(store.folder)[0]), ("a", older)])
    assert [row.site for row in merged.rows] == ["Sète"]


def test_a_game_where_nothing_was_taught_proves_nothing(store):
    records.set_participants(store, started(store).id, [[JEAN], []])
    assert [f.person.name for f in check_staff(None, read_staff(STAFF, "liste")).having(Status.DOUBTFUL)] == [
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


def test_an_added_file_that_is_out_of_reach_is_reported_and_never_taken_for_a_damaged_one(store, monkeypatch):
    played(store, [[JEAN], [LEA]])
    added_attendance.add(store.folder, [("ici.xlsx", export_attendance(store.folder)[0])], Erased(store))
    (file,), opened = added_attendance.kept(store.folder).folder.iterdir(), Path.open

    def refuse(path, *given, **options):
        if path == file:
            raise PermissionError(13, "Accès refusé")
        return opened(path, *given, **options)

    with monkeypatch.context() as held:
        held.setattr(Path, "open", refuse), held.setattr("time.sleep", lambda _seconds: None)
        (why,) = erasure.erase(store, [JEAN]).unreached
    assert "Accès refusé" in why and b"Dupont" in file.read_bytes()
    assert not erasure.scrub(store).unreached and b"Dupont" not in file.read_bytes()
