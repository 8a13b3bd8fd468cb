import datetime
import io

import openpyxl
import pytest

from reglesdor import UserError, load_pack
from reglesdor.content.checks import listed
from reglesdor.content.formats.sheet_columns import right_choice
from reglesdor.content.formats.sheet_writer import write_workbook
from reglesdor.content.pictures import pictures_of
from reglesdor.files.tables import read_sheets
from reglesdor.i18n import set_language
from tests.content.content_support import (
    HEADER,
    ROWS,
    as_csv,
    as_ods,
    as_xlsx,
    illustrated,
    ods_cell,
    pack_in,
    read_content,
    saved,
    unzipped,
    with_first_card,
    zipped,
)
from tests.support import make_pack, started

TABLE = [HEADER, *ROWS]
ENGLISH = ["Rule", "Rule title", "Question", "Choice A", "Choice B", "Choice C", "Correct answer"]
UNACCENTED = ["N° REGLE", "titre", "QUESTION", "reponse 1", "reponse 2", "reponse 3", "BONNE_REPONSE"]


def changed(**cells):
    """The table, with cells named as in a spreadsheet replaced."""
    rows = [list(row) for row in TABLE]
    for name, value in cells.items():
        rows[int(name[1:]) - 1][ord(name[0]) - ord("A")] = value
    return rows


def problems_in(data):
    return listed(read_content(data, "regles").problems)


def test_the_clean_file():
    rules = pack_in(as_csv(TABLE)).rules
    assert [rule.title for rule in rules] == ["J’alerte", "Je porte mon gilet"]
    assert [(card.answer, card.choices) for rule in rules for card in rule.cards] == [
        ("112", ("112", "17", "3615")),
        ("Faux", ("Vrai", "Faux")),
        ("Au dépôt", ()),
        ("Arrêt", ("Arrêt", "Cédez")),
    ]


FIRST_ROW_ONLY = changed(A3="", B3="", A5="", B5="")
VARIANTS = {
    "commas": as_csv(TABLE, ",", "utf-8-sig", "\r\n"),
    "tabs": as_csv(TABLE, "\t", "utf-16", "\r\n"),
    "windows": as_csv(TABLE, ";", "cp1252", "\r"),
    "title and gaps": as_csv(
        [["Questions, règles, etc."], [], HEADER, [""] * 7, *ROWS[:2], [], *ROWS[2:], []]
    ),
    "reordered": as_csv([row[::-1] for row in TABLE]),
    "english": as_csv([ENGLISH, *ROWS]),
    "unaccented": as_csv([UNACCENTED, *ROWS]),
    "spaces": as_csv([[f" {cell.replace(' ', chr(160))}\u202f" for cell in row] for row in TABLE]),
    "first row only": as_csv(FIRST_ROW_ONLY),
    "heading rows": as_csv([HEADER, ROWS[0][:2], *(["", "", *r[2:]] for r in ROWS[:2]), *ROWS[2:]]),
    "merged": as_xlsx(FIRST_ROW_ONLY, merged=["A2:A3", "B2:B3", "A4:A5", "B4:B5"]),
    "worded numbers": as_csv(changed(A2="Règle n°1", A3="1.", A4="REGLE 2", A5="Rule #2")),
    "number and title together": as_csv(
        [["Règle", *HEADER[2:]], *([f"{r[0]} - {r[1]}", *r[2:]] for r in ROWS)]
    ),
    "titles only": as_csv([["Règle", *HEADER[2:]], *(row[1:] for row in ROWS)]),
    "bare number column": as_csv([["N°", "Règle", *HEADER[2:]], *ROWS[2:], *ROWS[:2]]),
    "card counter": as_csv(
        [["N°", "Règle", *HEADER[2:]], *([n % 2 + 1, *r[1:]] for n, r in enumerate(ROWS))]
    ),
    "sorted": as_csv([HEADER, ROWS[2], ROWS[0], ROWS[3], ROWS[1]]),
    "answers as text": as_csv(changed(G2="112", G3="FAUX", G5="arret")),
    "answers as marks": as_csv(changed(G2="a)", G5="A. Arrêt")),
    "typed cells": as_xlsx(changed(A2=1, D2=112, E2=17.0, G2=112, D3=True, E3=False, G3=False)),
    "shifted": as_xlsx([[], *(["", *row] for row in TABLE)]),
    "ods": as_ods(TABLE),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_as_people_save_it_gives_the_same_pack(variant):
    assert pack_in(VARIANTS[variant]) == pack_in(as_csv(TABLE))


def test_every_problem_is_listed_with_its_cell():
    rows = changed(G2="D", B3="Autre titre", C4="x" * 301, E5="Arrêt", F5=datetime.date(2026, 2, 1))
    assert sorted(problem.partition(" (")[0] for problem in problems_in(as_xlsx(rows))) == [
        f"Feuille « Cartes », ligne {row}, colonne {column}" for row, column in ("2G", "3B", "4C", "5E", "5F")
    ]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (changed(A4="3", A5="3"), "on attend la règle 2"),
        (changed(A4="", A5=""), "il manque le numéro"),
        (changed(B4="", B5=""), "il manque le titre"),
        (changed(A2="", B2=""), "à quelle règle"),
        (changed(C3=""), "Ligne 3, colonne C (Question) : à remplir"),
        (changed(G2="A, B"), "n’est aucun des choix"),
        (changed(G2="2"), "n’est aucun des choix"),
        (changed(G4="B"), "une lettre, mais aucun choix"),
        (changed(D2="#NOM?"), "erreur de formule"),
        ([*TABLE, ROWS[0]], "figure déjà"),
        ([*TABLE, ["2", "", "Un", "deux ?", "a", "b", "c", "A"]], "hors du tableau"),
        ([[*row, row[2]] for row in TABLE], "est peut-être"),
        (TABLE[:3], "de 2 à 12 règles"),
    ],
)
def test_a_wrong_file_is_refused(rows, expected):
    assert expected in "\n".join(problems_in(as_csv(rows)))


def test_a_letter_that_is_also_a_choice_is_ambiguous():
    assert right_choice("D", ["B", "D", "C"]) == "D"
    assert right_choice("Choix B", ["B", "D", "C"]) == "D"
    with pytest.raises(UserError, match="désigne deux choix"):
        right_choice("B", ["B", "D", "C"])


def test_percentages_and_formula_errors_are_not_misread():
    xlsx = as_xlsx(changed(G4=0.07), formats={"G4": "0%"})
    cell = ods_cell("7 %", 'office:value-type="percentage" office:value="0.07"')
    row = f"<table:table-row>{''.join(map(ods_cell, ROWS[2][:-1]))}{cell}</table:table-row>"
    for data in (xlsx, as_ods([*TABLE[:3], row])):
        assert pack_in(data).rule(2).cards[0].answer == "7 %"
    assert "erreur de formule" in problems_in(as_xlsx(changed(F2="#REF!")))[0]


def test_a_bare_explanation_column_is_the_rules_before_the_question_and_the_cards_after():
    rows = [["Explication", *HEADER, "Explication"], *(["Livret", *row, "Parce que"] for row in ROWS)]
    rule = pack_in(as_csv(rows)).rule(1)
    assert (rule.explanation, rule.cards[0].explanation) == ("Livret", "Parce que")


def test_a_column_that_is_left_aside_is_pointed_out():
    reading = read_content(as_csv([[*HEADER, "Auteur"], *([*row, "Zoé"] for row in ROWS)]), "a.csv")
    assert reading.problems == []
    assert listed(reading.notes) == ["Ligne 1, colonne H (Auteur) : colonne inconnue, laissée de côté."]


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_workbook_carries_the_whole_pack_with_its_pictures(language):
    pack = illustrated(load_pack())
    set_language(language)
    reading = read_content(write_workbook(pack), "a.xlsx")
    assert (reading.pack, reading.problems, reading.notes) == (pack, [], [])


def test_a_csv_finds_its_pictures_on_this_laptop_or_says_that_they_are_missing():
    pack = illustrated(load_pack())
    data = as_csv(read_sheets(write_workbook(pack), "a")[0].rows)
    reading = read_content(data, "a.csv", pictures_of(pack).get)
    assert (reading.pack.rules, reading.pack.example, reading.problems) == (pack.rules, True, [])
    assert "introuvable" in problems_in(data)[0]


def test_a_reworded_card_keeps_its_id_and_a_copied_row_gets_a_new_one():
    book = openpyxl.load_workbook(io.BytesIO(write_workbook(make_pack())))
    book.active["C2"] = "Reformulée ?"
    book.active.append([cell.value for cell in book.active[3]])
    book.active.cell(book.active.max_row, 3, "Nouvelle ?")
    ids = [card.id for card in pack_in(saved(book)).rule(1).cards]
    assert ids[:3] == ["r1c1", "r1c2", "r1c3"]
    assert len(set(ids)) == 4


def test_text_is_never_a_formula():
    data = write_workbook(with_first_card(make_pack(), question="=1+1"))
    cell = openpyxl.load_workbook(io.BytesIO(data)).active["C2"]
    assert (cell.value, cell.data_type, cell.number_format) == ("=1+1", "s", "@")


def test_a_workbook_from_a_newer_version_is_refused():
    book = openpyxl.load_workbook(io.BytesIO(write_workbook(make_pack())))
    book["Contenu"]["B7"] = 2
    with pytest.raises(UserError, match="plus récente"):
        pack_in(saved(book))


def test_a_results_export_is_not_taken_for_a_quiz(store, tmp_path):
    started(store).results().to_excel(tmp_path / "lyon.xlsx")
    with pytest.raises(UserError, match="Plus › Résultats"):
        load_pack(tmp_path / "lyon.xlsx")


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("Règle;Intitulé", "Titre {n};Question {n} ?"),
        ("Règle;Intitulé;Question", "Titre {n};Autre chose;Question {n} ?"),
        ("N° de règle;Intitulé de la règle;Question", "{n};Titre {n};Question {n} ?"),
    ],
)
def test_intitule_is_the_question_only_where_no_other_column_is(tmp_path, headings, row):
    lines = [f"{headings};Bonne réponse", *(f"{row.format(n=n)};Vrai" for n in range(1, 5))]
    (file := tmp_path / "a.csv").write_text("\n".join(lines), encoding="utf-8")
    rule = load_pack(file, columns={"ignore": "B"} if "Autre" in row else {}).rule(1)
    assert (rule.title, rule.cards[0].question) == ("Titre 1", "Question 1 ?")


def test_a_workbook_whose_styles_openpyxl_refuses_is_read_with_a_note():
    members = unzipped(as_xlsx([HEADER, *ROWS]))
    members["xl/styles.xml"] = members["xl/styles.xml"].replace(b"gray125", b"tartan")
    found = read_content(zipped(members), "a.xlsx")
    assert found.playable("a.xlsx").rules == read_content(as_xlsx([HEADER, *ROWS]), "a.xlsx").pack.rules
    assert "mise en forme" in str(found.notes[-1])
