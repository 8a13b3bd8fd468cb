"""A card put to the room: all that the grid, the buttons and the recording know of it. It knows no board."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reglesdor.game import Card
from reglesdor.i18n import _
from reglesdor.ui.play.commands import GOLD, QUIET, RIGHT, WRONG, Command, Offer, Place, Question, Verb


class Shown(NamedTuple):
    correct: bool | None = None  # None for a team that showed nothing
    choice: int | None = None


@dataclass(frozen=True)
class Asked:
    card: Card
    order: tuple[int, ...]  # of the choices, from A on
    shown: Mapping[int, Shown]  # by seat, for every team that answers
    playing: int | None = None  # the seat that scores, if only one does
    revealed: bool = False
    heard: bool = False  # the trainer said that every team has spoken
    corrected: frozenset[int] = frozenset()  # the seats that she noted one by one

    @property
    def listening(self) -> bool:
        """Teams answer an open card aloud, one after another: a verdict noted early would guide the next."""
        return not (self.card.choices or self.heard or self.noted or self.revealed) and len(self.shown) > 1

    @property
    def noted(self) -> bool:
        return any(each.correct is not None for each in self.shown.values())

    @property
    def can_reveal(self) -> bool:
        return self.noted if self.playing is None else self.shown[self.playing].correct is not None

    def for_team(self, seat: int) -> dict[Command, Shown]:
        """All that can be noted of a team. None toggles, so none tells what was noted before."""
        options = {Command(Verb.TEAM_CHOSE, index, seat): self._chose(index) for index in self.order} or {
            Command(Verb.TEAM_RIGHT, seat=seat): Shown(True),
            Command(Verb.TEAM_WRONG, seat=seat): Shown(False),
        }
        # The playing team's card needs a verdict: with no letter, it is missed.
        silent = Shown(False) if seat == self.playing and self.card.choices else Shown()
        return options | {Command(Verb.TEAM_SILENT, seat=seat): silent}

    def for_room(self) -> dict[Command, Shown]:
        """What one click can note for all the teams."""
        return {Command(Verb.CHOOSE, index): self._chose(index) for index in self.order} or {
            Command(Verb.ALL_WRONG): Shown(False),
            Command(Verb.ALL_RIGHT): Shown(True),
        }

    def changes(self, command: Command) -> dict[int, Shown]:
        """By seat. A click for the whole room spares the teams that were noted one by one."""
        if command.seat is None:
            wanted = {seat: self.for_room()[command] for seat in self.shown if seat not in self.corrected}
        else:
            wanted = {command.seat: self.for_team(command.seat)[command]}
        return {seat: shown for seat, shown in wanted.items() if shown != self.shown[seat]}

    def _chose(self, index: int) -> Shown:
        return Shown(self.card.choices[index] == self.card.answer, index)


def card_offers(asked: Asked, teams: Sequence[str], *, peeking: bool) -> Iterator[Offer]:
    """What follows a revealed card is the caller's to offer."""
    if asked.revealed:
        return
    if not asked.listening:
        for seat in asked.shown:
            for command in asked.for_team(seat):
                yield Offer(command, teams[seat], Place.STAGE)
    yield _peek(asked, peeking)
    if asked.listening:
        yield Offer(Command(Verb.HEARD), _("Toutes ont répondu"), Place.MAIN, GOLD)
        return
    for index, choice in enumerate(asked.card.choices):
        yield Offer(Command(Verb.CHOOSE, index), choice, Place.STAGE)
    if not asked.card.choices and len(asked.shown) > 1:
        yield Offer(Command(Verb.ALL_WRONG), _("Aucune n’a juste"), Place.OTHERS, WRONG)
        yield Offer(Command(Verb.ALL_RIGHT), _("Toutes ont juste"), Place.OTHERS, RIGHT)
    yield Offer(
        Command(Verb.REVEAL),
        _("Révéler"),
        Place.MAIN,
        GOLD,
        asked.can_reveal,
        question=_teams_left_blank(asked),
        reason="" if asked.can_reveal else _what_is_missing(asked),
    )


def _what_is_missing(asked: Asked) -> str:
    if asked.noted:
        return _("Notez l’équipe qui joue")
    return _("Cliquez d’abord sur un choix") if asked.card.choices else _("Notez d’abord qui a juste")


def _peek(asked: Asked, peeking: bool) -> Offer:
    label = _("Cacher la réponse") if peeking else _("Voir la réponse")
    question = None
    if not (peeking or asked.heard or asked.can_reveal):
        text = _("Si cet écran est projeté, la salle verra la réponse. Les équipes ont-elles déjà répondu ?")
        question = Question(text, _("Oui, l’afficher"))
    return Offer(Command(Verb.PEEK), label, Place.OTHERS, f"{QUIET} rd-key-r", question=question)


def _teams_left_blank(asked: Asked) -> Question | None:
    """One ✓ and three blanks would count as a success for the whole room.

    It is asked whatever was noted, or else the question itself would tell the room.
    """
    blanks = [seat for seat, each in asked.shown.items() if each.correct is None]
    if asked.card.choices or asked.playing is not None or asked.corrected.issuperset(blanks):
        return None
    text = _(
        "Les équipes qui ne sont pas notées seront comptées comme n’ayant pas répondu. "
        "Si elles ont faux, notez-le d’abord."
    )
    return Question(text, _("Elles n’ont pas répondu"))
