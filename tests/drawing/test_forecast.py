import io
import re
from dataclasses import replace
from random import Random

import matplotlib
import pytest

from reglesdor.drawing.forecast_chart import forecast_figure
from reglesdor.drawing.forecast_words import advice
from reglesdor.game.simulation import ENDINGS, Assumptions, Forecast, forecast
from tests.support import make_board, make_pack

GOOD = Forecast(2, 100, 8, 7.0, 10, 13.5, 0.03, dict(zip(ENDINGS, (0.12, 0.6, 0.2, 0.08), strict=True)))


def test_the_chart_draws_and_writes_each_figure():
    endings, rules, minutes, left_out = forecast_figure([GOOD, replace(GOOD, teams=4, minutes=9)]).axes
    assert [label.get_text() for label in endings.get_yticklabels()] == ["2 équipes", "4 équipes"]
    assert [bars[0].get_x() for bars in endings.containers] == pytest.approx([0, 0.12, 0.72, 0.92])
    assert [bars[0].get_width() for bars in endings.containers] == pytest.approx([0.12, 0.6, 0.2, 0.08])
    assert [bar.get_width() for bar in minutes.patches[1::2]] == [13.5, 9]
    written = [ax.texts[0].get_text() for ax in (rules, minutes, left_out)]
    assert written == ["7,0 / 8", "13,5 min", "3,0\u00a0%"]


def test_a_board_exactly_on_the_targets_needs_no_advice():
    assert advice(GOOD) == ""


@pytest.mark.parametrize(
    ("middle", "assumptions", "expected"),
    [
        ("?z" * 6, Assumptions(), "ajoutez des cases"),
        ("zzzzz?" * 13, Assumptions(), "Le temps manque"),
        ("?" * 70, Assumptions(1, 1, 1, success=0.3), "cartes sont difficiles"),
        ("zzz?" * 19, Assumptions(1, 1, 1), "rester sans question"),
        ("?" * 70, Assumptions(), "retirez des cases"),
    ],
)
def test_advice_names_what_is_wrong_with_a_board(middle, assumptions, expected):
    assert expected in advice(forecast(make_board(middle), make_pack(), 4, 100, Random(1), assumptions))


@pytest.mark.filterwarnings("error:Glyph")
def test_charts_take_the_games_font_and_leave_matplotlibs_settings_alone():
    before, svg = list(matplotlib.rcParams["font.family"]), io.StringIO()
    figure = forecast_figure([GOOD])
    figure.axes[0].texts[0].set_text("★")
    figure.savefig(svg, format="svg")
    assert sorted(set(re.findall(r'<path id="(\w+)-', svg.getvalue()))) == ["DejaVuSans", "SourceSansPro"]
    assert svg.getvalue().count('<path id="DejaVuSans') == 1
    assert matplotlib.rcParams["font.family"] == before


def test_advice_blames_a_pack_of_one_card_a_rule_rather_than_the_board():
    result = forecast(make_board(), make_pack(cards=1), 4, 20, Random(1))
    assert "trop peu de cartes" in advice(result)
