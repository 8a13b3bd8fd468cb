"""Small packs, boards and games whose every move a test decides."""

from random import Random
from uuid import uuid4

from reglesdor import Session
from reglesdor.game import Board, Card, Kind, Pack, Rule, Square
from reglesdor.inputs import local_time
from reglesdor.offscreen import unplayed_setup
from reglesdor.palette import RULE_COLOURS
from reglesdor.store import Record, rows

LETTERS = {"?": "question", "1": "plus_one", "2": "plus_two", "x": "accident", "z": "rest"}
TEAMS = ("Bleus", "Rouges", "Verts", "Jaunes")


class FakeClock:
    def __init__(self, now=1_790_000_000.0):
        self.now = now

    def __call__(self):
        return self.now


def make_board(middle="?" * 60):
    """`middle` spells the squares between the start and the finish, one of LETTERS each."""
    return Board(tuple(map(Square, ["start", *(LETTERS[letter] for letter in middle), "finish"])), "Essai")


def make_pack(rules=8, cards=3):
    def card(rule, n):
        choices = (f"Juste {rule}.{n}", f"Faux {rule}.{n}", f"Pire {rule}.{n}")
        return Card(f"r{rule}c{n}", f"Question {rule}.{n} ?", choices[0], choices)

    def rule(n):
        pile = tuple(card(n, each) for each in range(1, cards + 1))
        return Rule(n, f"Titre {n}", RULE_COLOURS[n - 1], f"Explication {n}.", pile)

    return Pack("essai", "Pack d’essai", tuple(rule(n) for n in range(1, rules + 1)))


def record_individual(store, *, pack, rules, started_at, site="", trainer=""):
    """A welcome as version 1.1 stored it: a list of rules, with no steps."""
    setup = unplayed_setup(Kind.INDIVIDUAL, pack, 0)
    record = Record(uuid4().hex, local_time(started_at.timestamp()), site, trainer, (), (), False, setup)
    store.create(record)
    session = Session.open(store, record.id)
    session.report(rules, ())
    return session


def started(store, teams=TEAMS[:2], **options):
    """A session past its opening roll, with seat 0 to play."""
    defaults = {"pack": make_pack(), "board": make_board(), "rng": Random(1), "clock": FakeClock()}
    session = Session.start(store, teams, **defaults | options)
    for die in (6, 1, 1, 1)[: len(teams)]:
        session.roll(die)
    return session


def set_aside_ids(store):
    return [key for key, state in store.states().items() if state.set_aside]


def rewrite_events(store, change):
    """With an SQL assignment, as if they had been written so: their checksums follow."""
    execute = store.database.execute
    with store.database.transaction():
        execute(f"UPDATE events SET {change}")
        for session_id in store.label_sums():
            chained = rows.play_sum(rows.read_table(execute, "events", session_id))
            execute("UPDATE sessions SET play_sum = ? WHERE id = ?", (chained, session_id))


def walk_through(talk):
    """To the end of a talk or a welcome. Every team is right."""
    while not talk.game.outcome:
        if talk.game.card:
            talk.respond_together(dict.fromkeys(talk.game.seats, (True, None)))
            talk.reveal()
        talk.proceed()
    return talk
