"""A table is read at once only when nothing is in doubt. Otherwise its reader asks, and takes the answer."""

import io

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from reglesdor import load_pack
from reglesdor.content.formats.detection import survey
from reglesdor.content.formats.sheet_columns import CARDS
from reglesdor.errors import UserError
from reglesdor.files.choices import Choices, command_option, named_columns
from reglesdor.files.rows import read_rows
from reglesdor.people.staff import STAFF, read_staff
from reglesdor.sharing.site_list import SITES, given_site_list

QUIZ = [["Quai", "Où attendre ?", "Au bord", "En retrait", "B"], ["Cour", "Où marcher ?", "Ici", "Là", "A"]]
BY_LETTER = {"rule": "A", "question": "B", "A": "C", "B": "D", "answer": "E"}


def workbook(*sheets, merged=(), hidden=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet() if index else book.active
        for row in rows:
            sheet.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for number in hidden:
        book.active.row_dimensions[number].hidden = True
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("headings", [[], [["Famille", "On demande", "Un", "Deux", "Lettre"]]])
def test_a_lone_letter_does_not_make_headings_of_the_first_question(tmp_path, headings):
    (path := tmp_path / "quiz.xlsx").write_bytes(workbook(headings + QUIZ))
    with pytest.raises(UserError, match="columns="):
        load_pack(path)
    pack = load_pack(path, columns=BY_LETTER | {"headings": len(headings)})
    assert [rule.cards[0].answer for rule in pack.rules] == ["En retrait", "Ici"]


def test_unknown_columns_are_asked_about_where_there_are_no_choices():
    data = "Question;Piste une;Piste deux;Correct_Answer\nOù ?;Ici;Là;2".encode()
    assert "--column A=B" in str(survey(data, "q.csv").found.problems[0])
    found = survey(data, "q.csv", choices=named_columns(["A=B", "B=C"], CARDS)).found
    assert found.questions[0].card.answer == "Là"


def test_every_sheet_of_unknown_headings_is_mapped_and_counted():
    titles = ["Famille", "On demande", "Un", "Deux", "Lettre"]
    data = workbook([titles, QUIZ[0]], [titles, QUIZ[1]])
    assert survey(data, "q.xlsx").tally.read == 4
    tally = survey(data, "q.xlsx", choices=Choices(named=BY_LETTER | {"answer": "Lettre"})).tally
    assert (tally.read, tally.used, tally.headings) == (4, 2, 2)


def test_superscripts_struck_text_and_hidden_rows_are_read_as_they_show():
    volts = CellRichText("10", TextBlock(InlineFont(vertAlign="superscript"), "3"), " V")
    speed = CellRichText(TextBlock(InlineFont(strike=True), "30"), "15 km/h")
    rows = [["Question", "Bonne réponse"], ["Tension ?", volts], ["Vitesse ?", speed]]
    found = survey(workbook(rows, hidden=[2]), "q.xlsx").found
    assert [each.card.answer for each in found.questions] == ["10³ V", "15 km/h"]
    assert [note.place[-7:] for note in found.notes] == ["ligne 3", "ligne 2"]


def test_ankis_html_becomes_plain_text():
    data = b"#separator:tab\n#html:true\nQuel bruit&nbsp;?\t<b>Faible</b><br><80 dB>\n"
    found = survey(data, "a.txt", choices=Choices(named={"question": "A", "answer": "B"})).found
    assert [each.card.answer for each in found.questions] == ["Faible <80 dB>"]


def test_a_markdown_table_is_read_without_the_prose_around_it():
    text = "Voici :\n\n| Question | Bonne réponse |\n|---|:-:|\n| A \\| B ? | **Oui** |\nBonne partie !"
    rows = read_rows(text.encode(), "collé", CARDS)
    assert [each.cells for each in rows.records] == [{"question": "A | B ?", "answer": "Oui"}]
    assert (rows.tally.read, len(rows.tally.left_out)) == (4, 2)


def test_a_band_above_the_headings_is_asked_about():
    data = "Agent;;Parrain\nNom et prénom;Site;Nom\nROY Noé;Lyon;BLANC".encode()
    with pytest.raises(UserError, match="--column full=A"):
        read_staff(data, "rh").check_settled("rh", command_option)
    listed = read_staff(data, "rh", named_columns(["full=A", "site=B", "ignore=C"], STAFF))
    listed.check_settled("rh", command_option)
    assert [each.person.name for each in listed.employees] == ["ROY Noé"]


def test_merged_sites_subtotals_leavers_and_links():
    rows = [
        ["Site", "Matricule", "Nom et prénom", "Date de sortie"],
        ["Brest", "1", "<a href='/1'>ROY Noé</a>"],
        [None, "2", "BLANC Eve", "31/12/2999"],
        [None, "3", "NOIR Luc", "31/03/2020"],
        ["Tout Brest", 3],
    ]
    listed = read_staff(workbook(rows, merged=["A2:A4"]), "rh")
    assert [(each.person.name, each.site) for each in listed.employees] == [
        ("ROY Noé", "Brest"),
        ("BLANC Eve", "Brest"),
    ]
    assert [each.place[-1] for each in listed.tally.left_out] == ["4", "5"]


@pytest.mark.parametrize(
    ("text", "answers", "counts"),
    [
        ("Nom;Site web;Effectif\nLyon;a.example;30\nNice;b.example;10", ["site=A"], [30, 10]),
        ("Site;Effectif\nLyon;30\nNice;10\nToutes régions;40", ["skip=4"], [30, 10]),
        ("Réseau Sud 2026\nLyon\nNice", ["skip=1"], [None, None]),
        ("Lyon;30\nNice;10", ["site=A", "headcount=B"], [30, 10]),
        ("Site;Effectif\nLyon;42,125\nNice;8,5", [], [42, 9]),
        ("Site;Effectif\nLyon;42,125\nNice;8", ["keep=2"], [None, 8]),
        ("Site,Effectif\nLyon,42.125\nNice,8", ["keep=2"], [None, 8]),
    ],
)
def test_a_site_list_names_the_option_that_settles_it(tmp_path, text, answers, counts):
    (path := tmp_path / "s.csv").write_text(text, encoding="utf-8")
    if answers:
        with pytest.raises(UserError, match=f"--column {answers[0]}"):
            given_site_list(path, Choices())
    found = given_site_list(path, named_columns(answers, SITES))
    assert [site.site for site in found.sites] == ["Lyon", "Nice"]
    assert [site.headcount for site in found.sites] == list(counts)
