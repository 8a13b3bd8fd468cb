from dataclasses import replace

import pytest

from reglesdor import UserError, load_pack
from reglesdor.content.editing import Editing, bring_back_pack, copy_of, new_pack, with_cards
from reglesdor.content.formats.archive import write_archive
from reglesdor.content.formats.sheet_writer import write_workbook
from reglesdor.content.importing import earlier_version, in_place_of, read_upload
from reglesdor.content.library import Library
from reglesdor.files.tables import read_sheets
from tests.content.content_support import as_csv, illustrated, with_first_card
from tests.support import make_pack


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)


def test_a_question_erased_key_by_key_is_not_played_half_erased_and_can_be_brought_back(library):
    editing = Editing(library, library.save_pack(make_pack()))
    for text in ("Quest", "Q", ""):
        editing.change_card(0, 0, question=text)
        editing.save()
    assert library.pack(editing.key).rule(1).cards == make_pack().rule(1).cards[1:]
    assert library.caveat(editing.key).endswith("carte 1 de la règle 1.")
    (before,) = library.pack_versions()
    assert library.pack(bring_back_pack(library, before)) == make_pack()


@pytest.mark.parametrize("add", [lambda editing: editing.add_card(1), Editing.add_rule])
def test_a_blank_addition_does_not_hold_back_a_correction(library, tmp_path, add):
    editing = Editing(library, key := library.save_pack(make_pack()))
    for step in (lambda editing: editing.change_card(0, 0, answer="Pire 1.1"), add):
        step(editing)
        editing.save()
    corrected = with_first_card(make_pack(), answer="Pire 1.1")
    assert library.pack(key) == load_pack(tmp_path / "packs" / f"{key}.reglesdor") == corrected
    library.discard_pack_draft(key)
    assert (library.pack_draft(key), library.caveat(key)) == (corrected, "")
    bring_back_pack(library, library.pack_versions()[0])
    assert library.pack_draft(key) == editing.pack


def test_a_rule_left_out_in_the_middle_says_that_numbers_change(library):
    editing = Editing(library, library.save_pack(make_pack(3)))
    editing.change_rule(1, title="")
    editing.save()
    assert library.caveat(editing.key).endswith("règle 2. Les règles suivantes changent donc de numéro.")


def test_an_older_releases_draft_opens_whole_and_its_older_file_is_not_lost(library, tmp_path):
    key = library.save_pack(old := make_pack(2, 1))
    draft = with_first_card(old, question="")
    (tmp_path / "packs" / f"{key}.draft").write_bytes(write_archive(draft))
    assert (library.pack(key), library.pack_draft(key)) == (old, draft)
    assert "ancienne version" in library.caveat(key)
    editing = Editing(library, key)
    editing.change_pack(organisation="Dépôt")
    editing.save()
    assert "Pas encore jouable" in library.caveat(key)
    assert [each.read()[0] for each in library.pack_versions()] == [write_archive(draft), write_archive(old)]


def test_each_copy_has_its_own_title(library):
    for _copy in range(3):
        library.save_pack(copy_of(make_pack(), library))
    titles = [pack.title for pack in library.own_packs().values()]
    assert titles == ["Pack d’essai (copie)", "Pack d’essai (copie) 2", "Pack d’essai (copie) 3"]


def test_a_deleted_pack_that_was_imported_again_comes_back_as_a_copy(library):
    library.delete_pack(library.save_pack(make_pack(2)))
    library.save_pack(make_pack(3))
    bring_back_pack(library, library.pack_versions()[0])
    imported, back = library.own_packs().values()
    assert (imported, back.rules) == (make_pack(3), make_pack(2).rules)
    assert back.id != imported.id and back.title != imported.title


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
