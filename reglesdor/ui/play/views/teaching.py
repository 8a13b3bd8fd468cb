"""A closed rule as the room learns it: pictogram, title and key points. Never for a rule still sought."""

from collections.abc import Iterable
from itertools import groupby

from markupsafe import Markup

from reglesdor.content.long_text import ITEM
from reglesdor.game import Rule
from reglesdor.i18n import _
from reglesdor.ui.markup import NOTHING, image, join, paragraph, prose, token


def _items(lines: Iterable[str], classes: str = "") -> Markup:
    items = join(Markup("<li>{}</li>").format(prose(line)) for line in lines)
    return Markup('<ul class="{}">{}</ul>').format(classes, items)


def full_text(rule: Rule) -> Markup:
    """With its paragraphs and lists."""
    runs = groupby(rule.explanation.splitlines(), lambda line: line.startswith(ITEM))
    blocks = (
        _items([line.removeprefix(ITEM) for line in lines]) if listed else join(map(paragraph, lines))
        for listed, lines in runs
    )
    return Markup('<div class="rd-full-text">{}</div>').format(join(blocks))


def emblem(rule: Rule) -> Markup:
    """Its pictogram, or else its number."""
    return image(rule.picture, "rd-pictogram", "") or token(rule)


def taught(rule: Rule) -> Markup:
    """With key points, the full text is one click away."""
    heading = Markup("<header>{}<h2>{}</h2></header>").format(
        image(rule.picture, "rd-pictogram", ""), prose(rule.title)
    )
    text = (
        _items(rule.key_points, "rd-key-points") + _on_request(rule) if rule.key_points else full_text(rule)
    )
    return Markup('<div class="rd-booklet">{}{}</div>').format(heading, text)


def _on_request(rule: Rule) -> Markup:
    if not rule.explanation:
        return NOTHING
    return Markup(
        '<button class="rd-button rd-small rd-quiet" popovertarget="rd-rule-text">{read}</button>'
        '<div id="rd-rule-text" popover><h3>{title}</h3>{text}'
        '<button class="rd-button rd-main" popovertarget="rd-rule-text">{close}</button></div>'
    ).format(
        read=_("Lire le texte complet"), title=prose(rule.title), text=full_text(rule), close=_("Fermer")
    )
