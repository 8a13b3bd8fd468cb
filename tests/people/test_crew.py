import pandas as pd
import pytest

from reglesdor import load_attendance
from reglesdor.people import erasure, records
from reglesdor.people.attendance_export import export_attendance, local_attendance
from reglesdor.people.matching import compare
from reglesdor.people.person import Person
from reglesdor.people.staff import Employee
from reglesdor.store import names
from tests.people.test_matching import played

LINA, ALI = Person("Lina Corbel", "00412", "Relais Ouest"), Person("Ali Roy")


def test_a_site_offers_each_of_its_people_once_until_she_is_erased(store):
    played(store, [[LINA], [ALI]], site="Saint-Denis")
    played(store, [[LINA], []], site="SAINT DENIS")
    played(store, [[Person("Maud Ferrand")], []], site="Brest")
    assert records.met_at(store, "saint-denis") == [ALI, LINA]
    erasure.erase(store, [Person("Lina Corbel", "00412")])
    assert records.met_at(store, "saint-denis") == [ALI]
    assert not any(b"Relais Ouest" in file.read_bytes() for file in store.folder.glob("*.sqlite*"))


def test_correcting_an_employer_is_saved_and_she_stays_the_same_person(store):
    session = played(store, [[LINA], []])
    (before,) = local_attendance(store.folder).rows
    records.set_participants(store, session.id, [[Person("Lina Corbel", "00412", "CDI")], []])
    (after,) = local_attendance(store.folder).rows
    assert names.participants(store, session.id)[0].employer == after.employer == "CDI"
    assert after.entry == before.entry and after.revision > before.revision


def test_the_employer_is_exported_and_missing_where_nobody_gave_one(store, tmp_path):
    played(store, [[LINA], [ALI]])
    (path := tmp_path / "new.csv").write_bytes(export_attendance(store.folder, ".csv")[0])
    loaded = load_attendance(path).set_index("name")
    assert loaded.employer["Lina Corbel"] == "Relais Ouest"
    assert pd.isna(loaded.employer["Ali Roy"])
    older = [line.rsplit(";", 3)[0] for line in path.read_text(encoding="utf-8").splitlines()]
    path.write_text("\n".join(older), encoding="utf-8")
    assert load_attendance(path).employer.isna().tolist() == [True, True]


@pytest.mark.parametrize(
    ("came", "listed", "expected"),
    [
        (Person("Pierre Durand"), ("DURAND Pierre", "DURAND Pierre Louis"), ["doubtful", "doubtful"]),
        (Person("Sylvie Morel"), ("MOREL Sylvie", "PERRIN épouse MOREL Sylvie"), ["doubtful", "doubtful"]),
        (Person("Pierre Durand", "1"), ("DURAND Pierre", "DURAND Pierre Louis"), ["absent", "present"]),
        (Person("Pierre Durand"), ("DURAND Pierre", "DURAND Louis"), ["absent", "present"]),
    ],
)
def test_whoever_could_be_two_employees_is_to_check(store, came, listed, expected):
    played(store, [[came], []])
    staff = [Employee(Person(name, str(number)), "") for number, name in enumerate(listed, 1)]
    assert [each.status for each in compare(staff, local_attendance(store.folder).rows)] == expected
