"""The question cards, fronts then backs, and the cards that a team raises to answer."""

import io
from string import ascii_uppercase
from typing import NamedTuple

from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from reglesdor.content.limits import MAX_CHOICES
from reglesdor.game import Card, Pack, Rule
from reglesdor.game.play import PILE_SIZE
from reglesdor.i18n import _, labels
from reglesdor.palette import MUTED, TEAM_COLOURS, WHITE, text_on
from reglesdor.printing import art
from reglesdor.printing.deck import as_printed, card_code
from reglesdor.printing.lettering import CENTRE, RIGHT, Box, Fitted, fit, label, paragraph, write

_SHEET = Box(0, 0, *A4)
_AREA = (190 * mm, 264 * mm)  # centred, so that a place and its mirror image coincide
_GUTTER = 5 * mm  # each back spills over half of it, which absorbs a printer's two-sided drift
_SMALLEST_TYPE = 8
_PICTURE_SHARE, _LEAST_PICTURE_SHARE = 0.56, 0.36
_TYPE_BESIDE_PICTURE = 10  # down to this size, the words give way to the picture
_PADDING, _HEAD, _FOOT = 4 * mm, 10 * mm, 6 * mm


class _Grid(NamedTuple):
    columns: int
    rows: int
    type_size: float

    def place(self, index: int, mirrored: bool = False) -> Box:
        row, column = divmod(index, self.columns)
        column = self.columns - 1 - column if mirrored else column
        across, down = (_AREA[0] + _GUTTER) / self.columns, (_AREA[1] + _GUTTER) / self.rows
        left, top = (_SHEET.width - _AREA[0]) / 2, (_SHEET.height + _AREA[1]) / 2
        return Box(left + column * across, top - (row + 1) * down + _GUTTER, across - _GUTTER, down - _GUTTER)


_GRIDS = (_Grid(3, 3, 10.5), _Grid(2, 2, 14), _Grid(1, 2, 15))


def cards_pdf(pack: Pack, all_cards: bool = False) -> bytes:
    """The spare cards come last, on sheets of their own, so that they can be printed another day."""
    deck = [(rule, index) for rule in as_printed(pack).rules for index in range(len(rule.cards))]
    piles = [(rule, index) for rule, index in deck if index < PILE_SIZE]
    spares = [(rule, index) for rule, index in deck if index >= PILE_SIZE and all_cards]
    grid = _smallest_readable(pack)
    per_sheet = grid.columns * grid.rows
    file = io.BytesIO()
    canvas = art.new_canvas(file, A4, _("Cartes"), "DuplexFlipLongEdge")
    for sheet in (
        part[n : n + per_sheet] for part in (piles, spares) for n in range(0, len(part), per_sheet)
    ):
        advice = _("Recto verso, bord long, taille réelle (100 %). Découpez de ce côté, sur le trait.")
        write(canvas, advice, Box(10 * mm, 283 * mm, _AREA[0], 7 * mm), 8, MUTED, align=CENTRE)
        write(canvas, art.notice(pack), Box(10 * mm, 7 * mm, _AREA[0], 7 * mm), 8, MUTED, align=CENTRE)
        for place, (rule, index) in enumerate(sheet):
            _front(canvas, pack, rule, index, grid.place(place), grid.type_size)
        canvas.showPage()
        for place, (rule, _index) in enumerate(sheet):
            _back(canvas, rule, grid.place(place, mirrored=True))
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _smallest_readable(pack: Pack) -> _Grid:
    """One size for the whole deck, or a card could be told by its back. Pictures need a large one."""
    cards = [card for rule in pack.rules for card in rule.cards]
    for grid in _GRIDS[any(card.picture for card in cards) : -1]:
        if all(_text(card, _body(grid.place(0)), grid.type_size).size >= _SMALLEST_TYPE for card in cards):
            return grid
    return _GRIDS[-1]


def _body(box: Box) -> Box:
    height = box.height - _HEAD - _FOOT - 1.5 * _PADDING
    return Box(box.x + _PADDING, box.y + _FOOT + _PADDING / 2, box.width - 2 * _PADDING, height)


def _text(card: Card, body: Box, largest: float) -> Fitted:
    def build(size: float) -> list[Paragraph]:
        choices = [
            paragraph(choice, size, bulletText=letter, leftIndent=1.5 * size, spaceAfter=0.5 * size)
            for letter, choice in zip(ascii_uppercase, card.choices, strict=False)
        ]
        return [paragraph(card.question, size, bold=True, spaceAfter=0.9 * size), *choices]

    if not card.picture:
        return fit(build, largest, body.width, body.height)
    full_width = body.width / art.aspect(card.picture) + _PADDING
    text = fit(build, largest, body.width, body.height - min(full_width, body.height * _PICTURE_SHARE))
    if text.size >= _TYPE_BESIDE_PICTURE:
        return text
    least = min(full_width, body.height * _LEAST_PICTURE_SHARE)
    return fit(build, _TYPE_BESIDE_PICTURE, body.width, body.height - least)


def _front(canvas: Canvas, pack: Pack, rule: Rule, index: int, box: Box, largest: float) -> None:
    card, body, ink = rule.cards[index], _body(box), text_on(rule.colour)
    art.outline(canvas, box, art.tint(MUTED, 0.6), 0.4, 3 * mm)
    head = Box(box.x + 2 * mm, box.top - _HEAD - mm, box.width - 4 * mm, _HEAD - mm)
    art.panel(canvas, head, rule.colour, 2 * mm)
    words = Box(body.x, head.y, body.width, head.height)
    write(canvas, _("Règle {number}").format(number=rule.number), words, 12, ink, bold=True)
    write(canvas, _("5 points"), words, 8, ink, bold=True, align=RIGHT)

    text = _text(card, body, largest)
    top = body.top
    if card.picture:
        top = body.y + text.height
        art.picture(canvas, card.picture, Box(body.x, top + 2 * mm, body.width, body.top - top - 2 * mm))
    elif not card.choices:
        top -= (body.height - text.height) / 2.5
    text.draw(canvas, body.x, top)

    foot = Box(body.x, box.y + 1.5 * mm, body.width, _FOOT - 1.5 * mm)
    art.line(canvas, (foot.x, foot.top), (foot.right, foot.top), rule.colour, 1)
    write(canvas, _source(pack), foot, 6, MUTED)
    code = _("Carte {code}").format(code=card_code(rule, index))
    write(canvas, code, foot, 7, bold=True, align=RIGHT)


def _back(canvas: Canvas, rule: Rule, box: Box) -> None:
    """Number and colour only: a title or a pictogram would give answers away."""
    ink, (x, y) = text_on(rule.colour), box.centre
    art.panel(canvas, box.inset(-_GUTTER / 2), rule.colour)
    frame = box.inset(4.5 * mm)
    art.outline(canvas, frame, ink, 1.2, 3 * mm)
    with art.placed(canvas, x, y, box.height / (85 * mm)):
        label(canvas, _("RÈGLE D’OR"), 0, 28 * mm, 16, ink)
        art.medal(canvas, rule, 0, 4 * mm, 17 * mm)
        art.line(canvas, (-19 * mm, -31.5 * mm), (19 * mm, -31.5 * mm), ink, 1.5, dash=8.3)
        art.bus(canvas, 0, -30.5 * mm, 26 * mm, WHITE)


def _source(pack: Pack) -> str:
    """Cards are cut from their sheet, and those of two editions end up in one box."""
    if not pack.edition:
        return _("Contenu d’exemple") if pack.example else labels.game_title()
    name = _("Variante de l’édition {n}") if pack.variant else _("Édition {n}")
    return name.format(n=pack.edition.number) + (" · " + _("Exemple") if pack.example else "")


_TEAM_AREA = Box(8 * mm, 8 * mm, 194 * mm, 274 * mm)
_COLUMNS, _ROWS = 2, 4


def team_cards_pdf() -> bytes:
    file = io.BytesIO()
    canvas = art.new_canvas(file, A4, _("Cartons de réponse"))
    for seat in range(len(TEAM_COLOURS)):
        _sheet(canvas, seat)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _sheet(canvas: Canvas, seat: int) -> None:
    advice = _("Cartons de réponse de l’équipe {number}. Recto seul. Découpez sur les pointillés.")
    head = _TEAM_AREA._replace(y=_TEAM_AREA.top + mm, height=7 * mm)
    write(canvas, advice.format(number=seat + 1), head, 9, MUTED, align=CENTRE)
    width, height = _TEAM_AREA.width / _COLUMNS, _TEAM_AREA.height / _ROWS
    for index, answer in enumerate([*ascii_uppercase[:MAX_CHOICES], _("VRAI"), _("FAUX")]):
        row, column = divmod(index, _COLUMNS)
        _card(
            canvas,
            seat,
            answer,
            Box(_TEAM_AREA.x + column * width, _TEAM_AREA.top - (row + 1) * height, width, height),
        )
    middle = _TEAM_AREA.centre[0]
    art.line(canvas, (middle, _TEAM_AREA.y), (middle, _TEAM_AREA.top), MUTED, 0.4, dash=3)
    for row in range(1, _ROWS + 1):
        y = _TEAM_AREA.y + row * height
        art.line(canvas, (_TEAM_AREA.x, y), (_TEAM_AREA.right, y), MUTED, 0.4, dash=3)


def _card(canvas: Canvas, seat: int, answer: str, box: Box) -> None:
    """The answer is dark for every team: yellow on white would not carry across a room."""
    art.outline(canvas, box.inset(3.5 * mm), TEAM_COLOURS[seat], 3.5 * mm, 4 * mm)
    x, y = box.centre
    if len(answer) == 1:
        art.vehicle(canvas, seat, box.x + 24 * mm, y - 9 * mm, 30 * mm)
        label(canvas, answer, x + 17 * mm, y, 195)
    else:
        art.vehicle(canvas, seat, x, box.y + 7.5 * mm, 30 * mm)
        label(canvas, answer, x, y + 10.5 * mm, min(86, 380 / len(answer)))
