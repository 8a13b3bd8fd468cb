"""Moodle's XML export, and what Moodle's formats share: HTML text and category paths."""

import base64
import html
import re
from dataclasses import replace
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from reglesdor.content import limits
from reglesdor.content.checks import ContentError
from reglesdor.content.formats.quiz import Quiz, Unusable, accepted, only_right, unsupported, within
from reglesdor.content.pictures import read_picture
from reglesdor.content.tidying import truth
from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.game import Card, Picture
from reglesdor.i18n import _, formatting, language
from reglesdor.text import fold, tidy

_BREAKS = {"p", "br", "div", "li", "tr", "td", "th", "ul", "ol", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_MEDIA = {"img", "audio", "video", "iframe", "object", "embed"}
_TAG = re.compile(
    rf"</?(?:{'|'.join(_BREAKS | _MEDIA)}|b|i|u|a|em|strong|span|font|su[bp]|script)\b[^<>]*>|&#?\w+;", re.I
)
_DIGITS = {
    "/sup": str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"),
    "/sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_VERDICT = re.compile(
    r"^(?:exact|(?:in)?correct|bravo|dommage|(?:bonne|mauvaise) réponse|well done|wrong) ?[:,.!]+ ?",
    re.IGNORECASE,
)
_PRAISE = re.compile(
    r"bonne|mauvaise|reponse|votre|(?:in)?correcte?|(?:in)?exacte?|bravo|tres|bien|joue|tout|fait|vous|avez|raison"
    r"|essayez|encore|your|answer|that|right|wrong|well|done|good|very|great|again|this|.{1,3}"
)
# A comment, a script, or a tag with its name and attributes. Unlike html.parser, this takes linear time over
# a run of tags or comments that never close.
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)"
    r"""|<(/?[a-z][\w:]*+)((?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)>""",
    re.IGNORECASE | re.DOTALL,
)
_SOURCE = re.compile(r"""\bsrc\s*=\s*["']?([^"']*)""", re.IGNORECASE)
_CONTAINER = re.compile(r"\$\w+\$|top|(?:default for|défaut pour|par défaut pour) .*", re.IGNORECASE)


def plain_text(text: str, markup: str) -> tuple[str, list[str]]:
    """The text without its markup, and the address of each picture or other medium that it shows."""
    if markup.startswith("plain") or (markup != "html" and not _TAG.search(text)):
        if markup == "markdown":
            text = re.sub(r"(\*\*|__|\*|`)(?=[^\s_*])(.{1,300}?)(?<=\S)\1", r"\2", text)
        return tidy(text), []
    text = re.sub(r"&#\d{9,}", "", text)  # int() refuses very long numbers
    parts, media, end = [], [], 0
    for found in _MARKUP.finditer(text):
        tag = (found[2] or "").lower()
        parts.append(html.unescape(text[end : found.start()]).translate(_DIGITS.get(tag, {})))
        parts.append(" " if tag.lstrip("/") in _BREAKS else "")
        if tag in _MEDIA:
            media.append(html.unescape(source[1]) if (source := _SOURCE.search(found[3])) else "")
        end = found.end()
    return tidy("".join(parts) + html.unescape(text[end:])), media


def explanation_of(general: str, *feedbacks: str) -> str:
    """An answer's feedback serves if it is more than praise, less its verdict: every team sees it."""
    for feedback in () if general else feedbacks:
        text = _VERDICT.sub("", feedback)
        if sum(not _PRAISE.fullmatch(word) for word in fold(text[:500]).split()) >= 2:
            return text if text == feedback else text[0].upper() + text[1:]
    return general


def category_name(path: str) -> str:
    """The last part of a path, unless it is only where Moodle puts questions by default."""
    parts = [tidy(part.replace("\0", "/")) for part in path.replace("//", "\0").split("/")]
    last = next(filter(None, reversed(parts)), "")
    return "" if _CONTAINER.fullmatch(last) else last


_MAX_TAGS = 500_000


def _text(element: Element | None, markup: str = "html") -> tuple[str, list[str]]:
    if element is None or (text := element.find("text")) is None:
        return "", []
    return plain_text(" ".join(text.itertext()), element.get("format", markup))


def _mark(answer: Element) -> float:
    try:
        return float(answer.get("fraction", "0").replace(",", "."))
    except ValueError:
        return 0.0


def _with_unit(value: str, question: Element) -> str:
    """A numeric answer is written in the unit whose multiplier is 1."""
    units = [unit for unit in question.iterfind("units/unit") if unit.findtext("unit_name", "").strip()]
    if not units or value in ("", "*"):
        return value
    for unit in units:
        if re.fullmatch(r"1(?:[.,]0*)?", unit.findtext("multiplier", "1").strip()):
            name = unit.findtext("unit_name", "").strip()
            return (
                f"{name} {value}" if question.findtext("unitsleft", "").strip() == "1" else f"{value} {name}"
            )
    raise Unusable(_("l’unité de la réponse n’est pas indiquée : aucune n’a le multiplicateur 1."))


def _card(element: Element, question: str) -> Card:
    kind, answers = element.get("type", ""), element.findall("answer")
    if kind not in ("multichoice", "truefalse", "shortanswer", "numerical"):
        raise unsupported(kind)
    marks = [(_text(answer, "moodle")[0], _mark(answer)) for answer in answers]
    choices: tuple[str, ...] = ()
    if kind == "multichoice":
        if any(_text(answer)[1] for answer in answers):
            raise Unusable(_("ses choix contiennent des images."))
        right, choices = only_right(marks), tuple(text for text, _percent in marks)
    elif kind == "truefalse":
        right = only_right(marks)
        if (value := truth(right)) is not None:
            right = formatting.truth(value, language())
    else:
        tolerances = (answer.findtext("tolerance", "").strip() for answer in answers)
        right = accepted(
            [
                (within(_with_unit(text, element), each), mark)
                for (text, mark), each in zip(marks, tolerances, strict=True)
            ]
        )
    explaining = sorted(answers, key=_mark, reverse=True)[: 2 if kind == "truefalse" else 1]
    feedbacks = (_text(answer.find("feedback"))[0] for answer in explaining)
    return Card(
        "", question, right, choices, explanation_of(_text(element.find("generalfeedback"))[0], *feedbacks)
    )


def _picture(element: Element, address: str) -> Picture | None:
    name = unquote(address.partition("?")[0]).rpartition("/")[2]
    if address.startswith("data:"):
        encoded = address.partition(",")[2]
    else:
        files = element.iterfind("questiontext/file")
        encoded = next((file.text or "" for file in files if file.get("name") == name), "")
    try:
        return read_picture(base64.b64decode(encoded), name)
    except (ValueError, UserError):
        return None  # the caller says that it is missing


def _parse(text: str, name: str) -> Element:
    if text.count("<") > _MAX_TAGS:
        raise ContentError(
            name, _("Ce fichier XML dépasse la limite de {most} balises.").format(most=_MAX_TAGS)
        )
    try:
        root: Element = ElementTree.fromstring(text.lstrip())
    except DefusedXmlException:
        raise ContentError(name, _("Ce fichier XML déclare des entités, ce qui est refusé.")) from None
    except ParseError as error:
        place = _("ligne {row}, colonne {column}").format(row=error.position[0], column=error.position[1] + 1)
        raise ContentError(name, [Problem(place, _("XML mal formé."))]) from None
    if root.tag != "quiz":
        raise ContentError(name, _("Ce fichier XML n’est pas un export de questions Moodle."))
    return root


def read_moodle_xml(text: str, name: str) -> Quiz:
    root, category, number, pictures = _parse(text, name), "", 0, 0
    quiz = Quiz(name, read=sum(each.get("type") != "category" for each in root.iter("question")))
    for element in root.iter("question"):
        if element.get("type") == "category":
            category = category_name(element.findtext("category/text", ""))
            continue
        number += 1
        place = _("question {n}").format(n=number)
        question, media = _text(element.find("questiontext"))
        try:
            card = _card(element, question)
        except Unusable as reason:
            quiz.reject(place, question or element.findtext("name/text", ""), str(reason))
            continue
        if media and pictures < limits.QUIZ_PICTURES:
            card, pictures = replace(card, picture=_picture(element, media[0])), pictures + 1
        fixed = element.findtext("shuffleanswers", "").strip().lower() in ("0", "false")
        card = replace(card, fixed_order=fixed and card.reorderable)
        quiz.add(place, card, category, len(media) > bool(card.picture))
    quiz.spread_answers()
    return quiz
