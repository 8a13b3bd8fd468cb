"""The demonstration: a made-up company's two years, played by the real engine, with planted faults."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta, timezone
from functools import partial
from itertools import count as numbers
from pathlib import Path
from random import Random
from typing import NamedTuple

from reglesdor.content import load_board, load_pack
from reglesdor.content.editions import Editions
from reglesdor.content.formats.archive import write_archive
from reglesdor.errors import UserError
from reglesdor.files.disk import write_file
from reglesdor.files.writer import table_bytes
from reglesdor.game import Card, Edition, Game, Kind, Pack, Setup, events
from reglesdor.game.play import PLAYER_COUNTS, TEAM_COUNTS, shuffle
from reglesdor.game.simulation import Assumptions, play_game, room_answers
from reglesdor.game.talk import Reply
from reglesdor.i18n import N_, _, labels
from reglesdor.offscreen import unplayed_setup
from reglesdor.people.attendance_export import local_attendance
from reglesdor.people.attendance_file import file_bytes
from reglesdor.results import demo_talks
from reglesdor.results.load import load_results
from reglesdor.results.report import report_html
from reglesdor.results.result_set import Results
from reglesdor.sharing import layout, receive, site_list
from reglesdor.sharing.site_list import Site
from reglesdor.store import Record, Setting, Store, follow_ups, names, notes
from reglesdor.store.database import FILE_NAME
from reglesdor.store.games import SYNTHETIC_PREFIX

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
        rng, start, everyone = self.rng, self.start(day), self.everyone_answers
        deal = shuffle(pack, rng)
        setup = Setup(teams, pack, self.boards[teams], deal, everyone_answers=everyone, closing_kept=everyone)
        record = self.record(setup, site, start)
        room = rng.uniform(-0.12, 0.12)  # some groups know more than others

        def chance(rule: int, card: Card) -> float:
            return knowledge(site, rule, card) + room

        pace = Assumptions(rng.randint(6, 11), rng.randint(22, 42), rng.randint(35, 60))
        game, log = play_game(setup, rng, pace, success=chance, start=start.timestamp())
        return record, [*log, *self._debrief(game, log[-1].at, chance)]

    def without_screen(self, kind: Kind, pack: Pack, site: int, day: date) -> Played:
        teams = self.rng.choice(TEAM_COUNTS) if kind == Kind.CARDBOARD else 0
        record = self.record(unplayed_setup(kind, pack, teams), site, self.start(day))
        points = tuple(self.rng.randint(2, 20) for _team in range(teams))
        rules = tuple(rule.number for rule in pack.rules)
        return record, [events.Reported(record.started_at.timestamp(), rules, points)]

    def start(self, day: date) -> datetime:
        paris = timezone(timedelta(hours=2 if 4 <= day.month <= 10 else 1))
        return datetime.combine(day, time(self.rng.randrange(7, 18), self.rng.randrange(60)), paris)

    def record(self, setup: Setup, site: int, start: datetime) -> Record:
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


SITE_COUNT = 40
SILENT_SITES = (11, 23, 36)
OLD_EDITION_SITE = 8
VARIANT_SITE = 16
LAPSED_SITE = 29  # played in the first year only
RATES = (0.63, 0.74)  # at the first attempt, in each year
COMPANY_GAIN = 0.10
_WEAKNESSES = 0.13  # what forgetting and the weak rule, site and card take off those rates

_KINDS = {Kind.SCREEN: 0.84, Kind.CARDBOARD: 0.09, Kind.INDIVIDUAL: 0.07}
_JOBS = {N_("Conduite"): 72, N_("Maintenance"): 13, N_("Exploitation"): 9, N_("Administration"): 6}
_FIRST_NAMES = ("Alix", "Camille", "Charlie", "Claude", "Dominique", "Lou", "Maxime", "Noa", "Sacha", "Yaël")
_NOTE_SHARE = 0.08
_GAMES_PER_TALKING_SITE = 30  # so that a small demonstration stays quick
_URGENT_SHARE = 0.1


class Employee(NamedTuple):
    number: str
    last_name: str
    first_name: str
    site: str
    job: str


class Company:
    def __init__(self, last_day: date, seed: int = 1) -> None:
        self.rng = rng = Random(seed)
        self._head_office = demo_talks.HeadOffice(rng, last_day)
        self._depots = [demo_talks.Depot() for _site in range(SITE_COUNT)]
        self._players = Players(rng, gain=COMPANY_GAIN)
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
        """Day after day, since what a site knows and takes next depends on what it has covered."""
        told = {}
        for day, site, kind in sorted([*self._games(count), *self._talks(count // _GAMES_PER_TALKING_SITE)]):
            record, log = self._session(kind, site, day)
            fill(store, [(record, log)])
            self._sign_in(store, record, self.staff[site])
            if kind != Kind.INDIVIDUAL:
                self._depots[site].remember(record, log)
            if kind in (Kind.SCREEN, Kind.TALK) and self.rng.random() < _NOTE_SHARE:
                self._take_note(store, record, site)
            if record.replies:
                told[record.id] = [reply.note_id for reply in record.replies]
        self._head_office.write(store)
        for session_id, note_ids in told.items():
            follow_ups.mark_told(store, session_id, note_ids)

    def _games(self, count: int) -> Iterator[tuple[date, int, Kind]]:
        for site in self.rng.choices(range(SITE_COUNT), self._weights, k=count):
            last = date(self.first_day.year, 12, 31) if site == LAPSED_SITE else self.last_day
            day = self.first_day + timedelta(days=self.rng.randint(0, (last - self.first_day).days))
            yield day, site, self.rng.choices(list(_KINDS), list(_KINDS.values()))[0]

    def _talks(self, sites: int) -> Iterator[tuple[date, int, Kind]]:
        """The last twelve months, at the first sites that are active."""
        active = [site for site in range(SITE_COUNT) if site not in (*SILENT_SITES, LAPSED_SITE)]
        for site in active[:sites]:
            yield from ((day, site, Kind.TALK) for day in demo_talks.talk_days(self.rng, self.last_day))

    def _session(self, kind: Kind, site: int, day: date) -> Played:
        players, depot, pack = self._players, self._depots[site], self._pack(site, day)
        fresh = planted(pack, RATES[day.year - self.first_day.year] + _WEAKNESSES)
        forgotten = {rule.number: depot.forgotten(rule.number, day) for rule in pack.rules}

        def knowledge(site: int, rule: int, card: Card) -> float:
            return fresh(site, rule, card) - forgotten[rule]

        if kind == Kind.SCREEN:
            return players.game(pack, site, day, self.rng.choice(TEAM_COUNTS), knowledge)
        if kind != Kind.TALK:
            return players.without_screen(kind, pack, site, day)
        setup, replies = depot.next_talk(pack, day, self.rng)
        record = replace(players.record(setup, site, players.start(day)), replies=replies)
        return record, list(demo_talks.hold(record, partial(knowledge, site), self.rng))

    def _take_note(self, store: Store, record: Record, site: int) -> None:
        rule, text, _reply = self.rng.choice(demo_talks.NOTES)
        note = notes.add(store, record.id, rule, _(text), self.rng.random() < _URGENT_SHARE)
        day = record.started_at.date()
        if answer := self._head_office.take_up(note.id, text, day):
            replied, reply = answer
            self._depots[site].answered.append((replied, Reply(note.id, note.text, reply, rule)))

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


GAMES = 600
REPORT = "rapport.html"
EXPORTS = "exports"
SHARED = "partage"
NAMES = "presences"
STAFF = "personnel.xlsx"


def write_demo(folder: Path, count: int = GAMES) -> None:
    """A data folder for the dashboard, and in it the files named above. Real games are never touched.

    A year of talks comes on top of the `count` sessions.
    """
    folder = Path(folder).absolute()
    _check_separate(folder)
    with Store(folder) as store:
        for name in (EXPORTS, SHARED, NAMES):
            layout.make_folder(folder / name)
        # Also keeps made-up games out of the real folders, where an installer has preset some.
        store.set_setting(Setting.SHARED_FOLDER, str(folder / SHARED))
        store.set_setting(Setting.NAMES_FOLDER, str(folder / NAMES))
        if not (folder / STAFF).exists():  # which an earlier version's demonstration lacks too
            _write_company(store, Company(_last_day(date.today())), count)
        results = Results.from_store(store)
    for site in results.sessions["site"].unique():
        results.filter(site=site).to_excel(export := folder / EXPORTS / f"{site}.xlsx")
        write_file(folder / SHARED / layout.RESULTS / export.name, export.read_bytes())
    write_file(folder / NAMES / "presences.xlsx", file_bytes(local_attendance(folder).rows, ".xlsx"))
    write_file(folder / REPORT, report_html(load_results(folder / SHARED)).encode())


def _last_day(today: date) -> date:
    """Two calendar years, of which the second is at least half over."""
    return today - timedelta(days=1) if today.month > 6 else date(today.year - 1, 12, 31)


def _write_company(store: Store, company: Company, count: int) -> None:
    with store.database.transaction():
        for session_id in store.session_ids(set_aside=True):
            store.delete(session_id)
        company.play(store, count)
    shared = store.folder / SHARED
    layout.prepare(shared)
    editions = Editions(store.folder)
    for pack in company.editions:
        editions.add(write_archive(pack), pack.title)
    editions.state(editions.founding_statement().claimed(company.first_day))
    editions.put_in_force(company.editions[0].id)
    site_list.put_site_list(shared, company.sites)
    receive.exchange(store.folder, shared)
    layout.prepare_names(store.folder / NAMES)
    headings = _("Matricule"), _("Nom"), _("Prénom"), _("Site"), _("Métier")
    staff = (employee for employees in company.staff for employee in employees)
    write_file(store.folder / STAFF, table_bytes(".xlsx", _("Personnel fictif"), headings, staff))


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
