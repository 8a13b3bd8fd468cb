from dataclasses import replace

import pytest

from reglesdor import UserError, load_pack
from reglesdor.content.editing import Editing, new_pack, with_cards
from reglesdor.content.formats.sheets.write import write_workbook
from reglesdor.content.importing import earlier_version, in_place_of, read_upload
from reglesdor.content.library import Library
from reglesdor.files.table_reader import read_sheets
from tests.content.content_support import as_csv, illustrated
from tests.support import make_pack


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)


def test_erasing_a_question_key_by_key_leaves_the_whole_one_in_play(library):
    editing = Editing(library, library.save_pack(make_pack()))
    for text in ("Quest", "Q", ""):
        editing.change_card(0, 0, question=text)
        editing.save()
    assert library.pack(editing.key) == make_pack()
    assert library.pack_draft(editing.key).rule(1).cards[0].question == ""


def test_two_windows_on_one_pack_both_keep_their_edits(library):
    key = library.save_pack(make_pack())
    first, second = Editing(library, key), Editing(library, key)
    first.change_rule(0, title="Première")
    second.change_rule(0, title="Seconde")
    assert (first.save(), second.save()) == (False, True)
    assert {pack.rule(1).title for pack in library.own_packs().values()} == {"Première", "Seconde"}


def test_an_edit_that_could_not_be_written_is_written_next_time(library, monkeypatch):
    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    editing = Editing(library, library.save_pack(make_pack()))
    editing.change_pack(title="Nouveau")
    with monkeypatch.context() as patch, pytest.raises(UserError, match="No space"):
        patch.setattr("os.fsync", full_disk)
        editing.save()
    assert editing.unsaved and library.pack(editing.key) == make_pack()
    assert not editing.save()
    assert library.pack(editing.key).title == "Nouveau"


def test_imported_cards_replace_blank_ones_and_are_not_repeated():
    card = make_pack().rule(1).cards[0]
    pack = with_cards(new_pack("Titre", ["Un", "Deux"]), [[card, card], []])
    assert [[each.question for each in rule.cards] for rule in pack.rules] == [[card.question], [""]]


def test_a_csv_that_comes_back_keeps_the_packs_id_logo_and_pictures(library, tmp_path):
    pack = illustrated(make_pack())
    key = library.save_pack(pack)
    found = read_upload(
        as_csv(read_sheets(write_workbook(pack), "a")[0].rows), f"{pack.title}.csv", tmp_path
    ).found
    assert earlier_version(found.pack, library) == key
    assert in_place_of(found.pack, pack) == pack


def test_an_upload_never_takes_the_shipped_examples_id(tmp_path):
    found = read_upload(write_workbook(load_pack()), "a.xlsx", tmp_path).found
    assert found.pack == replace(load_pack(), id="example-adapted")
