"""The quick way of reading a workbook changes nothing but the time: calamine is the reference."""

import io
import random
import zipfile
from datetime import date

import pytest

from reglesdor import UserError
from reglesdor.files import plain_workbook
from reglesdor.files.plain_workbook import PlainWorkbook
from reglesdor.files.table_reader import Limits, stream_sheets
from reglesdor.files.table_writer import Workbook
from reglesdor.files.zips import Zip
from reglesdor.results.export.workbook import workbook_bytes
from reglesdor.results.schema import TABLES
from tests.results.games import short_game

USUAL = [None, "", True, False, 0, 1, -7, 12345, 0.1, -2.5e-9, 1e22, date(2026, 3, 31), "Sète", " a\nb ", "1"]
USUAL += ["R&D <b>", "&lt;", "</t></si><si><t>", "l’« été » 🚌", '"a"', "=1/2", " "]
RARE = ["a\rb", "\x01", "_x000D_", "<r>a</r>", date(1900, 1, 2)]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(rows):
    book = Workbook()
    book.table("t", [f"c{n}" for n in range(len(rows[0]))], rows)
    return book.finish()


def read(data, limits=None):
    try:
        sheets = stream_sheets(data, "a.xlsx", limits or Limits(), {})
        return {sheet.name: [list(map(repr, row)) for row in sheet.rows()] for sheet in sheets}
    except UserError as error:
        return str(error)


def by_calamine(data, limits=None):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plain_workbook, "MAX_UNPACKED", 0)
        return read(data, limits)


def rewritten(data, member, old, new):
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(content, "w") as archive:
        assert old in source.read(member)
        for name in source.namelist():
            xml = source.read(name)
            archive.writestr(name, xml.replace(old, new) if name == member else xml)
    return content.getvalue()


def test_every_table_of_an_export_is_read_the_quick_way(store):
    data = workbook_bytes(short_game(store).results())
    plain, expected = PlainWorkbook(Zip(data, "")), by_calamine(data)
    for name in TABLES.keys() - {"notes"}:
        assert [list(map(repr, row)) for row in plain.rows(name)] == expected[name]


@pytest.mark.parametrize("seed", range(12))
def test_any_value_is_read_as_calamine_reads_it(seed):
    rng, values = random.Random(seed), USUAL + RARE[seed : seed + 1]
    width = rng.choice([2, 5, 30, 60])
    rows = [[value, f"text {n}", *rng.choices(values, k=width - 2)] for n, value in enumerate(values)]
    data = workbook(rows + [[f"{n} {m}" for m in range(width)] for n in range(20)])
    assert read(data) == by_calamine(data)
    if values == USUAL:
        assert len(PlainWorkbook(Zip(data, "")).rows("t")) == len(rows) + 21


@pytest.mark.parametrize(
    ("member", "old", "new"),
    [
        (SHEET, b"<v>7</v>", b"<f>3+4</f><v>7</v>"),
        (SHEET, b'r="B2"', b'r="E2"'),
        (SHEET, b'r="B2"', b'r="B9"'),
        (SHEET, b'r="B2"', b'r="XFD1048576"'),
        (SHEET, b'2"', b'5"'),
        (SHEET, b'r="B2">', b'r="B2" t="e">'),
        (SHEET, b'r="B2">', b'r="B2" t="str">'),
        (SHEET, b"</sheetData>", b""),
        ("xl/styles.xml", b"dd/mm/yyyy", b"0.00"),
        ("xl/workbook.xml", b"<workbookPr", b'<workbookPr date1904="1"'),
        ("xl/workbook.xml", b'name="t"', b'name="R&amp;D"'),
        ("xl/sharedStrings.xml", b"Lyon", b"L&#233;on"),
        ("xl/sharedStrings.xml", b"<t>Lyon</t>", b"<r><t>Ly</t></r><r><t>on</t></r>"),
        ("xl/sharedStrings.xml", b"<t>Lyon</t>", b"<t/>"),
    ],
)
def test_what_another_program_changed_is_left_to_calamine(member, old, new):
    data = rewritten(workbook([["Lyon", 7, date(2026, 1, 5)]]), member, old, new)
    assert read(data) == by_calamine(data)


def test_the_limits_hold():
    data = workbook([[1, 2]] * 3)
    for limits in (Limits(rows=3), Limits(columns=1), Limits(cells=7), Limits(unpacked=100)):
        assert read(data, limits) == by_calamine(data, limits) != read(data)


def test_a_damaged_byte_is_refused_or_harmless():
    data, rng = workbook([["Lyon", 7]]), random.Random(1)
    outcomes = []
    for place in rng.sample(range(4, len(data)), 300):
        outcomes.append(read(data[:place] + bytes([data[place] ^ 1 << rng.randrange(8)]) + data[place + 1 :]))
    assert all(outcome == read(data) for outcome in outcomes if not isinstance(outcome, str))
    assert sum(isinstance(outcome, str) for outcome in outcomes) > 200
