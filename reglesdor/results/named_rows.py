"""One game as named rows of plain values."""

from datetime import UTC, datetime, timedelta

from reglesdor import inputs
from reglesdor.game import Answer, Card, Game, Kind
from reglesdor.i18n import N_, _, formatting
from reglesdor.results import schema
from reglesdor.results.followed_notes import stored_notes
from reglesdor.results.schema import FORMAT_VERSION
from reglesdor.session import Session
from reglesdor.store import versions
from reglesdor.store.codec import encode_event
from reglesdor.store.games import SYNTHETIC_PREFIX

_ON_A_THEME = Kind.TALK, Kind.REFRESHER
_NAMED_BY_DAY = {
    Kind.INDIVIDUAL.value: N_("Accueil du {moment}"),
    Kind.TALK.value: N_("Quart d’heure sécurité du {moment}"),
    Kind.REFRESHER.value: N_("Rappel à distance du {moment}"),
}


def local_day(started_at: datetime, utc_offset: int) -> datetime:
    local = started_at.astimezone(UTC) + timedelta(minutes=utc_offset)
    return datetime(local.year, local.month, local.day)


def when(kind: str, start: datetime) -> str:
    """Of a game on cardboard, only the day is known. A talk may have been on paper too."""
    day_only = kind in (Kind.CARDBOARD, Kind.TALK, Kind.REFRESHER)
    return formatting.short_day(start) if day_only else formatting.moment(start)


def game_label(session: schema.SessionRow) -> str:
    """How a message names a game: never by its id, which nobody knows, nor by a person."""
    start = session.started_at
    if start.tzinfo and abs(session.utc_offset) < 24 * 60:
        start = start.astimezone(UTC) + timedelta(minutes=session.utc_offset)
    text = _(_NAMED_BY_DAY.get(session.kind, N_("Partie du {moment}")))
    label = text.format(moment=when(session.kind, start))
    return f"{label} ({session.site[:80]})" if session.site else label


def add_session(batch: schema.Batch, session: Session) -> None:
    record = session.record
    if record.set_aside and not record.rehearsal:
        chains = _history(session), record.corrections, _erasures(session)
        batch.withdrawn.append(schema.WithdrawnRow(session.id, session.revision, FORMAT_VERSION, *chains))
    elif not record.rehearsal:
        batch.games.append(game_rows(session))


def game_rows(session: Session) -> schema.GameRows:
    game, key = session.game, session.id
    closing = sorted(game.debrief.closing, key=lambda answer: answer.rule)
    asked = [answer.card for answer in game.judged] + [answer.card for answer in closing]
    squares = game.board.squares
    responses = [
        schema.ResponseRow(
            key,
            each.seat,
            answer.rule,
            answer.card.id,
            _wording(answer.card),
            answer.attempt,
            each.correct,
            _choice(answer.card, each.choice),
            each.seat == answer.playing_seat,
            answer.recall,
        )
        for answer in game.judged
        for each in answer.responses
    ]
    notes = stored_notes(session.record)
    return schema.GameRows(
        session=_session(session)._replace(response_count=len(responses), note_count=len(notes)),
        responses=responses,
        notes=notes,
        teams=[_team(session, seat, rank) for seat, rank in enumerate(game.ranks)],
        answers=[_answer(key, answer) for answer in game.answers],
        rules=[
            schema.RuleRow(
                key,
                n,
                game.pack.rule(n).title,
                game.status(n).value,
                game.explained(n),
                game.explained_in_play(n),
            )
            for n in _rule_numbers(game)
        ],
        turns=[
            schema.TurnRow(
                key, turn, m.seat, m.die, m.from_square, m.to_square, squares[m.to_square].value, m.points
            )
            for turn, m in enumerate(game.moves, 1)
        ],
        closing=[
            schema.ClosingRow(
                key,
                each.rule,
                seat,
                each.card.id,
                _wording(each.card),
                correct,
                each.explained,
                _choice(each.card, each.choices[seat] if each.choices else None),
            )
            for each in closing
            for seat, correct in enumerate(each.correct)
            if correct is not None
        ],
        cards=[
            schema.CardRow(_wording(card), card.question, card.answer, len(card.choices)) for card in asked
        ],
    )


def scoring_responses(answers: list[schema.AnswerRow]) -> list[schema.ResponseRow]:
    """The responses of a game in which only the team whose turn it was answered."""
    return [
        schema.ResponseRow(
            a.session_id, a.seat, a.rule, a.card_id, a.wording, a.attempt, a.correct, a.choice, True
        )
        for a in answers
    ]


def _rule_numbers(game: Game) -> list[int]:
    """Those to go through, and those that a talk has recalled."""
    if game.reported and game.setup.kind in _ON_A_THEME:
        return sorted(game.reported.rules)
    return sorted({*game.setup.numbers, *(each.rule for each in game.judged)})


def _choice(card: Card, index: int | None) -> str | None:
    return None if index is None else card.choices[index]


def _wording(card: Card) -> str:
    # The letter stops a spreadsheet from reading a hash such as 123e45678901 as a number.
    return f"w{card.wording}"


def _answer(session_id: str, answer: Answer) -> schema.AnswerRow:
    card = answer.card
    choice = _choice(card, answer.choice)
    return schema.AnswerRow(
        session_id=session_id,
        turn=answer.turn,
        seat=answer.seat,
        rule=answer.rule,
        card_id=card.id,
        wording=_wording(card),
        attempt=answer.attempt,
        correct=answer.correct,
        choice=choice,
        overruled=choice is not None and (choice == card.answer) != answer.correct,
        seconds=round(answer.seconds, 2),
    )


def _team(session: Session, seat: int, rank: int) -> schema.TeamRow:
    game = session.game
    verdicts = game.verdicts(seat)
    return schema.TeamRow(
        session_id=session.id,
        seat=seat,
        team=session.teams[seat],
        players=session.record.players[seat],
        points=game.known_scores[seat],
        question_points=game.question_points[seat],
        square_points=game.square_points[seat],
        questions=len(verdicts),
        correct=sum(verdicts),
        position=game.positions[seat],
        rank=None if None in game.known_scores else rank,
        winner=game.outcome is not None and seat in game.outcome.winners,
    )


def _session(session: Session) -> schema.SessionRow:
    record, game = session.record, session.game
    clock, kind, edition = game.clock, game.setup.kind, game.pack.edition
    on_screen = kind == Kind.SCREEN
    offset = (record.started_at.utcoffset() or timedelta()) // timedelta(minutes=1)
    return schema.SessionRow(
        session_id=record.id,
        revision=session.revision,
        site=record.site,
        trainer=record.trainer,
        started_at=record.started_at.astimezone(UTC).replace(microsecond=0),
        utc_offset=offset,
        date=local_day(record.started_at, offset),
        termination=game.outcome.termination.value
        if game.outcome and (on_screen or game.setup.plan)
        else None,
        pack_id=game.pack.id,
        pack=game.pack.title,
        example=game.pack.example,
        synthetic=record.id.startswith(SYNTHETIC_PREFIX),
        board=game.board.name if on_screen else "",
        squares=len(game.board.squares) if on_screen else 0,
        duration=round(game.setup.duration, 2) if on_screen else 0.0,
        added_seconds=round(clock.allowed - game.setup.duration, 2),
        restored_seconds=round(clock.restored, 2),
        played_seconds=_played_seconds(game),
        pauses=clock.pauses,
        pause_during_explanations=game.setup.pause_during_explanations,
        players=_players(session),
        rules_discovered=sum(answer.correct for answer in game.answers),
        booklets=game.debrief.booklets,
        team_count=len(game.seats),
        answer_count=len(game.answers),
        rule_count=len(_rule_numbers(game)),
        turn_count=len(game.moves),
        closing_count=sum(each is not None for answer in game.debrief.closing for each in answer.correct),
        format_version=FORMAT_VERSION,
        history=_history(session),
        everyone_answers=game.setup.everyone_answers,
        kind=kind.value,
        edition=edition.number if edition else 0,
        edition_date=edition.date if edition else "",
        variant=game.pack.variant,
        fingerprint=game.pack.fingerprint,
        corrections=record.corrections,
        erasures=_erasures(session),
        trainer_entry=record.entry(record.trainer) if record.trainer else "",
        pack_rules=len(game.pack.rules),
    )


def _played_seconds(game: Game) -> float | None:
    if game.reported and game.reported.seconds:
        return float(game.reported.seconds)
    return None if game.reported and game.setup.kind in _ON_A_THEME else round(game.clock.elapsed, 2)


def _players(session: Session) -> int | None:
    record, reported = session.record, session.game.reported
    if record.setup.kind == Kind.INDIVIDUAL:
        return 1
    if reported and reported.head_count:
        return max(reported.head_count, record.named)  # names can be added later
    return inputs.total_players(record.players, record.named)


def _history(session: Session) -> str:
    return versions.history(list(map(encode_event, session.log)))


def _erasures(session: Session) -> str:
    return " ".join(sorted(session.record.erasures))
