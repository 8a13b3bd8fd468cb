"""One game as rows of plain values, in the order of the schema's columns."""

from datetime import UTC, datetime, timedelta
from typing import Any

from reglesdor.game import Answer, Card
from reglesdor.results.schema import FORMAT_VERSION, SYNTHETIC_PREFIX, TABLES
from reglesdor.session import Session

Row = tuple[Any, ...]
GameRows = dict[str, list[Row]]  # by table


def local_day(started_at: datetime, utc_offset: int) -> datetime:
    local = started_at.astimezone(UTC) + timedelta(minutes=utc_offset)
    return datetime(local.year, local.month, local.day)


def game_rows(session: Session) -> GameRows:
    game, key = session.game, session.id
    closing = sorted(game.debrief.closing, key=lambda answer: answer.rule)
    asked = [answer.card for answer in game.answers] + [answer.card for answer in closing]
    squares = game.board.squares
    rows: GameRows = {
        "teams": _teams(session),
        "answers": [(key, *_answer(answer)) for answer in game.answers],
        "rules": [
            (key, n, rule.title, game.status(n).value, game.explained(n), game.explained_in_play(n))
            for n, rule in enumerate(game.pack.rules, 1)
        ],
        "turns": [
            (key, turn, m.seat, m.die, m.from_square, m.to_square, squares[m.to_square].value, m.points)
            for turn, m in enumerate(game.moves, 1)
        ],
        "closing": [
            (key, answer.rule, seat, answer.card.id, _wording(answer.card), correct, answer.explained)
            for answer in closing
            for seat, correct in enumerate(answer.correct)
        ],
        "cards": [(_wording(card), card.question, card.answer, len(card.choices)) for card in asked],
    }
    return rows | {"sessions": [_session(session, rows)]}


def _wording(card: Card) -> str:
    # The letter stops a spreadsheet from reading a hash such as 123e45678901 as a number.
    return f"w{card.wording}"


def _answer(answer: Answer) -> Row:
    card = answer.card
    choice = None if answer.choice is None else card.choices[answer.choice]
    overruled = choice is not None and (choice == card.answer) != answer.correct
    asked = (answer.turn, answer.seat, answer.rule, card.id, _wording(card), answer.attempt)
    return (*asked, answer.correct, choice, overruled, round(answer.seconds, 2))


def _teams(session: Session) -> list[Row]:
    game = session.game
    winners = game.outcome.winners if game.outcome else ()
    points = list(zip(game.scores, game.question_points, game.square_points, strict=True))
    rows = []
    for seat, rank in enumerate(game.ranks):
        verdicts = [answer.correct for answer in game.answers if answer.seat == seat]
        team = (session.id, seat, session.teams[seat], session.record.players[seat], *points[seat])
        rows.append((*team, len(verdicts), sum(verdicts), game.positions[seat], rank, seat in winners))
    return rows


def _session(session: Session, rows: GameRows) -> Row:
    record, game = session.record, session.game
    clock, outcome = game.clock, game.outcome
    offset = (record.started_at.utcoffset() or timedelta()) // timedelta(minutes=1)
    values = {
        "session_id": record.id,
        "revision": session.revision,
        "site": record.site,
        "trainer": record.trainer,
        "started_at": record.started_at.astimezone(UTC).replace(microsecond=0),
        "utc_offset": offset,
        "date": local_day(record.started_at, offset),
        "termination": outcome.termination.value if outcome else None,
        "pack_id": game.pack.id,
        "pack": game.pack.title,
        "example": game.pack.example,
        "synthetic": record.id.startswith(SYNTHETIC_PREFIX),
        "board": game.board.name,
        "squares": len(game.board.squares),
        "duration": round(game.setup.duration, 2),
        "added_seconds": round(clock.allowed - game.setup.duration, 2),
        "restored_seconds": round(clock.restored, 2),
        "played_seconds": round(clock.elapsed, 2),
        "pauses": clock.pauses,
        "pause_during_explanations": game.setup.pause_during_explanations,
        "players": None if None in record.players else sum(filter(None, record.players)),
        "rules_discovered": sum(answer.correct for answer in game.answers),
        "booklets": game.debrief.booklets,
        "team_count": len(rows["teams"]),
        "answer_count": len(rows["answers"]),
        "rule_count": len(rows["rules"]),
        "turn_count": len(rows["turns"]),
        "closing_count": len(rows["closing"]),
        "format_version": FORMAT_VERSION,
    }
    return tuple(values[name] for name in TABLES["sessions"].names)
