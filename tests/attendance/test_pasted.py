from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reglesdor import UserError
from reglesdor.attendance.pasted import deal_teams, parse_people, team_counts
from reglesdor.attendance.person import Person

NUMBERED = [Person("Jean Dupont", "00123"), Person("Léa Şahin", "A045")]
PLAIN = [Person("Jean Dupont"), Person("Léa Şahin")]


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


@given(st.text(st.sampled_from('Aé 01\t\n;,@<>().-"\x00'), max_size=80) | st.text(max_size=80))
def test_any_text_gives_people_or_a_message(text):
    try:
        assert all(str(person) for person in parse_people(text))
    except UserError as error:
        assert "trop long" in str(error)


@pytest.mark.parametrize("text", ["x" * 81, "Jean Dupont\n" * 5000])
def test_too_long_is_refused(text):
    with pytest.raises(UserError, match="trop long"):
        parse_people(text)


@pytest.mark.parametrize("count", range(2, 13))
def test_teams_are_balanced_and_hold_everyone_once(count):
    people = [Person(f"P{n}") for n in range(count)]
    for wanted in (None, *team_counts(count)):
        teams = deal_teams(people, Random(count), wanted)
        sizes = sorted(map(len, teams))
        assert len(teams) == (wanted or max(2, -(-count // 3)))
        assert 1 <= sizes[0] <= sizes[-1] <= min(3, sizes[0] + 1)
        assert sorted(person.name for team in teams for person in team) == sorted(p.name for p in people)


@pytest.mark.parametrize(
    ("count", "teams", "cause"),
    [(1, None, "deux personnes"), (13, None, "deux groupes"), (7, 2, "2 équipes")],
)
def test_impossible_teams_are_explained(count, teams, cause):
    with pytest.raises(UserError, match=cause):
        deal_teams([Person(f"P{n}") for n in range(count)], Random(1), teams)
