from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reglesdor import UserError
from reglesdor.files.mapping import Choice, Choices
from reglesdor.people.pasted_list import read_people
from reglesdor.people.person import Person
from reglesdor.people.records import deal_teams, team_counts
from reglesdor.text import tidy

NUMBERED = [Person("Jean Dupont", "00123"), Person("Léa Şahin", "A045")]
PLAIN = [Person("Jean Dupont"), Person("Léa Şahin")]
MAIL = """Bonjour,
Voici les inscrits pour la séance de mardi.
Jean-Pierre Le Gall 00123
A. Dupont : 00013
Cordialement, Sophie
Nom\tPrénom\tMatricule
DA SILVA\tJosé Manuel\t00310
LE GOFF\tYann\tintérim"""


def parse_people(text):
    return read_people(text).people


@pytest.mark.parametrize(
    "text",
    [
        "Jean Dupont\t00123\r\nLéa Şahin\tA045\r\n",
        "00123\tJean\tDupont\nA045\tLéa\tŞahin",
        "1\tM.\tJean\tDupont\t03/04/1980\t00123\tLyon\n2\tMme\tLéa\tŞahin\t05/06/1990\tA045\tLyon",
        "Jean Dupont\tLyon\t00123\tjd@example.org\nLéa Şahin\tNice\tA045\tls@example.org",
        "Séance de mardi\nDépôt\tMATRICULE\tNom complet\nLyon\t00123\tJean Dupont\n\nNice\tA045\tLéa Şahin",
        "Nom;Matricule\nJean Dupont;00123\nLéa Şahin;A045",
        "Jean Dupont;00123\nLéa Şahin;A045",
        "00123,Jean,Dupont\nA045,Léa,Şahin",
        "Jean Dupont (00123), Léa Şahin (A045)",
        "Jean Dupont, 00123, Léa Şahin, A045",
        "1. Jean Dupont - 00123\n2) Léa\u00a0Şahin – matricule : A045",
        "•\tJean Dupont 00123\n•\tLéa Şahin n° A045",
        "00123 Jean Dupont\nA045 Léa Şahin\n00123 Jean Dupont",
        "Jean Dupont 00123 jd@example.org\nLéa Şahin <ls@example.org> A045",
    ],
)
def test_names_with_staff_numbers(text):
    assert parse_people(text) == NUMBERED


@pytest.mark.parametrize(
    "text",
    [
        "Jean Dupont\n\n  Léa   Şahin  \n",
        "Nom\nJean Dupont\nLéa Şahin",
        "Jean\tDupont\nLéa\tŞahin",
        "Jean, Dupont\nLéa, Şahin",
        "Jean Dupont et Léa Şahin.",
        "Participants : Jean Dupont ; Léa Şahin",
        'À : "Jean Dupont" <jd@example.org>, Léa Şahin <ls@example.org>',
        "Jean, Dupont <jd@example.org>; 'Léa Şahin' <ls@example.org>;",
        "jean.dupont@example.org; Léa Şahin",
        "Bonjour,\nPour mardi :\n- M. Jean Dupont\n- Mme Léa Şahin (atelier)\nCordialement,\nPaul Roy",
        "Jean Dupont 06 12 34 56 78\nLéa Şahin",
    ],
)
def test_names_alone(text):
    assert parse_people(text) == PLAIN


def test_a_lone_line_of_first_names_is_several_people():
    assert [person.name for person in parse_people("Jean, Léa et Ali")] == ["Jean", "Léa", "Ali"]


def test_homonyms_and_unusual_names_are_kept():
    names = ["Jean Martin", "Jean Martin", "Jean-Éric N’Diaye", "Łukasz Le Gall", "Merci Kabongo", "A. Roy"]
    assert [person.name for person in parse_people("\n".join(names))] == names


def test_a_missing_number_does_not_shift_the_columns():
    assert parse_people("00123\tJean Dupont\n\tLéa Şahin") == [NUMBERED[0], PLAIN[1]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (MAIL, "Jean-Pierre Le Gall (00123)|A. Dupont (00013)|DA SILVA José Manuel (00310)|LE GOFF Yann"),
        ("MOREL;Inès\nDA SILVA;Jean Paul\nGARNIER;Yanis", "MOREL Inès|DA SILVA Jean Paul|GARNIER Yanis"),
        ("MOREL;INES\nMARTIN ROY;JEAN PAUL", "MOREL INES|MARTIN ROY JEAN PAUL"),
        ("LE GALL, Marie Claire", "LE GALL Marie Claire"),
        ("Le Gall, Marie Claire", "Le Gall Marie Claire"),
        ("DA SILVA\tJosé\nLE GOFF\tYann", "DA SILVA José|LE GOFF Yann"),
        ("ROY\tLéa\t012\nLE GOFF\tYann\tintérim\nLI\tWei\tintérim", "ROY Léa (012)|LE GOFF Yann|LI Wei"),
        (
            "ROY\tLéa\t012\nAli Ben <a@x.fr>; Zoé Petit <z@x.fr>; Wei Li <w@x.fr>\nMOREL\tInès\t013",
            "ROY Léa (012)|Ali Ben|Zoé Petit|Wei Li|MOREL Inès (013)",
        ),
        (
            "Nom\tPremière arrivée\tDurée\tRôle\nInès Morel\t12/03/2026 09:01:10\t38m 50s\tParticipant",
            "Inès Morel",
        ),
        ("Inès Morel\t09:01\tParticipant\nWei Li\t09:02\tParticipant", "Inès Morel|Wei Li"),
        ("Inès Morel 9h30\nWei Li 09:02:44", "Inès Morel|Wei Li"),
        ("4\tInès Morel\n5\tWei Li\n7\tLéa Roy", "Inès Morel|Wei Li|Léa Roy"),
        ("Inès Morel\t12\nWei Li\t45", "Inès Morel (12)|Wei Li (45)"),
        ("MARTIN ROY\tJean\nPETIT BLANC\tLéa", "MARTIN ROY Jean|PETIT BLANC Léa"),
        ("DUPONT;Jean;Lyon\nLE GALL;Léa;Nice", "DUPONT Jean|LE GALL Léa"),
        ("Séance du 12/03\tLyon\nROY\tLéa\t012\nCordialement,\tSophie", "ROY Léa (012)"),
        ("Participant\tInès Morel\nParticipant\tWei Li", "Inès Morel|Wei Li"),
        ("Nom Prénom Matricule\nROY Léa 012", "ROY Léa (012)"),
        ("1 Inès Morel\n2 Wei Li", "Inès Morel|Wei Li"),
        ("Wei Li\nNom;Matricule\nLéa Roy;012\nMerci, à mardi !", "Wei Li|Léa Roy (012)"),
    ],
)
def test_people_are_read_as_typed(text, expected):
    assert "|".join(map(str, parse_people(text))) == expected


def test_the_other_lines_of_a_mail_are_shown():
    left_out = [each.place for each in read_people(f"{MAIL}\n{'x' * 81}").tally.left_out]
    assert [text[2:8] for text in left_out] == ["Bonjou", "Voici ", "Cordia", "Nom Pr", "xxxxxx"]


def test_a_column_can_be_given_another_meaning():
    choices = Choices({"1": Choice(0, {1: ""})})
    assert read_people("Léa\tLyon\nAli\tNice", choices).people == [Person("Léa"), Person("Ali")]


LINES = st.sampled_from(
    [*MAIL.splitlines(), "", "Cdlt", "a@b.fr", "Léa, Ali et Zoé", "Nom;Matricule", "Roy;12"]
)
NOISE = st.text(st.sampled_from('Aé 01\t\n;,@<>().-"\x00'), max_size=60) | st.text(max_size=60)


@settings(derandomize=True, deadline=None)
@given(st.lists(LINES | NOISE, max_size=8))
def test_every_line_is_used_or_listed(lines):
    text = "\n".join(lines)
    people, tally, _layouts = read_people(text)
    assert tally.read == sum(bool(tidy(line)) for line in text.splitlines())
    assert tally.read == tally.used + len(tally.left_out)
    assert len(people) >= tally.used
    assert all(map(str, people)) and all(each.reason for each in tally.left_out)


@pytest.mark.parametrize("lines", [100, 5000])
def test_too_long_is_refused(lines):
    with pytest.raises(UserError, match="trop long"):
        parse_people("Jean Dupont\n" * lines)


@pytest.mark.parametrize("count", range(2, 13))
def test_teams_are_balanced_and_hold_everyone_once(count):
    people = [Person(f"P{n}") for n in range(count)]
    for wanted in (None, *team_counts(count)):
        teams = deal_teams(people, Random(count), wanted)
        sizes = sorted(map(len, teams))
        assert len(teams) == (wanted or max(2, -(-count // 3)))
        assert 1 <= sizes[0] <= sizes[-1] <= min(3, sizes[0] + 1)
        assert sorted(person.name for team in teams for person in team) == sorted(p.name for p in people)


@pytest.mark.parametrize("count", range(13, 33))
def test_a_large_group_makes_four_teams_of_up_to_eight(count):
    people = [Person(f"P{n}") for n in range(count)]
    assert sorted(map(len, deal_teams(people, Random(1)))) == [(count + n) // 4 for n in range(4)]
    assert team_counts(count) == [teams for teams in (2, 3, 4) if count <= 8 * teams]


@pytest.mark.parametrize(
    ("count", "teams", "cause"),
    [(1, None, "deux personnes"), (33, None, "deux groupes"), (17, 2, "1 à 8"), (7, 2, "2 équipes")],
)
def test_impossible_teams_are_explained(count, teams, cause):
    with pytest.raises(UserError, match=cause):
        deal_teams([Person(f"P{n}") for n in range(count)], Random(1), teams)


@pytest.mark.parametrize(
    "text", ["Jean Dupont\nLuc Roux (excusé)", "Nom\tÉtat\nJean Dupont\t\nLuc Roux\tAbsent"]
)
def test_somebody_said_to_be_away_is_listed_and_not_taken(text):
    people, tally, _layouts = read_people(text)
    assert people == [Person("Jean Dupont")] and "la ligne dit" in tally.left_out[-1].reason


@pytest.mark.parametrize(
    "label", ["Présents", "PRESENTS (2)", "Présents : 2", "« Présents : »", "Équipe 1", "Groupe du matin\t"]
)
@pytest.mark.parametrize("text", ["{}\nRoy Jean\nBlanc Léa", "Nom\tPrénom\nRoy\tJean\n{}\nBlanc\tLéa"])
def test_a_label_is_listed_and_is_nobody(label, text):
    pasted = read_people(text.format(label))
    assert [person.name for person in pasted.people] == ["Roy Jean", "Blanc Léa"]
    assert label.strip() in str(pasted.tally.left_out[-1])


def test_a_label_is_no_part_of_the_name_after_it():
    pasted = read_people(
        "Étaient présents : Zoé Petit, Ali Roy\nÉquipe 2 : Wei Li\nMarc Chauffeur\nPRÉSENT Luc"
    )
    names = ["Zoé Petit", "Ali Roy", "Wei Li", "Marc Chauffeur", "PRÉSENT Luc"]
    assert [person.name for person in pasted.people] == names
