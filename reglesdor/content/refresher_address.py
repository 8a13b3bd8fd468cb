"""The web address where head office has put a pack's refresher."""

from urllib.parse import urlsplit

from reglesdor.content.checks import quoted
from reglesdor.errors import UserError
from reglesdor.i18n import _

LONGEST = 250  # beyond, the printed code's squares are under half a millimetre


def checked_address(typed: str) -> str:
    """Without the spaces around it. Blank means that there is none."""
    address = typed.strip()
    if address and not _is_web_address(address):
        message = _(
            "{address} n’est pas une adresse web. Collez-la en entier, sans espace : "
            "elle commence par https:// ou http://."
        )
        raise UserError(message.format(address=quoted(address)))
    if len(address.encode()) > LONGEST:
        message = _("Cette adresse est trop longue pour un code QR lisible : {most} caractères au plus.")
        raise UserError(message.format(most=LONGEST))
    return address


def _is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    return (
        parts.scheme in ("http", "https") and bool(parts.hostname) and text.isprintable() and " " not in text
    )
