"""Several copies of one game: which one counts, and which others disagree with it. Order plays no part."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import zip_longest
from typing import NamedTuple

from reglesdor.files.problems import Problem
from reglesdor.game import Kind
from reglesdor.i18n import _
from reglesdor.results.history import edits
from reglesdor.results.named_rows import game_label
from reglesdor.results.schema import GameRows, NoteRow

GAP = "[…]"  # where a name was erased, or withheld from the shared folder
_WORDS_IN_A_GAP = 4
_NUMBERED_TEAM = re.compile(r"(Équipe|Team) \d")  # what erasing leaves, in either language


class Copy(NamedTuple):
    game: GameRows
    source: str
    from_csv: bool  # which saving it again in a spreadsheet may have damaged


def withheld_team(seat: int) -> str:
    """Stands for a name that the laptop still has, so it agrees with any other and erases none."""
    return f"{_('Équipe {number}').format(number=seat + 1)} {GAP}"


def content(game: GameRows) -> tuple[object, ...]:
    tables = game.teams, game.answers, game.rules, game.turns, game.closing, game.responses, game.notes
    return game.session, *tables, sorted(set(game.cards)), game.defaulted


def reconcile(copies: Sequence[Copy]) -> tuple[GameRows, list[Problem]]:
    """The latest copy, less the names that any other has erased."""
    if len(copies) == 1:
        return copies[0].game, []
    best = max(map(_rank, copies))
    tied = [copy for copy in copies if _rank(copy) == best]
    kept = min(tied, key=lambda copy: repr(content(copy.game))) if len(tied) > 1 else tied[0]
    game, problems = kept.game, []
    for other in copies:
        if other is kept:
            continue
        erased = _erased(other.game, kept.game)
        game = _without(game, erased)
        if not _leads_to(other.game, kept.game):
            message = _("{game} : deux copies se contredisent. Celle qui est retenue vient de « {other} ».")
        elif erased and other.game.session.revision < kept.game.session.revision:
            message = _("{game} : un nom semble avoir été effacé ici. Celui de « {other} » n’est pas repris.")
        else:
            continue
        problems.append(
            Problem(other.source, message.format(game=game_label(other.game.session), other=kept.source))
        )
    return _with_every_gap(game, copies), problems


def _rank(copy: Copy) -> tuple[int, ...]:
    session = copy.game.session
    gaps = _names(copy.game).count(None) + sum(row.text.count(GAP) for row in copy.game.notes)
    progress = session.revision, -copy.game.defaulted, len(session.history)
    return *progress, session.names_erased, gaps, -copy.from_csv


def _names(game: GameRows) -> list[str | None]:
    """The trainer, then each team; "" for one that names nobody, None for one that was withheld."""
    teams = ("" if _NUMBERED_TEAM.fullmatch(row.team) else row.team for row in game.teams)
    return [game.session.trainer, *(None if team.endswith(GAP) else team for team in teams)]


def _erased(other: GameRows, kept: GameRows) -> set[int]:
    """The places in `_names` that only `kept` fills, unless they surely were filled in since."""
    if edits(other.session) == 0 != edits(kept.session) and not other.session.names_erased:
        return set()
    pairs = enumerate(zip(_names(other), _names(kept), strict=False))
    return {place for place, (theirs, ours) in pairs if ours and theirs == ""}


def _without(game: GameRows, erased: set[int]) -> GameRows:
    if not erased:
        return game
    teams = [
        row._replace(team=_("Équipe {number}").format(number=place)) if place in erased else row
        for place, row in enumerate(game.teams, 1)
    ]
    trainer = "" if 0 in erased else game.session.trainer
    return replace(game, session=game.session._replace(trainer=trainer, names_erased=True), teams=teams)


def _with_every_gap(game: GameRows, copies: Sequence[Copy]) -> GameRows:
    """A note as the copy that hides most of its names has it."""

    def barest(note: NoteRow) -> NoteRow:
        versions = [
            row
            for copy in copies
            if note not in copy.game.notes
            for row in copy.game.notes
            if row.rule == note.rule and row not in game.notes and _hides_names(row.text, note.text)
        ]
        return min(versions, key=lambda row: (len(row.text.replace(GAP, "")), row), default=note)

    if (notes := list(map(barest, game.notes))) == game.notes:
        return game
    notes = sorted(set(notes))
    return replace(game, session=game.session._replace(note_count=len(notes)), notes=notes)


def _hides_names(gapped: str, text: str) -> bool:
    """Rather than a sentence that was written since."""
    hidden = len(text.split()) - len(gapped.replace(GAP, "").split())
    return hidden <= _WORDS_IN_A_GAP * gapped.count(GAP) and _fills(text, gapped)


def _leads_to(earlier: GameRows, later: GameRows) -> bool:
    """Whether playing on, undoing, correcting or erasing can have made one into the other."""
    first, last = earlier.session, later.session
    steps = last.revision - first.revision
    moved = first.started_at.replace(second=0) != last.started_at.replace(second=0)  # retyping loses seconds
    if moved and (last.kind == Kind.SCREEN or steps <= 0):  # with no screen, a date is typed, and corrected
        return False
    before, after = edits(first), edits(last)
    if before is None or after is None:
        needed = _fewest_actions(earlier, later) + (not _same_labels(earlier, later))
        return needed <= steps and (steps > 0 or _same_play(earlier, later))
    if not last.history.startswith(first.history) or before > after:
        return False
    if before == after and not _same_labels(earlier, later):
        return False
    return first.history != last.history or _same_play(earlier, later)


def _same_labels(one: GameRows, other: GameRows) -> bool:
    merged = one.session.names_erased or other.session.names_erased
    pairs = zip_longest(_names(one), _names(other), fillvalue="")
    same_names = all(a == b or None in (a, b) or (merged and "" in (a, b)) for a, b in pairs)
    too_old = one.defaulted != other.defaulted  # to have notes
    same_notes = too_old or (_among(one.notes, other.notes) and _among(other.notes, one.notes))
    return (
        same_names
        and same_notes
        and (one.session.site, one.session.players)
        == (
            other.session.site,
            other.session.players,
        )
    )


def _among(notes: list[NoteRow], others: list[NoteRow]) -> bool:
    return all(
        any(a.rule == b.rule and (_fills(a.text, b.text) or _fills(b.text, a.text)) for b in others)
        for a in notes
    )


def _fills(text: str, gapped: str) -> bool:
    """Whether `text` is `gapped` with anything in its gaps."""
    return fnmatchcase(text, "*".join(re.sub(r"[*?[]", r"[\g<0>]", part) for part in gapped.split(GAP)))


def _same_play(one: GameRows, other: GameRows) -> bool:
    def ending(game: GameRows) -> object:
        rules = [(row.status, row.explained) for row in game.rules]
        return game.session.termination, game.session.booklets, [row.points for row in game.teams], rules

    return ending(one) == ending(other) and not _fewest_actions(one, other)


def _fewest_actions(earlier: GameRows, later: GameRows) -> int:
    """To undo back to what the tables share, and play the rest. Never too many, so never a false alarm."""
    old, new = _actions(earlier), _actions(later)
    pairs = enumerate(zip(old, new, strict=False))
    shared = next((place for place, (a, b) in pairs if a != b), min(len(old), len(new)))
    count = len(old) + len(new) - 2 * shared
    if shared < min(len(old), len(new)) and old[shared][0] == new[shared][0] == "answer":
        count -= 1  # an overrule is one action
    if earlier.defaulted != later.defaulted and not (earlier.closing and later.closing):
        return count  # one export may be too old to have the table
    # Without the choices, which an export may be too old to have.
    before, after = ({row._replace(choice=None) for row in game.closing} for game in (earlier, later))
    return count + len({row.rule for row in before ^ after})


def _actions(game: GameRows) -> list[tuple[object, ...]]:
    answers = {row.turn: row for row in game.answers}
    actions: list[tuple[object, ...]] = []
    for move in game.turns:
        actions.append(("move", move.seat, move.die))
        if answer := answers.get(move.turn):
            actions.append(("answer", answer.wording, answer.correct))
    return actions
