"""Several exported copies of one game: which one counts, and which disagree with it. Order plays no part."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from glob import escape
from typing import Any, NamedTuple

from reglesdor.files.problems import Problem
from reglesdor.i18n import _, labels
from reglesdor.results.followed_notes import with_latest
from reglesdor.results.named_rows import game_label
from reglesdor.results.schema import TABLES, GameRows, NoteRow, SessionRow, WithdrawnRow
from reglesdor.store import versions
from reglesdor.store.doubts import GAP
from reglesdor.store.versions import Order, Version, compare

# What earlier releases called a team whose name they had erased.
_NUMBERED_TEAMS = {f"{word} {number}" for word in ("Équipe", "Team") for number in range(1, 10)}


class Copy(NamedTuple):
    held: GameRows | WithdrawnRow
    source: str
    from_csv: bool  # which saving it again in a spreadsheet may have damaged

    @property
    def row(self) -> SessionRow | WithdrawnRow:
        return self.held.session if isinstance(self.held, GameRows) else self.held

    @property
    def content(self) -> tuple[object, ...]:
        if not isinstance(game := self.held, GameRows):
            return game
        tables = game.teams, game.answers, game.rules, game.turns, game.closing, game.responses, game.notes
        return game.session, *tables, sorted(set(game.cards)), game.defaulted

    @property
    def version(self) -> Version:
        version = version_of(self.row)
        facts = _facts(self.held, version) if isinstance(self.held, GameRows) else {"set_aside": True}
        return version._replace(facts=facts)


def version_of(row: SessionRow | WithdrawnRow) -> Version:
    """An export from before corrections were marked still tells how many there were, if it has a history."""
    unmarked = versions.unmarked(row.revision - versions.length(row.history)) if row.history else ""
    return Version(row.revision, row.history, row.corrections or unmarked)


def reconcile(copies: Sequence[Copy]) -> tuple[GameRows | WithdrawnRow, dict[Problem, str]]:
    """The copy that ranks highest, less the names that any other has erased, and the conflicts, by site."""
    if len(copies) == 1:
        return copies[0].held, {}
    kept, *others = sorted(copies, key=_rank, reverse=True)
    held, version = kept.held, kept.version
    games = [copy.held for copy in (kept, *others) if isinstance(copy.held, GameRows)]
    problems = {}
    for other in others:
        if compare(other.version, version) is Order.DIVERGED and games:
            if isinstance(held, GameRows):
                message = _(
                    "{game} : deux copies se contredisent. Celle qui est retenue vient de « {other} »."
                )
            else:
                message = _("{game} : une autre copie a été mise de côté. La partie ne compte pas.")
            label = game_label((other.held if isinstance(other.held, GameRows) else games[0]).session)
            problems[Problem(other.source, message.format(game=label, other=kept.source))] = games[
                0
            ].session.site
        if isinstance(held, GameRows):
            held = _with_erasures(held, other, seen=set(kept.row.erasures.split()))
    erasures = " ".join(sorted({mark for copy in copies for mark in copy.row.erasures.split()}))
    if isinstance(held, GameRows):
        session = held.session._replace(erasures=erasures)
        return replace(held, session=session, notes=with_latest(held.notes, games)), problems
    return held._replace(erasures=erasures), problems


def _rank(copy: Copy) -> tuple[Any, ...]:
    """Among copies of one version: the one that has seen most erasures, then the one that says most."""
    version, game = copy.version, copy.held if isinstance(copy.held, GameRows) else None
    fullness = (
        (-game.defaulted, game.session.names_erased, len(version.facts), len(game.notes)) if game else ()
    )
    seen = len(copy.row.erasures.split())
    return *version.rank(withdrawn=not game), seen, fullness, -copy.from_csv, repr(copy.content)


def _facts(game: GameRows, version: Version) -> dict[str, object]:
    """What a copy may have withheld, erased, renamed or been too old to have is left out."""
    session = game.session
    facts: dict[str, object] = {
        "set_aside": False,
        "start": session.started_at.replace(second=0),  # retyping loses the seconds
        "ending": (
            session.termination,
            session.booklets,
            [(row.status, row.explained) for row in game.rules],
        ),
        "teams": [(row.points, row.players) for row in game.teams],
        "moves": [(row.seat, row.die) for row in game.turns],
        "answers": [(row.wording, row.correct) for row in game.answers],
    }
    if game.closing or not game.defaulted:
        facts["closing"] = sorted((row.rule, row.seat, row.correct) for row in game.closing)
    if not session.site_mapped:
        facts["site"] = session.site
    if session.erasures or session.names_erased:
        return facts
    if session.trainer:
        facts["trainer"] = session.trainer
    for row in game.teams:
        if labels.is_typed_name(row.team) and not row.team.endswith(GAP) and not version.is_marked:
            facts[f"team {row.seat}"] = row.team
    if game.notes and not session.notes_waiting and not any(GAP in row.text for row in game.notes):
        facts["notes"] = [(row.rule, row.text) for row in game.notes]
    return facts


def _with_erasures(game: GameRows, other: Copy, seen: set[str]) -> GameRows:
    """Less what `other` has erased. `seen` are the erasures that `game` itself already reflects."""
    unseen, session = set(other.row.erasures.split()) - seen, game.session
    teams = {row.seat for row in game.teams} if unseen else set()
    theirs = other.held if isinstance(other.held, GameRows) else None
    if theirs and (not other.version.is_marked or (theirs.session.names_erased and not other.row.erasures)):
        # Earlier releases counted an erasure as a correction, so it shows only in what the copy lacks.
        unseen.add(versions.SOMEBODY)
        teams |= {row.seat for row in theirs.teams if row.team in _NUMBERED_TEAMS}
        if not session.corrections:
            game = _with_gaps(game, theirs.notes)
    named_there = not theirs or bool(theirs.session.trainer)
    trainer_went = bool(session.trainer) and versions.is_erased(
        session.trainer_entry, unseen, named_there=named_there
    )
    teams &= {
        row.seat for row in game.teams if labels.is_typed_name(row.team) and row.team not in _NUMBERED_TEAMS
    }
    if not teams and not trainer_went:
        return game
    session = game.session._replace(trainer="", trainer_entry="") if trainer_went else game.session
    colours = labels.default_team_names()
    renamed = [row._replace(team=colours[row.seat]) if row.seat in teams else row for row in game.teams]
    return replace(game, session=session._replace(names_erased=True), teams=renamed)


def _with_gaps(game: GameRows, others: list[NoteRow]) -> GameRows:
    """Earlier releases erased a name from a note by leaving a gap."""

    def barest(note: NoteRow) -> NoteRow:
        patterns = {
            "*".join(map(escape, row.text.split(GAP))): row for row in others if row not in game.notes
        }
        gapped = (row for pattern, row in patterns.items() if fnmatchcase(note.text, pattern))
        return note if note in others else next((row for row in gapped if row.rule == note.rule), note)

    notes = sorted(set(map(barest, game.notes)), key=TABLES["notes"].key)
    return replace(game, session=game.session._replace(note_count=len(notes)), notes=notes)
