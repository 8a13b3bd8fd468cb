"""What the editor says of a card that can be played, but that a room might struggle with."""

from reglesdor.game import Card
from reglesdor.i18n import _

GOOD_WORDS = 30  # a question with its choices
# The characters that one screen holds at 1280x720, in letters of 24 px or more, with four teams' answers.
_ROOM_TO_ASK = 400
_ROOM_TO_ASK_WITH_PICTURE = 340
_ROOM_TO_ANSWER = 300
_ROOM_TO_ANSWER_WITH_PICTURE = 220


def length_warnings(card: Card) -> list[str]:
    warnings = []
    asked = sum(map(len, (card.question, *card.choices)))
    if asked > (room := _ROOM_TO_ASK_WITH_PICTURE if card.picture else _ROOM_TO_ASK):
        message = _("Question et choix : {n} caractères, pour {most} lisibles de loin.")
        warnings.append(message.format(n=asked, most=room))
    answered = len(card.answer + card.explanation)
    if answered > (room := _ROOM_TO_ANSWER_WITH_PICTURE if card.picture else _ROOM_TO_ANSWER):
        message = _("Réponse et explication : {n} caractères, pour {most} lisibles de loin.")
        warnings.append(message.format(n=answered, most=room))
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
