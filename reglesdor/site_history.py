"""What each site has covered and answered: this laptop's sessions, and a small copy of the other laptops'."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, read_file, remove_file, write_file
from reglesdor.game import Game, Kind, Rule
from reglesdor.game.due import Seen
from reglesdor.game.talk import first_state
from reglesdor.site_names import site_key
from reglesdor.store import DamagedGame, Record, Setting, Store

GROUP_KINDS = (Kind.SCREEN, Kind.CARDBOARD, Kind.TALK)
_COPY = "sync/site-history.json"
_MAX_BYTES = 100 * MB
# Each session counted is replayed. And over all time, a new card would come first for hundreds of them.
_SESSIONS_COUNTED = 30
_SESSIONS_SEARCHED = 300


class Held(NamedTuple):
    """A session of another laptop. One that was set aside has no rule."""

    id: str
    revision: int
    pack_id: str = ""
    site: str = ""
    day: str = ""  # ISO 8601
    rules: tuple[tuple[int, str, bool, int, int], ...] = ()  # number, title, covered, right, answered


class SharedFile(NamedTuple):
    stamp: str  # changes with the file
    sessions: list[Held]


def seen_at(store: Store, pack_id: str, site: str, rules: Sequence[Rule] = ()) -> list[Seen]:
    """With no site, only this laptop's sessions that have none.

    A rule that an edition has moved takes its number in `rules`. One that was retitled keeps its own.
    """
    renamed = store.setting(Setting.SITE_NAMES, {})

    def key(name: str) -> str:
        return site_key(renamed.get(name, name).strip())

    wanted, sessions = key(site), list[Held]()
    for session_id, name in store.sites():
        if key(name) == wanted:
            with suppress(DamagedGame):  # the list of past games reports it
                sessions += _stored(store, session_id, pack_id)
    for held in _latest_copies(kept(store.folder).values()) if wanted else ():
        if held.pack_id == pack_id and key(held.site) == wanted and not store.exists(held.id):
            sessions.append(held)
    titles = Counter(rule.title for rule in rules)
    numbers = {rule.title: rule.number for rule in rules if titles[rule.title] == 1}
    return [
        Seen(numbers.get(title, number), date.fromisoformat(held.day), covered, right, answered)
        for held in sessions
        for number, title, covered, right, answered in held.rules
    ]


def times_played(
    store: Store, site: str, pack_id: str, kinds: Collection[Kind] = (Kind.SCREEN,)
) -> Counter[str]:
    """By card id, closing rounds included, over this laptop's latest sessions at the site with this pack."""
    key = cache(site_key)
    here = [session_id for session_id, name in store.sites() if key(name) == key(site.strip())]
    played, counted = Counter[str](), 0
    for session_id in here[:_SESSIONS_SEARCHED]:
        with suppress(DamagedGame):  # the list of past games reports it
            record = store.record(session_id)
            if record.setup.kind in kinds and record.setup.pack.id == pack_id:
                game = _replayed(store, record)
                played.update(each.card.id for each in game.judged)
                played.update(each.card.id for each in game.debrief.closing)
                counted += 1
        if counted == _SESSIONS_COUNTED:
            break
    return played


def _replayed(store: Store, record: Record) -> Game:
    with store.reading(record.id):
        game = first_state(record.setup)
        for event in store.events(record.id):
            game = game.apply(event)
    return game


def _stored(store: Store, session_id: str, pack_id: str) -> Iterator[Held]:
    record = store.record(session_id)
    if record.setup.pack.id != pack_id or record.setup.kind not in GROUP_KINDS:
        return
    game = _replayed(store, record)
    first_cards = {card.rule: card.responses for card in game.judged if card.attempt == 1}
    rules = []
    for rule in game.pack.rules:
        verdicts = [each.correct for each in first_cards.get(rule.number, ())]
        rules.append((rule.number, rule.title, game.explained(rule.number), sum(verdicts), len(verdicts)))
    yield Held(session_id, 0, pack_id, record.site, record.started_at.date().isoformat(), tuple(rules))


def _latest_copies(files: Iterable[SharedFile]) -> Iterable[Held]:
    """At the same revision, setting aside wins."""
    copies = (held for file in files for held in file.sessions)
    ranked = sorted(copies, key=lambda held: (held.revision, not held.rules, held))
    return {held.id: held for held in ranked}.values()


def kept(data_folder: Path) -> dict[str, SharedFile]:
    """By place in the shared folder. Empty if the copy is damaged: the next exchange writes it again."""
    try:
        files = json.loads(read_file(data_folder / _COPY, _MAX_BYTES))
        return {
            place: SharedFile(
                stamp, [Held._make((*about, tuple(map(tuple, rules)))) for *about, rules in rows]
            )
            for place, (stamp, rows) in files.items()
        }
    except (UserError, ValueError, TypeError, AttributeError):
        return {}


def keep(data_folder: Path, files: Mapping[str, SharedFile]) -> None:
    if files:
        write_file(data_folder / _COPY, json.dumps(files, separators=(",", ":")).encode())
    else:
        remove_file(data_folder / _COPY)
