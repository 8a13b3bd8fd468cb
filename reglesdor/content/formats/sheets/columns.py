"""The columns of a pack's spreadsheet, and how a row names its right answer."""

import re
from collections.abc import Sequence

from reglesdor.content.problems import quoted
from reglesdor.content.tidying import matching_choices
from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.text import fold

LETTERS = "ABCDEFGHIJ"  # more than a card may have, so that a seventh choice is refused rather than ignored
LONE_LETTER = "[A-F]"  # as an answer with no choices, more often a slip than an open answer
_CHOICE_WORDS = ("Choix", "Choice", "Réponse", "Answer", "Proposition", "Option")


def _choice_headings(index: int) -> tuple[str, ...]:
    marks = (LETTERS[index], index + 1, f"n°{index + 1}")
    spaced = [f"{word} {mark}*" for mark in marks for word in _CHOICE_WORDS]
    return (*spaced, *(f"{word}{mark}" for mark in marks for word in _CHOICE_WORDS), LETTERS[index])


# The first two headings of each column are the ones written, in French and in English.
HEADINGS: dict[str, tuple[str, ...]] = {
    "rule": ("Règle", "Rule", "Règles", "Règle d’or", "Golden rule"),
    "number": (
        *(
            "N° de règle*",
            "Rule number*",
            "N° règle*",
            "N° de la règle*",
            "No règle",
            "No de règle",
            "Rule no",
        ),
        *("Numéro de règle*", "Numéro de la règle*", "Numéro règle*", "Règle n°", "Règle no"),
    ),
    "counter": (
        "N°",
        "Number",
        "No",
        "Num",
        "Numéro",
        "Question n°",
        "N° de question",
        "Question number",
        "Carte",
        "Card",
    ),
    "title": (
        "Titre de la règle*",
        "Rule title*",
        "Titre",
        "Title",
        "Titre règle",
        "Nom de la règle",
        "Rule name",
    ),
    "category": ("Catégorie", "Category", "Thème", "Theme", "Topic"),
    "question": ("Question*", "Question*", "Questions", "Énoncé", "Intitulé de la question"),
    **{letter: _choice_headings(index) for index, letter in enumerate(LETTERS)},
    "answer": (
        *("Bonne réponse*", "Right answer*", "Correct answer*", "Bonnes réponses*", "Réponse", "Answer"),
        *("Réponse correcte*", "Réponse attendue*", "Expected answer*", "Solution", "Correct"),
    ),
    "card_explanation": (
        *(
            "Explication de la réponse*",
            "Answer explanation*",
            "Explication de la carte*",
            "Card explanation*",
        ),
        *("Feedback", "Justification"),
    ),
    "rule_explanation": (
        "Explication de la règle*",
        "Rule explanation*",
        "Livret*",
        "Texte du livret*",
        "Booklet*",
    ),
    "explanation": ("Explication", "Explanation", "Explications"),
    "talking_points": ("Points de discussion*", "Talking points*"),
    "colour": ("Couleur*", "Colour*", "Color*"),
    "picture": ("Image*", "Picture*", "Photo*"),
    "id": ("Identifiant*", "Id", "Card id", "Identifier"),
    "kind": ("Type", "Type", "Type de question", "Question type"),  # follows from the choices
    "time": ("Temps*", "Time limit*", "Limite de temps*"),  # Kahoot's
}
# The rows of the sheet that describes the pack as a whole.
ABOUT: dict[str, tuple[str, ...]] = {
    "title": ("Titre du contenu", "Pack title"),
    "organisation": ("Organisation", "Organisation"),
    "language": ("Langue", "Language"),
    "example": ("Exemple", "Example"),
    "logo": ("Logo", "Logo"),
    "id": ("Identifiant", "Id"),
    "format": ("Format", "Format"),
}
HELP_SHEET = ("Aide", "Help")
FORMAT = 1

_MARK = re.compile(rf"(?:({'|'.join(map(fold, _CHOICE_WORDS))}) ?)?([a-j]|[1-9])")
_MARK_AND_TEXT = re.compile(r"([A-Ja-j]) ?[).:–-] (.+)")


def right_choice(answer: str, choices: Sequence[str], numbered: bool = False) -> str:
    """The text of the choice that `answer` names by its letter or its text; `answer` itself if none.

    `choices` has one item per column, blank or not. A bare digit is a position only if `numbered`.
    """
    by_text = matching_choices(answer, choices)
    if not by_text and (both := _MARK_AND_TEXT.fullmatch(answer)):
        index = LETTERS.index(both[1].upper())
        return choices[index] if index in matching_choices(both[2], choices) else answer
    mark = _MARK.fullmatch(fold(answer))
    if not mark or (mark[2].isdigit() and not numbered and not mark[1]):
        return answer
    index = int(mark[2]) - 1 if mark[2].isdigit() else LETTERS.index(mark[2].upper())
    if index >= len(choices) or not choices[index]:
        return answer
    if by_text and index not in by_text:
        message = _("{answer} désigne deux choix. Écrivez « Choix {one} » ou « Choix {other} ».")
        raise UserError(message.format(answer=quoted(answer), one=LETTERS[index], other=LETTERS[by_text[0]]))
    return choices[index]
