"""Small pieces that several views share."""

from functools import lru_cache

from markupsafe import Markup

from reglesdor.game import Picture, Rule
from reglesdor.i18n import _, ngettext
from reglesdor.i18n.formatting import signed
from reglesdor.palette import TEAM_COLOURS, text_on
from reglesdor.text import prose as prose
from reglesdor.ui import assets

NOTHING = Markup()
join = NOTHING.join


@lru_cache(maxsize=512, typed=True)
def filled(template: str, *values: object) -> Markup:
    """Escaping is most of what a click costs, and most piles and teams are as they were."""
    return Markup(template).format(*values)


@lru_cache
def tint(colour: str) -> Markup:
    return Markup('style="--tint: {}; --on-tint: {}"').format(colour, text_on(colour))


def team_tint(seat: int) -> Markup:
    return tint(TEAM_COLOURS[seat])


@lru_cache
def pawn(seat: int) -> Markup:
    return Markup('<span class="rd-vehicle" data-pawn="{}" aria-hidden="true"></span>').format(seat + 1)


def token(rule: Rule) -> Markup:
    """A rule as the room may always see it: its number and its colour."""
    label = _("Règle {number}").format(number=rule.number)
    template = '<span class="rd-token" role="img" aria-label="{0}" data-rule="{1}" {2}>{1}</span>'
    return filled(template, label, rule.number, tint(rule.colour))


def image(picture: Picture | None, classes: str, label: str) -> Markup:
    if picture is None:
        return NOTHING
    source = assets.data_url(picture.media_type, picture.data)
    return Markup('<img class="{}" alt="{}" src="{}">').format(classes, label, source)


def paragraph(text: str, classes: str = "") -> Markup:
    return Markup('<p class="{}">{}</p>').format(classes, prose(text)) if text else NOTHING


def points(number: int) -> str:
    return ngettext("{n} point", "{n} points", number).format(n=signed(number))
