"""The Aiken format: a question, its lettered choices, then "ANSWER: B", or a star before the right one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from reglesdor.content.checks import quoted
from reglesdor.content.formats.quiz import Quiz, Unusable, only_right
from reglesdor.content.tidying import matching_choices
from reglesdor.game import Card
from reglesdor.i18n import _
from reglesdor.text import tidy

ANSWER_LINE = re.compile(
    r"^[^\S\n]*(?:(?:CORRECT|BONNE) )?(?:ANSWER|R[ÉE]PONSE)(?: CORRECTE)?[^\S\n]*:(.*)",
    re.IGNORECASE | re.MULTILINE,
)
_EXPLANATION = re.compile(
    r"(?:(?:ANSWER|GENERAL)[ _]?)?"
    r"(?:EXPLANATION|EXPLICATION|FEEDBACK|COMMENT(?:AIRE)?|JUSTIFICATION|RATIONALE|R[ÉE]TROACTION)S? ?:(.*)",
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"^(?:Q(?:uestion)? ?)?\d{1,3} ?[.)] (?=\S)")
_CHOICE = re.compile(r"(?P<star>\* ?)?(?P<letter>[A-Za-z]) ?[.)] ?(?P<text>.*)")
_LETTERS = re.compile(r"\(?[A-Z](?:(?:[ ,;/&+.)]++(?:(?:ET|AND|OU|OR) )?)[A-Z])*[ .)]*")
_LETTER_AND_TEXT = re.compile(r"\(?([A-Za-z]) ?[.):(–-] ?(.*?)\)?")


@dataclass
class _Block:
    line: int
    question: list[str] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)
    starred: list[str] = field(default_factory=list)
    answer: str | None = None
    explanation: list[str] = field(default_factory=list)


def _blocks(text: str) -> Iterator[_Block]:
    block, after_gap = None, False
    for number, line in enumerate(map(tidy, text.split("\n")), 1):
        answer, choice = ANSWER_LINE.match(line), _CHOICE.fullmatch(line)
        if not line:
            pass
        elif block and block.choices and (explanation := _EXPLANATION.match(line)):
            block.explanation.append(explanation[1])
        elif block and block.answer is None and answer:
            block.answer = answer[1].strip()
        # Letters must run from A, so « M. Martin freine… » is a question and not a choice.
        elif block and block.answer is None and choice and _index(choice["letter"]) == len(block.choices):
            block.choices.append(choice["text"])
            if choice["star"]:
                block.starred.append(choice["text"])
        elif block and block.answer is None and not block.choices and not after_gap:
            block.question.append(line)
        else:
            yield from [block] if block else []
            block = _Block(number, [line], answer="" if answer else None)
        after_gap = not line
    yield from [block] if block else []


def _without_titles(blocks: list[_Block]) -> Iterator[_Block]:
    """Where the questions are numbered, what stands above a question's number is no part of it."""
    questions = [block for block in blocks if block.choices]
    numbered = len(questions) > 1 and all(any(map(_NUMBERING.match, each.question)) for each in questions)
    for block in blocks:
        starts = [index for index, line in enumerate(block.question) if _NUMBERING.match(line)]
        if numbered and len(starts) == 1 and starts[0] > 0:
            yield _Block(block.line, block.question[: starts[0]])
            yield replace(block, line=block.line + starts[0], question=block.question[starts[0] :])
        else:
            yield block


def _index(letter: str) -> int:
    return ord(letter.upper()) - ord("A")


def _right_choice(answer: str, choices: list[str]) -> str:
    """From a letter, from the choice's own words, or from both."""

    def lettered(letter: str) -> str:
        return choices[_index(letter)] if _index(letter) < len(choices) else letter

    if len(answer) == 1 and _LETTERS.fullmatch(answer.upper()):
        return lettered(answer)
    if len(spelt := matching_choices(answer, choices)) == 1 and len(answer.strip("(). ")) > 1:
        return choices[spelt[0]]
    if _LETTERS.fullmatch(answer.upper()):
        return lettered(only_right([(letter, 100) for letter in re.findall(r"\b[A-Z]\b", answer.upper())]))
    if both := _LETTER_AND_TEXT.fullmatch(answer) or re.fullmatch("([A-Za-z]) (.*)", answer):
        if _index(both[1]) in (spelt := matching_choices(both[2], choices)):
            return lettered(both[1])
        if spelt:
            raise Unusable(
                _("dans {answer}, la lettre et le texte désignent deux choix différents.").format(
                    answer=quoted(answer)
                )
            )
        if both.re is _LETTER_AND_TEXT:
            return lettered(both[1])
    return answer  # which the card's checks refuse, by name


def _card(block: _Block) -> Card:
    if not block.choices:
        raise Unusable(_("aucun choix A), B)… sous cette ligne."))
    named = [_right_choice(block.answer, block.choices)] if block.answer else []
    if not named and not block.starred:
        raise Unusable(_("il manque la ligne « ANSWER: » avec la lettre du bon choix."))
    right = only_right([(choice, 100) for choice in dict.fromkeys([*named, *block.starred])])
    return Card(
        "",
        _NUMBERING.sub("", " ".join(block.question)),
        right,
        tuple(block.choices),
        " ".join(block.explanation),
    )


def read_aiken(text: str, name: str) -> Quiz:
    blocks = list(_without_titles(list(_blocks(text))))
    quiz = Quiz(name, read=len(blocks))
    for block in blocks:
        place = _("ligne {n}").format(n=block.line)
        try:
            quiz.add(place, _card(block))
        except Unusable as reason:
            quiz.reject(place, " ".join(block.question), str(reason))
    wrapped = [block for block in blocks if len(block.question) > 1]
    if len(blocks) > 1 and wrapped == blocks[:1] and wrapped[0].choices:
        message = _("seule cette question tient sur plusieurs lignes : un titre s’y est-il glissé ?")
        quiz.note(_("ligne {n}").format(n=wrapped[0].line), " ".join(wrapped[0].question), message)
    quiz.spread_answers()
    return quiz
