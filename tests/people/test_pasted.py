from dataclasses import astuple

import pytest

from reglesdor.errors import UserError
from reglesdor.files.choices import Choice, Choices
from reglesdor.people.pasted_list import plainly_listed, read_lines, read_table
from reglesdor.people.person import Person

NUMBERED = [Person("Lina Corbel", "00412"), Person("Oscar de Vautrin", "A413")]


@pytest.mark.parametrize(
    "text",
    [
        "Lina Corbel 00412\n\nOscar de Vautrin A413\n",
        "00412\tLina Corbel\r\nA413\tOscar de Vautrin\r\n",
        "1. Mme Lina Corbel (00412)\n2. Oscar de Vautrin - A413",
        "Lina Corbel;00412\nOscar de Vautrin;A413",
        "Matricule\tNom et prénom\tSite\n00412\tLina Corbel\tBrest\nA413\tOscar de Vautrin\tBrest",
        "Nom et prénom;Matricule\nLina Corbel;00412\nOscar de Vautrin;A413",
    ],
)
def test_a_clean_list_needs_no_review(text):
    assert plainly_listed(text) == NUMBERED


@pytest.mark.parametrize(
    "text",
    [
        "CORBEL, Lina <l@example.org>; Éloi N’Diaye <e@example.org>;",
        '"CORBEL, Lina" <l@example.org>, Éloi N’Diaye <e@example.org>',
        "CORBEL Lina <l@example.org>,\nÉloi N’Diaye <e@example.org>",
    ],
)
def test_a_mails_recipients(text):
    assert plainly_listed(text) == [Person("CORBEL Lina"), Person("Éloi N’Diaye")]


@pytest.mark.parametrize(
    "line",
    [
        "Absents :",
        "ABSENTS EXCUSÉS",
        "Dépôt Nord",
        "Liste Participants",
        "Bonjour Marie,",
        "12 rue des Lilas",
        "Tél : 02 98 00 00 00",
        "Maud Ferrand, conductrice, matricule 00123",
        "Maud Ferrand - ligne 12 - 00123",
        "Maud Ferrand (remplace Ali Roy 00999)",
        "Maud Ferrand ne viendra pas",
        "maud@example.org",
        "Écrire à maud@example.org demain",
        "Maud Ferrand <maud@example.org> ne viendra pas",
    ],
)
def test_any_other_line_is_shown_whole_and_puts_the_paste_in_doubt(line):
    text = f"Lina Corbel\n{line}\nOscar Vautrin"
    assert not plainly_listed(text)
    assert [each.person for each in read_lines(text)] == list(
        map(Person, ["Lina Corbel", line, "Oscar Vautrin"])
    )


def test_a_bracket_is_proposed_as_a_status():
    (entry,) = read_lines("Lina Corbel 00412 (intérim)")
    assert not entry.plain and astuple(entry.person) == ("Lina Corbel", "00412", "intérim")


def ticking(*rows, **choice):
    return Choices({"": Choice(ticks=dict.fromkeys(rows, True), **choice)})


def test_rows_start_unticked_beside_a_column_that_may_tell_who_is_absent():
    text = "Nom\tPrénom\tPrésent\tEmployeur\nCORBEL\tLina\tOui\tRelais Ouest\nROY\tAli\tNon\t"
    rows = read_table(text)
    assert not plainly_listed(text) and not rows.people and rows.layout.lines[3] == "ROY · Ali · Non"
    assert list(map(astuple, read_table(text, ticking(2)).people)) == [("CORBEL Lina", "", "Relais Ouest")]


@pytest.mark.parametrize("row", ["Absents :\t\t", "ROY\tAli\tintérim"])
def test_a_row_that_says_something_else_unticks_them_all(row):
    assert not read_table(f"Nom\tPrénom\tMatricule\nCORBEL\tLina\t00412\n{row}\nLI\tWei\t00413").people


def test_a_cell_on_two_lines_is_one_cell():
    text = 'Nom\tPrénom\tRemarque\nCORBEL\tLina\t"En retard\nNavette Nord"\nROY\tAli\t'
    assert read_table(text, ticking(2, 3, 4)).people == [Person("CORBEL Lina"), Person("ROY Ali")]


def test_no_column_is_guessed_from_what_it_holds():
    text = "Lina Corbel\t42\tNon\nAli Roy\t11\tNon"
    assert not plainly_listed(text) and not plainly_listed("Lina Corbel\t42")
    mapped = read_table(text, ticking(1, 2, row=0, keys={0: "full"}))
    assert mapped.people == [Person("Lina Corbel"), Person("Ali Roy")]


def test_unknown_headings_ask():
    assert not plainly_listed("Nom élève\tPrénom élève\nCORBEL\tLina")


def test_a_whole_staff_list_is_refused():
    with pytest.raises(UserError, match="trop longue"):
        plainly_listed("Lina Corbel\n" * 101)


def test_a_long_name_with_particles_keeps_its_staff_number_apart():
    (person,) = plainly_listed("Jean-Baptiste de La Tour d’Auvergne 01203")
    assert (person.name, person.staff_number) == ("Jean-Baptiste de La Tour d’Auvergne", "01203")
