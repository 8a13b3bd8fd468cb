"""Windows refuses to touch a file that an antivirus is reading."""

from pathlib import Path

import pytest

from reglesdor import UserError
from reglesdor.files.disk import read_file, remove_file, write_file


@pytest.fixture
def hold(tmp_path, monkeypatch):
    def hold(method, seconds):
        (path := tmp_path / "règles").write_bytes(b"old")
        real, waited = getattr(Path, method), []

        def held(*arguments, **options):
            if sum(waited) < seconds:
                raise PermissionError(13, "Accès refusé")
            return real(*arguments, **options)

        monkeypatch.setattr("time.sleep", waited.append)
        monkeypatch.setattr(Path, method, held)
        return path

    return hold


def test_a_write_waits(hold):
    write_file(path := hold("replace", 2.5), b"new")
    assert path.read_bytes() == b"new"


def test_a_read_waits(hold):
    assert read_file(hold("open", 0.3), 10) == b"old"


def test_a_removal_waits(hold):
    remove_file(path := hold("unlink", 0.3))
    assert not path.exists()


def test_a_file_held_for_longer_is_refused_and_left_as_it_was(hold, tmp_path):
    with pytest.raises(UserError, match="écriture refusée"):
        write_file(hold("replace", 4), b"new")
    assert [path.read_bytes() for path in tmp_path.glob("*") if path.is_file()] == [b"old"]
