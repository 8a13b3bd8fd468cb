"""Every team's answer: the grid in which the trainer records them."""

from collections.abc import Sequence

from markupsafe import Markup

from reglesdor.game import Card
from reglesdor.i18n import _
from reglesdor.ui.markup import filled, join, pawn, team_tint
from reglesdor.ui.play.asked import Asked, Shown
from reglesdor.ui.play.commands import Command, Offer, Verb
from reglesdor.ui.play.responses import letters
from reglesdor.ui.play.views.scoreboard import sends

_SHORT_WORD = 5  # Vrai and Faux have answer cards of their own
_SHORT_NAME = 12  # a longer one is set smaller, on two lines, and never cut
_MARKS = {True: "✓", False: "✕", None: ""}


def _faces(card: Card, order: Sequence[int]) -> dict[int, str]:
    """What a team raises for each choice."""
    if len(order) == 2 and all(len(each) <= _SHORT_WORD and each.isalpha() for each in card.choices):
        return {index: card.choices[index] for index in order}
    return letters(order)


def _buttons(card: Card, order: Sequence[int], seat: int) -> list[tuple[Command, str, str, str]]:
    """Command, face, spoken name and key."""
    buttons = [
        (Command(Verb.TEAM_CHOSE, index, seat), face, face, str(key))
        for key, (index, face) in enumerate(_faces(card, order).items(), 1)
    ] or [
        (Command(Verb.TEAM_RIGHT, seat=seat), _MARKS[True], _("juste"), "o y"),
        (Command(Verb.TEAM_WRONG, seat=seat), _MARKS[False], _("faux"), "n"),
    ]
    return [*buttons, (Command(Verb.TEAM_SILENT, seat=seat), "–", _("pas de réponse"), "0")]


def _team(name: str, asked: Asked, seat: int, mark: str, cells: Markup) -> Markup:
    return filled(
        '<div class="rd-grid-team" role="group" aria-label="{0}" data-mark="{1}" tabindex="-1" {2} {5}>'
        '<div class="rd-grid-name">{3}<span class="{6}">{0}</span><b>{1}</b></div>'
        '<div class="rd-grid-cells">{4}</div></div>',
        name,
        mark,
        team_tint(seat),
        pawn(seat),
        cells,
        Markup('data-playing="{}"').format(_("joue")) if seat == asked.playing else "",
        "rd-grid-label rd-long" if len(name) > _SHORT_NAME else "rd-grid-label",
    )


def to_fill(
    asked: Asked, teams: Sequence[str], offers: Sequence[Offer], *, verdicts: bool, by_key: bool = False
) -> Markup:
    """This window may be the projected one. Without `verdicts` it tells only what the room saw raised.

    With `by_key`, the other teams' buttons are covered, and only the keyboard reaches them.
    """
    card, offered = asked.card, {offer.command for offer in offers}

    def team(seat: int, shown: Shown) -> Markup:
        records, answered = asked.for_team(seat), shown.correct is not None
        told = answered and (verdicts or bool(card.choices))
        cells = join(
            filled(
                '<button class="rd-tick rd-repeatable" {0} data-keys="{1}" aria-label="{2}" title="{2}" '
                'aria-pressed="{3}" {4}>{5}</button>',
                sends(command),
                keys,
                _("{team} : {answer}").format(team=teams[seat], answer=name),
                "true" if told and records[command] == shown else "false",
                "" if command in offered else "disabled",
                face,
            )
            for command, face, name, keys in _buttons(card, asked.order, seat)
        )
        if by_key and seat != asked.playing:
            cells = Markup('<p class="rd-by-key">{}</p>').format(_("Cliquez ici, puis tapez O ou N")) + cells
        mark = _MARKS[shown.correct] if verdicts else _("noté") if answered and not told else ""
        return _team(teams[seat], asked, seat, mark, cells)

    count = Markup(
        '<button class="rd-button rd-count rd-key-c" data-go="{}"><b>3-2-1</b> <small>{}</small></button>'
    ).format(_("Montrez !"), _("Décompte"))
    rows = join(team(seat, shown) for seat, shown in asked.shown.items())
    raised_together = card.choices and len(asked.shown) > 1
    return count + rows if raised_together else rows
