"""Was this driver told rule 4, when, by whom and for how long?"""

import io
from datetime import date, datetime

import openpyxl
import pytest

from reglesdor import Session, UserError, attendance_by_rule, load_attendance, load_pack, match_staff
from reglesdor.offscreen import record_cardboard
from reglesdor.people import erasure, records
from reglesdor.people.attendance_export import export_attendance, session_rows
from reglesdor.people.attendance_file import file_bytes, read_rows
from reglesdor.people.person import Person
from tests.people.test_loading import send

PAUL = Person("Paul Roy", "77", "Intérim")
TITLES = {rule.number: rule.title for rule in load_pack().rules}


def on_cardboard(store, rules, day=2):
    start = datetime(2026, 3, day, 9).astimezone()
    about = {"pack": load_pack(), "started_at": start, "site": "Nice", "trainer": "Anne Vidal"}
    session = record_cardboard(store, ["A", "B"], [3, 1], rules=rules, **about)
    records.set_participants(store, session.id, [[], []], [PAUL])
    return session


def sheet(store):
    book = openpyxl.load_workbook(io.BytesIO(export_attendance(store.folder)[0]))
    header, *rows = book["Règles par personne"].values
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
def test_a_row_for_each_rule_covered(store, tmp_path, suffix):
    on_cardboard(store, [4, 2])
    attendance = load_attendance(send(store, tmp_path / f"a{suffix}"))
    frame = attendance_by_rule(attendance)
    assert frame[["name", "employer", "rule", "title", "trainer", "kind"]].to_numpy().tolist() == [
        ["Paul Roy", "Intérim", rule, TITLES[rule], "Anne Vidal", "cardboard"] for rule in (2, 4)
    ]
    assert frame[["minutes", "edition"]].isna().all(axis=None)
    assert list(attendance_by_rule(attendance.iloc[:0])) == list(frame)


def test_an_older_export_keeps_its_session_and_guesses_no_rule(store, tmp_path):
    on_cardboard(store, [4, 2])
    lines = export_attendance(store.folder, ".csv")[0].decode("utf-8-sig").splitlines()
    (old := tmp_path / "old.csv").write_text("\n".join(";".join(x.split(";")[:14]) for x in lines), "utf-8")
    frame = attendance_by_rule(load_attendance(old))
    assert list(frame["name"]) == ["Paul Roy"]
    assert frame[["rule", "title", "minutes", "employer"]].isna().all(axis=None)
    merged = load_attendance(old, send(store, tmp_path / "new.xlsx"))
    assert list(attendance_by_rule(merged)["rule"]) == [2, 4]


def test_a_game_lasts_until_its_debrief_ends_without_pauses_or_the_night(store):
    now = [datetime(2026, 3, 2, 9).timestamp()]
    session = Session.start(store, ["A", "B"], clock=lambda: now[0])
    records.set_participants(store, session.id, [[PAUL], []])
    steps = [(60, lambda: session.roll(6)), (0, lambda: session.roll(1)), (0, lambda: session.roll(1))]
    steps += [(30, session.pause), (300, session.resume), (30, session.stop)]
    steps += [(600, lambda: session.debrief(4)), (86400, session.hand_out_booklets)]
    for wait, action in steps:
        now[0] += wait
        action()
    assert [(row["Règle"], row["Durée de la séance (min)"]) for row in sheet(store)] == [(4, 12)]


def test_the_sheet_loses_an_erased_trainer_then_an_erased_driver(store):
    on_cardboard(store, [4])
    (row,) = sheet(store)
    assert (row["Animateur"], row["Date"].date(), row["Édition"]) == ("Anne Vidal", date(2026, 3, 2), None)
    erasure.erase(store, [Person("Anne Vidal")])
    assert [(row["Nom"], row["Animateur"]) for row in sheet(store)] == [("Paul Roy", None)]
    erasure.erase(store, [PAUL])
    assert sheet(store) == []


def test_the_staff_check_adds_up_the_rules_of_several_sessions(store, tmp_path):
    on_cardboard(store, [1, 2])
    on_cardboard(store, [2, 5], day=9)
    (staff := tmp_path / "staff.csv").write_text("Nom;Prénom;Matricule\nRoy;Paul;77\n", "utf-8")
    found = match_staff(load_attendance(send(store, tmp_path / "a.csv")), staff)
    assert found[["rules_covered", "rules"]].to_numpy().tolist() == [[3, 8]]


def test_a_retyped_list_of_rules_is_refused_with_its_place(store):
    (row,) = session_rows(store, on_cardboard(store, [4]).id)
    with pytest.raises(UserError, match="ligne 2 : la colonne covered"):
        read_rows("a.csv", file_bytes([row._replace(covered="1 et 4")], ".csv"))
