import base64

import pytest

from reglesdor import UserError, load_pack
from reglesdor.content.checks import listed
from reglesdor.content.formats.gift import write_gift
from tests.content.content_support import as_xlsx, image, read_content

TRUE_FALSE = ("Vrai", "Faux")


def cards(quiz):
    return [(each.card.question, each.card.answer, each.card.choices) for each in quiz.questions]


def gift(text):
    return read_content(text.encode(), "quiz.gift")


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("::T:: Feu ?\n{\n=18 # oui\n// note\n~17#non\n}", ("Feu ?", "18", ("18", "17"))),
        ("Je {~cours =marche} au dépôt.", ("Je _____ au dépôt.", "marche", ("cours", "marche"))),
        ("Q{~%50%presque ~%100%oui ~non}", ("Q", "oui", ("presque", "oui", "non"))),
        ("Q{F#Mais non}", ("Q", "Faux", TRUE_FALSE)),
        ("Q{=gilet =chasuble =%50%veste}", ("Q", "gilet / chasuble", ())),
        ("Q{#50:5}", ("Q", "50 (± 5)", ())),
        ("Q{#\n=112:0 #oui\n=%50%18:0}", ("Q", "112", ())),
        ("Q{#1..5}", ("Q", "de 1 à 5", ())),
        (r"a\: \{b\}\nc{=\= \\ ~\~\#}", ("a: {b} c", "= \\", ("= \\", "~#"))),
        (
            "[html]<p>10 m<sup>2</sup>&nbsp;?</p><script>x</script>{=<b>a</b> ~b}",
            ("10 m² ?", "a", ("a", "b")),
        ),
        ("[html]<a title='a > b'>Lien</a><!-- jamais fermé{T}", ("Lien", "Vrai", TRUE_FALSE)),
        ("[markdown]Un **gilet** ?{T}", ("Un gilet ?", "Vrai", TRUE_FALSE)),
        ("Si v<d et d>3 ?{T}", ("Si v<d et d>3 ?", "Vrai", TRUE_FALSE)),
    ],
)
def test_gift_questions(text, card):
    assert cards(gift(text)) == [card]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Bienvenue", "sans réponse"),
        ("Racontez{}", "rédaction"),
        ("Reliez{=a -> b =c -> d}", "appariement"),
        ("Deux{~%50%a ~%50%b ~c}", "plusieurs bonnes réponses"),
        ("Aucune{~a ~b}", "aucune bonne réponse"),
        ("Coupée{=a ~b", "accolade"),
        ("Collées{T}\nAutre{F}", "ligne vide"),
        ("Sept{=a ~b ~c ~d ~e ~f ~g}", "de 2 à 6 choix"),
    ],
)
def test_a_gift_question_that_cannot_be_a_card_is_listed_with_its_line(text, reason):
    quiz = gift(f"Gardée{{T}}\n\n{text}\n\nAussi{{F}}")
    (rejected,) = listed(quiz.rejected)
    assert rejected.startswith(f"Ligne 3, « {text[:4]}") and reason in rejected
    assert len(quiz.questions) == 2


def test_categories_are_proposed_as_rules():
    text = "$CATEGORY: $course$/top/Défaut pour Bus\nA{T}\n$CATEGORY: top/Alcool//drogue\n\nB{T####Car}"
    quiz = gift(text)
    assert (quiz.categories, quiz.by_category()) == (["Alcool/drogue"], [None, 0])
    pack = quiz.as_pack(["Un", "Deux"], [1, 0])
    assert [(rule.cards[0].question, rule.cards[0].explanation) for rule in pack.rules] == [
        ("B", "Car"),
        ("A", ""),
    ]


def test_a_long_question_is_kept_to_be_shortened():
    quiz = gift("x" * 301 + "{T}")
    assert len(quiz.questions) == 1
    assert "301 caractères" in listed(quiz.notes)[0]


def test_a_pack_exported_as_gift_reads_back(tmp_path):
    def taught(pack):
        return [
            (r.title, c.question, c.choices, c.answer, c.explanation) for r in pack.rules for c in r.cards
        ]

    (tmp_path / "moodle.txt").write_bytes(write_gift(load_pack()))
    assert taught(load_pack(tmp_path / "moodle.txt")) == taught(load_pack())


def test_aiken():
    text = (
        "M. Roux tape <html> & part ?\r\nA. Oui\r\nB) Non\r\nANSWER : b\r\n"
        "Sans réponse\nA) x\nB) y\n\n"
        "Hors liste\nA) x\nB) y\nANSWER: C\n\n"
        "À l’arrêt ?\n\nA) Frein\nB) Rien\nRÉPONSE : A"
    )
    quiz = read_content(text.encode("cp1252"), "quiz.txt")
    assert cards(quiz) == [
        ("M. Roux tape <html> & part ?", "Non", ("Oui", "Non")),
        ("À l’arrêt ?", "Frein", ("Frein", "Rien")),
    ]
    assert [line.partition(" :")[0] for line in listed(quiz.rejected)] == [
        "Ligne 5, « Sans réponse »",
        "Ligne 9, « Hors liste »",
    ]


def test_kahoot_answers_are_positions_even_when_the_choices_are_numbers():
    answers = [f"Answer {n} - max 75 characters" for n in (1, 2, 3, 4)]
    header = [
        "",
        "Question - max 120 characters",
        *answers,
        "Time limit (sec)",
        "Correct answer(s) - choose one",
    ]
    rows = [
        [1, "Combien de points ?", 2, 3, 1, "", 20, 1],
        [2, "Deux bonnes", "a", "b", "c", "", 20, "1,2"],
        [3, "Lue comme un décimal", "a", "b", "c", "", 20, 1.3],
        [4, "Choix vide", "a", "b", "", "", 20, 4],
        [5],
    ]
    quiz = read_content(as_xlsx([["", "Quiz template"], [], header, *rows]), "kahoot.xlsx")
    assert cards(quiz) == [("Combien de points ?", "2", ("2", "3", "1"))]
    assert ["plusieurs bonnes" in line for line in listed(quiz.rejected)] == [True, True, False]
    assert listed(quiz.notes) == []


def moodle(kind, text, answers=(), extra=""):
    marked = "".join(f'<answer fraction="{mark}"><text>{answer}</text></answer>' for answer, mark in answers)
    asked = f'<questiontext format="html"><text><![CDATA[{text}]]></text>{extra}</questiontext>'
    return f'<question type="{kind}">{asked}{marked}</question>'


def test_moodle_xml():
    file = f'<file name="le quai.png" encoding="base64">{base64.b64encode(image()).decode()}</file>'
    questions = [
        '<question type="category"><category><text>$course$/top/Quai</text></category></question>',
        moodle(
            "multichoice",
            '<p>Où ?</p><img src="@@PLUGINFILE@@/le%20quai.png">',
            [("Là", 100), ("Ici", 0)],
            file,
        ),
        moodle("truefalse", 'Sûr ?<img src="ailleurs.png">', [("true", 0), ("false", 100)]),
        moodle("numerical", "Numéro&nbsp;?", [("112", 100)]),
        moodle("matching", "Reliez"),
        moodle("ddwtos", "Glissez"),
    ]
    quiz = read_content(f"<quiz>{''.join(questions)}</quiz>".encode(), "export")
    assert cards(quiz) == [
        ("Où ?", "Là", ("Là", "Ici")),
        ("Sûr ?", "Faux", TRUE_FALSE),
        ("Numéro ?", "112", ()),
    ]
    assert (quiz.categories, quiz.questions[0].card.picture.data) == (["Quai"], image())
    assert [line[:10] for line in listed(quiz.rejected)] == ["Question 4", "Question 5"]
    assert listed(quiz.notes) == ["Question 2, « Sûr ? » : une image ou un média n’a pas été repris."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE quiz [<!ENTITY a "aaaa">]><quiz>&a;</quiz>', "entités"),
        ("<quiz>\n<question></quiz>", "Ligne 2"),
        ("<?xml version='1.0'?><html/>", "pas un export"),
        ("<quiz/>", "aucune question"),
        ("Q{T}\n\n" * 1001, "1000 questions"),
        (" \n", "vide"),
    ],
    ids=lambda value: value[:12],
)
def test_refused_quizzes(text, message):
    with pytest.raises(UserError, match=message):
        read_content(text.encode(), "quiz.txt")
