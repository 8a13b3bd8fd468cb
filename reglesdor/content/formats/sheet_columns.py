"""The columns of a pack's spreadsheet, and how a row names its right answer."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, repeat

from reglesdor.content.checks import quoted
from reglesdor.content.tidying import abridged_truth, matching_choices
from reglesdor.errors import UserError
from reglesdor.files.headings import Kind
from reglesdor.i18n import _
from reglesdor.text import fold

LETTERS = "ABCDEFGHIJ"  # more than a card may have, so that a seventh choice is refused rather than ignored
LONE_LETTER = "[A-F]"  # as an answer with no choices, more often a slip than an open answer
WRONG_CHOICES = tuple(f"wrong{n}" for n in range(1, 7))  # beside a right answer that is written in full
_WRONG_WORDS = (
    "Mauvaise réponse",
    "Mauvais choix",
    "Réponse fausse",
    "Distracteur",
    "Wrong answer",
    "Incorrect answer",
    "Distractor",
)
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
        "N° question",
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
        "Intitulé de la règle",
        "Rule name",
    ),
    "category": ("Catégorie", "Category", "Thème", "Theme", "Topic"),
    "question": (
        "Question*",
        "Question*",
        "Questions",
        "Énoncé",
        "Intitulé de la question",
        "Question text",
        "Texte de la question",
        "Libellé de la question",
    ),
    **{letter: _choice_headings(index) for index, letter in enumerate(LETTERS)},
    "answer": (
        *("Bonne réponse*", "Right answer*", "Correct answer*", "Bonnes réponses*"),
        *(
            "Réponse correcte*",
            "Réponse attendue*",
            "Expected answer*",
            "Solution",
            "Corrigé",
            "Correct",
            "Correct option",
            "Correct choice",
            "Bon choix",
        ),
    ),
    # What these four hold depends on the other columns.
    "bare_wording": ("Intitulé",),
    "bare_answer": ("Réponse", "Answer"),
    "choice": tuple(
        f"{word}{end}"
        for word in _CHOICE_WORDS
        for end in ("", " 0", "0")
        if end or word not in ("Réponse", "Answer")
    ),
    "wrong": tuple(f"{word} {mark}" for word in _WRONG_WORDS for mark in ("", *"123456ABCDEF")),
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
    "key_points": ("Points clés*", "Key points*", "Points clefs*"),
    "rule_picture": ("Pictogramme*", "Pictogram*", "Image de la règle*", "Rule picture*"),
    "fixed_order": ("Ordre fixe*", "Fixed order*", "Garder l’ordre*", "Keep order*"),
    "to_review": ("À relire", "To review"),
    "talking_points": ("Points de discussion*", "Talking points*"),
    "colour": ("Couleur*", "Colour*", "Color*"),
    "picture": ("Image*", "Picture*", "Photo*"),
    "id": ("Identifiant*", "Id", "Card id", "Identifier"),
    "kind": ("Type", "Type", "Type de question", "Question type"),  # follows from the choices
    "time": ("Temps*", "Time limit*", "Limite de temps*"),  # Kahoot's
}


def _labels() -> dict[str, str]:
    return {
        "question": _("Question"),
        "answer": _("Bonne réponse"),
        **{letter: _("Choix {letter}").format(letter=letter) for letter in LETTERS},
        **{key: _("Mauvais choix {n}").format(n=n) for n, key in enumerate(WRONG_CHOICES, 1)},
        "card_explanation": _("Explication de la réponse"),
        "rule": _("Règle"),
        "number": _("N° de règle"),
        "title": _("Titre de la règle"),
        "category": _("Thème"),
        "rule_explanation": _("Explication de la règle"),
        "key_points": _("Points clés"),
        "rule_picture": _("Pictogramme"),
        "fixed_order": _("Ordre fixe des choix"),
        "to_review": _("À relire"),
        "talking_points": _("Points de discussion"),
        "colour": _("Couleur"),
        "picture": _("Image"),
        "id": _("Identifiant de la carte"),
        "counter": _("Numéro de ligne"),
        "kind": _("Type de question"),
        "time": _("Temps de réponse"),
    }


def _plausible(key: str, cells: Sequence[str]) -> bool:
    return key != "question" or not all(re.fullmatch(r"Q?[\d .,]+", cell) for cell in cells)


def _settle(keys: dict[int, str]) -> dict[int, str]:
    def where(*wanted: str) -> list[int]:
        return [index for index, key in sorted(keys.items()) if key in wanted]

    keys = keys | dict.fromkeys(where("bare_wording"), "" if where("question") else "question")
    if where("kind") and where("answer") and where("choice") and not where("question"):  # Wooclap
        keys |= dict.fromkeys(where("title"), "question")
    bare = where("bare_answer")
    keys |= dict.fromkeys(bare, "choice" if len(bare) > 1 and where("answer") else "answer")
    if where("choice"):
        keys |= zip(where("choice", *LETTERS), chain(LETTERS, repeat(LETTERS[-1])), strict=False)
    keys |= zip(where("wrong"), chain(WRONG_CHOICES, repeat(WRONG_CHOICES[-1])), strict=False)
    # A bare « Explication » is the rule's before the question, and the card's after it.
    for index in where("explanation"):
        meanings = ["card_explanation", "rule_explanation"]
        if any(index < question for question in where("question")):
            meanings.reverse()
        keys[index] = next((key for key in meanings if not where(key)), meanings[0])
    return keys


def _propose(keys: Collection[str], unknown: Mapping[int, Sequence[str]]) -> dict[int, str]:
    """In a sheet with no choices, any unknown column may be one."""
    free = [letter for letter in LETTERS if letter not in keys]
    has_choices = len(LETTERS) - len(free) > 1 or any(key in WRONG_CHOICES for key in keys)
    if has_choices or "question" not in keys or "answer" not in keys:
        return {}
    return dict(zip(unknown, free, strict=False))


CARDS = Kind("cards", HEADINGS, _labels, (), _plausible, _settle, [("question",), ("answer",)], _propose)

# The rows of the sheet that describes the pack as a whole.
ABOUT: dict[str, tuple[str, ...]] = {
    "title": ("Titre du contenu", "Pack title"),
    "organisation": ("Organisation", "Organisation"),
    "language": ("Langue", "Language"),
    "example": ("Exemple", "Example"),
    "logo": ("Logo", "Logo"),
    "id": ("Identifiant", "Id"),
    "format": ("Format", "Format"),
    "edition": ("Édition d’origine", "Source edition"),
}
HELP_SHEET = ("Aide", "Help")
FORMAT = 1

_MARK = re.compile(rf"(?:({'|'.join(map(fold, _CHOICE_WORDS))}) ?)?([a-j]|[0-9])")
_MARK_AND_TEXT = re.compile(r"([A-Ja-j]) ?[).:–-] (.+)")


def needs_quotes(answer: str) -> bool:
    """An open answer that a cell would otherwise give as a choice's letter, or as true or false."""
    return bool(re.fullmatch(LONE_LETTER, answer)) or abridged_truth(answer) is not None


def right_choice(answer: str, choices: Sequence[str], first: int | None = None) -> str:
    """The text of the choice that `answer` names by its letter or its text; `answer` itself if none.

    `choices` has one item per column, blank or not. A bare digit is a position only if the
    `first` position is known.
    """
    by_text = matching_choices(answer, choices)
    if not by_text and (both := _MARK_AND_TEXT.fullmatch(answer)):
        index = LETTERS.index(both[1].upper())
        return choices[index] if index in matching_choices(both[2], choices) else answer
    mark = _MARK.fullmatch(fold(answer))
    if not mark or (mark[2].isdigit() and first is None and not mark[1]):
        return answer
    index = (
        int(mark[2]) - (1 if first is None else first)
        if mark[2].isdigit()
        else LETTERS.index(mark[2].upper())
    )
    if not 0 <= index < len(choices) or not choices[index]:
        return answer
    if by_text and index not in by_text:
        message = _("{answer} désigne deux choix. Écrivez « Choix {one} » ou « Choix {other} ».")
        raise UserError(message.format(answer=quoted(answer), one=LETTERS[index], other=LETTERS[by_text[0]]))
    return choices[index]
