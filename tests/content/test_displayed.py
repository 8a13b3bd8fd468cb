"""A number is read as its cell shows it."""

import pytest

from reglesdor.content.formats.cell_formats import shown
from tests.content.content_support import HEADER, ROWS, as_ods, as_xlsx, ods_cell, pack_in, read_content


def workbook(value, code):
    return as_xlsx([HEADER, *ROWS[:2], [2, *ROWS[2][1:-1], value]], formats={"G4": code, "A4": "0.00"})


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (10, '0" km/h"', "10 km/h"),
        (1500, '#,##0 "€"', "1 500 €"),
        (135, r"#,##0.00\ [$€-40C];[Red]\-#,##0.00\ [$€-40C]", "135,00 €"),
        (-5, r'_-* #,##0\ "€"_-;\-* #,##0\ "€"_-;_-* "-"\ "€"_-;_-@_-', "- 5 €"),
        (-18, r"0\ \°\C", "-18 °C"),
        (0.25, '0.0" g/l"', "0,3 g/l"),
        (0.5, 'General" g/l"', "0,5 g/l"),
        (2.5, "0.00", "2,50"),
        (0.125, "0.0%", "12,5 %"),
        (3, '[>1]0" jours";0" jour"', "3 jours"),
        (1, '[>1]0" jours";0" jour"', "1 jour"),
        (12000, '0," t"', "12 t"),
        (7, "000", "007"),
        (145678900, '0#" "##" "##" "##" "##', "01 45 67 89 00"),
        (0.5, "# ?/?", "1/2"),
        (1.75, '# ?/8" tour"', "1 6/8 tour"),
        (4.5 / 24, 'h" h "mm', "4 h 30"),
        (4.5 / 24, r"[$-F400]h:mm:ss\ AM/PM", "04:30:00"),
        (56 / 24, "[h]:mm", "56:00"),
        (45 / 1440, '[m]" min"', "45 min"),
        (90 / 86400, "mm:ss", "01:30"),
    ],
)
def test_excel_formats(value, code, text):
    assert pack_in(workbook(value, code)).rule(2).cards[0].answer == text


def test_in_english():
    assert shown(1234.5, '"£"#,##0.00', "en") == "£1,234.50"


@pytest.mark.parametrize(("code", "cause"), [("0.00E+00", "format de nombre"), ("d-mmm", "une date")])
def test_what_cannot_be_shown_is_a_problem(code, cause):
    problem = read_content(workbook(45000, code), "a.xlsx").problems[0]
    assert "colonne G" in problem.place and cause in problem.reason


@pytest.mark.parametrize(
    ("attributes", "text"),
    [
        ('"float" office:value="10"', "10 km/h"),
        ('"currency" office:value="135"', "135 €"),
        ('"time" office:time-value="PT56H00M00S"', "56:00"),
    ],
)
def test_libreoffice_cells_without_their_comment(attributes, text):
    comment = "<office:annotation><text:p>À revoir</text:p></office:annotation><text:p>"
    cell = ods_cell(text, f"office:value-type={attributes}").replace("<text:p>", comment)
    row = f"<table:table-row>{''.join(map(ods_cell, ROWS[2][:-1]))}{cell}</table:table-row>"
    assert pack_in(as_ods([HEADER, *ROWS[:2], row])).rule(2).cards[0].answer == text
