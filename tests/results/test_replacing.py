"""What the export and report commands write over."""

import errno
import os
import shutil
import zipfile

import openpyxl
import pytest

from reglesdor import Results, Store, UserError, load_results
from reglesdor.cli import main
from tests.released.test_stored_data import FILES, restore_data_folder
from tests.results.games import short_game


@pytest.mark.parametrize(
    ("command", "out", "mine"),
    [
        ("export", "docs", "docs/cards.csv"),
        ("export", "a.xlsx", "a.xlsx"),
        ("export", "a.zip", "a.zip"),
        ("report -o", "a.html", "a.html"),
    ],
)
def test_only_an_earlier_export_is_replaced_unasked(store, tmp_path, capsys, monkeypatch, command, out, mine):
    monkeypatch.setattr("reglesdor.results.report.sections", lambda *_arguments, **_options: [])
    short_game(store)
    line = ["--data", str(store.folder), *command.split(), str(tmp_path / out)]
    (tmp_path / "docs").mkdir()
    shutil.copy(FILES / "pack.xlsx", tmp_path / mine)
    assert main(line) == 1 and "--force" in capsys.readouterr().err
    assert (tmp_path / mine).read_bytes() == (FILES / "pack.xlsx").read_bytes()
    assert not (tmp_path / "docs" / "sessions.csv").exists()
    assert main([*line, "--force"]) == main(line) == 0
    (tmp_path / mine).write_bytes(b"")
    assert main(line) == 0


@pytest.mark.parametrize("name", ["results.zip", "results.xlsx"])
def test_an_unsealed_export_of_an_earlier_release_needs_force_once(tmp_path, name):
    folder = restore_data_folder(tmp_path / "hier")
    line = ["--data", str(folder), "export", str(shutil.copy(FILES / name, tmp_path))]
    assert [main(line), main([*line, "--force"]), main(line)] == [1, 0, 0]
    assert len(load_results(line[-1]).sessions) == len(load_results(FILES / name).sessions)


def test_an_export_that_holds_somebodys_work_is_not_replaced(store, tmp_path):
    session = short_game(store)
    workbook, archive = tmp_path / "a.xlsx", tmp_path / "a.zip"
    lines = [["--data", str(store.folder), "export", str(path)] for path in (workbook, archive)]
    assert list(map(main, lines)) == [0, 0]
    assert main(["--data", str(store.folder), "attendance", str(workbook)]) == 1  # another command's
    book = openpyxl.load_workbook(workbook)
    book["sessions"]["A9"] = "Mon calcul"
    book.save(workbook)
    with zipfile.ZipFile(archive, "a") as files:  # which keeps the comment
        files.writestr("mes notes.txt", "à garder")
    assert list(map(main, lines)) == [1, 1]
    session.results().to_excel(workbook)
    assert openpyxl.load_workbook(workbook)["sessions"]["A9"].value is None


def test_old_and_new_tables_are_never_mixed(store, tmp_path, monkeypatch):
    def full_disk(_file):
        if len(list(out.iterdir())) > len(before) + 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    short_game(store).set_aside()
    Results.from_store(store).to_csv(out := tmp_path / "export")
    before, later = {path: path.read_bytes() for path in out.iterdir()}, short_game(store).results()
    with monkeypatch.context() as patch, pytest.raises(UserError, match=r"answers\.csv"):
        patch.setattr(os, "fsync", full_disk)
        later.to_csv(out)
    assert {path: path.read_bytes() for path in out.iterdir()} == before
    later.to_csv(out)
    assert load_results(out).withdrawn.empty


@pytest.mark.parametrize("out", ["paris.xlsx", "paris.zip", "paris", "paris --parquet"])
def test_another_laptops_export_is_not_replaced_unasked(store, tmp_path, capsys, monkeypatch, out):
    monkeypatch.chdir(tmp_path)
    short_game(store)
    with Store(tmp_path / "autre") as other:
        short_game(other)
    assert main(["--data", "autre", "export", *out.split()]) == 0
    line = ["--data", str(store.folder), "export", *out.split()]
    assert main(line) == 1 and "1 partie qui n’est pas" in capsys.readouterr().err
    assert main([*line, "--force"]) == main(line) == 0
