"""The booklet that each player takes home."""

import io
from collections.abc import Callable
from functools import partial

from reportlab.lib.pagesizes import A4, A5, landscape
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from reglesdor.game import Pack, Rule
from reglesdor.i18n import _, labels
from reglesdor.palette import GOLD, INK, LINE, MUTED, PAPER, WHITE, text_on
from reglesdor.printing import art
from reglesdor.printing.lettering import CENTRE, RIGHT, Box, bullet, fit, long_text, write
from reglesdor.printing.qr_code import refresher_code

_Page = Callable[[Canvas], None]
_FRAME = Box(0, 0, *A5).inset(art.MARGIN)
_TEXT = Box(15 * mm, 20 * mm, A5[0] - 30 * mm, A5[1] - 35 * mm)
_RULED = 9 * mm


def booklet_pdf(pack: Pack, refresher: str = "") -> bytes:
    """A5 pages, in reading order."""
    file = io.BytesIO()
    canvas = art.new_canvas(file, A5, pack.title, "DuplexFlipLongEdge")
    for page in _pages(pack, refresher):
        page(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def folded_booklet_pdf(pack: Pack, refresher: str = "") -> bytes:
    """The same pages, two to a side of A4, so that the folded stack reads in order."""
    file = io.BytesIO()
    canvas = art.new_canvas(file, landscape(A4), pack.title, "DuplexFlipShortEdge")
    pages = _pages(pack, refresher)
    for side in range(len(pages) // 2):
        pair = (pages[side], pages[-1 - side])
        for x, page in zip((A4[1] / 2 - A5[0], A4[1] / 2), pair if side % 2 else pair[::-1], strict=True):
            with art.placed(canvas, x, 0):
                page(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _pages(pack: Pack, refresher: str) -> list[_Page]:
    inside: list[_Page] = [partial(_contents, pack), *(partial(_rule, pack, rule) for rule in pack.rules)]
    # A folded sheet makes four pages.
    fillers: list[_Page] = [_contacts, _notes, _notes]
    inside += fillers[: -(len(inside) + 2) % 4]
    numbered = [partial(_numbered, pack, page, number) for number, page in enumerate(inside, 2)]
    return [partial(_cover, pack), *numbered, partial(_back_cover, pack, refresher)]


def _numbered(pack: Pack, page: _Page, number: int, canvas: Canvas) -> None:
    page(canvas)
    foot = Box(_TEXT.x, 8 * mm, _TEXT.width, 8 * mm)
    write(canvas, art.notice(pack), foot._replace(width=foot.width - 12 * mm), 6.5, MUTED)
    write(canvas, str(number), foot, 8, bold=True, align=RIGHT)


def _cover(pack: Pack, canvas: Canvas) -> None:
    art.panel(canvas, _FRAME, INK, 5 * mm)
    middle = _FRAME.centre[0]
    if pack.logo:
        art.logo(canvas, pack.logo, Box(middle - 22 * mm, 178 * mm, 44 * mm, 19 * mm))
    lift = 0 if pack.logo else 9 * mm

    def centred(text: str, y: float, height: float, size: float, colour: str, bold: bool = False) -> None:
        write(
            canvas,
            text,
            _TEXT._replace(y=y * mm + lift, height=height * mm),
            size,
            colour,
            bold=bold,
            align=CENTRE,
        )

    centred(pack.organisation, 166, 10, 12, WHITE)
    centred(_("Les {count}\nrègles d’or").format(count=len(pack.rules)), 128, 38, 42, GOLD, bold=True)
    centred(pack.title, 108, 18, 14, WHITE)
    art.road(canvas, Box(_FRAME.x, 60 * mm, _FRAME.width, 23 * mm))
    art.bus(canvas, middle, 73.5 * mm, 76 * mm, GOLD)
    _bus_line(canvas, pack, 49.5 * mm)
    owner = Box(_TEXT.x, 24 * mm, _TEXT.width, 15 * mm)
    art.panel(canvas, owner, WHITE, 3 * mm)
    write(
        canvas, _("Ce livret appartient à"), Box(owner.x + 4 * mm, owner.y, 36 * mm, owner.height), 8.5, MUTED
    )
    art.line(
        canvas, (owner.x + 41 * mm, owner.y + 5 * mm), (owner.right - 5 * mm, owner.y + 5 * mm), LINE, 0.8
    )
    if footer := art.notice(pack) if pack.example else art.edition(pack):
        write(canvas, footer, _TEXT._replace(y=10 * mm, height=11 * mm), 8, WHITE, align=CENTRE)


def _stops(pack: Pack) -> list[float]:
    pitch = (_TEXT.width - 10 * mm) / max(1, len(pack.rules) - 1)
    return [_TEXT.x + 5 * mm + index * pitch for index in range(len(pack.rules))]


def _bus_line(canvas: Canvas, pack: Pack, y: float) -> None:
    stops = _stops(pack)
    art.line(canvas, (stops[0], y), (stops[-1], y), WHITE, 2.5)
    for rule, x in zip(pack.rules, stops, strict=True):
        art.disc(canvas, x, y, 4.5 * mm, WHITE)
        art.badge(canvas, rule, x, y, 3.9 * mm)


def _heading(canvas: Canvas, text: str) -> float:
    """Returns where the page goes on."""
    write(canvas, text, _TEXT._replace(y=_TEXT.top - 12 * mm, height=12 * mm), 22, bold=True)
    art.panel(canvas, Box(_TEXT.x, _TEXT.top - 15 * mm, 22 * mm, 1.6 * mm), GOLD, 0.8 * mm)
    return float(_TEXT.top - 20 * mm)


def _contents(pack: Pack, canvas: Canvas) -> None:
    top = _heading(canvas, _("En un coup d’œil"))
    pitch = min(24 * mm, (top - _TEXT.y) / len(pack.rules))
    x = _TEXT.x + 6 * mm
    indent = pitch if any(rule.picture for rule in pack.rules) else 0
    art.line(canvas, (x, top - pitch / 2), (x, top - pitch * (len(pack.rules) - 0.5)), INK, 2.5)
    for index, rule in enumerate(pack.rules):
        row = Box(x + 10 * mm, top - (index + 1) * pitch, _TEXT.width - 16 * mm, pitch)
        art.badge(canvas, rule, x, row.centre[1], 5.3 * mm)
        if rule.picture:
            art.picture(canvas, rule.picture, row._replace(x=row.x - 2 * mm, width=pitch).inset(mm))
        write(
            canvas,
            rule.title,
            row._replace(x=row.x + indent, width=row.width - indent).inset(mm),
            12,
            bold=True,
        )


def _rule(pack: Pack, rule: Rule, canvas: Canvas) -> None:
    ink = text_on(rule.colour)
    head = _FRAME._replace(y=_FRAME.top - 64 * mm, height=64 * mm)
    art.panel(canvas, head, rule.colour, 5 * mm)
    side, y = (36 if rule.picture else 26) * mm, head.top - 24 * mm
    if rule.picture:
        art.emblem(canvas, rule, Box(_TEXT.x, y - side / 2, side, side))
    else:
        art.medal(canvas, rule, _TEXT.x + side / 2, y, side / 2)
    title = Box(_TEXT.x + side + 5 * mm, y - 19 * mm, _TEXT.width - side - 4 * mm, 38 * mm)
    write(canvas, rule.title, title, 19, ink, bold=True)
    # The bus moves one stop further on each page.
    stops, y = _stops(pack), head.y + 6 * mm
    art.line(canvas, (stops[0], y), (stops[-1], y), ink, 1.5)
    for stop in stops:
        art.disc(canvas, stop, y, 1.4 * mm, ink)
    art.bus(canvas, stops[rule.number - 1], y + 1.6 * mm, 17 * mm, WHITE)

    top = _key_points(canvas, rule, head.y - 5 * mm) - 2 * mm
    text = fit(lambda size: long_text(rule.explanation, size, 1.35), 10.5, _TEXT.width, top - _TEXT.y)
    text.draw(canvas, _TEXT.x, top)
    room = min(top - text.height - 6 * mm - _TEXT.y, 56 * mm)
    if room > 2.4 * _RULED:
        box = _TEXT._replace(height=room)
        art.panel(canvas, box, art.tint(rule.colour, 0.1), 3 * mm)
        _prompt(canvas, _("Dans mon travail, je m’engage à…"), box.inset(4 * mm), art.tint(rule.colour, 0.5))


def _key_points(canvas: Canvas, rule: Rule, top: float) -> float:
    """Returns where the page goes on."""
    if not rule.key_points:
        return top
    points = fit(
        lambda size: [bullet(point, size, bold=True, spaceAfter=0.3 * size) for point in rule.key_points],
        12,
        _TEXT.width - 5 * mm,
        42 * mm,
    )
    art.panel(
        canvas,
        Box(_TEXT.x, top - points.height - 2 * mm, 1.6 * mm, points.height + 2 * mm),
        rule.colour,
        0.8 * mm,
    )
    points.draw(canvas, _TEXT.x + 5 * mm, top - mm)
    return float(top - points.height - 5 * mm)


def _prompt(canvas: Canvas, text: str, box: Box, colour: str = LINE) -> None:
    """Words to complete, above ruled lines."""
    write(canvas, text, box._replace(y=box.top - 5 * mm, height=5 * mm), 10, bold=True)
    for index in range(1, int((box.height - 4 * mm) / _RULED) + 1):
        y = box.top - 4 * mm - index * _RULED
        art.line(canvas, (box.x, y), (box.right, y), colour, 0.7)


def _contacts(canvas: Canvas) -> None:
    top = _heading(canvas, _("Mes repères"))
    prompts = (
        _("Mon responsable"),
        _("Mon contact sécurité"),
        _("En cas d’urgence, j’appelle"),
        _("Pour signaler un danger, je m’adresse à"),
    )
    pitch = (top - _TEXT.y) / len(prompts)
    for index, prompt in enumerate(prompts, 1):
        box = _TEXT._replace(y=top - index * pitch, height=pitch - 4 * mm)
        art.panel(canvas, box, PAPER, 3 * mm)
        _prompt(canvas, prompt, box.inset(4 * mm))


def _notes(canvas: Canvas) -> None:
    top = _heading(canvas, _("Mes notes"))
    _prompt(canvas, "", _TEXT._replace(height=top - _TEXT.y))


def _back_cover(pack: Pack, refresher: str, canvas: Canvas) -> None:
    art.panel(canvas, _FRAME._replace(height=75 * mm), INK, 5 * mm)
    motto = _("Un doute ?\nJ’en parle avant d’agir.")
    lift = 45 * mm if refresher else 0
    write(canvas, motto, _TEXT._replace(y=120 * mm + lift, height=40 * mm), 23, bold=True, align=CENTRE)
    if refresher:
        refresher_code(canvas, refresher, _TEXT._replace(y=106 * mm, height=58 * mm))
    art.bus(canvas, _FRAME.centre[0], _FRAME.y + 75 * mm, 48 * mm, GOLD)
    _bus_line(canvas, pack, 62 * mm)
    write(
        canvas,
        labels.game_title(),
        _TEXT._replace(y=33 * mm, height=14 * mm),
        17,
        GOLD,
        bold=True,
        align=CENTRE,
    )
    write(canvas, art.notice(pack), _TEXT._replace(y=16 * mm, height=16 * mm), 8, WHITE, align=CENTRE)
