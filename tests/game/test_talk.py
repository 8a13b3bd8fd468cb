from random import Random

import pytest

from reglesdor import IllegalMove, Session, Store, load_results
from reglesdor.game import Picture, Story
from reglesdor.game.plan import StepKind
from reglesdor.game.talk import Reply
from reglesdor.people import erasure, retention
from reglesdor.people.person import Person
from tests.sharing.laptops import text_in
from tests.support import TEAMS, FakeClock, make_pack, walk_through

STORY = Story("Un bus a reculé sans guide.", Picture("image/png", b"\x89PNG"))
REPLY = Reply("n1", "Le quai glisse.", "Il est refait.", None)


def talk_on(store, rules=(4,), teams=TEAMS[:2], **options):
    defaults = {"pack": make_pack(), "rng": Random(1), "clock": FakeClock(), "site": "Lyon"}
    return Session.start_talk(store, teams, rules=rules, **defaults | options)


def steps(session):
    return [f"{step.kind} {step.rule}" for step in session.game.setup.plan]


def test_replies_come_first_then_recall_then_the_story_then_the_theme(store):
    talk = talk_on(store, [5, 4], recall=[7, 4, 1, 2], story=STORY, replies=[REPLY])
    opening = ["reply 0", "recall 7", "recall 1", "story 0"]
    assert steps(talk) == [*opening, "card 4", "card 4", "rule 4", "card 5", "rule 5"]
    reopened = Session.open(store, talk.id)
    assert (reopened.record.story, reopened.record.replies, reopened.game) == (STORY, (REPLY,), talk.game)


@pytest.mark.parametrize(
    "options",
    [{"rules": each} for each in ([], [0], [9], [True], "4", 4, [1, 2, 3, 4])]
    + [{"teams": []}, {"teams": [*TEAMS, "Gris"]}, {"recall": [9]}],
)
def test_a_talk_that_cannot_be_is_refused_and_not_stored(store, options):
    with pytest.raises(IllegalMove):
        talk_on(store, **options)
    assert store.session_ids() == []


def test_a_right_answer_scores_a_point_once_revealed_and_undo_reopens_the_card_as_noted(store):
    talk = talk_on(store, teams=TEAMS[:3])
    card = talk.game.card
    talk.respond_together({0: (None, 0), 1: (None, 1)})
    assert talk.game.scores == (0, 0, 0)
    talk.reveal()
    assert (talk.game.scores, talk.game.card, talk.game.revealed.card) == ((1, 0, 0), None, card)
    talk.undo()
    assert [(each.seat, each.choice) for each in talk.game.pending_responses] == [(0, 0), (1, 1)]
    talk.respond(0)
    talk.respond(1, True, choice=1)
    talk.reveal()
    assert Session.open(store, talk.id).game.scores == (0, 1, 0)


def test_a_refused_action_changes_nothing(store):
    talk = talk_on(store)
    before = talk.game, talk.revision
    actions = [talk.roll, talk.proceed, talk.undo, talk.overrule, talk.resume, lambda: talk.answer(True)]
    actions += [
        lambda: talk.respond(2, True),
        lambda: talk.respond(0, choice=3),
        lambda: talk.report([1], [0, 0]),
    ]
    for action in actions:
        with pytest.raises(IllegalMove):
            action()
    assert (talk.game, talk.revision) == before


def test_the_clock_counts_up_but_for_pauses_and_interruptions_and_never_cuts(store):
    talk = talk_on(store, clock=(clock := FakeClock()))
    clock.now += 5 * 3600
    talk.pause()
    clock.now += 600
    talk.resume()
    left = talk.remaining
    clock.now += 86400
    talk.restore_clock(left)
    clock.now += 30
    walk_through(talk)
    clock.now += 900
    talk.hand_out_booklets()
    assert talk.results().sessions["played_seconds"].tolist() == [5 * 3600 + 30]


def test_a_stopped_talk_covers_only_what_was_explained(store):
    talk = talk_on(store, [2, 4])
    while talk.game.step.kind != "rule" or talk.game.rule != 4:
        talk.reveal() if talk.game.card else talk.proceed()
    talk.stop()
    results = talk.results()
    assert results.rules[["rule", "explained"]].to_numpy().tolist() == [[2, True], [4, False]]
    assert results.sessions["termination"].tolist() == ["stopped"]


def test_the_cards_least_played_at_the_site_come_first(store):
    pack = make_pack(cards=6)
    first = walk_through(talk_on(store, pack=pack))
    second = walk_through(talk_on(store, pack=pack))
    assert len({each.card.id for talk in (first, second) for each in talk.game.judged}) == 6


def test_the_suggested_theme_is_a_new_rule_and_the_recall_is_what_the_site_has_covered(store):
    walk_through(talk_on(store, [1]))
    assert steps(talk_on(store, None))[:2] == ["recall 1", "card 2"]
    assert steps(talk_on(store, None, site="Nantes"))[0] == "card 1"


def test_its_export_has_responses_and_no_move_and_reads_back(store, tmp_path):
    talk = walk_through(talk_on(store, teams=["Tous"], recall=[1]))
    talk.correct(teams=["Atelier"])
    talk.results().to_excel(tmp_path / "causerie.xlsx")
    results = load_results(tmp_path / "causerie.xlsx")
    assert results.problems.empty and results.answers.empty and results.turns.empty
    assert results.sessions["kind"].tolist() == ["talk"]
    assert results.teams[["team", "points", "winner"]].to_numpy().tolist() == [["Atelier", 4, False]]
    assert results.rules[["rule", "explained"]].to_numpy().tolist() == [[1, False], [4, True]]
    asked = results.responses[["rule", "attempt", "recall", "scored"]].to_numpy().tolist()
    assert asked == [[1, 1, True, False], *([4, attempt, False, False] for attempt in (1, 2, 3))]


def test_a_talk_left_on_its_first_step_is_dropped_and_one_begun_is_kept(store):
    left, begun = talk_on(store, story=STORY), talk_on(store)
    begun.reveal()
    assert (left.drop_if_unplayed(), begun.drop_if_unplayed()) == (True, False)
    assert store.session_ids() == [begun.id]


def test_an_erasure_reaches_the_story_and_the_replies(store):
    reply = REPLY._replace(reply_text="Vu avec Kowalski.")
    talk = walk_through(talk_on(store, story=Story("Kowalski a glissé."), replies=[reply]))
    erasure.erase(store, [Person("Jan Kowalski")])
    assert Session.open(store, talk.id).record.story is None
    assert "kowalski" not in text_in(store.folder)


def test_an_erasure_that_is_carried_over_reaches_a_talk(store, tmp_path):
    talk = walk_through(talk_on(store, story=Story("Kowalski a glissé.")))
    with Store(tmp_path / "autre") as other:
        erasure.erase(other, [Person("Jan Kowalski")])
        erasure.carry_over(other, store)
    assert Session.open(store, talk.id).record.story is None


def test_the_retention_period_reaches_a_talk_that_lists_nobody(store):
    talk = walk_through(talk_on(store, teams=["Rouge"], story=STORY, replies=[REPLY]))
    later = talk.record.started_at.timestamp() + 90 * 86400
    assert (retention.purge(store, 1, later), retention.purge(store, 1, later)) == (1, 0)
    record = Session.open(store, talk.id).record
    assert (record.story, record.replies) == (None, (Reply("", "", "", None),))


def test_deleting_a_note_takes_its_copy_out_of_a_talk(store):
    first = walk_through(talk_on(store))
    first.add_note(None, REPLY.note_text)
    (note,) = first.notes
    talk = talk_on(store, replies=[REPLY._replace(note_id=note.id), REPLY])
    first.delete_note(note.id)
    assert Session.open(store, talk.id).record.replies == (Reply("", "", "", None), REPLY)


def test_a_welcome_walks_through_every_rule_and_records_no_answer(store):
    welcome = Session.start_welcome(store, pack=make_pack())
    assert steps(welcome) == [f"{kind} {rule}" for rule in range(1, 9) for kind in ("card", "rule")]
    with pytest.raises(IllegalMove):
        welcome.respond(0, True)
    results = walk_through(welcome).results()
    assert results.sessions[["kind", "players"]].to_numpy().tolist() == [["individual", 1]]
    assert results.responses.empty and results.teams.empty and results.rules["explained"].sum() == 8


def test_a_welcome_leaves_the_talking_points_to_groups(store):
    welcome, talk = Session.start_welcome(store), Session.start_talk(store, ["Tous"], rules=[1])
    assert [step.kind for step in welcome.record.setup.plan] == [StepKind.CARD, StepKind.RULE] * 8
    assert talk.record.setup.plan[-1].kind == StepKind.TALKING_POINT
    assert Session.open(store, welcome.id).record.setup.plan == welcome.record.setup.plan


def test_only_a_talk_takes_a_team_of_fifteen(store):
    talk = Session.start_talk(store, ["Tous"], players=[15])
    assert Session.open(store, talk.id).record.players == (15,)
    with pytest.raises(IllegalMove, match="1 à 8 joueurs"):
        Session.start(store, ["Bleus", "Rouges"], players=[15, 2])
