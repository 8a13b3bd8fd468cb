"""Seeded games of random actions, legal or not, on random boards and packs."""

from random import Random

import pytest

from reglesdor import IllegalMove, Session
from tests.support import TEAMS, FakeClock, make_board, make_pack

SQUARE_POINTS = {"plus_one": 1, "plus_two": 2, "accident": -2}
SEEDS = range(60)


def random_action(session, rng):
    rule = rng.randint(1, len(session.game.pack.rules))
    weighted = {
        ("roll",): 30,
        ("roll", rng.randint(0, 7)): 15,
        ("answer", rng.random() < 0.6): 30,
        ("proceed",): 20,
        ("undo",): 4,
        ("overrule",): 4,
        ("pause",): 1,
        ("resume",): 10,
        ("add_time", rng.randint(1, 60)): 1,
        ("restore_clock", rng.randint(1, 200)): 0.5,
        ("stop",): 0.1,
        ("debrief", rule): 1,
        ("answer_closing", rule, tuple(rng.random() < 0.5 for _ in session.teams)): 1,
    }
    return rng.choices(list(weighted), list(weighted.values()))[0]


def steps(store, seed):
    """Yields the session after each accepted action, with its name and the game before it."""
    store.database.execute("PRAGMA synchronous = OFF")  # durability is tested elsewhere
    rng, clock = Random(seed), FakeClock()
    session = Session.start(
        store,
        TEAMS[: rng.randint(2, 4)],
        pack=make_pack(rng.randint(2, 8), rng.randint(1, 5)),
        board=make_board("".join(rng.choices("????12xz", k=rng.randint(10, 40)))),
        duration=rng.choice([300, 900]),
        pause_during_explanations=rng.random() < 0.3,
        rng=rng,
        clock=clock,
    )
    for _ in range(160):
        clock.now += rng.uniform(-1, 10)
        session.check_clock()
        before, revision = session.game, session.revision
        name, *arguments = random_action(session, rng)
        try:
            getattr(session, name)(*arguments)
        except IllegalMove:
            assert (session.game, session.revision) == (before, revision), "a refusal changed something"
        else:
            yield session, name, before


def check_pawns_follow_their_moves_and_stay_on_the_board(game):
    positions = [0] * len(game.seats)
    for number, move in enumerate(game.moves):
        assert move.seat == (game.moves[0].seat + number) % len(positions)
        assert move.from_square == positions[move.seat] != game.board.last
        position, step = move.from_square, 1
        for _ in range(move.die):
            step = -1 if position == game.board.last else step
            position += step
        assert 0 < position == move.to_square <= game.board.last
        positions[move.seat] = position
    assert game.positions == tuple(positions)


def check_rules_come_in_order_and_no_card_twice(game):
    rule, attempt = 1, 1
    for answer in game.answers:
        cards = game.pack.rule(rule).cards
        assert (answer.rule, answer.attempt) == (rule, attempt)
        assert answer.card in cards
        closed = answer.correct or attempt == min(3, len(cards))
        rule, attempt = (rule + 1, 1) if closed else (rule, attempt + 1)
    drawn = [answer.card for answer in game.answers] + [game.play.card] * bool(game.play.card)
    landings = [move for move in game.moves if game.board.squares[move.to_square] == "question"]
    assert len(set(drawn)) == len(drawn) == len(landings)


def check_points_add_up(game):
    for seat in game.seats:
        squares = [game.board.squares[move.to_square] for move in game.moves if move.seat == seat]
        piles = sum(game.holder(rule.number) == seat for rule in game.pack.rules)
        assert game.scores[seat] == 5 * piles + sum(SQUARE_POINTS.get(square, 0) for square in squares)


def check_winners(game):
    assert (game.outcome is not None) == (game.phase == "over")
    if game.outcome:
        arrived = tuple(seat for seat in game.seats if game.positions[seat] == game.board.last)
        best = tuple(seat for seat in game.seats if game.scores[seat] == max(game.scores))
        assert game.outcome.winners == {"finish": arrived, "stopped": ()}.get(game.outcome.termination, best)
        assert (game.outcome.termination == "finish") == bool(arrived)


def test_invariants_hold_after_every_action(store):
    endings = set()
    for seed in SEEDS:
        for session, name, before in steps(store, seed):
            game = session.game
            check_pawns_follow_their_moves_and_stay_on_the_board(game)
            check_rules_come_in_order_and_no_card_twice(game)
            check_points_add_up(game)
            check_winners(game)
            assert 0 <= session.remaining <= game.clock.allowed
            assert name == "restore_clock" or game.clock.elapsed >= before.clock.elapsed
            endings.add(game.outcome and game.outcome.termination)
    assert endings == {None, "finish", "all_rules", "cards_exhausted", "time_up", "stopped"}


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_reopening_after_any_event_gives_the_same_game(store, seed):
    for session, _name, _before in steps(store, seed):
        reopened = Session.open(store, session.id)
        assert (reopened.game, reopened.record) == (session.game, session.record)
        assert reopened.revision == session.revision


@pytest.mark.parametrize("seed", SEEDS[:20])
def test_acting_then_undoing_restores_the_state(store, seed):
    rng = Random(seed)
    for session, name, before in steps(store, seed):
        if name in ("roll", "answer", "proceed") and rng.random() < 0.3:
            session.undo()
            game = session.game
            assert (game.play, game.phase, game.scores) == (before.play, before.phase, before.scores)
