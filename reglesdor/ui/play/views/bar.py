"""Commands as buttons. Each names its command, so that none is ever relabelled."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from reglesdor.i18n import _
from reglesdor.ui.markup import NOTHING, join
from reglesdor.ui.play.commands import Command, Offer, Place

_CLASSES = {
    Place.TOOLS: "rd-small",
    Place.OTHERS: "rd-other",
    Place.DIE: "rd-small rd-face",
    Place.MAIN: "rd-last",
}


@lru_cache(maxsize=256)
def sends(command: Command) -> Markup:
    """The attributes of a button that sends `command`."""
    value = "" if command.value is None else command.value
    seat = NOTHING if command.seat is None else Markup(' data-seat="{}"').format(command.seat)
    return Markup('data-verb="{}" data-value="{}"{}').format(command.verb, value, seat)


@lru_cache(maxsize=128)
def _button(offer: Offer) -> Markup:
    return Markup('<button class="rd-button {} {}" {} {}>{}</button>').format(
        _CLASSES[offer.place],
        offer.classes,
        sends(offer.command),
        "" if offer.enabled else "disabled",
        offer.label,
    )


def bar(offers: Sequence[Offer]) -> Markup:
    tools, others, faces, main = (
        join(_button(each) for each in offers if each.place == at) for at in _CLASSES
    )
    if faces:
        faces = Markup('<div class="rd-row rd-dice"><span class="rd-muted">{}</span>{}</div>').format(
            _("Vrai dé :"), faces
        )
    return (
        Markup('<div class="rd-row rd-bar-tools">{}</div>').format(tools) + others + faces + main
        if main
        else NOTHING
    )
