"""Packs, boards and events as the JSON that the database keeps for ever.

Every stored field is named here. One that is added later is optional on reading, and is written only when
it is set, so that the same pack keeps the same hash.
"""

import base64
import json
from collections.abc import Collection
from typing import Any, TypeVar

from reglesdor.game import Board, Card, Edition, Kind, Pack, Picture, Rule, Square, events
from reglesdor.game.plan import Step, StepKind

_Fields = dict[str, Any]
_Shape = TypeVar("_Shape")

_EVENTS: dict[str, tuple[type[events.Event], tuple[str, ...]]] = {
    "rolled": (events.Rolled, ("die", "real_die")),
    "answered": (events.Answered, ("correct", "choice")),
    "responded": (events.Responded, ("seat", "correct", "choice")),
    "started": (events.Started, ()),
    "revealed": (events.Revealed, ()),
    "overruled": (events.Overruled, ()),
    "proceeded": (events.Proceeded, ()),
    "undone": (events.Undone, ()),
    "paused": (events.Paused, ()),
    "resumed": (events.Resumed, ()),
    "time_added": (events.TimeAdded, ("seconds",)),
    "time_ran_out": (events.TimeRanOut, ()),
    "clock_restored": (events.ClockRestored, ("elapsed",)),
    "stopped": (events.Stopped, ()),
    "rule_debriefed": (events.RuleDebriefed, ("rule",)),
    "booklets_handed_out": (events.BookletsHandedOut, ("handed_out",)),
    "closing_answered": (events.ClosingAnswered, ("rule", "correct", "choices")),
    "closing_withdrawn": (events.ClosingWithdrawn, ("rule",)),
    "reported": (events.Reported, ("rules", "points", "seconds", "head_count")),
}
_KINDS = {event_type: kind for kind, (event_type, _names) in _EVENTS.items()}
_SHAPES: dict[type, tuple[str, ...]] = {
    Board: ("squares", "name"),
    Pack: ("id", "title", "rules", "language", "organisation", "logo", "example", "edition"),
    Rule: ("number", "title", "colour", "explanation", "cards", "talking_points", "key_points", "picture"),
    Card: ("id", "question", "answer", "choices", "explanation", "picture", "fixed_order", "to_review"),
    Picture: ("media_type", "data"),
}
_ADDED: dict[type, tuple[str, ...]] = {
    events.ClosingAnswered: ("choices",),
    events.Reported: ("seconds", "head_count"),
    Pack: ("edition",),
    Rule: ("key_points", "picture"),
    Card: ("fixed_order", "to_review"),
}


class NewerShape(Exception):
    """Well formed, but with a kind or a field that only a later version knows."""


def encode_event(event: events.Event) -> tuple[float, str, str]:
    kind = _KINDS[type(event)]
    fields = _written(event, type(event), _EVENTS[kind][1])
    return event.at, kind, json.dumps(fields, separators=(",", ":"))


def decode_event(at: float, kind: str, data: str) -> events.Event:
    fields = json.loads(data)
    if kind not in _EVENTS and kind.isidentifier():
        raise NewerShape
    event_type, names = _EVENTS[kind]
    return event_type(float(at), **_known(fields, names))


def decode_kind(name: str) -> Kind:
    if name not in set(Kind) and name.isidentifier():
        raise NewerShape
    return Kind(name)


def decode_step(kind: str, rule: int, nth: int) -> Step:
    if kind not in set(StepKind) and kind.isidentifier():
        raise NewerShape
    return Step(StepKind(kind), rule, nth)


def encode_content(content: Pack | Board) -> str:
    def stored(value: object) -> object:
        if isinstance(value, bytes):
            return base64.b64encode(value).decode()
        shape = next(shape for shape in _SHAPES if isinstance(value, shape))
        return _written(value, shape, _SHAPES[shape])

    return json.dumps(content, sort_keys=True, default=stored)


def decode_board(body: str) -> Board:
    fields = _known(json.loads(body), _SHAPES[Board])
    if not set(fields["squares"]) <= set(Square):
        raise NewerShape
    fields["squares"] = tuple(map(Square, fields["squares"]))
    return Board(**fields)


def decode_pack(body: str) -> Pack:
    def picture(fields: _Fields | None) -> Picture | None:
        return _build(Picture, fields, data=base64.b64decode(fields["data"])) if fields else None

    def card(fields: _Fields) -> Card:
        return _build(Card, fields, picture=picture(fields.get("picture")))

    def rule(fields: _Fields) -> Rule:
        return _build(
            Rule, fields, cards=tuple(map(card, fields["cards"])), picture=picture(fields.get("picture"))
        )

    fields = json.loads(body)
    rules, logo = tuple(map(rule, fields["rules"])), picture(fields.get("logo"))
    edition = Edition(*fields["edition"]) if "edition" in fields else None  # number, date, fingerprint
    return _build(Pack, fields, rules=rules, logo=logo, edition=edition)


def _written(value: object, shape: type, names: Collection[str]) -> _Fields:
    added = _ADDED.get(shape, ())
    return {name: getattr(value, name) for name in names if name not in added or getattr(value, name)}


def _build(shape: type[_Shape], fields: _Fields, **decoded: Any) -> _Shape:
    return shape(**_known(fields, _SHAPES[shape]) | decoded)


def _known(fields: _Fields, names: Collection[str]) -> _Fields:
    if fields.keys() - names:
        raise NewerShape
    return {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}
