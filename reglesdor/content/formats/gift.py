"""Moodle's GIFT format, read and written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reglesdor.content.formats.moodle import category_name, explanation_of, plain_text
from reglesdor.content.formats.quiz import Quiz, Unusable, accepted, only_right, unsupported, within
from reglesdor.content.tidying import true_false
from reglesdor.game import Card, Pack
from reglesdor.i18n import _, formatting, language

# While a question is taken apart, each escaped character hides as one of Unicode's noncharacters.
_HIDDEN = {character: chr(0xFDD0 + index) for index, character in enumerate(":#={}~\\n")}
_RESTORE = str.maketrans({hidden: "\n" if c == "n" else c for c, hidden in _HIDDEN.items()})
_MARKUP = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_WEIGHT = re.compile(r"\s*%(-?\d+(?:[.,]\d+)?)%")
_TRUTHS = {"T": True, "TRUE": True, "VRAI": True, "F": False, "FALSE": False, "FAUX": False}
_LONGEST_BLOCK = 50_000
_BLANK = "_____"
_BACKSLASH = rf"[\\{_HIDDEN[chr(92)]}]"
_FORMULA = re.compile(rf"{_BACKSLASH}\(.{{1,300}}?{_BACKSLASH}\)|\$\$.{{1,300}}?\$\$")
_HIDE_IN_FORMULA = str.maketrans({character: _HIDDEN[character] for character in "{}="})
_AFTERWORD = re.compile(
    r"#{4,}|\A\s*#+|(?:\A|\n)[ \t]*(?:explication|explanation|feedback|commentaire) ?:", re.IGNORECASE
)
# An essay has no answer in GIFT, so the expected one opens its general feedback.
_EXPECTED = {"fr": "Réponse attendue : ", "en": "Expected answer: "}
_TYPED_WORDS, _TYPED_CHARACTERS = 3, 30  # the most that a learner can be asked to type word for word


class _Answer(NamedTuple):
    text: str
    mark: float
    feedback: str


def _blocks(text: str) -> Iterator[tuple[int, str, str]]:
    """Each question with its first line's number and its category."""
    category, start, depth = "", 0, 0
    lines: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        line = re.sub(r"\\([:#={}~\\n])", lambda found: _HIDDEN[found[1]], line.strip())
        if line.startswith("//"):
            continue
        line = _FORMULA.sub(lambda found: found[0].translate(_HIDE_IN_FORMULA), line[: _LONGEST_BLOCK + 1])
        heading = re.match(r"\$CATEGORY ?:(.*)", line, re.IGNORECASE)
        if lines and (heading or not line or (line.startswith("::") and depth > 0)):
            yield start, category, "\n".join(lines)
            lines, depth = [], 0
        if heading:
            category = category_name(heading[1].translate(_RESTORE))
        elif line:
            start = start if lines else number
            depth += line.count("}")
            lines.append(line)


def _text(raw: str, markup: str) -> tuple[str, list[str]]:
    if found := _MARKUP.match(raw):
        raw, markup = raw[found.end() :], found[1]
    return plain_text(raw.translate(_RESTORE), markup)


def _answers(body: str, markup: str) -> list[_Answer]:
    answers = []
    first, *rest = re.split("(?=[=~])", body)
    if first.strip() and rest:
        raise Unusable(_("chaque réponse doit commencer par = ou par ~."))
    for part in rest or ["=" + first]:
        if part.strip() == "~":  # as in « ~=right », where Moodle drops the empty choice
            continue
        mark, text = 100.0 if part[0] == "=" else 0.0, part[1:]
        if weight := _WEIGHT.match(text):
            mark, text = float(weight[1].replace(",", ".")), text[weight.end() :]
        text, _hash, feedback = text.partition("#")
        answers.append(_Answer(_text(text, markup)[0], mark, _text(feedback, markup)[0]))
    if not answers:
        raise Unusable(_("aucune bonne réponse n’est indiquée."))
    return answers


def _number(text: str) -> str:
    if ".." in text:
        low, _dots, high = text.partition("..")
        return _("de {low} à {high}").format(low=low.strip(), high=high.strip())
    value, _colon, tolerance = text.partition(":")
    return within(value.strip(), tolerance.strip())


def _truth(body: str) -> bool | None:
    return _TRUTHS.get(body.partition("#")[0].strip().upper())


def _essay(question: str, general: str, markup: str) -> Card:
    answer, _break, explanation = (_text(part, markup)[0] for part in general.partition(_HIDDEN["n"]))
    for label in _EXPECTED.values():
        if answer.startswith(label):
            return Card("", question, answer.removeprefix(label), (), explanation)
    raise unsupported("essay")


def _around(before: str, body: str, after: str) -> tuple[str, str]:
    """The question, and any feedback typed after the closing brace, which would give the answer away."""
    after, *afterword = _AFTERWORD.split(re.sub(r"(?:\A|\s)//.*", "", after), maxsplit=1)
    # Moodle's own samples leave stray punctuation after the brace, which marks no missing word.
    worded, truth = re.search(r"\w", after), _truth(body) is not None
    if truth and not re.search(r"\w", _MARKUP.sub("", before)):
        return before + after, "".join(afterword)
    finished = re.search(r"[.?!](?:</\w+>|\s)*\Z", before[-100:]) and after.lstrip(" \t").startswith("\n")
    if worded and (truth or finished):
        return before, " ".join([after, *afterword])
    gap = worded or (not truth and after.strip() in (".", "?", "!"))
    return before + _BLANK + after if gap else before, "".join(afterword)


def _several_blocks(after: str) -> Unusable:
    if (next_line := re.match(r"[ \t.?!]*\n(.)", after)) and not next_line[1].islower():
        return Unusable(_("plusieurs blocs de réponses. Séparez les questions par une ligne vide."))
    return unsupported("cloze")


def _card(question: str, body: str, afterword: str, markup: str) -> Card:
    body, _hashes, general = (part.strip() for part in body.partition("####"))
    general = f"{general} {afterword}"
    explanation = _text(general, markup)[0]
    if not body:
        return _essay(question, general, markup)
    if (truth := _truth(body)) is not None:
        # The feedback for a wrong answer comes first, then that for the right one.
        feedbacks = (_text(each, markup)[0] for each in reversed(body.split("#", 2)[1:]))
        explanation = explanation_of(explanation, *feedbacks)
        return Card("", question, formatting.truth(truth, language()), (), explanation)
    if "~" not in body and "=" in body and "->" in body:
        raise unsupported("matching")
    numeric = body.startswith("#")
    answers = _answers(body[1:].partition("~")[0] if numeric else body, markup)
    marks = [(_number(each.text) if numeric else each.text, each.mark) for each in answers]
    explanation = explanation_of(explanation, max(answers, key=lambda each: each.mark).feedback)
    if "~" in body and not numeric:
        return Card("", question, only_right(marks), tuple(each.text for each in answers), explanation)
    return Card("", question, accepted(marks), (), explanation)


def read_gift(text: str, name: str) -> Quiz:
    blocks = list(_blocks(text))
    quiz = Quiz(name, read=len(blocks))
    for number, category, block in blocks:
        place = _("ligne {n}").format(n=number)
        if len(block) > _LONGEST_BLOCK:
            quiz.reject(place, block.translate(_RESTORE), _("texte bien trop long pour une carte."))
            continue
        title = re.match("::(.*?)::", block, re.DOTALL)
        before, opening, rest = block[title.end() if title else 0 :].partition("{")
        body, closing, after = rest.partition("}")
        markup = found[1] if (found := _MARKUP.match(before)) else "moodle"
        asked, afterword = _around(before, body, after)
        question, media = _text(re.sub(r"\{[^{}]*\}", _BLANK, asked), markup)
        question = question or (_text(title[1], markup)[0] if title else "")
        try:
            if not opening:
                raise unsupported("description")
            if not closing:
                raise Unusable(_("il manque l’accolade fermante, ou une ligne vide coupe la question."))
            if "{" in rest:
                raise _several_blocks(after)
            quiz.add(place, _card(question, body, afterword, markup), category, bool(media))
        except Unusable as reason:
            quiz.reject(place, question, str(reason))
    quiz.spread_answers()
    return quiz


def _escaped(text: str) -> str:
    return re.sub(r"([:#={}~\\])", r"\\\1", text)


def _written_answer(text: str) -> str:
    # A leading % would read as a weight, and a leading [ as a kind of markup.
    return ("[plain]" if text.startswith(("%", "[")) else "") + _escaped(text)


def _can_be_typed(answer: str) -> bool:
    # Neither has an escape: -> makes a matching question, and * matches anything.
    special = "->" in answer or "*" in answer
    return len(answer) <= _TYPED_CHARACTERS and len(answer.split()) <= _TYPED_WORDS and not special


def _written(card: Card, pack: Pack) -> str:
    feedback = [card.explanation] if card.explanation else []
    if card.choices == true_false(pack.language):
        lines = ["TRUE" if card.answer == card.choices[0] else "FALSE"]
    elif card.choices:
        lines = [("=" if choice == card.answer else "~") + _written_answer(choice) for choice in card.choices]
    elif _can_be_typed(card.answer):
        lines = ["=" + _written_answer(card.answer)]
    else:
        label = _EXPECTED.get(pack.language, _EXPECTED["en"])
        lines, feedback = [], [label + card.answer, *feedback]
    if feedback:
        lines.append("####" + r"\n".join(map(_written_answer, feedback)))
    body = "".join(f"\t{line}\n" for line in lines)
    return f"::{_escaped(card.id)}::[plain]{_escaped(card.question)}{{\n{body}}}\n"


def write_gift(pack: Pack) -> bytes:
    """One category per rule. GIFT has no room for pictures or for the rules' explanations."""
    blocks = [f"// {pack.title}\n"]
    for rule in pack.rules:
        path = "/".join(part.replace("/", "//") for part in (pack.title, rule.title))
        blocks.append(f"$CATEGORY: $course$/top/{path}\n")
        blocks += [_written(card, pack) for card in rule.cards]
    return "\n".join(blocks).encode()
