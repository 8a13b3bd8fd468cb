"""What the editor says of a card that can be played, but that a room might struggle with."""

from reglesdor.game import Card
from reglesdor.i18n import _

GOOD_WORDS = 30  # a question with its choices
# The characters that one screen holds at 1280x720, in letters of 24 px or more.
_ROOM = 280
_ROOM_BESIDE_A_PICTURE = 130


def length_warnings(card: Card) -> list[str]:
    warnings = []
    asked = sum(map(len, (card.question, *card.choices)))
    if asked > (room := _ROOM_BESIDE_A_PICTURE if card.picture else _ROOM):
        message = _("Question et choix : {n} caractères, pour {most} lisibles de loin.")
        warnings.append(message.format(n=asked, most=room))
    if (answered := len(card.answer + card.explanation)) > _ROOM:
        message = _("Réponse et explication : {n} caractères, pour {most} lisibles de loin.")
        warnings.append(message.format(n=answered, most=_ROOM))
    return warnings


def order_notice(card: Card) -> str:
    if len(card.choices) < 2:
        return ""
    if card.reorderable:
        return _(
            "Les choix seront mélangés à chaque partie. Cochez si l’un d’eux renvoie aux autres, "
            "comme « Tout cela » ou « Les 2 premiers »."
        )
    if card.fixed_order:
        return _("Les choix resteront dans cet ordre.")
    return _("Les choix resteront dans cet ordre : le jeu a vu qu’il compte.")
