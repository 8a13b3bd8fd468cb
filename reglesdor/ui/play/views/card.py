"""The parts of what covers the board: a card, its answer, a rule, and their frame."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from markupsafe import Markup

from reglesdor.content.tidying import ITEM
from reglesdor.game import Card, Rule
from reglesdor.i18n import _
from reglesdor.ui.markup import NOTHING, image, join, paragraph, prose, tint, token
from reglesdor.ui.play.commands import Command, Verb
from reglesdor.ui.play.responses import letters
from reglesdor.ui.play.showing import Face
from reglesdor.ui.play.views.scoreboard import sends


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


def taught(rule: Rule, face: Face = Face.KEY_POINTS) -> Markup:
    """A face that the rule lacks gives way to its full text."""
    if face == Face.TALKING_POINTS and rule.talking_points:
        return to_discuss(rule, rule.talking_points)
    if face == Face.KEY_POINTS and rule.key_points:
        return _booklet(rule, _items(rule.key_points, "rd-key-points"))
    return _booklet(rule, full_text(rule))


def to_discuss(rule: Rule, points: Iterable[str]) -> Markup:
    return _booklet(rule, _items(points, "rd-key-points rd-talking-points"))


def _booklet(rule: Rule, text: Markup) -> Markup:
    return Markup('<div class="rd-booklet"><header>{}<h2>{}</h2></header>{}</div>').format(
        image(rule.picture, "rd-pictogram", ""), prose(rule.title), text
    )


def frame(rule: Rule, remark: str, body: Markup, classes: str = "") -> Markup:
    """Shows nothing of the rule but its number and colour."""
    return Markup(
        '<section class="rd-card {}" data-number="{}" {}><header><b>{}</b><span>{}</span></header>'
        '<div class="rd-card-body" data-fit>{}</div></section>'
    ).format(
        classes,
        rule.number,
        tint(rule.colour),
        _("Règle n° {number}").format(number=rule.number),
        remark,
        body,
    )


def photo(card: Card) -> Markup:
    picture = image(card.picture, "", _("Illustration de la question"))
    return Markup('<div class="rd-photo">{}</div>').format(picture) if picture else NOTHING


def question(
    card: Card, order: Sequence[int], *, clickable: bool = False, revealed: bool = False, alone: bool = False
) -> Markup:
    asked = Markup('<div class="rd-asked {}">{}{}</div>').format(
        "rd-illustrated" if card.picture else "", paragraph(card.question, "rd-question"), photo(card)
    )
    if not card.choices:
        in_teams = _("Question ouverte : concertez-vous, puis répondez à voix haute.")
        hint = paragraph(_("Répondez à voix haute.") if alone else in_teams, "rd-open")
        return asked + (answer(card) if revealed else hint)
    template = Markup(
        '<button class="rd-choice rd-key-{key} {mark}" {command}>{text}</button>'
        if clickable
        else '<div class="rd-choice {mark}">{text}</div>'
    )
    choices = join(
        template.format(
            key=place,
            command=sends(Command(Verb.CHOOSE, index)),
            mark="rd-expected" if revealed and card.choices[index] == card.answer else "",
            text=Markup("<b>{}</b> <span>{}</span>").format(letter, prose(card.choices[index])),
        )
        for place, (index, letter) in enumerate(letters(order).items(), 1)
    )
    paired = len(card.choices) != 3 and not card.picture
    return asked + Markup('<div class="rd-choices {}">{}</div>').format(
        "rd-paired" if paired else "", choices
    )


def answer(card: Card) -> Markup:
    return Markup('<div class="rd-answer"><p class="rd-right-answer"><b>{}</b> {}</p>{}</div>').format(
        _("Réponse :"), prose(card.answer), paragraph(card.explanation, "rd-why")
    )


def preview(rule: Rule, card: Card) -> Markup:
    """The card as it is projected, scaled to the width that it is given."""
    as_written = question(card, range(len(card.choices)))
    return Markup('<div class="rd-preview">{}</div>').format(frame(rule, "", as_written))
