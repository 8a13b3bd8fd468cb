import os

import pytest

from reglesdor.errors import UserError
from reglesdor.files.kept_files import KeptFiles


def test_files_stay_until_removed_one_by_one(tmp_path):
    shelf = KeptFiles(tmp_path / "ajoutés")
    assert shelf.files() == []
    first, second = shelf.add("a.zip", b"1"), shelf.add("A.zip", b"2")
    assert shelf.add("copy.zip", b"1") == first
    assert [file.name for file in KeptFiles(shelf.folder).files()] == ["a.zip", "A (2).zip"]
    shelf.replace(second.key, b"22")
    shelf.remove(first.key)
    shelf.replace(first.key, b"back")
    assert [shelf.read(file.key) for file in shelf.files()] == [b"22"]
    if os.name == "posix":
        assert not any(path.stat().st_mode & 0o077 for path in (shelf.folder, shelf.folder / second.key))


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("../x.csv", "x.csv"),
        ("C:\\é\\a:b?.xlsx", "a_b_.xlsx"),
        ("..", "_"),
        ("é" * 300 + ".zip", "é" * 50 + ".zip"),
    ],
)
def test_any_name_stays_on_the_shelf(tmp_path, name, kept):
    file = KeptFiles(tmp_path).add(name, b"1")
    assert (file.name, [path.name for path in tmp_path.iterdir()]) == (kept, [file.key])


@pytest.mark.parametrize("limit", [{"max_files": 1}, {"max_bytes": 3}])
def test_a_full_shelf_says_so(tmp_path, limit):
    shelf = KeptFiles(tmp_path, **limit)
    shelf.add("a", b"11")
    with pytest.raises(UserError, match="Retirez-en"):
        shelf.add("b", b"22")
    assert len(shelf.files()) == 1
