from pathlib import PureWindowsPath

import pytest

from reglesdor.files.disk import hazard


@pytest.mark.parametrize(
    ("folder", "expected"),
    [
        (r"\\serveur\formation\Jeu\Données", "network"),
        (r"C:\Users\ines\OneDrive - Régie\Bureau\Jeu", "synced"),
        (r"C:\Users\ines\Dropbox (Régie)\Jeu", "synced"),
        (r"C:\Users\ines\Mon Drive\Jeu", "synced"),
        (r"C:\nuage\Jeu", "synced"),
        (r"C:\Users\ines\AppData\Local\reglesdor", None),
        (r"C:\Drive des règles\Données", None),
    ],
)
def test_a_network_or_synced_folder_is_told_from_a_local_one(folder, expected, monkeypatch):
    monkeypatch.setenv("OneDriveCommercial", r"C:\Nuage")
    assert hazard(PureWindowsPath(folder)) == expected
