import os
from dataclasses import replace

import pytest

from reglesdor import UserError, load_board, load_pack
from reglesdor.content.editing import bring_back_board
from reglesdor.content.library import MOST_KEPT, Library, Reason
from reglesdor.i18n import set_language
from tests.content.content_support import illustrated, with_first_card
from tests.support import make_pack


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)


def own(entries):
    return [entry for entry in entries if not entry.shipped]


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_example_in_the_current_language_comes_first(library, language):
    set_language(language)
    first = library.packs()[0]
    assert first.shipped and library.pack(first.key).language == language


def test_an_unfinished_edit_is_kept_and_the_rest_is_played(library):
    pack = illustrated(make_pack())
    key = library.save_pack(pack)
    unfinished = with_first_card(pack, question="", choices=("a ", "", "a"), answer="")
    library.save_pack(unfinished, key)
    assert (library.pack(key).rule(1).cards, library.pack_draft(key)) == (pack.rule(1).cards[1:], unfinished)
    library.save_pack(finished := with_first_card(pack, question="Finie ?"), key)
    assert library.pack(key) == library.pack_draft(key) == finished
    assert not own(library.packs())[0].draft


def test_a_pack_that_never_was_complete_is_not_offered(library):
    key = library.save_pack(make_pack(rules=1))
    assert own(library.packs()) == []
    assert [(entry.key, entry.playable) for entry in own(library.packs(drafts=True))] == [(key, False)]
    library.delete_pack(key)
    assert own(library.packs(drafts=True)) == []


def test_a_damaged_file_is_listed_and_hides_no_other(library, tmp_path):
    library.save_pack(make_pack())
    (tmp_path / "packs" / "abîmé.reglesdor").write_bytes(b"PK\x03\x04")
    damaged, whole = own(library.packs())
    assert (damaged.playable, whole.playable) == (False, True)
    assert "endommagé" in damaged.problem


def test_a_copy_is_an_example_until_none_of_the_examples_text_is_left(library):
    key = library.save_pack(with_first_card(load_pack(), question="La nôtre ?"), library.packs()[0].key)
    assert library.pack(key).example
    library.save_pack(replace(library.pack(key), rules=make_pack().rules), key)
    assert not library.pack(key).example


def test_shipped_files_cannot_be_deleted(library):
    with pytest.raises(UserError, match="fourni"):
        library.delete_board(library.boards()[0].key)


def test_an_unplayable_board_never_replaces_a_saved_one(library):
    board = replace(load_board(), name="La nôtre")
    key = library.save_board(board)
    with pytest.raises(UserError, match="cases"):
        library.save_board(replace(board, squares=board.squares[:5]), key)
    assert library.board(key) == board
    library.delete_board(key)
    assert own(library.boards()) == []


def test_a_folder_that_cannot_be_written_gives_a_message(library, tmp_path):
    (tmp_path / "packs").write_bytes(b"")
    with pytest.raises(UserError, match="packs"):
        library.save_pack(make_pack())


def test_a_replaced_then_deleted_board_comes_back_either_way(library):
    key = library.save_board(first := replace(load_board(teams=2), name="La nôtre"))
    library.save_board(second := replace(load_board(teams=4), name="La nôtre"), key)
    library.delete_board(key)
    deleted, replaced = library.board_versions()
    assert library.board(bring_back_board(library, deleted)) == second
    assert library.board(bring_back_board(library, replaced)) == first
    assert library.board(bring_back_board(library, *library.board_versions())) == second


def test_earlier_versions_are_bounded_and_replacements_never_push_out_a_deletion(library, monkeypatch):
    library.delete_pack(library.save_pack(make_pack(2, 1)))
    for n in range(MOST_KEPT + 3):
        library.save_pack(replace(make_pack(2, 1), title=str(n)), "a.b")
    assert [each.reason for each in library.pack_versions()] == [Reason.REPLACED] * MOST_KEPT + [
        Reason.DELETED
    ]
    monkeypatch.setattr("reglesdor.content.library.MOST_BYTES", 1)
    library.save_pack(make_pack(), "a.b")
    assert [each.reason for each in library.pack_versions()] == [Reason.REPLACED, Reason.DELETED]


def test_what_a_kill_left_is_removed_but_not_a_write_under_way(library, tmp_path):
    library.save_pack(make_pack())
    left, under_way, foreign = (
        tmp_path / "packs" / name for name in (".0123456789ab.tmp", ".ba9876543210.tmp", "notes.tmp")
    )
    for path in (left, under_way, foreign):
        path.touch()
    for path in (left, foreign):
        os.utime(path, (0, 0))
    library.packs()
    assert set((tmp_path / "packs").glob("*.tmp")) == {under_way, foreign}
