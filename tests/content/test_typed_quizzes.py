"""Quizzes as people type them in Word, then save as text."""

import pytest

from reglesdor import UserError
from tests.content.content_support import read_content

STARRED = "1. Où marcher ?\na) Au milieu\n*b) Sur la bande\n\n2. Quand alerter ?\n*a) Aussitôt\nb) Demain\n"


def cards(quiz):
    return [(each.card.question, each.card.answer) for each in quiz.questions]


def test_a_star_marks_the_answer_and_a_title_is_listed_as_left_out():
    quiz = read_content(f"Quiz d’accueil\nEntourez la réponse.\n{STARRED}".encode(), "a.txt")
    assert cards(quiz) == [("Où marcher ?", "Sur la bande"), ("Quand alerter ?", "Aussitôt")]
    (title,) = quiz.rejected
    assert "Quiz d’accueil Entourez la réponse." in str(title)


def test_a_star_that_contradicts_the_answer_line_makes_no_card():
    quiz = read_content(f"{STARRED}Réponse : b".encode(), "a.txt")
    assert len(quiz.questions) == 1 and "plusieurs bonnes réponses" in str(quiz.rejected[0])


def test_unmarked_answers_are_told_the_form_that_is_read():
    quiz = read_content(STARRED.replace("*", "").encode(), "a.txt")
    assert ["ANSWER:" in str(each) for each in quiz.rejected] == [True, True]


def test_a_title_over_unnumbered_questions_is_flagged():
    quiz = read_content(b"Quiz\nOu ?\n*a) Ici\nb) La\nQuand ?\na) Tard\n*b) Tot", "a.txt")
    assert "un titre" in str(quiz.notes[0])


def test_a_pdf_is_sent_to_the_booklet_box():
    with pytest.raises(UserError, match="Coller un livret entier"):
        read_content(b"%PDF-1.7\n\xff\0", "livret.pdf")
