"""Every team's answer: the grid in which the trainer records them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from markupsafe import Markup

from reglesdor.game import Card
from reglesdor.i18n import _
from reglesdor.ui.markup import NOTHING, filled, join, pawn, team_tint
from reglesdor.ui.play.asked import Asked
from reglesdor.ui.play.commands import Command, Offer, Verb
from reglesdor.ui.play.responses import letters
from reglesdor.ui.play.views.scoreboard import sends

_SHORT_WORD = 5  # Vrai and Faux have answer cards of their own
_MARKS = {True: "✓", False: "✕", None: ""}
_RIGHT_KEYS, _WRONG_KEYS = "o y", "n"


class _Tick(NamedTuple):
    command: Command
    face: str
    label: str  # for a screen reader
    keys: str


def _faces(card: Card, order: Sequence[int]) -> dict[int, str]:
    """What a team raises for each choice."""
    if len(order) == 2 and all(len(each) <= _SHORT_WORD and each.isalpha() for each in card.choices):
        return {index: card.choices[index] for index in order}
    return letters(order)


def _team_ticks(asked: Asked, seat: int, name: str) -> list[_Tick]:
    """The last one is for a team that showed nothing."""

    def tick(verb: Verb, face: str, answer: str, keys: str, choice: int | None = None) -> _Tick:
        label = _("{team} : {answer}").format(team=name, answer=answer)
        return _Tick(Command(verb, choice, seat), face, label, keys)

    choices = [
        tick(Verb.TEAM_CHOSE, face, face, str(key), index)
        for key, (index, face) in enumerate(_faces(asked.card, asked.order).items(), 1)
    ]
    verdicts = [
        tick(Verb.TEAM_RIGHT, _MARKS[True], _("juste"), _RIGHT_KEYS),
        tick(Verb.TEAM_WRONG, _MARKS[False], _("faux"), _WRONG_KEYS),
    ]
    return [*(choices or verdicts), tick(Verb.TEAM_SILENT, "–", _("pas de réponse"), "0")]


def _button(tick: _Tick, offered: Collection[Command], *, pressed: bool = False) -> Markup:
    return filled(
        '<button class="rd-tick rd-repeatable" {0} data-keys="{1}" aria-label="{2}" '
        'aria-pressed="{3}" {4}>{5}</button>',
        sends(tick.command),
        tick.keys,
        tick.label,
        "true" if pressed else "false",
        "" if tick.command in offered else "disabled",
        tick.face,
    )


def _secret_verdict(right: _Tick, wrong: _Tick, offered: Collection[Command]) -> Markup:
    """Two blank buttons on one spot. Which mouse button or key was pressed decides, and nobody sees that."""
    return filled(
        '<div class="rd-secret"><span class="rd-for-mouse">{}</span>'
        '<span class="rd-for-clicker">{}</span>{}</div>',
        _("Clic : juste\nClic droit : faux"),
        _("Suivant : juste\nPrécédent : faux"),
        join(_button(tick._replace(face=""), offered) for tick in (right, wrong)),
    )


def _box(name: str, heading: Markup, cells: Markup, attributes: Markup, *, noted: bool) -> Markup:
    return filled(
        '<div class="rd-grid-team" role="group" aria-label="{}" tabindex="-1" {} {}>'
        '<div class="rd-grid-name">{}</div><div class="rd-grid-cells">{}</div></div>',
        name,
        attributes,
        Markup('data-noted="{}"').format(_("noté")) if noted else NOTHING,
        heading,
        cells,
    )


def _team(asked: Asked, seat: int, name: str, offered: Collection[Command], *, verdicts: bool) -> Markup:
    shown, ticks = asked.shown[seat], _team_ticks(asked, seat, name)
    answered = shown.correct is not None
    if verdicts or asked.card.choices:
        records = asked.for_team(seat)
        cells = join(
            _button(each, offered, pressed=answered and records[each.command] == shown) for each in ticks
        )
    else:
        right, wrong, silent = ticks
        cells = _secret_verdict(right, wrong, offered) + _button(silent, offered)
    mark = _MARKS[shown.correct] if verdicts else ""
    heading = filled(
        '{0}<span class="rd-grid-label" title="{1}">{1}</span><b>{2}</b>', pawn(seat), name, mark
    )
    attributes = filled('{} data-mark="{}"', team_tint(seat), mark)
    if seat == asked.playing:
        attributes += Markup(' data-playing="{}"').format(_("joue"))
    return _box(name, heading, cells, attributes, noted=answered and not asked.card.choices)


def _all_teams(asked: Asked, offered: Collection[Command]) -> Markup:
    right = _Tick(Command(Verb.ALL_RIGHT), "", _("Toutes ont juste"), _RIGHT_KEYS)
    wrong = _Tick(Command(Verb.ALL_WRONG), "", _("Aucune n’a juste"), _WRONG_KEYS)
    name, cells = _("Toutes"), _secret_verdict(right, wrong, offered)
    return _box(name, Markup.escape(name), cells, Markup("data-all-teams"), noted=asked.noted)


def _count() -> Markup:
    return Markup(
        '<button class="rd-button rd-count rd-key-c" data-go="{}"><b>3-2-1</b> <small>{}</small></button>'
    ).format(_("Montrez !"), _("Décompte"))


def to_fill(asked: Asked, teams: Sequence[str], offers: Sequence[Offer], *, verdicts: bool) -> Markup:
    """This window may be the projected one. Without `verdicts` it tells only what the room saw raised."""
    offered = {offer.command for offer in offers}
    boxes = join(_team(asked, seat, teams[seat], offered, verdicts=verdicts) for seat in asked.shown)
    if len(asked.shown) == 1:
        return boxes
    if asked.card.choices:
        return _count() + boxes
    return boxes if verdicts else _all_teams(asked, offered) + boxes
