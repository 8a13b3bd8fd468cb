"""A whole talk and its attendance list on one A4 page, for a yard with no screen."""

import io
from collections.abc import Sequence
from datetime import date
from string import ascii_uppercase

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Image, Spacer, Table

from reglesdor import palette
from reglesdor.game import Card, Pack, Rule
from reglesdor.game.plan import plan_talk
from reglesdor.game.talk import Story
from reglesdor.i18n import _
from reglesdor.palette import MUTED, text_on
from reglesdor.printing import art
from reglesdor.printing.deck import as_printed
from reglesdor.printing.lettering import bullet, fit, long_text, paragraph
from reglesdor.printing.sheets import BODY, RULING, SHADE, game_fields, grid, shade, sheet_pdf, table
from reglesdor.text import tidy

_SIGNATURE_ROWS = 6  # of two people each
_TALK_HEIGHT = 160 * mm  # what the fields and the list leave
_TOP = "VALIGN", (0, 0), (-1, -1), "TOP"


def talk_pdf(
    pack: Pack,
    rules: Sequence[int],
    recall: Sequence[int],
    story: Story | None,
    on: date,
    site: str = "",
    trainer: str = "",
) -> bytes:
    """The date is left for a pen: `on` only turns the cards, so that next month's are others."""
    printed, plan = as_printed(pack), plan_talk(pack, rules, recall)

    def cards(number: int) -> list[Card]:
        pile = printed.rule(number).cards
        return [pile[(on.month + step.nth) % len(pile)] for step in plan if step.asks and step.rule == number]

    def build(size: float) -> list[Flowable]:
        parts: list[Flowable] = []
        if recall:
            asked = [card for number in recall for card in cards(number)]
            parts += [_band(_("Pour se rappeler"), SHADE, size), _cards(asked, size)]
        if story:
            parts += [_band(_("Ce qui s’est passé"), SHADE, size), _story(story, size)]
        for number in rules:
            rule = printed.rule(number)
            title = _("Règle {number}").format(number=number) + f" · {rule.title}"
            parts += [_band(title, rule.colour, size), _cards(cards(number), size)]
            parts.append(_lesson(rule, size))
        return parts

    caveat = _(
        "Cette liste note la présence à une sensibilisation, et ne sert qu’au suivi des présences. "
        "Pour que la séance compte, reportez-la dans Parties › Noter une séance."
    )
    page = [
        game_fields("", site, trainer),
        Spacer(0, 3 * mm),
        *fit(build, 11, BODY.width, _TALK_HEIGHT).flowables,
        Spacer(0, 3 * mm),
        _signatures(),
        Spacer(0, 1.5 * mm),
        paragraph(caveat, 7, MUTED),
    ]
    advice = _("Lisez chaque question, laissez répondre, puis donnez la réponse. Faites signer à la fin.")
    return sheet_pdf(pack, _("Quart d’heure sécurité"), advice, page)


def _band(title: str, colour: str, size: float) -> Table:
    return table([[paragraph(title, 1.1 * size, text_on(colour), bold=True)]], (1,), shade(0, colour))


def _side_by_side(cells: Sequence[Sequence[Flowable]], widths: Sequence[float]) -> Table:
    return table([cells], widths, _TOP, ("INNERGRID", (0, 0), (-1, -1), 0.3, RULING))


def _cards(cards: Sequence[Card], size: float) -> Table:
    return _side_by_side([_card(card, size) for card in cards], [1] * len(cards))


def _card(card: Card, size: float) -> list[Flowable]:
    lettered = {
        choice: f"{letter} – {choice}" for letter, choice in zip(ascii_uppercase, card.choices, strict=False)
    }
    answer = _("Réponse : {answer}").format(answer=lettered.get(card.answer, card.answer))
    parts = [paragraph(tidy(card.question), size, bold=True, spaceAfter=0.2 * size)]
    if card.picture:
        parts.append(_photo(card.picture.data, 45 * mm, 7 * size))
    return [
        *parts,
        *(paragraph(tidy(line), 0.92 * size) for line in lettered.values()),
        paragraph(tidy(answer), 0.92 * size, palette.RIGHT, bold=True, spaceBefore=0.3 * size),
        paragraph(tidy(card.explanation), 0.85 * size, MUTED),
    ]


def _photo(data: bytes, width: float, height: float) -> Image:
    return Image(io.BytesIO(data), width, height, kind="proportional", hAlign="LEFT")


def _story(story: Story, size: float) -> Table:
    text = long_text(story.text, size)
    if story.picture:
        return table([[text, _photo(story.picture.data, 40 * mm, 9 * size)]], (3, 1), _TOP)
    return _side_by_side([text], (1,))


def _lesson(rule: Rule, size: float) -> Table:
    def column(title: str, lines: Sequence[Flowable]) -> list[Flowable]:
        return [paragraph(title, 0.85 * size, MUTED, bold=True), *lines]

    points = [bullet(point, size, bold=True) for point in rule.key_points]
    columns = [column(_("À retenir"), points or long_text(rule.explanation or rule.title, size))]
    if rule.talking_points:
        columns.append(column(_("À discuter"), [bullet(point, size) for point in rule.talking_points]))
    return table([columns], [1] * len(columns), _TOP, shade(0, art.tint(rule.colour, 0.1)))


def _signatures() -> Table:
    titles = [_("Nom et prénom"), _("Matricule ou employeur"), _("Signature")] * 2
    rows = [[paragraph(title, 7.5, bold=True) for title in titles], *[[""] * len(titles)] * _SIGNATURE_ROWS]
    heights = [8 * mm, *[8.2 * mm] * _SIGNATURE_ROWS]
    middle = "LINEAFTER", (2, 0), (2, -1), 1.2, MUTED
    return table(rows, (40, 24, 26) * 2, grid(), shade(0), middle, rowHeights=heights)
