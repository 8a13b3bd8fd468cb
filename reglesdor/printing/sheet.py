"""The A4 sheets that flow over as many pages as they need: their heading, footer and tables."""

import io
from collections.abc import Sequence
from typing import Any

from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate, Paragraph, Table

from reglesdor.game import Pack
from reglesdor.i18n import _, labels
from reglesdor.palette import GOLD, INK, MUTED
from reglesdor.printing import art
from reglesdor.printing.lettering import RIGHT, Box, font, paragraph, write

BODY = Box(15 * mm, 18 * mm, 180 * mm, 245 * mm)
RULING = art.tint(MUTED, 0.45)
SHADE = art.tint(MUTED, 0.1)
Style = tuple[Any, ...]


def sheet_pdf(pack: Pack, title: str, subtitle: str, story: list[Flowable]) -> bytes:
    def decorate(canvas: Canvas, document: BaseDocTemplate) -> None:
        words = Box(BODY.x, 275 * mm, BODY.width - 40 * mm, 11 * mm)
        write(canvas, title, words, 21, bold=True)
        write(canvas, subtitle, words._replace(y=269 * mm, height=6 * mm), 10, MUTED)
        if pack.logo:
            art.picture(canvas, pack.logo, Box(BODY.right - 34 * mm, 269.5 * mm, 34 * mm, 16 * mm))
        else:
            art.bus(canvas, BODY.right - 18 * mm, 267.7 * mm, 30 * mm, GOLD)
        art.line(canvas, (BODY.x, 267 * mm), (BODY.right, 267 * mm), INK, 1.5)
        foot = Box(BODY.x, 8 * mm, BODY.width, 8 * mm)
        write(canvas, art.notice(pack), foot._replace(width=foot.width - 15 * mm), 7, MUTED)
        write(canvas, str(document.page), foot, 8, bold=True, align=RIGHT)

    file = io.BytesIO()
    page = PageTemplate(frames=[Frame(*BODY, 0, 0, 0, 0)], onPage=decorate)
    about = {"title": title, "author": labels.game_title(), "subject": subtitle}
    BaseDocTemplate(file, pagesize=A4, pageTemplates=[page], initialFontName=font(), **about).build(story)
    return file.getvalue()


def heading(text: str) -> Paragraph:
    return paragraph(text, 12, bold=True, spaceBefore=4 * mm, spaceAfter=1.5 * mm, keepWithNext=True)


def table(rows: Sequence[Sequence[Any]], widths: Sequence[float], *style: Style, **options: Any) -> Table:
    """`widths` share the page between the columns."""
    columns = [BODY.width * width / sum(widths) for width in widths]
    everywhere = [("VALIGN", (0, 0), (-1, -1), "MIDDLE"), ("FONTNAME", (0, 0), (-1, -1), font())]
    return Table(rows, columns, style=[*everywhere, *style], **options)


def grid() -> Style:
    return "GRID", (0, 0), (-1, -1), 0.5, RULING


def shade(row: int, colour: str = SHADE, last_column: int = -1) -> Style:
    return "BACKGROUND", (0, row), (last_column, row), colour


def game_fields(date: str = "", site: str = "", trainer: str = "") -> Table:
    """Filled in, or left blank for a pen."""
    fields = ((_("Date"), date), (_("Site"), site), (_("Animateur"), trainer))
    cells = [[paragraph(name, 8, MUTED), paragraph(value, 10, bold=True)] for name, value in fields]
    return table([cells], (3, 4, 4), grid(), ("VALIGN", (0, 0), (-1, -1), "TOP"), minRowHeights=[12 * mm])
