import random

import pytest
import python_calamine

from reglesdor import UserError
from reglesdor.files.disk import read_file, write_file
from reglesdor.files.tables import Limits, cell_text, column_letter, read_sheets
from tests.content.content_support import as_csv, as_ods, as_xlsx, ods_cell, unzipped, zipped

STAFF = [["Nom", "Matricule"], ["Lefèvre, Zoé", "007"], ["Bénédicte Noël", "12"], ["Hélène", "3"]]
SHEET = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize("separator", ";,\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be", "mac_roman"])
def test_any_separator_and_encoding(separator, encoding):
    assert read_sheets(as_csv(STAFF, separator, encoding, "\r\n"), "a.csv")[0].rows == STAFF


def test_rows_are_numbered_as_in_excel():
    (sheet,) = read_sheets(b'sep=,\rListe\r\r NOM ,Note\r"a\rb",1\r,\r NOM ,Note\rc,2\r', "a.csv")
    header = sheet.find_header({"name": ["nom"]})
    assert list(sheet.records(header)) == [(4, {"name": "a\nb"}), (7, {"name": "c"})]


def test_an_unclosed_quote_does_not_swallow_the_rows_below():
    with pytest.raises(UserError, match="ligne 2 : guillemet"):
        read_sheets(b'a;b\n"c;d\ne;f\n', "a.csv")


@pytest.mark.filterwarnings("error")
def test_merged_cells_repeat_down_but_not_across():
    merged = ods_cell("x", 'office:value-type="string" table:number-rows-spanned="2"')
    ods = as_ods([["Titre"], f"<table:table-row>{merged}{ods_cell('a')}</table:table-row>", ["", "b"]])
    xlsx = as_xlsx([["Titre"], ["x", "a"], ["", "b"]], merged=["A1:B1", "A2:A3"])
    for data in (ods, xlsx):
        assert read_sheets(data, "a")[0].rows == [["Titre", ""], ["x", "a"], ["x", "b"]]


def test_cells_read_as_they_show():
    assert [cell_text(cell) for cell in (112.0, 0.2, True, " a\u00a0 b")] == ["112", "0,2", "Vrai", "a b"]
    assert [cell_text(cell, "en") for cell in (0.2, False)] == ["0.2", "False"]
    assert [column_letter(index) for index in (0, 25, 26, 702)] == ["A", "Z", "AA", "AAA"]


def edited_sheet(old, new):
    members = unzipped(as_xlsx([[1, 2]]))
    assert old in members[SHEET]
    return zipped(members | {SHEET: members[SHEET].replace(old, new)})


def test_a_tiny_file_that_reaches_the_last_cell_is_refused_before_it_is_opened():
    wide = ods_cell("x", 'office:value-type="string" table:number-columns-repeated="16000"')
    ods = as_ods([f'<table:table-row table:number-rows-repeated="1000000">{wide}</table:table-row>'])
    unnumbered = b'<row r="1000000">' + b"<c><v>1</v></c>" * 5000 + b"</row></sheetData>"
    for data in (ods, edited_sheet(b'r="B1"', b'r="XFD1048576"'), edited_sheet(b"</sheetData>", unnumbered)):
        with pytest.raises(UserError, match="tableau trop grand"):
            read_sheets(data, "a")


def test_formatting_far_below_the_table_is_harmless():
    styled = edited_sheet(b"</sheetData>", b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>')
    assert read_sheets(styled, "a")[0].rows == [[1, 2]]
    padding = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
    assert read_sheets(as_ods([["a"], padding]), "a")[0].rows == [["a"]]


@pytest.mark.parametrize(
    ("data", "limits", "message"),
    [
        (b"a;b\n" * 600_000, Limits(size=2_000_000), "limite de 2 Mo"),
        (b"a;b\n" * 11, Limits(rows=10), "au plus 10 lignes"),
        (as_xlsx([[1]] * 11), Limits(rows=10), "au plus 10 lignes"),
        (zipped({SHEET: b" " * 3_000_000}), Limits(unpacked=2_000_000), "décompressé"),
        (as_xlsx(STAFF)[:-300], None, "endommagé"),
        (zipped({"photo.jpg": b"x"}), None, "pas un classeur"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), None, "Enregistrez-le en .xlsx"),
        (b"\xd0\xcf\x11\xe0" + "DRMEncryptedDataSpace".encode("utf-16-le"), None, "étiquette de conf"),
    ],
    ids=["size", "csv rows", "xlsx rows", "unpacked", "cut short", "other zip", "xls", "label"],
)
def test_refusals_name_the_file_and_the_cause(data, limits, message):
    with pytest.raises(UserError, match=f"liste.*{message}"):
        read_sheets(data, "liste", limits)


@pytest.mark.parametrize("refusal", [python_calamine.TablesNotSupported, ValueError, NotImplementedError])
def test_a_call_that_calamine_refuses_is_not_blamed_on_the_file(monkeypatch, refusal):
    class Refusing:
        def from_filelike(self):
            raise refusal

    monkeypatch.setattr(python_calamine, "CalamineWorkbook", Refusing)
    with pytest.raises(refusal):
        read_sheets(as_xlsx(STAFF), "liste")


def test_a_damaged_byte_is_refused_or_harmless():
    data, rng, refused = as_xlsx(STAFF), random.Random(1), 0
    for place in rng.sample(range(4, len(data)), 200):
        flipped = data[:place] + bytes([data[place] ^ 1 << rng.randrange(8)]) + data[place + 1 :]
        try:
            assert read_sheets(flipped, "liste")[0].rows == STAFF
        except UserError:
            refused += 1
    assert refused > 100


def test_a_file_open_in_excel_is_kept(tmp_path, monkeypatch):
    def locked(*_paths):
        raise PermissionError(13, "in use")

    path = tmp_path / "a.xlsx"
    write_file(path, b"old")
    monkeypatch.setattr(type(path), "replace", locked)
    with pytest.raises(UserError, match="Fermez ce fichier"):
        write_file(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_missing_file_or_folder_gives_a_message(tmp_path):
    with pytest.raises(UserError, match="n’existe pas"):
        write_file(tmp_path / "absent" / "a", b"")
    with pytest.raises(UserError, match="introuvable"):
        read_file(tmp_path / "a", 10)
    with pytest.raises(UserError, match="lecture impossible"):
        read_file(tmp_path, 10**6)
