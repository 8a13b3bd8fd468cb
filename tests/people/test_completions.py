"""An LMS's completions, from its download to the attendance and the report."""

from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from reglesdor import Session, Store, attendance_by_rule, load_attendance, load_pack
from reglesdor.cli import main
from reglesdor.people import erasure, retention
from reglesdor.people.attendance_export import local_attendance
from reglesdor.people.completion_file import Completion, read_completions
from reglesdor.people.completions import record_completions
from reglesdor.people.person import Person
from reglesdor.people.rules_told import covered_titles
from reglesdor.results import Results, analysis
from reglesdor.site_history import seen_at
from tests.content.content_support import as_xlsx

DAY = date.today() - timedelta(days=3)
EVE = DAY - timedelta(days=1)
MOODLE = f""","Adresse de courriel","Rappel",""
"Inès Roy","ines@example.invalid","Terminé","{EVE} 23:59:00"
"Luc Petit","luc@example.invalid","Terminé","{DAY} 08:00:00"
"Luc Petit","luc2@example.invalid","Terminé (a atteint la note minimale de réussite)","{DAY} 09:00:00"
"Eva Blanc","eva@example.invalid","Pas terminé",""
"Tom Gris","tom@example.invalid","Terminé (n’a pas atteint la note minimale de réussite)","{DAY} 09:00:00"
"""
FINISHED = [("Inès Roy", EVE), ("Luc Petit", DAY), ("Luc Petit", DAY)]


@pytest.fixture
def give(tmp_path, monkeypatch):
    monkeypatch.setenv("REGLESDOR_DATA", str(tmp_path / "data"))

    def run(text, *options, encoding="utf-8"):
        (tmp_path / "lms.csv").write_text(text, encoding=encoding)
        return main(["completions", str(tmp_path / "lms.csv"), "--rules", "1,4", "--site", "Lyon", *options])

    return run


def present():
    return sorted((row.name, row.date) for row in local_attendance().rows)


def test_those_who_finished_count_once_and_leave_no_address(give, tmp_path):
    assert give(MOODLE) == give(MOODLE) == 0
    assert present() == FINISHED
    stored = b"".join(path.read_bytes() for path in (tmp_path / "data").rglob("*") if path.is_file())
    assert b"Luc Petit" in stored and b"example.invalid" not in stored
    assert main(["attendance", str(tmp_path / "out.xlsx")]) == 0
    by_rule = attendance_by_rule(load_attendance(tmp_path / "out.xlsx"))
    assert sorted(by_rule["rule"]) == [1, 1, 1, 4, 4, 4] and set(by_rule["kind"]) == {"refresher"}


def test_the_english_excel_form_asks_which_activity(give, capsys):
    text = (
        "\tEmail address\tStatus\t\tRefresher\t\n"
        f"Ann Lee\ta@example.invalid\tCompleted\t{EVE} 10:00:00\tNot completed\t\n"
        f"Bo Ray\tb@example.invalid\tNot completed\t\tCompleted\t{DAY} 10:00:00\n"
    )
    assert give(text, encoding="utf-16") == 1
    assert "--column status=E  Refresher" in capsys.readouterr().err
    assert give(text, "--column", "status=Refresher", encoding="utf-16") == 0
    assert present() == [("Bo Ray", DAY)]


def test_a_last_activity_that_nobody_finished_is_asked_about_too(give, capsys):
    text = f",Adresse de courriel,Accueil,,Rappel,\nLuc Petit,,Terminé,{DAY} 10:00:00,Pas terminé,\n"
    assert give(text) == 1
    assert "--column status=E  Rappel" in capsys.readouterr().err
    assert give(text, "--column", "status=E") == 1
    assert "aucun rappel terminé" in capsys.readouterr().err


def test_the_scorm_report_is_refused(give, capsys):
    assert give(f"Nom\tTentative\tDernier accès le\tRésultat\nLuc Petit\t1\t{DAY}\t0\n") == 1
    assert "ne dit pas qui a terminé" in capsys.readouterr().err


def test_another_lms(give):
    text = (
        "Nom;Prénom;Matricule;Statut;Quand\n"
        f"Roy;Inès;ines@example.invalid;Réussi;{DAY:%d/%m/%Y}\nPetit;Luc;7;En cours;{DAY:%d/%m/%Y}\n"
    )
    assert give(text) == 1
    assert give(text + "Gris;Tom;8;Réussi;12/31/2025\n", "--column", "date=Quand") == 1
    assert give(text, "--column", "date=Quand") == 0
    assert [(row.name, row.staff_number, row.date) for row in local_attendance().rows] == [
        ("Inès Roy", "", DAY)
    ]


def test_the_erased_and_the_expired_do_not_come_back(give):
    give(MOODLE)
    with Store() as store:
        erasure.erase(store, [Person("Luc Petit")])
        retention.set_months(store, 1)
    assert give(MOODLE + f'"Léo Vieux","","Terminé","{DAY - timedelta(days=90)} 09:00:00"\n') == 0
    with Store() as store:
        assert len(store.session_ids()) == 3  # the second Luc Petit had his own
    assert present() == [("Inès Roy", EVE)]


def test_completions_are_reach_apart_and_cover_no_rule(give, tmp_path):
    give(MOODLE)
    with Store() as store:
        results = Results.from_sessions([Session.open(store, each) for each in store.session_ids()])
        assert seen_at(store, load_pack().id, "Lyon") == []
    [site] = analysis.reach(results).to_dict("records")
    assert (site["sessions"], site["people"], site["completions"]) == (0, 0, 3)
    export, page = str(tmp_path / "out.xlsx"), tmp_path / "report.html"
    assert main(["export", export]) == main(["report", export, "-o", str(page)]) == 0
    assert "rappels terminés à distance" in page.read_text(encoding="utf-8")


def test_completions_with_no_site_make_no_site_to_visit(give, tmp_path):
    give(MOODLE, "--site", "")
    export, page = str(tmp_path / "out.xlsx"), tmp_path / "report.html"
    assert main(["export", export]) == main(["report", export, "-o", str(page)]) == 0
    assert "Programmer une partie" not in page.read_text(encoding="utf-8")


def test_a_namesake_with_no_number_does_not_take_the_place_of_one_who_has(give):
    heading = "Nom et prénom;Matricule;Terminé le\n"
    assert give(f"{heading}Luc Petit;;{DAY}\nLuc Petit;7;{DAY}\n") == 0
    assert give(f"{heading}Luc Petit;7;{DAY}\nLuc Petit;8;{DAY}\n") == 0  # his number has been filled in
    assert present() == [("Luc Petit", DAY)] * 2


def told():
    return sorted((row.name, *covered_titles(row.covered)) for row in local_attendance().rows)


def test_a_forgotten_rule_is_added_to_the_same_completions(give, capsys):
    give(MOODLE)
    assert give(MOODLE + f'"Zoé Neuve","","Terminé","{DAY} 09:00:00"\n', "--rules", "1,4,5") == 0
    assert "1 présence ajoutée. Complétées par les règles ajoutées : 3." in capsys.readouterr().out
    assert told() == [(name, 1, 4, 5) for name in ("Inès Roy", "Luc Petit", "Luc Petit", "Zoé Neuve")]


def test_another_refresher_on_the_same_day_gives_nobody_else_its_rules(give):
    heading = "Nom et prénom;Terminé le\n"
    give(f"{heading}Luc Petit;{DAY}\nInès Roy;{DAY}\n")
    give(f"{heading}Luc Petit;{DAY}\n", "--rules", "1,4,5")
    give(f"{heading}Inès Roy;{DAY}\n", "--rules", "2")
    assert told() == [("Inès Roy", 1, 4), ("Inès Roy", 2), ("Luc Petit", 1, 4), ("Luc Petit", 1, 4, 5)]


@pytest.mark.parametrize(
    ("written", "order", "day"),
    [
        ("03/04/2025", "day-first", date(2025, 4, 3)),
        ("03/04/2025", "month-first", date(2025, 3, 4)),
        ("03.04.2025 3:15 PM", "day-first", date(2025, 4, 3)),
        ("3/4/25", "month-first", date(2025, 3, 4)),
        ("12/31/2025 3:15 PM", "month-first", date(2025, 12, 31)),
    ],
)
def test_dates_that_may_have_the_month_first_are_asked_about(give, capsys, written, order, day):
    text = f"Learner,Completion date\nAnn Lee,{written}\nBo Ray,2025-05-06\n"
    assert give(text) == 1
    assert f"« {written} », est-ce le jour ou le mois" in capsys.readouterr().err
    assert give(text, "--dates", order) == 0
    assert present() == [("Ann Lee", day), ("Bo Ray", date(2025, 5, 6))]


@pytest.mark.parametrize(
    "text",
    [
        "Apprenant;Terminé le\nAnn Lee;03/04/2025\n",
        "Learner,Completion date\nAnn Lee,2025-04-03\n",
        "Learner,Completion date\nAnn Lee,03/04/2025\nBo Ray,25/04/2025\n",
    ],
)
def test_dates_that_the_file_settles_are_not(give, text):
    assert give(text) == 0
    assert present()[0] == ("Ann Lee", date(2025, 4, 3))


@pytest.mark.parametrize("month_first", [None, True])
def test_a_date_cell_has_no_order(month_first):
    data = as_xlsx([["Learner", "Completion date"], ["Ann Lee", datetime(2025, 3, 4, 10)]])
    reading = read_completions(data, "lms.xlsx", month_first=month_first)
    assert (reading.two_way_date, reading.completions[0].day) == ("", date(2025, 3, 4))


def test_a_rule_that_the_earlier_edition_lacked_is_recorded_apart(store):
    whole, finished = load_pack(), [Completion(Person("Ann Lee"), DAY)]
    record_completions(store, finished, pack=replace(whole, rules=whole.rules[:4]), rules=[1])
    assert record_completions(store, finished, pack=whole, rules=[1, 5]).added == 1
