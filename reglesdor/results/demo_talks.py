"""What each site of the demonstration remembers, its talks, and what became of its field notes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from math import exp
from random import Random

from reglesdor import talks
from reglesdor.game import Card, Kind, Pack, Setup, events
from reglesdor.game.due import Seen, most_due
from reglesdor.game.play import TEAM_COUNTS, shuffle
from reglesdor.game.simulation import room_answers
from reglesdor.game.talk import Reply, first_state
from reglesdor.i18n import N_, _
from reglesdor.store import Record, Store, follow_ups
from reglesdor.store.follow_ups import Status

FORGOTTEN = 0.20  # what success on a rule loses in the end, in games and talks alike
_FORGETTING_DAYS = 110
_ANSWERED_SHARE = 0.75
_DAYS_ALLOWED = 45

# The rule, what a group said, and head office's reply.
NOTES = (
    (
        1,
        N_("Personne ne sait à qui signaler un traitement qui fait somnoler."),
        N_("Le médecin du travail reçoit sans rendez-vous le mardi."),
    ),
    (
        2,
        N_("La régulation appelle sur le portable pendant la conduite."),
        N_("La régulation n’appelle plus que par la radio de bord."),
    ),
    (
        2,
        N_("La tablette de bord sonne à chaque changement d’itinéraire."),
        N_("La tablette reste muette tant que le véhicule roule."),
    ),
    (
        3,
        N_("Les temps de parcours du soir ne tiennent pas à 30 km/h."),
        N_("Trois minutes sont ajoutées aux courses du soir."),
    ),
    (
        3,
        N_("La ceinture du poste de conduite se bloque sur les anciens cars."),
        N_("Les enrouleurs ont été changés sur tous ces cars."),
    ),
    (
        3,
        N_("Après un retard, on se sent obligé de rattraper l’horaire."),
        N_("La consigne est écrite : un retard ne se rattrape pas."),
    ),
    (
        4,
        N_("À l’arrêt du collège, l’abri cache les vélos qui arrivent par la droite."),
        N_("La commune a déplacé l’abri de dix mètres."),
    ),
    (
        5,
        N_("Le cheminement piéton est effacé devant la station de lavage."),
        N_("Le marquage au sol a été refait."),
    ),
    (
        5,
        N_("Le fond du parc n’est pas éclairé à la prise de service."),
        N_("Deux projecteurs ont été posés au fond du parc."),
    ),
    (
        6,
        N_("La salle de repos est trop bruyante pendant les coupures."),
        N_("Une pièce calme est réservée aux coupures."),
    ),
    (
        7,
        N_("Cinq minutes ne suffisent pas pour faire le tour du véhicule."),
        N_("La prise de service passe à dix minutes."),
    ),
    (
        8,
        N_("On déclare les presque-accidents, mais on n’a jamais de retour."),
        N_("Chaque déclaration reçoit une réponse dans le mois."),
    ),
)
_REPLIES = {said: reply for _rule, said, reply in NOTES}


def talk_days(rng: Random, last_day: date) -> Iterator[date]:
    """One a month for a year, a few being skipped."""
    for month in range(12):
        if rng.random() < 0.9:
            yield last_day - timedelta(days=30 * month + rng.randrange(20))


@dataclass
class Depot:
    """A site so far. `seen` is what its sessions did, and `answered` the replies that it has yet to hear."""

    seen: list[Seen] = field(default_factory=list)
    answered: list[tuple[date, Reply]] = field(default_factory=list)

    def forgotten(self, rule: int, day: date) -> float:
        (due,) = most_due([rule], self.seen, day)
        if due.last_covered is None:
            return FORGOTTEN
        return FORGOTTEN * (1 - exp(-(day - due.last_covered).days / _FORGETTING_DAYS))

    def remember(self, record: Record, log: Iterable[events.Event]) -> None:
        game = first_state(record.setup)
        for event in log:
            game = game.apply(event)
        first_cards = {card.rule: card.responses for card in game.judged if card.attempt == 1}
        for rule in game.pack.rules:
            verdicts = [each.correct for each in first_cards.get(rule.number, ())]
            facts = game.explained(rule.number), sum(verdicts), len(verdicts)
            self.seen.append(Seen(rule.number, record.started_at.date(), *facts))

    def next_talk(self, pack: Pack, day: date, rng: Random) -> tuple[Setup, tuple[Reply, ...]]:
        """On the rule that is most due, with the replies that have come."""
        first, *others = most_due((rule.number for rule in pack.rules), self.seen, day)
        replies = tuple(reply for replied, reply in self.answered if replied < day)
        self.answered = [each for each in self.answered if each[1] not in replies]
        recall = [due.rule for due in others if due.last_covered]
        content = talks.Content((first.rule,), recall, replies=replies)
        teams, deal = rng.choice(TEAM_COUNTS), shuffle(pack, rng)
        return talks.setup(Kind.TALK, pack, teams, content, deal, day.toordinal()), replies


def hold(record: Record, chance: Callable[[int, Card], float], rng: Random) -> Iterator[events.Event]:
    setup, at, room = record.setup, record.started_at.timestamp(), rng.uniform(-0.08, 0.08)
    yield events.Started(at)
    for step in setup.plan:
        at += rng.randint(40, 110)
        if step.asks:
            card = setup.cards(step.rule)[step.nth]
            answers = room_answers(card, chance(step.rule, card) + room, setup.teams, rng)
            yield from (events.Responded(at, seat, *answer) for seat, answer in enumerate(answers))
            yield events.Revealed(at)
        yield events.Proceeded(at)


@dataclass
class HeadOffice:
    """Decides what becomes of each note. It is all stored at the end, which keeps signing people in quick."""

    rng: Random
    last_day: date
    _due: dict[str, date] = field(default_factory=dict)
    _replies: dict[str, tuple[date, str]] = field(default_factory=dict)

    def take_up(self, note_id: str, said: str, day: date) -> tuple[date, str] | None:
        """The day and the words of the reply to a note of that `day`, if it gets one."""
        self._due[note_id] = day + timedelta(days=_DAYS_ALLOWED)
        replied = day + timedelta(days=self.rng.randint(4, 50))
        if replied <= self.last_day and self.rng.random() < _ANSWERED_SHARE:
            self._replies[note_id] = replied, _(_REPLIES[said])
        return self._replies.get(note_id)

    def write(self, store: Store) -> None:
        responsible = _("Responsable d’exploitation")
        for note_id, due in self._due.items():
            on, reply = self._replies.get(note_id, (None, ""))
            status = Status.DONE if reply else Status.IN_PROGRESS
            follow_ups.follow_up(
                store, note_id, status=status, responsible=responsible, due=due, reply=reply, on=on
            )
