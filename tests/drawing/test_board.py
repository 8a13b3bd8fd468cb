import math
from itertools import combinations
from xml.etree import ElementTree

import pytest

from reglesdor.drawing.board import board_svg
from reglesdor.drawing.route import HEIGHT, SCREEN_ASPECT, lay_out
from reglesdor.palette import RULE_COLOURS, TEAM_COLOURS, contrast, text_on
from tests.support import make_board


@pytest.mark.parametrize("aspect", [SCREEN_ASPECT, 1.41, 1.55])
def test_every_size_of_board_is_laid_out_inside_the_frame_without_overlaps(aspect):
    for count in range(12, 81):
        route = lay_out(count, aspect)
        discs = [(centre, route.radius_of(index)) for index, centre in enumerate(route.centres)]
        assert len(discs) == count
        assert all(r < x < route.width - r and r < y < HEIGHT - r for (x, y), r in discs), count
        assert all(math.dist(a, b) > 1.1 * (ra + rb) for (a, ra), (b, rb) in combinations(discs, 2)), count


def test_the_picture_is_valid_svg_with_one_vehicle_a_team():
    picture = ElementTree.fromstring(board_svg(make_board("?12xz" * 2), (0, 3, 3)))
    assert len(picture.findall(".//*[@class='vehicle']")) == 3


def test_text_meets_wcag_aa_on_every_rule_and_team_colour():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert (
        min(contrast(colour, text_on(colour)) for colour in (*RULE_COLOURS, *TEAM_COLOURS, "#777777")) >= 4.5
    )
