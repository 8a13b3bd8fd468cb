"""Every kind of square can be stored, played, told, drawn, printed and painted."""

from dataclasses import replace

import pypdfium2
import pytest
from matplotlib.figure import Figure

from reglesdor import Session, load_board
from reglesdor.content.formats.toml_files import write_board
from reglesdor.drawing.board import Pen, draw_square
from reglesdor.game import Board, Square
from reglesdor.printing import kit
from reglesdor.ui.play.views import story
from tests.support import make_pack, started

ON_THE_WAY = [square for square in Square if square not in (Square.START, Square.FINISH)]
BOARD = Board((Square.START, *ON_THE_WAY * 3, Square.FINISH), "Essai")
_BLANK_DISCS = 3


def printed(document, pack):
    (page,) = pypdfium2.PdfDocument(kit.render(document, pack, [BOARD]))
    return " ".join(page.get_textpage().get_text_range().split())


def test_a_board_file_holds_every_kind(tmp_path):
    (path := tmp_path / "plateau.toml").write_bytes(write_board(BOARD))
    assert load_board(path) == BOARD


@pytest.mark.parametrize("square", ON_THE_WAY)
def test_a_pawn_that_stops_there_is_scored_announced_and_exported(store, square):
    board = replace(BOARD, squares=(Square.START, square, *BOARD.squares[1:]))
    played = started(store, board=board)
    played.roll(1)
    session = Session.open(store, played.id)
    assert session.game.scores == (square.points, 0)
    assert square.about.landing and story.what_happened(session).endswith(square.about.landing)
    assert list(session.results().turns["square"]) == [square.value]


@pytest.mark.parametrize("square", Square)
def test_it_has_a_pictogram(square):
    ax = Figure().subplots()
    draw_square(Pen(ax, (0, 0), 1, 1), square)
    assert len(ax.patches) > _BLANK_DISCS


def test_the_printed_board_explains_every_kind():
    text = printed("board-a4", make_pack()).replace(" ", "")  # pypdfium2 4 joins wrapped lines with no space
    legends = [each.about.legend.replace(" ", "") for each in ON_THE_WAY]
    assert [legend for legend in legends if not legend or legend not in text] == []


@pytest.mark.parametrize("rules", [2, 12])
def test_the_score_sheet_has_a_row_for_every_kind_that_scores_and_fits_one_page(rules):
    text = printed("scores", make_pack(rules))
    assert all(title in text for title in ("Cases +1", "Cases +2", "Cases ACCIDENT −2"))
    assert text.count("Cases ") == sum(bool(square.points) for square in Square)


def test_every_kind_has_a_name_and_keys_of_its_own():
    assert len({square.label for square in Square if square.label}) == len(Square)
    keys = "".join(square.about.keys.lower() for square in Square)
    assert all(square.about.keys for square in ON_THE_WAY) and len(set(keys)) == len(keys)
