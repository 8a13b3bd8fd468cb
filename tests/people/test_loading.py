import zipfile
from datetime import datetime
from pathlib import Path

import pandas as pd
import pytest

from reglesdor import Results, Store, UserError, load_attendance, load_pack
from reglesdor.content.editions import Editions
from reglesdor.offscreen import record_cardboard
from reglesdor.people import erasure, records
from reglesdor.people.attendance_export import export_attendance, local_attendance
from reglesdor.people.attendance_file import file_bytes
from reglesdor.people.person import Person
from reglesdor.results.attendance_finder import AttendanceFinder
from reglesdor.sharing.layout import MARKER
from reglesdor.store.games import SYNTHETIC_PREFIX
from tests.people.test_matching import JEAN, LEA, played
from tests.support import record_individual

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

PAUL = Person("Paul Roy", "77")
RELEASED = Path(__file__).parents[1] / "released" / "format-1"


def send(store, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(export_attendance(store.folder, path.suffix)[0])
    return path


def three_kinds(store, pack=None):
    """Jean plays on screen, Léa on cardboard, and Paul is welcomed alone."""
    played(store, [[JEAN], []], site="Lyon")
    common = {"pack": pack or load_pack(), "started_at": datetime(2026, 3, 2, 9).astimezone()}
    cardboard = record_cardboard(store, ["A", "B"], [3, 1], rules=[1, 2, 3], site="Nice", **common)
    records.set_participants(store, cardboard.id, [[LEA], []])
    welcome = record_individual(store, rules=range(1, 9), site="Lyon", **common)
    records.set_participants(store, welcome.id, [], [PAUL])


@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
def test_each_kind_of_session_is_marked_with_its_edition(store, tmp_path, suffix):
    editions = Editions(store.folder)
    editions.publish(load_pack(), datetime(2026, 1, 5).date())
    three_kinds(store, editions.all()[0])
    frame = load_attendance(send(store, tmp_path / f"a{suffix}")).set_index("staff_number")
    assert frame[["kind", "edition", "rules_covered"]].T.to_dict("list") == {
        "00123": ["screen", 0, 1],
        "045": ["cardboard", 1, 3],
        "77": ["individual", 1, 8],
    }
    assert frame.loc["77", "date"] == pd.Timestamp("2026-03-02")


def test_a_released_export_takes_the_defaults():
    frame = load_attendance(RELEASED / "attendance.xlsx", RELEASED / "attendance.csv")
    assert len(frame) == len((RELEASED / "attendance.csv").read_bytes().splitlines()) - 1
    assert set(zip(frame["kind"], frame["edition"], strict=True)) == {("screen", 0)}


def test_a_shared_folder_is_read_as_it_is(store, tmp_path):
    shared = tmp_path / "Noms partagés"
    played(store, [[JEAN], [PAUL]])
    mistake = played(store, [[Person("Essai Test")], []])
    send(store, shared / "lyon (copie en conflit de PC-12).xlsx")
    erasure.erase(store, [PAUL])
    mistake.set_aside()
    send(store, shared / "lyon.xlsx")
    with Store(tmp_path / "nice") as nice, zipfile.ZipFile(shared / "reçus.zip", "w") as archive:
        played(nice, [[LEA], []])
        archive.writestr("mars/teams.csv", export_attendance(nice.folder, ".csv")[0])
    for name in (MARKER, "desktop.ini", "Thumbs.db", ".DS_Store", "~$lyon.xlsx", ".0123456789ab.tmp"):
        (shared / name).write_bytes(b"x")
    Results.from_store(store).to_excel(shared / "resultats.xlsx")
    Results.from_store(store).to_csv(shared / "resultats.zip")
    frame = load_attendance(shared)
    assert sorted(frame["name"]) == [JEAN.name, LEA.name]
    assert frame.attrs["problems"] == []


def test_what_cannot_be_read_is_named_and_the_rest_counts(store, tmp_path):
    played(store, [[JEAN], [LEA]])
    folder = send(store, tmp_path / "noms" / "lyon.xlsx").parent
    broken = {
        "coupé.xlsx": (folder / "lyon.xlsx").read_bytes()[:900],
        "coupé.csv": export_attendance(store.folder, ".csv")[0][:-40],
        "coupé à la fin.csv": export_attendance(store.folder, ".csv")[0][:-3],
        "vide.xlsx": b"",
        ".nice.xlsx.icloud": b"bplist",
        "zéros.xlsx": bytes(5000),
        "titres.csv": file_bytes([], ".csv"),
        "feuille.pdf": b"%PDF",
    }
    for name, data in broken.items():
        (folder / name).write_bytes(data)
    with pytest.warns(UserWarning, match="coupé.xlsx"):
        frame = load_attendance(folder)
    assert len(frame) == 2
    assert {Path(each["source"]).name for each in frame.attrs["problems"]} == set(broken)
    (folder / "lyon.xlsx").unlink()
    with pytest.raises(UserError, match=r"(?s)Aucun export des présences.*vide\.xlsx"):
        load_attendance(folder)


def test_a_file_that_its_laptop_replaces_meanwhile_is_read_under_its_new_name(store, tmp_path):
    played(store, [[JEAN], []])
    first, finder = send(store, tmp_path / "noms" / "lyon-1.xlsx"), AttendanceFinder()
    finder.add_paths([first.parent])
    first.rename(first.with_name("lyon-2.xlsx"))
    assert [Path(name).name for name, _data in finder.contents()] == ["lyon-2.xlsx"]
    assert finder.problems == []


def test_with_every_name_erased_the_frame_is_empty_and_keeps_its_types(store, tmp_path):
    played(store, [[JEAN], []])
    before = load_attendance(send(store, tmp_path / "a.csv"))
    erasure.erase(store, [JEAN])
    after = load_attendance([tmp_path / "a.csv", send(store, tmp_path / "b.csv")])
    assert after.empty and after.dtypes.equals(before.dtypes)


def test_fictional_people_do_not_mix_with_real_ones(store, tmp_path):
    played(store, [[JEAN], []])
    (row,) = local_attendance(store.folder).rows
    fictional = row._replace(name="Zoé Fictive", session_id=f"{SYNTHETIC_PREFIX}1")
    (tmp_path / "a.csv").write_bytes(file_bytes([row, fictional], ".csv"))
    with pytest.warns(UserWarning, match="fictives"):
        assert list(load_attendance(tmp_path / "a.csv")["name"]) == [JEAN.name]
