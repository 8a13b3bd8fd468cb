"""Every team's answer: the grid in which the trainer records them, and what the room then reads."""

from collections.abc import Sequence

from markupsafe import Markup

from reglesdor.game import Answer, Card
from reglesdor.i18n import _
from reglesdor.session import Session
from reglesdor.ui.markup import filled, join, pawn, prose, team_tint
from reglesdor.ui.play import responses
from reglesdor.ui.play.commands import Command, Offer, Verb
from reglesdor.ui.play.responses import Shown, letters
from reglesdor.ui.play.views.scoreboard import sends

_SHORT_WORD = 5  # Vrai and Faux have answer cards of their own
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


def _team(session: Session, seat: int, mark: str, cells: Markup, *, focusable: bool) -> Markup:
    return filled(
        '<div class="rd-grid-team" role="group" aria-label="{0}" data-mark="{1}" {2} {3}>'
        '<div class="rd-grid-name">{4}<span title="{0}">{0}</span><b>{1}</b></div>'
        '<div class="rd-grid-cells">{5}</div></div>',
        session.teams[seat],
        mark,
        team_tint(seat),
        Markup('tabindex="-1"') if focusable else "",
        pawn(seat),
        cells,
    )


def to_fill(
    session: Session, card: Card, teams: dict[int, Shown], offers: Sequence[Offer], *, verdicts: bool
) -> Markup:
    """This window may be the projected one. Without `verdicts` it tells only what the room saw raised."""
    order, offered = session.game.setup.choice_order(card), {offer.command for offer in offers}

    def team(seat: int, shown: Shown) -> Markup:
        records, answered = responses.commands(card, seat), shown.correct is not None
        told = answered and (verdicts or shown.choice is not None)
        cells = join(
            filled(
                '<button class="rd-tick rd-repeatable" {0} data-keys="{1}" aria-label="{2}" title="{2}" '
                'aria-pressed="{3}" {4}>{5}</button>',
                sends(command),
                keys,
                _("{team} : {answer}").format(team=session.teams[seat], answer=name),
                "true" if told and records[command] == shown else "false",
                "" if command in offered else "disabled",
                face,
            )
            for command, face, name, keys in _buttons(card, order, seat)
        )
        mark = _MARKS[shown.correct] if verdicts else _("noté") if answered and not told else ""
        return _team(session, seat, mark, cells, focusable=True)

    count = Markup(
        '<button class="rd-button rd-count rd-key-c" data-go="{}"><b>3-2-1</b> <small>{}</small></button>'
    ).format(_("Montrez !"), _("Décompte"))
    return count + join(team(seat, shown) for seat, shown in teams.items())


def revealed(session: Session, card: Card, teams: dict[int, Shown]) -> Markup:
    """The same grid for the room's own window, once the answer is out."""
    faces = _faces(card, session.game.setup.choice_order(card))

    def team(seat: int, shown: Shown) -> Markup:
        words = {True: _("juste"), False: _("faux"), None: _("pas de réponse")}
        text = words[shown.correct] if shown.choice is None else faces[shown.choice]
        return _team(session, seat, _MARKS[shown.correct], Markup("<b>{}</b>").format(text), focusable=False)

    return join(team(seat, shown) for seat, shown in teams.items())


def said(session: Session, answer: Answer) -> Markup:
    """Teams that said the same thing share a line. Only for a rule that is closed, or being debriefed."""
    groups: dict[tuple[bool, str], list[int]] = {}
    for each in sorted(session.game.responses(answer), key=lambda each: not each.correct):
        choice = "" if each.choice is None else answer.card.choices[each.choice]
        groups.setdefault((each.correct, "" if choice == answer.card.answer else choice), []).append(
            each.seat
        )

    def line(correct: bool, choice: str, seats: list[int]) -> Markup:
        names = join(
            Markup('<span class="rd-verdict-team" {}>{}</span> ').format(team_tint(seat), session.teams[seat])
            for seat in seats
        )
        return Markup('<li data-mark="{0}"><b>{0}</b> {1}{2}</li>').format(
            _MARKS[correct], names, prose(choice)
        )

    return Markup('<ul class="rd-verdicts">{}</ul>').format(
        join(line(*key, seats) for key, seats in groups.items())
    )
