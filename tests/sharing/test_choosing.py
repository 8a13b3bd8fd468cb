"""From a pasted path to a folder."""

import threading
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from reglesdor import UserError
from reglesdor.sharing import folders, layout


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (' "S:\\Sécurité\\Règles d\'or"\r\n', "S:/Sécurité/Règles d'or"),
        ("\u202aS:\\Jeu\\", "S:/Jeu"),
        ("« E:\\ »", "E:/"),
        ("\\\\serveur\\partage\\100 % sûr\\", "//serveur/partage/100 % sûr"),
        ("%OneDrive%\\Jeu", "C:/Users/Zoé/OneDrive - Société/Jeu"),
        ("file:///S:/R%C3%A8gles%20d'or", "S:/Règles d'or"),
        ("file://serveur/partage/jeu", "//serveur/partage/jeu"),
    ],
)
def test_a_path_is_taken_as_windows_gives_it(monkeypatch, text, meant):
    import ntpath

    windows = SimpleNamespace(path=ntpath, environ={"OneDrive": "C:\\Users\\Zoé\\OneDrive - Société"})
    monkeypatch.setattr(folders, "os", windows)
    monkeypatch.setattr(folders, "Path", PureWindowsPath)
    assert folders.typed_path(text) == PureWindowsPath(meant)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (' "" ', "Collez"),
        ("https://societe.sharepoint.com/:f:/s/Jeu", "Synchroniser"),
        ("Règles d’or", "chemin complet"),
        ("%ABSENTE%/jeu", "%ABSENTE%"),
        ("/a\0b", "chemin complet"),
    ],
)
def test_what_is_no_path_is_explained(text, said):
    with pytest.raises(UserError, match=said):
        folders.typed_path(text)


def test_prepared_folders_are_found_though_a_drive_hangs(tmp_path, monkeypatch):
    (shared := tmp_path / "OneDrive" / "Sécurité" / "Jeu").mkdir(parents=True)
    layout.prepare(shared)
    prepared, released = folders._prepared, threading.Event()
    monkeypatch.setattr(folders, "_prepared", lambda p: released.wait() if p.name == "Z" else prepared(p))
    roots = [tmp_path / name for name in ("Z", "absent", "OneDrive")]
    try:
        assert folders.prepared_folders(roots, seconds=1) == [shared]
    finally:
        released.set()
    monkeypatch.setenv("OneDriveCommercial", str(tmp_path / "OneDrive"))
    assert shared in folders.candidates()
