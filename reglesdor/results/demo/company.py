"""Forty made-up sites over two years, with something to find for each of the committee's questions."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import count as numbers
from random import Random
from typing import NamedTuple

from reglesdor.game import Card, Edition, Kind, Pack
from reglesdor.game.play import TEAM_COUNTS
from reglesdor.i18n import N_, _
from reglesdor.results.demo.games import WEAK_SITE, Players, demo_pack, fill, planted, site_name
from reglesdor.sharing.site_list import Site
from reglesdor.store import Record, Store, names, notes

SITE_COUNT = 40
SILENT_SITES = (11, 23, 36)
OLD_EDITION_SITE = 8
VARIANT_SITE = 16
LAPSED_SITE = 29  # played in the first year only
RATES = (0.63, 0.74)  # at the first attempt, in each year
GAIN = 0.10
_WEAKNESSES = 0.06  # what the weak rule, site and card take off those rates

_KINDS = {Kind.SCREEN: 0.84, Kind.CARDBOARD: 0.09, Kind.INDIVIDUAL: 0.07}
_JOBS = {N_("Conduite"): 72, N_("Maintenance"): 13, N_("Exploitation"): 9, N_("Administration"): 6}
_FIRST_NAMES = ("Alix", "Camille", "Charlie", "Claude", "Dominique", "Lou", "Maxime", "Noa", "Sacha", "Yaël")
_NOTE_SHARE = 0.08
_NOTES = (
    (1, N_("Personne ne sait à qui signaler un traitement qui fait somnoler.")),
    (2, N_("La régulation appelle sur le portable pendant la conduite.")),
    (2, N_("La tablette de bord sonne à chaque changement d’itinéraire.")),
    (3, N_("Les temps de parcours du soir ne tiennent pas à 30 km/h.")),
    (3, N_("La ceinture du poste de conduite se bloque sur les anciens cars.")),
    (3, N_("Après un retard, on se sent obligé de rattraper l’horaire.")),
    (4, N_("À l’arrêt du collège, l’abri cache les vélos qui arrivent par la droite.")),
    (5, N_("Le cheminement piéton est effacé devant la station de lavage.")),
    (5, N_("Le fond du parc n’est pas éclairé à la prise de service.")),
    (6, N_("La salle de repos est trop bruyante pendant les coupures.")),
    (7, N_("Cinq minutes ne suffisent pas pour faire le tour du véhicule.")),
    (8, N_("On déclare les presque-accidents, mais on n’a jamais de retour.")),
)


class Employee(NamedTuple):
    number: str
    last_name: str
    first_name: str
    site: str
    job: str


class Company:
    def __init__(self, last_day: date, seed: int = 1) -> None:
        self.rng = rng = Random(seed)
        self.first_day, self.last_day = date(last_day.year - 1, 1, 1), last_day
        self.second_edition_day = date(last_day.year, 1, 12)
        self.editions = _editions(self.first_day - timedelta(days=14), self.second_edition_day)
        self.variant = _with_card(self.editions[1], 1, _misjudged(self.editions[1].rule(1).cards[0]))
        self.sites = [
            Site(site_name(site), 380 if site == WEAK_SITE else rng.randint(50, 210))
            for site in range(SITE_COUNT)
        ]
        serial = numbers(1)
        self.staff = [
            [self._employee(next(serial), name) for _n in range(size or 0)] for name, size in self.sites
        ]
        # Sessions follow a site's size, and how keen it is.
        self._weights = [
            len(staff) * (1 if site == WEAK_SITE else rng.uniform(0.5, 1.2))
            for site, staff in enumerate(self.staff)
        ]
        for site in SILENT_SITES:
            self._weights[site] = 0

    def play(self, store: Store, count: int) -> None:
        rng, players = self.rng, Players(self.rng, gain=GAIN)
        for site in rng.choices(range(SITE_COUNT), self._weights, k=count):
            last = date(self.first_day.year, 12, 31) if site == LAPSED_SITE else self.last_day
            day = self.first_day + timedelta(days=rng.randint(0, (last - self.first_day).days))
            kind, pack = rng.choices(list(_KINDS), list(_KINDS.values()))[0], self._pack(site, day)
            if kind == Kind.SCREEN:
                knowledge = planted(pack, RATES[day.year - self.first_day.year] + _WEAKNESSES)
                record, log = players.game(pack, site, day, rng.choice(TEAM_COUNTS), knowledge)
            else:
                record, log = players.without_screen(kind, pack, site, day)
            fill(store, [(record, log)])
            self._sign_in(store, record, self.staff[site])
            if kind == Kind.SCREEN and rng.random() < _NOTE_SHARE:
                rule, text = rng.choice(_NOTES)
                notes.add(store, record.id, rule, _(text))

    def _pack(self, site: int, day: date) -> Pack:
        if day <= self.second_edition_day or site == OLD_EDITION_SITE:
            return self.editions[0]
        return self.variant if site == VARIANT_SITE else self.editions[1]

    def _employee(self, number: int, site: str) -> Employee:
        job = self.rng.choices(list(_JOBS), list(_JOBS.values()))[0]
        return Employee(f"F{number:05}", f"FICTIF-{number:04}", self.rng.choice(_FIRST_NAMES), site, _(job))

    def _sign_in(self, store: Store, record: Record, staff: list[Employee]) -> None:
        """People come at random, so some come twice: participations outnumber them."""
        seated = [seat for seat, players in enumerate(record.players) for _n in range(players or 0)]
        seats: list[int | None] = [*seated] or [None]
        present = zip(self.rng.sample(staff, len(seats)), seats, strict=True)
        rows = [(f"{each.last_name} {each.first_name}", each.number, seat) for each, seat in present]
        names.replace_participants(store, record.id, rows)


def _editions(first_day: date, second_day: date) -> tuple[Pack, Pack]:
    """The second rewords a card, which no comparison of the two years can then use."""
    first = demo_pack()
    card = first.rule(2).cards[0]
    reworded = replace(card, question=_("Sur le terrain. {question}").format(question=card.question))
    second = _with_card(first, 2, reworded)
    return (
        replace(first, edition=Edition(1, first_day.isoformat(), first.fingerprint)),
        replace(second, edition=Edition(2, second_day.isoformat(), second.fingerprint)),
    )


def _misjudged(card: Card) -> Card:
    return replace(card, answer=next(choice for choice in card.choices if choice != card.answer))


def _with_card(pack: Pack, number: int, card: Card) -> Pack:
    """In place of that rule's first."""
    rule = replace(pack.rule(number), cards=(card, *pack.rule(number).cards[1:]))
    return replace(pack, rules=(*pack.rules[: number - 1], rule, *pack.rules[number:]))
