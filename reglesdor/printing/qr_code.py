"""The QR code that leads from paper to the refresher."""

from reportlab.graphics.barcode.qr import QrCodeWidget
from reportlab.graphics.shapes import Drawing
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from reglesdor.i18n import _
from reglesdor.printing.lettering import CENTRE, Box, write

_TITLE, _ADDRESS = 5 * mm, 8 * mm


def refresher_code(canvas: Canvas, address: str, box: Box) -> None:
    """An invitation, the code, and the address in words. `box` must be white."""
    invitation = box._replace(y=box.top - _TITLE, height=_TITLE)
    write(canvas, _("Révisez en cinq minutes"), invitation, 11, bold=True, align=CENTRE)
    side = box.height - _TITLE - _ADDRESS  # with the blank border that a scanner needs
    code = QrCodeWidget(address, barLevel="M", barWidth=side, barHeight=side)
    Drawing(side, side, code).drawOn(canvas, box.centre[0] - side / 2, box.y + _ADDRESS)
    write(canvas, address, box._replace(height=_ADDRESS), 8, align=CENTRE)
