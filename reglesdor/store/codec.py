"""Packs, boards and events as the JSON that the database keeps for ever."""

import base64
import json
from dataclasses import asdict
from typing import Any

from reglesdor.game import Board, Card, Pack, Picture, Rule, Square, events

_KINDS: dict[str, type[events.Event]] = {
    "rolled": events.Rolled,
    "answered": events.Answered,
    "overruled": events.Overruled,
    "proceeded": events.Proceeded,
    "undone": events.Undone,
    "paused": events.Paused,
    "resumed": events.Resumed,
    "time_added": events.TimeAdded,
    "time_ran_out": events.TimeRanOut,
    "clock_restored": events.ClockRestored,
    "stopped": events.Stopped,
    "rule_debriefed": events.RuleDebriefed,
    "booklets_handed_out": events.BookletsHandedOut,
    "closing_answered": events.ClosingAnswered,
}
_NAMES = {event_type: kind for kind, event_type in _KINDS.items()}


def _tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in fields.items()}


def encode_event(event: events.Event) -> tuple[float, str, str]:
    fields = {key: value for key, value in vars(event).items() if key != "at"}
    return event.at, _NAMES[type(event)], json.dumps(fields, separators=(",", ":"))


def decode_event(at: float, kind: str, data: str) -> events.Event:
    return _KINDS[kind](float(at), **_tuples(json.loads(data)))


def encode_content(content: Pack | Board) -> str:
    return json.dumps(asdict(content), sort_keys=True, default=lambda data: base64.b64encode(data).decode())


def decode_board(body: str) -> Board:
    fields = json.loads(body)
    return Board(tuple(map(Square, fields["squares"])), fields["name"])


def decode_pack(body: str) -> Pack:
    def picture(fields: dict[str, str] | None) -> Picture | None:
        return Picture(fields["media_type"], base64.b64decode(fields["data"])) if fields else None

    def card(fields: dict[str, Any]) -> Card:
        return Card(**_tuples(fields | {"picture": picture(fields["picture"])}))

    def rule(fields: dict[str, Any]) -> Rule:
        return Rule(**_tuples(fields | {"cards": [card(each) for each in fields["cards"]]}))

    fields = json.loads(body)
    rules = tuple(rule(each) for each in fields["rules"])
    return Pack(**fields | {"rules": rules, "logo": picture(fields["logo"])})
