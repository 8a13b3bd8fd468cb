"""Moodle's XML export."""

import base64
import re
from dataclasses import replace
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from reglesdor.content import limits
from reglesdor.content.formats.quizzes.moodle import category_name, explanation_of, plain_text
from reglesdor.content.formats.quizzes.quiz import Quiz, Unusable, accepted, only_right, unsupported, within
from reglesdor.content.pictures import read_picture
from reglesdor.content.problems import ContentError
from reglesdor.content.tidying import truth
from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.game import Card, Picture
from reglesdor.i18n import _, formatting, language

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
