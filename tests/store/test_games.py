from dataclasses import replace

import pytest

from reglesdor import Session, Store
from reglesdor.game import Outcome, Picture, Termination, events
from reglesdor.people import records
from reglesdor.store import Setting
from reglesdor.store.database import FILE_NAME
from tests.support import FakeClock, make_pack, started


def test_games_are_listed_newest_first_without_rehearsals(store):
    old, new, same_second = (started(store, clock=FakeClock(1e9 + at)).id for at in (0, 60, 60))
    rehearsal = started(store, rehearsal=True)
    assert store.session_ids() == [same_second, new, old]
    assert store.session_ids(limit=1, offset=1) == [new]
    assert Session.open(store, rehearsal.id).record.rehearsal


def test_a_game_keeps_the_pack_that_it_was_played_with_stored_once(store):
    original = make_pack()
    edited = replace(original, title="Revu", logo=Picture("image/png", bytes(range(256))))
    ids = [started(store, pack=pack).id for pack in (original, original, edited)]
    with Store() as reopened:
        assert [Session.open(reopened, each).game.pack for each in ids] == [original, original, edited]
    assert store.database.execute("SELECT count(*) FROM contents") == [(3,)]  # two packs and a board


def test_a_failed_transaction_leaves_nothing_even_of_a_nested_one(store):
    with pytest.raises(ZeroDivisionError), store.database.transaction():
        store.set_setting(Setting.LANGUAGE, started(store).id)
        raise ZeroDivisionError
    assert (store.session_ids(), store.setting(Setting.LANGUAGE, "none")) == ([], "none")


def test_every_commit_waits_for_the_disk(store):
    """A kill cannot show this: only a power cut loses what the system still holds in memory."""
    assert store.database.execute("PRAGMA synchronous") == [(2,)]


@pytest.mark.parametrize("name", ["Données d’été", "100% #1 &x=y"])
def test_any_folder_name_works(tmp_path, name):
    with Store(tmp_path / name) as store:
        store.set_setting(Setting.SETUP, {"site": "Sète"})
    assert (tmp_path / name / FILE_NAME).is_file()
    with Store(tmp_path / name, read_only=True) as store:
        assert store.setting(Setting.SETUP) == {"site": "Sète"}


@pytest.fixture
def format_1(format_1_file):
    with Store() as store:
        yield store


def test_a_format_1_database_opens_whole(format_1):
    """format_1.sql is never edited: a later format must still give these games."""
    assert format_1.session_ids() == ["unfinished", "stopped", "finished"]
    session = Session.open(format_1, "finished")
    record, game = session.record, session.game
    assert (record.site, record.trainer, record.teams) == ("Saint-Étienne", "Camille", ("Bleus", "=1+1"))
    assert (record.started_at.isoformat(), record.players) == ("2026-09-21T16:13:20+02:00", (2, None))
    assert (game.outcome, game.scores, game.positions) == (
        Outcome(Termination.FINISH, (1,)),
        (7, -2),
        (3, 11),
    )
    answers = [(a.seat, a.card.id, a.correct, a.choice, a.seconds) for a in game.answers]
    assert answers == [(0, "r1c1", True, 1, 20), (1, "r2c2", False, None, 10)]
    assert (game.clock.allowed, game.clock.pauses, game.clock.restored) == (660, 1, 560)
    assert (game.debrief.rules, game.debrief.booklets) == ({2}, True)
    assert [(a.card.id, a.correct, a.explained) for a in game.debrief.closing] == [
        ("r2c1", (True, False), True)
    ]
    assert game.pack.logo == game.pack.rule(1).cards[0].picture == Picture("image/png", b"\x89PNG")
    assert Session.open(format_1, "stopped").game.outcome.termination == "stopped"
    assert Session.open(format_1, "rehearsal").record.rehearsal
    listed = [(each.person.staff_number, each.seat) for each in records.participants(format_1, "finished")]
    assert listed == [("007", 0), ("", 0), ("0042", None)]
    assert format_1.setting(Setting.SETUP) == {"site": "Saint-Étienne"}


def test_a_format_1_game_can_be_played_on(format_1):
    session = Session.open(format_1, "unfinished", clock=FakeClock(1_790_200_000))
    session.answer(correct=True)
    assert Session.open(format_1, "unfinished").game.scores == (5, 0)


def test_the_format_1_database_holds_every_kind_of_event_of_its_time(format_1):
    stored = {type(event) for each in format_1.session_ids() for event in format_1.events(each)}
    kinds = {*events.Event.__subclasses__(), *events.DebriefEvent.__subclasses__()} - {events.DebriefEvent}
    later = {events.ClosingWithdrawn, events.Responded, events.Reported, events.Started, events.Revealed}
    assert stored == kinds - later
