"""Short games whose every figure can be worked out by hand."""

import csv
from datetime import datetime

from pandas.testing import assert_frame_equal

from reglesdor import Session
from tests.support import TEAMS, FakeClock, make_board, make_pack, started


def short_game(store, teams=("Bleus", "Rouges"), when="2026-03-05T09:30:15+01:00", **options):
    """Rule 1 is missed then found, a team has an accident, rule 2 is missed once, and the trainer stops."""
    clock = FakeClock(datetime.fromisoformat(when).timestamp())
    defaults = {"site": "Évry", "trainer": "Zoé", "board": make_board("??x?" + "2" * 10), "clock": clock}
    session = started(store, teams, **defaults | options)
    session.roll(1)
    clock.now += 12.5
    session.answer(choice=1)
    session.roll(2)
    session.answer(True)
    session.proceed()
    session.roll(3 - session.game.positions[session.game.current_team])
    session.roll(4 - session.game.positions[session.game.current_team])
    session.answer(False)
    session.stop()
    session.answer_closing(3, [seat == 0 for seat in session.game.seats])
    session.debrief(2)
    return session


def assert_same(left, right):
    for name, frame in left.tables.items():
        assert_frame_equal(frame, right.tables[name], obj=name)


def rewrite_csv(path, change=lambda rows: rows, encoding="utf-8-sig", **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = change(list(csv.reader(file, delimiter=";")))
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **{"delimiter": ";"} | dialect).writerows(rows)


def set_cell(column, value, row=1):
    def change(rows):
        rows[row][rows[0].index(column)] = value
        return rows

    return change


def reasons(results):
    return {source.rpartition("/")[2]: reason for source, reason in results.problems.to_numpy()}


def held_talk(store, site="Sète"):
    """Two teams, of which only the first is ever right."""
    talk = Session.start_talk(store, TEAMS[:2], rules=[2], pack=make_pack(), site=site)
    while not talk.game.outcome:
        if talk.game.phase == "question":
            talk.respond(0, correct=True)
            talk.respond(1, correct=False)
            talk.reveal()
        else:
            talk.proceed()
    return talk
