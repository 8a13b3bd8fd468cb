"""The trainer's sheet: the rules of play, then every answer."""

from string import ascii_uppercase

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, PageBreak, Spacer, Table

from reglesdor.game import Card, Pack, Rule
from reglesdor.game.play import PILE_SIZE
from reglesdor.i18n import _, rulebook
from reglesdor.palette import MUTED, RIGHT, text_on
from reglesdor.printing import art
from reglesdor.printing.deck import as_printed, card_code, spare_count
from reglesdor.printing.lettering import CENTRE, bullet, fit, long_text, paragraph
from reglesdor.printing.sheet import BODY, RULING, heading, shade, sheet_pdf, table
from reglesdor.text import tidy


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
        paragraph(tidy(answer), 8.5, RIGHT, bold=True, spaceAfter=1),
        paragraph(tidy(card.explanation), 8, MUTED),
    ]
