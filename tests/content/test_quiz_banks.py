"""Question banks as their authors really write them."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reglesdor import load_pack
from reglesdor.content.checks import listed
from reglesdor.content.editing import new_pack, with_cards
from reglesdor.content.formats.aiken import read_aiken
from reglesdor.content.formats.gift import write_gift
from reglesdor.content.parsed_pack import title_from
from reglesdor.game import Card
from tests.content.content_support import read_content, with_first_card
from tests.content.test_quizzes import TRUE_FALSE, cards, gift, moodle

GLOVES = "Que porte-t-on ?\nA) Une casquette\nB) Des gants d’électricien\nC) A l’œil nu\nD) Rien\n"


def xml(*questions):
    return read_content(f"<quiz>{''.join(questions)}</quiz>".encode(), "quiz.xml")


def with_tags(question, tags):
    return question.replace("</question>", tags + "</question>")


@pytest.mark.parametrize(
    "answer",
    [
        "Des gants d’électricien",
        "des gants d'electricien.",
        "b.",
        "(B)",
        "B) Des gants d’électricien",
        "B - gants",
    ],
)
def test_an_aiken_answer_is_a_letter_or_words(answer):
    assert cards(read_aiken(f"{GLOVES}Réponse : {answer}", "a"))[0][1] == "Des gants d’électricien"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("Des bottes d’hiver", "aucun des choix"),
        ("A et B", "plusieurs"),
        ("A) Rien", "deux choix"),
        ("Z", "aucun des"),
    ],
)
def test_a_doubtful_aiken_answer_is_not_guessed(answer, reason):
    assert reason in read_aiken(f"{GLOVES}ANSWER: {answer}", "a").rejected[0].reason


@pytest.mark.parametrize("label", ["ANSWER_EXPLANATION:", "Explication :", "\nFEEDBACK:"])
def test_an_aiken_explanation_belongs_to_the_question_above(label):
    quiz = read_aiken(f"{GLOVES}ANSWER: B\n{label} Ils isolent.\nOù ?\nA. Ici\nB. Là\nANSWER: B", "a")
    assert [(each.card.question, each.card.explanation) for each in quiz.questions] == [
        ("Que porte-t-on ?", "Ils isolent."),
        ("Où ?", ""),
    ]


@pytest.mark.parametrize(
    ("text", "card", "explanation"),
    [
        (
            "Je pose {~un cône~=des cales~ rien}.",
            ("Je pose _____.", "des cales", ("un cône", "des cales", "rien")),
            "",
        ),
        ("Q{~ =a ~b ~}", ("Q", "a", ("a", "b")), ""),
        ("::v::On enjambe. {F}\n#### C’est faux.", ("On enjambe.", "Faux", TRUE_FALSE), "C’est faux."),
        ("On enjambe. {F} C’est faux.", ("On enjambe.", "Faux", TRUE_FALSE), "C’est faux."),
        ("{F} On enjambe.", ("On enjambe.", "Faux", TRUE_FALSE), ""),
        ("Je {=a ~b} ici. ####Car a.", ("Je _____ ici.", "a", ("a", "b")), "Car a."),
        ("Où ? {=a ~b}\nC’est a.", ("Où ?", "a", ("a", "b")), "C’est a."),
        ("Où ? {=a ~b} // c’est a", ("Où ?", "a", ("a", "b")), ""),
        ("Combien ? {#50} km/h", ("Combien ? _____ km/h", "50", ()), ""),
        ("Q{F#Non.#Exact : on prend la passerelle.}", ("Q", "Faux", TRUE_FALSE), "On prend la passerelle."),
        (
            "Q{F#On prend la passerelle.#Très bien joué !}",
            ("Q", "Faux", TRUE_FALSE),
            "On prend la passerelle.",
        ),
        ("Q{=a#Votre réponse est correcte. ~b}", ("Q", "a", ("a", "b")), ""),
    ],
)
def test_gift_questions_and_their_feedback(text, card, explanation):
    quiz = gift(text)
    assert (cards(quiz), quiz.questions[0].card.explanation) == ([card], explanation)


@pytest.mark.parametrize("between", [" et je pose les ", "\net je pose les "])
def test_several_gaps_are_called_so(between):
    (problem,) = gift(f"Je serre le {{=frein}}{between}{{=cales}}.").rejected
    assert "plusieurs trous" in problem.reason and "les _____" in problem.place


def test_questions_that_differ_only_by_a_lost_picture_are_named():
    quiz = gift("\n\n".join(f'[html]Ce panneau ?<img src\\="{n}.png">{{=Oui ~Non}}' for n in (1, 2)))
    assert quiz.tally[:2] == (2, 1)
    assert listed(quiz.tally.left_out)[0].startswith("Ligne 3, « Ce panneau ? » : sans son image")


@pytest.mark.parametrize("formula", [r"\(\frac{1}{2}\)", "$$v^2$$", "$v^2$"])
def test_latex_is_kept_with_a_note(formula):
    quiz = gift(f"Que vaut {formula} ?{{=a ~b}}\n\nEntre 5 $ et 6 $ ?{{T}}")
    assert cards(quiz)[0] == (f"Que vaut {formula} ?", "a", ("a", "b"))
    assert ["LaTeX" in note.reason for note in quiz.notes] == [True]


@pytest.mark.parametrize(
    ("answer", "essay"), [("Le 112", False), ("Je protège, puis j’alerte : vite", True), ("a -> b", True)]
)
def test_long_open_answers_are_exported_as_essays(answer, essay):
    data = write_gift(with_first_card(load_pack(), choices=(), answer=answer, explanation="[Car] oui."))
    assert data.decode().partition("{")[2].lstrip().startswith("####Réponse attendue") == essay
    card = read_content(data, "a.gift").questions[0].card
    assert (card.answer, card.choices, card.explanation) == (answer, (), "[Car] oui.")


def test_the_title_has_no_extension():
    assert [title_from(name) for name in ("x.gift.txt", "x.GIFT", "Bus_v1.2.txt")] == ["x", "x", "Bus v1.2"]


def test_moodle_units():
    def numerical(text, *units):
        tags = "".join(
            f"<unit><multiplier>{by}</multiplier><unit_name>{name}</unit_name></unit>" for name, by in units
        )
        return with_tags(moodle("numerical", text, [("50", 100)]), f"<units>{tags}</units>")

    quiz = xml(numerical("Loin ?", ("cm", 100), ("m", "1.0")), numerical("Lourd ?", ("g", 1000)))
    assert cards(quiz) == [("Loin ?", "50 m", ())]
    assert "unité" in quiz.rejected[0].reason


@pytest.mark.parametrize("body", ["=Ici ~Là ~Loin", "~Là ~Loin =Ici"])
def test_right_answers_that_share_a_place_are_spread(body):
    text = "".join(f"Q{n}{{{body}}}\n\n" for n in range(12)) + "V{=10 m ~20 m ~30 m}"
    quiz = gift(text)
    *moved, numbers = cards(quiz)
    assert Counter(choices.index("Ici") for _question, _answer, choices in moved) == {0: 4, 1: 4, 2: 4}
    assert {(answer, *sorted(choices)) for _question, answer, choices in moved} == {
        ("Ici", "Ici", "Loin", "Là")
    }
    assert numbers[2] == ("10 m", "20 m", "30 m")
    assert "12 cartes" in quiz.notes[0].reason and cards(gift(text)) == cards(quiz)


def test_an_order_that_the_author_fixed_is_only_pointed_out():
    questions = (moodle("multichoice", f"Q{n}", [("Ici", 100), ("Là", 0), ("Loin", 0)]) for n in range(4))
    quiz = xml(*(with_tags(each, "<shuffleanswers>false</shuffleanswers>") for each in questions))
    assert {choices for _question, _answer, choices in cards(quiz)} == {("Ici", "Là", "Loin")}
    assert "changez l’ordre" in quiz.notes[0].reason


@pytest.mark.parametrize(
    ("choices", "explanation", "free"),
    [
        ("Au pas|30 km/h|50 km/h", "", True),
        ("Tous les jours|Aucun gilet", "", True),
        ("Vrai|Faux", "", False),
        ("Le 15|Le 17|Moins de 2 m", "", False),
        ("Gilet|Gants|A et B", "", False),
        ("Gilet|Gants|Toutes ces réponses", "", False),
        ("Gilet|Gants|Les deux", "", False),
        ("Vest|Gloves|None of the above", "", False),
        ("Gilet|Gants", "La réponse B protège les mains.", False),
    ],
)
def test_which_choices_may_be_reordered(choices, explanation, free):
    assert Card("", "Q", "", tuple(choices.split("|")), explanation).reorderable == free


WRITERS = {
    "a.gift": lambda text, wrong, marked: f"// note\n{text}{{\n{'~='[marked]}Ici\n~{wrong}\n}}\n\n",
    "a.txt": lambda text, wrong, marked: f"{text}\nA) Ici\nB) {wrong}\n" + "ANSWER: A\n" * marked,
    "a.xml": lambda text, wrong, marked: moodle("multichoice", text, [("Ici", 100 * marked), (wrong, 0)]),
}


@given(
    st.sampled_from(sorted(WRITERS)),
    st.lists(
        st.tuples(
            st.sampled_from(["Où ?", "Qui ?", "x" * 310]),
            st.sampled_from(["Là", "Loin", "Ici"]),
            st.booleans(),
        )
    ),
)
def test_every_question_is_a_card_or_is_named(name, others):
    questions = [("Où ?", "Là", True), *others]
    text = "".join(WRITERS[name](*each) for each in questions)
    quiz = read_content((f"<quiz>{text}</quiz>" if name == "a.xml" else text).encode(), name)
    read, used, left_out, _headings = quiz.tally
    assert read == len(questions) == used + len(left_out)
    assert used == len({each for each in questions if each[2] and each[1] != "Ici"})
    assignment = [0] * used
    pack = with_cards(new_pack("T", ["Une"]), [quiz.cards(assignment, 0)])
    assert len(pack.rule(1).cards) == used == len(quiz.repeats(pack, assignment))
