"""The pictures that come with the game are what it would draw today."""

import gzip
import re
from xml.etree import ElementTree

import pytest

from reglesdor.drawing.board import board_svg
from reglesdor.ui.board_pictures import SHIPPED, file_name, shipped_boards

REDRAW = "python -m reglesdor.ui.board_pictures"


def shapes(svg):
    """Each one's paint and number of outlines, then their bounds: versions of matplotlib agree on these."""
    looks, bounds = [], []
    for path in ElementTree.fromstring(svg).iterfind(".//{*}path"):
        paint = re.findall(r"#[0-9a-f]{6}|(?<=stroke-width: )[\d.]+", path.get("style", ""))
        numbers = list(map(float, re.findall(r"-?[\d.]+", path.get("d"))))
        across, down = numbers[::2], numbers[1::2]
        looks.append((paint, path.get("d").count("M")))
        bounds += [min(across), max(across), min(down), max(down)]
    return looks, bounds


def test_each_shipped_board_has_a_picture_in_each_language():
    assert set(map(file_name, shipped_boards())) == {path.name for path in SHIPPED.iterdir()}, f"run {REDRAW}"


def test_none_is_stale():
    advice = f"raise ARTWORK_VERSION, and run {REDRAW}"
    for board in shipped_boards():
        shipped_looks, shipped_bounds = shapes(gzip.decompress((SHIPPED / file_name(board)).read_bytes()))
        looks, bounds = shapes(board_svg(board))
        assert len(looks) > len(board.squares)
        assert shipped_looks == looks, advice
        assert shipped_bounds == pytest.approx(bounds, abs=1), advice
