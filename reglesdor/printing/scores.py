"""The score sheet. It lies on the table, so it shows no rule's title."""

from reportlab.lib.units import mm
from reportlab.platypus import Paragraph, Spacer

from reglesdor.game import Pack, Square
from reglesdor.game.play import PILE_SIZE
from reglesdor.i18n import _, labels
from reglesdor.palette import INK, MUTED, TEAM_COLOURS, text_on
from reglesdor.printing.lettering import CENTRE, paragraph
from reglesdor.printing.sheet import game_fields, grid, shade, sheet_pdf, table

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
