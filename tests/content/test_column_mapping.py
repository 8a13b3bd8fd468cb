"""Question sheets as other tools and people lay them out."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reglesdor.cli import main
from reglesdor.content.formats.detection import survey
from reglesdor.content.formats.quiz import Quiz
from reglesdor.files.choices import Choice, Choices
from tests.content.content_support import as_csv

BLOOKET = """Question #,Question Text,Answer 1,Answer 2,Answer 3 (Optional),Time Limit (sec),Correct Answer(s)
1,Où porte-t-on le gilet ?,Au bureau,Dans toute la cour,Nulle part,20,2
2,Que pose-t-on avant de passer sous un bus ?,Des chandelles,Un cône,Un carton,20,1
3,,,,,20,
"""
FROM_ZERO = """question,option1,option2,option3,answer
Quel numéro joint les pompiers ?,Le 15,Le 17,Le 18,2
De quelle couleur est le gilet ?,Jaune,Noir,Gris,0
Où se rassemble-t-on ?,Au quai,Au portail,Au bureau,1
"""
UNKNOWN = "Demande;Juste;Faux\nOù est le danger ?;Au sol;Au plafond\nQui alerter ?;Le PC;Personne\n"


def read(text, **choices):
    return survey(text.encode(), "a.csv", choices=Choices(**choices))


def cards(found):
    if isinstance(found, Quiz):
        return [each.card for each in found.questions]
    return [card for rule in found.pack.rules for card in rule.cards]


@pytest.mark.parametrize(
    ("text", "answers", "choices"),
    [
        (BLOOKET, ["Dans toute la cour", "Des chandelles"], 3),
        (FROM_ZERO, ["Le 18", "Jaune", "Au portail"], 3),
        (
            "Question,Correct Answer,Wrong Answer 1,Wrong Answer 2\nUn EPI ?,Le casque,Le badge,Le stylo",
            ["Le casque"],
            3,
        ),
        (
            "Type,Title,Correct,Choice,Choice,Choice\nMCQ,Quel extincteur ?,2,À eau,Au CO2,Aucun",
            ["Au CO2"],
            3,
        ),
        ("question,option0,option1,option2,answer\nQui ?,Lui,Elle,Eux,1", ["Elle"], 3),
        ("N° question;Énoncé;Réponse;Réponse;Bonne réponse\n1;Qui ?;Lui;Elle;Elle", ["Elle"], 2),
        ("Question (n°);Question;Bonne réponse;Distracteur;Distracteur\n7;Qui ?;Elle;Lui;Eux", ["Elle"], 3),
    ],
)
def test_usual_headings_need_no_mapping(text, answers, choices):
    found, (layout,), tally, _encoding = read(text, attended=True)
    assert [(card.answer, len(card.choices)) for card in cards(found)] == [
        (each, choices) for each in answers
    ]
    assert all(card.question.endswith("?") for card in cards(found))
    assert (layout.doubts, tally.read, tally.used) == ({}, len(text.splitlines()), len(answers))


def test_counting_from_zero_is_said():
    assert "à partir de 0" in str(read(FROM_ZERO).found.notes[0])


def test_a_right_answer_written_apart_is_not_always_first():
    text = "Question;Bonne réponse;Mauvaise réponse 1;Mauvaise réponse 2\n"
    found = read(text + "".join(f"Cas {n} ?;Oui;Non;Parfois\n" for n in range(20))).found
    assert {card.choices.index("Oui") for card in cards(found)} == {0, 1, 2}


def test_a_doubtful_column_is_marked_and_not_used():
    found, (layout,), _tally, _encoding = read("Question;Ma bonne réponse à moi\n1;Oui\n2;Non", attended=True)
    assert (layout.keys, layout.doubts, cards(found)) == ({}, {0: "question", 1: "answer"}, [])


@pytest.mark.parametrize(("text", "row"), [(UNKNOWN, 1), (UNKNOWN.partition("\n")[2], 0)])
def test_unknown_headings_or_none_are_mapped_by_the_user(text, row):
    found, (layout,), _tally, _encoding = read(text)
    assert (layout.row, layout.unused, cards(found)) == (row, [0, 1, 2], [])
    found = read(text, by_sheet={"": Choice(row, {0: "question", 1: "answer", 2: "wrong1"})}).found
    assert [(card.answer, len(card.choices)) for card in cards(found)] == [("Au sol", 2), ("Le PC", 2)]


def test_the_command_names_its_columns_refuses_a_twin_and_takes_a_flag(tmp_path, capsys):
    path = tmp_path / "a.csv"
    path.write_text(
        "Règle;Question;Question;Bonne réponse\nGilet;Where?;Où ?;Là\nAlerte;Who?;Qui ?;Moi", encoding="utf-8"
    )
    assert main(["check", str(path)]) == 1
    assert "--column question=C" in capsys.readouterr().out
    assert main(["check", str(path), "--column", "question=C", "--json"]) == 0
    out, err = capsys.readouterr()
    said, how = json.loads(out), err.splitlines()
    assert [card["question"] for card in said["cards"]] == ["Où ?", "Qui ?"]
    assert "C (Question) → Question" in how[1] and "B (Question)" in how[2]
    assert main(["check", str(path), "--column", "question=Demande"]) == 1
    assert "pas de colonne « Demande »" in capsys.readouterr().out


CELLS = st.sampled_from(
    ["", "", "1", "2", "A", "Vrai", "Gilet", "Alerte", "Où ?", "Qui ?", "Question", "#REF!"]
)


@given(st.booleans(), st.lists(st.lists(CELLS, min_size=5, max_size=7), max_size=12), st.booleans())
def test_every_row_is_used_or_listed_once_with_its_reason(with_rules, rows, titled):
    header = ["Règle" if with_rules else "Auteur", "Question", "Choix A", "Choix B", "Bonne réponse", "Note"]
    found, _layouts, tally, _encoding = survey(as_csv([*[["Mon quiz"]] * titled, header, *rows]), "a.csv")
    assert tally.read == titled + 1 + sum(map(any, rows)) == tally.headings + tally.used + len(tally.left_out)
    assert all(problem.place and problem.reason for problem in tally.left_out)
    if isinstance(found, Quiz):
        assert len(cards(found)) == tally.used
