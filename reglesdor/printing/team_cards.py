"""The cards that a team raises to answer: one sheet a team, white but for a frame, to spare ink."""

import io
from string import ascii_uppercase

from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from reglesdor.content.limits import MAX_CHOICES
from reglesdor.i18n import _
from reglesdor.palette import MUTED, TEAM_COLOURS
from reglesdor.printing import art
from reglesdor.printing.lettering import CENTRE, Box, label, write

_AREA = Box(8 * mm, 8 * mm, 194 * mm, 274 * mm)
_COLUMNS, _ROWS = 2, 4


def team_cards_pdf() -> bytes:
    file = io.BytesIO()
    canvas = art.new_canvas(file, A4, _("Cartons de réponse"))
    for seat in range(len(TEAM_COLOURS)):
        _sheet(canvas, seat)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _sheet(canvas: Canvas, seat: int) -> None:
    advice = _("Cartons de réponse de l’équipe {number}. Recto seul. Découpez sur les pointillés.")
    head = _AREA._replace(y=_AREA.top + mm, height=7 * mm)
    write(canvas, advice.format(number=seat + 1), head, 9, MUTED, align=CENTRE)
    width, height = _AREA.width / _COLUMNS, _AREA.height / _ROWS
    for index, answer in enumerate([*ascii_uppercase[:MAX_CHOICES], _("VRAI"), _("FAUX")]):
        row, column = divmod(index, _COLUMNS)
        _card(
            canvas, seat, answer, Box(_AREA.x + column * width, _AREA.top - (row + 1) * height, width, height)
        )
    middle = _AREA.centre[0]
    art.line(canvas, (middle, _AREA.y), (middle, _AREA.top), MUTED, 0.4, dash=3)
    for row in range(1, _ROWS + 1):
        y = _AREA.y + row * height
        art.line(canvas, (_AREA.x, y), (_AREA.right, y), MUTED, 0.4, dash=3)


def _card(canvas: Canvas, seat: int, answer: str, box: Box) -> None:
    """The answer is dark for every team: yellow on white would not carry across a room."""
    art.outline(canvas, box.inset(3.5 * mm), TEAM_COLOURS[seat], 3.5 * mm, 4 * mm)
    x, y = box.centre
    if len(answer) == 1:
        art.vehicle(canvas, seat, box.x + 24 * mm, y - 9 * mm, 30 * mm)
        label(canvas, answer, x + 17 * mm, y, 195)
    else:
        art.vehicle(canvas, seat, x, box.y + 7.5 * mm, 30 * mm)
        label(canvas, answer, x, y + 10.5 * mm, min(86, 380 / len(answer)))
