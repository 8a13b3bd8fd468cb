"""The « feuille de présence »: who was there and which rules were covered. Never a score."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, Spacer, Table

from reglesdor.errors import UserError
from reglesdor.game import Kind, Pack, Rule
from reglesdor.i18n import N_, _, labels
from reglesdor.palette import MUTED
from reglesdor.paths import StrPath
from reglesdor.people import records, retention
from reglesdor.people.person import Person
from reglesdor.printing.lettering import fit, paragraph
from reglesdor.printing.sheets import BODY, game_fields, grid, heading, shade, sheet_pdf, table
from reglesdor.session import Session
from reglesdor.store import Store
from reglesdor.text import fold

_SUBJECT = N_("Sensibilisation aux règles d’or de la sécurité")
_ROWS = 12  # four teams of three
_RULES_HEIGHT = 44 * mm  # leaves room for them on the same page


def blank_attendance_pdf(pack: Pack) -> bytes:
    return _sheet(
        pack,
        game_fields(),
        _ticks(pack.rules, ()),
        [Person("")] * _ROWS,
        booklets=False,
        months=None,
        subtitle=_(_SUBJECT),
    )


def attendance_pdf(folder: StrPath, session_id: str) -> bytes:
    with Store(folder, read_only=True) as store:
        session = Session.open(store, session_id)
        present = [each.person for each in records.participants(store, session_id)]
        months = retention.months(store)
    record, game = session.record, session.game
    if record.rehearsal:
        raise UserError(_("Une répétition n’a pas de feuille de présence."))
    covered = [rule.number for rule in game.pack.rules if game.explained(rule.number)]
    fields = game_fields(record.when, record.site, record.trainer)
    kind = record.setup.kind
    counted = (game.reported and game.reported.head_count) or sum(filter(None, record.players))
    rows = 1 if kind in (Kind.INDIVIDUAL, Kind.REFRESHER) else max(_ROWS, counted)
    unnamed = [Person("")] * (rows - len(present))  # they sign too
    title = _(_SUBJECT if kind == Kind.SCREEN else labels.KINDS[kind])
    about = title, record.when, record.site
    subtitle = " · ".join(filter(None, about))  # on every page, as sheets get separated
    rules = _ticks(game.rules, covered)
    return _sheet(game.pack, fields, rules, [*present, *unnamed], game.debrief.booklets, months, subtitle)


def _sheet(
    pack: Pack,
    fields: Table,
    rules: Sequence[tuple[Rule, bool]],
    present: Sequence[Person],
    booklets: bool,
    months: int | None,
    subtitle: str,
) -> bytes:
    caveat = _(
        "Cette feuille note la présence à une sensibilisation. Ce n’est ni un certificat, ni la preuve "
        "d’une formation réglementaire. Les noms servent seulement au suivi des présences. Pour consulter, "
        "corriger ou faire effacer le vôtre, adressez-vous à l’animateur ou aux ressources humaines."
    )
    if months:
        caveat += " " + _("Durée de conservation dans le jeu : {n} mois.").format(n=months)
    closing = [
        [
            paragraph(_tick(booklets) + _("Livret remis à chaque participant"), 9),
            paragraph(_("Signature de l’animateur"), 8, MUTED),
        ]
    ]
    signature = table(
        closing,
        (115, 65),
        ("BOX", (1, 0), (1, 0), *grid()[3:]),
        ("VALIGN", (1, 0), (1, 0), "TOP"),
        rowHeights=[17 * mm],
    )
    participants = heading(_("Participants"))
    participants.keepWithNext = False  # or a large group would leave the first page empty
    story: list[Flowable] = [
        fields,
        heading(_("Règles abordées (cases cochées)")),
        *fit(lambda size: [_rules(rules, size)], 9, BODY.width, _RULES_HEIGHT).flowables,
        participants,
        _signatures(present),
        KeepTogether([Spacer(0, 3 * mm), signature, Spacer(0, 2 * mm), paragraph(caveat, 7.5, MUTED)]),
    ]
    return sheet_pdf(pack, _("Feuille de présence"), subtitle, story)


def _tick(done: bool) -> str:
    return "☑ " if done else "☐ "


def _ticks(rules: Sequence[Rule], covered: Collection[int]) -> list[tuple[Rule, bool]]:
    return [(rule, rule.number in covered) for rule in rules]


def _rules(rules: Sequence[tuple[Rule, bool]], size: float) -> Table:
    cells = [
        paragraph(f"{rule.number}. {rule.title}", size, bulletText=_tick(covered), leftIndent=12)
        for rule, covered in rules
    ]
    half = (len(cells) + 1) // 2
    rows = list(zip_longest(cells[:half], cells[half:], fillvalue=""))
    tight = [(side, (0, 0), (-1, -1), 1.5) for side in ("TOPPADDING", "BOTTOMPADDING", "LEFTPADDING")]
    return table(rows, (1, 1), ("VALIGN", (0, 0), (-1, -1), "TOP"), *tight)


def _signatures(present: Sequence[Person]) -> Table:
    """In alphabetical order and without teams, so that the sheet cannot be joined to a score."""
    titles = _("Nom et prénom"), _("Matricule"), _("Employeur ou statut"), _("Signature")
    rows = [[paragraph(title, 9, bold=True) for title in titles]]
    for person in sorted(present, key=lambda person: (not str(person), fold(person.name))):
        who = paragraph(person.name, 10), paragraph(person.staff_number, 10), paragraph(person.employer, 9)
        rows.append([*who, ""])
    heights = [7 * mm, *[10.2 * mm] * (len(rows) - 1)]
    return table(rows, (64, 28, 40, 48), grid(), shade(0), minRowHeights=heights, repeatRows=1)
