"""Correcting a game's names, setting it aside, dropping it, and withdrawing a closing card."""

import numpy as np
import pytest

from reglesdor import IllegalMove, Session, Store, UserError
from reglesdor.people import mentions, records, retention
from reglesdor.people.person import Person
from tests.support import FakeClock, set_aside_ids, started


@pytest.fixture
def other_window(store):
    with Store() as opened:
        yield lambda session: Session.open(opened, session.id, clock=FakeClock())


@pytest.fixture
def ended(store):
    session = started(store)
    session.roll(1)
    session.stop()
    return session


def test_a_correction_reaches_other_windows_and_raises_the_revision_once(store, other_window):
    session = started(store, ("Bleus", "Ruoges"), site="Lion", trainer="Zorglub")
    other, revision = other_window(session), session.revision
    session.correct(teams=["Bleus", " Rouges "], trainer="")
    other.correct(site="Lyon")  # from a stale window, which must not bring the old names back
    session.correct(teams=["Bleus", "Rouges"], site="Lyon")
    assert session.record == other.record
    assert (other.teams, other.record.site, other.record.trainer) == (("Bleus", "Rouges"), "Lyon", "")
    assert session.revision == revision + 2
    session.roll(1)
    retention.apply(store)
    stored = b"".join(path.read_bytes() for path in store.folder.iterdir())
    assert b"Ruoges" not in stored and b"Zorglub" not in stored


@pytest.mark.parametrize("teams", [["A"], ["A", "B", "C"], ["A", "a"], ["A", " "], ["A", "x" * 31], "AB"])
def test_a_refused_correction_changes_nothing(store, ended, teams):
    before = ended.record
    with pytest.raises(IllegalMove):
        ended.correct(teams=teams, site="Lyon")
    with pytest.raises(IllegalMove):
        ended.correct(teams=["A", "B"], trainer="x" * 81)
    assert store.record(ended.id) == before


def test_a_game_set_aside_counts_nowhere_until_it_is_brought_back(store):
    kept, trial = started(store, site="Sète"), started(store, site="Essai")
    records.set_participants(store, trial.id, [[Person("Ada Roy")], []])
    trial.refresh()
    revision = trial.revision
    trial.set_aside()
    trial.set_aside()
    assert (trial.record.set_aside, trial.revision) == (True, revision + 1)
    assert (store.session_ids(), set_aside_ids(store)) == ([kept.id], [trial.id])
    assert store.session_ids(set_aside=True, limit=1) == [trial.id]
    assert (store.sites(), records.named_sessions(store)) == ([(kept.id, "Sète")], [])
    assert mentions.search(store, "ada")
    trial.set_aside(False)
    assert (store.session_ids(), trial.revision) == ([trial.id, kept.id], revision + 2)


def test_an_unplayed_game_is_dropped_with_its_names(store, other_window):
    session = started(store, trainer="Zorglub")
    records.set_participants(store, session.id, [[Person("Ada Roy")], []])
    other = other_window(session)
    for act in (session.undo, session.set_aside):  # an opening roll
        act()
    assert session.drop_if_unplayed() and other.drop_if_unplayed()
    for table in ("sessions", "events", "teams", "trainers", "participants", "set_aside"):
        assert store.database.execute(f"SELECT * FROM {table}") == []
    with pytest.raises(UserError, match="n’existe pas"):
        other.roll()


@pytest.mark.parametrize("age", [0, 86_400], ids=["stopped", "left overnight"])
def test_an_unplayed_game_that_may_have_been_exported_is_set_aside_instead(store, age):
    session = started(store, clock=(clock := FakeClock()))
    clock.now += age
    if not age:
        session.stop()
    assert not session.drop_if_unplayed()
    assert (store.session_ids(), set_aside_ids(store)) == ([], [session.id])


@pytest.mark.parametrize("use", [lambda s: s.roll(1), lambda s: (s.stop(), s.debrief(1))])
def test_a_game_that_another_window_used_is_not_dropped(store, other_window, use):
    session = started(store)
    use(other_window(session))
    assert not session.drop_if_unplayed()
    assert store.session_ids() == [session.id]


def test_a_withdrawn_closing_card_was_not_asked(ended, other_window):
    ended.answer_closing(2, np.array([True, False]))
    ended.answer_closing(3, [0, 1])
    ended.withdraw_closing(2)
    assert [(a.rule, a.correct) for a in other_window(ended).game.debrief.closing] == [(3, (False, True))]
    ended.withdraw_closing(3)
    assert not other_window(ended).game.debrief.begun
    with pytest.raises(IllegalMove):
        ended.withdraw_closing(9)


@pytest.mark.parametrize(
    "act",
    [
        lambda s: s.answer_closing(2, ["non", "faux"]),
        lambda s: s.answer_closing(2, "01"),
        lambda s: s.answer_closing(2, [None, float("nan")]),
        lambda s: s.answer_closing(2, {0: True, 1: False}),
        lambda s: s.answer_closing(2, np.ones((2, 2))),
        lambda s: s.answer_closing(2, True),
        lambda s: s.hand_out_booklets("non"),
        lambda s: s.set_aside("non"),
    ],
)
def test_only_a_yes_or_a_no_is_taken_for_one(ended, other_window, act):
    revision = ended.revision
    with pytest.raises(IllegalMove):
        act(ended)
    assert other_window(ended).revision == revision


@pytest.mark.parametrize("option", ["rehearsal", "pause_during_explanations"])
def test_nor_at_the_start(store, option):
    with pytest.raises(IllegalMove, match=option):
        started(store, **{option: "non"})
