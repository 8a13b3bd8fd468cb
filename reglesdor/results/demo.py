"""A year of made-up games, played by the real engine, with known weaknesses to be found."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta, timezone
from pathlib import Path
from random import Random

from reglesdor.content import load_board, load_pack
from reglesdor.errors import UserError
from reglesdor.files.disk import write_file
from reglesdor.game import Card, Game, Pack, Setup, events
from reglesdor.game.play import PLAYER_COUNTS, TEAM_COUNTS, shuffle
from reglesdor.game.simulation import Assumptions, play_game, room_answers
from reglesdor.i18n import N_, _, labels
from reglesdor.results.report import report_html
from reglesdor.results.result_set import Results
from reglesdor.results.schema import SYNTHETIC_PREFIX
from reglesdor.store import Record, Store
from reglesdor.store.database import FILE_NAME

GAMES = 400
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


def planted(pack: Pack) -> Knowledge:
    faulty = pack.rule(FAULTY_CARD[0]).cards[FAULTY_CARD[1]]

    def chance(site: int, rule: int, card: Card) -> float:
        if card is faulty:
            return 0.25
        return 0.80 - 0.30 * (rule == WEAK_RULE) - 0.20 * (site == WEAK_SITE)

    return chance


def demo_games(
    count: int,
    seed: int,
    last_day: date,
    knowledge: Knowledge | None = None,
    *,
    everyone_answers: bool = True,
) -> Iterator[tuple[Record, list[events.Event]]]:
    rng, example = Random(seed), load_pack()
    pack = replace(example, id="demo", title=_("Démonstration (données fictives)"))
    boards = {teams: load_board(teams=teams) for teams in TEAM_COUNTS}
    for _game in range(count):
        site, teams = rng.choices(range(len(SITES)), _SITE_WEIGHTS)[0], rng.choice(TEAM_COUNTS)
        day = last_day - timedelta(days=rng.randrange(365))
        paris = timezone(timedelta(hours=2 if 4 <= day.month <= 10 else 1))
        start = datetime.combine(day, time(rng.randrange(7, 18), rng.randrange(60)), paris)
        setup = Setup(
            teams,
            pack,
            boards[teams],
            shuffle(pack, rng),
            everyone_answers=everyone_answers,
            closing_kept=everyone_answers,
        )
        record = Record(
            f"{SYNTHETIC_PREFIX}{rng.getrandbits(108):027x}",
            start,
            _(SITES[site]),
            _("Animateur fictif {n}").format(n=site // 2 + 1),
            labels.default_team_names()[:teams],
            tuple(rng.choices(PLAYER_COUNTS, k=teams)),
            False,
            setup,
        )
        yield record, _play(setup, rng, start.timestamp(), knowledge or planted(pack), site)


def _play(setup: Setup, rng: Random, start: float, knowledge: Knowledge, site: int) -> list[events.Event]:
    room = rng.uniform(-0.12, 0.12)  # some groups know more than others

    def chance(rule: int, card: Card) -> float:
        return knowledge(site, rule, card) + room

    pace = Assumptions(rng.randint(6, 11), rng.randint(22, 42), rng.randint(35, 60))
    game, log = play_game(setup, rng, pace, success=chance, start=start)
    return [*log, *_debrief(game, rng, log[-1].at, chance)]


def _debrief(
    game: Game, rng: Random, at: float, chance: Callable[[int, Card], float]
) -> Iterator[events.Event]:
    if rng.random() < 0.6:
        for rule in game.pack.rules:
            if card := game.closing_card(rule.number):
                right = chance(rule.number, card) + 0.08 * game.explained(rule.number)
                if game.setup.everyone_answers:
                    verdicts, choices = zip(*room_answers(card, right, len(game.seats), rng), strict=True)
                else:
                    verdicts, choices = tuple(rng.random() < right for _s in game.seats), ()
                yield events.ClosingAnswered(at, rule.number, verdicts, choices)
    if rng.random() < 0.9:
        yield from (events.RuleDebriefed(at, number) for number in game.debrief_rules)
        yield events.BookletsHandedOut(at)


def fill(store: Store, games: Iterator[tuple[Record, list[events.Event]]]) -> None:
    with store.database.transaction():
        for record, log in games:
            store.create(record)
            for number, event in enumerate(log, 1):
                store.append(record.id, number, event)


def write_demo(folder: Path, count: int = GAMES) -> None:
    """A data folder for the dashboard, each site's export, and the report. Real games are never touched."""
    _check_separate(folder)
    with Store(folder) as store:
        if not store.session_ids(limit=1, set_aside=True):
            fill(store, demo_games(count, seed=1, last_day=date.today() - timedelta(days=1)))
        results = Results.from_store(store)
    (folder / "exports").mkdir(exist_ok=True)
    for site in results.sessions["site"].unique():
        results.filter(site=site).to_excel(folder / "exports" / f"{site}.xlsx")
    write_file(folder / "rapport.html", report_html(results).encode())


def _check_separate(folder: Path) -> None:
    """The folder is new, empty, or an earlier demonstration."""
    if (folder / FILE_NAME).exists():
        with Store(folder, read_only=True) as store:
            ids = store.session_ids(set_aside=True)
        taken = not ids or not all(key.startswith(SYNTHETIC_PREFIX) for key in ids)
    else:
        taken = folder.is_dir() and any(folder.iterdir())
    if taken:
        message = _("Le dossier {folder} sert déjà. Donnez un dossier neuf à la démonstration.")
        raise UserError(message.format(folder=folder))
