"""Made-up games, played by the real engine, with known weaknesses to be found."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta, timezone
from random import Random

from reglesdor.content import load_board, load_pack
from reglesdor.game import Card, Game, Kind, Pack, Setup, events
from reglesdor.game.play import PLAYER_COUNTS, TEAM_COUNTS, shuffle
from reglesdor.game.simulation import Assumptions, play_game, room_answers
from reglesdor.i18n import N_, _, labels
from reglesdor.results.schema import SYNTHETIC_PREFIX
from reglesdor.session.offscreen import unplayed_setup
from reglesdor.store import Record, Store

GAIN = 0.08
WEAK_RULE = 3
WEAK_SITE = 1  # index in SITES
FAULTY_CARD = (5, 1)  # rule, index among its cards
SITES = (
    N_("Dépôt fictif Nord"),
    N_("Dépôt fictif Est"),
    N_("Dépôt fictif Sud"),
    N_("Dépôt fictif Ouest"),
    N_("Atelier fictif"),
)
_SITE_WEIGHTS = (10, 7, 8, 6, 1)

# The chance of a right answer, from the site's index, the rule and the card.
Knowledge = Callable[[int, int, Card], float]
Played = tuple[Record, list[events.Event]]


def planted(pack: Pack, usual: float = 0.80) -> Knowledge:
    faulty = pack.rule(FAULTY_CARD[0]).cards[FAULTY_CARD[1]]

    def chance(site: int, rule: int, card: Card) -> float:
        if card is faulty:
            return 0.25
        return usual - (0.30 if rule == WEAK_RULE else 0) - (0.20 if site == WEAK_SITE else 0)

    return chance


def demo_pack() -> Pack:
    return replace(load_pack(), id="demo", title=_("Démonstration (données fictives)"))


def site_name(site: int) -> str:
    return _(SITES[site]) if site < len(SITES) else _("Dépôt fictif {n}").format(n=f"{site + 1:02}")


def demo_games(
    count: int,
    seed: int,
    last_day: date,
    knowledge: Knowledge | None = None,
    *,
    everyone_answers: bool = True,
) -> Iterator[Played]:
    """A year at five sites, with one pack."""
    players, pack = Players(Random(seed), everyone_answers), demo_pack()
    for _game in range(count):
        site, teams = (
            players.rng.choices(range(len(SITES)), _SITE_WEIGHTS)[0],
            players.rng.choice(TEAM_COUNTS),
        )
        day = last_day - timedelta(days=players.rng.randrange(365))
        yield players.game(pack, site, day, teams, knowledge or planted(pack))


class Players:
    """Makes up sessions. `gain` is how much likelier a right answer is once its rule has been explained."""

    def __init__(self, rng: Random, everyone_answers: bool = True, gain: float = GAIN) -> None:
        self.rng, self.everyone_answers, self.gain = rng, everyone_answers, gain
        self.boards = {teams: load_board(teams=teams) for teams in TEAM_COUNTS}

    def game(self, pack: Pack, site: int, day: date, teams: int, knowledge: Knowledge) -> Played:
        rng, start, everyone = self.rng, self._start(day), self.everyone_answers
        deal = shuffle(pack, rng)
        setup = Setup(teams, pack, self.boards[teams], deal, everyone_answers=everyone, closing_kept=everyone)
        record = self._record(setup, site, start)
        room = rng.uniform(-0.12, 0.12)  # some groups know more than others

        def chance(rule: int, card: Card) -> float:
            return knowledge(site, rule, card) + room

        pace = Assumptions(rng.randint(6, 11), rng.randint(22, 42), rng.randint(35, 60))
        game, log = play_game(setup, rng, pace, success=chance, start=start.timestamp())
        return record, [*log, *self._debrief(game, log[-1].at, chance)]

    def without_screen(self, kind: Kind, pack: Pack, site: int, day: date) -> Played:
        teams = self.rng.choice(TEAM_COUNTS) if kind == Kind.CARDBOARD else 0
        record = self._record(unplayed_setup(kind, pack, teams), site, self._start(day))
        points = tuple(self.rng.randint(2, 20) for _team in range(teams))
        rules = tuple(rule.number for rule in pack.rules)
        return record, [events.Reported(record.started_at.timestamp(), rules, points)]

    def _start(self, day: date) -> datetime:
        paris = timezone(timedelta(hours=2 if 4 <= day.month <= 10 else 1))
        return datetime.combine(day, time(self.rng.randrange(7, 18), self.rng.randrange(60)), paris)

    def _record(self, setup: Setup, site: int, start: datetime) -> Record:
        return Record(
            f"{SYNTHETIC_PREFIX}{self.rng.getrandbits(108):027x}",
            start,
            site_name(site),
            _("Animateur fictif {n}").format(n=site // 2 + 1),
            labels.default_team_names()[: setup.teams],
            tuple(self.rng.choices(PLAYER_COUNTS, k=setup.teams)),
            False,
            setup,
        )

    def _debrief(self, game: Game, at: float, chance: Callable[[int, Card], float]) -> Iterator[events.Event]:
        rng = self.rng
        if rng.random() < 0.6:
            for rule in game.pack.rules:
                if card := game.closing_card(rule.number):
                    right = chance(rule.number, card) + self.gain * game.explained(rule.number)
                    if game.setup.everyone_answers:
                        verdicts, choices = zip(*room_answers(card, right, len(game.seats), rng), strict=True)
                    else:
                        verdicts, choices = tuple(rng.random() < right for _s in game.seats), ()
                    yield events.ClosingAnswered(at, rule.number, verdicts, choices)
        if rng.random() < 0.9:
            yield from (events.RuleDebriefed(at, number) for number in game.debrief_rules)
            yield events.BookletsHandedOut(at)


def fill(store: Store, games: Iterable[Played]) -> None:
    with store.database.transaction():
        for record, log in games:
            store.create(record)
            for number, event in enumerate(log, 1):
                store.append(record.id, number, event)
