import os
from dataclasses import replace

import pytest

from reglesdor.content.formats.archive import write_archive
from reglesdor.content.library import Library
from reglesdor.store import Setting
from reglesdor.ui.screens.pack_choice import preload
from tests.support import make_pack


@pytest.fixture
def supply(store, tmp_path, monkeypatch):
    """IT puts a pack beside the program, and the dashboard opens."""
    monkeypatch.setenv("REGLESDOR_PRELOAD", str(tmp_path))

    def supplied(data):
        (tmp_path / "nos règles.reglesdor").write_bytes(
            data if isinstance(data, bytes) else write_archive(data)
        )
        return preload(store, Library())

    return supplied


def chosen(store):
    return Library().pack(store.setting(Setting.SETUP)["pack"])


def test_a_supplied_pack_is_chosen_once_and_a_newer_one_replaces_it(store, supply):
    assert supply(make_pack()) == []
    assert chosen(store) == make_pack()
    store.set_setting(Setting.SETUP, {"pack": "mine"})
    supply(make_pack())
    assert store.setting(Setting.SETUP) == {"pack": "mine"}
    supply(make_pack(3))
    assert list(Library().own_packs().values()) == [chosen(store)] == [make_pack(3)]


def test_what_the_trainer_changed_in_it_is_kept_as_a_copy(store, supply):
    supply(make_pack())
    Library().save_pack(replace(make_pack(), organisation="Mon dépôt"), store.setting(Setting.SETUP)["pack"])
    supply(make_pack(3))
    packs = {pack.title: pack.organisation for pack in Library().own_packs().values()}
    assert (packs, chosen(store)) == ({"Pack d’essai": "", "Pack d’essai (copie)": "Mon dépôt"}, make_pack(3))


def test_of_several_versions_the_newest_file_wins(store, supply, tmp_path):
    (older := tmp_path / "v9.reglesdor").write_bytes(write_archive(make_pack(2)))
    os.utime(older, (1e9, 1e9))
    supply(make_pack(3))
    assert chosen(store) == make_pack(3)


def test_a_bad_file_is_named(supply):
    (problem,) = supply(b"PK\x03\x04")
    assert "nos règles.reglesdor" in problem
