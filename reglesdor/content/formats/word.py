"""A booklet in a Word file, which knows its headings, lists and footers. Import it only in a job."""

import io
from collections.abc import Iterator
from functools import cache

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.text.run import Run

from reglesdor.content import limits
from reglesdor.content.booklet import Line
from reglesdor.content.checks import ContentError
from reglesdor.content.tidying import without_bullet
from reglesdor.files.zips import Zip, damaged, reporting_damage
from reglesdor.i18n import _
from reglesdor.text import tidy

# `Document.paragraphs` would miss tables, text boxes and tracked insertions. A Fallback repeats a text box.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name()='Fallback'])]"
_RUNS = ".//w:r[count(ancestor::w:p)={depth}][not(ancestor::w:moveFrom or ancestor::w:del)]"
_LIST = "./w:pPr/w:numPr/w:numId/@w:val"
_OUTLINE = "./w:pPr/w:outlineLvl/@w:val"
_NO_LIST, _BODY_LEVEL = "0", "9"
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_STYLES = 20  # that build on one another: a damaged file may loop


def read_word(data: bytes, name: str) -> list[Line]:
    Zip(data, name).check(limits.UNPACKED)
    try:
        with reporting_damage(name):
            document = docx.Document(io.BytesIO(data))
            lines = [*_body(document), *_margins(document)]
    except (OpcError, KeyError, SyntaxError):  # a missing part, or broken XML
        raise damaged(name) from None
    if all(line.aside for line in lines):
        raise ContentError(name, _("Ce document ne contient aucun texte : les images ne sont pas lues."))
    if sum(len(line.text) for line in lines) > limits.BOOKLET:
        raise ContentError(name, _("Ce document est trop long : n’y laissez que les pages des règles."))
    return lines


def _body(document: Document) -> Iterator[Line]:
    @cache
    def styles(identifier: str | None) -> tuple[str, list[BaseOxmlElement]]:
        """A style's name, and its definitions from the nearest to the most general."""
        style = document.styles.get_by_id(identifier, WD_STYLE_TYPE.PARAGRAPH)
        name, chain = (style and style.name) or "Normal", list[BaseOxmlElement]()
        while style is not None and len(chain) < _MOST_STYLES:
            chain.append(style.element)
            style = getattr(style, "base_style", None)
        return name, chain

    for paragraph in document.element.body.xpath(_PARAGRAPHS):
        name, chain = styles(paragraph.style)
        level = _setting(_OUTLINE, [paragraph, *chain], _BODY_LEVEL)
        heading = 0 if level == _BODY_LEVEL else int(level) + 1
        listed = not heading and _setting(_LIST, [paragraph, *chain], _NO_LIST) != _NO_LIST
        depth = len(paragraph.xpath("ancestor-or-self::w:p"))
        runs = [Run(each, document) for each in paragraph.xpath(_RUNS.format(depth=depth))]
        runs = [run for run in runs if not (run.font.strike or run.font.hidden)]
        text = "".join(run.text.translate(_RAISED) if run.font.superscript else run.text for run in runs)
        style = f"{name}, bold" if all(run.bold for run in runs if run.text.strip()) else name
        for part in [text] if heading or listed else text.splitlines():
            if words := without_bullet(part):
                item = listed or words != tidy(part)
                yield Line(words, item, heading, style, aside=name.lower().startswith("toc "))


def _setting(path: str, elements: list[BaseOxmlElement], default: str) -> str:
    return next((str(value) for element in elements for value in element.xpath(path)), default)


def _margins(document: Document) -> list[Line]:
    parts = (part for section in document.sections for part in (section.header, section.footer))
    texts = (tidy(each.text) for part in parts if not part.is_linked_to_previous for each in part.paragraphs)
    return [Line(text, style="Footer", aside=True) for text in dict.fromkeys(texts) if text]
