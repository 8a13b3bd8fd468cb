"""The A4 sheets that flow over as many pages as they need: the trainer's answers, and the score sheet."""

import io
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    KeepTogether,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from reglesdor import palette
from reglesdor.game import Card, Pack, Rule, Square
from reglesdor.game.play import PILE_SIZE
from reglesdor.i18n import _, labels, rulebook
from reglesdor.palette import GOLD, INK, MUTED, TEAM_COLOURS, text_on
from reglesdor.printing import art
from reglesdor.printing.deck import as_printed, card_code, spare_count
from reglesdor.printing.lettering import CENTRE, RIGHT, Box, bullet, fit, font, long_text, paragraph, write
from reglesdor.text import tidy

BODY = Box(15 * mm, 18 * mm, 180 * mm, 245 * mm)
RULING = art.tint(MUTED, 0.45)
SHADE = art.tint(MUTED, 0.1)
Style = tuple[Any, ...]


def sheet_pdf(pack: Pack, title: str, subtitle: str, story: list[Flowable]) -> bytes:
    def decorate(canvas: Canvas, document: BaseDocTemplate) -> None:
        words = Box(BODY.x, 275 * mm, BODY.width - 40 * mm, 11 * mm)
        write(canvas, title, words, 21, bold=True)
        write(canvas, subtitle, words._replace(y=269 * mm, height=6 * mm), 10, MUTED)
        if pack.logo:
            art.picture(canvas, pack.logo, Box(BODY.right - 34 * mm, 269.5 * mm, 34 * mm, 16 * mm))
        else:
            art.bus(canvas, BODY.right - 18 * mm, 267.7 * mm, 30 * mm, GOLD)
        art.line(canvas, (BODY.x, 267 * mm), (BODY.right, 267 * mm), INK, 1.5)
        foot = Box(BODY.x, 8 * mm, BODY.width, 8 * mm)
        write(canvas, art.notice(pack), foot._replace(width=foot.width - 15 * mm), 7, MUTED)
        write(canvas, str(document.page), foot, 8, bold=True, align=RIGHT)

    file = io.BytesIO()
    page = PageTemplate(frames=[Frame(*BODY, 0, 0, 0, 0)], onPage=decorate)
    about = {"title": title, "author": labels.game_title(), "subject": subtitle}
    BaseDocTemplate(file, pagesize=A4, pageTemplates=[page], initialFontName=font(), **about).build(story)
    return file.getvalue()


def heading(text: str) -> Paragraph:
    return paragraph(text, 12, bold=True, spaceBefore=4 * mm, spaceAfter=1.5 * mm, keepWithNext=True)


def table(rows: Sequence[Sequence[Any]], widths: Sequence[float], *style: Style, **options: Any) -> Table:
    """`widths` share the page between the columns."""
    columns = [BODY.width * width / sum(widths) for width in widths]
    everywhere = [("VALIGN", (0, 0), (-1, -1), "MIDDLE"), ("FONTNAME", (0, 0), (-1, -1), font())]
    return Table(rows, columns, style=[*everywhere, *style], **options)


def grid() -> Style:
    return "GRID", (0, 0), (-1, -1), 0.5, RULING


def shade(row: int, colour: str = SHADE, last_column: int = -1) -> Style:
    return "BACKGROUND", (0, row), (last_column, row), colour


def game_fields(date: str = "", site: str = "", trainer: str = "") -> Table:
    """Filled in, or left blank for a pen."""
    fields = ((_("Date"), date), (_("Site"), site), (_("Animateur"), trainer))
    cells = [[paragraph(name, 8, MUTED), paragraph(value, 10, bold=True)] for name, value in fields]
    return table([cells], (3, 4, 4), grid(), ("VALIGN", (0, 0), (-1, -1), "TOP"), minRowHeights=[12 * mm])


def answers_pdf(pack: Pack) -> bytes:
    story: list[Flowable] = [
        heading(_("La règle du jeu")),
        _topics(rulebook.printed_rules()),
        heading(_("Ce que la règle ne dit pas, et comment nous le tranchons")),
        _topics(rulebook.rulings()),
        heading(_("Préparer la table")),
        paragraph(_preparation(pack), 9),
        PageBreak(),
    ]
    for rule in as_printed(pack).rules:
        story += [KeepTogether(_rule(rule)), Spacer(0, 4 * mm)]
    return sheet_pdf(
        pack, _("Fiche de l’animateur"), _("Règle du jeu et réponses : à ne pas montrer"), story[:-1]
    )


def _preparation(pack: Pack) -> str:
    text = _(
        "Posez les {count} piles mélangées le long du plateau, face cachée, chacune contre sa couleur. "
        "Prévoyez un pion par équipe, un dé, un minuteur, la feuille de score et un livret par joueur."
    ).format(count=len(pack.rules))
    text += " " + _("Les lettres des réponses sont celles des cartes imprimées : à l’écran, elles changent.")
    if spare_count(pack):
        text += " " + _("Si vous avez imprimé les cartes de réserve, ne gardez que trois cartes par pile.")
    return text


def _topics(topics: list[tuple[str, str]]) -> Table:
    rows = [(paragraph(topic, 9, bold=True), paragraph(text, 9)) for topic, text in topics]
    return table(
        rows, (1, 3.3), ("LINEBELOW", (0, 0), (-1, -1), 0.3, RULING), ("LEFTPADDING", (0, 0), (0, -1), 0)
    )


def _rule(rule: Rule) -> Table:
    ink = text_on(rule.colour)
    rows = [
        [
            paragraph(str(rule.number), 15, ink, bold=True, align=CENTRE),
            paragraph(rule.title, 12, ink, bold=True),
        ],
        *([_code(rule, index), _card(card)] for index, card in enumerate(rule.cards)),
        [paragraph(_("À lire"), 8, bold=True, align=CENTRE), _to_read(rule)],
    ]
    return table(
        rows,
        (1, 10),
        shade(0, rule.colour),
        shade(-1, art.tint(rule.colour, 0.1)),
        ("VALIGN", (0, 1), (-1, -1), "TOP"),
        ("TOPPADDING", (0, 0), (-1, -1), 3),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 4),
        ("LINEBELOW", (0, 1), (-1, -1), 0.3, RULING),
        repeatRows=1,
    )


def _code(rule: Rule, index: int) -> list[Flowable]:
    code = paragraph(card_code(rule, index), 9, bold=True, align=CENTRE)
    return [code] if index < PILE_SIZE else [code, paragraph(_("réserve"), 7, MUTED, align=CENTRE)]


def _to_read(rule: Rule) -> list[Flowable]:
    def build(size: float) -> list[Flowable]:
        return [
            *(bullet(point, size, bold=True, spaceAfter=0.2 * size) for point in rule.key_points),
            *long_text(rule.explanation or rule.title, size),
            *(bullet(point, 0.94 * size, MUTED) for point in rule.talking_points),
        ]

    # A row cannot be taller than a page.
    return build(fit(build, 8.5, 0.85 * BODY.width, 0.85 * BODY.height).size)


def _card(card: Card) -> list[Flowable]:
    """Texts lose their line breaks here: a row cannot be taller than a page."""
    answer = card.answer
    if answer in card.choices:
        answer = f"{ascii_uppercase[card.choices.index(answer)]} – {answer}"
    return [
        paragraph(tidy(card.question), 8.5, spaceAfter=1),
        paragraph(tidy(answer), 8.5, palette.RIGHT, bold=True, spaceAfter=1),
        paragraph(tidy(card.explanation), 8, MUTED),
    ]


_RULES_AND_TALLIES_MM = 151


def _centred(text: str, size: float, colour: str = INK, bold: bool = False) -> Paragraph:
    return paragraph(text, size, colour, bold=bold, align=CENTRE)


def _tally_title(square: Square) -> str:
    name = square.mark if square.label == square.mark else f"{square.label.upper()} {square.mark}"
    return _("Cases {name}").format(name=name)


def scores_pdf(pack: Pack) -> bytes:
    seats = range(len(TEAM_COLOURS))

    def row(name: str, cell: str = "") -> list[Paragraph | str]:
        return [paragraph(name, 9, bold=True), "", *(_centred(cell, 12, MUTED) for _seat in seats)]

    teams = [
        _centred(_("Équipe {number}").format(number=seat + 1), 11, text_on(colour), bold=True)
        for seat, colour in enumerate(TEAM_COLOURS)
    ]
    above = [["", "", *teams], row(_("Nom de l’équipe")), row(_("Lancer d’ouverture"))]
    rules = [
        [
            _centred(_("Règle {number}").format(number=rule.number), 9, text_on(rule.colour), bold=True),
            [
                _centred(_("manquées"), 6, MUTED),
                _centred(" ".join("☐" * min(PILE_SIZE, len(rule.cards))), 10),
            ],
            *(_centred("☐ +5", 11) for _seat in seats),
        ]
        for rule in pack.rules
    ]
    tallies = [row(_tally_title(square), "○ ○ ○ ○ ○\n○ ○ ○ ○ ○") for square in Square if square.points]
    below = [
        *tallies,
        row(_("Total des points")),
        row(_("Sur l’Arrivée"), "☐"),
        row(_("Classement")),
    ]
    rows = [*above, *rules, *below]
    rule_rows = range(len(above), len(above) + len(rules))
    rule_height = min(13, (_RULES_AND_TALLIES_MM - 13 * len(tallies)) / len(rules))
    heights = [9, 14, 9, *[rule_height] * len(rules), *[13] * len(tallies), 13, 9, 9]
    scores = table(
        rows,
        (23, 21, 34, 34, 34, 34),
        grid(),
        *(("SPAN", (0, index), (1, index)) for index in range(len(rows)) if index not in rule_rows),
        *(("BACKGROUND", (2 + seat, 0), (2 + seat, 0), TEAM_COLOURS[seat]) for seat in seats),
        *(shade(index, rule.colour, 0) for index, rule in zip(rule_rows, pack.rules, strict=True)),
        shade(-3),
        ("BOX", (0, -3), (-1, -3), 1.5, INK),
        rowHeights=[height * mm for height in heights],
    )
    reminder = _(
        "Noircissez un rond à chaque case atteinte. La première équipe sur l’Arrivée gagne, "
        "quel que soit son score ; sinon, le meilleur total l’emporte."
    )
    story = [game_fields(), Spacer(0, 4 * mm), scores, Spacer(0, 3 * mm), paragraph(reminder, 8.5, MUTED)]
    return sheet_pdf(pack, _("Feuille de score"), labels.game_title(), story)
