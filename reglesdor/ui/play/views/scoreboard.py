"""What is always in sight: the title, the piles, the scoreboard, the die and the buttons."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from reglesdor.game import Game, Phase, Rule, RuleStatus
from reglesdor.game.knowledge import right_answers
from reglesdor.i18n import _, formatting, labels, ngettext
from reglesdor.session import Session
from reglesdor.ui import markup
from reglesdor.ui.markup import NOTHING, filled, join, pawn, team_tint, tint, token
from reglesdor.ui.play.commands import Command, Offer, Place
from reglesdor.ui.play.views import story

_CLASSES = {
    Place.TOOLS: "rd-small",
    Place.OTHERS: "rd-other",
    Place.DIE: "rd-small rd-face",
    Place.MAIN: "rd-last",
}


@lru_cache(maxsize=256)
def sends(command: Command) -> Markup:
    """The attributes of a button that sends `command`."""
    value = "" if command.value is None else command.value
    seat = NOTHING if command.seat is None else Markup(' data-seat="{}"').format(command.seat)
    return Markup('data-verb="{}" data-value="{}"{}').format(command.verb, value, seat)


@lru_cache(maxsize=128)
def _button(offer: Offer) -> Markup:
    reason = Markup(' <small class="rd-reason">{}</small>').format(offer.reason) if offer.reason else NOTHING
    return Markup('<button class="rd-button {} {}" {} {}>{}</button>').format(
        _CLASSES[offer.place],
        offer.classes,
        sends(offer.command),
        "" if offer.enabled else "disabled",
        offer.label + reason,
    )


def bar(offers: Sequence[Offer]) -> Markup:
    tools, others, faces, main = (
        join(_button(each) for each in offers if each.place == at) for at in _CLASSES
    )
    if faces:
        faces = Markup('<div class="rd-row rd-dice"><span class="rd-muted">{}</span>{}</div>').format(
            _("Vrai dé :"), faces
        )
    return (
        Markup('<div class="rd-row rd-bar-tools">{}</div>').format(tools) + others + faces + main
        if main
        else NOTHING
    )


_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


def heading(session: Session, title: str) -> Markup:
    pack = session.game.pack
    subtitle = " · ".join(filter(None, (pack.organisation, pack.title)))
    return filled(
        "{}<div data-fit><h1>{}</h1><p>{}</p></div>",
        markup.image(pack.logo, "rd-logo", pack.organisation),
        title,
        labels.example_notice() if pack.example else subtitle,
    )


def piles(session: Session) -> Markup:
    return join(_pile(session, rule) for rule in session.game.rules)


def _pile(session: Session, rule: Rule) -> Markup:
    game, number = session.game, rule.number
    left = game.setup.pile_size(number) - len(game.play.attempts(number))
    if (holder := game.holder(number)) is not None:
        state, mark = "won", pawn(holder)
        label = _("Règle {number} : gagnée par {team}").format(number=number, team=session.teams[holder])
    elif game.status(number) == RuleStatus.MISSED:
        state, mark, label = "missed", Markup("<i>✕</i>"), _("Règle {number} : manquée").format(number=number)
    else:
        state = "sought" if number == game.rule and game.phase != Phase.OVER else "waiting"
        mark = filled("<i>{}</i>", "●" * left)
        label = ngettext("Règle {number} : {n} carte", "Règle {number} : {n} cartes", left)
        label = label.format(number=number, n=left)
    template = '<div class="rd-pile rd-{0}" role="img" aria-label="{1}" title="{1}" {2}><b>{3}</b>{4}</div>'
    return filled(template, state, label, tint(rule.colour), number, mark)


def scoreboard(session: Session) -> Markup:
    known = dict(enumerate(map(_known, right_answers(session.game))))
    scores = enumerate(session.game.scores)
    teams = join(_team(session, seat, score, known.get(seat, NOTHING)) for seat, score in scores)
    return Markup('<ul aria-label="{}">{}</ul>').format(_("Scores"), teams)


def _known(count: int) -> Markup:
    template = '<span class="rd-known" role="img" aria-label="{0}" title="{0}">✓ {1}</span>'
    return filled(template, story.right_answers(count), count)


def _team(session: Session, seat: int, score: int, known: Markup) -> Markup:
    game = session.game
    held = join(token(game.pack.rule(a.rule)) for a in game.answers if a.correct and a.seat == seat)
    playing = seat == game.current_team and game.phase != Phase.OVER
    return team(seat, session.teams[seat], score, playing=playing, held=held, known=known)


def team(
    seat: int,
    name: str,
    score: int,
    *,
    playing: bool = False,
    held: Markup = NOTHING,
    known: Markup = NOTHING,
) -> Markup:
    return filled(
        '<li class="rd-team {}" {}>{}'
        '<span class="rd-team-text" data-fit><span class="rd-team-name">{}</span></span>'
        '<span class="rd-held">{}</span><span class="rd-score"><b>{}</b> <small>{}</small>{}</span></li>',
        "rd-playing" if playing else "",
        team_tint(seat),
        pawn(seat),
        name,
        held,
        formatting.signed(score),
        ngettext("point", "points", score),
        known,
    )


def die(game: Game) -> Markup:
    value = game.moves[-1].die if game.moves else getattr(game.play.last, "die", 0)
    return _face(value, _("Dé : {value}").format(value=value or "?"))


@lru_cache
def _face(value: int, label: str) -> Markup:
    pips = join(
        filled('<i style="grid-area: {}/{}"></i>', n // 3 + 1, n % 3 + 1) for n in _PIPS.get(value, ())
    )
    return Markup('<div class="rd-die" role="img" aria-label="{}">{}</div>').format(
        label, pips or Markup("<b>?</b>")
    )
