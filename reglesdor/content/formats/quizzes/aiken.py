"""The Aiken format: a question, its lettered choices, then "ANSWER: B"."""

import re

from reglesdor.content.formats.quizzes.quiz import Quiz
from reglesdor.game import Card
from reglesdor.i18n import _
from reglesdor.text import tidy

ANSWER_LINE = re.compile(r"^[^\S\n]*(?:ANSWER|R[ÉE]PONSE)[^\S\n]*:(.*)", re.IGNORECASE | re.MULTILINE)
_CHOICE = re.compile(r"([A-Za-z]) ?[.)] ?(.*)")


def read_aiken(text: str, name: str) -> Quiz:
    quiz, start = Quiz(name), 0
    question: list[str] = []
    choices: list[str] = []

    def close(answer: str) -> None:
        place, asked = _("ligne {n}").format(n=start), " ".join(question)
        letters = [ord(letter) - ord("A") for letter in re.findall(r"\b[A-Z]\b", answer.upper())]
        if not choices:
            quiz.reject(place, asked, _("aucun choix A), B)… sous cette ligne."))
        elif not answer:
            quiz.reject(place, asked, _("il manque la ligne « ANSWER: » avec la lettre du bon choix."))
        elif len(letters) > 1:
            quiz.reject(place, asked, _("plusieurs bonnes réponses, alors qu’une carte n’en a qu’une."))
        else:
            right = choices[letters[0]] if letters and letters[0] < len(choices) else answer
            quiz.add(place, Card("", asked, right, tuple(choices)))
        question.clear()
        choices.clear()

    after_gap = False
    for number, line in enumerate(map(tidy, text.split("\n")), 1):
        choice = _CHOICE.fullmatch(line)
        # Letters must run from A, so « M. Martin freine… » is a question and not a choice.
        index = ord(choice[1].upper()) - ord("A") if choice and question else None
        if answer := ANSWER_LINE.match(line):
            start = start if question else number
            close(answer[1].strip())
        elif choice and index == len(choices):
            choices.append(choice[2])
        elif line:
            if choices or (question and after_gap):
                close("")
            start = start if question else number
            question.append(line)
        after_gap = not line
    if question:
        close("")
    return quiz
